"""What the owner should look at among people, companies and sources."""

from __future__ import annotations

from itertools import combinations

from athena.knowledge.freshness import is_stale
from athena.knowledge.presenting import object_record
from athena.knowledge.reader import Reader
from athena.model.base import DAY
from athena.model.errors import not_found
from athena.model.knowledge import Object, ObjectFact
from athena.store import facts, meta, objects, passages, sources
from athena.store.connection import Store
from athena.store.sources import AddedSource

AGENT_CONNECTED = "agent_connected"

_UNUSED_AFTER = 30 * DAY


def possible_duplicates(store: Store, now: float, limit: int = 20) -> list[tuple[Object, Object]]:
    """Pairs that share a full name, the older first."""
    reader = Reader(store, "owner", now)
    pairs = dict.fromkeys(pair for group in objects.namesakes(store, limit) for pair in combinations(group, 2))
    found = [(objects.get(store, first), objects.get(store, second)) for first, second in list(pairs)[:limit]]
    return [(object_record(reader, one), object_record(reader, other)) for one, other in found if one and other]


def unused_sources(store: Store, now: float) -> list[AddedSource]:
    """Added over a month ago, and never quoted in a brief or opened by an agent."""
    return [each for each in _in_force(store) if each.last_used_at is None and each.captured_at < now - _UNUSED_AFTER]


def changed_sources(store: Store) -> list[AddedSource]:
    """Their files have changed or gone, so briefs mark what they quote of them as stale."""
    return [source for source in _in_force(store) if is_stale(source)]


def held_sources(store: Store) -> list[AddedSource]:
    return [source for source in _in_force(store) if passages.held(store, source.id)]


def stale_facts(store: Store, now: float) -> list[tuple[Object, ObjectFact]]:
    """Facts that hold now, and cite a source that has changed since."""
    reader = Reader(store, "owner", now)
    subjects = dict.fromkeys(objects.get(store, fact.object_seq) for fact in facts.citing_sources(store))
    records = [object_record(reader, subject, history=False) for subject in subjects if subject]
    return [(record, fact) for record in records for fact in record.facts if fact.stale]


def confirm_fact(store: Store, fact_id: str) -> None:
    """The fact still holds, whatever has become of its source."""
    fact = facts.get(store, fact_id)
    if fact is None or fact.source_id is None:
        raise not_found("fact that cites a source")
    facts.confirm(store, fact_id)


def agent_is_connected(store: Store) -> bool:
    """Whether `athena connect` was run, or an agent has asked for a brief."""
    return bool(meta.get(store, AGENT_CONNECTED))


def _in_force(store: Store) -> list[AddedSource]:
    return [source for source in sources.current(store) if source.access_state != "revoked"]
