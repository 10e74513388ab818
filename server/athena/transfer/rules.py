"""The owner's rules and decisions as lines of an export, and back."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from athena.checks.reading import check_of, conditions_of
from athena.checks.values import Definition, RuleStats
from athena.model.base import Domain, Identifier, Line, Prose, Record, Time, Visibility, as_time
from athena.model.errors import AthenaError
from athena.model.rules import Origin, RuleCheck, RuleCondition
from athena.rules import lifecycle
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.groups import BESIDE
from athena.rules.outliving import carry
from athena.rules.proposing import Proposal, propose
from athena.rules.rule import Rule, family_of, figures_of
from athena.store import instances, learning_log
from athena.store import rules as stored_rules
from athena.store.connection import Store
from athena.transfer.evidence import CitedEvent

Verdict = Literal["approve", "reject", "withdraw"]
Stated = Literal["goal", "cue", "expectancy"]
_STATED: tuple[Stated, ...] = ("goal", "cue", "expectancy")
_Seconds = Annotated[float, Field(ge=0, le=4e10)]


class Figures(Record):
    """What replay had found. The events alone may not show it again, once retention has erased some."""

    verdict: Literal["pending", "passed", "failed", "contradicted", "changed"]
    confidence: float = Field(ge=0, le=1)
    support_count: NonNegativeInt
    counter_count: NonNegativeInt
    tested: NonNegativeInt
    reproduced: NonNegativeInt
    fires: NonNegativeInt
    upheld: NonNegativeInt
    overridden: NonNegativeInt
    first_seen_at: _Seconds
    last_tested_at: _Seconds | None
    last_confirmed_at: _Seconds | None
    last_contradicted_at: _Seconds | None
    last_fired_at: _Seconds | None
    superseded_by: Identifier | None


class SeenWhenApproving(Record):
    counter_count: NonNegativeInt = 0
    superseded_by: Identifier | None = None


class SavedRule(Record):
    """A rule with the decisions that are in force on it, and not their history."""

    athena: Literal["rule"]
    domain: Domain
    rule: Line
    own_wording: bool = False
    check: RuleCheck | None = None
    when: Annotated[list[RuleCondition], Field(max_length=2)] = []
    origin: Origin
    evidence: list[CitedEvent]
    decision: Verdict | None = None
    decided_at: Time | None = None
    note: Prose | None = None
    visibility: Visibility | None = None
    stated: dict[Stated, list[Prose]] = {}
    figures: Figures | None = None
    outlived: bool = False
    seen_when_approving: SeenWhenApproving | None = None
    doubts: int = Field(default=0, ge=0, le=1_000)
    revived: bool = False
    narrows: Annotated[list[RuleCondition], Field(max_length=2)] | None = None
    """The conditions of the wider version that it replaced. That one's line comes earlier, with no decision."""
    beside: Annotated[list[Identifier], Field(max_length=1_000)] = []

    def proposal(self) -> Proposal:
        check = check_of(self.check) if self.check else None
        when = conditions_of(self.when)
        return Proposal(self.domain, check, when, self.rule if self.own_wording or not check else None)


def saved_rules(store: Store, after: int, _limit: int) -> Iterator[tuple[int, Record]]:
    """A mined rule that nobody judged is left out, unless it has outlived some of the events that would teach it."""
    book = rule_book(store)
    for number, rule in enumerate(book.all()[after:], after + 1):
        is_current = book.current(rule.family, rule.stored.key) is rule
        if is_current and (rule.stored.origin != "mined" or rule.decisions or learning_log.is_carried(store, rule.id)):
            yield number, _saved_rule(store, rule)


def _saved_rule(store: Store, rule: Rule) -> SavedRule:
    stored, ruling, zone = rule.stored, rule.ruling, lifecycle.latest(rule.decisions, "zone")
    cited = stored_rules.evidence(store, rule.id, "origin") or stored_rules.supporting(store, rule.id)[:1]
    wider, book = _version_narrowed_by(store, rule), rule_book(store)
    successor = book.get(book.successor_of(rule) or "")
    if successor and _version_narrowed_by(store, successor) is rule:
        ruling = None
    turning_down = wider.ruling if wider else ruling
    usual = Proposal.of(rule.definition).build(stored.origin, 0).sentence if rule.definition else None
    return SavedRule(
        athena="rule",
        domain=stored.domain,
        rule=stored.sentence,
        own_wording=stored.sentence != usual,
        check=stored.check,
        when=list(stored.when),
        origin=stored.origin,
        evidence=[CitedEvent.of(each) for instance_id in cited if (each := instances.get(store, instance_id))],
        decision=_verdict(ruling) if ruling else None,
        decided_at=as_time(ruling.at) if ruling else None,
        note=ruling.words if ruling else None,
        visibility=zone.detail["visibility"] if zone else None,
        figures=Figures(**figures_of(rule.finding)) if rule.finding else None,
        outlived=learning_log.is_carried(store, rule.id),
        seen_when_approving=SeenWhenApproving.model_validate(
            {**ruling.detail, "counterCount": lifecycle.overruled(rule.finding, ruling)}
        )
        if ruling and rule.is_approved
        else None,
        doubts=lifecycle.doubts(rule.decisions),
        revived=lifecycle.latest(rule.decisions, "revive") is not None,
        stated={what: rule.words(what) for what in _STATED if rule.words(what)},
        narrows=list(wider.stored.when) if wider else None,
        beside=turning_down.detail.get(BESIDE, []) if turning_down else [],
    )


def _version_narrowed_by(store: Store, rule: Rule) -> Rule | None:
    """Only while both rulings are in force, and both rules get a line, the wider first."""
    book = rule_book(store)
    wider = book.get(rule.ruling.detail.get("replaces", "")) if rule.ruling else None
    if not (wider and wider.definition and wider.ruling and wider.ruling.detail.get("narrowed")):
        return None
    is_linked = book.successor_of(wider) == rule.id and wider.id < rule.id
    return (
        wider
        if is_linked and all(book.current(each.family, each.stored.key) is each for each in (rule, wider))
        else None
    )


def _verdict(ruling: lifecycle.Decision) -> Verdict:
    """Narrowing a rule bars its wider form, as rejecting it does."""
    if ruling.action == "approve":
        return "approve"
    return "reject" if ruling.action == "reject" or ruling.detail.get("narrowed") else "withdraw"


def _is_settled(store: Store, saved: SavedRule) -> bool:
    """Whether the import has nothing to add. What the owner has decided in this workspace stands."""
    key = saved.proposal().build(saved.origin, 0).key
    known = [rule for rule in rule_book(store).all() if rule.stored.key == key]
    if any(rule.is_decided for rule in known):
        return True
    is_all_known = any(_stands_as_saved(store, rule, saved) for rule in known)
    return is_all_known and not (saved.decision or saved.visibility or saved.stated or saved.doubts)


def _stands_as_saved(store: Store, rule: Rule, saved: SavedRule) -> bool:
    """Or has moved on since the export."""
    if saved.figures is None or learning_log.is_carried(store, rule.id):
        return True
    own, figures = rule.finding, saved.figures
    if own is None or (saved.revived and not rule.decisions):
        return False
    is_later = (own.last_confirmed_at or 0) > (figures.last_confirmed_at or 0)
    return is_later or Figures(**figures_of(own)) == figures


def restore_rule(store: Store, saved: SavedRule, now: float) -> bool:
    if _is_settled(store, saved):
        return False
    evidence = [found for each in saved.evidence if (found := each.instance_id(store))]
    if saved.evidence and not evidence:
        raise AthenaError("not_found", "None of the events that this rule cites is in this workspace.")
    proposal = saved.proposal()
    rule = _found_again(store, saved, evidence, now)
    decider = Decider(store, "owner", min(now, saved.decided_at.timestamp()) if saved.decided_at else now)
    seen = saved.seen_when_approving.model_dump() if saved.seen_when_approving else None
    if saved.decision == "approve" and (wider := _undecided_wider_version(store, saved)):
        rule = decider.supersede(wider, proposal, note=saved.note, seen=seen, beside=saved.beside)
    elif saved.decision == "approve" and saved.own_wording and rule.stored.sentence != saved.rule:
        rule = decider.supersede(rule, proposal, note=saved.note, seen=seen)
    elif saved.decision == "approve":
        decider.approve(rule, saved.note, seen)
    elif saved.decision == "reject":
        decider.reject(rule, saved.note, saved.beside)
    elif saved.decision == "withdraw":
        decider.withdraw(rule)
    if saved.visibility:
        decider.move(rule, saved.visibility)
    _restore_remarks(decider, rule, saved)
    if saved.figures and rule.definition:
        figures = saved.figures.model_dump(by_alias=False)
        carry(store, rule, RuleStats(rule.definition, supporting=(), counterexamples=(), **figures), at_once=True)
        if saved.outlived and saved.figures.upheld:
            # The events came first, so the fixes that were kept have been taken for the person's own edits.
            learning_log.start_over(store)
    return True


def _undecided_wider_version(store: Store, saved: SavedRule) -> Rule | None:
    if saved.narrows is None or saved.check is None:
        return None
    wider = Definition(saved.domain, check_of(saved.check), conditions_of(saved.narrows))
    found = rule_book(store).current(family_of(wider), wider.key)
    return found if found and not found.ruling else None


def _restore_remarks(decider: Decider, rule: Rule, saved: SavedRule) -> None:
    for what, sayings in saved.stated.items():
        for words in sayings:
            decider.annotate(rule, what, words)
    for _ in range(saved.doubts):
        decider.doubt(rule)
    if saved.revived:
        stored_rules.add_decision(decider.store, rule.id, "revive", decider.at, None, None, {"by": "learner"})


def _found_again(store: Store, saved: SavedRule, evidence: list[str], now: float) -> Rule:
    """A mined rule that has outlived its evidence is no proposal, which would have to pass replay anew."""
    built = saved.proposal().build(saved.origin, now)
    is_known = any(rule.stored.key == built.key for rule in rule_book(store).all())
    if saved.origin == "mined" and saved.figures and not is_known:
        stored_rules.add(store, built, {"support": evidence}, on_word=True)
    return propose(store, saved.proposal(), saved.origin, evidence, now, on_word=True)
