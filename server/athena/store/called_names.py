"""What the person has called each address."""

from __future__ import annotations

from collections.abc import Iterable

from athena.store.connection import Store
from athena.store.instances import StoredInstance


def add(store: Store, instance: StoredInstance, address: str, name: str) -> None:
    store.execute(
        "INSERT OR REPLACE INTO called_names VALUES (?, ?, ?, ?)",
        (address.lower(), instance.observed_at, instance.id, name),
    )


def latest(store: Store, addresses: Iterable[str]) -> dict[str, str]:
    query = "SELECT name FROM called_names WHERE address = ? ORDER BY observed_at DESC LIMIT 1"
    names = {address.lower(): store.value(query, (address.lower(),)) for address in addresses}
    return {address: name for address, name in names.items() if name}
