"""The log of questions shown, answered and dismissed."""

from __future__ import annotations

from athena.model.probes import LogEntry
from athena.store import meta
from athena.store.connection import Store


def add(store: Store, entry: LogEntry) -> None:
    seq = store.insert("probe_log", **entry._asdict())
    if entry.action == "reset":
        meta.put(store, "probe_log_reset", seq)


def has(store: Store, probe_id: str, action: str) -> bool:
    return bool(store.value("SELECT 1 FROM probe_log WHERE probe_id = ? AND action = ?", (probe_id, action)))


def version(store: Store, at: float) -> tuple[int | None, float | None]:
    """Changes whenever `until` would give other entries."""
    query = "SELECT (SELECT max(seq) FROM probe_log), (SELECT max(at) FROM probe_log WHERE at <= ?)"
    (row,) = store.rows(query, (at,))
    return row[0], row[1]


def until(store: Store, at: float, limit: int) -> list[LogEntry]:
    """The latest entries up to that time and since the last reset, oldest first."""
    query = """SELECT at, action, probe_id, kind, site FROM probe_log INDEXED BY probe_log_by_time
        WHERE at <= ? AND seq > ? ORDER BY at DESC, seq DESC LIMIT ?"""
    return [LogEntry(*row) for row in reversed(store.rows(query, (at, _last_reset(store), limit)))]


def shown_between(store: Store, start: float, end: float) -> list[float]:
    query = """SELECT at FROM probe_log INDEXED BY probe_log_by_time
        WHERE at > ? AND at < ? AND action = 'shown' AND seq > ? ORDER BY at"""
    return store.column(query, (start, end, _last_reset(store)))


def _last_reset(store: Store) -> int:
    return int(meta.get(store, "probe_log_reset", 0))
