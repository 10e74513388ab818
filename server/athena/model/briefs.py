"""Briefs, the fixes and flags in them, and their outcomes."""

from __future__ import annotations

import re
from typing import Literal, NamedTuple

from athena.model.base import Audience, Record, Time, Visibility
from athena.model.rules import Status

Readiness = Literal["act", "act_with_caveats", "inspect_first", "ask_human"]
OutcomeResult = Literal["uncorrected", "corrected", "abandoned", "unknown"]


class BriefFix(Record):
    id: str
    hypothesis_id: str | None
    """Null for a model's change."""
    field: str
    start: int
    end: int
    text: str
    sensitive: bool
    caution: str | None = None
    """Why it is `sensitive`, for a person to read."""


def fix_id(rule_id: str, start: int, end: int, ordinal: int) -> str:
    return f"{rule_id}:{start}-{end}:{ordinal}"


def rule_of_fix(applied_fix_id: str) -> str:
    return applied_fix_id.partition(":")[0]


class ModelChange(NamedTuple):
    """A change by a model, as its fix's id. The checksums of its sentences find it again in the sent mail."""

    kind: str
    gone: tuple[int, ...]
    came: tuple[int, ...]

    def id(self, ordinal: int) -> str:
        sums = (".".join(f"{number:x}" for number in numbers[:20]) for numbers in (self.gone, self.came))
        return ":".join(("model", self.kind, *sums, str(ordinal)))

    @classmethod
    def of(cls, applied_fix_id: str) -> ModelChange | None:
        match = re.fullmatch(r"model:([a-z_]+):([0-9a-f.]*):([0-9a-f.]*):\d+", applied_fix_id)
        if match is None:
            return None
        gone, came = (tuple(int(part, 16) for part in match[group].split(".") if part) for group in (2, 3))
        return cls(match[1], gone, came)


class BriefFlag(Record):
    hypothesis_id: str | None
    field: str
    start: int
    end: int
    message: str
    builtin: str | None = None


class Corrections(Record):
    fixes: list[BriefFix]
    flags: list[BriefFlag]
    inner_fixes: list[BriefFix] = []
    """Each lies inside a `sensitive` cut among `fixes`. Apply it only if that cut is skipped."""


class BriefRule(Record):
    hypothesis_id: str
    status: Status
    rule: str
    confidence: float
    applies_because: str
    boundaries: list[str]
    ref: str
    sensitive: bool
    goal: str | None = None
    support_count: int | None = None
    """Null for an agent: it counts private records."""
    only_written: bool | None = None
    """The person wrote it, and no edit of theirs has shown it yet. Null for an agent."""


class Fact(Record):
    statement: str
    ref: str
    stale: bool = False
    source: str | None = None
    """The title and headings under which a source says this."""


class Omitted(Record):
    rules: int = 0
    facts: int = 0
    fixes: int = 0
    flags: int = 0
    warnings: int = 0
    questions: int = 0


class Brief(Corrections):
    id: str
    task: str
    domain: str
    compiled_at: Time
    rules: list[BriefRule]
    guide: str | None = None
    """For an agent: the same rules as a style guide, in Markdown."""
    facts: list[Fact]
    do_not_assume: list[str]
    open_questions: list[str]
    readiness: Readiness
    refs: list[str]
    truncated: bool
    omitted: Omitted
    visibility: Visibility


class Outcome(Record):
    id: str
    brief_id: str
    result: OutcomeResult
    correction_instance_id: str | None
    recorded_at: Time
    reported_by: Audience
    visibility: Visibility
