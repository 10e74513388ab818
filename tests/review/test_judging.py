import time

import pytest

from athena.model.base import DAY
from athena.review import notices
from athena.review.families import FAMILIES
from athena.review.inbox import Inbox
from athena.store import review
from tests.support.events import corrections, days_ago, event, mail
from tests.support.inbox import decide, listed, note, only, status_of, write_replacement

APPROVE = "rule_to_approve"


@pytest.fixture
async def item(service):
    await service.learn_sign_off()
    return await only(service, APPROVE)


@pytest.fixture
def writes_settle_at_once(monkeypatch):
    monkeypatch.setattr(notices, "BATCH_ENDS_AFTER", 0)


async def contradict(service):
    await service.learn([event(mail(35), mail(35).replace(".\n", ". See you.\n"), 35)])


async def test_a_dismissal_outlasts_age_rank_and_agreeing_evidence_but_not_a_counterexample(service, item):
    await decide(service, item, "dismiss")
    await service.learn(corrections(6, start=6))
    await service.call("rebuild")
    assert await listed(service, APPROVE) == []
    later = Inbox(service.store, time.time() + 60 * DAY)
    assert [entry.state for entry in later.measure([FAMILIES[APPROVE]])] == ["dismissed"]
    await contradict(service)
    back = await only(service, APPROVE)
    assert back["ref"] == item["ref"]
    assert back["fingerprint"] != item["fingerprint"]


async def test_an_approval_of_something_that_changed_since_it_was_shown_is_refused(service, item):
    await service.call("review.shown", {"items": [item]})
    await contradict(service)
    seen = {"fingerprint": item["fingerprint"]}
    for request in ({"ref": item["ref"], **seen}, {"ref": item["refs"][0], **seen}, {"ref": item["ref"]}):
        assert (await service.refusal("review.decide", request | {"decision": "approve"}))["code"] == "conflict"
    assert await status_of(service, item["refs"][0]) == "validated"
    await decide(service, await only(service, APPROVE), "approve")
    assert await status_of(service, item["refs"][0]) == "active"


async def test_a_decision_keeps_its_reason_its_words_and_who_made_it(service, item):
    words = "  Nicht jetzt —\nlater "
    await decide(service, item, "dismiss", reason="too_frequent", why=words, automatic=True)
    decision = (await only(service, APPROVE, state="dismissed"))["decision"]
    assert (decision["reason"], decision["why"], decision["automatic"]) == ("too_frequent", words, True)
    plain = (await decide(service, item, "reject"))["decision"]
    assert (plain["reason"], plain["why"], plain["automatic"]) == ("unspecified", None, False)


async def test_a_snooze_ends_on_its_date(service, item):
    await decide(service, item, "snooze", until=days_ago(-3)[:10])
    assert await listed(service) == []
    later = Inbox(service.store, time.time() + 4 * DAY)
    assert [entry.state for entry in later.measure([FAMILIES[APPROVE]])] == ["open"]


@pytest.mark.parametrize("by", ["item", "rule"])
@pytest.mark.parametrize(
    ("decision", "state", "status"),
    [("approve", "approved", "active"), ("reject", "rejected", "retired"), ("dismiss", "dismissed", "validated")],
)
async def test_reopening_takes_any_decision_back(service, item, by, decision, state, status):
    ref = item["ref"] if by == "item" else item["refs"][0]
    for _ in range(2):
        assert (await service.call("review.decide", {"ref": ref, "decision": decision}))["state"] == state
    assert await status_of(service, item["refs"][0]) == status
    assert (await only(service, APPROVE, state="all"))["state"] == state
    assert (await service.call("review.decide", {"ref": ref, "decision": "reopen"}))["state"] == "open"
    assert await status_of(service, item["refs"][0]) == "validated"
    assert (await only(service, APPROVE))["fingerprint"] == item["fingerprint"]


async def test_rulings_made_and_undone_outside_the_inbox_are_honoured(service, item):
    rule = {"ref": item["refs"][0]}
    await service.call("rules.decide", rule | {"decision": "reject"})
    await service.call("review.decide", rule | {"decision": "reopen"})
    await decide(service, await only(service, APPROVE), "approve")
    await service.call("rules.decide", rule | {"decision": "undo"})
    assert (await only(service, APPROVE))["state"] == "open"


async def test_a_rule_that_is_not_in_the_inbox_can_be_rejected_and_reopened(service):
    rule = await write_replacement(service, "use")
    for decision, status in (("reject", "retired"), ("reopen", "active")):
        await service.call("review.decide", {"ref": rule["ref"], "decision": decision})
        assert await status_of(service, rule["ref"]) == status


@pytest.mark.parametrize(
    ("params", "code", "cause"),
    [
        ({"decision": "snooze"}, "bad_request", "until"),
        ({"decision": "snooze", "until": "2030-13-45"}, "bad_request", "until"),
        ({"decision": "dismiss", "reason": "bored"}, "bad_request", "reason"),
        ({"decision": "approve", "ref": "athena://review/rule_stale-00"}, "not_found", "review item"),
        ({"decision": "approve", "ref": "athena://instance/ins_1"}, "bad_request", "ref"),
    ],
)
async def test_a_bad_decision_names_its_cause(service, params, code, cause):
    await note(service, "Offer a call")
    item = await only(service, APPROVE)
    error = await service.refusal("review.decide", {"ref": item["ref"], **params})
    assert error["code"] == code
    assert cause in error["message"]
    assert await listed(service) == [item]


async def test_items_are_ranked_across_families_and_paged(service):
    for number in range(3):
        await note(service, f"Rule number {number}")
    await service.call("record", corrections(1, late=True)[0])
    await write_replacement(service, "use")
    await write_replacement(service, "exploit")
    families = [item["family"] for item in await listed(service, limit=2)]
    assert families == ["rule_conflict", APPROVE, APPROVE, APPROVE, "held_question"]


@pytest.mark.parametrize(("mode", "on_request"), [("quiet", 1), ("off", 0)])
async def test_a_quiet_or_off_family_needs_a_reason_and_is_still_measured(service, item, mode, on_request):
    change = {"family": APPROVE, "mode": mode}
    assert (await service.refusal("review.mode", change | {"why": " "}))["code"] == "bad_request"
    await service.call("review.mode", change | {"reason": "too_frequent"})
    assert await listed(service) == []
    assert (await service.call("review.badge"))["count"] == 0
    assert len(await listed(service, APPROVE)) == len(await listed(service, quiet=True)) == on_request
    assert [(each["ref"], each["mode"]) for each in await listed(service, state="all")] == [(item["ref"], mode)]
    await service.call("review.mode", {"family": APPROVE, "mode": "normal"})
    assert (await service.call("review.badge"))["count"] == 1


async def test_only_really_showing_an_item_counts_and_the_first_time_is_kept(service, item):
    assert (await only(service, APPROVE))["firstShownAt"] is None
    await service.call("review.shown", {"items": [item]})
    first = (await only(service, APPROVE))["firstShownAt"]
    await service.call("review.shown", {"items": [item]})
    assert first is not None
    assert (await only(service, APPROVE))["firstShownAt"] == first


async def test_a_batch_of_writes_gives_one_notice(service, monkeypatch):
    monkeypatch.setattr(notices, "BATCH_ENDS_AFTER", 3600)
    for number in range(5):
        await note(service, f"Rule number {number}")
        await service.call("learning.wait")
        assert await service.call("review.badge") == {"count": number + 1, "notice": False}
    monkeypatch.setattr(notices, "BATCH_ENDS_AFTER", 0)
    assert [(await service.call("review.badge"))["notice"] for _ in range(3)] == [True, False, False]
    await service.learn([event(mail(), mail())])
    assert not (await service.call("review.badge"))["notice"]
    counters = await service.call("review.status")
    assert (counters["writes"], counters["notices"]) == (11, 1)


@pytest.mark.usefixtures("writes_settle_at_once")
async def test_an_item_that_was_already_seen_gives_no_notice(service, item):
    await service.call("review.shown", {"items": [item]})
    assert await service.call("review.badge") == {"count": 1, "notice": False}
    await contradict(service)
    assert await service.call("review.badge") == {"count": 1, "notice": True}


async def test_compaction_drops_old_snoozes_and_sightings_and_changes_no_state(service):
    for number in range(4):
        await note(service, f"Rule number {number}")
    ended, dismissed, snoozed, overruled = items = await listed(service)
    await decide(service, overruled, "dismiss")
    for each in (ended, dismissed, overruled):
        await decide(service, each, "snooze", until=days_ago(40))
    await decide(service, dismissed, "dismiss")
    await decide(service, snoozed, "snooze", until=days_ago(-5))
    with service.store.transaction():
        for item_id in ("rule_stale-gone", items[0]["ref"].rpartition("/")[2]):
            review.add_sighting(service.store, item_id, "0" * 16, time.time() - 100 * DAY)
    before = await listed(service, state="all")
    assert await service.call("review.compact") == {"snoozesDropped": 2, "sightingsDropped": 1, "decisionsKept": 4}
    assert await listed(service, state="all") == before


@pytest.mark.parametrize(
    "damage",
    [
        "ALTER TABLE review_decisions RENAME TO lost",
        "ALTER TABLE review_families RENAME TO lost",
        "INSERT INTO review_decisions VALUES (9, 'x', 'y', 'dismiss', 'handled', NULL, NULL, 0, 0, NULL, NULL, '{')",
    ],
)
async def test_unreadable_decisions_refuse_the_inbox_and_silence_the_badge(service, damage):
    await note(service, "Offer a call")
    item = await only(service, APPROVE)
    assert (await service.call("review.badge"))["count"] == 1
    service.store.execute(damage)
    for op, params in (("review.list", {}), ("review.decide", {"ref": item["ref"], "decision": "approve"})):
        error = await service.refusal(op, params)
        assert (error["code"], "cannot be read" in error["message"]) == ("unavailable", True)
    assert await service.call("review.badge") == {"count": 0, "notice": False}


@pytest.mark.parametrize("audience", ["page", "agent"])
async def test_the_inbox_is_the_owners_alone(service, audience):
    for op in ("list", "decide", "badge", "status", "mode", "shown", "compact"):
        assert (await service.refusal(f"review.{op}", {}, audience))["code"] == "forbidden"
