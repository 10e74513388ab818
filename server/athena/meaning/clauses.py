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
from athena.text.clauses import PLACES
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import ANY_COMMON_WORD

_RIDGE, _SHARPNESS, _SAME_PLACE = 0.15, 2.0, 0.2
_AKIN = 0.3
_SAYING_LITTLE = FUNCTION_WORDS | ANY_COMMON_WORD | {"whenever", "once", "get", "you're", "you've"}

Wording = tuple[str, str]
"""A clause's place in its sentence, and its words."""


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
        targets = [own.astype(np.float32) for own in cuts]
        self._weights, left_out = ridge(_kernel(self._known, self._known), targets, _RIDGE)
        scores = np.concatenate(with_sightings(left_out, cuts)).tolist()
        self._replayed = {lesson[:3]: score for lesson, score in zip(lessons, scores, strict=True)}
        cut = [_telling(lesson.words) for lesson in lessons if lesson.was_cut]
        self._cut_words, self._cut_subjects = {word for words in cut for word in words}, table().embed(cut)

    def scores(self, draft: int, clauses: Sequence[Wording]) -> list[float]:
        """A draft that it was fitted on is scored by what the others taught."""
        # Short clauses are mostly small words, by which "when you pay" is much like "when you can".
        subjects = table().embed([_telling(words) for _, words in clauses])
        is_akin = ((subjects @ self._cut_subjects.T).max(axis=1) >= _AKIN) | ~subjects.any(axis=1)
        scores = (_kernel(_read(clauses), self._known) @ self._weights * is_akin).tolist()
        return [self._replayed.get((draft, *clause), score) for clause, score in zip(clauses, scores, strict=True)]

    def has_seen_cut(self, words: str) -> bool:
        """Whether it says nothing that the clauses which they cut did not say."""
        return self._cut_words.issuperset(_telling(words))


@lru_cache(maxsize=1)
def clause_taste(lessons: tuple[Lesson, ...], _table: str) -> ClauseTaste:
    return ClauseTaste(lessons)


def _telling(words: str) -> list[str]:
    return [word for word in words.lower().split() if word not in _SAYING_LITTLE]


def _read(clauses: Sequence[Wording]) -> tuple[Vectors, Numbers]:
    places = np.array([PLACES.index(place) for place, _ in clauses], np.float32)
    return table().embed([words.lower().split() for _, words in clauses]), places


def _kernel(one: tuple[Vectors, Numbers], other: tuple[Vectors, Numbers]) -> Numbers:
    alike = np.exp(_SHARPNESS * (one[0] @ other[0].T - 1))
    return np.asarray(alike + _SAME_PLACE * (one[1][:, None] == other[1]), np.float32)
