"""What the kinds share that put a sort of value, such as a time or a sum, in the person's own notation."""

from __future__ import annotations

import re
from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.lexicon import DATE_WORDS, words_in
from athena.text.splice import Splice, with_article
from athena.text.tokens import Text, keys_of

_MOST_VALUES = 100
_AFTER_A_TIME = DATE_WORDS | words_in("eastern central mountain pacific london berlin paris sydney new")
_GOES_ON = re.compile(r"\w|[.,:/]\d| ?[ap]\.?m\b", re.IGNORECASE)


@dataclass(frozen=True, kw_only=True)
class Notation(Check):
    patterns: ClassVar[tuple[re.Pattern[str], ...]]
    """They find the values in a draft."""

    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    must_save_edits = False

    @classmethod
    @abstractmethod
    def styles(cls, following: str) -> Iterable[Self]:
        """The notations worth trying. `following` is the sent text after the first place where a value stayed."""

    @abstractmethod
    def written(self, value: re.Match[str]) -> str:
        """The value in this notation, or as it stands if it cannot be put so."""

    @classmethod
    def values_in(cls, draft: Draft) -> list[re.Match[str]]:
        if not draft.has_digits or not (text := draft.text(CONTENT)):
            return []
        found = (each for pattern in cls.patterns for each in pattern.finditer(text.raw, *_bounds(text)))
        return [each for each in found if not text.touches_protected(*_touched(text, each))][:_MOST_VALUES]

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for value in cls.values_in(revision.before) if CONTENT in revision.changed else ():
            if sent := _sent_at(revision, _touched(revision.before.text(CONTENT), value)[0]):
                styles = ((style, style.written(value)) for style in cls.styles(sent.partition(value[0])[2]))
                shown = [(style, new) for style, new in styles if new != value[0] and _stands_in(sent, new)]
                yield from (Suggestion(style, value[0], new, main=not n) for n, (style, new) in enumerate(shown))

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(CONTENT)
        changes = ((value, self.written(value)) for value in self.values_in(draft))
        return [_match(text, value, new) for value, new in changes if new != value[0]]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment, sent = revision.alignment(CONTENT), _sent_at(revision, match.first)
        old, new = revision.before.content[match.start : match.end], (match.text or "").rstrip(".")
        if not _stands_in(sent, new):
            return MISS if _stands_in(revision.after.content, old.rstrip(".")) else None
        came = range(*alignment.around(match.first, match.stop + (match.stop < len(alignment.before)))[2:])
        wanted = [index for index in came if alignment.after.keys[index] in keys_of(match.text or "")]
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop), wanted) or 1)


def _bounds(text: Text) -> tuple[int, int]:
    return text.starts[0], text.ends[-1]


def _touched(text: Text, value: re.Match[str]) -> tuple[int, int]:
    return text.index_at(value.start() + 1) - 1, text.index_at(value.end())


def _sent_at(revision: Revision, index: int) -> str:
    """What became of the sentence that holds a token, or "" if it stayed as it was."""
    alignment = revision.alignment(CONTENT)
    passage = alignment.passage_at(index)
    return alignment.after.quote(*passage.span[2:]) if passage else ""


def _stands_in(text: str, wording: str) -> bool:
    starts = (each.start() for each in re.finditer(re.escape(wording), text)) if wording in text else ()
    return any(not (text[at - 1 : at].isalnum() or _GOES_ON.match(text, at + len(wording))) for at in starts)


def _match(text: Text, value: re.Match[str], new: str) -> Match:
    """The full stop of "p.m." may also be that of its sentence."""
    first, stop = _touched(text, value)
    opens_anew = stop in text.bounds or (text.word(stop).istitle() and text.keys[stop] not in _AFTER_A_TIME)
    if value[0].endswith(".") and not new.endswith(".") and opens_anew:
        new += "."
    elif text.key(stop) == ".":
        new = new.removesuffix(".")
    return Match(*with_article(text, first, Splice(*value.span(), new), new.partition(" ")[0]), first, stop)
