"""The audit log. Entries hold ids, names of settings and counts: never mail text."""

from __future__ import annotations

import json
import time
from collections.abc import Iterator
from typing import Any

from athena.model.base import Record, Time, as_time
from athena.store.connection import Store


class AuditEntry(Record):
    seq: int
    at: Time
    actor: str
    action: str
    ref: str | None
    detail: dict[str, Any]


def add(store: Store, actor: str, action: str, ref: str | None = None, **detail: object) -> None:
    store.insert("audit_entries", at=time.time(), actor=actor, action=action, ref=ref, detail=json.dumps(detail))


def latest_seq(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(seq), 0) FROM audit_entries"))


def newest_first(
    store: Store, before: int, limit: int, ref: str | None = None, actor: str | None = None
) -> Iterator[AuditEntry]:
    filters = {column: value for column, value in (("ref", ref), ("actor", actor)) if value is not None}
    where = "".join(f" AND {column} = ?" for column in filters)
    query = f"SELECT * FROM audit_entries WHERE seq < ?{where} ORDER BY seq DESC LIMIT ?"
    for seq, at, by, action, about, detail in store.rows(query, (before, *filters.values(), limit)):
        yield AuditEntry(seq=seq, at=as_time(at), actor=by, action=action, ref=about, detail=json.loads(detail))
