"""The words that a check took from mail."""

from __future__ import annotations

import re

from athena.checks.catalogue import compiled
from athena.checks.values import CheckSpec

_OWN_PARAMS = frozenset(
    {"field", "language", "kind", "place", "gap", "case", "title", "bound", "unit", "other", "phrases"}
)
_SLOT = re.compile(r"\{[^{}]{0,40}\}")
_WORD = re.compile(r"[^\W_]+")


def quotations(check: CheckSpec) -> list[str]:
    """Without their slots, such as {first_name}."""
    if not compiled(check).quotes_mail:
        return []
    values = (value for name, value in check.params.items() if name not in _OWN_PARAMS and isinstance(value, str))
    return [text for value in values if _WORD.search(text := _SLOT.sub(" ", value))]


def words_in(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(_SLOT.sub(" ", text).casefold()))
