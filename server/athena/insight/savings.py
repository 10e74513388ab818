"""The editing that Athena's fixes saved. Only those count that the person applied, and then sent."""

from __future__ import annotations

from collections.abc import Mapping

from athena.checks.reading import evidence_of
from athena.evidence.kept_fixes import kept_fixes
from athena.evidence.measuring import monday_of, week_of
from athena.insight.moments import rule_line
from athena.model.insight import HabitSaving, Savings, WeekSaving
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.store import instances, measures
from athena.store.connection import Store
from athena.store.measures import Saving
from athena.store.turns import in_turns

_HABITS_SHOWN = 5


async def savings(store: Store, weeks: int, now: float) -> Savings:
    last = week_of(now)
    first = last - weeks + 1
    rules = {rule.stored.key: rule for rule in rule_book(store).all()} | rule_book(store).live
    await in_turns(store, measures.without_savings(store, first), lambda each: _measure(store, each, rules))
    by_week = measures.savings_by_week(store, first, last)
    latest = next((week for week in reversed(by_week) if by_week[week]), last)
    best = sorted((each for each in by_week[latest] if each.key in rules), key=lambda each: (-each.words, each.key))
    return Savings(
        weeks=[
            WeekSaving(
                start=monday_of(week), corrections=sum(s.fixes for s in found), words=sum(s.words for s in found)
            )
            for week, found in by_week.items()
        ],
        habits_week=monday_of(latest),
        habits=[
            HabitSaving(**dict(rule_line(store, rules[key], now)), corrections=fixes, words=words)
            for key, fixes, words in best[:_HABITS_SHOWN]
        ],
    )


def _measure(store: Store, instance_id: str, rules: Mapping[str, Rule]) -> None:
    if (instance := instances.get(store, instance_id)) is None:
        return
    kept = kept_fixes(store, instance, evidence_of(instance.id, instance.event), rules)
    measures.put_savings(store, instance.seq, [Saving(key, len(own), sum(own.values())) for key, own in kept.items()])
