"""What the owner has said of people and companies, as against what was seen in captures."""

from __future__ import annotations

from athena.store import facts
from athena.store.connection import Row, Store
from athena.store.facts import StoredFact

_STATED = "instance_id IS NULL AND alias_seq IS NULL"


def touched_objects(store: Store, after: int, limit: int) -> list[Row]:
    """The `seq`, `kind` and `visibility` of those that the owner added or shared, before any merge."""
    query = """SELECT seq, kind, visibility FROM objects WHERE seq > ?
        AND (visibility != 'user_private' OR EXISTS (SELECT 1 FROM aliases WHERE object_seq = objects.seq AND kept))
        ORDER BY seq LIMIT ?"""
    return store.rows(query, (after, limit))


def own_aliases(store: Store, object_seq: int) -> list[Row]:
    """Its `kind`, `value`, `first_seen_at` and `kept`, the one that identifies it most surely first."""
    query = """SELECT kind, value, first_seen_at, kept FROM aliases WHERE object_seq = ?
        ORDER BY instr('address domain record name', kind), seq LIMIT 100"""
    return store.rows(query, (object_seq,))


def merges(store: Store, after: int, limit: int) -> list[tuple[int, int]]:
    query = "SELECT seq, merged_into FROM objects WHERE seq > ? AND merged_into IS NOT NULL ORDER BY seq LIMIT ?"
    return [(seq, into) for seq, into in store.rows(query, (after, limit))]


def stated_facts(store: Store, after: int, limit: int) -> list[tuple[int, StoredFact]]:
    query = f"""SELECT seq, id FROM facts WHERE seq > ? AND {_STATED}
        AND NOT EXISTS (SELECT 1 FROM sources WHERE id = source_id AND access_state = 'revoked') ORDER BY seq LIMIT ?"""
    return [(seq, fact) for seq, fact_id in store.rows(query, (after, limit)) if (fact := facts.get(store, fact_id))]


def is_stated(store: Store, fact: StoredFact) -> bool:
    query = f"""SELECT 1 FROM facts WHERE object_seq = ? AND attribute = ? AND value = ? AND target_seq IS ?
        AND abs(valid_from - ?) < 1 AND {_STATED}"""
    return bool(store.value(query, (fact.object_seq, fact.attribute, fact.value, fact.target_seq, fact.valid_from)))


def source_with(store: Store, content_hash: str) -> str | None:
    query = "SELECT id FROM added_sources JOIN sources ON id = source_id WHERE content_hash = ?"
    found: str | None = store.value(query, (content_hash,))
    return found
