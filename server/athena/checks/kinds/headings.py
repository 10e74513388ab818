"""English headings in Title Case, which the person writes as they would a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.ordinary import ordinary_words
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import DATE_WORDS
from athena.text.splice import Splice, smallest

_HEADING = re.compile(r"(?m)^(?:#{1,4} )?(?:\*\*)?(?P<words>[A-Z][A-Za-z'’-]*(?: [A-Za-z&'’-]+){1,6})[:*]{0,3}[ \r]*$")
_MOST_HEADINGS = 40


@dataclass(frozen=True, kw_only=True)
class Headings(Check):
    name = "headings"
    help = 'Writes an English heading such as "Next Steps" as "Next steps".'
    example = {}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    must_save_edits = False
    fillers_needed = 2
    caution = "Check that no name loses its capitals."

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        sent = revision.after.content
        lines = (each["words"] for each in _HEADING.finditer(revision.before.content) if CONTENT in revision.changed)
        # The ordinary words are slow to load, and few edits need them.
        is_any_recased = any(
            line not in sent and line.lower() in sent.lower() for line in islice(lines, _MOST_HEADINGS)
        )
        for old, new in _recased(revision)[:1] if is_any_recased else ():
            yield Suggestion(cls(), old, new)

    def matches(self, draft: Draft) -> list[Match]:
        text, found = draft.text(CONTENT), []
        for heading, new in _headings(draft):
            first, stop = (text.index_at(edge) for edge in heading.span("words"))
            splice = smallest(text.raw, Splice(*heading.span("words"), new))
            found.append(Match(*splice, first, stop))
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        old, start = alignment.before.quote(match.first, match.stop), alignment.before.starts[match.first]
        new = old[: match.start - start] + (match.text or "") + old[match.end - start :]
        if new in revision.after.content and old not in revision.after.content:
            return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)) or 1)
        return MISS if old in revision.after.content else None

    def fillers(self, revision: Revision) -> list[str]:
        return [old for old, _ in _recased(revision)]

    def sentence(self) -> str:
        return "Write headings like “Next steps”, not “Next Steps”"


def _headings(draft: Draft) -> list[tuple[re.Match[str], str]]:
    """Each with its words as in a sentence. A rare word, or one with a capital in the prose, is a name."""
    text, found = draft.text(CONTENT), []
    lines = list(_HEADING.finditer(text.raw, text.starts[0], text.ends[-1])) if text else []
    prose = _HEADING.sub("", text.raw) if lines else ""
    for heading in lines[:_MOST_HEADINGS] if lines and draft.is_english else ():
        first, *rest = heading["words"].split()
        if heading.end() < text.ends[-1] and all(word[0].isupper() or word in FUNCTION_WORDS | {"&"} for word in rest):
            new = " ".join([first, *(word if _is_a_name(word, prose, draft) else word.lower() for word in rest)])
            found += [(heading, new)] * (new != heading["words"])
    return found


def _is_a_name(word: str, prose: str, draft: Draft) -> bool:
    is_known = word == "I" or word.lower() in DATE_WORDS | {"may", "march"} or word.lower() in draft.variable_words
    is_ordinary = word.istitle() and all(part in ordinary_words() for part in word.lower().split("-"))
    return is_known or not is_ordinary or re.search(rf"[a-z,] {re.escape(word)}\b", prose) is not None


def _recased(revision: Revision) -> list[tuple[str, str]]:
    pairs = ((heading["words"], new) for heading, new in _headings(revision.before))
    return [(old, new) for old, new in pairs if new in revision.after.content and old not in revision.after.content]
