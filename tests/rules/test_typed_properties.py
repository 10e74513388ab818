"""Rules about a CRM property that the owner types or rewords."""

import pytest

from tests.support.events import artifact, event

DEALS = "crm.deal_update"
DEAL = {"summary": "a deal", "domain": DEALS, "app": "hubspot", "labels": {"disc_pct": "Discount"}}


def lowered(number):
    saved = event("", "", kind="correction", situation=DEAL | {"threadId": f"hubspot:1:deal:{number}"})
    return saved | {"before": artifact("", disc_pct=str(14 + 2 * number)), "after": artifact("", disc_pct="10")}


async def fixes(service, **values):
    brief = await service.call("brief", {"task": "update", "situation": DEAL, "draft": artifact("", **values)}, "page")
    return {fix["field"]: fix["text"] for fix in brief["fixes"]}


@pytest.mark.parametrize(
    ("typed", "values", "fixed"),
    [
        ("Keep discount to at most 5.", {"disc_pct": "8"}, {"disc_pct": "5"}),
        ("never more than 12% off", {"disc_pct": "22"}, {"disc_pct": "12"}),
        ("Amount must be at least $2k", {"amount": "800"}, {"amount": "2000"}),
        ("Don't let discount go below 5", {"disc_pct": "2"}, {"disc_pct": "5"}),
        ("Keep Discount between 5 and 15", {"disc_pct": "2"}, {"disc_pct": "5"}),
        ("Keep Discount between 5 and 15", {"disc_pct": "20"}, {"disc_pct": "15"}),
        ("Round Amount to the nearest 5K", {"amount": "48311"}, {"amount": "50000"}),
        ("Move Close date to the end of its month", {"closedate": "2027-03-09"}, {"closedate": "2027-03-31"}),
        ("Deal type should be “Renewal”", {"dealtype": "Other"}, {"dealtype": "Renewal"}),
        ("Change Deal type from Other to “New business”", {"dealtype": "Other"}, {"dealtype": "New business"}),
    ],
)
async def test_a_typed_rule_changes_the_property_that_it_names(service, typed, values, fixed):
    await service.learn([lowered(0)])
    assert (await service.call("rules.write", {"rule": typed, "domain": DEALS}))["notes"] == []
    assert await fixes(service, **values) == fixed
    assert await fixes(service, **fixed) == {}


@pytest.mark.parametrize(
    ("typed", "inside", "outside"),
    [
        ("Keep Discount to at most 20 for deals over $50K", {"amount": "60000"}, {"amount": "40000"}),
        (
            "Keep Discount to at most 20 unless Deal stage is Paperwork",
            {"dealstage": "New"},
            {"dealstage": "Paperwork"},
        ),
    ],
)
async def test_it_holds_only_where_another_property_says(service, typed, inside, outside):
    await service.learn([lowered(0)])
    await service.call("rules.write", {"rule": typed, "domain": DEALS})
    assert [await fixes(service, disc_pct="30", **each) for each in (inside, outside)] == [{"disc_pct": "20"}, {}]


@pytest.mark.parametrize(
    "typed",
    [
        "Keep the markup to at most 5%",
        "Keep Amount to at least 500 unless it is a renewal",
        "Keep Amount to at least 500 for Buyer Ltd",
        "Don't cap Amount at 10",
        "Round Amount to the nearest 0",
        "Never lower Amount by more than 10%",
        "Amount should be annual",
    ],
)
async def test_one_that_cannot_change_a_property_says_so(service, typed):
    assert (await service.call("rules.write", {"rule": typed, "domain": DEALS}))["notes"]
    assert await fixes(service, markup="9", amount="20") == {}


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("Keep Discount to at most 15.", [None, "15"]),
        ("Never give more than 12% off", ["12", "12"]),
        ("Keep Discount to at least 15.", ["15", None]),
        ("Go easy on discounts", ["10", "10"]),
        ("Q3 discount policy", ["10", "10"]),
        ("Discount cap for 2027", ["10", "10"]),
        ("2027 discount cap", ["10", "10"]),
        ("Discount cap 2027", ["10", "10"]),
        ("Discount cap (was 15)", ["10", "10"]),
        ("Keep Discount to at most $5 for Acme", ["10", "10"]),
    ],
)
async def test_a_learned_cap_follows_its_new_figure(service, words, offered):
    await service.learn([lowered(number) for number in range(6)])
    (cap,) = await service.served_rules()
    await service.call("rules.revise", {"ref": cap["ref"], "rule": words})
    assert [(await fixes(service, disc_pct=value)).get("disc_pct") for value in ("13", "22")] == offered


@pytest.mark.parametrize(
    ("words", "days"),
    [("Move Close date 2 weeks later", 14), ("Move Close date 7 days earlier", -7), ("Q4 slippage buffer", 7)],
)
async def test_the_preview_of_a_rewording_and_its_result_say_what_the_rule_does(service, words, days):
    check = {"kind": "date", "params": {"field": "closedate", "days": 7}}
    written = await service.call("rules.write", {"check": check, "domain": DEALS})
    preview = await service.call("rules.preview", {"rule": words, "revising": written["ref"]})
    revised = await service.call("rules.revise", {"ref": written["ref"], "rule": words})
    assert revised["check"]["params"]["days"] == days
    assert preview["effects"][0]["rule"] == revised["does"]
    assert preview["notes"][0].startswith("Only its name" if days == 7 else "This takes the place")


async def test_a_ban_on_what_a_rule_does_is_no_name_for_it(service):
    written = await service.call("rules.write", {"rule": "Round Amount to the nearest 500", "domain": DEALS})
    assert "opposite" in str(
        await service.refusal("rules.revise", {"ref": written["ref"], "rule": "Never round Amount"})
    )


async def test_a_floor_above_a_cap_is_said_to_contradict_it(service):
    typed = ("Keep Amount to at most 900", "Keep Amount to at least 100", "Keep Amount to at least 1000")
    written = [await service.call("rules.write", {"rule": each, "domain": DEALS}) for each in typed]
    assert [any("at most 900" in note for note in each["notes"]) for each in written] == [False, False, True]


async def test_a_value_that_was_seen_needs_no_quotation_marks_and_keeps_its_spelling(service):
    saved = lowered(0) | {"before": artifact("", hs_priority="low"), "after": artifact("", hs_priority="high")}
    await service.learn([saved])
    await service.call("rules.write", {"rule": "Set Priority to High", "domain": DEALS})
    assert [await fixes(service, hs_priority=value) for value in ("low", "high")] == [{"hs_priority": "high"}, {}]
