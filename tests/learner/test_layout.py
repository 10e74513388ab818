"""Habits about the lists and headings of a draft."""

import pytest

from tests.support.desk import advise, fixed_by, rule
from tests.support.lessons import assert_fixes, letter, taught, versions

ITEMS = [
    ("Footfall", "Visits are down by a fifth."),
    ("Leases", "Two of them end in the autumn."),
    ("Staffing", "Nobody has left since the move."),
    ("Stock", "The back room is too full."),
    ("Prices", "They match those of the rivals."),
    ("Signs", "The old ones are hard to read."),
]
HEADINGS = ["Early Observations", "Pricing Options", "Barriers to Entry", "Immediate Actions", "Open Questions"]


def test_cutting_the_labels_of_items_is_learned_and_not_taken_for_a_dislike_of_bold():
    desk = taught([f"{{news}}\n\n- ⟦**{label}:** ⟧{item}" for label, item in ITEMS])
    assert desk.sentences == ["Leave out the labels before the items of a list."]
    assert_fixes(
        desk, "{news}\n\n1. ⟦**Next steps**: we→We⟧ meet the owners soon.\n2. ⟦Risk: ⟧It is **very** low here."
    )


def test_a_time_or_a_link_in_an_item_is_no_label():
    draft = letter("Here it is.\n\n- We start at 9:30 sharp.\n- See https://firm.example/plan for more.")
    assert fixed_by([rule("labels")], draft) == draft


def test_headings_that_lose_their_capitals_teach_one_rule():
    desk = taught([f"{{news}}\n\n⟦{each}→{each.capitalize()}⟧\n- {{other}}" for each in HEADINGS])
    assert desk.sentences == ["Write headings like “Next steps”, not “Next Steps”."]
    assert_fixes(desk, "{news}\n\n## Proposed ⟦Timeline→timeline⟧\n{other}")


@pytest.mark.parametrize(
    "body",
    [
        "We compared it with Dockflow.\n\n**Why ⟦Teams Leave→teams leave⟧ Dockflow**\nIt is slow.",
        "It is ready.\n\n## The SSO ⟦Plan→plan⟧ for Monday\nIt is short.",
        "It is ready.\n\n## Rollout ⟦In→in⟧ Denver\nIt is short.",
        "It is ready. The Signed Form is attached.",
    ],
)
def test_names_and_sentences_keep_their_capitals(body):
    draft, expected = versions(letter(body))
    assert fixed_by([rule("headings")], draft) == expected


@pytest.mark.parametrize(
    ("kind", "lines"),
    [("labels", "- **If you sign this month:** We waive the fee."), ("headings", "**Best Buy**\nIt is the blue door.")],
)
def test_a_fix_that_may_take_a_condition_or_a_name_is_sensitive(kind, lines):
    assert [fix.sensitive for fix in advise([rule(kind)], letter(f"Here it is.\n\n{lines}")).edits] == [True]
