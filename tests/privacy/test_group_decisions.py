"""What the owner decides on one of their own groups holds, whatever the group comes to be called."""

import json

import pytest

from tests.support.customers import move_everything
from tests.support.desk import news
from tests.support.events import artifact, event
from tests.support.forensics import assert_gone
from tests.support.inbox import write_replacement
from tests.support.workspace import REPOSITORY

MONTH = [json.loads(line) for line in (REPOSITORY / "tests/months/nurse.jsonl").read_text("utf-8").splitlines()]
EARLY, LATE, UNSEEN = MONTH[:8], MONTH[8:20], MONTH[20:]
ELSEWHERE = [{"on": "company", "value": "elsewhere.example"}]


async def teach(service, rows):
    await service.learn(event(row["before"], row["after"], situation=row["situation"]) for row in rows)


async def groups(service, *statuses):
    rules = await service.items("rules.list", {"status": list(statuses or ("validated", "active"))})
    return [rule for rule in rules if rule["check"]["kind"] == "like"]


async def cuts_by_groups(service):
    await service.call("learning.wait")
    ids, found = {rule["id"] for rule in await groups(service)}, []
    for row in UNSEEN:
        asked = {"task": "edit", "situation": row["situation"], "draft": artifact(row["before"])}
        fixes = (await service.call("brief", asked))["fixes"]
        found += [row["before"][fix["start"] : fix["end"]].strip() for fix in fixes if fix["hypothesisId"] in ids]
    return found


async def decide(service, rule, decision):
    await service.call("rules.decide", {"ref": rule["ref"], "decision": decision})


async def turn_down(service, rule, how):
    if how == "narrow":
        await service.call("rules.revise", {"ref": rule["ref"], "when": ELSEWHERE})
    else:
        await decide(service, rule, "reject")


async def named_after_one_mail(service):
    mails = await service.items("instances.list")
    return next(
        (rule, like, mail)
        for rule in await groups(service)
        for mail in mails
        if (like := rule["check"]["params"]["like"]) in mail["before"]["content"]
    )


@pytest.mark.parametrize("how", ["reject", "narrow"])
async def test_groups_that_are_found_after_one_was_turned_down_wait_for_approval(service, another_service, how):
    await teach(service, EARLY)
    assert await cuts_by_groups(service)
    for rule in await groups(service):
        await turn_down(service, rule, how)
    await teach(service, LATE)
    assert await cuts_by_groups(service) == []

    elsewhere = await another_service()
    await move_everything(service, elsewhere)
    assert await cuts_by_groups(elsewhere) == []

    held = next(rule for rule in await groups(service, "candidate") if "turned down" in rule["statusReason"])
    assert held["rule"] in [item["title"] for item in await service.items("review.list")]
    await decide(service, held, "approve")
    assert await cuts_by_groups(service)


async def test_the_groups_beside_a_rejected_one_go_on_and_an_undo_frees_the_later_ones(service):
    await teach(service, EARLY + LATE[:6])
    rejected, *others = await groups(service)
    assert others
    await decide(service, rejected, "reject")
    await teach(service, LATE[6:])
    assert {rule["id"] for rule in await groups(service)} == {rule["id"] for rule in others}
    await decide(service, rejected, "undo")
    assert not [rule for rule in await groups(service, "candidate") if "turned down" in rule["statusReason"]]


@pytest.mark.parametrize("decision", ["approve", "reject"])
@pytest.mark.parametrize("by", ["ref", "text"])
async def test_a_decided_group_takes_another_name_when_its_sentence_is_forgotten(service, decision, by):
    await teach(service, EARLY + LATE)
    rule, example, mail = await named_after_one_mail(service)
    await decide(service, rule, decision)
    await service.call("rules.share", {"ref": rule["ref"], "visibility": "workspace"})
    await service.call("forget", {"ref": mail["ref"]} if by == "ref" else {"text": example})
    assert_gone(service, example.lower())
    for _ in range(2):
        (heir,) = [
            each for each in await groups(service, "active", "retired") if each["review"]["state"] != "unreviewed"
        ]
        assert (heir["status"], heir["visibility"]) == (
            "active" if decision == "approve" else "retired",
            "user_private",
        )
        await service.call("rebuild")


async def test_a_narrowing_outlives_a_forget_and_an_import_and_can_still_be_undone(service, another_service):
    await teach(service, EARLY + LATE)
    rule, _, mail = await named_after_one_mail(service)
    await turn_down(service, rule, "narrow")
    await service.call("forget", {"ref": mail["ref"]})
    elsewhere = await another_service()
    await move_everything(service, elsewhere)
    for each in (service, elsewhere):
        (narrow,) = [rule for rule in await groups(each) if rule["when"]]
        (wide,) = [rule for rule in await groups(each, "retired") if rule["check"] == narrow["check"]]
        assert wide["statusReason"] == "You replaced it with another rule."
        await decide(each, wide, "undo")
        assert [rule["when"] for rule in await groups(each) if rule["check"] == narrow["check"]] == [[]]


async def test_a_rewording_that_repeats_the_forgotten_sentence_goes_with_it(service):
    await teach(service, EARLY + LATE)
    rule, example, mail = await named_after_one_mail(service)
    await service.call("rules.revise", {"ref": rule["ref"], "rule": f"Always cut sentences like “{example}”"})
    await service.call("forget", {"ref": mail["ref"]})
    assert_gone(service, example.lower())
    assert len(await groups(service, "active")) == 1


async def test_a_shared_group_that_is_renamed_does_not_wait_because_another_was_rejected(service):
    await teach(service, EARLY + LATE)
    shared, _, mail = await named_after_one_mail(service)
    await service.call("rules.share", {"ref": shared["ref"], "visibility": "workspace"})
    for other in await groups(service):
        if other["id"] != shared["id"]:
            await decide(service, other, "reject")
    await service.call("forget", {"ref": mail["ref"]})
    assert await cuts_by_groups(service)


async def test_a_rejected_group_of_clauses_stays_rejected_when_its_name_is_forgotten(service):
    lines = (REPOSITORY / "tests/months/billing-support.jsonl").read_text("utf-8").splitlines()
    await teach(service, map(json.loads, lines[:28]))
    rule = next(each for each in await service.served_rules() if each["check"]["params"].get("place") == "start")
    await decide(service, rule, "reject")
    await service.call("forget", {"text": rule["check"]["params"]["like"]})
    await teach(service, map(json.loads, lines[28:]))
    assert_gone(service, rule["check"]["params"]["like"].lower())
    clauses = [each for each in await service.items("rules.list") if each["check"]["kind"] == "clause"]
    states = {
        (each["status"], each["review"]["state"]) for each in clauses if each["check"]["params"]["place"] == "start"
    }
    assert states - {("candidate", "unreviewed")} == {("retired", "rejected")}


async def test_a_group_is_not_shared_by_the_setting_alone(service):
    await service.call("settings.set", {"shareValidatedRules": True})
    await teach(service, EARLY)
    assert {rule["visibility"] for rule in await groups(service)} == {"user_private"}


async def test_a_narrowing_to_an_older_rule_still_holds_after_an_import(service, another_service):
    await write_replacement(service, "use", when=ELSEWHERE)
    await turn_down(service, await write_replacement(service, "use"), "narrow")
    elsewhere = await another_service()
    await move_everything(service, elsewhere)
    for each in (service, elsewhere):
        assert [bool(rule["when"]) for rule in await each.served_rules()] == [True]
    assert len(await elsewhere.items("rules.list", {"status": ["retired"]})) == 1


async def test_a_later_rule_for_the_kind_of_a_rejected_group_waits_for_approval(service):
    check = {"kind": "like", "params": {"like": "I hope you are having a good week."}}
    await decide(service, await service.call("rules.write", {"check": check}), "reject")
    openings = ["I hope this email finds you well.", "I hope you are doing well.", "I trust all is well with you."] * 2
    await service.learn(event(f"{opening} {news(n)}", news(n), n) for n, opening in enumerate(openings))
    (kind,) = [rule for rule in await service.items("rules.list") if rule["check"]["kind"] == "cut"]
    assert (kind["status"], "turned down" in kind["statusReason"]) == ("candidate", True)
