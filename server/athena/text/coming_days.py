"""How long a line that names a day, such as a free time or a holiday, can go on being written."""

from __future__ import annotations

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import cache

from athena.text.tokens import keys_of, needle_of

_LANGUAGES = ("en", "de", "fr", "es")
_HALF_A_YEAR, _OVER_EVERYWHERE = timedelta(days=183), timedelta(hours=36)
_DAY = r"(\d\d?)(?: (?:st|nd|rd|th|er|\.))?"
_DATES = (re.compile(rf" {_DAY}(?: of| de)? (\w+)(?= )"), re.compile(rf" (\w+) {_DAY}(?= )"))


def good_until(line: str, written_at: float) -> float | None:
    """When the last of the days that lay ahead of it will be over everywhere. None if it names no such day."""
    if not any(map(str.isdecimal, line)):
        return None
    said, written = needle_of(keys_of(line)), datetime.fromtimestamp(written_at, UTC)
    ends = []
    for day, month in (*_DATES[0].findall(said), *(found[::-1] for found in _DATES[1].findall(said))):
        for year in (written.year, written.year + 1):
            with suppress(KeyError, ValueError):
                ends.append(datetime(year, _months()[month], int(day), tzinfo=UTC) + _OVER_EVERYWHERE)
    return max((end.timestamp() for end in ends if written < end < written + _HALF_A_YEAR), default=None)


@cache
def _months() -> dict[str, int]:
    from babel.dates import get_month_names  # Slow to load, and seldom needed.

    lists = (get_month_names(width, locale=code) for code in _LANGUAGES for width in ("wide", "abbreviated"))
    return {name.lower().rstrip("."): number for names in lists for number, name in names.items()}
