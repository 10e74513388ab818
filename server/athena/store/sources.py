"""Sources: whole texts that other records cite."""

from __future__ import annotations

import hashlib

from athena.model.base import as_time
from athena.model.knowledge import Source
from athena.store.connection import Store


def content_hash(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def add(store: Store, source: Source, instance_id: str | None = None) -> int:
    columns = source.model_dump(by_alias=False) | {"captured_at": source.captured_at.timestamp()}
    return store.insert("sources", instance_id=instance_id, **columns)


def get(store: Store, source_id: str) -> Source | None:
    row = store.row("SELECT * FROM sources WHERE id = ? AND access_state != 'revoked'", (source_id,))
    return None if row is None else Source.model_validate({**dict(row), "captured_at": as_time(row["captured_at"])})
