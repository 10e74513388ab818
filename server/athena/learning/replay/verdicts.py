"""What a new trial does to a habit's rules: pass, narrow, widen, supersede or stop them."""

from __future__ import annotations

import math

from athena.learning.kinds.base import Outcome
from athena.learning.replay import gate
from athena.learning.replay.habit import Habit, Rule
from athena.learning.replay.pool import Pool
from athena.learning.replay.rivals import Claim, standing_claim
from athena.learning.replay.scopes import Scopes, cost
from athena.learning.replay.trials import Trial, When

_BETTER_BY = 1.0
_MOST_RULES_A_HABIT = 8
_SPECIAL_CASE_COST = 2.0
_TRIALS_TO_FAIL = 4


def review(pool: Pool, habit: Habit, trial: Trial) -> None:
    good = trial.outcome in (Outcome.HIT, Outcome.UPHELD)
    inside = [rule for rule in habit.live_rules if trial.case.within(rule.when)]
    if good != bool(inside):
        for rule in habit.live_rules:
            _rescope(pool, habit, rule, trial)
    for rule in list(habit.rules):
        if rule.superseded_by is None and trial.case.within(rule.when):
            _rejudge(pool, habit, rule, good=good)
    if trial.outcome is not Outcome.HIT or habit.tracked:
        return
    if any(trial.case.within(rule.when) for rule in habit.live_rules):
        _yield_to_rivals(pool, habit, trial)
    else:
        _nominate(pool, habit)


def judge_proposed(habit: Habit, rule: Rule) -> None:
    """The verdict on a rule that someone else proposed, while it is not passed."""
    trials = habit.counted(rule.when)
    since = gate.passes(trials, habit.made_from, habit.check.sightings_needed)
    served = [trial for trial in trials if trial.fired]
    if since is not None:
        _pass(rule, since)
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
        if rule.has_passed and gate.tally(trials)[0] + rule.forgotten["support"] < habit.check.sightings_needed:
            rule.verdict = "pending"
        elif rule.has_passed:
            rule.verdict = gate.standing(trials)


def is_hopeful(pool: Pool, habit: Habit) -> bool:
    """Whether a habit without a rule that has passed may yet get one."""
    trials = habit.counted()
    tried = [trial for trial in trials if trial.outcome is not Outcome.SEEN]
    hits, misses = gate.tally(tried[-8:])
    if hits >= misses or gate.streak(tried) >= 2:
        return bool(trials)
    scopes = Scopes(_since_first_hit(tried), habit.check, pool.proven)
    when = scopes.best()
    if when is None:
        return False
    hits, misses = gate.tally(habit.counted(when)[-6:])
    return hits >= 2 and hits >= 2 * misses and scopes.score(when) > 0


def _since_first_hit(trials: list[Trial]) -> list[Trial]:
    """Misses from before a habit began say nothing about where it holds, unless they are about as recent."""
    first = next((index for index, trial in enumerate(trials) if trial.outcome is Outcome.HIT), 0)
    return trials if first <= 8 else trials[first:]


def _pass(rule: Rule, since: float) -> None:
    rule.verdict, rule.has_passed, rule.since, rule.superseded_by = "passed", True, since, None


def _supersede(pool: Pool, habit: Habit, rule: Rule, successor: Rule) -> None:
    if rule is not successor:
        rule.superseded_by = successor.definition.key
        pool.touch(habit, rule)


def _rejudge(pool: Pool, habit: Habit, rule: Rule, *, good: bool) -> None:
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


def _rescope(pool: Pool, habit: Habit, rule: Rule, trial: Trial) -> None:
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
    if (habit.tracked and not narrower) or (trial.outcome is Outcome.HIT and gained < 2):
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
    _pass(successor, since)
    successor.narrowed_from = rule.when if trial.outcome is not Outcome.HIT else None
    pool.touch(habit, successor)
    for old in [rule, *others]:
        if old is rule or _contains(habit, when, old.when):
            _supersede(pool, habit, old, successor)


def _contains(habit: Habit, when: When, other: When) -> bool:
    return all(trial.case.within(when) for trial in habit.counted(other))


def _nominate(pool: Pool, habit: Habit) -> None:
    """Looks for a rule among the trials that no rule of the habit covers, and serves it unless others do its work."""
    live = habit.live_rules
    trials = [t for t in habit.counted() if not any(t.case.within(rule.when) for rule in live)]
    if len(live) >= _MOST_RULES_A_HABIT or gate.tally(trials)[0] < 2:
        return
    when, since = _best_scope(pool, habit, trials)
    if when is None:
        return
    claim = Claim(habit, [when])
    overlapping = pool.overlapping(habit)
    rivals = [rival for other in overlapping if (rival := standing_claim(other))]
    if since is None:
        waiting = [
            Claim(o, [r.when])
            for o in overlapping
            for r in o.rules
            if r.verdict == "pending" and not r.superseded_by and not r.tracked
        ]
        if not live and not claim.explained_by(rivals + waiting):
            _announce(pool, habit, when)
        return
    beaten = [rival for rival in rivals if claim.beats(rival)]
    if claim.explained_by(rival for rival in rivals if rival not in beaten):
        return
    if not _holds_as_a_special_case(pool, habit, when):
        return
    rule = habit.rule_for(when)
    _pass(rule, since)
    pool.touch(habit, rule)
    for other in habit.rules:
        if other.superseded_by is None and (not other.live or _contains(habit, when, other.when)):
            _supersede(pool, habit, other, rule)
    for other_habit in overlapping:
        is_beaten = any(rival.habit is other_habit for rival in beaten)
        for other in other_habit.rules:
            waits = other.verdict == "pending" and Claim(other_habit, [other.when]).explained_by([claim])
            if not other.tracked and other.superseded_by is None and (waits or (is_beaten and other.live)):
                _supersede(pool, other_habit, other, rule)


def _best_scope(pool: Pool, habit: Habit, trials: list[Trial]) -> tuple[When | None, float | None]:
    """The best conditions, and since when they hold if they pass. A habit that began lately is tried as well."""
    best = Scopes(_since_first_hit(trials)[-2 * gate.RECENT :], habit.check, pool.proven).best()
    options = [best]
    if (run := gate.streak(trials)) >= 4:
        options.append(Scopes(trials[-run:], habit.check, pool.proven).best())
    for when in options:
        if when is None:
            continue
        inside = [trial for trial in trials if trial.case.within(when)]
        outside = [t for t in trials if not t.case.within(when) and t.outcome is not Outcome.SEEN]
        contrast = (gate.rate(outside), cost(when, pool.proven)) if when and outside else (0.0, 0.0)
        since = gate.passes(inside, habit.made_from, habit.check.sightings_needed, *contrast)
        if since is not None:
            return when, since
    return best, None


def _holds_as_a_special_case(pool: Pool, habit: Habit, when: When) -> bool:
    """A check tied to one context must do clearly better there than the wider check does elsewhere."""
    if habit.check.wider is None:
        return True
    own = {trial.case for trial in habit.trials}
    wider = pool.recent.replay(habit.domain, habit.check.wider)
    elsewhere = [trial for trial in wider if trial.case not in own and trial.case.within(when)]
    if not any(trial.outcome is Outcome.HIT for trial in elsewhere) or gate.rate(elsewhere) > 0.7:
        return True
    contrast = gate.rate(elsewhere), _SPECIAL_CASE_COST + cost(when, pool.proven)
    return gate.passes(habit.counted(when), habit.made_from, habit.check.sightings_needed, *contrast) is not None


def _announce(pool: Pool, habit: Habit, when: When) -> None:
    """Reports a candidate, if it looks more like a habit than like noise."""
    enough = habit.check.sightings_needed - 1 + (2 if when and gate.tally(habit.counted())[1] else 0)
    if gate.promising(habit.counted(when), enough) and not any(
        r.verdict == "pending" or r.has_passed for r in habit.rules
    ):
        rule = habit.rule_for(when)
        rule.verdict = "pending"
        pool.touch(habit, rule)


def _yield_to_rivals(pool: Pool, habit: Habit, trial: Trial) -> None:
    """Retires a rule whose work other rules have come to do."""
    sharing = [o for o in pool.sharing(trial.case.id, habit.check.area, trial.marks) if o is not habit and o.permanent]
    claim = standing_claim(habit)
    if claim is None or not any(other.live_rules for other in sharing):
        return
    rivals = [
        Claim(o, [r.when for r in o.live_rules]) for o in pool.overlapping(habit) if o.live_rules and not o.tracked
    ]
    rivals = [rival for rival in rivals if not claim.beats(rival)]
    if claim.explained_by(rivals):
        for rule in habit.live_rules:
            _supersede(pool, habit, rule, rivals[0].habit.live_rules[0])
