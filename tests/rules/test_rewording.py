import pytest

from athena.checks.describe import sentence
from athena.teaching.rewording import check_as_reworded
from tests.support.desk import rule


@pytest.mark.parametrize(
    ("definition", "old", "new", "changed"),
    [
        (rule("greeting", form="Hi {first},"), "Hi", "Hello", {"form": "Hello {first},"}),
        (rule("greeting", form="Hi {first},"), "Hi ", "Hi there ", {"form": "Hi there {first},"}),
        (rule("sign_off", form="Thanks,\n{me}"), "Thanks", "Many thanks", {"form": "Many thanks,\n{me}"}),
        (rule("sign_off", form="Ta,\nP"), "P”", "Priya”", {"form": "Ta,\nPriya"}),
        (rule("replace", phrase="leverage", to="use"), "“use”", "“draw on”", {"to": "draw on"}),
        (
            rule("add", text="Ring {name} on Monday.", place="end"),
            "Monday",
            "Friday",
            {"text": "Ring {name} on Friday."},
        ),
        (rule("replace", phrase="leverage", to="use"), "Write “use”", "Never mind “usage”, write", {}),
        (rule("sign_off", form="Best,\nBeth\nCare team"), " / Care team", "", {"form": "Best,\nBeth"}),
        (
            rule("greeting", form="Hello {first},"),
            "Hello ‹first name›",
            "Hi [first name]",
            {"form": "Hi {first},", "language": "en"},
        ),
        (
            rule("greeting", form="Hello {first},"),
            "“Hello ‹first name›,”",
            '"Hi ‹first name›,"',
            {"form": "Hi {first},"},
        ),
        (rule("date_order", day_first=True), "14 March", "14th March", {"ordinal": True}),
        (
            rule("line", text="Refunds take five days.", place="end", where_apt=True),
            "five",
            "ten",
            {"text": "Refunds take ten days."},
        ),
        (rule("line", text="Bring photo ID.", place="end", where_apt=True), "Bring photo ID", "Park behind", {}),
        (rule("family", family="hedges"), "“perhaps”", "“maybe”", {}),
    ],
)
def test_a_fix_follows_a_change_of_its_own_quoted_words_alone(definition, old, new, changed):
    was = sentence(definition)
    assert old in was
    assert check_as_reworded(definition.check, was, was.replace(old, new)).params == definition.check.params | changed


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("never more than 10% off", "never more than 15% off"),
        ("Always cc boss@home.example", "Always cc legal@home.example"),
        ("don't say leverage", "don't say utilize in replies"),
        ("Be warm", "No exclamation marks"),
    ],
)
async def test_a_typed_rule_is_read_afresh(service, old, new):
    written = await service.call("rules.write", {"rule": old})
    revised = await service.call("rules.revise", {"ref": written["ref"], "rule": new})
    expected = await service.call("rules.write", {"rule": new})
    assert expected["id"] == revised["id"]
    assert revised["check"] != written["check"]


@pytest.mark.parametrize(
    ("typed", "limit"),
    [("no emoji in proposals", "in proposals"), ("say client, not customer, in newsletters", "in newsletters")],
)
async def test_a_sort_of_mail_that_cannot_be_told_is_not_dropped_in_silence(service, typed, limit):
    written = await service.call("rules.write", {"rule": typed})
    assert written["check"] is None
    assert f"cannot tell “{limit}”" in written["notes"][0]


async def test_a_limit_for_some_goods_leaves_the_general_one(service):
    general = await service.call("rules.write", {"rule": "never more than 10% off"})
    special = await service.call("rules.write", {"rule": "never more than 20% off for annual plans", "replace": True})
    assert "cannot tell “for annual plans”" in special["notes"][0]
    assert general["id"] in [each["id"] for each in await service.served_rules()]


async def test_a_rule_cannot_be_renamed_to_its_opposite(service):
    written = await service.call("rules.write", {"check": {"kind": "cut", "params": {"kind": "note_mood"}}})
    words = written["rule"].replace("Leave out", "Keep")
    refusal = await service.refusal("rules.revise", {"ref": written["ref"], "rule": words})
    assert "opposite" in str(refusal)
    renamed = await service.call("rules.revise", {"ref": written["ref"], "rule": "Stick to the facts of the call"})
    assert renamed["check"] == written["check"]


@pytest.mark.parametrize(
    ("words", "value"),
    [
        ("Never give more than 15% off", 15),
        ("Keep margin at least 40%", 10),
        ("Price rises at most 5%", 10),
        ("Stop the 30% discounts", 10),
        ("Don't go back to 25% discounts", 10),
        ("Discount cap, down from 20%", 10),
    ],
)
async def test_a_cap_follows_only_a_new_bound_on_the_same_thing(service, words, value):
    params = {"bound": "max", "value": 10, "unit": "%", "near": "discount"}
    written = await service.call("rules.write", {"check": {"kind": "limit", "params": params}})
    revised = await service.call("rules.revise", {"ref": written["ref"], "rule": words})
    assert revised["check"]["params"] == params | {"value": value}


async def test_a_greeting_may_be_named_for_the_one_that_it_replaces(service):
    written = await service.call("rules.write", {"check": {"kind": "greeting", "params": {"form": "Hi {first},"}}})
    revised = await service.call("rules.revise", {"ref": written["ref"], "rule": "Never open with “Dear”."})
    assert revised["check"] == written["check"]
