"""A group has no fixed bounds, so one that was turned down could come back under another example's name."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from athena.checks.catalogue import kind_named
from athena.meaning.kinds import kind_ids
from athena.meaning.sentences import as_one
from athena.rules.lifecycle import RULINGS, latest
from athena.rules.rule import Rule

BESIDE = "beside"
"""In the detail of a ruling that turns a rule down: what was in use with it, and goes on.

For a group, the families of the other rules that cut sentences. For a candidate, the keys of its narrower forms.
"""
_MAY_BE_OF_A_KIND = 0.1


def is_a_group(rule: Rule) -> bool:
    return rule.stored.check is not None and kind_named(rule.stored.check.kind).is_a_group


def example_of(group: Rule) -> str:
    return str(group.stored.check.params["like"]) if group.stored.check else ""


def may_be_held(rule: Rule) -> bool:
    return is_a_group(rule) or (rule.stored.check is not None and rule.stored.check.kind == "cut")


def standing_beside(rule: Rule, live: Iterable[Rule]) -> dict[str, list[str]]:
    if is_a_group(rule):
        return {BESIDE: sorted({other.family for other in (rule, *live) if may_be_held(other)})}
    spared = [other.stored.key for other in live if other.family == rule.family and other.when]
    return {BESIDE: sorted(spared)} if spared and rule.standing.status == "candidate" else {}


def newcomers(rules: Collection[Rule]) -> set[str]:
    """The ids of the mined rules that were found after the owner turned down a group, and may do its work."""
    rulings = [
        (sort, rule.ruling.detail[BESIDE])
        for rule in filter(is_a_group, rules)
        if rule.ruling and BESIDE in rule.ruling.detail
        for sort in (_sort_of(rule), *_kinds_like(rule))
    ]
    return {
        rule.id
        for rule in rules
        if rule.stored.origin == "mined" and not latest(rule.decisions, *RULINGS, "zone")
        if any(sort == _sort_of(rule) and rule.family not in beside for sort, beside in rulings)
    }


def _kinds_like(group: Rule) -> list[tuple[object, ...]]:
    """The sorts of the rules for the kinds that its example may well be of."""
    if group.stored.check is None or group.stored.check.kind != "like":
        return []
    odds = zip(kind_ids(), as_one(example_of(group)).odds[0].tolist(), strict=False)
    return [(group.stored.domain, "cut", kind) for kind, likelihood in odds if likelihood >= _MAY_BE_OF_A_KIND]


def _sort_of(rule: Rule) -> tuple[object, ...]:
    check = rule.stored.check
    return (rule.stored.domain, check.kind, check.params.get("place") or check.params.get("kind")) if check else ()
