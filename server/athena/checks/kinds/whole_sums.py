"""Round sums of money, which the person writes without their empty cents."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Self

from athena.checks.base import quoted
from athena.checks.notation import Notation


@dataclass(frozen=True, kw_only=True)
class WholeSums(Notation):
    name = "whole_sums"
    help = "Writes $40.00 as $40."
    example = {}
    patterns = (re.compile(r"(?P<whole>[$€£]\d{1,9}(?:,\d{3})*)\.00(?![.,]?\d)"),)

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        return [cls()]

    def written(self, value: re.Match[str]) -> str:
        return value["whole"]

    def sentence(self) -> str:
        return f"Write {quoted('$40')}, not {quoted('$40.00')}"
