"""A date that the person moves: by some days or months, or to the end of the month, the quarter or the week."""

from __future__ import annotations

import calendar
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from athena.checks.base import Suggestion, require
from athena.checks.draft import Draft, Revision
from athena.checks.fields import FieldCheck
from athena.checks.records import label_of

TODAY = "today"
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_SNAPS = {
    "month_end": "the end of its month",
    "quarter_end": "the end of its quarter",
    "month_start": "the start of the next month",
    "workday": "the next working day",
} | {day.lower(): f"the next {day}" for day in _WEEKDAYS}
_FORMATS = (
    "%Y-%m-%d",
    "%d.%m.%Y",
    "%Y/%m/%d",
    "%m/%d/%Y",
    "%d/%m/%Y",
    "%b %d, %Y",
    "%B %d, %Y",
    "%d %b %Y",
    "%d %B %Y",
)
_DATE = re.compile(r"(\d{1,4}[-./]\d{1,2}[-./]\d{1,4}|\w{3,9} \d{1,2}, \d{4}|\d{1,2} \w{3,9} \d{4})([T ].*)?")
_EPOCH_MILLISECONDS = re.compile(r"[12]\d{12}")
_FURTHEST = 800


@dataclass(frozen=True, kw_only=True)
class DateOffset(FieldCheck):
    days: int = 0
    months: int = 0
    snap: str = ""
    base: str = ""
    """What the offset counts from: the field's own date, TODAY, or another field."""
    day_first: bool = False

    name = "date"
    help = 'Moves a date by days or months (from `base`: "today" or a field), or to `snap`, such as month_end.'
    example = {"field": "closedate", "days": 7}
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, old, new in revision.changed_values(40):
            for day_first in (False, True) if "/" in new else (False,):
                if sent := _read(new, day_first):
                    for check in cls._leading_to(sent[0], revision.before, field, day_first):
                        yield Suggestion(check, old, new, main=False)

    @classmethod
    def _leading_to(cls, sent: date, draft: Draft, field: str, day_first: bool) -> Iterator[DateOffset]:
        others = [name for name in sorted(draft.fields) if name != field and _DATE.fullmatch(draft.value(name)[:40])]
        for base in ["", TODAY, *others[:3]]:
            start = cls(field=field, base=base, day_first=day_first)._start(draft)
            if start is None or abs((sent - start).days) > _FURTHEST:
                continue
            months = 12 * (sent.year - start.year) + sent.month - start.month
            if base or sent != start:
                yield cls(field=field, days=(sent - start).days, base=base, day_first=day_first)
            if months and _plus_months(start, months) == sent:
                yield cls(field=field, months=months, base=base, day_first=day_first)
            for snap in _SNAPS if not base else ():
                if sent != start and _snapped(start, snap) == sent:
                    yield cls(field=field, snap=snap, day_first=day_first)

    def check_params(self) -> None:
        super().check_params()
        require(self.days or self.months or self.snap or self.base, "give days, months, snap or base")
        require(abs(self.days) <= _FURTHEST and abs(self.months) <= 36, "the offset is too large")
        require(not self.snap or self.snap in _SNAPS, f"snap must be one of {', '.join(_SNAPS)}")

    def _start(self, draft: Draft) -> date | None:
        if self.base == TODAY:
            return datetime.fromtimestamp(draft.context.at, UTC).date() if 0 < draft.context.at < 1e10 else None
        read = _read(draft.value(self.base or self.field), self.day_first)
        return read[0] if read else None

    def wanted(self, draft: Draft) -> str | None:
        start, value = self._start(draft), draft.value(self.field)
        own = _read(value, self.day_first)
        if start is None or (value and own is None):
            return None
        moved = _snapped(_plus_months(start, self.months) + timedelta(days=self.days), self.snap)
        if own is None:
            return moved.isoformat()
        return value if moved == own[0] else _write(moved, own[1], value)

    def is_wanted(self, value: str, wanted: str) -> bool:
        return same_day(value, wanted, day_first=self.day_first)

    def obeys(self, draft: Draft) -> bool:
        return self.wanted(draft) == draft.value(self.field)

    def sentence(self) -> str:
        count, unit = (self.months, "month") if self.months else (self.days, "day")
        span = f"{abs(count)} {unit}{'s' * (abs(count) != 1)}"
        if self.base:
            return (
                f"Set {self.label} to {span} {'before' if count < 0 else 'after'} {label_of(self.base)}"
                if count
                else f"Set {self.label} to {label_of(self.base)}"
            )
        moves = [f"{span} {'earlier' if count < 0 else 'later'}"] * bool(count) + [
            f"to {_SNAPS.get(self.snap)}"
        ] * bool(self.snap)
        return f"Move {self.label} {', then '.join(moves)}"

    @property
    def repeats(self) -> bool:
        return not self.base and bool(self.days or self.months)

    @property
    def rank(self) -> float:
        return 0.3 * bool(self.base) + 0.1 * bool(self.days) + 0.05 * self.day_first


def same_day(one: str, other: str, *, day_first: bool) -> bool:
    first, second = _read(one, day_first), _read(other, day_first)
    return first is not None and second is not None and first[0] == second[0]


def _read(value: str, day_first: bool) -> tuple[date, str] | None:
    """A date and its format, which is "" for milliseconds since the epoch."""
    if _EPOCH_MILLISECONDS.fullmatch(value):
        return datetime.fromtimestamp(int(value) / 1000, UTC).date(), ""
    match = _DATE.fullmatch(value) if len(value) <= 40 else None
    for layout in _FORMATS if match else ():
        if match and layout != ("%m/%d/%Y" if day_first else "%d/%m/%Y"):
            with suppress(ValueError):
                day = datetime.strptime(match[1], layout).replace(tzinfo=UTC).date()
                return (day, layout) if 1900 < day.year < 3000 else None
    return None


def _write(day: date, layout: str, old: str) -> str:
    match = _DATE.fullmatch(old)
    if match is None:
        return str(calendar.timegm(day.timetuple()) * 1000 + int(old) % 86_400_000)
    written = day.strftime(layout)
    padded = re.search(r"\b0\d\b", match[1]) or ("%b" not in layout.lower() and not re.search(r"\b\d\b", match[1]))
    return (written if padded else re.sub(r"\b0(\d)\b", r"\1", written)) + (match[2] or "")


def _plus_months(day: date, months: int) -> date:
    year, month = divmod(12 * day.year + day.month - 1 + months, 12)
    return date(year, month + 1, min(day.day, calendar.monthrange(year, month + 1)[1]))


def _snapped(day: date, snap: str) -> date:
    if not snap:
        return day
    if snap == "month_start":
        return day if day.day == 1 else _plus_months(day.replace(day=1), 1)
    if snap.endswith("_end"):
        return _plus_months(day.replace(day=1), 1 + (-day.month % 3 if snap == "quarter_end" else 0)) - timedelta(
            days=1
        )
    if snap == "workday":
        return _snapped(day, "monday") if day.weekday() >= 5 else day
    return day + timedelta(days=(_WEEKDAYS.index(snap.capitalize()) - day.weekday()) % 7)
