"""An amount that the person rounds."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import ROUND_CEILING, ROUND_FLOOR, ROUND_HALF_UP, Decimal

from athena.checks.base import Suggestion, require
from athena.checks.draft import Draft, Revision
from athena.checks.fields import FieldCheck
from athena.text.numbers import Number, parse_number

_MODES = {"nearest": ROUND_HALF_UP, "up": ROUND_CEILING, "down": ROUND_FLOOR}
_STEPS = (1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 25_000, 50_000, 100_000, 1_000_000)
_AMOUNT = re.compile(r"([^\d-]{0,4})(\d(?:.{0,24}\d)?)(\D{0,5})")


@dataclass(frozen=True, kw_only=True)
class Rounding(FieldCheck):
    step: int
    mode: str = "nearest"

    name = "round"
    help = 'Rounds an amount to a multiple of `step`: to the "nearest", "up" or "down".'
    example = {"field": "amount", "step": 100}
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, old, new in revision.changed_values(40):
            was, now = _amount(old), _amount(new)
            if was is None or now is None or was.value == now.value:
                continue
            fitting = [
                check
                for step in reversed(_STEPS)
                for mode in _MODES
                if not now.value % step
                and (check := cls(field=field, step=step, mode=mode)).rounded(was.value) == now.value
            ]
            for order, check in enumerate(sorted(fitting, key=lambda check: check.rank)[:8]):
                yield Suggestion(check, old, new, main=not order)

    def check_params(self) -> None:
        super().check_params()
        require(self.step > 0, "step must be above 0")
        require(self.mode in _MODES, 'mode must be "nearest", "up" or "down"')

    def rounded(self, value: Decimal) -> Decimal:
        return (value / self.step).to_integral_value(_MODES[self.mode]) * self.step

    def wanted(self, draft: Draft) -> str | None:
        match = _AMOUNT.fullmatch(draft.value(self.field))
        number = parse_number(match[2]) if match else None
        if match is None or number is None or self.rounded(number.value) in (0, number.value):
            return None
        return match[1] + number.like(self.rounded(number.value)) + match[3]

    def is_wanted(self, value: str, wanted: str) -> bool:
        sent, rounded = _amount(value), _amount(wanted)
        return sent is not None and rounded is not None and sent.value == rounded.value

    def sentence(self) -> str:
        way = "to the nearest" if self.mode == "nearest" else f"{self.mode} to the next"
        return f"Round {self.label} {way} {'whole number' if self.step == 1 else f'{self.step:,}'}"

    @property
    def rank(self) -> float:
        return 0.2 * (self.mode != "nearest") + 0.1 * (str(self.step)[0] != "1") + 0.05 / self.step


def _amount(value: str) -> Number | None:
    match = _AMOUNT.fullmatch(value)
    return parse_number(match[2]) if match else None
