"""The questions that one correction gives, each with what its answer would be worth."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

from athena.checks.base import Check, Result
from athena.checks.catalogue import compiled
from athena.checks.conditions import FORWARD, satisfied
from athena.checks.draft import Draft
from athena.checks.kinds.add import Added
from athena.checks.kinds.flag import Flagged
from athena.checks.spots import COMMITMENTS, SPOTS
from athena.checks.values import CONTENT, Definition, Evidence, Sighting
from athena.learner.sightings import sighted_in
from athena.learner.trials import Edit, instance_of, judge
from athena.model.evidence import ProbeKind
from athena.model.probes import Question
from athena.questions import amounts, limits
from athena.questions.prospects import habit_of, is_clear, prospect
from athena.questions.settled import Said, Topic
from athena.questions.typos import is_slip
from athena.questions.wording import WRITING_DOMAINS, WordedChange, quoted
from athena.rules.book import RuleBook, rule_book
from athena.rules.opposing import are_rivals
from athena.rules.rule import Rule
from athena.store import instances, probes
from athena.store.connection import Store

_MOST_SIGHTINGS, _LATEST = 8, 40
# How much of a habit each question settles, next to a boundary question.
_BEST_FIT, _SECOND_BEST = 1.3, 0.4
_WORTH_OF_A_REASON = 0.1
_WORDS_OF_A_LARGE_FIX = 10
_SIGHTINGS_FOR_REPLAY = 3
_MONEY = ("%", "$", "€", "£")


class Candidate(NamedTuple):
    habit: str
    kind: ProbeKind
    worth: float
    """From 0 to about 1: how likely it is to come back, how much it saves, and how long replay would take."""
    word: Callable[[], Question]
    """Only the question that wins is put in words."""
    sighting: Sighting | None = None


_Option = tuple[ProbeKind, float, Callable[[], Question]]


def candidates(store: Store, evidence: Evidence, at: float, briefed: Draft | None = None) -> list[Candidate]:
    """The questions that are still open."""
    edit = instance_of(evidence, briefed) if evidence.kind == "correction" else None
    if edit is None or FORWARD in edit.case.features:
        return []
    book = rule_book(store)
    applied = [rule.definition for key in evidence.applied if (rule := book.live.get(key)) and rule.definition]

    if len(applied) < len(evidence.applied):
        return []  # Athena's words cannot be told from the person's.

    def is_open(check: Check) -> bool:
        if not prospect(check):
            return False
        known = book.live.get(_key_of(edit.domain, check))
        return not (known and known.standing.serves_at(at))

    has_new_link = edit.revision.after.content.count("/") > edit.revision.before.content.count("/")
    unasked = ("drop", "ending", *["add"] * (not has_new_link))
    sighted = [each for each in sighted_in(edit, applied, is_open, unasked) if not is_slip(each)]
    sighted = [each for each in sighted if is_clear(compiled(each.definition.check), edit.revision)]
    habits = [_Habit(store, edit, each, at) for each in (*sighted[:_MOST_SIGHTINGS], *_promises_taken_out(edit))]
    found = [candidate for habit in habits for candidate in habit.candidates()]
    # A rule for a kind of work that the person seldom does will seldom be called on.
    share = min(2 * instances.share_of_domain(store, edit.domain, _LATEST), 1) if found else 1
    return [each._replace(worth=each.worth * share) for each in found] + list(
        _exceptions(store, book, evidence, edit, at)
    )


@lru_cache(maxsize=64)
def _key_of(domain: str, check: Check) -> str:
    """Most edits propose the same few checks again, and a key is a hash."""
    return Definition(domain, check.as_check()).key


def _promises_taken_out(edit: Edit) -> Iterator[Sighting]:
    revision = edit.revision
    sentences = revision.before.sentences
    for number, (first, _) in enumerate(sentences.spans if CONTENT in revision.changed else ()):
        passage = revision.alignment(CONTENT).passage_at(first)
        # Filler is cut from most drafts, and promises nothing.
        is_plain = sentences.kinds[number] in ("", "promise_of_date", "promise_of_money", "reassurance")
        old = sentences.quote(number)
        for what in COMMITMENTS if passage and is_plain else ():
            if SPOTS[what].find(old, sentences.kinds[number]) and not (check := Flagged(what=what)).matches(
                revision.after
            ):
                is_reworded = passage and len(passage.old) == len(passage.new) == 1
                new = revision.after.text(CONTENT).quote(*passage.span[2:]) if passage and is_reworded else ""
                yield Sighting(Definition(edit.domain, check.as_check()), CONTENT, old, new, 0)
                return


def _exceptions(store: Store, book: RuleBook, evidence: Evidence, edit: Edit, at: float) -> Iterator[Candidate]:
    """Where the person took some fixes, and passed over that of a rule which has always held."""
    for key in sorted(evidence.served - evidence.applied) if evidence.applied else ():
        rule = book.live.get(key)
        if not rule or not rule.definition or rule.when or (rule.finding and rule.finding.overridden):
            continue
        check = compiled(rule.definition.check)
        fate = None if check.is_flag else judge(check, edit.revision)
        if fate and fate.outcome is Result.MISS and not Said(store, key).rules_out(Topic("cue", 1, ()), at):
            change = WordedChange(rule.definition, check.field, "", "")
            offered = limits.boundary_limits(limits.likely_limits(limits.situation_of(edit.case), (), is_added=False))
            yield Candidate(key, "cue", _WORTH_OF_A_REASON, partial(change.exception, offered))


class _Habit:
    """One sighting, with what the learner knows of it."""

    def __init__(self, store: Store, edit: Edit, sighting: Sighting, at: float) -> None:
        self._store, self._sighting, self._at, self._book = store, sighting, at, rule_book(store)
        self._edit = edit
        self._present, self._definition = limits.situation_of(edit.case), sighting.definition
        self._check: Check = compiled(sighting.definition.check)
        self._variants = self._book.variants(sighting.definition)
        findings = [rule.finding for rule in self._variants if rule.finding]
        self._sightings = 1 + max((finding.support_count for finding in findings), default=0)
        self._contrary = max((finding.counter_count for finding in findings), default=0)

    def candidates(self) -> list[Candidate]:
        covering = [rule for rule in self._variants if satisfied(rule.when, self._present)]
        if any(rule.standing.serves_at(self._at) or _is_rejected(rule) for rule in covering):
            return []
        key = habit_of(self._definition)
        said = Said(self._store, key)
        return [
            Candidate(key, kind, worth * said.patience, word, self._sighting)
            for kind, worth, word in self._questions()
            if not said.rules_out(Topic(kind, self._sightings, self._present), self._at)
        ]

    def _questions(self) -> Iterator[_Option]:
        change, worth = self._change, self._worth
        if amounts.is_changed_amount(self._sighting):
            yield "boundary", worth, partial(amounts.question, self._store, self._edit, self._sighting, self._sightings)
            return
        if self._check.name == "flag" or (self._check.name == "limit" and self._sighting.field == CONTENT):
            if self._is_a_commitment:
                yield "goal", _WORTH_OF_A_REASON, lambda: change.reason(limits.boundary_limits(self._limits)[:1])
            return
        yield (
            "boundary",
            worth,
            lambda: change.boundary(limits.boundary_limits(self._limits, is_frame=self._check.fills_area)),
        )
        is_cued = self._contrary >= 2 or self._is_seen_to_be_limited or (self._check.fills_area and self._has_rival)
        yield "cue", worth * (_BEST_FIT if is_cued else _SECOND_BEST), lambda: change.cue(self._limits[:3])
        if self._check.name == "replace" and self._is_put_differently:
            yield "expectancy", worth * _BEST_FIT, change.expectancy
        domain = self._definition.domain
        others = (other for other in WRITING_DOMAINS if other != domain and domain in WRITING_DOMAINS)
        if source := next(filter(self._is_served_in, others), None):
            yield "transfer", worth * _BEST_FIT, lambda: change.transfer(source, domain)

    @property
    def _worth(self) -> float:
        """An answer saves the edits that replay would still need. It needs more where some went the other way."""
        likelihood = max([prospect(self._check), *(rule.confidence for rule in self._variants)])
        size = 0.3 + 0.7 * min(self._sighting.words / _WORDS_OF_A_LARGE_FIX, 1)
        is_refuted = self._contrary > self._sightings
        waiting = max(_SIGHTINGS_FOR_REPLAY - self._sightings + min(self._contrary, 2), 0) * (not is_refuted)
        # Limited by the owner, it is not widened by replay at all.
        is_limited = any(rule.ruling and rule.when for rule in self._variants)
        return likelihood * size * (1 if is_limited else min(waiting / 2, 1))

    @property
    def _is_a_commitment(self) -> bool:
        params = self._definition.check.params
        return "what" in params or params.get("unit") in _MONEY or params.get("near") == "net"

    @property
    def _is_seen_to_be_limited(self) -> bool:
        return any(rule.when and not rule.ruling and satisfied(rule.when, self._present) for rule in self._variants)

    @property
    def _has_rival(self) -> bool:
        served = (rule for rule in self._book.live.values() if rule.standing.serves_at(self._at))
        return any(rule.definition and are_rivals(rule.definition, self._definition) for rule in served)

    @property
    def _is_put_differently(self) -> bool:
        params = {name: value for name, value in self._definition.check.params.items() if name != "to"}
        flag = replace(self._definition, check=replace(self._definition.check, kind="reword", params=params))
        asked = probes.checks_asked_about(self._store, quoted(self._sighting.before))
        return bool(self._book.variants(flag)) or any(each.params != self._definition.check.params for each in asked)

    @cached_property
    def _limits(self) -> list[tuple[str, str]]:
        return limits.likely_limits(self._present, self._variants, is_added=isinstance(self._check, Added))

    @property
    def _change(self) -> WordedChange:
        sighting = self._sighting
        return WordedChange(self._definition, sighting.field, sighting.before, sighting.after, self._sightings)

    def _is_served_in(self, domain: str) -> bool:
        known = self._book.variants(Definition(domain, self._definition.check)) if self._book.may_hold(domain) else ()
        return any(rule.standing.serves_at(self._at) for rule in known)


def _is_rejected(rule: Rule) -> bool:
    return rule.ruling is not None and rule.ruling.action == "reject"
