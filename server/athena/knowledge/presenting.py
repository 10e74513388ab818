"""People and companies as one reader may see them. A fact that is hidden from the reader ends no other."""

from __future__ import annotations

from dataclasses import dataclass, replace

from athena.knowledge.freshness import is_stale
from athena.knowledge.reader import Reader
from athena.knowledge.resolving import WORKS_AT
from athena.model.base import as_optional_time, as_time
from athena.model.knowledge import Object, ObjectFact, Relation
from athena.model.refs import Ref, instance_ref
from athena.store import facts, objects, passages, sources
from athena.store.facts import StoredFact
from athena.store.objects import Alias, StoredObject

NOTE = "note"
"""The attribute of a free statement. Notes never contradict each other."""

_MOST_FACTS = 100
_LABELS = {
    "jobtitle": "job title",
    "lifecyclestage": "lifecycle stage",
    "numberofemployees": "number of employees",
    "hs_language": "language",
}


@dataclass(frozen=True)
class _Seen:
    fact: StoredFact
    target: StoredObject | None
    stale: bool
    until: float | None

    def holds_at(self, at: float) -> bool:
        return self.fact.valid_from <= at and (self.until is None or at < self.until)


def readable_object(reader: Reader, key: int | str) -> StoredObject | None:
    found = objects.get(reader.store, key)
    return found if found and reader.may_read(found.visibility) else None


def name_among(aliases: list[Alias]) -> str:
    order = ("name", "address", "domain", "record")
    return min(aliases, key=lambda alias: order.index(alias.kind)).value


def object_record(reader: Reader, stored: StoredObject, *, history: bool = True) -> Object:
    aliases = objects.aliases_of(reader.store, stored.seq)
    name = name_among(aliases)
    shown = [seen for seen in _timeline(reader, stored) if history or seen.holds_at(reader.at)][-_MOST_FACTS:]
    stated = [(seen, _stated(reader, stored, name, seen)) for seen in shown]
    holding = [fact for seen, fact in stated if seen.holds_at(reader.at)]
    return Object(
        id=stored.id,
        ref=stored.ref,
        kind=stored.kind,
        name=name,
        aliases=list(dict.fromkeys(alias.value for alias in aliases if alias.kind != "record")),
        properties={fact.attribute: fact.value for fact in holding if fact.attribute != NOTE},
        relations=[_relation(stored, seen.target, fact) for seen, fact in stated if seen.target],
        facts=[fact for _, fact in stated],
        valid_from=as_time(min([alias.first_seen_at for alias in aliases] + [seen.fact.valid_from for seen in shown])),
        visibility=stored.visibility,
    )


def telling_facts(reader: Reader, stored: StoredObject) -> list[ObjectFact]:
    """Those that have begun by the reader's time, less any that an address says by itself."""
    timeline = [seen for seen in _timeline(reader, stored) if seen.fact.valid_from <= reader.at]
    if not timeline:
        return []
    name = name_among(objects.aliases_of(reader.store, stored.seq))
    return [_stated(reader, stored, name, seen) for seen in timeline[-_MOST_FACTS:] if _tells(reader, seen, timeline)]


def _tells(reader: Reader, seen: _Seen, timeline: list[_Seen]) -> bool:
    if not seen.fact.alias_seq or not seen.target or sum(each.fact.attribute == WORKS_AT for each in timeline) > 1:
        return True
    return any(alias.kind == "name" for alias in objects.aliases_of(reader.store, seen.target.seq))


def employers(reader: Reader, stored: StoredObject) -> list[StoredObject]:
    holding = (seen for seen in _timeline(reader, stored) if seen.holds_at(reader.at))
    return [seen.target for seen in holding if seen.target and seen.fact.attribute == WORKS_AT]


def _timeline(reader: Reader, stored: StoredObject) -> list[_Seen]:
    timeline: list[_Seen] = []
    latest: dict[str, int] = {}
    for seen in filter(None, (_see(reader, fact) for fact in facts.about(reader.store, stored.seq))):
        fact = seen.fact
        if fact.attribute in latest and (earlier := timeline[latest[fact.attribute]]).holds_at(fact.valid_from):
            repeats = (earlier.fact.value, earlier.target, earlier.until) == (fact.value, seen.target, seen.until)
            if repeats and not fact.source_id and not earlier.fact.source_id:
                continue
            timeline[latest[fact.attribute]] = replace(earlier, until=fact.valid_from)
        if fact.attribute != NOTE:
            latest[fact.attribute] = len(timeline)
        timeline.append(seen)
    return [seen for seen in timeline if seen.until != seen.fact.valid_from]


def _see(reader: Reader, fact: StoredFact) -> _Seen | None:
    target = readable_object(reader, fact.target_seq) if fact.target_seq else None
    if fact.target_seq and not target:
        return None
    source = sources.added(reader.store, fact.source_id) if fact.source_id else None
    if source and (source.access_state == "revoked" or not reader.may_read(source.visibility)):
        return None
    return _Seen(fact, target, source is not None and not fact.confirmed and is_stale(source), fact.valid_until)


def _stated(reader: Reader, stored: StoredObject, name: str, seen: _Seen) -> ObjectFact:
    fact = seen.fact
    value = name_among(objects.aliases_of(reader.store, seen.target.seq)) if seen.target else fact.value
    label = _LABELS.get(fact.attribute) or fact.attribute.replace("_", " ")
    if fact.attribute == NOTE:
        statement = f"{name}: {value}"
    elif fact.attribute == WORKS_AT or (seen.target and "_" in fact.attribute):
        statement = f"{name} {label} {value}"
    else:
        statement = f"{name}'s {label}: {value}"
    return ObjectFact(
        id=fact.id,
        attribute=fact.attribute,
        value=value,
        statement=statement,
        ref=_evidence_ref(reader, fact) or stored.ref,
        valid_from=as_time(fact.valid_from),
        valid_until=as_optional_time(seen.until),
        stale=seen.stale,
    )


def _evidence_ref(reader: Reader, fact: StoredFact) -> str | None:
    if fact.source_id:
        lines: passages.Lines | None = (fact.first_line, fact.last_line) if fact.first_line and fact.last_line else None
        return str(Ref("source", fact.source_id, lines))
    if not reader.is_owner:
        return None
    instance_id = objects.first_instance_of(reader.store, fact.alias_seq) if fact.alias_seq else fact.instance_id
    return instance_id and instance_ref(instance_id)


def _relation(subject: StoredObject, target: StoredObject, fact: ObjectFact) -> Relation:
    zones = ("user_private", "derived", "workspace")
    return Relation(
        from_id=subject.id,
        to_id=target.id,
        kind=fact.attribute,
        source_refs=[fact.ref],
        valid_from=fact.valid_from,
        valid_until=fact.valid_until,
        visibility=min(subject.visibility, target.visibility, key=zones.index),
    )
