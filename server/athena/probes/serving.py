"""How a rule that is being asked about stands to the rules that are served."""

from __future__ import annotations

from athena.learning.kinds import compiled
from athena.learning.ruleset import RuleSet
from athena.learning.text.tokens import keys_of
from athena.learning.values import Advice, Definition, Evidence, Sighting
from athena.rules.book import RuleBook, rule_book
from athena.rules.rule import Rule
from athena.store.connection import Store


class _Touched:
    """The areas and words that live rules act on, so that most edits are cleared without running any rule."""

    def __init__(self, _store: Store) -> None:
        self._rules: RuleSet | None = None
        self._places: set[tuple[str, str]] = set()

    def includes(self, book: RuleBook, sighting: Sighting) -> bool:
        if self._rules is not book.compiled:
            checks = (compiled(rule.definition.check) for rule in book.live.values() if rule.definition)
            self._rules, self._places = book.compiled, {(c.area, c.anchor) for c in checks if c.anchor or c.fills_area}
        area = compiled(sighting.definition.check).area
        return any((area, word) in self._places for word in ("", *keys_of(sighting.before)))


def is_redundant(store: Store, sighting: Sighting, evidence: Evidence, at: float) -> bool:
    """Whether other rules already give this draft every fix that the sighted one would."""
    if not store.cached(_Touched).includes(rule_book(store), sighting):
        return False
    definition = sighting.definition
    others = _served_advice(store, evidence, at, but=definition)
    if not others.edits:
        return False
    own = RuleSet([definition]).advise(evidence.context, evidence.before, allowed=lambda _: True, builtins=())
    return bool(own.edits) and _changes(own) <= _changes(others)


def rivals(store: Store, rule: Rule, evidence: Evidence, at: float) -> list[Rule]:
    """The served rules that would keep this one from fixing the draft that it was learned from."""
    book, key = rule_book(store), rule.stored.key
    conflicts = _served_advice(store, evidence, at).conflicts
    return [book.live[other] for pair in conflicts if key in pair for other in pair if other != key]


def _served_advice(store: Store, evidence: Evidence, at: float, but: Definition | None = None) -> Advice:
    book = rule_book(store)
    left_out = {rule.stored.key for rule in book.variants(but)} if but else set()

    def allowed(key: str) -> bool:
        return key not in left_out and book.live[key].standing.serves_at(at)

    return book.compiled.advise(evidence.context, evidence.before, allowed=allowed, builtins=())


def _changes(advice: Advice) -> set[tuple[str, int, int, str]]:
    return {(edit.field, edit.start, edit.end, edit.text) for edit in advice.edits}
