"""Rewording, narrowing and undoing leave one rule in use, in the owner's words, where they meant it."""

import pytest

from tests.support.events import artifact, corrections, event, mail, situation
from tests.support.inbox import decide, listed, only, write_replacement

GRETA = {"name": "Greta Lund", "addresses": ["greta@nordfreight.example"]}


def only_to(value, on="company", negated=False):
    return [{"on": on, "value": value, "negated": negated}]


async def revise(service, old, **change):
    return await service.call("rules.revise", {"ref": old["ref"], **change})


async def rule_on(service, rule, decision, **more):
    return await service.call("rules.decide", {"ref": rule["ref"], "decision": decision, **more})


async def in_use(service):
    return [rule["ref"] for rule in await service.served_rules()]


async def fires_for(service, address):
    query = {"task": "mail", "situation": situation() | {"to": [{"address": address}]}}
    return bool((await service.call("brief", query | {"draft": artifact("We leverage it.")}))["fixes"])


async def test_the_owners_wording_outlives_narrowing_even_to_limits_that_were_tried_before(service):
    original = await write_replacement(service, "use")
    assert "firm0.example" in (await revise(service, original, when=only_to("firm0.example")))["rule"]
    await rule_on(service, original, "undo")
    reworded = await revise(service, original, rule="No jargon.")
    for limit in ("firm0.example", "firm1.example"):
        reworded = await revise(service, reworded, when=only_to(limit))
        assert (reworded["rule"], await in_use(service)) == ("No jargon.", [reworded["ref"]])


@pytest.mark.parametrize("decision", ["undo", "approve"])
async def test_bringing_back_any_version_turns_the_others_off(service, decision):
    original = await write_replacement(service, "use")
    narrowed = await revise(service, await revise(service, original, rule="No jargon."), when=only_to("a.example"))
    for version in (original, narrowed):
        await rule_on(service, version, decision)
        assert await in_use(service) == [version["ref"]]


async def test_undoing_an_approval_restores_the_version_that_it_displaced(service):
    original = await write_replacement(service, "use")
    narrowed = await revise(service, original, when=only_to("a.example"))
    await rule_on(service, original, "approve")
    await rule_on(service, original, "undo")
    assert await in_use(service) == [narrowed["ref"]]


async def test_a_late_undo_does_not_take_back_a_later_decision(service):
    rule = await service.learn_sign_off()
    item = await decide(service, await only(service, "rule_to_approve"), "reject")
    rejected = await service.call("open", {"ref": rule["ref"]})
    approved = await rule_on(service, rule, "approve")
    late = {
        "rules.decide": {"ref": rule["ref"], "decision": "undo", "decidedAt": rejected["review"]["at"]},
        "review.decide": {"ref": item["ref"], "decision": "reopen", "decidedAt": item["decision"]["at"]},
    }
    assert [(await service.refusal(*each))["code"] for each in late.items()] == ["conflict"] * 2
    assert (await rule_on(service, rule, "undo", decidedAt=approved["review"]["at"]))["status"] == "retired"


@pytest.mark.parametrize(
    ("on", "typed"),
    [
        ("company", "Nordfreight"),
        ("company", "https://www.Nordfreight.example/"),
        ("company", "Greta <greta@nordfreight.example>"),
        ("recipient", "greta lund"),
        ("recipient", "Greta Lund <Greta@nordfreight.example>"),
    ],
)
async def test_a_limit_is_understood_as_people_type_it(service, on, typed):
    await service.call("objects.upsert", {"items": [GRETA]})
    await revise(service, await write_replacement(service, "use"), when=only_to(typed, on))
    assert await fires_for(service, "greta@nordfreight.example")
    assert not await fires_for(service, "greta@other.example")


@pytest.mark.parametrize(
    ("on", "typed", "cause"),
    [
        ("company", "Initech", "no company called"),
        ("company", "gmail.com", "Anyone can"),
        ("company", "co.uk", "no company called"),
        ("recipient", "nordfreight.example", "no person called"),
        ("recipient", "greta@nordfreight", "no person called"),
        ("recipient", "Greta Lund", "could be"),
    ],
)
async def test_a_limit_that_could_never_hold_is_refused(service, on, typed, cause):
    await service.call("objects.upsert", {"items": [GRETA, GRETA | {"addresses": ["greta@home.example"]}]})
    assert cause in (await service.refusal("rules.write", {"rule": "Be brief.", "when": only_to(typed, on)}))["message"]


@pytest.mark.parametrize("negated", [False, True])
async def test_a_company_covers_its_subdomains(service, negated):
    await write_replacement(service, "use", when=only_to("nord.example", negated=negated))
    fired = [await fires_for(service, f"a@{host}") for host in ("nord.example", "eu.nord.example", "finnord.example")]
    assert fired == [not negated, not negated, negated]


async def test_a_narrowed_rule_shows_only_the_edits_within_its_limits(service):
    rule = await service.learn_sign_off()
    for company, count in (("firm0.example", 2), ("unseen.example", 0)):
        rule = await revise(service, rule, when=only_to(company))
        await service.call("learning.wait")
        shown = await service.items("rules.evidence", {"ref": rule["ref"]})
        mails = [await service.call("timeline.show", {"ref": each["ref"]}) for each in shown]
        assert [each["to"][0].partition("@")[2] for each in mails] == [company] * count
        assert (await service.call("open", {"ref": rule["ref"]}))["supportCount"] == count


async def test_a_rejected_rules_question_goes_and_a_late_answer_does_not_revive_it(service):
    probe = (await service.learn(corrections(3)))[-1]["probe"]
    for rule in await service.items("rules.list"):
        await rule_on(service, rule, "reject")
    assert await listed(service, "held_question") == []
    answered = await service.call("probe.answer", {"probeId": probe["id"], "choice": "always"})
    assert ("stays off" in answered["learned"], await in_use(service)) == (True, [])


async def test_a_question_about_one_wording_goes_with_the_wider_rule(service):
    lines = ["I hope this email finds you well.", "Hope you are doing well.", "I trust all is well with you."] * 3
    drafts = [
        (mail(n, body=f"{line} Order {n} has shipped."), mail(n, body=f"Order {n} has shipped."))
        for n, line in enumerate(lines)
    ]
    await service.learn([event(*pair, number, late=True) for number, pair in enumerate(drafts)])
    (rule,) = await service.served_rules()
    await rule_on(service, rule, "reject")
    assert [item["title"] for item in await listed(service, "held_question")] == []


async def test_the_next_page_of_the_inbox_skips_nothing_after_decisions(service):
    namesakes = [
        {"name": f"Al {name}", "addresses": [f"{name}@{n}.example"]}
        for name in ("Berg", "Cole", "Dahl", "Eng")
        for n in "ab"
    ]
    await service.call("objects.upsert", {"items": namesakes})
    everything, first = await listed(service), await service.call("review.list", {"limit": 2})
    for item in first["items"]:
        await decide(service, item, "reject")
    assert (await service.call("review.list", {"cursor": first["next"]}))["items"] == everything[2:] != []


async def test_the_limits_on_offer_are_those_that_athena_has_seen(service):
    await service.call("objects.upsert", {"items": [GRETA]})
    for pipeline in ("Renewals", "New business"):
        await service.call("record", event("a", "b", situation=situation() | {"facets": {"pipeline": pipeline}}))
    asked = [("recipient", "lund"), ("company", "nord"), ("facet:pipeline", "renew"), ("facet:dealStage", "")]
    offered = [await service.items("rules.limits", {"on": on, "query": query}) for on, query in asked]
    values = [[each["value"] for each in found] for found in offered]
    assert values == [GRETA["addresses"], ["nordfreight.example"], ["Renewals"], []]


async def test_a_version_that_is_changed_twice_has_one_successor_and_can_be_brought_back(service):
    original = await write_replacement(service, "use")
    await revise(service, original, when=only_to("a.example"))
    second = await revise(service, original, when=only_to("b.example"))
    assert await in_use(service) == [second["ref"]]
    await rule_on(service, original, "undo")
    assert await in_use(service) == [original["ref"]]
