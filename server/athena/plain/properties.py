"""Typed rules about one property of a CRM record: "Keep Discount to at most 5", "Set Priority to High"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from athena.checks.base import Check
from athena.checks.kinds.value import ValueMap
from athena.plain import figures
from athena.plain.said import Said

_VALUE = r"[“\"]?(?P<{}>[^“”\",;]{{1,60}}?)[”\"]?"
_FURTHER = re.compile(r"(?i)\b(?:if|when|unless|except|for|only|on)\b")


class Property(NamedTuple):
    name: str
    unit: str = ""


def read(words: str, by_label: Mapping[str, Property]) -> Check | None:
    """None unless the check does all that the words say."""
    words = re.sub(r"(?<=%) off\b", " discount", words.strip().rstrip(".!"))
    for label in sorted(by_label, key=len, reverse=True):
        named = rf"(?:the )?(?<!\w){re.escape(label)}s?(?!\w)"
        if re.search(named, words, re.IGNORECASE):
            rest = Said.typed(re.sub(named, " ", words, count=1, flags=re.IGNORECASE))
            return figures.bare_limit(rest, *by_label[label]) or _value(words, named, by_label[label].name)
    return None


def _value(words: str, named: str, name: str) -> Check | None:
    old, new = _VALUE.format("old"), _VALUE.format("to")
    match = re.fullmatch(rf"(?i)(?:always )?(?:set|change) {named}(?: from {old})? to {new}", words)
    if match is None or match["old"] == match["to"] or _FURTHER.search(match["to"]):
        return None
    return ValueMap(field=name, old=match["old"], to=match["to"])
