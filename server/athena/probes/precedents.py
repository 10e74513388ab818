"""What the person did the other times that a draft held the same wording."""

from __future__ import annotations

import sys
from collections import deque
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from athena.learning.conditions import Feature, features
from athena.learning.reading import evidence_of
from athena.learning.values import Draft, Evidence, Sighting
from athena.store import instances, learning_log
from athena.store.connection import Store
from athena.store.instances import StoredInstance

_DRAFTS_KEPT = 200
_LENGTH_KEPT = 2_000
_LONGEST_FEATURE = 200
_CASES_WEIGHED = 20
_FADING = 0.7
_ODDS_PER_CASE = 5

Features = frozenset[Feature]
Fate = Literal["same", "otherwise", "kept"]


class _Sent(NamedTuple):
    thread: str
    domain: str
    before: str
    after: str
    features: Features


@dataclass
class Precedents:
    """Earlier drafts that held the wording, oldest first: what became of it, and their situation."""

    drafts: int
    cases: list[tuple[Fate, Features]] = field(default_factory=list)

    def where(self, fate: Fate) -> list[Features]:
        return [situation for found, situation in self.cases if found == fate]

    def likelihood(self, fates: Collection[Fate], prior: float) -> float:
        """That meeting one of these fates is a habit, and not a whim. Later drafts weigh more, as habits change."""
        latest = reversed(self.cases[-_CASES_WEIGHED:])
        balance = sum((1 if fate in fates else -1) * _FADING**age for age, (fate, _) in enumerate(latest))
        odds: float = prior / (1 - prior) * _ODDS_PER_CASE**balance
        return odds / (1 + odds)


class RecentDrafts:
    """Held in memory. The learner reports a habit only once it has recurred, and a question is worth most before."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._generation = self._seq = -1
        self._sent: deque[_Sent] = deque(maxlen=_DRAFTS_KEPT)

    def refresh(self) -> None:
        generation = learning_log.generation(self._store)
        if generation != self._generation:
            self._generation, self._seq = generation, 0
            self._sent.clear()
        fresh = instances.oldest_first(self._store, self._seq, _DRAFTS_KEPT)
        if len(fresh) == _DRAFTS_KEPT:
            fresh = instances.newest_first(self._store, sys.maxsize, _DRAFTS_KEPT)[::-1]
        for instance in fresh:
            self._add(instance)

    def has_domain(self, domain: str) -> bool:
        return any(sent.domain == domain for sent in self._sent)

    def precedents(self, evidence: Evidence, sighting: Sighting) -> Precedents:
        old, new = _plain(sighting.before), _plain(sighting.after)
        domain, thread = evidence.context.domain, evidence.thread
        others = [sent for sent in self._sent if sent.domain == domain and sent.thread != thread]
        found = Precedents(len(others))
        for sent in others:
            if old not in sent.before:
                continue
            went = old not in sent.after
            came = new in sent.after and (went or (old in new and new not in sent.before))
            found.cases.append(("same" if came else "otherwise" if went else "kept", sent.features))
        return found

    def _add(self, instance: StoredInstance) -> None:
        self._seq = instance.seq
        if instance.audience == "agent":
            return
        evidence = evidence_of(instance.id, instance.event)
        if evidence.kind in ("correction", "approval") and evidence.before and evidence.after:
            before, after = _whole(evidence.before), _whole(evidence.after)
            self._sent.append(_Sent(evidence.thread, evidence.context.domain, before, after, features_of(evidence)))


def recent_drafts(store: Store) -> RecentDrafts:
    drafts = store.cached(RecentDrafts)
    drafts.refresh()
    return drafts


def features_of(evidence: Evidence) -> Features:
    """What is true of the situation, less the fields that the edit changed."""
    after = evidence.after or {}
    unchanged = {name: value for name, value in (evidence.before or {}).items() if after.get(name) == value}
    return frozenset(f for f in features(evidence.context, unchanged) if len(f[1]) <= _LONGEST_FEATURE)


def _whole(draft: Draft) -> str:
    return _plain("\n".join(draft.values())[:_LENGTH_KEPT])


def _plain(text: str) -> str:
    return " ".join(text.casefold().split())
