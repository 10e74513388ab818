"""Long account or policy numbers, of which the person gives only the last digits."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.notation import Notation

_LEADS = ("ending in ", "ending ", "****", "***", "xxxx", "XXXX", "...", "…")

_ACCOUNT = re.compile(
    r"(?:(?i:account|acct\.?|policy|card|plan|membership|contract)|\b[A-Z]{3,5}),?(?: number| no\.)?(?: is|:|,)? \(?$"
)
_TO_PAY_INTO = re.compile(r"(?i)\b(?:wire|pay|remit|transfer|send)\b[^.]*\b(?:in)?to\b[^.]*$")
"""The reader needs all of such a number."""


@dataclass(frozen=True, kw_only=True)
class Mask(Notation):
    lead: str
    digits: int

    name = "mask"
    help = 'Shortens a long account number to its last digits (2 to 4), after a lead such as "ending in ".'
    example = {"lead": "ending in ", "digits": 4}
    patterns = (re.compile(r"(?<![\w$€£+.,/#-])(?:[A-Z]{1,3}-)?\d{6,19}(?![\w-]|[.,]\d| ?[€%])"),)
    caution = "Check that this is an account number, and that the reader does not need all of it."

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        return [cls(lead=lead, digits=digits) for lead in _LEADS for digits in (4, 3, 2)]

    def check_params(self) -> None:
        super().check_params()
        require(self in self.styles(""), f"lead must be one of {_LEADS}, and digits from 2 to 4")

    def written(self, value: re.Match[str]) -> str:
        lead = value.string[max(value.start() - 60, 0) : value.start()]
        is_private = _ACCOUNT.search(lead) and not _TO_PAY_INTO.search(lead)
        return self.lead + value[0][-self.digits :] if is_private else value[0]

    def sentence(self) -> str:
        return f"Shorten long account numbers, like {quoted(self.lead + '1234'[: self.digits])}"
