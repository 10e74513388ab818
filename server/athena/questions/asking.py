"""Chooses the one question that a correction is worth, and asks it or holds it back."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from functools import partial

from athena.briefs import open_drafts
from athena.checks.reading import check_of, evidence_of
from athena.checks.records import with_labels
from athena.checks.values import Definition, Evidence
from athena.model.base import DAY, new_id
from athena.model.probes import Probe
from athena.questions import serving
from athena.questions.budget import Budget
from athena.questions.candidates import Candidate, candidates
from athena.questions.ledger import budget_at
from athena.questions.rejections import is_about_a_rejected_rule, is_fixed_by_another_rule
from athena.questions.settled import Said, Topic
from athena.rules.book import rule_book
from athena.store import instances, learning_log, probe_log, probes
from athena.store.connection import Store
from athena.store.instances import StoredInstance
from athena.store.probes import Occasion, StoredProbe

_SITES = ("gmail", "hubspot")
_LEAST_WORTH = 0.005
_LONG_SHOT = 0.09
"""A question worth less is asked only as the first of a day."""
_RATIONED_OVER = 60 * DAY
_FREE, _FREE_IF_STRONG, _DRAFTS_A_QUESTION = 8, 12, 3
_STRONG = 0.25
_CLEARLY_WORTHIER = 1.5
_DAYS_COMPARED = 3
_SEARCHED_ON_REQUEST = 30


def after_correction(store: Store, instance: StoredInstance, evidence: Evidence) -> Probe | None:
    event, at = instance.event, instance.observed_at
    briefed = open_drafts.take(store, event.brief_id)
    has_unknown_fixes = bool(event.applied_fix_ids) and not evidence.applied
    if evidence.kind != "correction" or event.probe_answers or has_unknown_fixes:
        return None
    budget = budget_at(store, at)
    if budget.mood.cap == 0:
        return None
    if event.late or not budget.allows(_site_of(evidence)):
        probes.put_off(store, instance.seq, evidence.served, evidence.applied)
        return None
    best = _best(store, candidates(store, evidence, at, briefed), evidence, budget)
    if best and _is_worth_a_turn(store, best, budget) and (best.worth >= _LONG_SHOT or budget.is_first_of_day):
        return _keep(store, best, evidence, at, "correction").as_probe()
    if best:
        _hold(store, best, evidence, at)
    return None


def hold_put_off(store: Store, instance_id: str, served: list[str], applied: list[str]) -> None:
    """Chooses the question of a correction that came when none could be asked."""
    if instance := instances.get(store, instance_id):
        evidence, at = evidence_of(instance_id, instance.event, served, applied), instance.observed_at
        if best := _best(store, candidates(store, evidence, at), evidence, budget_at(store, at)):
            _hold(store, best, evidence, at)


def after_answer(store: Store, answered: StoredProbe, evidence: Evidence, at: float) -> Probe | None:
    """A second question about another habit in the same edit, and never a third."""
    budget = budget_at(store, at)
    if answered.occasion == "follow_up" or not budget.allows(answered.site, follow_up=True):
        return None
    others = [each for each in candidates(store, evidence, at) if each.habit != answered.habit]
    best = _best(store, others, evidence, budget)
    if best is None or best.worth < _LONG_SHOT or not _is_worth_a_turn(store, best, budget):
        return None
    return _keep(store, best, evidence, at, "follow_up").as_probe()


def on_request(store: Store, at: float) -> Probe | None:
    """The worthiest question that was held back. It costs no budget."""
    probe = next(held_back(store, at), None)
    if probe is None:
        return None
    probes.set_occasion(store, probe.id, "request")
    return probe.as_probe()


def reconsider_recent(store: Store) -> None:
    """Has questions chosen for the latest corrections that have none, such as imported ones."""
    for instance in instances.newest_first(store, sys.maxsize, _SEARCHED_ON_REQUEST):
        event = instance.event
        is_plain = event.kind == "correction" and not (event.applied_fix_ids or event.probe_answers)
        if is_plain and learning_log.is_observed(store, instance.id) and not probes.of_instance(store, instance.id):
            probes.put_off(store, instance.seq, (), ())


def held_back(store: Store, at: float) -> Iterator[StoredProbe]:
    """One unseen question for each habit that is still open, the worthiest first."""
    habits = set()
    for probe in probes.waiting(store, probes.WAITING_KEPT):
        if probe.habit not in habits:
            habits.add(probe.habit)
            if _is_open(store, probe, at):
                yield probe


def _is_open(store: Store, probe: StoredProbe, at: float) -> bool:
    question = probe.question
    if Said(store, probe.habit).rules_out(Topic.of(question), None):
        return False
    if question.check is None:
        return True
    if is_about_a_rejected_rule(store, probe):
        return False
    check, book = check_of(question.check), rule_book(store)
    rules = book.variants(Definition(question.options[0].domain or question.domain, check))
    offered = [option.when for option in question.options if option.effect == "approve"]
    if not offered:
        return not any(rule.words("goal") for rule in rules)
    is_served = any(rule.standing.serves_at(at) and rule.stored.when in offered for rule in rules)
    return not (is_served or is_fixed_by_another_rule(store, probe, at))


def _best(store: Store, found: Iterable[Candidate], evidence: Evidence, budget: Budget) -> Candidate | None:
    """By expected value: what the answer is worth, times the chance of getting one."""
    site = _site_of(evidence)

    def expected(candidate: Candidate) -> tuple[bool, float]:
        kind = candidate.kind
        return budget.welcomes(kind), candidate.worth * budget.mood.answer_rate(kind, site)

    served, redundant = serving.Serving(store, evidence, budget.at), set()
    for candidate in sorted(found, key=expected, reverse=True):
        if candidate.worth < _LEAST_WORTH or candidate.habit in redundant:
            continue
        if not candidate.sighting or not served.is_redundant(candidate.sighting):
            return candidate
        redundant.add(candidate.habit)
    return None


def _is_worth_a_turn(store: Store, candidate: Candidate, budget: Budget) -> bool:
    """Keeps back as much of the budget as clearly better questions have lately needed."""
    if not budget.welcomes(candidate.kind) or not _is_within_ration(store, candidate, budget.at):
        return False
    if budget.is_first_of_day:
        return True
    since = budget.at - _DAYS_COMPARED * DAY
    better = probes.count_worthier(store, candidate.worth * _CLEARLY_WORTHIER, since, budget.at)
    return budget.left > better // _DAYS_COMPARED


def _is_within_ration(store: Store, candidate: Candidate, at: float) -> bool:
    """Answers pay back only in later drafts, so whoever writes little is asked little, and only the best."""
    asked = len(probe_log.shown_between(store, at - _RATIONED_OVER, at))
    if asked < (_FREE_IF_STRONG if candidate.worth >= _STRONG else _FREE):
        return True
    needed = (asked + 1) * _DRAFTS_A_QUESTION
    return instances.count_between(store, at - _RATIONED_OVER, at, needed) == needed


def _hold(store: Store, candidate: Candidate, evidence: Evidence, at: float) -> None:
    if not probes.raise_held(store, candidate.habit, candidate.worth, at):
        _keep(store, candidate, evidence, at, "held")


def _keep(store: Store, candidate: Candidate, evidence: Evidence, at: float, occasion: Occasion) -> StoredProbe:
    site, question = _site_of(evidence), candidate.word().labelled(partial(with_labels, labels=evidence.labels))
    probe = StoredProbe(
        new_id("prb"), evidence.id, candidate.habit, site, at, candidate.worth, occasion, "waiting", question
    )
    probes.add(store, probe)
    return probe


def _site_of(evidence: Evidence) -> str:
    """One of a few fixed names, because the log may hold no text from an event."""
    app = (evidence.context.app or "").lower()
    return app if app in _SITES else "other"
