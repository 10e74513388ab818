"""The questions that one correction gives, each with what its answer would be worth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from athena.learning import describe
from athena.learning.conditions import FORWARD, satisfied
from athena.learning.kinds import compiled
from athena.learning.sightings import sightings
from athena.learning.values import CONTENT, Definition, Evidence, Sighting, digest
from athena.model.base import DAY
from athena.model.probes import Question
from athena.model.rules import RuleCheck
from athena.probes import limits
from athena.probes.precedents import RecentDrafts, features_of, recent_drafts
from athena.probes.rewrites import rewritten_sentence
from athena.probes.settled import Said
from athena.probes.wording import WRITING_DOMAINS, Change
from athena.rules.book import RuleBook, rule_book
from athena.rules.rule import Rule, family_of
from athena.store.connection import Store

_MOST_SIGHTINGS = 6
_LONGEST_SET_WORDING = 100
_WORDING_KINDS = ("replace", "drop", "reword")
_AGE_FOR_A_REASON = 7 * DAY
# How much of a habit each question settles, next to a boundary question.
_BEST_FIT, _SECOND_BEST, _REASON_ONLY = 1.3, 0.4, 0.25
_WORTH_OF_A_REWRITE = 0.05


@dataclass(frozen=True)
class Candidate:
    habit: str
    question: Question
    worth: float
    """From 0 to about 1: how likely it is a habit, how often it would recur, and how unsure Athena is."""
    definition: Definition | None = None


def candidates(store: Store, evidence: Evidence, at: float, *, following: str | None = None) -> list[Candidate]:
    """The questions that are still open. `following` is the habit that the person has just answered about."""
    if evidence.kind != "correction" or FORWARD in features_of(evidence):
        return []
    book = rule_book(store)
    applied = [rule.definition for key in evidence.applied if (rule := book.live.get(key)) and rule.definition]
    sighted = [each for each in sightings(evidence, applied) if not _is_rewrite(each)][:_MOST_SIGHTINGS]
    if not sighted:
        return [] if evidence.applied or following else _about_a_rewrite(store, evidence, at)
    drafts, found = recent_drafts(store), []
    for sighting in sighted:
        habit = _Habit(book, drafts, evidence, sighting, at)
        if following in (None, habit.key) and (questions := list(habit.questions(follow_up=bool(following)))):
            said = Said(store, habit.key)
            found += [
                Candidate(habit.key, question, worth * said.patience, sighting.definition)
                for question, worth in questions
                if not said.rules_out(question, at, follow_up=bool(following))
            ]
    return found


def _is_rewrite(sighting: Sighting) -> bool:
    """A long sentence put in other words. Its reason is worth asking for; whether to repeat it verbatim is not."""
    return min(len(sighting.before), len(sighting.after)) > _LONGEST_SET_WORDING


def _about_a_rewrite(store: Store, evidence: Evidence, at: float) -> list[Candidate]:
    change = rewritten_sentence(evidence)
    if change is None:
        return []
    habit, question = digest([change.domain, change.before]), change.goal(may_be_once=True)
    return [] if Said(store, habit).rules_out(question, at) else [Candidate(habit, question, _WORTH_OF_A_REWRITE)]


class _Habit:
    """One sighting, with all that is known of it."""

    def __init__(self, book: RuleBook, drafts: RecentDrafts, evidence: Evidence, sighting: Sighting, at: float) -> None:
        self._book, self._drafts, self._evidence, self._sighting, self._at = book, drafts, evidence, sighting, at
        self._check = sighting.definition.check
        self._domain = sighting.definition.domain
        self._present = features_of(evidence)
        self._variants = book.variants(sighting.definition)
        self._precedents = drafts.precedents(evidence, sighting)
        self.key = family_of(sighting.definition)

    def questions(self, *, follow_up: bool) -> Iterator[tuple[Question, float]]:
        covering = [rule for rule in self._variants if satisfied(rule.when, self._present)]
        if any(rule.ruling and rule.ruling.action == "reject" for rule in covering):
            return
        served = next((rule for rule in covering if rule.standing.serves_at(self._at)), None)
        if served is None:
            yield from self._about_its_scope()
        elif follow_up or (served.stored.key not in self._evidence.served and self._has_lasted(served)):
            yield from self._about_a_served_rule(served)

    def _about_its_scope(self) -> Iterator[tuple[Question, float]]:
        change, past = self._change, self._precedents
        reach = self._recurrence * self._uncertainty
        worth = reach * self._likelihood(len(past.same))
        yield change.boundary(limits.boundary_limits(self._present, past)), worth
        is_occasional = bool(past.same) and len(past.kept) >= 2
        if cues := limits.likely_limits(self._present, past, 3):
            yield change.cue(cues), worth * (_BEST_FIT if is_occasional else _SECOND_BEST)
        if flag := self._as_flag():
            varies = len(past.otherwise) > len(past.same)
            rewording = reach * self._likelihood(len(past.same) + len(past.otherwise))
            yield change.expectancy(flag), rewording if varies else worth * _SECOND_BEST
        if source := next((domain for domain in self._other_domains if self._is_served_in(domain)), None):
            yield change.transfer(source, self._domain), max(worth, self._recurrence * 0.75) * _BEST_FIT
        yield change.goal(may_be_once=True), worth * _REASON_ONLY

    def _about_a_served_rule(self, rule: Rule) -> Iterator[tuple[Question, float]]:
        worth = self._recurrence * _REASON_ONLY
        if self._check.kind in _WORDING_KINDS and self._sighting.field == CONTENT and not rule.when:
            for domain in self._other_domains:
                if self._drafts.has_domain(domain) and not self._book.variants(Definition(domain, self._check)):
                    yield self._change.transfer(self._domain, domain), worth
                    break
        if not rule.words("goal"):
            yield self._change.goal(may_be_once=False), worth * _SECOND_BEST

    def _has_lasted(self, rule: Rule) -> bool:
        return rule.finding is not None and self._at - rule.finding.first_seen_at >= _AGE_FOR_A_REASON

    @cached_property
    def _change(self) -> Change:
        sighting, check = self._sighting, self._check
        return Change(
            self._domain,
            sighting.field,
            sighting.before,
            sighting.after,
            RuleCheck(kind=check.kind, version=check.version, params=dict(check.params)),
            describe.sentence(Definition(self._domain, check)),
            max([len(self._precedents.same) + 1, *(r.finding.support_count for r in self._variants if r.finding)]),
        )

    def _likelihood(self, repeats: int) -> float:
        """That this is a habit. A new greeting or sign-off mostly is; a long sentence put differently mostly not."""
        length = len(self._sighting.before) + len(self._sighting.after)
        prior = 0.7 if compiled(self._check).fills_area else 0.45 if length <= 100 else 0.3
        replayed = max((rule.confidence for rule in self._variants), default=0.0)
        return max(replayed, (repeats + prior) / (self._precedents.chances + 1))

    @property
    def _recurrence(self) -> float:
        """That the situation comes up again. Wording that no other recent draft held may never do so."""
        if self._precedents.chances or compiled(self._check).fills_area:
            return 1.0
        return 0.5 + 10 / (20 + self._precedents.drafts)

    @property
    def _uncertainty(self) -> float:
        """Replay settles a habit by itself within a few sightings, so an early answer saves the most."""
        return max(0.5, min(1.0, 1.4 - 0.2 * self._change.sightings))

    @property
    def _other_domains(self) -> list[str]:
        return [domain for domain in WRITING_DOMAINS if domain != self._domain] * (self._domain in WRITING_DOMAINS)

    def _is_served_in(self, domain: str) -> bool:
        return any(rule.standing.serves_at(self._at) for rule in self._book.variants(Definition(domain, self._check)))

    def _as_flag(self) -> RuleCheck | None:
        if self._check.kind != "replace":
            return None
        params = {name: value for name, value in self._check.params.items() if name != "to"}
        return RuleCheck(kind="reword", version=self._check.version, params=params)
