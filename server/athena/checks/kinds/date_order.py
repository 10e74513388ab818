"""Dates in running text, which the person writes with the day first or with the month first."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.notation import Notation

_MONTHS = "January|February|March|April|May|June|July|August|September|October|November|December"
_MONTH = f"(?P<month>{_MONTHS})"
_MONTH_NAME = f"(?:{_MONTHS})"
_JOINT = r"(?: ?[-–] ?|, |,? (?:to|and|or|through) )"
"""In "March 14 and 15" two days share their month, which must stay where it is."""
_OTHER_DAY = rf"\d\d?(?:st|nd|rd|th)?\b(?! {_MONTH_NAME}|[:.,]\d| ?[apAP]\.?[mM])"
_YEAR = r"(?:,? (?P<year>20[1-9]\d)\b)?"
_DAY = r"(?P<day>[0-3]?\d)(?P<ordinal>st|nd|rd|th)?\b(?![.,:]\d|%)"


@dataclass(frozen=True, kw_only=True)
class DateOrder(Notation):
    day_first: bool
    ordinal: bool = False
    numeric: bool = False

    name = "date_order"
    help = (
        'Writes English dates as "14 March", or without day_first as "March 14"; with ordinal, as "14th"; '
        'with numeric, as "14/3".'
    )
    example = {"day_first": True}
    patterns = (
        re.compile(rf"\b(?<![Ii]n ){_MONTH} {_DAY}(?!{_JOINT}{_OTHER_DAY}){_YEAR}"),
        re.compile(rf"(?=\d)(?<![\w.,:–-])(?<!\d to )(?<!\d and )(?<!\d or ){_DAY} {_MONTH}\b{_YEAR}"),
        re.compile(rf"\b(?<!\d\w\w to )(?<!\d\w\w and )(?<!\d\w\w or )the {_DAY} of {_MONTH}\b{_YEAR}"),
    )

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        forms = ((False, False), (True, False), (False, True))
        return [cls(day_first=first, ordinal=th, numeric=digits) for th, digits in forms for first in (True, False)]

    def check_params(self) -> None:
        super().check_params()
        require(not (self.ordinal and self.numeric), "a numeric date has no ordinal")

    def written(self, value: re.Match[str]) -> str:
        return self._date(int(value["day"]), value["month"], value["year"])

    def sentence(self) -> str:
        return f"Write dates like {quoted(self._date(14, 'March', None))}"

    def _date(self, day: int, month: str, year: str | None) -> str:
        if self.numeric:
            parts = [day, _MONTHS.split("|").index(month) + 1][:: 1 if self.day_first else -1]
            return "/".join(map(str, filter(None, [*parts, year])))
        ending = {1: "st", 2: "nd", 3: "rd"}.get(day if day < 20 else day % 10, "th") * self.ordinal
        date = f"{day}{ending} {month}" if self.day_first else f"{month} {day}{ending}"
        return f"{date}{'' if self.day_first else ','} {year}" if year else date
