"""A few values teach how the person writes every value of their sort."""

import pytest

from tests.support.desk import advise, fixed_by, rule
from tests.support.lessons import assert_fixes, letter, taught, versions

pytestmark = pytest.mark.usefixtures("meaning")

LESSONS = {
    "Write times like “09:00” and “14:30”.": (
        "The van comes at ⟦{}⟧ on Monday.",
        ["2:30pm→14:30", "9am→09:00", "6:15 PM→18:15", "11 a.m.→11:00", "12:05am→00:05"],
    ),
    "Write times like “9am” and “2:30pm”.": (
        "The van comes at ⟦{}⟧ on Monday.",
        ["3:00 PM→3pm", "10:30 AM→10:30am", "9:00 AM→9am", "4:45 p.m.→4:45pm", "17:00→5pm"],
    ),
    "Write sums like “$48K”.": (
        "The deal is worth ⟦{}⟧ a year.",
        ["$240,000→$240K", "$18,000→$18K", "$95,000→$95K", "$7,000→$7K", "€310,000→€310K"],
    ),
    "Write “$40”, not “$40.00”.": (
        "The part costs ⟦{}⟧, and the lid $2.50.",
        ["$1,200.00→$1,200", "$85.00→$85", "$9.00→$9", "$640.00→$640", "£12,000.00→£12,000"],
    ),
    "Write dates like “3/14”.": (
        "The van is due on ⟦{}⟧ at the gate.",
        ["March 31→3/31", "June 2→6/2", "May 9th→5/9", "October 21→10/21", "4 July 2027→7/4/2027"],
    ),
    "Put “PT” after a time.": (
        "Ring me at {} on Monday.",
        [f"{time}⟦→ PT⟧" for time in ("11:00 a.m.", "9:30 a.m.", "3:00 p.m.", "4:15 p.m.", "2pm")],
    ),
    "Put “+ VAT” after a price.": (
        "My fee is {} for the day.",
        [f"{price}⟦→ + VAT⟧" for price in ("£900", "£1,250", "£80.50", "£400", "£3,000")],
    ),
    "Shorten long account numbers, like “ending in 123”.": (
        "The money went to account ⟦{}⟧ today.",
        [f"{number}→ending in {number[-3:]}" for number in ("6602819", "21475568", "9041376", "48213907", "AB-550912")],
    ),
}


@pytest.mark.parametrize("sentence", LESSONS)
def test_four_values_teach_the_notation_of_a_fifth(sentence):
    body, values = LESSONS[sentence]
    *lessons, unseen = ("{news} " + body.format(value) for value in values)
    desk = taught(lessons)
    assert desk.sentences == [sentence]
    assert_fixes(desk, unseen)


HOURS_24, HOURS_12 = rule("clock"), rule("clock", half=" p.m.", short=True)
SHORT, TENTHS = rule("thousands", mark="K"), rule("thousands", mark="k", tenths=True)
ZONE, TAX = rule("tag", what="time", words="ET"), rule("tag", what="price", words="plus tax")
MASK, NUMERIC = rule("mask", lead="ending ", digits=4), rule("date_order", day_first=False, numeric=True)


@pytest.mark.parametrize(
    ("check", "body"),
    [
        (HOURS_24, "Come at ⟦3 p.m.→15:00.⟧ We close early."),
        (HOURS_24, "Come at ⟦3 p.m.→15:00⟧ on Monday."),
        (HOURS_24, "We eat at ⟦12pm→12:00⟧ and sleep at ⟦12am→00:00⟧."),
        (HOURS_24, "Come between 2 and 4pm, or from 9-11am."),
        (HOURS_24, "Come from ⟦9am→09:00⟧ to ⟦5pm→17:00⟧."),
        (HOURS_24, "Wir kommen um 3 am Montag vorbei."),
        (HOURS_24, "See https://cal.example/3pm for more."),
        (HOURS_12, "Come at ⟦15:00→3 p.m⟧."),
        (HOURS_12, "The ratio is 2:30, and John 3:16 is a verse."),
        (HOURS_12, "We open from 9:00 to 17:00."),
        (rule("clock", mark=""), "Cut-off is ⟦3.40am→0340 hrs⟧ on Friday."),
        (SHORT, "It is ⟦$18,000→$18K⟧, not $17,500 or $1,200,000 or $18,000.50, for 12,000 parts."),
        (TENTHS, "It is ⟦$1,500→$1.5k⟧ or ⟦$20K→$20k⟧, but not $1,550."),
        (rule("thousands", mark=""), "It is ⟦$2.5K→$2,500⟧, or $10-15K with support."),
        (ZONE, "Come at 3pm, or at 4pm PT."),
        (ZONE, "Come at 3 p.m.⟦→ ET.⟧"),
        (TAX, "It is $400⟦→ plus tax⟧, or $500 plus tax, or $3/kg, or $2 million."),
        (HOURS_24, "We meet at ⟦3 p.m.→15:00.⟧ Bring the contract."),
        (HOURS_24, "We have 2 PM roles open, from 3:00 PM to 4:00."),
        (HOURS_12, "The recording is 14:30 long, and we are on UTC+05:30."),
        (HOURS_12, "We open from ⟦09:00→9 a.m.⟧-⟦17:00→5 p.m.⟧ daily."),
        (SHORT, "It costs $40,000-50,000."),
        (NUMERIC, "In March 20 customers signed. Come March 14 and 15, or from 3 to 5 June."),
        (NUMERIC, "On ⟦June 5→6/5⟧, 2000 units ship."),
        (ZONE, "Come at 3pm⟦→ ET⟧ or at 4pm ET."),
        (ZONE, "All times are JST: 9 AM or 2 PM."),
        (ZONE, "It starts at 2 PM in Berlin."),
        (TAX, "All prices include tax. The fee is $400."),
        (TAX, "It is $400⟦→ plus tax⟧, and we refunded $300."),
        (rule("tag", what="price", words="CAD"), "We refunded $300⟦→ CAD⟧ today."),
        (MASK, "Call your account manager on 07700900123 about order 12345678."),
        (MASK, "Please wire the deposit to account 12345678."),
        (MASK, "Policy ⟦CC-6401937→ending 1937⟧ covers $250000, so ring +15595550142."),
    ],
)
def test_a_notation_changes_no_value_and_leaves_what_it_cannot_be_sure_of(check, body):
    draft, expected = versions(letter(body))
    assert fixed_by([check], draft) == expected


@pytest.mark.parametrize("check", [ZONE, TAX, MASK])
def test_a_fix_that_adds_or_hides_a_fact_needs_a_look_of_its_own(check):
    edits = advise([check], letter("It is $400 for account 48213907 until 3pm today.")).edits
    assert [edit.sensitive for edit in edits] == [True]
