"""Reading every row that holds words, erasing rows, and leaving no copy of them in the files."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any

from athena.model.errors import AthenaError
from athena.store import meta
from athena.store.connection import Row, Store, StoreError
from athena.store.erasure_map import FINGERPRINTS
from athena.store.schema import migration_copy

Key = tuple[Any, ...]

_BATCH = 25
_UNFINISHED = "erasure_unfinished"


def scan(
    store: Store, table: str, columns: Sequence[str], where: str = "true", params: Sequence[object] = ()
) -> Iterator[tuple[Key, Row]]:
    """Each row's key and columns. No cursor stays open, so other requests may write in between."""
    names = _key_columns(store, table)
    key, selected = ", ".join(names), ", ".join([*names, *columns])
    last: Key = ()
    while True:
        after = f"({key}) > ({', '.join('?' * len(last))})" if last else "true"
        query = f"SELECT {selected} FROM {table} WHERE {after} AND ({where}) ORDER BY {key} LIMIT {_BATCH}"
        rows = store.rows(query, (*last, *params))
        for row in map(tuple, rows):
            last = row[: len(names)]
            yield last, row[len(names) :]
        if len(rows) < _BATCH:
            return


def instances_between(store: Store, since: float, until: float) -> list[str]:
    return store.column("SELECT id FROM instances WHERE observed_at BETWEEN ? AND ?", (since, until))


def written_rules_notes(store: Store) -> list[str]:
    """The notes that stand as evidence for rules that the owner or their team wrote. They are not mail."""
    return store.column(
        """SELECT DISTINCT instances.id FROM rule_evidence JOIN instances ON instances.id = instance_id
        WHERE role = 'origin' AND kind = 'manual_note' AND event ->> 'sensorId' IN ('sen_owner', 'sen_team')"""
    )


def same_draft(store: Store, instance_id: str) -> list[str]:
    """The instance, its draft's other versions, and the overrides that were made on that draft."""
    row = store.row("SELECT draft_key, kind, event ->> 'briefId' FROM instances WHERE id = ?", (instance_id,))
    if row is None:
        return []
    draft_key, kind, brief_id = row
    found = [instance_id, *store.column("SELECT id FROM instances WHERE draft_key = ?", (draft_key,))]
    if brief_id and kind != "override":
        query = "SELECT id FROM instances WHERE kind = 'override' AND event ->> 'briefId' = ?"
        found += store.column(query, (brief_id,))
    return found


def source_place(store: Store, source_id: str) -> tuple[Key, str | None] | None:
    """A source's key, and the instance whose text it holds."""
    row = store.row("SELECT seq, instance_id FROM sources WHERE id = ?", (source_id,))
    return None if row is None else ((row["seq"],), row["instance_id"])


def objects_without(store: Store, instance_ids: Collection[str], alias_keys: Collection[Key]) -> list[Key]:
    """The people and companies that would be left with no alias."""
    query = """WITH going AS MATERIALIZED (SELECT seq FROM instances WHERE id IN (SELECT value FROM json_each(?)))
        SELECT object_seq FROM aliases GROUP BY object_seq HAVING min(
            seq IN (SELECT value ->> 0 FROM json_each(?)) OR NOT kept AND NOT EXISTS (
                SELECT 1 FROM alias_evidence WHERE alias_seq = aliases.seq AND +instance_seq NOT IN going))"""
    return [tuple(row) for row in store.rows(query, (json.dumps(list(instance_ids)), json.dumps(list(alias_keys))))]


def erase_instance(store: Store, instance_id: str) -> None:
    store.execute("DELETE FROM instances WHERE id = ?", (instance_id,))


def erase_row(store: Store, table: str, key: Key) -> None:
    store.execute(f"DELETE FROM {table} WHERE {_keyed(store, table)}", key)


def blank_row(store: Store, table: str, key: Key, columns: Sequence[str]) -> None:
    """Decisions refuse updates, so the row is erased and written again without its words."""
    if row := store.row(f"SELECT * FROM {table} WHERE {_keyed(store, table)}", key):
        erase_row(store, table, key)
        store.insert(table, **{**dict(row), **dict.fromkeys(columns)})


def begin(store: Store) -> None:
    """Notes that `finish` is owed, so that a service that is killed before it still does it at its next start."""
    with store.transaction():
        meta.put(store, _UNFINISHED, 1)


def is_unfinished(store: Store) -> bool:
    return bool(meta.get(store, _UNFINISHED))


def drop_fingerprints(store: Store) -> None:
    with store.transaction():
        for table in FINGERPRINTS:
            store.execute(f"DELETE FROM {table}")


def finish(store: Store) -> None:
    """Rewrites the file. `secure_delete` alone leaves copies of rows that SQLite once moved between pages."""
    store.drop_caches()
    Path(migration_copy(store.path)).unlink(missing_ok=True)
    try:
        store.execute("VACUUM")
    except StoreError as error:
        store.truncate_wal()
        raise _left_copies(f"it could not be rewritten ({error}). That takes free space of its own size") from error
    store.execute("PRAGMA shrink_memory")
    if store.value("PRAGMA wal_checkpoint(TRUNCATE)"):
        raise _left_copies("another program has it open. Close that program")
    with store.transaction():
        meta.put(store, _UNFINISHED, 0)


def parsed(text: str | None) -> Any:
    return None if text is None else json.loads(text)


def _left_copies(cause: str) -> AthenaError:
    message = f"The records are erased, but copies may remain in the store's file, because {cause}. Then forget again."
    return AthenaError("unavailable", message)


def _key_columns(store: Store, table: str) -> list[str]:
    return store.column("SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk", (table,)) or ["rowid"]


def _keyed(store: Store, table: str) -> str:
    return " AND ".join(f"{name} = ?" for name in _key_columns(store, table))
