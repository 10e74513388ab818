"""Clauses of no known family, which the person cuts from sentences that they keep."""

import pytest

from athena.briefs.examples import stock_example
from athena.checks.catalogue import compiled
from athena.learner.learner import Learner
from athena.learner.messages import Erasure
from tests.support.desk import advise, fixed_by, rule
from tests.support.lessons import assert_fixes, letter, taught, versions

pytestmark = pytest.mark.usefixtures("meaning")

POLICIES = [
    "⟦In line with our refund policy, the→The⟧ deposit stays with us. If it rains, we meet indoors.",
    "⟦Under our booking terms, dogs→Dogs⟧ stay on the lead. When you arrive, ring the bell.",
    "⟦In accordance with our parking policy, vans→Vans⟧ use the back gate. After lunch, the yard is full.",
    "⟦As set out in our terms, the→The⟧ room is yours until noon. On the left, there is a ramp.",
    "⟦According to our guest policy, visitors→Visitors⟧ sign the book. If you prefer, we can post it.",
]
SOFTENERS = [
    "Send me the signed form⟦ when you get a chance⟧. The van leaves when the tide turns.",
    "Please check the layout⟦ when you have a moment⟧. We close early in the winter.",
    "Ring the depot⟦ whenever you have a minute⟧. The lid cracks if it gets too cold.",
    "Count the crates⟦ when you have some time⟧. They stand at the back gate.",
    "Please sign the order⟦ when you get a moment⟧. It goes out by the morning ferry.",
]


def test_opening_clauses_become_a_group_that_spares_the_others():
    desk = taught(POLICIES)
    assert desk.sentences == ["Leave out opening clauses like “In line with our refund policy, …”."]
    assert_fixes(desk, "⟦Under our cancellation policy, no→No⟧ fee is due. If the ferry is late, ring us.")


def test_closing_clauses_become_a_group_that_spares_the_others():
    desk = taught(SOFTENERS)
    assert "Leave out closing clauses like “… when you get a chance”." in desk.sentences
    assert_fixes(desk, "Return the keys⟦ whenever you get a spare minute⟧. The gate locks when the bell rings.")


def test_a_group_outlives_a_restart():
    desk = taught(POLICIES)
    desk.learner = Learner.load(desk.learner.dump())
    assert_fixes(taught(["{news} It is ⟦big→wide⟧."], desk), "⟦Under our cancellation policy, no→No⟧ fee is due.")


def test_forget_takes_the_clauses_of_a_draft_out_of_the_taste():
    desk, none = taught(POLICIES), frozenset()
    assert b"parking policy" in desk.learner.taste.dump()
    desk.learner.erase(Erasure(frozenset({"ins2"}), False, frozenset({"parking"}), none, none, none, none))
    assert b"parking" not in desk.learner.taste.dump()


def test_a_written_rule_cuts_only_what_is_nearly_its_example():
    draft, expected = versions(letter("Send the form⟦ when you get the chance⟧. It leaves when the tide turns."))
    assert fixed_by([rule("clause", like="when you get a chance", place="end")], draft) == expected


def test_a_german_opening_clause_stays_since_the_verb_comes_next():
    draft = "Wie in unseren Bedingungen steht, erstatten wir den Betrag nicht."
    assert fixed_by([rule("clause", like="wie in unseren Bedingungen steht", place="start")], draft) == draft


def test_cutting_a_condition_needs_a_look_of_its_own():
    edits = advise(
        [rule("clause", like="if you have time", place="end")], letter("Ring the depot if you have time.")
    ).edits
    assert [edit.sensitive for edit in edits] == [True]


@pytest.mark.parametrize(
    ("lessons", "body"),
    [
        (SOFTENERS, "The licence is yours when you pay."),
        (SOFTENERS, "We can start when you have a budget."),
        (SOFTENERS, "Restart the server when you have a backup."),
        (SOFTENERS, "Call me at home, but only when you get a chance."),
        (SOFTENERS, "You get a discount when you renew."),
        (POLICIES, "Our company policy, however, forbids it altogether."),
        (POLICIES, "We are away next week, back on Monday."),
        (POLICIES, "For new customers, the setup is free."),
        (POLICIES, "In Germany, the setup is free."),
    ],
)
def test_a_clause_that_only_begins_alike_stays_even_if_none_was_ever_seen_kept(lessons, body):
    assert_fixes(taught(lesson.partition(". ")[0] + "." for lesson in lessons), body)


@pytest.mark.parametrize("lead", ["As an exception to our policy", "Under your insurance policy", "Under our policy"])
def test_a_clause_with_a_word_that_was_never_cut_needs_a_look_of_its_own(lead):
    edits = taught(POLICIES).advise(letter(f"{lead}, we will refund you.")).edits
    assert [edit.sensitive for edit in edits] in ([[False]] if lead == "Under our policy" else [[True], []])


def test_a_group_has_an_example_that_reads_as_a_sentence():
    check = compiled(rule("clause", like="as per our policy", place="start").check)
    assert stock_example(check).before == "As per our policy, the quote is ready."


def test_asides_between_commas_become_a_group_that_spares_the_others():
    asides = ["a true gem of a building", "that real jewel of a space", "an absolute gem of a site"]
    asides += ["one truly rare jewel", "which is a wonderful gem"]
    rests = ["was let to a baker", "has a new lift", "goes to auction", "needs a second survey", "opens at noon"]
    things = zip(["depot", "barn", "mill", "shop", "flat"], asides, rests, strict=True)
    kept = "The yard, which floods in winter, is shut."
    desk = taught([f"The {thing} on our list⟦, {aside},⟧ {rest}. {kept}" for thing, aside, rest in things])
    assert desk.sentences == ["Leave out asides like “…, a true gem of a building, …”."]
    assert_fixes(desk, "The loft⟦, a real gem of a home,⟧ is free. The shed, which has no roof, is not.")
