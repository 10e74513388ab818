"""How likely an edit is to be a habit that later drafts will call on, before replay knows anything of it."""

from __future__ import annotations

from functools import lru_cache

from athena.checks.base import Check
from athena.checks.catalogue import compiled
from athena.checks.cutting import is_cut
from athena.checks.draft import Revision
from athena.checks.kinds.add import Added
from athena.checks.kinds.cut import Cut
from athena.checks.kinds.replace import Replaced
from athena.checks.values import Definition, digest
from athena.checks.wording import PhraseCheck
from athena.text.grammar import FUNCTION_WORDS
from athena.text.tokens import Text, is_unspaced, is_word
from athena.text.weight import weights

_OF_A_FRAME, _OF_A_KIND, _OF_A_SETTING, _OF_A_WORDING, _OF_A_LINK = 0.7, 0.6, 0.4, 0.3, 0.3
_MOST_WORDS, _MOST_UNSPACED = 4, 16
_STEM, _NEW_STEM = 8, 4
_SURE_OF_A_KIND = 0.8
_MOST_CHANGES_BESIDE = 2
_OF_STYLE = ("dashes", "exclamation", "emoji", "bold", "bullets", "contractions", "serial_comma", "surplus")


@lru_cache(maxsize=32)
def prospect(check: Check) -> float:
    """It is 0 for wording that a model will hardly write twice."""
    if check.fills_area:
        return _OF_A_FRAME
    if check.acts_on.startswith("promise_"):
        return 0  # Taking one out is a judgement, and its question is why.
    if check.is_broad or check.name in _OF_STYLE:
        return _OF_A_KIND
    if isinstance(check, Added):
        return _OF_A_LINK * bool(_standing_link(check))
    if isinstance(check, PhraseCheck):
        is_swap = isinstance(check, Replaced) and _is_set_wording(check.phrase, check.to)
        return _OF_A_WORDING * (is_swap and not (check.whole or check.has_variables or check.wider))
    return 0 if check.name == "ending" else _OF_A_SETTING


def habit_of(definition: Definition) -> str:
    """One for all the wordings of a line with a link, and for all the forms of a word, so that it is asked once."""
    check = compiled(definition.check)
    if isinstance(check, Added) and (link := _standing_link(check)):
        return digest([definition.domain, link])
    if isinstance(check, Replaced) and check.phrase.isalpha() and len(check.phrase) > _STEM and not check.wider:
        return digest([definition.domain, check.field, check.phrase[:_STEM].lower(), check.to[:_NEW_STEM].lower()])
    return definition.key


def _standing_link(check: Added) -> str:
    """A link with a number in it is to one order or one meeting."""
    text = Text(check.text)
    links = [text.keys[index] for index in sorted(text.protected) if "/" in text.keys[index]]
    return links[0] if links and len(text.bounds) <= 2 and not any(map(str.isdecimal, links[0])) else ""


def _is_set_wording(old: str, new: str) -> bool:
    """A few words for a few others. Where some stay, the others were moved, or a fact was added."""
    was, now = ([key for key in Text(text).keys if is_word(key)] for text in (old, new))
    if is_unspaced(old):
        return len(old + new) <= _MOST_UNSPACED
    text = Text(f"{old} {new}")
    has_figure = "figure" in weights(text, 0, len(text))
    is_other = was == now or set(was).isdisjoint(now)
    return max(len(was), len(now)) <= _MOST_WORDS and is_other and not (has_figure or FUNCTION_WORDS.issuperset(was))


def is_clear(check: Check, revision: Revision) -> bool:
    """Whether one edit shows a check plainly: a kind must be sure, and a swap no part of a wider rewording."""
    if isinstance(check, Cut):
        sentences = revision.before.sentences
        odds = [float(sentences.odds[n].max()) for n in check.numbers(revision.before) if is_cut(revision, n)]
        return max(odds, default=0) >= _SURE_OF_A_KIND
    if isinstance(check, Replaced) and (matches := check.matches(revision.before)):
        passage = revision.alignment(check.field).passage_at(matches[0].first)
        return passage is None or len(passage.hunks) <= _MOST_CHANGES_BESIDE
    return True
