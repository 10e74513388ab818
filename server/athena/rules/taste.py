"""The person's taste in sentences, as the learner last wrote it."""

from __future__ import annotations

from dataclasses import replace

from athena.meaning.taste import Taste
from athena.rules.book import rule_book
from athena.rules.groups import example_of
from athena.store import learning_log
from athena.store.changes import Topic
from athena.store.connection import Store


def stored_taste(store: Store) -> Taste:
    """While a group is held, its sentences stay with the nearest of the others."""
    taste = store.cached(_load, until=[Topic("learner_tastes")])
    held = list(map(example_of, rule_book(store).held))
    return replace(taste, usage=replace(taste.usage, on_trial=[*taste.usage.on_trial, *held])) if held else taste


def _load(store: Store) -> Taste:
    state = learning_log.taste(store)
    return Taste.load(state) if state else Taste()
