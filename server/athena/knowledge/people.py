"""The owner's changes to people and companies."""

from __future__ import annotations

from athena.knowledge.presenting import name_among
from athena.knowledge.words import fold
from athena.model.errors import AthenaError, not_found
from athena.model.refs import Ref
from athena.store import audit, objects
from athena.store.connection import Store
from athena.store.objects import StoredObject


def find_object(store: Store, given: str) -> StoredObject:
    """By ref, id, address, domain or whole name."""
    given = given.strip()
    if found := objects.get(store, Ref.parse(given).id if given.startswith("athena://") else given):
        return found
    keyed = objects.find_alias(store, "address" if "@" in given else "domain", given.casefold())
    seqs = {alias.survivor_seq for alias in ([keyed] if keyed else objects.named(store, fold(given)))}
    if len(seqs) > 1:
        raise AthenaError("conflict", f"{len(seqs)} people or companies have that name. Give an address or a ref.")
    if not seqs or not (found := objects.get(store, seqs.pop())):
        raise not_found("person or company")
    return found


def name_of(store: Store, stored: StoredObject) -> str:
    return name_among(objects.aliases_of(store, stored.seq))


def merge(store: Store, merged: StoredObject, into: StoredObject) -> None:
    """The survivor is private if either was, so that merging shares nothing."""
    if merged.seq == into.seq:
        raise AthenaError("conflict", "Those two are one record already.")
    if merged.kind != into.kind:
        raise AthenaError("bad_request", f"One is of the kind {merged.kind}, and the other of the kind {into.kind}.")
    zone = min(merged.visibility, into.visibility, key=("user_private", "derived", "workspace").index)
    objects.merge(store, merged.seq, into.seq)
    objects.set_visibility(store, into.seq, zone)
    audit.add(store, "owner", "object.merge", merged.ref, into=into.ref, visibility=zone)
