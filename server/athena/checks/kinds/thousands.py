"""Sums of money that the person shortens to thousands, or writes out."""

from __future__ import annotations

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.notation import Notation


@dataclass(frozen=True, kw_only=True)
class Thousands(Notation):
    mark: str
    tenths: bool = False

    name = "thousands"
    help = 'Writes $48,000 as $48K (mark K or k), with tenths $1,500 as $1.5K, or with mark "" in full. Never rounds.'
    example = {"mark": "K"}
    patterns = (
        re.compile(r"(?P<sign>[$€£])(?P<full>[1-9]\d{0,2},\d00)(?P<short>)(?![.,]?\d| ?[-–] ?\d| to \d)"),
        re.compile(r"(?P<sign>[$€£])(?P<full>)(?P<short>[1-9]\d{0,2}(?:\.\d)?)[kK]\b"),
    )

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        return [*(cls(mark=mark, tenths=tenths) for mark in "Kk" for tenths in (False, True)), cls(mark="")]

    def check_params(self) -> None:
        super().check_params()
        require(self.mark in ("K", "k", ""), 'mark must be K, k or ""')

    def written(self, value: re.Match[str]) -> str:
        thousands = Decimal(value["short"] or value["full"].replace(",", "."))
        if not self.mark:
            return f"{value['sign']}{thousands * 1000:,.0f}"
        if thousands % 1 and not (self.tenths or value["short"]):
            return value[0]
        return f"{value['sign']}{thousands.normalize():f}{self.mark}"

    def sentence(self) -> str:
        if not self.mark:
            return f"Write sums in full, like {quoted('$48,000')}"
        return f"Write sums like {quoted('$48' + self.mark)}" + f" and {quoted('$1.5' + self.mark)}" * self.tenths
