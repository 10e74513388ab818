from datetime import UTC, datetime, timedelta

from tests.support.events import brief_query, corrections, days_ago, event, mail, situation

TEMPLATE = "Thank you for attending our best-in-class demo. The recording is attached, and your trial has {} days left."


async def last_week(service):
    return (await service.call("overview"))["weeks"][-1]


async def test_the_overview_gives_each_weeks_rates_with_their_samples(service):
    brief_id = (await service.call("brief", brief_query()))["id"]
    await service.learn(
        [
            event("one two three", "one 2 3", briefId=brief_id),
            event("fine", "fine", briefId=brief_id),
            event("a b", "a c"),
            event("old draft", "new draft", emittedAt=days_ago(14)),
        ]
    )
    *_, earlier, empty, latest = (await service.call("overview"))["weeks"]
    today = datetime.now(UTC).date()
    assert latest == {
        "start": str(today - timedelta(days=today.weekday())),
        "briefs": 2,
        "correctionsPerBrief": 0.5,
        "drafts": 3,
        "wordsEditedPerDraft": 1.0,
    }
    assert (empty["drafts"], empty["wordsEditedPerDraft"]) == (0, None)
    assert (earlier["correctionsPerBrief"], earlier["wordsEditedPerDraft"]) == (None, 1.0)


async def test_athenas_own_fixes_are_no_corrections_by_hand(service):
    await service.learn(corrections(6, emittedAt=days_ago(30)))
    for number, sent in enumerate([mail(7, "Cheers"), mail(8, "Cheers") + " Smith"], 7):
        brief = await service.call("brief", brief_query(number))
        pressed = {"briefId": brief["id"], "appliedFixIds": [fix["id"] for fix in brief["fixes"]]}
        await service.learn([event(mail(number), sent, number, **pressed)])
    week = await last_week(service)
    assert (week["correctionsPerBrief"], week["wordsEditedPerDraft"]) == (0.5, 0.5)


async def test_the_sums_follow_a_resend_a_rebuild_and_forgetting(service):
    sent = [event("a b c", "x y z", draftKey="d"), event("a b c", "a b z", draftKey="d"), event("a b", "a b")]
    *_, approval = await service.learn(sent)
    await service.call("events.import", {"events": [{**event("a", "b"), "reportedBy": "agent"}]})
    week = await last_week(service)
    assert (week["drafts"], week["wordsEditedPerDraft"]) == (2, 0.5)
    await service.call("rebuild")
    assert await last_week(service) == week
    await service.call("forget", {"ref": f"athena://instance/{approval['instanceId']}"})
    assert (await last_week(service))["wordsEditedPerDraft"] == 1.0


async def test_old_imported_edits_still_fill_the_charts(service):
    await service.learn([event("a", "b", emittedAt="2020-03-04T10:00:00Z")])
    assert (await last_week(service))["start"] == "2020-03-02"


async def test_the_timeline_is_paged_by_when_things_happened(service):
    times = [days_ago(days) for days in (3, 1, 5)]
    await service.learn([event("a", f"text{n}", emittedAt=at) for n, at in enumerate([*times, times[0], times[0]])])

    async def listed(**params):
        moments = await service.items("timeline.list", {"limit": 2, **params})
        return [moment["diffs"][0]["pieces"][-1]["text"] for moment in moments]

    assert await listed() == ["text1", "text4", "text3", "text0", "text2"]
    assert await listed(until=days_ago(4)) == await listed(query="text2") == ["text2"]
    assert (await service.refusal("timeline.list", {"cursor": "x"}))["code"] == "bad_request"


async def test_a_rules_evidence_shows_the_place_that_the_rule_is_about(service):
    rule = await service.learn_sign_off()
    await service.learn(
        [event(mail(7), mail(7, "Cheers", body="All new."), 7), event(mail(8), mail(8, body="Other."), 8)]
    )
    evidence = await service.items("rules.evidence", {"ref": rule["ref"], "limit": 4})
    assert len(evidence) == 7
    assert [(piece["kind"], piece["text"]) for piece in evidence[0]["diffs"][0]["pieces"]] == [
        ("dropped", "Best regards"),
        ("added", "Cheers"),
        ("same", ","),
    ]
    (against,) = await service.items("rules.evidence", {"ref": rule["ref"], "role": "counter"})
    assert against["diffs"][0]["pieces"] == [{"kind": "same", "text": "Best regards,"}]
    (cited,) = (await service.call("timeline.show", {"ref": against["ref"]}))["rules"]
    assert (cited["ref"], cited["against"]) == (rule["ref"], True)


async def test_a_counterexample_shows_the_whole_sentence_that_was_kept_and_not_the_edit_beside_it(service):
    kept = "I hope this email finds you well and that the start of the new quarter has been treating you kindly."
    rule = await service.call("rules.write", {"check": {"kind": "cut", "params": {"kind": "opening_pleasantry"}}})
    await service.learn([event(f"{kept} Finance wants a signature.", f"{kept} Legal wants a signature.")])
    (against,) = await service.items("rules.evidence", {"ref": rule["ref"], "role": "counter"})
    assert against["diffs"][0]["pieces"] == [{"kind": "same", "text": kept}]


async def test_a_learned_rule_that_is_narrowed_away_from_its_edits_is_not_called_written(service):
    rule = await service.learn_sign_off()
    when = [{"on": "company", "value": "elsewhere.example"}]
    narrow = await service.call("rules.revise", {"ref": rule["ref"], "when": when})
    assert (narrow["onlyWritten"], narrow["supportCount"]) == (False, 0)


async def test_a_preference_has_its_count_and_verbatim_quotes(service):
    rule = await service.learn_sign_off()
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "approve", "note": " It's  warmer "})
    (habit,) = await service.items("preferences.list")
    assert (habit["domain"], habit["supportCount"], habit["reasons"]) == ("email", 6, [" It's  warmer "])
    assert {(quote["before"], quote["after"]) for quote in habit["quotes"]} == {("Best regards,", "Cheers,")}


async def test_a_written_rule_counts_as_seen_only_once_an_edit_shows_it_and_then_the_same_everywhere(service):
    check = {"kind": "replace", "version": 1, "params": {"phrase": "utilize", "to": "use"}}
    ref = (await service.call("rules.write", {"check": check}))["ref"]

    async def shown():
        await service.call("learning.wait")
        (habit,) = await service.items("preferences.list")
        (on_card,) = (await service.call("brief", brief_query(), "page"))["rules"]
        places = (habit, on_card, await service.call("open", {"ref": ref}))
        return {(each["onlyWritten"], each["supportCount"]) for each in places}, len(habit["quotes"])

    assert await shown() == ({(True, 1)}, 0)
    await service.learn([event("You can utilize the sandbox.", "You can use the sandbox.")])
    assert await shown() == ({(False, 1)}, 1)


async def test_a_changed_property_is_shown_by_its_label_under_its_records_name(service):
    before, after = ({"fields": {"dealname": "Acme renewal", "hs_priority": value}} for value in ("Low", "High"))
    change = event("", "", situation=situation(domain="crm.deal_update"))
    change |= {"before": change["before"] | before, "after": change["after"] | after}
    await service.learn([change])
    (moment,) = await service.items("timeline.list")
    assert (moment["recordName"], [diff["label"] for diff in moment["diffs"]]) == ("Acme renewal", ["Priority"])


def template_uses(count, edit, **more):
    drafts = [mail(n, body=TEMPLATE.format(10 + n)) for n in range(count)]
    return [event(draft, edit(draft, n), n, situation=situation(n, **more)) for n, draft in enumerate(drafts)]


async def test_a_template_that_always_gets_the_same_fixes_comes_back_corrected(service):
    def edit(draft, number):
        return (
            draft.replace("best-in-class ", "")
            .replace("Best regards", "Cheers")
            .replace("trial", f"trial{'s' * number}")
        )

    await service.learn(template_uses(4, edit))
    (template,) = await service.items("templates.list")
    assert template["corrected"] == {
        "content": "Hi [First name],\n\nThank you for attending our demo. The recording is attached, "
        "and your trial has 13 days left.\n\nCheers,\nRobin"
    }
    assert [(fix["after"], fix["times"]) for fix in template["fixes"]] == [("", 4), ("Cheers", 4)]


async def test_a_template_is_left_alone_when_its_fixes_vary_or_are_few(service):
    await service.learn(template_uses(6, lambda draft, n: draft.replace("demo", "talk") if n % 2 else draft))
    await service.learn(corrections(2))
    assert await service.items("templates.list") == []


async def test_a_named_template_is_no_longer_offered_once_it_was_corrected(service):
    named = {"facets": {"template": "Demo follow-up"}}
    uses = template_uses(5, lambda draft, _: draft.replace("best-in-class ", ""), **named)
    await service.learn(uses)
    assert [template["name"] for template in await service.items("templates.list")] == ["Demo follow-up"]
    corrected = uses[0]["after"]["content"]
    await service.learn([event(corrected, corrected, situation=situation(**named))])
    assert await service.items("templates.list") == []
