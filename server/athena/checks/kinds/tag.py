"""Words that the person puts after every price or time, such as "+ VAT" or a time zone."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.kinds.clock import TWELVE_HOURS
from athena.checks.notation import Notation
from athena.text.lexicon import TAX_WORDS
from athena.text.tokens import keys_of

_TAGS = {
    "price": re.compile(
        r" ?(?:\+ ?|plus |(?:ex|excl|inc|incl)\.? |(?:ex|in)cluding |before )(?:VAT|GST|HST|IVA|tax(?:es)?)\b"
        r"| (?:USD|CAD|AUD|NZD|SGD|net|netto|HT|TTC)\b"
    ),
    "time": re.compile(
        r" (?:[ECMPA][SD]?T|GMT|UTC|BST|CES?T|AE[SD]T|IST|SGT|Eastern|Central|Mountain|Pacific|UK time)\b"
    ),
}
_DOUBTS = {
    "price": re.compile(r"\b(?:VAT|GST|HST|IVA|USD|[CA][AU]D|NZD|SGD|HT|TTC|[Tt]ax(?:es)?|gross|net(?:to)?)\b"),
    "time": re.compile(
        r"\b(?:[A-Z]{1,3}T|UTC|[A-Z]\w+ time|your time|local|Eastern|Central|Mountain|Pacific)\b|[mM]\.? in [A-Z]"
    ),
}
"""With one of these within `_REACH` characters, the tag could be false."""
_REACH = 2000
_PAID = re.compile(r"(?i)\b(?:refund|paid|payment|received|credit|sav(?:e|ing)|deposit|balance)")
_PRICE = re.compile(r"[$€£]\d+(?:[.,]\d+)*+[kK]?(?!\w|/| ?[-–] ?[$€£\d]| (?:to [$€£]|[mb]illion))")


@dataclass(frozen=True, kw_only=True)
class Tag(Notation):
    what: str
    words: str

    name = "tag"
    help = 'Puts a note on tax or currency after each "price", or a zone after each "time".'
    example = {"what": "price", "words": "+ VAT"}
    patterns = (_PRICE, TWELVE_HOURS)
    adds = True
    caution = "Check that the note is true of this price or time."

    @classmethod
    def styles(cls, following: str) -> list[Self]:
        return [cls(what=what, words=tag[0].strip()) for what, tags in _TAGS.items() if (tag := tags.match(following))]

    def check_params(self) -> None:
        super().check_params()
        require(self.what in _TAGS, 'what must be "price" or "time"')
        require(
            _TAGS[self.what].fullmatch(f" {self.words}"), "words must be a known note on tax, currency or time zone"
        )

    def written(self, value: re.Match[str]) -> str:
        raw, is_price = value.string, value.re is _PRICE
        is_tagged = raw[value.end() : value.end() + 100].lstrip().startswith(self.words)
        is_tax = is_price and not TAX_WORDS.isdisjoint(keys_of(self.words))
        is_settled = is_tax and _PAID.search(raw[max(value.start() - 60, 0) : value.end()].rpartition(". ")[2])
        if is_tagged or is_settled or is_price != (self.what == "price"):
            return value[0]
        around = raw[max(value.start() - _REACH, 0) : value.end() + _REACH].replace(self.words, "")
        return value[0] if _DOUBTS[self.what].search(around) else f"{value[0]} {self.words}"

    def sentence(self) -> str:
        return f"Put {quoted(self.words)} after a {self.what}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.what)
