"""Greetings and sign-offs that follow the reader, where no address or facet tells which readers get which."""

from __future__ import annotations

import math

from athena.checks.base import Result
from athena.checks.values import Condition
from athena.learner import gate
from athena.learner.habit import Habit
from athena.learner.pool import Pool
from athena.learner.trials import Case, Trial

FRAMES = ("#greeting", "#sign_off")
_MOST_READERS = 24
_FEWEST = 2


def readers_of(habit: Habit) -> list[Condition]:
    """Those who last got this form, if replay shows that the person keeps to it with some readers and not others."""
    if habit.check.area not in FRAMES or habit.tracked or habit.check.wider:
        return []
    trials = [trial for trial in habit.counted() if trial.outcome in (Result.HIT, Result.MISS)][-2 * gate.RECENT :]
    latest: dict[Condition, Result] = {}
    returns: list[Trial] = []
    for trial in trials:
        if reader := _reader(trial.case):
            returns += [trial] * (latest.get(reader) is Result.HIT)
            latest[reader] = trial.outcome
    (kept, dropped), (hits, misses) = gate.tally(returns), gate.tally(trials)
    is_kept_to = hits >= habit.check.sightings_needed and kept >= max(_FEWEST, 3 * dropped)
    is_for_some = misses - dropped >= max(_FEWEST, hits / 4)
    return [reader for reader, outcome in latest.items() if outcome is Result.HIT] if is_kept_to and is_for_some else []


def follow_readers(pool: Pool, habit: Habit) -> None:
    """Two sightings then make a rule for a reader whom no other rule serves."""
    for reader in readers_of(habit):
        hits = [trial for trial in habit.counted((reader,)) if trial.outcome is Result.HIT]
        others = pool.sharing(hits[-1].case.id, habit.check.area, hits[-1].marks)
        is_served = any(hits[-1].case.within(rule.when) for other in others for rule in other.live_rules)
        if len(hits) >= _FEWEST and len(habit.live_rules) < _MOST_READERS and not is_served:
            rule = habit.rule_for((reader,))
            if not rule.has_passed:
                rule.pass_from(-math.inf)
                pool.touch(habit, rule)


def _reader(case: Case) -> Condition | None:
    """The one company that a mail went to, or else the one person."""
    found = ([feature for feature in case.features if feature[0] == on] for on in ("company", "recipient"))
    features = next(filter(None, found), [])
    return Condition(*features[0]) if len(features) == 1 else None
