"""Writes what the learner found."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from athena.checks.catalogue import compiled
from athena.checks.values import RuleStats
from athena.model.refs import rule_ref
from athena.rules.book import rule_book
from athena.rules.rule import Rule, family_of, figures_of, new_checked_rule
from athena.store import audit, learning_log
from athena.store import rules as stored_rules
from athena.store.connection import Store


def save_finding(store: Store, finding: RuleStats, now: float) -> None:
    known = rule_book(store).defined_as(finding.definition)
    for rule in known:
        _update(store, rule, finding, now)
    # A proposal waits for the owner, but it must not hold back what their own edits have proved.
    only_proposed = all(
        rule.is_from_outside and (not rule.ruling or rule.ruling.action == "withdraw") for rule in known
    )
    if (not known or (only_proposed and finding.verdict == "passed")) and not _is_approved_already(store, finding):
        _create(store, finding, now)


def _is_approved_already(store: Store, finding: RuleStats) -> bool:
    """Under another name for its language."""
    when, key = set(finding.definition.when), finding.definition.key
    variants = rule_book(store).variants(finding.definition)
    return any(rule.is_approved and rule.stored.key != key and set(rule.when) == when for rule in variants)


def _keep_on_trial(store: Store, rule: Rule) -> None:
    """An approved rule that mining has left behind is still replayed, or nothing could confirm it again."""
    if not learning_log.is_tracked(store, rule.id):
        learning_log.track(store, rule.id, stored_rules.supporting(store, rule.id)[:1])


def _gave_way_to_another_check(store: Store, finding: RuleStats) -> bool:
    """As opposed to the same one under other conditions, or its line in the person's newer words."""
    if not finding.superseded_by:
        return False
    keyed = (other.definition for other in rule_book(store).all() if other.stored.key == finding.superseded_by)
    own, successor = finding.definition, next(filter(None, keyed), None)
    if successor is None or family_of(successor) == family_of(own):
        return False
    return not (compiled(own.check).line and compiled(successor.check).line)


def drop_unfound(store: Store, is_found: Callable[[str], bool]) -> None:
    """A rule whose key the learner no longer knows loses its figures, or goes."""
    for rule in rule_book(store).all():
        if rule.definition and not is_found(rule.stored.key) and not learning_log.is_carried(store, rule.id):
            _lose_evidence(store, rule)


def _create(store: Store, finding: RuleStats, now: float) -> None:
    rule = new_checked_rule(finding.definition, "mined", now)
    if stored_rules.add(
        store, rule, {"support": finding.supporting, "kept": finding.kept, "counter": finding.counterexamples}
    ):
        stored_rules.save_figures(store, rule.id, figures_of(finding))
        _log_status(store, rule.id, None)


def _update(store: Store, rule: Rule, finding: RuleStats, now: float) -> None:
    if rule.is_approved and _gave_way_to_another_check(store, finding):
        # That rule may miss the very words that the owner approved, or be turned down.
        finding = replace(finding, superseded_by=None)
        _keep_on_trial(store, rule)
    if finding.supporting or finding.kept:
        stored_rules.link(store, rule.id, "kept", finding.kept)
        stored_rules.relink(store, rule.id, "support", finding.supporting)
        stored_rules.relink(store, rule.id, "kept", finding.kept)
    elif _is_disposable(rule) and not learning_log.is_carried(store, rule.id):
        _lose_evidence(store, rule)
        return
    stored_rules.relink(store, rule.id, "counter", finding.counterexamples)
    stored_rules.save_figures(store, rule.id, figures_of(finding))
    if _comes_back(rule, finding):
        stored_rules.add_decision(store, rule.id, "revive", now, None, None, {"by": "learner"})
    _log_status(store, rule.id, rule)


def _comes_back(rule: Rule, finding: RuleStats) -> bool:
    was_stale = rule.standing.status_at(finding.last_confirmed_at or 0.0) == "stale"
    return was_stale and finding.verdict == "passed" and not rule.decisions


def _is_disposable(rule: Rule) -> bool:
    return rule.stored.origin == "mined" and not rule.is_decided


def _lose_evidence(store: Store, rule: Rule) -> None:
    if _is_disposable(rule):
        stored_rules.erase(store, rule.id)
        audit.add(store, "learner", "rule.dropped", rule_ref(rule.id))
        return
    if rule.is_approved:
        _keep_on_trial(store, rule)
    if rule.finding:
        stored_rules.save_figures(store, rule.id, None)
        _log_status(store, rule.id, rule)


def _log_status(store: Store, rule_id: str, before: Rule | None) -> None:
    rule = rule_book(store).get(rule_id)
    if rule and (before is None or before.standing.status != rule.standing.status):
        standing = rule.standing
        audit.add(store, "learner", "rule.status", rule_ref(rule_id), status=standing.status, reason=standing.reason)
