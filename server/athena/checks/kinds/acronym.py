"""Long names that the person shortens to their initials."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.patterns import Pattern
from athena.text.splice import replacement, smallest
from athena.text.tokens import Text, is_word

_LINKS = frozenset({"of", "and", "for", "the", "in", "on", "-"})
_ACRONYM = re.compile(r"[A-Z]{2,6}")
_MOST_TOKENS = 10
_UNKNOWN_INITIALS = "You have not used these initials before. Check that the reader knows them."


@dataclass(frozen=True, kw_only=True)
class Acronym(Check):
    name = "acronym"
    help = "Puts the initials alone for a long name that has them in brackets, or that the person has shortened before."
    example = {}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    fillers_needed = 2
    rank = 1

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for name, acronym in islice(shortened(revision), 1):
            yield Suggestion(cls(), name, acronym, main=False)

    @classmethod
    def propose_main(cls, revision: Revision) -> list[Suggestion]:
        return []

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(CONTENT)
        places = {
            first: (bracket + 3, acronym)
            for bracket in text.positions("(")
            if text.key(bracket + 2) == ")" and len(acronym := text.word(bracket + 1)) > 2
            if (first := _name_before(text, bracket, acronym)) >= 0
        }
        for name, acronym in draft.usage.acronyms.items():
            for first, stop, _ in Pattern(name).find(text):
                # Beside its initials in any other way, the name is there to explain them.
                if acronym.lower() not in text.keys[slice(*text.sentence_around(first))]:
                    places.setdefault(first, (stop, acronym))
        found = []
        for first, (stop, acronym) in sorted(places.items()):
            is_new = text.keys[stop - 1] == ")" and text.quote(first, stop - 3).lower() not in draft.usage.acronyms
            splice = smallest(text.raw, replacement(text, first, stop, acronym))
            found.append(Match(*splice, first, stop, caution=_UNKNOWN_INITIALS * is_new))
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        new = range(*alignment.around(match.first, match.stop)[2:])
        came = [index for index in new if alignment.after.word(index) == (match.text or " ").split()[-1]]
        if not came:
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop), came))

    def fillers(self, revision: Revision) -> list[str] | None:
        return [acronym for _, acronym in shortened(revision)]

    def sentence(self) -> str:
        return "Write the initials alone for a long name"


def shortened(revision: Revision) -> Iterator[tuple[str, str]]:
    """Each name, in lower case, that gave way to its initials."""
    if CONTENT not in revision.changed:
        return
    alignment = revision.alignment(CONTENT)
    for passage in alignment.passages:
        before, (first, stop, new_first, new_stop) = alignment.before, passage.span
        for acronym in filter(_ACRONYM.fullmatch, map(alignment.after.word, range(new_first, new_stop))):
            for end in range(first + 2, min(stop, first + 200) + 1):
                if (start := _name_before(before, end, acronym)) >= first and alignment.lost(start, end) == end - start:
                    yield before.quote(start, end).lower(), acronym


def _name_before(text: Text, stop: int, acronym: str) -> int:
    """The first token of the name that ends at `stop` and has these initials, or -1."""
    letters = list(acronym.lower()) if _ACRONYM.fullmatch(acronym) else []
    for index in range(stop - 1, max(stop - _MOST_TOKENS, 0) - 1, -1) if letters else ():
        key = text.keys[index]
        if is_word(key) and key[0] == letters[-1] and index not in text.protected:
            letters.pop()
            if not letters:
                return index
        elif key not in _LINKS or index == stop - 1:
            break
    return -1
