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
        ("Change Deal type from Other to New business", {"dealtype": "Other"}, {"dealtype": "New business"}),
    ],
)
async def test_a_typed_rule_changes_the_property_that_it_names(service, typed, values, fixed):
    await service.learn([lowered(0)])
    assert (await service.call("rules.write", {"rule": typed, "domain": DEALS}))["notes"] == []
    assert await fixes(service, **values) == fixed
    assert await fixes(service, **fixed) == {}


@pytest.mark.parametrize(
    "typed", ["Keep the markup to at most 5%", "Keep Amount to at least 500 unless it is a renewal"]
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
    ],
)
async def test_a_learned_cap_follows_its_new_figure(service, words, offered):
    await service.learn([lowered(number) for number in range(6)])
    (cap,) = await service.served_rules()
    await service.call("rules.revise", {"ref": cap["ref"], "rule": words})
    assert [(await fixes(service, disc_pct=value)).get("disc_pct") for value in ("13", "22")] == offered
