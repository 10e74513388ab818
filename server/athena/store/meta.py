"""Single named values, the settings among them."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from athena.model.settings import Settings
from athena.store.connection import Store


def get(store: Store, name: str, default: Any = None) -> Any:
    found = store.value("SELECT value FROM meta WHERE name = ?", (name,))
    return default if found is None else found


def put(store: Store, name: str, value: str | bytes | float) -> None:
    store.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))


def settings(store: Store) -> Settings:
    return _parse_settings(get(store, "settings", "{}"))


def save_settings(store: Store, changed: Settings) -> None:
    put(store, "settings", changed.model_dump_json(exclude_defaults=True))


@lru_cache(maxsize=1)
def _parse_settings(text: str) -> Settings:
    return Settings.model_validate_json(text)
