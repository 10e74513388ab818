"""Two rules can make one change. What the owner decided on one of them holds against the other."""

import json

import pytest

from athena.checks.reading import context_of
from athena.checks.ruleset import RuleSet
from athena.meaning.taste import Taste, Usage
from athena.rules.opposing import are_rivals
from tests.support.desk import START, applied, as_read, fixed_by, mail_to, news, rule
from tests.support.events import artifact, event, situation
from tests.support.workspace import REPOSITORY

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


@pytest.mark.parametrize(
    "refused", [rule("replace", phrase="utilise", to="use"), rule("term", term="utilise", to="use")]
)
def test_a_family_leaves_every_form_of_a_rejected_word(refused):
    family, draft = rule("family", family="plain_words"), "The team utilises it prior to each audit."
    assert fixed(draft, mined=[family]) == "The team uses it before each audit."
    assert fixed(draft, mined=[family], refused=[refused]) == "The team utilises it before each audit."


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


@pytest.mark.parametrize(
    ("typed", "learned", "are_opposed"),
    [
        (rule("sign_off", form="Thanks,\n{me}", replaces="Cheers,"), rule("sign_off", form="Cheers,\n{me}"), True),
        (rule("avoid", phrase="parcel"), rule("term", term="package", to="parcel"), True),
        (
            rule("replace", phrase="working days", to="business days"),
            rule("replace", phrase="business", to="working"),
            True,
        ),
        (
            rule("line", text="POs go to billing@a.example."),
            rule("add", text="POs go to orders@a.example.", place="end"),
            True,
        ),
        (
            rule("line", text="Please bring photo ID."),
            rule("add", text="Please park behind the depot.", place="end"),
            False,
        ),
        (rule("replace", phrase="baylark", to="Baylark"), UPPER, False),
    ],
)
def test_a_typed_rule_takes_the_place_of_one_that_writes_what_it_does_not_want(typed, learned, are_opposed):
    assert are_rivals(typed, learned) == are_rivals(learned, typed) == are_opposed


def test_a_new_word_for_a_term_is_not_overruled_by_the_forms_of_the_old_one():
    taste = Taste(usage=Usage(forms={"packages": "parcels"}))
    assert fixed_by([rule("term", term="package", to="box")], "Two packages left.", taste=taste) == "Two boxes left."


def test_an_approved_line_is_put_in_although_a_narrower_twin_is_refused():
    wide, narrow = rule("line", text=LINE, place="end"), rule("add", ("internal", "false"), text=LINE, place="start")
    assert fixed(news(1), mined=[narrow], approved=[wide], refused=[wide]).count(LINE) == 1


async def test_rejecting_a_candidate_leaves_its_narrower_forms_that_are_in_use(service):
    rows = map(json.loads, (REPOSITORY / "tests/months/travel-agent.jsonl").read_text("utf-8").splitlines()[:15])
    await service.learn(event(row["before"], row["after"], situation=row["situation"]) for row in rows)
    in_use = {each["id"]: each["check"] for each in await service.served_rules()}
    candidates = await service.items("rules.list", {"status": ["candidate"]})
    wide = next(each for each in candidates if not each["when"] and each["check"] in in_use.values())
    await service.call("rules.decide", {"ref": wide["ref"], "decision": "reject"})
    assert {each["id"] for each in await service.served_rules()} == in_use.keys()
