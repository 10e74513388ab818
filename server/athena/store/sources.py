"""Sources: whole texts that other records cite."""

from __future__ import annotations

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, fields

from athena.model.base import DAY, Visibility, as_time
from athena.model.knowledge import AccessState, Source, SourceKind
from athena.store.connection import Store


def content_hash(content: str) -> str:
    return hashlib.sha256(content.encode()).hexdigest()


def add(store: Store, source: Source, instance_id: str | None = None) -> int:
    columns = source.model_dump(by_alias=False) | {"captured_at": source.captured_at.timestamp()}
    return store.insert("sources", instance_id=instance_id, **columns)


def get(store: Store, source_id: str) -> Source | None:
    row = store.row("SELECT * FROM sources WHERE id = ? AND access_state != 'revoked'", (source_id,))
    return None if row is None else Source.model_validate({**dict(row), "captured_at": as_time(row["captured_at"])})


def texts_of_instance(store: Store, instance_id: str) -> list[str]:
    return store.column("SELECT content FROM sources WHERE instance_id = ?", (instance_id,))


@dataclass(frozen=True)
class AddedSource:
    """A source that the owner added, without its text."""

    seq: int
    id: str
    kind: SourceKind
    title: str
    content_hash: str
    origin: str
    captured_at: float
    access_state: AccessState
    visibility: Visibility
    replaced: bool
    last_used_at: float | None
    file_path: str | None
    file_hash: str | None


_ADDED = f"""SELECT {", ".join(field.name for field in fields(AddedSource))}
    FROM added_sources JOIN sources ON id = source_id"""


def note_added(store: Store, source_id: str, file_path: str | None, file_hash: str | None) -> None:
    store.execute(
        """INSERT INTO added_sources (source_id, file_path, file_hash) VALUES (?, ?, ?)
        ON CONFLICT DO UPDATE SET file_path = excluded.file_path, file_hash = excluded.file_hash""",
        (source_id, file_path, file_hash),
    )


def note_example(store: Store, source_id: str) -> None:
    store.insert("added_sources", source_id=source_id, is_example=True)


def added(store: Store, source_id: str) -> AddedSource | None:
    row = store.row(f"{_ADDED} WHERE id = ?", (source_id,))
    return None if row is None else AddedSource(*row)


def versions(store: Store, origin: str) -> list[AddedSource]:
    """All that was added from one place and not revoked, the latest first."""
    query = f"{_ADDED} WHERE origin = ? AND instance_id IS NULL AND access_state != 'revoked' ORDER BY seq DESC"
    return [AddedSource(*row) for row in store.rows(query, (origin,))]


def current(store: Store, after: int = 0) -> Iterator[AddedSource]:
    """The latest version of each, revoked ones too, oldest first."""
    return (AddedSource(*row) for row in store.rows(f"{_ADDED} WHERE seq > ? AND NOT replaced ORDER BY seq", (after,)))


def set_access(store: Store, source_id: str, access_state: AccessState, visibility: Visibility) -> None:
    query = "UPDATE sources SET access_state = ?, visibility = ? WHERE id = ?"
    store.execute(query, (access_state, visibility, source_id))


def mark_replaced(store: Store, source_id: str) -> None:
    store.execute("UPDATE added_sources SET replaced = 1 WHERE source_id = ?", (source_id,))


def mark_used(store: Store, source_id: str, now: float) -> None:
    """To the day, so that most briefs write nothing."""
    query = "UPDATE added_sources SET last_used_at = ? WHERE source_id = ? AND coalesce(last_used_at, 0) < ?"
    store.execute(query, (now, source_id, now - DAY))
