"""Times of day, which the person writes in a way of their own."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.notation import Notation

_HALVES = ("pm", " pm", " PM", "PM", " p.m.", "p.m.")
_MARKS = (":", ".", "h", "")
_START = r"(?=\d)(?<![\w.,:/$€£])"
# In German, "um 3 am Montag" is no time in the morning.
_HALF = r"(?P<half> ?(?:[ap]\.m\.|[AP]\.M\.|(?:[ap]m|[AP]M)\b(?! (?:\w+tag|Mittwoch|\w+[ -]?[Aa]bend)\b)))"
TWELVE_HOURS = re.compile(rf"{_START}(?P<hour>1[0-2]|0?[1-9])(?:[:.](?P<minute>[0-5]\d))?{_HALF}")
_ALL_HOURS = re.compile(
    rf"{_START}(?P<hour>0\d|1[3-9]|2[0-3]):(?P<minute>[0-5]\d)(?P<half>)(?![\w:]| ?[aApP]\.?[mM]\b)"
)
_RANGE_OPENED = re.compile(r"\d ?(?:[-–]|to|and|or|until) ?$")


@dataclass(frozen=True, kw_only=True)
class Clock(Notation):
    half: str = ""
    """How "pm" is written. With none, a day has 24 hours."""
    mark: str = ":"
    short: bool = False
    """With 12 hours, a full hour has no minutes. With 24, an hour has no leading zero."""

    name = "clock"
    help = (
        'Writes times as "09:00", or with half ("pm", " PM", " p.m.") as "9:00pm". mark is : . h or "" for "0900 hrs". '
        "short leaves out :00, or the leading zero."
    )
    example = {"half": "pm", "short": True}
    patterns = (TWELVE_HOURS, _ALL_HOURS)

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        return cls._styles()

    @classmethod
    @cache
    def _styles(cls) -> list[Self]:
        twelve = [
            cls(half=half, mark=mark, short=short) for half in _HALVES for mark in ":." for short in (True, False)
        ]
        return twelve + [cls(mark=mark, short=short) for mark in _MARKS for short in (False, True) if mark or not short]

    def check_params(self) -> None:
        super().check_params()
        require(self in self._styles(), f"half must be one of {_HALVES}, and mark : or . with it, else one of {_MARKS}")

    def written(self, value: re.Match[str]) -> str:
        hour, half = int(value["hour"]), value["half"].strip().lower()
        # The first time of "2 to 4pm" takes its half of the day from the second.
        if bool(half) != bool(self.half) and _RANGE_OPENED.search(value.string[: value.start()][-12:]):
            return value[0]
        return self._time(hour % 12 + 12 * half.startswith("p") if half else hour, value["minute"] or "00")

    def sentence(self) -> str:
        return f"Write times like {quoted(self._time(9, '00'))} and {quoted(self._time(14, '30'))}"

    def _time(self, hour: int, minute: str) -> str:
        if not self.half:
            return f"{hour:0{2 - self.short}}{self.mark}{minute}{'' if self.mark else ' hrs'}"
        half = self.half if hour >= 12 else self.half.replace("p", "a").replace("P", "A")
        return f"{hour % 12 or 12}{'' if self.short and minute == '00' else self.mark + minute}{half}"
