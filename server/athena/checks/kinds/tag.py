"""Words that the person puts after every price or time, such as "+ VAT" or a time zone."""

from __future__ import annotations

import re
from collections.abc import Hashable
from dataclasses import dataclass
from typing import Self

from athena.checks.base import quoted, require
from athena.checks.kinds.clock import TWELVE_HOURS
from athena.checks.notation import Notation

_TAGS = {
    "price": re.compile(
        r" ?(?:\+ ?|plus |(?:ex|excl|inc|incl)\.? |(?:ex|in)cluding |before )(?:VAT|GST|HST|IVA|tax(?:es)?)\b"
        r"| (?:USD|CAD|AUD|NZD|SGD|net|netto|HT|TTC)\b"
    ),
    "time": re.compile(
        r" (?:[ECMPA][SD]?T|GMT|UTC|BST|CES?T|AE[SD]T|IST|SGT|Eastern|Central|Mountain|Pacific|UK time)\b"
    ),
}
_OTHER_ZONE = re.compile(r" \(?(?:[A-Z]{2,4}|\w+ time)\b")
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
    sensitive = True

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
        has_one = any(tags.match(value.string, value.end()) for tags in (_TAGS[self.what], _OTHER_ZONE))
        return value[0] if has_one or (value.re is _PRICE) != (self.what == "price") else f"{value[0]} {self.words}"

    def sentence(self) -> str:
        return f"Put {quoted(self.words)} after a {self.what}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.what)
