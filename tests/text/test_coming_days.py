from datetime import UTC, datetime

import pytest

from athena.text.coming_days import good_until

WRITTEN = datetime(2026, 12, 20, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("line", "over"),
    [
        ("Does Wednesday 30 December or Thursday 31 December work?", "2027-01-01"),
        ("I am away from 15 December until January 4th.", "2027-01-05"),
        ("Ich bin bis zum 6. Januar im Urlaub.", "2027-01-07"),
        ("Estaré de vacaciones del 4 al 22 de febrero.", "2027-02-23"),
        ("Order by 20 December.", "2026-12-21"),
    ],
)
def test_a_line_is_good_until_its_last_day_is_over(line, over):
    assert good_until(line, WRITTEN) == datetime.fromisoformat(f"{over}T12:00Z").timestamp()


@pytest.mark.parametrize(
    "line",
    ["Our prices changed on 1 December.", "Quotes are good for 30 days.", "See you on Monday.", "Due 31 February."],
)
def test_a_line_that_names_no_coming_day_has_no_end(line):
    assert good_until(line, WRITTEN) is None
