from dataclasses import replace

import pytest

from athena.checks.values import CheckSpec, Definition, RuleStats
from athena.model.base import DAY
from athena.rules.lifecycle import Decision, in_force, standing

PASSED = RuleStats(
    definition=Definition("email", CheckSpec("any", 1, {})),
    verdict="passed",
    confidence=0.8,
    supporting=("a",),
    counterexamples=(),
    support_count=5,
    counter_count=0,
    tested=4,
    reproduced=4,
    first_seen_at=0.0,
    last_tested_at=10 * DAY,
    last_confirmed_at=10 * DAY,
    last_contradicted_at=None,
)
APPROVAL = Decision(1, 20 * DAY, "approve", detail={"counterCount": 2})


def status(decisions=(), day=21, needs_approval=False, barred=False, **figures):
    found = replace(PASSED, **figures)
    result = standing(found, in_force(decisions), checked=True, needs_approval=needs_approval, barred=barred)
    return result.status_at(day * DAY)


@pytest.mark.parametrize(
    ("verdict", "expected"),
    [
        ("pending", "candidate"),
        ("passed", "validated"),
        ("failed", "retired"),
        ("contradicted", "stale"),
        ("changed", "retired"),
    ],
)
def test_replay_decides_when_the_owner_has_not(verdict, expected):
    assert status(verdict=verdict) == expected


def test_a_rule_that_is_upheld_five_times_becomes_active():
    assert (status(upheld=4), status(upheld=5)) == ("validated", "active")


def test_a_rule_outlasts_a_quarter_then_goes_stale_then_decays():
    assert [status(day=day) for day in (105, 131, 500)] == ["validated", "stale", "retired"]


def test_one_approval_freshens_a_stale_rule():
    assert status([Decision(1, 200 * DAY, "approve")], day=201) == "active"


def test_approval_overrules_what_replay_knew_but_not_later_edits():
    later = {"last_contradicted_at": 21 * DAY}
    assert status([APPROVAL], verdict="changed", counter_count=4, **later) == "active"
    assert status([APPROVAL], verdict="contradicted", counter_count=5, **later) == "stale"
    assert status([APPROVAL], verdict="changed", counter_count=5, **later) == "retired"


def test_approval_also_overrules_what_learning_again_finds_in_the_edits_before_it():
    assert status([APPROVAL], verdict="changed", counter_count=9, last_contradicted_at=19 * DAY) == "active"


def test_undoing_a_rejection_restores_the_status_before_it():
    rejection, undo = Decision(2, 0.0, "reject"), Decision(3, 0.0, "undo", detail={"seq": 2})
    assert status([APPROVAL, rejection]) == "retired"
    assert status([APPROVAL, rejection, undo]) == "active"
    assert status([rejection, undo]) == "validated"


def test_a_proposal_from_outside_waits_for_the_owner_however_well_it_replays():
    assert status(needs_approval=True) == "candidate"
    assert status([APPROVAL], needs_approval=True) == "active"


def test_being_called_wrong_twice_stops_a_rule_until_it_is_approved():
    doubts = [Decision(1, 0.0, "doubt"), Decision(2, 0.0, "doubt")]
    assert [status(doubts[:1]), status(doubts)] == ["validated", "stale"]
    assert status([*doubts, replace(APPROVAL, seq=3)]) == "active"


def test_a_superseded_or_barred_rule_is_retired():
    assert status(superseded_by="narrower") == status(barred=True) == "retired"
    assert status([APPROVAL], superseded_by="narrower") == "retired"


def test_a_rule_without_a_check_is_never_validated():
    assert standing(None, [], checked=False, needs_approval=False, barred=False).status == "candidate"
    assert standing(None, [APPROVAL], checked=False, needs_approval=False, barred=False).status == "active"
