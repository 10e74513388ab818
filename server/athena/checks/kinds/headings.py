"""English headings in Title Case, which the person writes as they would a sentence."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import DATE_WORDS
from athena.text.splice import Splice, smallest

_HEADING = re.compile(r"(?m)^(?:#{1,4} )?(?:\*\*)?(?P<words>[A-Z][A-Za-z'’-]*(?: [A-Za-z&'’-]+){1,6})[:*]{0,3}[ \r]*$")
_ITEM = re.compile(r"\s+(?:[-*•]|1[.)]) ")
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

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for old, new in (_recased(revision) if CONTENT in revision.changed else [])[:1]:
            yield Suggestion(cls(), old, new)

    def matches(self, draft: Draft) -> list[Match]:
        text, found = draft.text(CONTENT), []
        for heading, new in _headings(draft):
            first, stop = (text.index_at(edge) for edge in heading.span("words"))
            # A plain line may as well be a name or an address.
            is_marked = heading[0].strip() != heading["words"] or _ITEM.match(text.raw, heading.end())
            splice = smallest(text.raw, Splice(*heading.span("words"), new))
            found.append(Match(*splice, first, stop, sensitive=not is_marked))
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        old = alignment.before.quote(match.first, match.stop)
        if any(old == each for each, _ in _recased(revision)):
            return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)) or 1)
        return MISS if old in revision.after.content else None

    def fillers(self, revision: Revision) -> list[str]:
        return [old for old, _ in _recased(revision)]

    def sentence(self) -> str:
        return "Write headings like “Next steps”, not “Next Steps”"


def _headings(draft: Draft) -> list[tuple[re.Match[str], str]]:
    """Each with its words as in a sentence. One that has a capital within a sentence of the draft is a name."""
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
    is_known = word == "I" or word.lower() in DATE_WORDS or word.lower() in draft.variable_words
    return is_known or not word.istitle() or re.search(rf"[a-z,] {re.escape(word)}\b", prose) is not None


def _recased(revision: Revision) -> list[tuple[str, str]]:
    pairs = ((heading["words"], new) for heading, new in _headings(revision.before))
    return [(old, new) for old, new in pairs if new in revision.after.content and old not in revision.after.content]
