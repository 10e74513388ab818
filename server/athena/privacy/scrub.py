"""Finds personal details in text."""

from __future__ import annotations

import re

from athena.store.connection import Store

_DETAIL = re.compile(r"@\w|https?://|www\.|\d[\d ()./-]{6,}\d")


def has_personal_detail(store: Store, text: str) -> bool:
    return _DETAIL.search(text) is not None
