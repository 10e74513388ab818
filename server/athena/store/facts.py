"""The properties and relations of people and companies."""

from __future__ import annotations

from dataclasses import dataclass, field, fields

from athena.model.base import new_id
from athena.store.connection import Store
from athena.store.objects import MEMBERS

_MOST_FACTS = 500


@dataclass(frozen=True)
class StoredFact:
    object_seq: int
    attribute: str
    value: str
    valid_from: float
    valid_until: float | None = None
    target_seq: int | None = None
    instance_id: str | None = None
    alias_seq: int | None = None
    source_id: str | None = None
    first_line: int | None = None
    last_line: int | None = None
    confirmed: bool = False
    id: str = field(default_factory=lambda: new_id("fct"))


_FACTS = f"SELECT {', '.join(column.name for column in fields(StoredFact))} FROM facts"


def add(store: Store, fact: StoredFact) -> int:
    return store.insert("facts", **vars(fact))


def get(store: Store, fact_id: str) -> StoredFact | None:
    row = store.row(f"{_FACTS} WHERE id = ?", (fact_id,))
    return None if row is None else StoredFact(*row)


def confirm(store: Store, fact_id: str) -> None:
    store.execute("UPDATE facts SET confirmed = 1 WHERE id = ?", (fact_id,))


def remove(store: Store, fact_id: str) -> None:
    store.execute("DELETE FROM facts WHERE id = ?", (fact_id,))


def about(store: Store, object_seq: int) -> list[StoredFact]:
    """Oldest first."""
    query = f"{_FACTS} WHERE object_seq IN {MEMBERS} ORDER BY valid_from, seq"
    return [StoredFact(*row) for row in store.rows(query, (object_seq,))]


def is_known(store: Store, fact: StoredFact) -> bool:
    """Whether the object's latest word on this attribute by then says the same, or this instance has had its say."""
    query = """SELECT (value = ?4 AND target_seq IS ?5) OR instance_id = ?6 FROM facts
        WHERE object_seq = ?1 AND attribute = ?2 AND valid_from <= ?3 AND source_id IS NULL
        ORDER BY valid_from DESC, seq DESC LIMIT 1"""
    given = (fact.object_seq, fact.attribute, fact.valid_from, fact.value, fact.target_seq, fact.instance_id)
    return bool(store.value(query, given))


def subjects_related_to(store: Store, target_seq: int) -> list[int]:
    query = f"SELECT DISTINCT object_seq FROM facts WHERE target_seq IN {MEMBERS}"
    return store.column(query, (target_seq,))


def citing_sources(store: Store) -> list[StoredFact]:
    return [StoredFact(*row) for row in store.rows(f"{_FACTS} WHERE source_id IS NOT NULL LIMIT ?", (_MOST_FACTS,))]
