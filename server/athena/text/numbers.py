"""Numbers as people write them: 1,200.50 and 1.200,50 alike."""

from __future__ import annotations

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

_NUMBER = re.compile(r"(\d{1,15}|[1-9]\d{0,2}(?:([,. '\u00a0\u202f])\d{3})(?:\2\d{3}){0,3})(?:([.,])(\d{1,6}))?")
_GROUPED = re.compile(r"([1-9]\d{0,2}(?:([,. '\u00a0\u202f])\d{3})(?:\2\d{3}){0,3})(?:(?!\2)([.,])(\d{1,6}))?")
_AMOUNT = re.compile(r"(?:[A-Z]{0,3}[$€£¥₹]? ?)(\d[\d,.' \u00a0\u202f]{0,24}?) ?(?:[%$€£]|[A-Z]{3})?")


class Number(NamedTuple):
    value: Decimal
    group: str
    point: str
    places: int

    def like(self, value: Decimal, places: int | None = None) -> str:
        """Another value, written in this number's style, with the places that it needs unless they are given."""
        written = f"{value.normalize():,f}" if places is None else f"{value:,.{places}f}"
        point = self.point or ("," if self.group == "." else ".")
        return written.translate({ord(","): self.group, ord("."): point})


def parse_number(text: str) -> Number | None:
    match = _GROUPED.fullmatch(text) or _NUMBER.fullmatch(text)
    if match is None:
        return None
    whole, group, point, fraction = (part or "" for part in match.groups())
    digits = whole.replace(group, "") if group else whole
    return Number(Decimal(f"{digits}.{fraction or 0}"), group, point, len(fraction))


@lru_cache(maxsize=1024)
def amount_in(value: str) -> Decimal | None:
    """What a field holds, if that is a number with at most a sign or a currency beside it."""
    match = _AMOUNT.fullmatch(value.strip())
    number = match and parse_number(match[1])
    return number.value if number else None


def typed_figure(digits: str, *, in_thousands: bool = False) -> float:
    """As people type one in an English rule: "1,500", "2.5", or the "48" of "48k"."""
    return plain(Decimal(digits.replace(",", "")) * (1000 if in_thousands else 1))


def plain(value: Decimal) -> float:
    """As a param: a whole number where it is one."""
    return int(value) if value == int(value) else float(value)
