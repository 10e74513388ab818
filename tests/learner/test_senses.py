"""A swap of one word stays out of the word's other senses, as far as its neighbours tell."""

import pytest

from tests.support.desk import advise, rule
from tests.support.lessons import assert_fixes, taught

HYPERTENSION = rule("replace", phrase="hypertension", to="high blood pressure")
NOUNS = [
    "The ⟦check→cheque⟧ came today.",
    "Ola wrote a ⟦check→cheque⟧ for the rent.",
    "We banked your ⟦check→cheque⟧ at noon.",
    "They paid by ⟦check→cheque⟧ again.",
]
PLURALS = ["Both ⟦checks→cheques⟧ have cleared.", "We lost the ⟦checks→cheques⟧ in the move."]
VERBS = ["We will ⟦ship→send⟧ the desk.", "They can ⟦ship→send⟧ a chair.", "Please ⟦ship→send⟧ both lamps."] * 2


def taught_with(lines):
    return taught([f"{{news}} {line}" for line in lines])


@pytest.mark.parametrize("lessons", [NOUNS, NOUNS + PLURALS], ids=["one form", "a term"])
@pytest.mark.parametrize(
    "line",
    [
        "Her ⟦check→cheque⟧ is in the post.",
        "Please check the attached file.",
        "I wanted to check in.",
        "Check the gate first.",
        "We'll check it, and Ola checked the rest.",
    ],
)
def test_a_word_that_was_swapped_as_a_noun_stays_as_a_verb(lessons, line):
    assert_fixes(taught_with(lessons), f"{{news}} {line}")


def test_a_word_that_was_swapped_as_a_verb_stays_as_a_noun():
    assert_fixes(taught_with(VERBS), "{news} We could ⟦ship→send⟧ it once the ship is in.")


def test_one_swap_in_the_other_role_opens_it():
    desk = taught_with([*VERBS, "We watched the ⟦ship→send⟧ go."])
    assert_fixes(desk, "{news} It was a ⟦ship→send⟧.")


def test_a_compound_that_was_kept_is_not_offered_again():
    unseen = "{news} After the credit check we post your ⟦check→cheque⟧."
    assert_fixes(taught_with([*NOUNS, "We ran a credit check and sent the ⟦check→cheque⟧."]), unseen)


@pytest.mark.parametrize(
    "draft",
    [
        "You have hypertension (high blood pressure).",
        "High blood pressure, also known as hypertension, is common.",
        "Hypertension means high blood pressure.",
    ],
)
def test_a_word_stays_beside_its_own_explanation(draft):
    assert advise([HYPERTENSION], draft).edits == ()


def test_a_rule_about_one_word_of_a_family_is_sensitive_where_the_family_would_leave_it():
    fixes = advise([HYPERTENSION], "Your hypertension is mild. We found no pulmonary hypertension.").edits
    assert [fix.sensitive for fix in fixes] == [False, True]


def test_a_swap_of_a_medical_finding_is_sensitive():
    (fix,) = advise([rule("replace", phrase="negative", to="clear")], "Your blood group is O negative.").edits
    assert fix.sensitive


def test_a_noun_that_ends_in_ing_is_left_where_it_is_a_verb():
    places = ("a legal", "the", "a sales", "this", "our", "a new")
    desk = taught([f"{{news}} Ola knows of {place} ⟦opening→role⟧ in Leeds." for place in places])
    assert_fixes(desk, "We are opening an office there, and the ⟦opening→role⟧ is yours.")
