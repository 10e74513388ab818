"""One rule, with all that is known of it."""

from __future__ import annotations

import dataclasses
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from athena.checks import describe
from athena.checks.reading import check_of, conditions_of
from athena.checks.values import Condition, Definition, RuleStats
from athena.model.base import new_id
from athena.model.rules import Origin, RuleCheck, RuleCondition
from athena.rules import lifecycle
from athena.rules.lifecycle import Action, Decision, Standing
from athena.store import rules as stored_rules
from athena.store.connection import Store
from athena.store.rules import StoredRule
from athena.text.language import compatible

_FIGURES = [
    f.name
    for f in dataclasses.fields(RuleStats)
    if f.name not in ("definition", "supporting", "kept", "counterexamples")
]
_CONFIDENCE_ON_APPROVAL = 0.75
_CONFIDENCE_AFTER_DOUBT = 0.8


@dataclass(frozen=True)
class Rule:
    stored: StoredRule
    when: tuple[Condition, ...]
    definition: Definition | None
    finding: RuleStats | None
    """Without its evidence ids, which stay in the store, but for a typed rule's counterexamples."""
    decisions: tuple[Decision, ...]
    """Those in force."""
    barred: bool = False
    is_held: bool = False
    """It may be a group that the owner turned down, under another name."""

    @property
    def id(self) -> str:
        return self.stored.id

    @cached_property
    def family(self) -> str:
        """Shared by the rules that differ only in their conditions, wording or language."""
        return family_of(self.definition) if self.definition else self.stored.key

    @cached_property
    def standing(self) -> Standing:
        standing = lifecycle.standing(
            self.finding,
            self.decisions,
            checked=self.definition is not None,
            needs_approval=self.is_from_outside,
            barred=self.barred,
            is_held=self.is_held,
        )
        params = self.definition.check.params if self.definition else {}
        return lifecycle.dated(standing, str(params.get("text") or params.get("to") or ""))

    @cached_property
    def confidence(self) -> float:
        measured = self.finding.confidence if self.finding else 0.0
        approved = self.ruling is not None and self.ruling.action == "approve"
        if approved and (self.finding is None or self.finding.verdict == "pending"):
            measured = max(measured, _CONFIDENCE_ON_APPROVAL)
        return round(measured * _CONFIDENCE_AFTER_DOUBT ** lifecycle.doubts(self.decisions), 3)

    @cached_property
    def is_sensitive(self) -> bool:
        return self.definition is not None and describe.is_sensitive(self.definition)

    @property
    def is_from_outside(self) -> bool:
        return self.stored.origin in ("agent", "team")

    @property
    def is_decided(self) -> bool:
        """Whether the owner has said anything of it."""
        return any(decision.action != "revive" for decision in self.decisions)

    @property
    def is_approved(self) -> bool:
        return self.ruling is not None and self.ruling.action == "approve"

    @property
    def ruling(self) -> Decision | None:
        return lifecycle.latest(self.decisions, *lifecycle.RULINGS)

    def words(self, action: Action) -> list[str]:
        return [decision.words for decision in self.decisions if decision.action == action and decision.words]


def family_of(definition: Definition) -> str:
    check = definition.check
    if "language" in check.params:
        check = dataclasses.replace(check, params={name: v for name, v in check.params.items() if name != "language"})
    return (
        Definition(definition.domain, check) if definition.when or check is not definition.check else definition
    ).key


def shares_language(rule: Rule, definition: Definition | None) -> bool:
    """Of two rules of a family. Release 0.1.0 named languages less exactly, so one habit may now have another key."""
    own, other = (each.check.params.get("language", "") if each else "" for each in (rule.definition, definition))
    return compatible(own, other)


def load_rules(store: Store, rule_ids: Collection[str]) -> Iterator[Rule]:
    for stored, figures, decided in stored_rules.with_history(store, rule_ids):
        when = conditions_of(stored.when)
        definition = Definition(stored.domain, check_of(stored.check), when) if stored.check else None
        decisions = lifecycle.in_force([Decision(**row) for row in decided])
        is_typed = lifecycle.was_typed(decisions)
        against = tuple(stored_rules.evidence(store, stored.id, "counter")) if is_typed else ()
        finding = None
        if definition and figures:
            finding = RuleStats(definition, supporting=(), counterexamples=against, **figures)
        yield Rule(stored, when, definition, finding, decisions)


def figures_of(finding: RuleStats) -> dict[str, Any]:
    return {name: getattr(finding, name) for name in _FIGURES}


def stored_conditions(when: Sequence[Condition]) -> tuple[RuleCondition, ...]:
    return tuple(RuleCondition(on=condition.on, value=condition.value, negated=condition.negated) for condition in when)


def new_checked_rule(definition: Definition, origin: Origin, now: float, sentence: str | None = None) -> StoredRule:
    check = definition.check
    return StoredRule(
        id=new_id("hyp"),
        key=definition.key,
        domain=definition.domain,
        sentence=sentence or describe.sentence(definition),
        check=RuleCheck(kind=check.kind, version=check.version, params=dict(check.params)),
        when=stored_conditions(definition.when),
        origin=origin,
        quotes_mail=sentence is not None or describe.quotes_mail(definition) or any(map(_quotes, definition.when)),
        created_at=now,
        visibility="user_private",
    )


def names_its_audience(condition: Condition) -> bool:
    """True of "for this contact" and "for this company", which hold only where the request has named them."""
    return condition.on in ("recipient", "company") and not condition.negated


def _quotes(condition: Condition) -> bool:
    return not (
        names_its_audience(condition) or condition.on in ("app", "says") or condition.value in ("true", "false")
    )
