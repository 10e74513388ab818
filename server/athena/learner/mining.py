"""Which new checks an edit puts on trial, and which candidates are not worth their keep."""

from __future__ import annotations

from collections.abc import Iterable

from athena.checks import catalogue
from athena.checks.base import Check, Result
from athena.checks.kinds.add import Added
from athena.checks.stretches import is_open
from athena.checks.values import CONTENT
from athena.learner import generalise, lines
from athena.learner.habit import Habit, HabitRule
from athena.learner.nominating import is_hopeful
from athena.learner.pool import Pool
from athena.learner.rivals import Claim
from athena.learner.trials import Case, Edit, Trial, judge, try_on

_MOST_CANDIDATES = 1500
_MOST_REPLAYS = 30
_RELIABLE = 0.8
_HITS_TO_DISMISS_A_TWIN = 6


def habitual_additions(habits: Iterable[Habit], instance: Edit) -> int:
    """The marks of the sentences in this edit that live rules say the person adds."""
    marks = 0
    for habit in habits:
        is_addition = isinstance(habit.check, Added) and habit.check.area == CONTENT
        if is_addition and any(instance.case.within(rule.when) for rule in habit.live_rules):
            fate = judge(habit.check, instance.revision)
            marks |= fate.marks if fate else 0
    return marks


def note_explained(pool: Pool, instance: Edit) -> None:
    instance.revision.explained = {field: _explained(pool, instance, field) for field in instance.revision.changed}


def new_habits(pool: Pool, instance: Edit) -> list[tuple[Habit, Trial]]:
    """Replays the checks that this edit and an earlier one both suggest, and admits those that show promise."""
    recurring = [
        (check, source, trial)
        for check, source in _recurring(pool, instance).items()
        if (trial := try_on(check, instance)) and trial.outcome is Result.HIT
    ]
    recurring.sort(key=lambda entry: (entry[0].is_flag, -entry[2].marks.bit_count(), entry[0].rank))
    admitted = []
    replays = 0
    for check, source, trial in recurring:
        if not trial.marks & ~_explained(pool, instance, check.area, challenger=check) or replays == _MOST_REPLAYS:
            continue
        if pool.traces.is_resting(instance.domain, check):
            continue
        replays += 1
        habit = _replayed(pool, instance, check, source, trial)
        own = next((other for other in reversed(habit.trials) if other.case is instance.case), None)
        if own and len(habit.marks) >= 2 and is_hopeful(pool, habit):
            pool.admit(habit)
            admitted.append((habit, own))
        else:
            _rest(pool, habit)
    return admitted


def weed(pool: Pool, tried: list[tuple[Habit, Trial]]) -> None:
    for habit, trial in tried:
        if habit.permanent:
            continue
        if _is_needless(pool, habit, trial) if trial.outcome is Result.HIT else not is_hopeful(pool, habit):
            pool.evict(habit)
            _rest(pool, habit)
    if pool.next_serial >= pool.next_sweep:
        pool.next_sweep = pool.next_serial + _MOST_CANDIDATES // 10
        candidates = [habit for habit in pool.habits.values() if not habit.permanent]
        candidates.sort(key=lambda habit: (bool(habit.rules), habit.trials[-1].case.at))
        for habit in candidates[:-_MOST_CANDIDATES]:
            pool.evict(habit)


def _rest(pool: Pool, habit: Habit) -> None:
    """The longer a check has failed, the more sightings go by before it is replayed again."""
    pool.traces.rest(habit.domain, habit.check, min(len(habit.marks) // 3, 3))


def _recurring(pool: Pool, instance: Edit) -> dict[Check, Case | str]:
    """Each with the earlier case that proposed it too, or the id of the one that it was generalised from."""
    domain = instance.domain
    found: dict[Check, Case | str] = {}
    for check in dict.fromkeys(proposal.check for proposal in catalogue.proposals(instance.revision)):
        is_new = (domain, check) not in pool.mined and (check.learns_from_decisions or not instance.decision)
        if is_new and check.is_a_group:
            found[check] = instance.case.id
        elif is_new and (earlier := pool.traces.recall(domain, check, instance.case)):
            found[check] = earlier
    unexplained = [piece for piece in pool.recent.pieces(instance) if is_open(piece.stretch)]
    others = pool.recent.pieces_before(instance) if unexplained else []
    for piece in unexplained:
        for check, source in generalise.shared_checks(piece, others):
            if (domain, check) not in pool.mined:
                found.setdefault(check, source)
    for check, source in lines.shared_checks(pool, instance):
        if (domain, check) not in pool.mined:
            found.setdefault(check, source)
    return found


def _replayed(pool: Pool, instance: Edit, check: Check, source: Case | str, trial: Trial) -> Habit:
    made_from = [source, instance.case.id] if isinstance(source, str) else [source.id]
    if check.is_a_group or check.picks_its_drafts:
        made_from = []
    # Every common word is reworded now and then: a flag is not worth a long search for a rare condition.
    habit = pool.replayed(instance.domain, check, made_from, give_up=check.is_flag)
    if isinstance(source, Case) and pool.recent.find(source.id) is None:
        # Its text is gone, but it did propose this very check.
        habit.add(trial._replace(case=source))
    return habit


def _explained(pool: Pool, instance: Edit, area: str, challenger: Check | None = None) -> int:
    """The marks of this edit that reliable rules account for, so that nothing more need be sought there.

    A challenger also waits while a plainer candidate has never missed.
    """
    marks = instance.applied.get(area, 0)
    for habit in pool.sharing(instance.case.id, area, -1):
        check = habit.check
        if (check.is_flag and not (challenger and challenger.is_flag)) or (
            challenger and check.stands_in_for(challenger)
        ):
            continue
        if challenger and challenger.is_for_the_rest and check.acts_on:
            continue
        is_plainer = challenger is not None and (check.rank <= challenger.rank or challenger.is_flag > check.is_flag)
        is_spotless = (
            is_plainer and not habit.tracked and len(habit.marks) == len(habit.trials) <= _HITS_TO_DISMISS_A_TWIN
        )
        # One that waits for its slots or members to vary may wait for ever.
        is_spotless = is_spotless and check.fillers(instance.revision) is None
        if is_spotless or any(_is_reliable(habit, rule, instance.case) for rule in habit.rules):
            marks |= habit.marks[instance.case.id]
    return marks


def _is_reliable(habit: Habit, rule: HabitRule, case: Case) -> bool:
    if not rule.live or not case.within(rule.when):
        return False
    recent = [trial.outcome for trial in habit.trials[-16:] if trial.case.within(rule.when)]
    return recent.count(Result.MISS) <= (1 - _RELIABLE) * len(recent)


def _is_needless(pool: Pool, habit: Habit, trial: Trial) -> bool:
    if len(habit.marks) < _HITS_TO_DISMISS_A_TWIN or habit.rules:
        return False
    reliable = [
        Claim(other, [rule.when])
        for other in pool.overlapping(habit)
        for rule in other.rules
        if _is_reliable(other, rule, trial.case) and not other.check.stands_in_for(habit.check)
    ]
    return Claim(habit, [()]).explained_by(reliable)
