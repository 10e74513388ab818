"""Explanations in brackets, which the person takes out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks import cautions, wording
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.lexicon import words_in
from athena.text.splice import removal

_TOKENS = range(3, 30)
_GLOSSING = words_in("a an the which that meaning how")
_PROVISOS = words_in(
    "excluding including except subject unless if only plus not but provided pending until once while apart depending"
    " without terms conditions"
)


@dataclass(frozen=True, kw_only=True)
class Brackets(Check):
    name = "brackets"
    help = "Deletes three words or more in round brackets, unless they hold digits, a link or a proviso."
    example = {}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    anchor = "("

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        check = cls()
        for match in check.matches(revision.before) if CONTENT in revision.changed else ():
            if (fate := check.fate(revision, match)) and fate.outcome is Result.HIT:
                yield Suggestion(check, revision.before.text(CONTENT).quote(match.first, match.stop), "")

    def matches(self, draft: Draft) -> list[Match]:
        text, found = draft.text(CONTENT), []
        for first in text.positions("("):
            rest = text.keys[first + 1 : text.sentence_around(first)[1]]
            inside = rest[: rest.index(")")] if ")" in rest else []
            stop = first + len(inside) + 2
            is_prose = len(inside) in _TOKENS and not any(key[0].isdecimal() or key == "(" for key in inside)
            is_aside = text.gap(first) == " " and not text.opens_sentence(first)
            if is_prose and is_aside and _PROVISOS.isdisjoint(inside[:2]) and not text.touches_protected(first, stop):
                caution = cautions.of_losing(text, first, stop) or cautions.MAY_SAY_MORE * (inside[0] not in _GLOSSING)
                found.append(Match(*removal(text, first, stop), first, stop, caution=caution))
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        if alignment.lost(match.first, match.stop) < match.stop - match.first - 1:
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))

    def chance(self, revision: Revision, marks: int) -> float:
        return min(wording.rewriting_rate(revision, CONTENT, marks), 0.2)

    def sentence(self) -> str:
        return "Leave out explanations in brackets"
