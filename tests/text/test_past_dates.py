from datetime import UTC, datetime

import pytest

from athena.text.past_dates import is_out_of_date

NOW = datetime(2027, 1, 10, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    "line",
    [
        "Does Wednesday 30 December or Thursday 31 December work?",
        "I am away until January 4th.",
        "Ich bin bis zum 6. Januar im Urlaub.",
        "Estaré de vacaciones del 4 al 22 de agosto.",
    ],
)
def test_a_line_whose_days_have_passed(line):
    assert is_out_of_date(line, NOW)


@pytest.mark.parametrize(
    "line",
    [
        "I am away from 30 December to 15 January.",
        "Order by 10 January.",
        "Quotes are good for 30 days.",
        "See you on Monday.",
    ],
)
def test_a_line_that_still_holds(line):
    assert not is_out_of_date(line, NOW)
