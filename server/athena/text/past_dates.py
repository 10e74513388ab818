"""Whether a line that the person keeps writing has been overtaken by the calendar."""

from __future__ import annotations

import re
from datetime import UTC, datetime
from functools import cache

from athena.text.tokens import keys_of, needle_of

_LANGUAGES = ("en", "de", "fr", "es")
_HALF_A_YEAR = 183
_DAY = r"(\d\d?)(?: (?:st|nd|rd|th|er|\.))?"
_DATES = (re.compile(rf" {_DAY}(?: of| de)? (\w+)(?= )"), re.compile(rf" (\w+) {_DAY}(?= )"))


def is_out_of_date(line: str, at: float) -> bool:
    """Whether all the days that it names ended within the last half year."""
    if not any(map(str.isdecimal, line)):
        return False
    said = needle_of(keys_of(line))
    named = [*_DATES[0].findall(said), *(found[::-1] for found in _DATES[1].findall(said))]
    today = datetime.fromtimestamp(at, UTC)
    # Months count as 31 days, which keeps their order. A day's grace allows for time zones.
    ages = [
        ((today.month - _months()[name]) * 31 + today.day - int(day)) % 372 for day, name in named if name in _months()
    ]
    return bool(ages) and all(1 < age < _HALF_A_YEAR for age in ages)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # Slow to load, and seldom needed.

    lists = (get_month_names(width, locale=code) for code in _LANGUAGES for width in ("wide", "abbreviated"))
    return {name.lower().rstrip("."): number for names in lists for number, name in names.items()}
