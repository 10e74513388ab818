import asyncio

from athena.service import learning
from athena.store import learning_log
from tests.support.events import artifact, brief_query, corrections, days_ago, event, mail, situation


def fixed(text, fixes):
    for fix in reversed(fixes):
        text = text[: fix["start"]] + fix["text"] + text[fix["end"] :]
    return text


async def restart(service):
    await service.runtime.close()
    await service.runtime.open()


async def test_after_six_like_corrections_the_next_draft_gets_the_fix(service):
    rule = await service.learn_sign_off()
    brief = await service.call("brief", brief_query(), "page")
    assert fixed(mail(20), brief["fixes"]) == mail(20, "Cheers")
    assert [(each["hypothesisId"], each["supportCount"]) for each in brief["rules"]] == [(rule["id"], 6)]
    assert (rule["status"], brief["readiness"]) == ("validated", "act_with_caveats")


async def test_check_follows_the_text(service):
    await service.learn_sign_off()
    brief = await service.call("brief", brief_query())
    for text, count in ((mail(3), 1), (mail(3, "Cheers"), 0)):
        assert len((await service.call("check", {"briefId": brief["id"], "draft": artifact(text)}))["fixes"]) == count


async def test_an_accepted_fix_upholds_its_rule_and_never_supports_it(service):
    await service.learn_sign_off()
    for number in range(6, 11):
        brief = await service.call("brief", brief_query(number))
        applied = {"briefId": brief["id"], "appliedFixIds": [fix["id"] for fix in brief["fixes"]]}
        await service.learn(corrections(1, start=number, **applied))
    (rule,) = await service.served_rules()
    assert (rule["status"], rule["supportCount"], rule["validity"]["upheld"]) == ("active", 6, 5)


async def test_a_stale_rule_is_only_a_warning(service):
    rule = await service.learn_sign_off()
    brief = await service.call("brief", brief_query(at=days_ago(-200)))
    assert (brief["rules"], brief["fixes"]) == ([], [])
    assert rule["rule"] in brief["doNotAssume"][0]


async def test_a_changed_habit_stops_the_old_rule(service):
    old = await service.learn_sign_off()
    await service.learn(corrections(5, "Take care", start=6))
    assert old["id"] not in [rule["id"] for rule in await service.served_rules()]


async def test_a_rebuild_gives_the_same_rules_and_keeps_decisions(service):
    rule = await service.learn_sign_off()
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "reject", "note": "Not my style."})
    await service.learn([event(mail(n).replace("Hi", "Dear"), mail(n), n) for n in range(6, 13)])
    before = await service.items("rules.list")
    service.store.execute("DELETE FROM rule_figures")
    await service.call("rebuild")
    assert await service.items("rules.list") == before
    assert len(before) > 1


async def test_learning_goes_on_from_its_snapshot_after_a_restart(service, monkeypatch):
    monkeypatch.setattr(learning, "_STEPS_BETWEEN_SNAPSHOTS", 1)
    await service.learn(corrections(3))
    async with asyncio.timeout(30):
        while learning_log.snapshot(service.store) is None:
            await service.call("echo")
    await restart(service)
    await service.learn(corrections(3, start=3))
    assert [rule["supportCount"] for rule in await service.served_rules()] == [6]


async def test_a_damaged_snapshot_costs_only_time(service):
    await service.learn(corrections(3))
    with service.store.transaction():
        learning_log.save_snapshot(service.store, 3, "0", b"damaged")
    await restart(service)
    await service.learn(corrections(3, start=3))
    assert [rule["supportCount"] for rule in await service.served_rules()] == [6]


async def test_learning_survives_the_death_of_the_mining_process(service):
    await service.learn(corrections(3))
    service.runtime.learning._miner._process.kill()
    await service.learn(corrections(3, start=3))
    assert [rule["supportCount"] for rule in await service.served_rules()] == [6]


async def test_an_event_that_crashes_a_miner_is_kept_and_reported_and_blocks_nothing(service):
    (receipt,) = await service.learn([event("a", "b")])
    with service.store.transaction():
        learning_log.observe(service.store, receipt["instanceId"])
        service.store.insert("learning_steps", action="observe", instance_id=receipt["instanceId"], detail="{}")
    await service.learn_sign_off()
    status = await service.call("status")
    (work,) = [each for each in status["background"] if each["name"] == "learning"]
    assert receipt["instanceId"] in work["lastError"]
    assert status["instances"] == 7


async def test_many_callers_can_wait_at_once(service):
    await asyncio.gather(*(service.learn([each]) for each in corrections(8)))
    assert [rule["supportCount"] for rule in await service.served_rules()] == [8]


async def test_practice_learns_a_rule_and_stores_nothing(service):
    edits = [{name: each[name] for name in ("situation", "before", "after")} for each in corrections(6)]
    result = await service.call("practice.run", {"edits": edits, "situation": situation(), "draft": artifact(mail())})
    assert fixed(mail(), result["fixes"]) == mail(0, "Cheers")
    assert await service.items("instances.list") == await service.items("rules.list") == []


async def test_rules_can_be_listed_when_their_timer_runs_past_the_last_year_allowed(service):
    await service.learn(corrections(6, emittedAt="2999-12-31T23:59:59-23:59"))
    (rule,) = await service.served_rules()
    assert rule["staleAfter"].startswith("3000-")
