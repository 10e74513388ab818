"""What a new trial does to a habit's rules: pass, narrow, widen, supersede or stop them."""

from __future__ import annotations

import math

from athena.checks.base import Result
from athena.learner import gate
from athena.learner.habit import Habit, HabitRule
from athena.learner.nominating import nominate, yield_to_rivals
from athena.learner.pool import Pool
from athena.learner.readers import follow_readers
from athena.learner.scopes import Scopes, cost
from athena.learner.trials import Trial

_BETTER_BY = 1.0
_TRIALS_TO_FAIL = 4


def review(pool: Pool, habit: Habit, trial: Trial) -> None:
    good = trial.outcome in (Result.HIT, Result.UPHELD)
    inside = [rule for rule in habit.live_rules if trial.case.within(rule.when)]
    if good != bool(inside):
        for rule in habit.live_rules:
            _rescope(pool, habit, rule, trial)
    for rule in list(habit.rules):
        if rule.superseded_by is None and trial.case.within(rule.when):
            _rejudge(pool, habit, rule, good=good)
    if trial.outcome is not Result.HIT or habit.tracked:
        return
    if any(trial.case.within(rule.when) for rule in habit.live_rules):
        yield_to_rivals(pool, habit, trial)
    else:
        nominate(pool, habit)
        follow_readers(pool, habit)


def judge_proposed(habit: Habit, rule: HabitRule) -> None:
    """The verdict on a rule that someone else proposed, while it is not passed."""
    trials = habit.counted(rule.when)
    since = gate.passes(trials, habit.made_from, habit.check.sightings_needed)
    served = [trial for trial in trials if trial.fired]
    if since is not None:
        rule.pass_from(since)
    elif served:
        # The owner approved it, so what counts is how it has fared in use.
        in_use = gate.standing([trial for trial in trials if trial.case.at >= served[0].case.at])
        rule.verdict = "pending" if in_use == "passed" else in_use
    elif not rule.has_passed:
        hits, misses = gate.tally([trial for trial in trials if trial.case.id not in habit.made_from])
        newest = max((t.case.at for t in trials if t.case.id in habit.made_from), default=-math.inf)
        contradicted_since = any(trial.case.at > newest for trial in gate.contrary_run(trials))
        has_failed = hits + misses >= _TRIALS_TO_FAIL and hits < misses and contradicted_since
        rule.verdict = "failed" if has_failed else "pending"


def after_retraction(habit: Habit) -> None:
    for rule in habit.rules:
        trials = habit.counted(rule.when, rule.since)
        is_proven = gate.tally(trials)[0] + rule.forgotten["support"] >= habit.check.sightings_needed
        if rule.has_passed and not is_proven and not any(trial.outcome is Result.UPHELD for trial in trials):
            rule.verdict = "pending"
        elif rule.has_passed:
            rule.verdict = gate.standing(trials)


def _rejudge(pool: Pool, habit: Habit, rule: HabitRule, *, good: bool) -> None:
    if good:
        rule.narrowed_from = None
    if rule.verdict == "passed" and not good:
        rule.verdict = gate.standing(habit.counted(rule.when, rule.since))
        if rule.narrowed_from is not None:
            # The exception may have been the first sign of a change of habit.
            rule.verdict = gate.stopped_by(gate.contrary_run(habit.counted(rule.narrowed_from))) or rule.verdict
    elif rule.tracked and rule.verdict != "passed":
        judge_proposed(habit, rule)
    elif rule.verdict == "contradicted":
        trials = habit.counted(rule.when, rule.since)
        rule.verdict = "changed" if gate.standing(trials) == "changed" else rule.verdict
    elif rule.verdict == "pending" and not good:
        hits, misses = gate.tally(habit.counted(rule.when, rule.first_seen_at))
        rule.verdict = "failed" if misses >= 3 and misses > hits else "pending"
    pool.touch(habit, rule)


def _rescope(pool: Pool, habit: Habit, rule: HabitRule, trial: Trial) -> None:
    """Replaces a rule whose conditions have just mispredicted, if others explain its trials clearly better."""
    if not rule.live:
        return
    others = [other for other in habit.live_rules if other is not rule]
    since = rule.since
    trials = [t for t in habit.counted(since=since) if not any(t.case.within(other.when) for other in others)]
    scopes = Scopes(trials, habit.check, pool.proven)
    when = scopes.best(keeping=rule.when)
    if when is None or scopes.score(when) < scopes.score(rule.when) + _BETTER_BY:
        return
    gained = (scopes.hits(when) & ~scopes.hits(rule.when)).bit_count()
    narrower = set(rule.when) < set(when)
    if (habit.tracked and not narrower) or (trial.outcome is Result.HIT and gained < 2):
        return
    hits, misses = gate.tally(
        [t for t in habit.counted(when, since) if t.case.id not in habit.made_from][-gate.RECENT :]
    )
    upheld = scopes.hits(when).bit_count() > hits + len(habit.made_from)
    if not upheld and (hits < 2 or gate.wilson_lower(hits, hits + misses) < 0.5):
        return
    excluded = [t for t in trials if t.case.within(rule.when) and not t.case.within(when)]
    if narrower and not gate.stands_out(
        excluded, habit.counted(when, since), cost(when, pool.proven) - cost(rule.when, pool.proven)
    ):
        return
    successor = habit.rule_for(when)
    successor.pass_from(since)
    successor.narrowed_from = rule.when if trial.outcome is not Result.HIT else None
    pool.touch(habit, successor)
    for old in [rule, *others]:
        if old is rule or habit.contains(when, old.when):
            pool.supersede(habit, old, successor)
