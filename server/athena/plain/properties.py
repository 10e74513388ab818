"""Typed rules about one property of a CRM record: "Keep Discount to at most 5", "Set Priority to High"."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from athena.checks.base import Check
from athena.checks.describe import validate
from athena.checks.kinds.date import DateOffset
from athena.checks.kinds.limit import Limit
from athena.checks.kinds.round import Rounding
from athena.checks.kinds.value import ValueMap
from athena.checks.stages import is_stage
from athena.checks.values import Condition, Definition
from athena.plain import figures
from athena.plain.said import Said
from athena.text.numbers import typed_figure

_IT = "‹it›"
"""Stands for the property's label."""
_SUM = r"[$€£]?(\d{1,12}(?:,\d{3}){0,3}(?:\.\d{1,4})?)(k)?%?"
_VALUE = r"[“\"]?((?:(?!\b(?:if|when|unless|except|for|only|on|not)\b)[^“”\",;]){1,60}?)[”\"]?"
_SIDE = r"(?:(over|above|more than)|under|below|less than)"
_ROUNDS = rf"round {_IT} (?:(up|down) )?to the (?:nearest|next) (?:(whole number|ten|hundred|thousand)|{_SUM})"
_MOVES = rf"(?:move|push|shift) {_IT} (?:by )?(\d{{1,3}}|an?|one) (day|week|month)s? (later|earlier)"
_SNAPS = rf"move {_IT} to the end of (?:its|the) (month|quarter)"
_STEPS = {"whole number": 1, "ten": 10, "hundred": 100, "thousand": 1000}


class Property(NamedTuple):
    name: str
    unit: str = ""
    values: frozenset[str] = frozenset()
    """Those that it has been seen to have."""


class PropertyRule(NamedTuple):
    checks: list[Check]
    """Empty unless they do all that the words say."""
    when: tuple[Condition, ...] = ()


def read(words: str, by_label: Mapping[str, Property]) -> PropertyRule | None:
    """None if the words name no property."""
    words = re.sub(r"(?<=%) off\b", " discount", " ".join(words.split()).rstrip(".!"))
    words = re.sub(rf"(?i) (?:for|on) deals (?={_SIDE} )", " when amount is ", words)
    main, *limits = re.split(r"(?i),? (when|if|unless|except when) ", words)
    named = _named(main, by_label)
    if named is None:
        return None
    when = [_condition(link, clause, by_label) for link, clause in zip(limits[::2], limits[1::2], strict=True)]
    found = PropertyRule(_checks(*named), tuple(filter(None, when)))
    try:
        for check in found.checks:
            validate(Definition("crm", check.as_check(), found.when))
    except ValueError:
        return PropertyRule([])
    return found if all(when) else PropertyRule([])


def _named(words: str, by_label: Mapping[str, Property]) -> tuple[str, Property] | None:
    for label in sorted(by_label, key=len, reverse=True):
        marked, count = re.subn(rf"(?i)(?:\bthe )?(?<!\w){re.escape(label)}s?(?!\w)", _IT, words, count=1)
        if count:
            return marked, by_label[label]
    return None


def _condition(link: str, clause: str, by_label: Mapping[str, Property]) -> Condition | None:
    words, own = _named(clause, by_label) or ("", Property(""))
    negated = link.lower() not in ("when", "if")
    if match := _match(rf"{_IT} is {_SIDE} {_SUM}", words):
        return Condition(f"{'above' if match[1] else 'below'}:{own.name}", str(_sum(*match.group(2, 3))), negated)
    match = _match(rf"{_IT} is (?!{_SIDE} |at ){_VALUE}", words)
    return match and Condition(f"field:{own.name}", _as_seen(match[2], own) or match[2], negated)


def _checks(words: str, own: Property) -> list[Check]:
    field, unit, _ = own
    words = re.sub(r"(?i)^always ", "", words)
    if match := _match(rf"(?:keep {_IT}|{_IT} (?:must|should) be) between {_SUM} and {_SUM}", words):
        bounds = zip(("min", "max"), sorted([_sum(*match.group(1, 2)), _sum(*match.group(3, 4))]), strict=True)
        return [Limit(field=field, bound=bound, value=value, unit=unit) for bound, value in bounds]
    if match := _match(_ROUNDS, words):
        step = _STEPS[match[2].lower()] if match[2] else _sum(*match.group(3, 4))
        return [Rounding(field=field, step=step, mode=(match[1] or "nearest").lower())] if isinstance(step, int) else []
    if match := _match(_MOVES, words.lower()):
        count = (int(match[1]) if match[1].isdecimal() else 1) * (1 if match[3] == "later" else -1)
        days, months = {"day": (count, 0), "week": (7 * count, 0), "month": (0, count)}[match[2]]
        return [DateOffset(field=field, days=days, months=months)]
    if match := _match(_SNAPS, words.lower()):
        return [DateOffset(field=field, snap=f"{match[1]}_end")]
    limit = figures.bare_limit(Said.typed(words.replace(_IT, " ")), field, unit)
    return [limit] if limit else _value(words, own)


def _value(words: str, own: Property) -> list[Check]:
    """Only one that is quoted or known: "should be capitalized" gives none. A stage is only moved from a named one."""
    match = _match(
        rf"(?:(?:set|change) {_IT}(?: from {_VALUE})? to|{_IT} (?:should|must) (?:always )?be) {_VALUE}", words
    )
    if match is None or (is_stage(own.name) and not match[1]):
        return []
    to = _as_seen(match[2], own) or (match[2] if words.endswith(("”", '"')) else None)
    return [ValueMap(field=own.name, old=match[1] and (_as_seen(match[1], own) or match[1]), to=to)] if to else []


def _as_seen(value: str, own: Property) -> str | None:
    return min((each for each in own.values if each.lower() == value.lower()), default=None)


def _match(pattern: str, words: str) -> re.Match[str] | None:
    return re.fullmatch(pattern, words, re.IGNORECASE)


def _sum(digits: str, thousands: str | None) -> float:
    return typed_figure(digits, in_thousands=bool(thousands))
