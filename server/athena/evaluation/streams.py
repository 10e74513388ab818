"""A stream is one person's drafts in order, each with what they sent."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

Fields = dict[str, str]
Situation = dict[str, Any]
LAPSES = 0.06


@dataclass(frozen=True)
class Row:
    stream: str
    situation: Situation
    before: Fields
    after: Fields
    oracle: Fields | None = None
    """The draft with the writer's true habits applied, and nothing else."""


class Document(Protocol):
    situation: Situation

    def fields(self) -> Fields: ...


D = TypeVar("D", bound=Document)


@dataclass(frozen=True)
class Habit(Generic[D]):
    name: str
    edit: Callable[[D, random.Random], None]
    when: Callable[[Situation], bool] = lambda _: True
    rate: float = 1 - LAPSES
    drafts: range = range(10**9)
    predictable: bool = True
    """False for a whim or a free rewording, which no fix could foresee."""


@dataclass(frozen=True)
class Writer(Generic[D]):
    name: str
    draft: Callable[[random.Random], D]
    one_off: Callable[[D, random.Random], None]
    habits: Sequence[Habit[D]] = field(default=())

    def rows(self, count: int, seed: int = 0) -> Iterator[Row]:
        rng = random.Random(f"{self.name} {seed}")
        for number in range(count):
            draft = self.draft(rng)
            ideal, sent = deepcopy(draft), deepcopy(draft)
            for habit in self.habits:
                if number not in habit.drafts or not habit.when(draft.situation):
                    continue
                if habit.predictable:
                    habit.edit(ideal, rng)
                if rng.random() < habit.rate:
                    habit.edit(sent, rng)
            self.one_off(sent, rng)
            yield Row(self.name, draft.situation, draft.fields(), sent.fields(), ideal.fields())
