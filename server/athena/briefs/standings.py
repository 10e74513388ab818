"""The live rules sorted by status, kept up to date rule by rule so that a brief need not look at each."""

from __future__ import annotations

import math

from athena.learning.lifecycle import RETIRED_AFTER_STALE
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.store.connection import Store


def standings(store: Store, at: float) -> Standings:
    found = store.cached(Standings)
    found.bring_to(at)
    return found


class Standings:
    """Each mapping is by the rule's key."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._known: dict[str, Rule] = {}
        self._revision = -1
        self._right_from, self._right_until = -math.inf, math.inf
        self.served: dict[str, Rule] = {}
        self.stale: dict[str, Rule] = {}
        self.unchecked: dict[str, Rule] = {}
        """Those of the served that have no check."""
        self.precedence: dict[str, tuple[int, float]] = {}
        """Of the served: the more specific, then the surer, is the greater."""

    def bring_to(self, at: float) -> None:
        book = rule_book(self._store)
        live, known = book.live, self._known
        timers_hold = self._right_from < at <= self._right_until
        if timers_hold and self._revision == book.revision:
            return
        self._revision = book.revision
        if timers_hold:
            changed = [key for key, rule in live.items() if known.get(key) is not rule]
        else:
            changed, self._right_from, self._right_until = list(live), -math.inf, math.inf
        for key in (*changed, *(known.keys() - live.keys())):
            for mapping in (known, self.served, self.stale, self.unchecked, self.precedence):
                mapping.pop(key, None)
        for key in changed:
            self._place(key, live[key], at)

    def _place(self, key: str, rule: Rule, at: float) -> None:
        self._known[key] = rule
        status, stale_after = rule.standing.status_at(at), rule.standing.stale_after
        if status == "stale":
            self.stale[key] = rule
        elif status != "retired":
            self.served[key], self.precedence[key] = rule, (len(rule.when), rule.confidence)
            if rule.definition is None:
                self.unchecked[key] = rule
        for turning in () if stale_after is None else (stale_after, stale_after + RETIRED_AFTER_STALE):
            if at <= turning:
                self._right_until = min(self._right_until, turning)
            else:
                self._right_from = max(self._right_from, turning)
