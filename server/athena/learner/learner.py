"""The learner: a deterministic fold over evidence, with bounded state."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import groupby
from typing import Any

from athena.checks import catalogue
from athena.checks.base import Check, Result
from athena.checks.conditions import serves
from athena.checks.draft import Draft
from athena.checks.values import Definition, Evidence, RuleStats
from athena.learner import lines, mining, snapshot, unlearning, verdicts, visits
from athena.learner.habit import Habit, HabitRule
from athena.learner.messages import Erasure
from athena.learner.trials import TEACHING, Edit, Trial, case_of, instance_of, judge_applied, try_on
from athena.meaning.taste import Taste

_DAY = 86_400


class Learner:
    def __init__(self, state: snapshot.State | None = None) -> None:
        self._state = state or snapshot.State()
        self._pool, self._recent = self._state.pool, self._state.pool.recent

    @classmethod
    def load(cls, data: bytes) -> Learner:
        """Raises ValueError for a snapshot that is damaged or of another version."""
        return cls(snapshot.load(data))

    def dump(self) -> bytes:
        return snapshot.dump(self._state)

    @property
    def taste(self) -> Taste:
        """Another object whenever it has changed."""
        return self._state.tasting.taste

    def drain(self) -> list[RuleStats]:
        """The findings that have changed since the last call."""
        findings = self._pool.findings()
        self._pool.changed.clear()
        return findings

    def observe(self, evidence: Evidence, known: bool | None = None) -> None:
        contacts = {unlearning.contact_of(person.address) for person in evidence.context.to[:20]}
        known = not contacts.isdisjoint(self._state.contacts) if known is None else known
        evidence = replace(evidence, context=replace(evidence.context, known=known))
        if not serves("crm", evidence.context.domain):
            self._state.contacts |= contacts
        for thread in visits.ended_by(self._recent, evidence):
            self._end_visit(thread)
        if evidence.kind == "override" and len(evidence.served) == 1 and evidence.after in (None, evidence.before):
            self._overrule(evidence)
        elif evidence.before is None and evidence.after and evidence.kind in TEACHING:
            self._read_sent(evidence, Draft(evidence.after, evidence.context))
        elif instance := instance_of(evidence):
            (self._learn_save if instance.save else self._learn)(evidence, instance)

    def observe_again(self, evidence: Evidence, ignored_for: Iterable[str]) -> None:
        """After a retraction was taken back. Those for these rules still hold."""
        earlier = self._recent.find(evidence.id)
        self.retract(evidence.id)
        self.observe(evidence, earlier.revision.before.context.known if earlier else None)
        for key in ignored_for:
            self.retract(evidence.id, key)

    def erase(self, erasure: Erasure) -> list[str]:
        return unlearning.erase(self._state, erasure)

    def seed(self, definition: Definition, figures: Mapping[str, Any]) -> None:
        unlearning.seed(self._state, definition, figures)

    def carry(self, definition: Definition, figures: Mapping[str, Any], is_mined: bool) -> None:
        if is_mined:
            self.seed(definition, figures)
        unlearning.carry(self._state, definition, figures)

    def retract(self, instance_id: str, key: str | None = None) -> None:
        """Stops an instance counting: for all rules, or only for one rule and the others with its check."""
        instance = self._recent.find(instance_id)
        if key is None:
            habits = list(self._pool.habits.values())
            self._pool.traces.forget({instance_id})
            self._state.sent.forget({instance_id})
            if instance:
                self._recent.remove(instance)
                self._state.tasting.fit(self._pool)
        else:
            habits = self._disown(instance_id, instance, key)
        self._withdraw(habits, instance_id)

    def _withdraw(self, habits: list[Habit], instance_id: str) -> None:
        for habit in habits:
            if self._pool.withdraw(habit, instance_id):
                verdicts.after_retraction(habit)
                if not habit.permanent and not habit.trials:
                    self._pool.evict(habit)

    def track(self, definition: Definition, instance_ids: Iterable[str]) -> None:
        """Takes on a rule that someone else proposed, from these instances."""
        if any(habit.tracked for habit in self._pool.holders.get(definition.key, ())):
            return
        made_from = list(instance_ids)
        habit = self._pool.replayed(definition.domain, catalogue.compiled(definition.check), made_from)
        cited = [instance.case for instance_id in made_from if (instance := self._recent.find(instance_id))]
        for case in cited:
            if not any(trial.case is case for trial in habit.trials):
                habit.add(Trial(case, Result.SEEN))
        rule = HabitRule(definition, min((case.at for case in cited), default=self._state.latest), tracked=True)
        habit.rules.append(rule)
        verdicts.judge_proposed(habit, rule)
        self._pool.admit(habit)
        self._pool.touch(habit, rule)
        self._state.tasting.note_kinds(self._pool)

    def _disown(self, instance_id: str, instance: Edit | None, key: str) -> list[Habit]:
        """Sets aside the part of an edit that a rule explains, and returns the habits that rested on it."""
        checks = [habit.check for habit in self._pool.rules([key])]
        if instance and not checks:
            proposed = (proposal.check for proposal in catalogue.proposals(instance.revision))
            checks = [check for check in proposed if Definition(instance.domain, check.as_check()).key == key]
        if not checks:
            return []
        marks = instance.set_aside(checks[0]) if instance else 0
        sharing = self._pool.sharing(instance_id, checks[0].area, marks)
        return [*sharing, *(habit for habit in self._pool.habits.values() if habit.check == checks[0])]

    def _overrule(self, evidence: Evidence) -> None:
        case = case_of(evidence)
        if evidence.thread == evidence.id and evidence.brief:
            case.thread = evidence.brief
        for habit, rule in self._pool.rules(evidence.served).items():
            rule.in_use = rule.tracked
            trial = Trial(case, Result.MISS, fired=rule.definition.key)
            verdicts.review(self._pool, habit, self._pool.record(habit, trial, once_a_thread=False))

    def _read_sent(self, evidence: Evidence, draft: Draft) -> None:
        domain, sent = evidence.context.domain, case_of(evidence)
        won, lost = self._state.sent.add(sent, draft)
        for loser in filter(None, (self._pool.mined.get((domain, check)) for check in lost)):
            if not loser.permanent and all(trial.outcome is Result.SEEN for trial in loser.trials):
                self._pool.evict(loser)
        for check, cases in won.items():
            habit = self._pool.mined.get((domain, check))
            if habit is None:
                self._pool.admit(habit := self._pool.create(domain, check, []))
            is_new = not any(trial.outcome is Result.SEEN for trial in habit.trials)
            for case in cases:
                if is_new or case is sent:
                    self._pool.record(habit, Trial(case, Result.SEEN))
            if not habit.rules:
                self._pool.touch(habit, habit.rule_for(()))

    def _learn_save(self, evidence: Evidence, instance: Edit) -> None:
        if earlier := visits.continued_by(self._recent, evidence, instance):
            self.retract(earlier.case.id)
            evidence = visits.joined(earlier, evidence)
            instance = instance_of(evidence) or instance
        for save, names in visits.resume(self._recent, instance):
            self._withdraw([habit for habit in self._pool.habits.values() if habit.check.field in names], save.case.id)
        self._learn(evidence, instance)
        if not instance.revision.changed and not earlier:
            self._end_visit(evidence.thread)

    def _end_visit(self, thread: str) -> None:
        """Tries the checks on the properties that were left alone."""
        for instance, names in visits.end(self._recent, thread):
            assert instance.save
            served = self._pool.rules(instance.save.served)
            concerned = set(self._pool.index.concerning(instance.revision.before))
            untried = [
                habit
                for habit in sorted(concerned, key=lambda habit: habit.serial)
                if habit.check.field in names and not any(trial.case is instance.case for trial in habit.trials)
            ]
            tried = [
                (habit, trial)
                for habit in untried
                if (trial := self._try(habit, instance, served.get(habit), concerned=True, applied=False))
            ]
            for habit, trial in tried:
                if trial.counts:
                    verdicts.review(self._pool, habit, trial)
            mining.weed(self._pool, tried)

    def _learn(self, evidence: Evidence, instance: Edit) -> None:
        self._state.latest = max(self._state.latest, instance.case.at)
        tasting = self._state.tasting
        tasting.show(instance.revision.before)
        served, applied = self._pool.rules({*evidence.served, *evidence.applied}), self._pool.rules(evidence.applied)
        concerned = set(self._pool.index.concerning(instance.revision.before))
        # This comes first, or a cut that Athena made where it added a line would pass for the person's rewording.
        instance.expect(mining.habitual_additions(concerned, instance))
        for habit in applied:
            instance.set_aside(habit.check)
        # A new mail has no thread to tie its "Not here" to it, and the two must not count as two drafts.
        overruled = {h for h in served.keys() & concerned if any(t.case.thread == evidence.brief for t in h.trials)}
        habits = sorted((concerned | served.keys()) - overruled, key=lambda habit: habit.serial)
        tried = []
        # Proven rules go first: what they account for is not part of the person's ordinary rewriting.
        # Of those, additions go last, since a line may be added just where another rule cuts one.
        for (unproven, _), stage in groupby(sorted(habits, key=_stage), _stage):
            for habit in stage:
                if trial := self._try(
                    habit, instance, served.get(habit), concerned=habit in concerned, applied=habit in applied
                ):
                    tried.append((habit, trial))
            if not unproven:
                mining.note_explained(self._pool, instance)
        for habit, trial in tried if served else ():
            if habit.tracked and trial.case.within(habit.rules[0].when):
                habit.rules[0].in_use = habit in served
        if not (instance.hasty or instance.decision):
            tasting.notes.take_refusals(instance.revision, (habit.check for habit in served))
        self._recent.add(instance)
        tasting.learn(self._pool)
        tried += mining.new_habits(self._pool, instance)
        # Of checks that pass on the same edit, the one that explains most goes first and makes the others needless.
        for habit, trial in sorted(tried, key=_precedence):
            if trial.counts:
                verdicts.review(self._pool, habit, trial)
            if trial.outcome in (Result.HIT, Result.UPHELD):
                lines.follow_wording(self._pool, habit)
        mining.weed(self._pool, tried)
        tasting.note_kinds(self._pool)

    def _try(
        self, habit: Habit, instance: Edit, served: HabitRule | None, *, concerned: bool, applied: bool
    ) -> Trial | None:
        if not serves(habit.domain, instance.domain):
            return None
        trial = (_applied_trial if applied else try_on)(habit.check, instance) if concerned else None
        if trial is None:
            self._refresh(habit, instance, was_served=served is not None)
            return None
        if served and not applied and trial.outcome is Result.MISS and _was_skipped(habit.check, instance):
            trial = trial._replace(outcome=Result.WEAK)
        return self._pool.record(habit, trial._replace(fired=served.definition.key) if served else trial)

    def _refresh(self, habit: Habit, instance: Edit, *, was_served: bool) -> None:
        """A draft that already obeys a rule, and is sent so, keeps it from going stale by working."""
        at, check, revision = instance.case.at, habit.check, instance.revision
        due = [
            r for r in habit.rules if (r.tracked or r.has_passed) and (r.obeyed_at is None or at > r.obeyed_at + _DAY)
        ]
        if not due or not (was_served or not check.anchor):
            return
        if all(not check.matches(draft) and check.obeys(draft) for draft in (revision.before, revision.after)):
            for rule in due:
                if instance.case.within(rule.when):
                    rule.obeyed_at, rule.obeyed_in = at, instance.case.id
                    self._pool.touch(habit, rule)


def _applied_trial(check: Check, instance: Edit) -> Trial | None:
    fate = judge_applied(check, instance.revision)
    if fate is None:
        return None
    return Trial(instance.case, Result.UPHELD if fate.marks else fate.outcome)


def _was_skipped(check: Check, instance: Edit) -> bool:
    """Apply all passes over a sensitive fix, so the person may never have weighed it."""
    matches = check.matches_in(instance.revision) if instance.applied else []
    return bool(matches) and all(match.text is not None and (check.caution or match.caution) for match in matches)


def _stage(habit: Habit) -> tuple[bool, bool]:
    return not habit.permanent, habit.permanent and habit.check.adds


def _precedence(entry: tuple[Habit, Trial]) -> tuple[bool, bool, int, float, int]:
    habit, _ = entry
    is_live = bool(habit.live_rules)
    worth = 0 if is_live else sum(marks.bit_count() for marks in habit.marks.values())
    return not is_live, habit.check.is_flag, -worth, habit.check.rank, habit.serial
