"""Which clauses one person cuts from sentences that they keep, by the same regression as for whole sentences."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np

from athena.meaning.current import table
from athena.meaning.table import Vectors
from athena.meaning.taste import Numbers, ridge, with_sightings

_RIDGE, _SHARPNESS, _SAME_PLACE = 0.15, 2.0, 0.2


class Lesson(NamedTuple):
    draft: int
    """A checksum. The lessons of one draft stand together."""
    place: str
    words: str
    was_cut: bool


class ClauseTaste:
    def __init__(self, lessons: Sequence[Lesson]) -> None:
        self._known = _read([lesson[1:3] for lesson in lessons])
        cuts = [np.array([each.was_cut for each in own]) for _, own in groupby(lessons, lambda each: each.draft)]
        self._weights, left_out = ridge(
            _kernel(self._known, self._known), [own.astype(np.float32) for own in cuts], _RIDGE
        )
        scores = np.concatenate(with_sightings(left_out, cuts)).tolist()
        self._replayed = {lesson[:3]: score for lesson, score in zip(lessons, scores, strict=True)}

    def scores(self, draft: int, clauses: Sequence[tuple[str, str]]) -> list[float]:
        """For each place and wording. A draft that it was fitted on is scored by what the others taught."""
        scores = (_kernel(_read(clauses), self._known) @ self._weights).tolist()
        return [self._replayed.get((draft, *clause), score) for clause, score in zip(clauses, scores, strict=True)]


@lru_cache(maxsize=1)
def clause_taste(lessons: tuple[Lesson, ...], _table: str) -> ClauseTaste:
    return ClauseTaste(lessons)


def _read(clauses: Sequence[tuple[str, str]]) -> tuple[Vectors, Numbers]:
    at_the_start = np.array([place == "start" for place, _ in clauses], np.float32)
    return table().embed([words.split() for _, words in clauses]), at_the_start


def _kernel(one: tuple[Vectors, Numbers], other: tuple[Vectors, Numbers]) -> Numbers:
    alike = np.exp(_SHARPNESS * (one[0] @ other[0].T - 1))
    return np.asarray(alike + _SAME_PLACE * (one[1][:, None] == other[1]), np.float32)
