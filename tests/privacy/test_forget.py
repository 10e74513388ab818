import random

import pytest

from athena.model.base import as_time
from athena.store import learning_log
from athena.store.connection import Store
from tests.support.events import artifact, brief_query, corrections, days_ago, event, mail, situation
from tests.support.forensics import assert_gone, decrypted, store_key

NOTHING = {"instances": 0, "rules": 0, "sources": 0, "objects": 0, "others": 0}
ONE = NOTHING | {"instances": 1}


def sent(text, **more):
    return event(text, text, **more)


def to(address):
    return situation(to=[{"address": address}])


async def kept(service):
    return sorted(instance["after"]["content"] for instance in await service.items("instances.list"))


async def record_all(service, *events):
    return [f"athena://instance/{receipt['instanceId']}" for receipt in await service.learn(events)]


@pytest.mark.parametrize(
    "params",
    [
        {},
        {"dryRun": False},
        {"text": ""},
        {"text": " \n\u200b"},
        {"text": None, "ref": None},
        {"txet": "misspelt"},
        {"text": "a", "dry_rum": True},
        {"text": "a", "address": "a@b.example"},
        {"text": "a", "since": "2020-01-01T00:00:00Z"},
        {"since": "2021-01-01T00:00:00Z", "until": "2020-01-01T00:00:00Z"},
        {"since": "last week"},
        {"address": "@"},
        {"address": "firm0.example"},
        {"address": "a@b.example, c@d.example"},
        {"company": "example"},
        {"company": "ines@firm0.example"},
        {"ref": "athena://instance/"},
    ],
)
async def test_an_empty_or_ambiguous_request_is_refused(service, params):
    await service.call("record", sent("a note"))
    assert (await service.refusal("forget", params))["code"] == "bad_request"
    assert await kept(service) == ["a note"]


async def test_text_matches_any_substring_whatever_its_case_form_or_escaping(service):
    written_and_asked = [
        ("Project BlueBird is on", "uebir"),
        ("ÜBERNAHME", "übernahme"),
        ("Große Straße", "GROSSE STRASSE"),
        ("ΟΔΥΣΣΕΥΣ", "οδυσσευς"),
        ("IŞIK İzmir", "ışık izmir"),
        ("cafe\u0301 noir", "café noir"),
        ("re\u0301sume\u0301", "sume"),
        ('she said "no\\way"', '"NO\\way"'),
        ("first\nsecond", "t\ns"),
        ("Anna\u00a0\nKarlsson", "anna karlsson"),
        ("合併の件について", "併の件"),
        ("100% of a_b", "0% of a_"),
        ("nul\0byte", "l\0b"),
    ]
    await record_all(service, sent("unrelated"), *(sent(written) for written, _ in written_and_asked))
    for _, asked in written_and_asked:
        assert await service.call("forget", {"text": asked, "dryRun": True}) == ONE, asked


async def test_the_words_that_frame_an_event_match_nothing(service):
    await service.call("record", event("one", "two", situation=situation(facets={"reply": "true"})))
    for word in ("correction", "situation", "content", "gmail", "true", "reply", "text/plain", "%", "_", "{"):
        assert await service.call("forget", {"text": word, "dryRun": True}) == NOTHING, word


async def test_text_is_found_in_every_part_of_an_event(service):
    word = "Quokkaberg"
    await record_all(
        service,
        sent("unrelated"),
        event(word, "removed by the person"),
        sent("x " * 40_000 + word),
        sent("x" * 65_530 + word),
        {**sent("b"), "after": artifact("b", subject=word)},
        {**sent("c"), "after": artifact("c", notes="y " * 40_000 + word)},
        sent("d", raw={"html": [{"deep": word}]}),
        sent("e", raw={word: 1}),
        sent("f", actorHint=word),
        sent("g", probeAnswers=[{"probe": "goal", "question": "Why?", "answer": word}]),
        sent("h", situation=situation(summary=word)),
        sent("i", situation=situation(cues=[word])),
        sent("j", situation=situation(facets={"template": word})),
        sent("k", situation=situation(threadId=f"<{word}>")),
        sent("l", situation=situation(to=[{"address": "a@b.example", "name": word}])),
    )
    assert (await service.call("forget", {"text": word}))["instances"] == 14
    assert await kept(service) == ["unrelated"]
    assert_gone(service, word.lower())


async def test_a_dry_run_counts_what_would_go_and_erases_nothing(service):
    await service.learn_sign_off()
    rules = await service.items("rules.list")
    counted = await service.call("forget", {"text": "cheers", "dryRun": True})
    preview = await service.call("forget.preview", {"text": "cheers"})
    assert (counted["instances"], counted["rules"]) == (6, len(rules))
    assert len(preview["examples"]) == 6
    assert any("Cheers" in sentence for sentence in preview["ruleSentences"])
    assert await service.items("rules.list") == rules
    assert await service.call("forget", {"text": "cheers"}) == counted
    assert await service.items("rules.list") == []


async def test_a_person_is_forgotten_by_their_whole_address_wherever_it_stands(service):
    await record_all(
        service,
        sent("to", situation=to("Ann@Acme.example")),
        sent("tagged", situation=to("ann+deals@acme.example")),
        {**sent("copied"), "after": artifact("copied", cc="bo@acme.example, ann@acme.example")},
        sent("Ask <ann@acme.example>."),
        sent("連絡先はann@acme.exampleです"),
        sent("another person", situation=to("joann@acme.example")),
        sent("another domain", situation=to("ann@acme.example.org")),
    )
    assert (await service.call("forget", {"address": "Ann Lee <ANN@acme.example>"}))["instances"] == 5
    assert await kept(service) == ["another domain", "another person"]


async def test_a_company_is_forgotten_by_its_domain_and_those_below(service):
    await record_all(
        service,
        sent("to", situation=to("ann@acme.example")),
        sent("below", situation=to("bo@eu.ACME.example")),
        sent("See https://acme.example/prices."),
        sent("alike", situation=to("cy@notacme.example")),
    )
    assert (await service.call("forget", {"company": "@acme.example"}))["instances"] == 3
    assert await kept(service) == ["alike"]
    assert_gone(service, "@acme.example")


async def test_dates_are_inclusive_and_honour_their_offsets(service):
    await record_all(service, *(sent(f"day {day}", emittedAt=f"2024-03-0{day}T12:00:00Z") for day in range(1, 7)))
    between = {"since": "2024-03-02T14:00:00+02:00", "until": "2024-03-03T12:00:00Z"}
    assert (await service.call("forget", between))["instances"] == 2
    assert await service.call("forget", {"since": "2024-03-06T00:00:00Z"}) == ONE
    assert await service.call("forget", {"until": "2024-03-02T00:00:00Z"}) == ONE
    assert await kept(service) == ["day 4", "day 5"]


async def test_an_instance_takes_its_other_versions_baseline_and_brief_situation(service):
    text, place = "The wombatine merger closes soon.", to("ceo@numbatine.example")
    await service.call("baseline.put", {"draftKey": "site-id", "baseline": {"pieces": [{"text": text}]}})
    await service.call("baseline.put", {"draftKey": "other", "baseline": {"pieces": [{"text": mail(3)}]}})
    await service.call("brief", brief_query(situation=place))
    versions = [sent(text + end, draftKey="d", situation=place) for end in ("", " Really.")]
    *_, latest = await record_all(service, sent("unrelated"), *versions)

    assert (await service.call("forget", {"ref": latest}))["instances"] == 2
    assert_gone(service, "wombatine")
    assert_gone(service, "numbatine")
    assert (await service.call("baseline.get", {"draftKey": "other"}))["baseline"]
    assert (await service.refusal("forget", {"ref": latest}))["code"] == "not_found"


async def test_a_late_retry_does_not_bring_it_back(service):
    secret = sent("dingoberg")
    await service.call("record", secret)
    await service.call("forget", {"text": "dingoberg"})
    receipt = await service.call("record", {**secret, "late": True}, "page")
    assert (receipt["instanceId"], receipt["duplicate"]) == (None, True)
    assert (await service.call("events.import", {"events": [secret]}))["imported"] == 0
    assert_gone(service, "dingoberg")
    assert_gone(service, secret["eventId"])


async def test_a_rule_that_loses_some_evidence_is_recomputed_before_forget_returns(service):
    first, *_ = await record_all(service, *corrections(8))
    (before,) = await service.served_rules()
    await service.call("forget", {"ref": first})
    (after,) = await service.served_rules()
    assert (after["id"], after["supportCount"]) == (before["id"], before["supportCount"] - 1)


async def test_a_rule_left_with_too_little_evidence_is_no_longer_served(service):
    await service.learn([*corrections(5, emittedAt=days_ago(9)), *corrections(1, start=5)])
    assert (await service.call("brief", brief_query()))["fixes"]
    await service.call("forget", {"until": days_ago(1)})
    assert (await service.call("brief", brief_query()))["fixes"] == []


async def test_a_rules_ref_erases_it_with_its_evidence(service):
    rule = await service.learn_sign_off()
    await service.call("record", sent("unrelated"))
    assert (await service.call("forget", {"ref": rule["ref"]}))["instances"] == 6
    assert await kept(service) == ["unrelated"]
    assert_gone(service, "cheers")


async def test_a_rejection_outlives_the_words_of_its_note(service):
    rule = await service.learn_sign_off()
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "reject", "note": "Mr Galahson hates it"})
    assert await service.call("forget", {"text": "galahson"}) == NOTHING | {"others": 1}
    review = (await service.call("open", {"ref": rule["ref"]}))["review"]
    assert (review["state"], review["note"]) == ("rejected", None)
    assert_gone(service, "galahson")


async def test_no_copy_stays_in_pages_that_rows_have_moved_out_of(service):
    chance = random.Random(1)
    with service.store.transaction():
        for number in range(4_000):
            text = ("possumgate " if number % 5 == 0 else "") + "y" * chance.randrange(20, 400)
            service.store.execute("INSERT INTO baselines VALUES (?, 1e12, json_array(?))", (str(chance.random()), text))
    assert b"possumgate" in decrypted(service.runtime.home)
    await service.call("forget", {"text": "possumgate"})
    assert_gone(service, "possumgate")


async def test_forget_says_so_when_another_program_keeps_the_log_alive(service):
    await service.call("record", sent("emuhurst"))
    service.store.execute("PRAGMA busy_timeout = 0")
    reader = Store(service.store.path, store_key(service.runtime.home))
    reader.execute("BEGIN")
    reader.rows("SELECT * FROM instances")
    assert "Another program" in (await service.refusal("forget", {"text": "emuhurst"}))["message"]
    reader.close()
    await service.call("forget", {"text": "emuhurst"})
    assert_gone(service, "emuhurst")


async def test_the_log_counts_an_erasure_without_naming_it(service):
    await service.call("record", sent("kookaberg"))
    await service.call("forget", {"text": "kookaberg"})
    (entry,) = [entry for entry in await service.items("log.list") if entry["action"] == "forget"]
    assert entry["detail"] == {"by": "text", **ONE, "objects": 2}


async def test_retention_erases_old_evidence_but_not_rules_that_the_owner_wrote(service, monkeypatch):
    with monkeypatch.context() as past:
        past.setattr("athena.service.operations.rules.as_time", lambda now: as_time(now - 50 * 86_400))
        written = await service.call("rules.write", {"rule": "Never promise a date."})
    await record_all(service, sent("old lyrebirdish", emittedAt=days_ago(31)), sent("new", emittedAt=days_ago(29)))
    await service.runtime.scheduler.chores.erase_expired()
    assert len(await kept(service)) == 3

    await service.call("settings.set", {"retentionDays": 30})
    await service.runtime.scheduler.chores.erase_expired()
    assert await kept(service) == ["Never promise a date.", "new"]
    assert [rule["id"] for rule in await service.served_rules()] == [written["id"]]
    assert_gone(service, "lyrebirdish")


async def test_the_word_that_stood_beside_a_swap_goes_with_its_mail(service):
    leads = ["the", "our", "this", "bilbyworth"]
    drafts = [mail(n, body=f"We have signed {lead} contract today.") for n, lead in enumerate(leads)]
    events = [event(draft, draft.replace("contract", "agreement"), n) for n, draft in enumerate(drafts)]
    await service.call("events.import", {"events": events})
    await service.call("learning.wait")
    assert b"bilbyworth" in learning_log.taste(service.store)
    newest = (await service.items("instances.list"))[0]
    await service.call("forget", {"ref": newest["ref"]})
    assert_gone(service, "bilbyworth")
