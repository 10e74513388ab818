"""How a rule that is being asked about stands to the rules that are served."""

from __future__ import annotations

from athena.learning.ruleset import RuleSet
from athena.learning.values import Advice, Definition, Evidence
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.store.connection import Store


def is_redundant(store: Store, definition: Definition, evidence: Evidence, at: float) -> bool:
    """Whether other rules already give this draft every fix that this one would."""
    others = _served_advice(store, evidence, at, but=definition) if rule_book(store).live else None
    if not others or not others.edits:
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
