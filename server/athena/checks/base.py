"""What every kind of check provides."""

from __future__ import annotations

import dataclasses
from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from athena.checks.draft import Draft, Revision
from athena.checks.hints import Hints
from athena.checks.records import label_of
from athena.checks.values import CONTENT, CheckSpec
from athena.text.alignment import Alignment, TokenHunk

VERSION = 1
_MARKED_TOKENS = 2000
_EVEN_BITS = int("01" * _MARKED_TOKENS, 2)


class Result(IntEnum):
    HIT = 0
    """The person made the change that the rule asks for."""
    MISS = 1
    WEAK = 2
    """A miss that may be only haste, or that other edits have blurred."""
    UPHELD = 3
    """Athena's fix was applied, and stayed."""
    SEEN = 4
    """Support that is no trial: sent mail, or an instance that a proposal cites."""


class Match(NamedTuple):
    """A place where a draft breaks a rule, in code points and in tokens."""

    start: int
    end: int
    text: str | None
    """The fix. With None, the place is flagged if the check is a flag, and otherwise passed over."""
    first: int = 0
    stop: int = 0
    whole_sentence: bool = False
    """The fix deletes a sentence, and the space around it is yet to be settled."""
    caution: str = ""
    """Why this fix needs a look of its own, though the check's other fixes may not."""
    message: str = ""
    """With no fix, the place is flagged with these words, whether or not the check is a flag."""


class Fate(NamedTuple):
    outcome: Result
    marks: int = 0
    """The part of the edit that a hit explains: see `marks_of`."""
    blurred: bool = False
    """The words around a hit were rewritten too, so it may be an accident."""


MISS, WEAK = Fate(Result.MISS), Fate(Result.WEAK)
WHOLE = Fate(Result.HIT, 0b11)
"""A hit that explains all that happened in its area."""


def marks_of(alignment: Alignment, old: Iterable[int], new: Iterable[int] = ()) -> int:
    """A bit set: even bits for the tokens among `old` that went, odd bits for those among `new` that came."""
    marks, kept = 0, alignment.kept
    for index in old:
        if kept[index] < 0:
            marks |= 1 << 2 * (index % _MARKED_TOKENS)
    for index in filter(alignment.is_new, new):
        marks |= 2 << 2 * (index % _MARKED_TOKENS)
    return marks


def words_gone(marks: int) -> int:
    return (marks & _EVEN_BITS).bit_count()


def marks_gone(marks: int, index: int) -> bool:
    return bool(marks >> 2 * (index % _MARKED_TOKENS) & 1)


def marks_new(marks: int, index: int) -> bool:
    return bool(marks >> 2 * (index % _MARKED_TOKENS) & 2)


def whole_field(revision: Revision, field: str) -> Fate:
    alignment = revision.alignment(field)
    return Fate(Result.HIT, marks_of(alignment, range(len(alignment.before)), range(len(alignment.after))) or 1)


class Suggestion(NamedTuple):
    check: Check
    before: str
    after: str
    main: bool = True
    """The plainest reading of an edit, as opposed to a variant that replay may come to prefer."""
    hunk: TokenHunk | None = None
    """For a phrase, the tokens that it was read from."""


@dataclass(frozen=True, kw_only=True)
class Check(Hints, ABC):
    """A subclass with a name, in any module of `kinds`, is a kind of check. Its fields are its params."""

    field: str = CONTENT

    name: ClassVar[str]
    help: ClassVar[str]
    example: ClassVar[dict[str, object]]

    @classmethod
    @abstractmethod
    def propose(cls, revision: Revision) -> Iterable[Suggestion]:
        """The checks of this kind that one edit suggests."""

    @abstractmethod
    def matches(self, draft: Draft) -> list[Match]:
        """Where a draft breaks the rule, and the fix for each place."""

    @abstractmethod
    def sentence(self) -> str:
        """The rule in words, with no full stop."""

    def check_params(self) -> None:
        """Raises ValueError for params of the right types that make no sense."""

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        """What the person did at a match; None when the edit does not tell. Replay then holds a hit against its fix."""
        alignment = revision.alignment(self.field)
        first, stop, new_first, new_stop = alignment.around(match.first, match.stop)
        marks = marks_of(alignment, range(match.first, match.stop), range(new_first, new_stop) if match.text else ())
        return Fate(Result.HIT, marks, blurred=stop - first > match.stop - match.first) if marks else MISS

    def fate_of_fix(self, revision: Revision) -> Fate | None:
        """What became of its fix once applied, where the edit tells that better than its matches do."""
        return None

    @classmethod
    def propose_main(cls, revision: Revision) -> Iterable[Suggestion]:
        """Those that are `main`. A kind may spare itself the others, since `record` waits for this."""
        return [proposal for proposal in cls.propose(revision) if proposal.main]

    def matches_in(self, revision: Revision) -> list[Match]:
        """The matches that an edit is judged at."""
        return self.matches(revision.before)

    def where(self) -> str:
        return "" if self.field == CONTENT else f" in the {label_of(self.field)}"

    def as_check(self) -> CheckSpec:
        values = ((spec, getattr(self, spec.name)) for spec in dataclasses.fields(self))
        return CheckSpec(self.name, VERSION, {spec.name: value for spec, value in values if value != spec.default})


def require(condition: object, problem: str) -> None:
    if not condition:
        raise ValueError(problem)


def quoted(wording: str) -> str:
    return "“" + " / ".join(" ".join(line.split()) for line in wording.splitlines() if line.strip()) + "”"


def closed(words: str) -> str:
    """With a full stop, unless they end in a quotation that has its own."""
    return words if words.endswith((".”", "?”", "!”")) else f"{words}."
