import pytest

from tests.support.desk import Desk, advise, fixed_by, flagged, news, rule


def taught(template, *pairs):
    desk = Desk()
    for number, pair in enumerate(pairs):
        desk.send(*(f"{news(number)} {template.format(value)}" for value in pair))
    return desk


DISCOUNTS = [(25, 10), (15, 10), (5, 5), (30, 10), (20, 8), (12, 10), (40, 10)]


def test_a_ceiling_is_one_rule_that_lowers_only_what_is_above_it():
    desk = taught("We offer a {}% discount this year.", *DISCOUNTS)
    assert desk.sentences == ["Keep the figure near “discount” to at most 10%."]
    assert desk.fixed("A discount of 17.5% is fine.") == "A discount of 10% is fine."
    assert desk.fixed("We offer an 18% discount.") == "We offer a 10% discount."
    assert all(edit.sensitive for edit in desk.advise("Take a 50% discount.").edits)


@pytest.mark.parametrize(
    "draft",
    [
        "We offer a 7% discount.",
        "Uptime was 99% last year.",
        "The discount runs for 24 months.",
        "With the 5% discount, uptime is still 99%.",
        "Ask about the discount. Sales rose 40%.",
    ],
)
def test_other_numbers_are_left_alone(draft):
    assert taught("We offer a {}% discount this year.", *DISCOUNTS).fixed(draft) == draft


def test_the_same_unit_in_another_context_is_left_alone():
    desk = taught("Payment is due within {} days.", *((days, 20) for days in (30, 45, 60, 30, 90)))
    draft = "Delivery is within 45 days. We expect payment in {} days."
    assert desk.fixed(draft.format(60)) == draft.format(20)


def test_a_floor_keeps_the_way_that_the_number_is_written():
    desk = taught("The deposit is ${}.", *((old, "2,000") for old in ("1,500", "1,200", "900", "1,000", "750")))
    assert (
        desk.fixed("A deposit of $1,250 is due, and a fee of $40.") == "A deposit of $2,000 is due, and a fee of $40."
    )
    assert not desk.advise("The deposit is $3,500.").edits


def test_a_number_set_from_both_sides_is_held_exactly():
    desk = taught("The trial lasts {} days.", *((old, 21) for old in (30, 7, 60, 14, 45, 10, 90, 5)))
    assert len(desk.live) == 1
    assert [desk.fixed(f"A trial lasts {days} days.") for days in (3, 99)] == ["A trial lasts 21 days."] * 2


def test_numbers_changed_at_random_give_no_rule():
    changes = [(12, 40), (55, 31), (8, 19), (70, 22), (33, 64), (41, 17), (26, 90), (83, 47), (15, 38), (60, 29)]
    assert not taught("The order covers {} seats.", *changes).advise("The order covers 99 seats.").edits


def test_a_date_a_time_or_a_range_is_no_figure():
    draft = "The deadline is June 30, at 14:30, or on 2027-06-30, in 25-30."
    assert fixed_by([rule("limit", bound="max", value=10, near="deadline")], draft) == draft


@pytest.mark.parametrize(
    ("draft", "expected"),
    [
        ("We can offer a 15-20% discount.", ["15-20"]),
        ("We can do 5%–20% off.", ["5%–20"]),
        ("There is a discount of 15% to 20%.", ["15% to 20"]),
        ("There is a discount of 15 to 20 percent.", ["15 to 20"]),
        ("We raise the discount from 5% to 20%.", ["5% to 20"]),
        ("A 5-8% discount is possible.", []),
    ],
)
def test_a_range_beyond_the_limit_is_flagged_and_never_half_changed(draft, expected):
    advice = advise([rule("limit", bound="max", value=10, unit="%", near="discount")], draft)
    assert (flagged(draft, advice), advice.edits) == (expected, ())


@pytest.mark.parametrize("terms", ["Net {}", "Net-{}", "net {} days"])
def test_terms_of_payment_are_capped_however_they_are_written(terms):
    draft = f"Our terms are {terms}."
    assert fixed_by([rule("limit", bound="max", value=30, near="net")], draft.format(60)) == draft.format(30)
