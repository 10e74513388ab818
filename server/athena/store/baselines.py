"""Drafts as they arrived, kept so that a reload or restart does not lose them."""

from __future__ import annotations

import json
from typing import Any

from athena.model.base import DAY
from athena.store.connection import Store

_KEPT_FOR = 30 * DAY


def put(store: Store, draft_key: str, baseline: dict[str, Any], now: float) -> None:
    text = json.dumps(baseline, ensure_ascii=False)
    store.execute("INSERT OR REPLACE INTO baselines VALUES (?, ?, ?)", (draft_key, now + _KEPT_FOR, text))


def get(store: Store, draft_key: str, now: float) -> dict[str, Any] | None:
    text = store.value("SELECT baseline FROM baselines WHERE draft_key = ? AND expires_at > ?", (draft_key, now))
    return None if text is None else dict(json.loads(text))


def drop(store: Store, draft_key: str) -> None:
    store.execute("DELETE FROM baselines WHERE draft_key = ?", (draft_key,))


def drop_expired(store: Store, now: float) -> None:
    store.execute("DELETE FROM baselines WHERE expires_at <= ?", (now,))
