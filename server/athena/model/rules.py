"""Hypotheses, which people see as rules."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import Field

from athena.model.base import Domain, Identifier, Line, Record, Time, Visibility

Status = Literal["candidate", "validated", "active", "stale", "retired"]
Origin = Literal["mined", "person", "model", "agent", "team"]
ReviewState = Literal["unreviewed", "approved", "edited", "rejected"]

SERVED: frozenset[Status] = frozenset({"validated", "active"})


class RuleCheck(Record):
    kind: Identifier
    version: int = 1
    params: dict[str, Any] = {}


class RuleCondition(Record):
    on: Identifier
    value: Line
    negated: bool = False


class NewRule(Record):
    domain: Domain = "email"
    rule: Line | None = None
    check: RuleCheck | None = None
    when: Annotated[list[RuleCondition], Field(max_length=2)] = []


class Validity(Record):
    fires: int = 0
    upheld: int = 0
    overridden: int = 0
    last_fired_at: Time | None = None


class Replay(Record):
    tested: int = 0
    reproduced: int = 0
    last_run_at: Time | None = None
    judged_by: Literal["program", "model"] = "program"


class Guess(Record):
    """A model's guess at why the person edits so. What they confirm or correct becomes the rule's own."""

    cue: str
    expectancy: str
    goal: str

    def __str__(self) -> str:
        return f"A model's guess. You noticed: {self.cue} You expected: {self.expectancy} Your goal: {self.goal}"


class Judged(Record):
    """A model's verdicts on edits that a rule with no check was not made from."""

    tested: int
    reproduced: int
    at: Time


class Review(Record):
    state: ReviewState = "unreviewed"
    by_actor_id: str | None = None
    at: Time | None = None
    note: str | None = None


class SharedHypothesis(Record):
    """A rule as an agent sees it: nothing that counts or names the private evidence."""

    id: str
    ref: str
    status: Status
    rule: str
    check: RuleCheck | None
    when: list[RuleCondition]
    cues: list[str]
    expectancies: list[str]
    goal: str | None
    domain: str
    applies_when: list[str]
    does_not_apply_when: list[str]
    origin: Origin
    confidence: float
    visibility: Visibility


class Hypothesis(SharedHypothesis):
    """The id lists hold the latest evidence; the counts cover all of it."""

    status_reason: str
    limits: list[str] = []
    """The conditions that the sentence does not name, in words."""
    does: str = ""
    """What its check does, in Athena's words, if the sentence is in others."""
    supporting_instance_ids: list[str]
    kept_instance_ids: list[str] = []
    """Drafts that kept its fix, or obeyed it. They stand in as its support once your own edits are erased."""
    counterexample_instance_ids: list[str]
    support_count: int
    only_written: bool = False
    """The person wrote it, and no edit of theirs has shown it yet."""
    counterexample_count: int
    inferred_rationale: str | None
    guess: Guess | None = None
    validity: Validity
    replay: Replay
    created_at: Time
    last_confirmed_at: Time | None
    stale_after: Time | None
    superseded_by_id: str | None
    review: Review
    leaves_alone: list[str] = []
    """From `open` only: sentences of the owner's that are like those that the rule cuts, and that it leaves."""
