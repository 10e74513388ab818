"""Times of day, which the person writes in a way of their own."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import cache
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.draft import Draft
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
_JOINT = r" ?(?:[-–]|to|and|or|until) ?"
_RANGE_BEFORE, _RANGE_AFTER = re.compile(rf"\d({_JOINT})$"), re.compile(rf"{_JOINT}(?=\d)")
_LEADS_TO_A_TIME = re.compile(
    r"(?i)(?:\b(?:at|by|from|until|to|before|after|between|and|or|\w+day|for)|[,:]|\d ?[-–]) ?$"
)
_COUNTS_THINGS = re.compile(r" [a-z]+[^s\W]s\b(?<! works)(?<! suits)(?<! sounds)")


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

    @classmethod
    def values_in(cls, draft: Draft) -> list[re.Match[str]]:
        """Not the one end of "2 to 4pm", whose other end takes its half of the day from it."""
        times = list(filter(_is_a_time, super().values_in(draft)))
        starts, ends, raw = {each.start() for each in times}, {each.end() for each in times}, draft.content

        def stands_alone(time: re.Match[str]) -> bool:
            before = _RANGE_BEFORE.search(raw, max(time.start() - 8, 0), time.start())
            after = _RANGE_AFTER.match(raw, time.end())
            return (not before or before.start(1) in ends) and (not after or after.end() in starts)

        return list(filter(stands_alone, times))

    def written(self, value: re.Match[str]) -> str:
        hour, half = int(value["hour"]), value["half"].strip().lower()
        return self._time(hour % 12 + 12 * half.startswith("p") if half else hour, value["minute"] or "00")

    def sentence(self) -> str:
        return f"Write times like {quoted(self._time(9, '00'))} and {quoted(self._time(14, '30'))}"

    def _time(self, hour: int, minute: str) -> str:
        if not self.half:
            return f"{hour:0{2 - self.short}}{self.mark}{minute}{'' if self.mark else ' hrs'}"
        half = self.half if hour >= 12 else self.half.replace("p", "a").replace("P", "A")
        return f"{hour % 12 or 12}{'' if self.short and minute == '00' else self.mark + minute}{half}"


def _is_a_time(value: re.Match[str]) -> bool:
    """As against "2 PM roles", "UTC+05:30" and "14:30 long"."""
    if _LEADS_TO_A_TIME.search(value.string, max(value.start() - 12, 0), value.start()):
        return True
    return bool(value["half"]) and not _COUNTS_THINGS.match(value.string, value.end())
