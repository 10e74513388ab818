"""Sentences of no kind that Athena knows."""

import json
from collections import defaultdict

import pytest

from athena.checks.draft import Draft
from athena.checks.kinds.like import as_example
from athena.checks.quoting import words_in
from athena.checks.values import Context
from athena.learner.learner import Learner
from tests.support.desk import Desk, advise, applied, as_fields, rule
from tests.support.lessons import assert_fixes, letter, taught, versions
from tests.support.workspace import REPOSITORY

pytestmark = pytest.mark.usefixtures("meaning")

MEDICINE = [
    "Your scan shows no change. ⟦Remember to drink plenty of water through the day. ⟧The dose stays as it is.",
    "The swab came back clear. You can stop the cream.⟦ Staying well hydrated is important, so drink water often.⟧",
    "I have renewed the inhaler. ⟦Try to drink enough fluids and stay hydrated. ⟧The pharmacy has it ready.",
    "Your iron is a little low. A nurse will phone you.⟦ Keep drinking lots of water and other fluids.⟧",
    "The stitches come out next week. ⟦Be sure to stay hydrated by drinking water regularly. ⟧The wound looks clean.",
    "That rash is from the tablets. We will swap them.⟦ Drinking plenty of fluids will keep you hydrated.⟧",
    "The X-ray shows a sprain. ⟦Make sure you drink plenty of water to stay hydrated. ⟧A splint is ready.",
]
LAW = [
    "The seller has signed. ⟦Court outcomes are always uncertain and litigation carries risk. ⟧We exchange next.",
    "Their witness has withdrawn. The hearing stands.⟦ Litigation is inherently risky, whatever the merits.⟧",
    "Counsel has read the bundle. ⟦As ever, any litigation involves risk and an uncertain outcome. ⟧She likes it.",
    "The defence arrived today. It admits the debt.⟦ The outcome of litigation is uncertain by its nature.⟧",
    "We filed the claim. ⟦Going to court always carries some risk as to the outcome. ⟧The clerk has stamped it.",
    "They made an offer. I think it is low.⟦ Bear in mind that litigation risk makes every outcome uncertain.⟧",
    "The judge has been named. ⟦All litigation carries risk, and its outcome is uncertain. ⟧Our expert is booked.",
]
FINNISH = [
    "Auto on nyt huollettu. ⟦Muistathan tarkistaa rengaspaineet säännöllisesti. ⟧Avaimet ovat tiskillä.",
    "Jarrupalat vaihdettiin eilen. Lasku tulee postissa.⟦ Rengaspaineet kannattaa tarkistaa säännöllisesti.⟧",
    "Varaosa saapui aamulla. ⟦Tarkistathan rengaspaineet aina ennen pitkää matkaa. ⟧Asennus kestää tunnin.",
    "Katsastus meni läpi. Paperit ovat hanskalokerossa.⟦ Rengaspaineiden säännöllinen tarkistus on tärkeää.⟧",
    "Akku oli tyhjä. ⟦Suosittelemme tarkistamaan rengaspaineet säännöllisin väliajoin. ⟧Latasimme sen yön yli.",
    "Tuulilasi on tilattu. Vakuutus korvaa sen.⟦ Muista myös tarkistaa rengaspaineet kuukausittain.⟧",
    "Öljyt on vaihdettu. ⟦On hyvä tarkistaa rengaspaineet säännöllisesti. ⟧Sijaisauto on pihalla.",
]


@pytest.mark.parametrize("lessons", [MEDICINE, LAW, FINNISH])
def test_what_is_cut_in_any_trade_or_language_becomes_a_rule(lessons):
    desk = taught(lessons[:-1])
    # Some of the sentences may be of a known kind, which then has a rule beside the group of the rest.
    assert len({rule.definition.check.kind for rule in desk.live}) == len(desk.live) > 0, desk.sentences
    assert_fixes(desk, lessons[-1])
    assert_fixes(desk, versions(lessons[-1])[1])


def test_a_group_is_named_by_one_of_the_sentences_that_were_cut():
    (name,) = taught(FINNISH).sentences
    assert name.startswith("Leave out sentences like “")
    assert "engaspaine" in name


@pytest.mark.parametrize("reference", ["SK20690", "QX7L2P"])
def test_a_groups_name_holds_no_reference_of_a_customer(reference):
    draft = Draft({"content": f"1. For the form, your booking is {reference}."}, Context("email"))
    assert as_example(draft, 0) == "For the form, your booking is {number}."


@pytest.mark.parametrize("order", ["Do not drink water after midnight.", "Drink 2 litres of water before the scan."])
def test_likeness_never_overrules_a_negation_or_a_figure(order):
    draft = letter(f"Your scan is booked. {order} Reception will meet you.")
    assert order in applied(draft, [edit for edit in taught(MEDICINE).advise(draft).edits if not edit.sensitive])


def test_cuts_with_nothing_in_common_give_no_fix():
    desk = taught(["{news} ⟦{other} ⟧It rained.", "⟦{news} ⟧{other}", "{news} {other} It snowed."] * 3)
    assert_fixes(desk, "The gate is painted. Lunch is in the canteen. Our van is blue.")


def test_a_group_survives_a_snapshot():
    desk = taught(LAW[:-1])
    desk.learner = Learner.load(desk.learner.dump())
    assert_fixes(desk, LAW[-1])
    assert taught(LAW[-1:], desk).findings == taught(LAW).findings


def test_a_group_gives_way_once_named_kinds_do_all_its_work():
    pairs = [
        ("I hope this email finds you well.", "Please don't hesitate to reach out if you have any questions."),
        ("Hope your week is off to a great start.", "Let me know if there's anything else I can help with."),
        ("I trust all is well with you and the team.", "Feel free to get in touch should anything be unclear."),
        ("I hope you had a restful weekend.", "I'm happy to answer any questions you may have."),
    ]
    desk = taught(f"⟦{opening} ⟧{{news}} {{other}}⟦ {closing}⟧" for opening, closing in pairs)
    assert desk.sentences == ["Leave out closing offers of help.", "Leave out opening pleasantries."]


@pytest.mark.parametrize("month", ["enterprise-seller", "head-of-sales"])
def test_a_group_is_named_after_a_sentence_from_its_own_kind_of_work(month):
    desk, drafts = Desk(), defaultdict(str)
    for row in map(json.loads, (REPOSITORY / f"tests/months/{month}.jsonl").read_text("utf-8").splitlines()):
        desk.send(row["before"], row["after"], row["situation"])
        drafts[row["situation"]["domain"]] += " ".join(as_fields(row["before"]).values()) + " "
    groups = [each.definition for each in desk.live if each.definition.check.kind == "like"]
    assert groups
    assert all(words_in(each.check.params["like"]) <= words_in(drafts[each.domain]) for each in groups)


@pytest.mark.parametrize(
    ("like", "alike", "other"),
    [
        (
            "Remember to drink plenty of water.",
            "Make sure you drink lots of fluids.",
            "Do not drink alcohol with this medicine.",
        ),
        (
            "Is there a good time for us to talk in the coming weeks?",
            "When would suit you for a call?",
            "I thought I'd mention that driver reviews of your warehouse often bring up waits of three hours or more.",
        ),
        (
            "There are a couple of things to consider here, and I'll take them in turn.",
            "There are a few points to cover, so let me go through them one by one.",
            "The process takes about ten weeks, including a period in which objections can be made.",
        ),
    ],
)
def test_a_written_group_offers_to_cut_what_does_the_same_job_and_is_sure_only_of_its_example(like, alike, other):
    def cuts(sentence):
        draft = f"The crates left our depot this morning. Finance wants one more signature. {sentence}"
        return [(draft[e.start : e.end].strip(), e.sensitive) for e in advise([rule("like", like=like)], draft).edits]

    assert cuts(alike) == [(alike, True)]
    assert not cuts(other)
    assert [sentence for sentence, _ in cuts(like)] == [like]
