"""Checks a store's structure and links. Every page that is read is authenticated."""

from __future__ import annotations

from contextlib import closing

from athena.store.connection import Store, StoreError


def problems_of(store: Store) -> list[str]:
    try:
        problems = [line for line in store.column("PRAGMA integrity_check(20)") if line != "ok"]
        orphans = set(store.column("PRAGMA foreign_key_check"))
    except StoreError as error:
        return [str(error)]
    return problems + [f"{table} refers to a record that is missing" for table in sorted(orphans)]


def problems_in_file(path: str, key: bytes) -> list[str]:
    """Through a connection of its own, so it can run in a thread beside the service."""
    with closing(Store(path, key)) as store:
        return problems_of(store)
