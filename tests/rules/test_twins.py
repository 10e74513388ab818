"""Two rules can make one change. What the owner decided on one of them holds against the other."""

import pytest

from athena.checks.reading import context_of
from athena.checks.ruleset import RuleSet
from tests.support.desk import START, applied, as_read, fixed_by, mail_to, news, rule
from tests.support.events import artifact, event, situation

LINE = "Do give me a ring if anything's unclear."
OFFER = "Please do not hesitate to contact me if you have any questions."
SWAP = rule("swap", kind="closing_offer", to=LINE)
LOWER, UPPER = (rule("replace", phrase="our platform", to=name) for name in ("baylark", "Baylark"))


def fixed(draft, *, mined=(), approved=(), refused=()):
    rules = RuleSet(mined)
    for each in approved:
        rules.add(each, is_approved=True)
    rules.refuse(refused)
    advice = rules.advise(context_of(as_read(mail_to(0)), START), {"content": draft}, allowed=bool, builtins=())
    return applied(draft, advice.edits)


@pytest.mark.parametrize(
    ("refused", "twin", "draft"),
    [
        (LOWER, UPPER, "They use our platform daily."),
        (rule("add", text=LINE, place="end"), SWAP, f"{news(1)} {OFFER}"),
        (
            rule("sign_off", ("internal", "false"), form="Ta,"),
            rule("sign_off", ("company", "firm0.example"), form="Ta,"),
            f"Hi Ada,\n\n{news(1)}\n\nBest regards,\nNoor",
        ),
    ],
)
def test_a_rejected_change_is_made_by_no_other_rule_until_that_is_approved(refused, twin, draft):
    assert fixed(draft, mined=[twin]) != draft
    assert fixed(draft, mined=[twin], refused=[refused]) == draft
    assert fixed(draft, approved=[twin], refused=[refused]) != draft


def test_rejecting_a_piece_of_a_change_leaves_the_whole():
    whole, piece = rule("replace", phrase="per month", to="monthly"), rule("drop", phrase="month")
    assert fixed("It is billed per month.", mined=[whole], refused=[piece]) == "It is billed monthly."


def test_an_approved_rule_wins_against_a_learned_one_that_is_no_narrower():
    draft = "They use our platform daily."
    assert fixed(draft, mined=[LOWER, UPPER]) == draft
    assert fixed(draft, mined=[LOWER], approved=[UPPER]) == "They use Baylark daily."


@pytest.mark.parametrize(
    ("rules", "draft", "expected"),
    [
        (
            [rule("replace", phrase="a.m.", to="a.m. CT"), rule("tag", what="time", words="CT")],
            "We load at 10:00 a.m. on Friday.",
            "We load at 10:00 a.m. CT on Friday.",
        ),
        (
            [rule("replace", phrase="Please find", to="I've"), rule("replace", phrase="attached", to="I've attached")],
            "Please find attached the report.",
            "I've attached the report.",
        ),
    ],
)
def test_words_that_two_rules_put_in_one_place_go_in_once(rules, draft, expected):
    assert fixed_by(rules, draft) == expected


async def test_an_approved_rule_goes_on_when_a_wider_one_is_found_and_rejected(service):
    async def teach(start, frames):
        pairs = [(frame.format("prior to"), frame.format("before")) for frame in frames]
        await service.learn(event(*pair, n) for n, pair in enumerate(pairs, start))

    await teach(0, [f"{news(n)} Pay {{}} {day}." for n, day in enumerate(["Monday", "Friday", "noon", "June", "dusk"])])
    (own,) = await service.served_rules()
    await service.call("rules.decide", {"ref": own["ref"], "decision": "approve"})
    others = [("utilize", "use"), ("commence", "start"), ("purchase", "buy"), ("assist", "help")] * 2
    await service.learn(
        event(*(f"{news(n)} We will {word} it prior to noon.".replace(" prior to", by) for word, by in sides), n)
        for n, (old, new) in enumerate(others, 5)
        for sides in [((old, " prior to"), (new, " before"))]
    )
    wider = [each for each in await service.served_rules() if each["id"] != own["id"]]
    assert wider
    for each in wider:
        await service.call("rules.decide", {"ref": each["ref"], "decision": "reject"})
    asked = {"task": "edit", "situation": situation(20), "draft": artifact("Pay prior to Easter.")}
    assert [fix["text"] for fix in (await service.call("brief", asked))["fixes"]] == ["before"]
