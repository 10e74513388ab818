"""Takes erased evidence out of the learner's state, and carries over the rules that outlive theirs."""

from __future__ import annotations

import zlib
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any

from athena.checks import catalogue
from athena.checks.base import Result
from athena.checks.conditions import serves
from athena.checks.kinds.like import Like
from athena.checks.quoting import quotations, words_in
from athena.checks.values import Definition, RuleStats
from athena.learner import mining, verdicts
from athena.learner.habit import Habit, HabitRule
from athena.learner.messages import Erasure
from athena.learner.snapshot import State

_RECONSIDERED = 5
_LONGEST_VISIT = 4 * 3_600


def contact_of(address: str) -> int:
    return zlib.crc32(address.lower().encode())


def erase(state: State, erasure: Erasure) -> list[str]:
    """Gives those of `keys_citing` of which nothing is known any more."""
    return _Unlearning(state, erasure).run()


class _Unlearning:
    def __init__(self, state: State, erasure: Erasure) -> None:
        self._state, self._pool = state, state.pool
        cases = [instance.case for instance in state.pool.recent.instances]
        joined = {
            case.id
            for thread, at in erasure.saves
            for case in cases
            if case.thread == thread and 0 <= case.at - at <= _LONGEST_VISIT
        }
        self._erasure = replace(erasure, instance_ids=erasure.instance_ids | joined)

    def run(self) -> list[str]:
        state, pool, erasure = self._state, self._pool, self._erasure
        ids = erasure.instance_ids
        for instance in [each for each in pool.recent.instances if each.case.id in ids]:
            pool.recent.remove(instance)
        pool.traces.forget(ids)
        state.sent.forget(ids)
        state.contacts -= set(map(contact_of, erasure.addresses))
        for habit in list(pool.habits.values()):
            self._revise(habit)
        self._revive_superseded()
        self._revise_taste()
        for key in erasure.keys_citing & pool.holders.keys():
            pool.changed[key] = None
        return sorted(erasure.keys_citing - pool.holders.keys())

    def _revise(self, habit: Habit) -> None:
        pool, erasure = self._pool, self._erasure
        cited = habit.cited & erasure.instance_ids
        if cited:
            (pool.expire if erasure.has_expired else pool.withdraw_all)(habit, cited)
            if not erasure.has_expired:
                verdicts.after_retraction(habit)
        going = [rule for rule in habit.rules if self._goes(rule)]
        stays = any(rule.definition.key in erasure.keys_staying for rule in habit.rules if rule not in going)
        is_spent = habit.rules[0] in going if habit.tracked else not (habit.permanent or habit.trials)
        if is_spent or (not stays and self._is_unfounded(habit, cited, going)):
            pool.evict(habit)
        else:
            for rule in going:
                pool.drop_rule(habit, rule)
            for rule in habit.rules:
                if any(self._is_named(condition.value) for condition in rule.narrowed_from or ()):
                    rule.narrowed_from = None

    def _goes(self, rule: HabitRule) -> bool:
        key = rule.definition.key
        return key in self._erasure.keys_gone or (
            key not in self._erasure.keys_staying and any(self._is_named(condition.value) for condition in rule.when)
        )

    def _is_unfounded(self, habit: Habit, cited: set[str], going: list[HabitRule]) -> bool:
        """Of a habit that no stored rule speaks for."""
        if going or (cited and not any(trial.outcome in (Result.HIT, Result.SEEN) for trial in habit.trials)):
            return True
        spec = habit.check.as_check()
        if any(self._is_named(value) for value in spec.params.values() if isinstance(value, str)):
            return True
        return bool(cited or habit.check.is_broad) and any(map(self._is_lost, quotations(spec)))

    def _revive_superseded(self) -> None:
        pool = self._pool
        pool.proven.clear()
        for habit in pool.habits.values():
            for rule in habit.rules:
                if rule.superseded_by in self._erasure.keys_gone and not self._erasure.has_expired:
                    rule.superseded_by = None
                    pool.touch(habit, rule)
                pool.hold(habit, rule)

    def _revise_taste(self) -> None:
        pool, tasting = self._pool, self._state.tasting
        notes = tasting.notes
        notes.forms = {old: new for old, new in notes.forms.items() if not self._must_go(f"{old} {new}")}
        notes.lines = {kind: line for kind, line in notes.lines.items() if not self._must_go(line)}
        notes.put_back = {said: times for said, times in notes.put_back.items() if not self._must_go(said)}
        notes.uses = [use for use in notes.uses if not self._must_go(" ".join(use[:4]))]
        in_use = {habit.check.like for habit in pool.habits.values() if isinstance(habit.check, Like)}
        examples = tuple(each for each in tasting.taste.examples if each in in_use or not self._must_go(each))
        if examples != tasting.taste.examples:
            tasting.taste = replace(tasting.taste, examples=examples)
            for instance in pool.recent.instances:
                draft = instance.revision.before
                draft.examples = examples
                draft.leanings = [
                    leaning if leaning.example in examples else leaning._replace(example="")
                    for leaning in draft.leanings
                ]
        tasting.usage.occasions = {}
        tasting.fit(pool)
        for instance in list(pool.recent.instances)[-_RECONSIDERED:] if self._erasure.seeks_other_words else ():
            for habit, trial in mining.new_habits(pool, instance):
                verdicts.review(pool, habit, trial)
        tasting.note_kinds(pool)

    def _must_go(self, text: str) -> bool:
        return self._is_named(text) or self._is_lost(text)

    def _is_named(self, text: str) -> bool:
        return self._erasure.is_named_in is not None and self._erasure.is_named_in(text)

    def _is_lost(self, text: str) -> bool:
        """Whether it may have come from erased mail, and from no recent mail that stays."""
        words = words_in(text)
        return words <= self._erasure.words and not any(words <= others for others in self._recent_words)

    @cached_property
    def _recent_words(self) -> list[frozenset[str]]:
        revisions = (instance.revision for instance in self._pool.recent.instances)
        return [words_in(" ".join([*each.before.fields.values(), *each.after.fields.values()])) for each in revisions]


def seed(state: State, definition: Definition, figures: Mapping[str, Any]) -> None:
    """Makes a mined rule known, so that the fixes which the person kept are not taken for edits of their own."""
    pool, carried = state.pool, _stats(definition, figures)
    is_mined_already = any(not habit.tracked for habit in pool.holders.get(definition.key, ()))
    if is_mined_already or not _has_passed(carried):
        return
    check = catalogue.compiled(definition.check)
    habit = pool.mined.get((definition.domain, check))
    if habit is None:
        pool.admit(habit := pool.create(definition.domain, check, []))
    rule = HabitRule(definition, carried.first_seen_at, carried.verdict, carried.first_seen_at, has_passed=True)
    rule.superseded_by = carried.superseded_by
    habit.rules.append(rule)
    pool.touch(habit, rule)
    if isinstance(check, Like) and check.like not in state.tasting.taste.examples:
        state.tasting.add_group(check.like, is_mail=not serves("crm", definition.domain))
    state.tasting.note_kinds(pool)


def carry(state: State, definition: Definition, figures: Mapping[str, Any]) -> None:
    """A rule's totals are at least these. Its verdict is this one, unless a later edit has had its say."""
    pool, carried = state.pool, _stats(definition, figures)
    for habit, rule in pool.rules([definition.key]).items():
        own = habit.finding(rule)
        if _last_heard(own) <= _last_heard(carried):
            rule.verdict, rule.superseded_by = carried.verdict, carried.superseded_by
            rule.has_passed |= _has_passed(carried)
            rule.in_use |= rule.tracked and carried.fires > 0
        rule.forgotten += _totals(carried) - _totals(own)
        rule.first_seen_at = min(rule.first_seen_at, carried.first_seen_at)
        rule.remember(carried)
        pool.touch(habit, rule)
    state.tasting.note_kinds(pool)


def _stats(definition: Definition, figures: Mapping[str, Any]) -> RuleStats:
    return RuleStats(definition, supporting=(), counterexamples=(), **figures)


def _has_passed(stats: RuleStats) -> bool:
    return stats.verdict in ("passed", "contradicted", "changed")


def _last_heard(stats: RuleStats) -> float:
    return max(stats.last_confirmed_at or 0.0, stats.last_contradicted_at or 0.0, stats.last_fired_at or 0.0)


def _totals(stats: RuleStats) -> Counter[str]:
    named = {name: getattr(stats, name) for name in ("tested", "reproduced", "fires", "overridden")}
    return Counter(named | {"support": stats.support_count, "counter": stats.counter_count})
