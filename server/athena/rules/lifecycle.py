"""A rule's status, as a pure function of replay's verdict, the decisions made on it, and the time."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from athena.checks.values import RuleStats
from athena.model.base import DAY
from athena.model.rules import SERVED, Status
from athena.text.coming_days import good_until

UPHELD_TO_ACTIVATE = 5
STALE_AFTER = 120 * DAY
UNCHECKED_STALE_AFTER = 365 * DAY
"""No edit can confirm a rule that has no check, so its timer is longer."""
RETIRED_AFTER_STALE = 365 * DAY
TYPED_AT = "typedAt"
"""In an approval's detail: an instance id of that moment, after which all later ones sort."""
_CONTRARY_TO_UNSEAT = 3
_DOUBTS_TO_UNSEAT = 2

Action = Literal[
    "approve", "reject", "supersede", "withdraw", "revive", "doubt", "zone", "goal", "cue", "expectancy", "undo"
]
RULINGS: tuple[Action, ...] = ("approve", "reject", "supersede", "withdraw")

_RETIRED_BY_OWNER = {
    "reject": "You rejected it.",
    "supersede": "You replaced it with another rule.",
    "withdraw": "It was withdrawn.",
}


@dataclass(frozen=True)
class Decision:
    seq: int
    at: float
    action: Action
    words: str | None = None
    detail: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Standing:
    """The status apart from the timer, which `status_at` adds."""

    status: Status
    reason: str
    stale_after: float | None = None
    why_stale: str = "Nothing has confirmed it for a long time."

    def status_at(self, now: float) -> Status:
        if self.stale_after is None or now <= self.stale_after:
            return self.status
        return "stale" if now <= self.stale_after + RETIRED_AFTER_STALE else "retired"

    def reason_at(self, now: float) -> str:
        return self.reason if self.status_at(now) == self.status else self.why_stale

    def serves_at(self, now: float) -> bool:
        return self.status_at(now) in SERVED


def in_force(decisions: Sequence[Decision]) -> tuple[Decision, ...]:
    undone = {decision.detail["seq"] for decision in decisions if decision.action == "undo"}
    return tuple(decision for decision in decisions if decision.action != "undo" and decision.seq not in undone)


def latest(decisions: Sequence[Decision], *actions: Action) -> Decision | None:
    return next((decision for decision in reversed(decisions) if decision.action in actions), None)


def seen_when_approving(finding: RuleStats | None) -> dict[str, Any]:
    """Kept with an approval, which overrules only what replay had found by then."""
    return {"counterCount": finding.counter_count, "supersededBy": finding.superseded_by} if finding else {}


def overruled(finding: RuleStats | None, approval: Decision) -> int:
    """How many contrary edits came before the approval. A typed rule is approved before replay has counted them."""
    if finding and (typed_at := approval.detail.get(TYPED_AT)):
        return finding.counter_count - sum(each > typed_at for each in finding.counterexamples)
    return int(approval.detail.get("counterCount", 0))


def was_typed(decisions: Sequence[Decision]) -> bool:
    return any(TYPED_AT in decision.detail for decision in decisions)


def doubts(decisions: Sequence[Decision]) -> int:
    """How often the person has called the rule wrong since they last approved it."""
    approval = latest(decisions, "approve")
    return sum(
        decision.action == "doubt" and decision.seq > (approval.seq if approval else 0) for decision in decisions
    )


def standing(
    finding: RuleStats | None,
    decisions: Sequence[Decision],
    *,
    checked: bool,
    needs_approval: bool,
    barred: bool,
    is_held: bool = False,
) -> Standing:
    """`decisions` are those in force. `barred`: the owner turned down a wider form of this rule."""
    ruling = latest(decisions, *RULINGS)
    if ruling and ruling.action != "approve":
        return Standing("retired", _RETIRED_BY_OWNER[ruling.action])
    if ruling:
        timer = STALE_AFTER if checked else UNCHECKED_STALE_AFTER
        result = _after_approval(finding, ruling, timer, is_typed=was_typed(decisions))
    elif barred:
        return Standing("retired", "You turned down a wider form of it.")
    elif needs_approval or not checked:
        return Standing("candidate", "It waits for your approval.")
    else:
        result = _by_replay(finding, revived=latest(decisions, "revive") is not None)
        if is_held and result.status in SERVED:
            return Standing("candidate", "You turned down a rule of this sort, so this one waits for your approval.")
    if result.status in SERVED and doubts(decisions) >= _DOUBTS_TO_UNSEAT:
        return Standing("stale", "You called it wrong.", result.stale_after)
    return result


def dated(standing: Standing, line: str) -> Standing:
    """A rule whose line names a coming day pauses after it. One who then confirms the line means it so."""
    ends = standing.stale_after and good_until(line, standing.stale_after - STALE_AFTER)
    if not ends or standing.stale_after is None or ends > standing.stale_after:
        return standing
    return replace(standing, stale_after=ends, why_stale="The day that it names has passed.")


def _after_approval(finding: RuleStats | None, approval: Decision, timer: float, *, is_typed: bool) -> Standing:
    """What the owner typed may be a policy that they break, so edits pause it and it waits in the inbox."""
    stale_after = max(approval.at, (finding and finding.last_confirmed_at) or 0.0) + timer
    if finding and finding.superseded_by not in (None, approval.detail.get("supersededBy")):
        return Standing("retired", "A rule that fits your edits better replaced it.")
    if finding and _contrary_since(finding, approval) >= _CONTRARY_TO_UNSEAT:
        if finding.verdict == "changed" and not is_typed:
            return Standing("retired", "Your habit has changed.")
        if finding.verdict in ("changed", "contradicted", "failed"):
            return Standing("stale", "Your edits have gone against it since you approved it.", stale_after)
    return Standing("active", "You approved it.", stale_after)


def _contrary_since(finding: RuleStats, approval: Decision) -> int:
    """Learning again can find more against a rule in the same edits, which the approval has overruled too."""
    has_later = TYPED_AT in approval.detail or (finding.last_contradicted_at or 0.0) > approval.at
    return finding.counter_count - overruled(finding, approval) if has_later else 0


def _by_replay(finding: RuleStats | None, *, revived: bool) -> Standing:
    if finding and finding.superseded_by:
        return Standing("retired", "A rule that fits your edits better replaced it.")
    if finding is None or finding.verdict == "pending":
        return Standing("candidate", "Athena needs to see this in a few more of your edits.")
    if finding.verdict == "failed":
        return Standing("retired", "Your other edits did not bear it out.")
    if finding.verdict == "changed":
        return Standing("retired", "Your habit has changed.")
    stale_after = (finding.last_confirmed_at or finding.first_seen_at) + STALE_AFTER
    if finding.verdict == "contradicted":
        return Standing("stale", "Your recent edits have gone against it.", stale_after)
    if finding.upheld >= UPHELD_TO_ACTIVATE:
        return Standing("active", f"You kept its fix {finding.upheld} times.", stale_after)
    if revived:
        return Standing("active", "It was paused, and then you made this change again.", stale_after)
    return Standing(
        "validated",
        f"It matched what you did in {finding.reproduced} of {finding.tested} other drafts.",
        stale_after,
    )
