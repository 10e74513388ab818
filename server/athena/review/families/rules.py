"""Single rules that need a word from the owner: new, stale, often overridden, or hidden from agents."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from athena.checks.describe import sentence
from athena.knowledge.upkeep import agent_is_connected
from athena.model.refs import rule_ref
from athena.model.review import Verb
from athena.review.items import Action, Item, times
from athena.rules import lifecycle
from athena.rules.book import rule_book
from athena.rules.presenting import limits_among_others
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.store.connection import Store

_LEAST_SUPPORT = 2
_OFTEN = 3
_OVERRIDDEN_SHARE = 0.3
_IN_USE = "Athena already uses this rule. Approve to keep it, or reject to turn it off."
_ORIGINS = {
    "person": "It comes from your own words.",
    "team": "It comes from a teammate.",
    "model": "A language model suggested it from your edits, so it is a guess.",
}


def to_approve(store: Store, now: float) -> Iterator[Item]:
    for rule in rule_book(store).all():
        status = rule.standing.status_at(now)
        if rule.stored.origin != "agent" and (status == "validated" or (status == "candidate" and _is_ripe(rule))):
            yield approval_item(rule, now)


def approval_item(rule: Rule, now: float, reasons: Sequence[str] = (), *, needs_a_person: bool = False) -> Item:
    origin = [_ORIGINS[rule.stored.origin]] if rule.stored.origin in _ORIGINS else []
    unchecked = [] if rule.definition else ["It is a reminder, with no one-click fix."]
    in_use = [_IN_USE] if rule.standing.serves_at(now) else []
    return _item(
        rule,
        [rule.standing.status, _counterexamples(rule).bit_length()],
        [*in_use, *reasons, *origin, rule.standing.reason_at(now), *_evidence(rule), *unchecked],
        _rulings(rule, "Approve", "Reject"),
        urgency=0.5 + rule.confidence / 2 if rule.stored.origin == "mined" and rule.finding else 0.9,
        needs_a_person=needs_a_person,
    )


def stale(store: Store, now: float) -> Iterator[Item]:
    for rule in list(rule_book(store).live.values()):
        if rule.standing.status_at(now) == "stale":
            last_confirmed = rule.standing.stale_after if rule.standing.status != "stale" else None
            material = [last_confirmed, rule.ruling and rule.ruling.seq, _counterexamples(rule).bit_length()]
            reasons = [rule.standing.reason_at(now), "It is paused until you say that it still holds."]
            yield _item(rule, material, reasons, _rulings(rule, "It still holds", "Turn it off"), rule.confidence)


def often_overridden(store: Store, now: float) -> Iterator[Item]:
    for rule in list(rule_book(store).live.values()):
        found = rule.finding
        if not found or found.overridden < _OFTEN or not rule.standing.serves_at(now):
            continue
        chances = max(found.fires, found.overridden)
        if (share := found.overridden / chances) >= _OVERRIDDEN_SHARE:
            reason = f"You passed over its fix {found.overridden} of the {chances} times. It may need narrowing."
            material = [(found.overridden // _OFTEN).bit_length()]
            yield _item(rule, material, [reason], _rulings(rule, "Keep it", "Turn it off"), share)


def unshared(store: Store, now: float) -> Iterator[Item]:
    if not agent_is_connected(store):
        return
    sharing = Sharing(store, now)
    for rule in list(rule_book(store).live.values()):
        is_undecided = lifecycle.latest(rule.decisions, "zone") is None
        if is_undecided and rule.standing.serves_at(now) and not sharing.may_serve("agent", rule):
            reason = "It quotes your own words, so your agents will not get it until you share it."
            yield _item(rule, [], [reason], _zonings(rule), rule.confidence)


def _is_ripe(rule: Rule) -> bool:
    """A candidate is worth a look once someone has put it forward, or it has recurred."""
    if lifecycle.doubts(rule.decisions):
        return False
    # An answer that was taken back leaves such a rule behind.
    was_chosen = (
        rule.stored.origin == "person" and rule.definition and rule.stored.sentence == sentence(rule.definition)
    )
    if rule.stored.origin != "mined" and not was_chosen:
        return True
    has_words = any(decision.words for decision in rule.decisions)
    return has_words or (rule.finding is not None and rule.finding.support_count >= _LEAST_SUPPORT)


def _counterexamples(rule: Rule) -> int:
    return (rule.finding.counter_count if rule.finding else 0) + lifecycle.doubts(rule.decisions)


def _evidence(rule: Rule) -> list[str]:
    if not rule.finding or not rule.finding.support_count:
        return []
    against = f", and you did otherwise {times(count)}" if (count := _counterexamples(rule)) else ""
    return [f"Seen {times(rule.finding.support_count)}{against}."]


def _rulings(rule: Rule, approval: str, rejection: str) -> dict[Verb, Action]:
    return {
        "approve": Action(approval, lambda decider, why: decider.approve(rule, why)),
        "reject": Action(rejection, lambda decider, why: decider.reject(rule, why)),
    }


def _zonings(rule: Rule) -> dict[Verb, Action]:
    return {
        "approve": Action("Share with agents", lambda decider, _: decider.move(rule, "derived")),
        "reject": Action("Keep private", lambda decider, _: decider.move(rule, "user_private")),
    }


def _item(
    rule: Rule,
    material: Sequence[object],
    reasons: list[str],
    actions: dict[Verb, Action],
    urgency: float,
    *,
    needs_a_person: bool = False,
) -> Item:
    refs = [rule_ref(rule.id)]
    return Item(
        [rule.id],
        material,
        rule.stored.sentence,
        [*(f"It applies {limit}." for limit in limits_among_others(rule)), *reasons],
        refs,
        actions,
        urgency,
        rule.id,
        needs_a_person=needs_a_person,
    )
