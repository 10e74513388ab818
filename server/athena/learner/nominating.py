"""How a habit comes to have a rule, and loses it to a rival."""

from __future__ import annotations

import math

from athena.checks.base import Result
from athena.checks.cutting import is_cut
from athena.learner import gate
from athena.learner.habit import Habit, HabitRule
from athena.learner.lines import is_written_anyway, twins_of
from athena.learner.pool import Pool
from athena.learner.readers import readers_of
from athena.learner.rivals import Claim, standing_claim
from athena.learner.scopes import Scopes, cost, novelty
from athena.learner.trials import Trial, When

_MOST_RULES_A_HABIT = 8
_SPECIAL_CASE_COST = 2.0
_RATE_OF_WHIMS = 0.3
_FALSE_START = 10
"""A rule that was stopped within this many trials never was a habit."""
_RULES_TO_TRUST = 10
_LONGEST_BATCH = 15


def is_hopeful(pool: Pool, habit: Habit) -> bool:
    """Whether a habit without a rule that has passed may yet get one."""
    trials = habit.counted()
    tried = [trial for trial in trials if trial.outcome is not Result.SEEN]
    hits, misses = gate.tally(tried[-8:])
    if hits >= misses or gate.streak(tried) >= 2 or readers_of(habit):
        return bool(trials)
    scopes = Scopes(_since_first_hit(tried), habit.check, pool.proven)
    when = scopes.best()
    if when is None:
        return False
    hits, misses = gate.tally(habit.counted(when)[-6:])
    return hits >= 2 and hits >= 2 * misses and scopes.score(when) > 0


def _since_first_hit(trials: list[Trial]) -> list[Trial]:
    """Misses from before a habit began say nothing about where it holds, unless they are about as recent."""
    first = next((index for index, trial in enumerate(trials) if trial.outcome is Result.HIT), 0)
    return trials if first <= 8 else trials[first:]


def nominate(pool: Pool, habit: Habit) -> None:
    """Looks for a rule among the trials that no rule of the habit covers, and serves it unless others do its work."""
    live = habit.live_rules
    trials = [t for t in habit.counted() if not any(t.case.within(rule.when) for rule in live)]
    if len(live) >= _MOST_RULES_A_HABIT or gate.tally(trials)[0] < 2:
        return
    when, since = _best_scope(pool, habit, trials)
    if when is None:
        return
    claim = Claim(habit, [when])
    overlapping = _rivals_of(pool, habit)
    rivals = [rival for other in overlapping if (rival := standing_claim(other))]
    if since is None:
        waiting = [Claim(other, [rule.when]) for other in overlapping for rule in other.rules if _is_waiting(rule)]
        may_pass = not habit.check.is_broad or _is_seen_to_vary(pool, habit)
        if not live and may_pass and not claim.explained_by(rivals + waiting) and _is_seen_alone(pool, habit):
            _announce(pool, habit, when)
        return
    beaten = [rival for rival in rivals if claim.beats(rival) and not _stands_in_as_a_group(habit, rival.habit)]
    unbeaten = [rival for rival in rivals if rival not in beaten]
    if claim.explained_by(unbeaten) or any(_would_tie(habit, when, rival.habit) for rival in unbeaten):
        return
    if not _holds_as_a_special_case(pool, habit, when) or not _is_seen_to_vary(pool, habit):
        return
    if not _is_seen_alone(pool, habit) or is_written_anyway(pool, habit):
        return
    twins = twins_of(pool, habit)
    ousted = [rival.habit for rival in beaten] + [twin for twin in twins if _gives_way(twin, claim)]
    if not _may_oust(twins, claim, ousted, since):
        return
    rule = habit.rule_for(when)
    rule.pass_from(since)
    pool.touch(habit, rule)
    for other in habit.rules:
        if other.superseded_by is None and (not other.live or habit.contains(when, other.when)):
            pool.supersede(habit, other, rule)
    idle = [each for each in pool.overlapping(habit) if _stands_in_as_a_group(each, habit) and _is_idle(pool, each)]
    _displace(pool, claim, rule, list(dict.fromkeys(overlapping + twins + idle)), ousted + idle)


def _stands_in_as_a_group(habit: Habit, other: Habit) -> bool:
    """A kind's name says more than an example does, so a group only gets what the kind leaves."""
    return habit.check.is_a_group and not habit.tracked and habit.check.stands_in_for(other.check)


def _is_idle(pool: Pool, group: Habit) -> bool:
    """Whether all that was cut in its edits is of kinds that have a rule. Otherwise it may yet have work."""
    ruled = {other.check.acts_on for other in pool.overlapping(group) if other.live_rules} - {""}
    revisions = [edit.revision for edit in map(pool.recent.find, group.marks) if edit]
    cut = {kind for each in revisions for n, kind in enumerate(each.before.sentences.kinds) if is_cut(each, n)}
    return bool(cut) and cut <= ruled


def _gives_way(twin: Habit, claim: Claim) -> bool:
    own = standing_claim(twin)
    return twin.check.stands_in_for(claim.habit.check) and own is not None and own.explained_by([claim])


def _may_oust(twins: list[Habit], claim: Claim, ousted: list[Habit], since: float) -> bool:
    """A line has one rule, so that stopping it stops the line. A batch of mails on its subject is no new habit."""
    if any(twin not in ousted or claim.habit.check.stands_in_for(twin.check) for twin in twins):
        return False
    return not twins or since == -math.inf or len(claim.habit.counted(claim.scopes[0], since)) >= _LONGEST_BATCH


def _would_tie(habit: Habit, when: When, rival: Habit) -> bool:
    """Two lines may follow one lost sentence. As rules for it, each would silence the other."""
    is_contested = rival.check.topic == habit.check.topic and rival.check.is_flag == habit.check.is_flag
    is_shared = habit.trials[-1].case.id in rival.marks
    return is_contested and is_shared and any(rule.when == when for rule in rival.live_rules)


def _rivals_of(pool: Pool, habit: Habit) -> list[Habit]:
    return [other for other in pool.overlapping(habit) if not other.check.stands_in_for(habit.check)]


def _displace(pool: Pool, claim: Claim, successor: HabitRule, overlapping: list[Habit], beaten: list[Habit]) -> None:
    """A new rule supersedes those that it has beaten, and the candidates whose work it does."""
    for habit in overlapping:
        for rule in habit.rules:
            is_needless = _is_waiting(rule) and Claim(habit, [rule.when]).explained_by([claim])
            if is_needless or (habit in beaten and rule.live):
                pool.supersede(habit, rule, successor)


def _is_waiting(rule: HabitRule) -> bool:
    return rule.verdict == "pending" and rule.superseded_by is None and not rule.tracked


def _best_scope(pool: Pool, habit: Habit, trials: list[Trial]) -> tuple[When | None, float | None]:
    """The best conditions, and since when they hold if they pass. A habit that began lately is tried as well."""
    lately = _since_first_hit(trials)[-2 * gate.RECENT :]
    best = Scopes(lately, habit.check, pool.proven).best()
    options = [best]
    if len(lately) < len(trials):
        # What looks like a new habit may only be a new situation.
        situation = Scopes(trials, habit.check, pool.proven).best()
        if situation and all(t.case.within(situation) for t in lately if t.outcome is Result.HIT):
            options.insert(0, situation)
    if (run := gate.streak(trials)) >= 4:
        options.append(Scopes(trials[-run:], habit.check, pool.proven).best())
    for when in options:
        if when is None:
            continue
        inside = [trial for trial in trials if trial.case.within(when)]
        outside = [t for t in trials if not t.case.within(when) and t.outcome is not Result.SEEN]
        contrast = (gate.rate(outside), novelty(when, pool.proven)) if when and outside else (0.0, 0.0)
        since = gate.passes(inside, habit.made_from, habit.check.sightings_needed, *contrast)
        if since is not None and _is_fickle(pool):
            contrast = max(contrast[0], _RATE_OF_WHIMS), contrast[1] + 1
            since = gate.passes(inside, habit.made_from, habit.check.sightings_needed, *contrast)
        if since is not None:
            return when, since
    return best, None


def _is_fickle(pool: Pool) -> bool:
    """Whether as many of this person's rules have proved false starts as have held. Then a new one needs more."""
    held = false_starts = 0
    for habit in pool.habits.values():
        for rule in habit.rules if not habit.tracked else ():
            if rule.has_passed and rule.superseded_by is None:
                misses = 0 if rule.live else gate.tally(habit.counted(rule.when, rule.since)[:_FALSE_START])[1]
                false_starts += misses >= 3
                held += rule.live
        if held >= _RULES_TO_TRUST:
            return False
    return false_starts >= max(held, 1)


def _holds_as_a_special_case(pool: Pool, habit: Habit, when: When) -> bool:
    """A check tied to one context must do clearly better there than the wider check does elsewhere."""
    if habit.check.wider is None:
        return True
    own = {trial.case for trial in habit.trials}
    wider = pool.recent.replay(habit.domain, habit.check.wider)
    elsewhere = [trial for trial in wider if trial.case not in own and trial.case.within(when)]
    if not any(trial.outcome is Result.HIT for trial in elsewhere) or gate.rate(elsewhere) > 0.7:
        return True
    contrast = gate.rate(elsewhere), _SPECIAL_CASE_COST + cost(when, pool.proven)
    return gate.passes(habit.counted(when), habit.made_from, habit.check.sightings_needed, *contrast) is not None


def _is_seen_to_vary(pool: Pool, habit: Habit) -> bool:
    """Two set sentences that begin alike are two rules, and no reason to delete every sentence that begins so."""
    seen = set()
    for instance_id in habit.marks:
        instance = pool.recent.find(instance_id)
        fillers = habit.check.fillers(instance.revision) if instance else [instance_id] * (not habit.check.is_broad)
        if fillers is None:
            return True
        seen.update(fillers)
    return len(seen) >= habit.check.fillers_needed


def _is_seen_alone(pool: Pool, habit: Habit) -> bool:
    """One who turns "Could you …?" into "Please …." does not want a full stop after every question."""
    hits = [(pool.recent.find(instance_id), marks) for instance_id, marks in habit.marks.items()]
    alone = (edit is None or habit.check.stands_alone(edit.revision, marks) for edit, marks in hits)
    # Only English has a grammar to hold back a fix that needs other changes with it.
    is_english = any(edit is None or edit.revision.before.is_english for edit, _ in hits)
    return any(alone) if is_english else 2 * sum(alone) > len(hits)


def _announce(pool: Pool, habit: Habit, when: When) -> None:
    """Reports a candidate, if it looks more like a habit than like noise."""
    if any(rule.verdict == "pending" or rule.has_passed for rule in habit.rules):
        return
    is_picked_out = bool(when and gate.tally(habit.counted())[1])
    enough = len(habit.made_from) + habit.check.sightings_needed - 2 + 2 * is_picked_out
    if gate.promising(habit.counted(when), enough):
        rule = habit.rule_for(when)
        rule.verdict = "pending"
        pool.touch(habit, rule)


def yield_to_rivals(pool: Pool, habit: Habit, trial: Trial) -> None:
    """Retires a rule whose work other rules have come to do."""
    sharing, claim = pool.sharing(trial.case.id, habit.check.area, trial.marks), standing_claim(habit)
    if claim is None or not any(other is not habit and _may_succeed(other, habit) for other in sharing):
        return
    rivals = [Claim(o, [r.when for r in o.live_rules]) for o in _rivals_of(pool, habit) if _may_succeed(o, habit)]
    rivals = [rival for rival in rivals if not claim.beats(rival)]
    if claim.explained_by(rivals):
        for rule in habit.live_rules:
            pool.supersede(habit, rule, rivals[0].habit.live_rules[0])


def _may_succeed(rival: Habit, habit: Habit) -> bool:
    """No number of set wordings does the work of a rule that holds for any wording."""
    return bool(rival.live_rules) and not rival.tracked and (rival.check.is_broad or not habit.check.is_broad)
