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


@pytest.mark.parametrize(
    ("item", "is_sensitive"),
    [("- Seats: 40", True), ("- Friday: We ship the first vans.", True), ("- Speed: It loads in a second.", False)],
)
def test_a_label_that_its_item_needs_is_sensitive(item, is_sensitive):
    assert [fix.sensitive for fix in advise([rule("labels")], letter(f"Here it is.\n\n{item}")).edits] == [is_sensitive]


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
        "It is ready. The Signed Form is attached.",
    ],
)
def test_names_and_sentences_keep_their_capitals(body):
    draft, expected = versions(letter(body))
    assert fixed_by([rule("headings")], draft) == expected


def test_a_plain_line_that_may_be_an_address_is_sensitive():
    draft = letter("Please send it to this place.\n\nHarbour Street\nIt is the blue door.")
    assert [fix.sensitive for fix in advise([rule("headings")], draft).edits] == [True]
