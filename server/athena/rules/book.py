"""Every rule, held in memory and kept in step with the store, with the live ones compiled."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain, takewhile

from athena.checks.ruleset import RuleSet
from athena.checks.values import Definition
from athena.model.errors import not_found
from athena.model.refs import Ref
from athena.rules.groups import BESIDE, is_a_group, may_be_held, newcomers
from athena.rules.rule import Rule, family_of, load_rules, shares_language
from athena.store import rules as stored_rules
from athena.store.connection import Store


def rule_book(store: Store) -> RuleBook:
    book = store.cached(RuleBook)
    book.refresh()
    return book


class RuleBook:
    follows_erasure = True

    def __init__(self, store: Store) -> None:
        self._store = store
        self._changed = store.follow(*stored_rules.CHANGES)
        self._changed.update(stored_rules.all_ids(store))
        self._rules: dict[str, Rule] = {}
        self._families: defaultdict[str, set[str]] = defaultdict(set)
        self._domains: set[str] = set()
        self._refused: dict[str, list[Definition]] = {}
        self._group_ids: set[str] = set()
        self.held: list[Rule] = []
        """The groups that wait for approval because another was turned down."""
        self.compiled = RuleSet()
        """Those of `live` that have a check."""
        self.live: dict[str, Rule] = {}
        """By key: the rules that are validated, active or stale, timers aside."""
        self.revision = 0
        """Goes up whenever a rule changes."""
        self._live_changes: dict[str, int] = {}
        """The revision at which each key last changed in `live`, the latest last."""

    def get(self, rule_id: str) -> Rule | None:
        return self._rules.get(rule_id)

    def require(self, rule_id: str) -> Rule:
        if rule := self.get(rule_id):
            return rule
        raise not_found("record")

    def named(self, ref: str) -> Rule:
        """By its ref, or its id alone."""
        return self.require(Ref.parse(ref).id if "://" in ref else ref)

    def all(self) -> list[Rule]:
        """Oldest first."""
        return [self._rules[rule_id] for rule_id in sorted(self._rules)]

    def live_changes_since(self, revision: int) -> list[str]:
        """The keys that came into `live`, changed there or left it."""
        changes = self._live_changes
        return list(takewhile(lambda key: changes[key] > revision, reversed(changes)))[::-1]

    def may_hold(self, domain: str) -> bool:
        """False if it surely holds no rule of this domain."""
        return domain in self._domains

    def variants(self, definition: Definition) -> list[Rule]:
        """The rules with this check and domain, whatever their conditions, oldest first."""
        return [rule for rule in self._members(family_of(definition)) if shares_language(rule, definition)]

    def defined_as(self, definition: Definition) -> list[Rule]:
        return [rule for rule in self.variants(definition) if rule.stored.key == definition.key]

    def current(self, family: str, key: str) -> Rule | None:
        """Of the wordings of one rule, the one that counts."""
        wordings = [rule for rule in self._members(family) if rule.stored.key == key]
        return self.live.get(key) or (wordings[-1] if wordings else None)

    def successor_of(self, rule: Rule) -> str | None:
        if rule.ruling and rule.ruling.action == "supersede":
            return by if (by := str(rule.ruling.detail["by"])) in self._rules else None
        key = rule.finding.superseded_by if rule.finding and rule.standing.status == "retired" else None
        return key and next((other.id for other in reversed(self.all()) if other.stored.key == key), None)

    def refresh(self) -> None:
        if not self._changed:
            return
        families = set()
        loaded = {rule.id: rule for rule in load_rules(self._store, self._changed)}
        while self._changed:
            rule_id = self._changed.pop()
            if old := self._rules.pop(rule_id, None):
                self._families[old.family].discard(rule_id)
                families.add((old.family, old.stored.key))
            if new := loaded.get(rule_id):
                self._rules[rule_id] = new
                self._domains.add(new.stored.domain)
                self._families[new.family].add(rule_id)
                families.add((new.family, new.stored.key))
        families |= self._hold_new_groups(loaded.values())
        self.revision += bool(families)
        for family, key in families:
            self._settle(family, key)

    def _hold_new_groups(self, loaded: Iterable[Rule]) -> set[tuple[str, str]]:
        """Gives the family and key of each that is now held, or is so no longer."""
        self._group_ids = self._rules.keys() & self._group_ids | {rule.id for rule in loaded if may_be_held(rule)}
        groups = [self._rules[rule_id] for rule_id in self._group_ids]
        held = newcomers(groups)
        changed = [replace(rule, is_held=rule.id in held) for rule in groups if rule.is_held != (rule.id in held)]
        self._rules.update((rule.id, rule) for rule in changed)
        self.held = [self._rules[rule_id] for rule_id in held if is_a_group(self._rules[rule_id])]
        return {(rule.family, rule.stored.key) for rule in changed}

    def _members(self, family: str) -> list[Rule]:
        return [self._rules[rule_id] for rule_id in sorted(self._families.get(family, ()))]

    def _settle(self, family: str, changed_key: str) -> None:
        members = self._members(family)
        turned_down = [rule for rule in members if self._is_turned_down(rule)]
        refused = [rule.definition for rule in turned_down if rule.definition and not _spared_by(rule)]
        refused += chain.from_iterable(map(_exceptions_made, members))
        if refused != self._refused.get(family, []):
            self._refused[family] = refused
            self.compiled.refuse(chain.from_iterable(self._refused.values()))
        live = {}
        for member in members:
            barred = member.stored.origin == "mined" and any(
                set(wider.when) <= set(member.when) and shares_language(wider, member.definition)
                for wider in turned_down
                if member.stored.key not in _spared_by(wider)
            )
            rule = self._rules[member.id] = member if barred == member.barred else replace(member, barred=barred)
            if rule.standing.status not in ("candidate", "retired"):
                live[rule.stored.key] = rule
        for key in {changed_key, *(rule.stored.key for rule in members)}:
            if key in live and (definition := live[key].definition):
                self.compiled.add(definition, is_approved=live[key].is_approved)
            else:
                self.compiled.discard(key)
            if self.live.pop(key, None) is not live.get(key):
                self._live_changes.pop(key, None)
                self._live_changes[key] = self.revision
        self.live.update(live)

    def _is_turned_down(self, rule: Rule) -> bool:
        """Rejected or narrowed by the owner, so that the miners may not bring it back under other conditions."""
        ruling = rule.ruling
        return ruling is not None and (ruling.action == "reject" or bool(ruling.detail.get("narrowed")))


def _spared_by(rule: Rule) -> list[str]:
    return list(rule.ruling.detail.get(BESIDE, ())) if rule.ruling and not is_a_group(rule) else []


def _exceptions_made(rule: Rule) -> list[Definition]:
    """Where the owner has said that a rule does not hold, its fix is as good as turned down."""
    if not (rule.definition and rule.stored.origin == "person" and rule.ruling and rule.ruling.action == "approve"):
        return []
    return [replace(rule.definition, when=(replace(each, negated=False),)) for each in rule.when if each.negated]
