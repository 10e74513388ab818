"""Makes a pack of the owner's rules, and takes in a teammate's."""

from __future__ import annotations

from typing import Any

from athena.model.base import Record
from athena.model.errors import AthenaError, not_found
from athena.model.validating import validate
from athena.privacy.scrub import has_personal_detail, names_the_owner
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing, quotes_a_name
from athena.store import audit
from athena.store.connection import Store
from athena.store.turns import in_turns
from athena.transfer.teams import members, signing
from athena.transfer.teams.pack import MAX_PACKED_RULES, Pack, PackBody, PackedRule
from athena.transfer.teams.teammate import Teammate


class Exported(Record):
    pack: Pack
    fingerprint: str
    with_personal_details: list[str]


class Imported(Record):
    fingerprint: str
    name: str | None
    """As the owner gave it. Null for the owner's own pack, which is passed over."""
    added: int = 0
    known: int = 0
    withdrawn: int = 0
    skipped: list[str] = []


def remove_member(store: Store, fingerprint: str, now: float) -> None:
    if (member := members.last_import(store, fingerprint)) is None:
        raise not_found("accepted key")
    for rule_id in members.rules_from(store, fingerprint):
        Teammate(store, fingerprint, member[0], now).withdraw(rule_id)
    members.remove(store, fingerprint)


def export_pack(store: Store, author: str, now: float) -> Exported:
    sharing = Sharing(store, now)
    shared = [
        rule
        for rule in rule_book(store).all()
        if sharing.zone_of(rule) == "workspace" and rule.standing.status_at(now) != "retired"
    ]
    rules = [
        PackedRule(
            domain=rule.stored.domain, rule=rule.stored.sentence, check=rule.stored.check, when=list(rule.stored.when)
        )
        for rule in shared
    ]
    if len(rules) > MAX_PACKED_RULES:
        raise AthenaError("too_large", f"A pack holds at most {MAX_PACKED_RULES:,} rules.")
    body = PackBody(author=author, serial=members.next_serial(store, now), rules=rules)
    pack = signing.sign(members.signing_key(store), body.model_dump(mode="json"))
    audit.add(store, "owner", "team.export", rules=len(rules))
    personal = [rule.stored.sentence for rule in shared if _is_personal(store, rule)]
    return Exported(pack=pack, fingerprint=signing.signer_of(pack), with_personal_details=personal)


def _is_personal(store: Store, rule: Rule) -> bool:
    """A sign-off with the author's own name would sign a teammate's mail with it."""
    sentence, check = rule.stored.sentence, rule.stored.check
    is_signed = check is not None and check.kind == "sign_off" and names_the_owner(store, str(check.params["form"]))
    return is_signed or quotes_a_name(rule) or has_personal_detail(store, sentence)


async def import_pack(store: Store, pack: Pack, now: float) -> Imported:
    fingerprint = signing.signer_of(pack)
    body = validate(PackBody, pack.body)
    if fingerprint == signing.own_fingerprint(members.signing_key(store)):
        return Imported(fingerprint=fingerprint, name=None)
    teammate = _accepted_sender(store, fingerprint, body.serial, now)
    outcomes: list[tuple[str, str]] = []

    def offer(packed: Any) -> None:
        try:
            with store.transaction():
                outcomes.append(teammate.offer(validate(PackedRule, packed), body.serial))
        except AthenaError as error:
            outcomes.append(("skipped", f"Rule {len(outcomes) + 1}: {error.message[:500]}"))

    await in_turns(store, body.rules, offer)
    added, known, skipped = ([what for how, what in outcomes if how == each] for each in ("added", "known", "skipped"))
    with store.transaction():
        withdrawn = sum(map(teammate.withdraw, set(members.rules_from(store, fingerprint)) - {*added, *known}))
        members.note_import(store, fingerprint, body.serial)
        counts = {"added": len(added), "known": len(known), "withdrawn": withdrawn}
        audit.add(store, "owner", "team.import", None, fingerprint=fingerprint, **counts)
    return Imported(fingerprint=fingerprint, name=teammate.name, skipped=skipped, **counts)


def _accepted_sender(store: Store, fingerprint: str, serial: int, now: float) -> Teammate:
    member = members.last_import(store, fingerprint)
    if member is None:
        raise AthenaError(
            "forbidden",
            f"You have not accepted the key that signed this pack. Ask its author to run `athena team key`. "
            f"If that prints {fingerprint}, run `athena team accept {fingerprint} NAME`.",
        )
    name, last_serial = member
    if serial < last_serial:
        raise AthenaError("conflict", f"This pack is older than the one that you last imported from {name}.")
    return Teammate(store, fingerprint, name, now)
