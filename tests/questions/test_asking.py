import pytest

from athena.store import probe_log
from tests.support.events import brief_query, corrections, event, mail, situation
from tests.support.inbox import listed
from tests.support.questions import body_edit, moment, novel_edit, phrase_edit, probe_for, respond, sign_off_edit


async def used(service, at=None):
    return (await service.call("probes.status", {"at": at}))["used"]


async def dismiss_until_silent(service):
    for day in range(3):
        await respond(service, await probe_for(service, novel_edit(day, emittedAt=moment(day))), "dismiss", moment(day))


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("You will recieve it soon.", "You will receive it soon."),
        ("I have attached teh file.", "I have attached the file."),
        ("I have attached the the file.", "I have attached the file."),
        ("Please send the agrement.", "Please send the agreement."),
        ("That is definately fine.", "That is definitely fine."),
        ("Then i will call.", "Then I will call."),
        ("We can meet on Tuesday.", "We can meet on Thursday."),
        ("We can meet tomorrow.", "We can meet on Friday."),
        ("It ships on March 3.", "It ships on April 12."),
        ("It ships on 3 March 2027.", "It ships on 5 March 2027."),
        ("It ships on 2027-03-03.", "It ships on 2027-03-10."),
        ("It ships in March.", "It ships in April."),
        ("Does 3pm suit you?", "Does 4:30pm suit you?"),
        ("Wir treffen uns am Montag.", "Wir treffen uns am Freitag."),
        ("Your order is [number].", "Your order is 4411."),
        ("It ships today.", "It  ships today. "),
    ],
)
async def test_a_typo_a_date_or_a_filled_blank_is_never_asked_about(service, before, after):
    assert await probe_for(service, body_edit(before, after)) is None
    assert await listed(service) == []


@pytest.mark.parametrize(("right", "typo"), [("regards", "regrads"), ("Hi ", "Hii ")])
async def test_a_typo_in_the_greeting_or_sign_off_is_not_asked_about(service, right, typo):
    assert await probe_for(service, event(mail().replace(right, typo), mail())) is None


async def test_a_question_quotes_the_change_that_matters(service):
    probe = await probe_for(
        service, body_edit("We leverage it. See teh file on Monday.", "We use it. See the file on Friday.")
    )
    assert probe["question"].startswith("You changed “leverage” to “use”.")


@pytest.mark.parametrize(
    "more",
    [
        {"kind": "approval"},
        {"kind": "decision"},
        {"late": True},
        {"situation": situation(facets={"forward": "true"})},
        {"probeAnswers": [{"probe": "boundary", "question": "Always?", "answer": "No"}]},
        {"appliedFixIds": ["hyp_gone:0-1:0"]},
    ],
)
async def test_only_a_fresh_correction_of_the_persons_own_is_asked_about(service, more):
    assert await probe_for(service, sign_off_edit(**more)) is None


async def test_an_import_or_a_repeated_event_asks_nothing(service):
    imported, sent = sign_off_edit(), phrase_edit()
    await service.call("events.import", {"events": [imported]})
    assert await probe_for(service, imported) is None
    assert await probe_for(service, sent)
    assert await probe_for(service, sent) is None


async def test_a_fix_that_athena_applied_is_never_asked_about(service):
    await service.learn(corrections(6, emittedAt=moment()))
    brief = await service.call("brief", brief_query(), "page")
    applied = {"briefId": brief["id"], "appliedFixIds": [fix["id"] for fix in brief["fixes"]]}
    assert await probe_for(service, sign_off_edit(20, **applied)) is None
    also_by_hand = event(mail(20, body="We leverage it."), mail(20, "Cheers", "We use it."), **applied)
    assert "leverage" in (await probe_for(service, also_by_hand))["question"]


async def test_a_rule_that_is_served_or_rejected_is_not_asked_about(service):
    rule = await service.learn_sign_off()
    assert await probe_for(service, sign_off_edit(7)) is None
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "reject"})
    assert await probe_for(service, sign_off_edit(8)) is None
    assert await service.call("probes.ask") == {"probe": None}


@pytest.mark.parametrize(
    ("op", "params"),
    [("answer", {"choice": "always"}), ("answer", {"choice": "once"}), ("answer", {"text": "Friends only"}),
     ("dismiss", {"reason": "never"}), ("dismiss", {"reason": "wrong"})],
)  # fmt: skip
async def test_what_was_answered_or_silenced_is_not_asked_again(service, op, params):
    await respond(service, await probe_for(service, sign_off_edit(emittedAt=moment())), op, moment(), **params)
    assert [await probe_for(service, sign_off_edit(day, emittedAt=moment(day))) for day in (1, 2)] == [None, None]
    assert await listed(service, "held_question") == []


async def test_not_now_asks_again_another_day(service):
    await respond(service, await probe_for(service, sign_off_edit(emittedAt=moment())), "dismiss", moment())
    assert await probe_for(service, sign_off_edit(1, emittedAt=moment(minutes=60))) is None
    assert (await probe_for(service, sign_off_edit(2, emittedAt=moment(1))))["kind"] == "boundary"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Dale and I went through the Leeds figures. It ships.", "It ships."),
        ("The crate is packed.", "The crate is packed. Say hello to Dale from me."),
        ("The report covers the whole northern region.", "The report covers the northern region."),
        ("We guarantee that nobody will notice a thing.", "Our engineers expect a short pause on the night."),
    ],
)
async def test_wording_that_will_not_come_back_is_not_asked_about(service, before, after):
    assert await probe_for(service, body_edit(before, after)) is None


async def test_a_habit_that_replay_is_about_to_settle_is_not_asked_about(service):
    await service.learn(corrections(2, late=True))
    assert await probe_for(service, sign_off_edit(2)) is None


async def test_whoever_writes_little_is_asked_little(service):
    asked = 0
    for day in range(20):
        if probe := await probe_for(service, novel_edit(day, emittedAt=moment(day))):
            await respond(service, probe, "answer", moment(day), choice="once")
            asked += 1
    assert asked == 8


async def test_silencing_a_question_in_the_inbox_leaves_the_budget(service):
    for number in range(4):
        await probe_for(service, novel_edit(number))
    before = await service.call("probes.status")
    items = await listed(service, "held_question")
    for item in items:
        await service.call("probe.dismiss", {"probeId": item["probe"]["id"], "reason": "never"})
    assert (len(items), await service.call("probes.status")) == (4, before)


async def test_only_showing_spends_the_budget_and_only_once(service):
    probes = [await probe_for(service, novel_edit(number)) for number in range(5)]
    assert all(probes)
    await service.call("probe.dismiss", {"probeId": probes[0]["id"], "reason": "ignored"}, "page")
    await service.call("probe.answer", {"probeId": probes[1]["id"], "choice": "once"}, "page")
    assert await used(service) == 0
    for _ in range(2):
        assert await service.call("probe.shown", {"probeId": probes[2]["id"]}, "page") == {"show": True}
    assert await used(service) == 1


async def test_of_two_tabs_only_the_first_to_show_its_question_may(service):
    first, second = [await probe_for(service, novel_edit(number)) for number in range(2)]
    assert await service.call("probe.shown", {"probeId": second["id"]}, "page") == {"show": True}
    assert await service.call("probe.shown", {"probeId": first["id"]}, "page") == {"show": False}
    assert [item["probe"] for item in await listed(service, "held_question")] == [first]


async def test_a_first_day_has_three_questions_twenty_minutes_apart_and_the_rest_wait(service):
    shown = []
    for number in range(12):
        at = moment(minutes=10 * number)
        if probe := await probe_for(service, novel_edit(number, emittedAt=at)):
            await respond(service, probe, "answer", at, choice="always")
            shown.append(10 * number)
    assert shown == [0, 20, 40]
    assert len(await listed(service, "held_question")) == 9


async def test_the_last_of_the_budget_is_kept_for_what_saves_more(service):
    kinds = ["I hope you are well.", "Have a great day.", "I apologize for the delay.", "Great question!"]
    kinds += ["I look forward to hearing from you.", "I hope this helps!"]
    for number, sentence in enumerate(kinds):
        await service.call(
            "record", body_edit(f"{sentence} The crate is packed.", "The crate is packed.", number, emittedAt=moment())
        )
    await respond(
        service, await probe_for(service, novel_edit(0, emittedAt=moment(1))), "answer", moment(1), choice="always"
    )
    assert await probe_for(service, phrase_edit(emittedAt=moment(1, 30))) is None
    assert await probe_for(service, sign_off_edit(emittedAt=moment(1, 60)))


async def test_a_silence_outlasts_a_restart_and_forget_but_not_a_reset(service):
    await dismiss_until_silent(service)
    assert (await service.call("forget", {"text": "please bring"}))["instances"] == 3
    assert service.store.value("SELECT count(*) FROM probes") == 0
    await service.call("learning.wait")
    await service.runtime.close()
    assert await probe_for(service, sign_off_edit(emittedAt=moment(8))) is None
    assert (await service.call("probes.status", {"at": moment(8)}))["silentUntil"]
    assert (await service.call("probes.reset"))["sentence"].startswith("3 of 3 questions left today")
    assert await probe_for(service, phrase_edit(emittedAt=moment(8)))


async def test_forgetting_words_of_an_answer_erases_them(service):
    await respond(service, await probe_for(service, sign_off_edit()), "answer", text="Because of Project Kestrel")
    await service.call("forget", {"text": "kestrel"})
    assert "Kestrel" not in str([await service.items("instances.list"), await service.items("rules.list")])


async def test_ask_me_now_works_in_a_silence_and_costs_nothing(service):
    await dismiss_until_silent(service)
    await service.call("events.import", {"events": [sign_off_edit(emittedAt=moment(3))]})
    before = await service.call("probes.status", {"at": moment(3, 5)})
    probe = (await service.call("probes.ask", {"at": moment(3)}))["probe"]
    assert "Cheers" in probe["question"]
    await respond(service, probe, "dismiss", moment(3))
    assert await service.call("probes.status", {"at": moment(3, 5)}) == before


async def test_a_cap_of_zero_turns_questions_off(service):
    await service.call("settings.set", {"probeCap": 0})
    assert await probe_for(service, sign_off_edit()) is None
    assert await listed(service) == []
    assert "off" in (await service.call("probes.status"))["sentence"]


async def test_with_an_unreadable_log_nothing_is_asked_and_the_event_is_kept(service):
    service.store.execute("ALTER TABLE probe_log RENAME TO lost")
    receipt = await service.call("record", sign_off_edit())
    assert receipt["probe"] is None
    assert [instance["id"] for instance in await service.items("instances.list")] == [receipt["instanceId"]]
    assert "cannot be read" in (await service.call("probes.status"))["sentence"]


async def test_the_log_holds_no_text_from_an_event(service):
    probe = await probe_for(service, sign_off_edit(situation=situation(app="Project Kestrel")))
    await respond(service, probe, "answer", text="Kestrel again")
    entries = probe_log.until(service.store, 2e10, 10)
    assert [entry[1:] for entry in entries] == [(a, probe["id"], "boundary", "other") for a in ("shown", "answered")]


async def test_a_held_question_goes_once_another_rule_makes_its_fix(service):
    def edits(*times):
        return [
            event(f"The van comes at {old} today.", f"The van comes at {new} today.", late=True) for old, new in times
        ]

    await service.learn(edits(("10:00 AM", "10am")))
    await service.runtime.scheduler.chores.hold_questions()
    assert len(await listed(service, "held_question")) == 1
    await service.learn(
        edits(("2:30 PM", "2.30pm"), ("9:15 AM", "9.15am"), ("4:45 PM", "4.45pm"), ("1:10 PM", "1.10pm"))
    )
    assert await listed(service, "held_question") == []
