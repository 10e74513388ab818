"""A group has no fixed bounds, so one that was turned down could come back under another example's name."""

from __future__ import annotations

from collections.abc import Collection, Iterable

from athena.checks.catalogue import KINDS
from athena.rules.lifecycle import RULINGS, latest
from athena.rules.rule import Rule

BESIDE = "beside"
"""In the detail of a ruling that turns a group down: the families of the groups that were in use with it."""


def is_a_group(rule: Rule) -> bool:
    return rule.stored.check is not None and KINDS[rule.stored.check.kind].is_a_group


def example_of(group: Rule) -> str:
    return str(group.stored.check.params["like"]) if group.stored.check else ""


def standing_beside(rule: Rule, live: Iterable[Rule]) -> dict[str, list[str]]:
    return {BESIDE: sorted({other.family for other in (rule, *live) if is_a_group(other)})} if is_a_group(rule) else {}


def newcomers(groups: Collection[Rule]) -> set[str]:
    """The ids of the mined groups that were found after the owner turned down one of their sort."""
    rulings = [
        (_sort_of(rule), rule.ruling.detail[BESIDE]) for rule in groups if rule.ruling and BESIDE in rule.ruling.detail
    ]
    return {
        rule.id
        for rule in groups
        if rule.stored.origin == "mined" and not latest(rule.decisions, *RULINGS, "zone")
        if any(sort == _sort_of(rule) and rule.family not in beside for sort, beside in rulings)
    }


def _sort_of(rule: Rule) -> tuple[object, ...]:
    check = rule.stored.check
    return (rule.stored.domain, check.kind, check.params.get("place")) if check else ()
