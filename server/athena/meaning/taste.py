"""Which sentences one person cuts: kernel ridge regression over the sentences of their latest drafts."""

from __future__ import annotations

import io
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from athena.meaning.kinds import kind_ids
from athena.meaning.sentences import Sentences, as_one
from athena.meaning.table import Vectors

Numbers = NDArray[np.float32]

CUT_AT = 0.42
_DOUBT_IF_PLAIN = 0.05
"""A sentence that reads as no filler at all is more likely to be news."""
_KEPT_BELOW, _MOSTLY = 0.25, 0.5
_HINT_OF_A_KIND = 0.2
_RIDGE = 0.3
_DISCOUNT = 0.2
_SHARPNESS = 2.0
_SAME_PLACE, _SENTENCE_BEFORE, _PLACE_ALONE, _SAME_LAYOUT, _SAME_KIND = 0.1, 0.15, 0.1, 0.05, 0.7
_PLACE_WIDTH = 0.2
_SAME_NUMBER, _NUMBER_WIDTH = 0.05, 2.0
_SAME_LENGTH, _LENGTH_WIDTH = 0.1, 0.4
_SAME_SHADE, _SHADE_SHARPNESS = 0.5, 3.0


class Leaning(NamedTuple):
    """What a person is likely to do with one sentence."""

    score: float = 0.0
    kind: str = ""
    """The kind that the sentence is cut as, if a rule names one for it."""
    example: str = ""
    """Otherwise, the example of the person's own group that it is cut with."""
    spared: bool = False
    """It is of a kind that they cut, but like the sentences of that kind that they keep."""

    @property
    def is_cut(self) -> bool:
        return bool(self.kind or self.example)


@dataclass
class Usage:
    """How one person's use of a rule differs from place to place, which the rule itself does not say."""

    kept: dict[str, list[str]] = field(default_factory=dict)
    """For each word family, the members that they leave alone."""
    forms: dict[str, str] = field(default_factory=dict)
    """What they last made of each inflected form of a term."""
    uses: dict[str, list[list[Any]]] = field(default_factory=dict)
    """For the stem of each word that they swap, its latest places, each a `Use`."""
    acronyms: dict[str, str] = field(default_factory=dict)
    """The initials that they have put for each long name."""
    lines: dict[str, str] = field(default_factory=dict)
    """For a kind of sentence, what they last wrote in its place."""
    occasions: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """For each line that they add to some drafts only, its `Occasion`."""
    clauses: list[list[Any]] = field(default_factory=list)
    """What became of the clauses of their latest drafts, each a `Lesson`, if they cut some in several."""
    lets_pass: list[str] = field(default_factory=list)
    """The keys of the rules that they do not bother with in a draft whose body needs no change."""
    put_back: list[str] = field(default_factory=list)
    """In lower case, the sentences that they keep although a rule cuts their like."""
    of_notes: list[str] = field(default_factory=list)
    """The examples of the groups that were found in CRM notes, and not in mail."""
    parts_clauses: bool = False
    """They have neither joined two whole clauses with a comma where a dash stood, nor asked for commas."""
    on_trial: list[str] = field(default_factory=list)
    """The examples of groups that have yet to pass replay. Till then, the groups that they came from do their work."""


class Rows(NamedTuple):
    """Sentences as the kernel reads them, in the order of their drafts."""

    vectors: Vectors
    odds: Numbers
    """Of each kind."""
    places: Numbers
    """From 0 for the first sentence of a draft to 1 for its last."""
    layout: Numbers
    numbers: Numbers
    """How many sentences stand before each in its draft."""
    lengths: Numbers
    """As logarithms."""
    shades: Vectors

    @classmethod
    def of(cls, sentences: Sentences) -> Rows:
        numbers, layout = np.arange(len(sentences), dtype=np.float32), np.array(sentences.layout, np.float32)
        places = numbers / np.float32(max(len(sentences) - 1, 1))
        lengths = np.log([stop - first for first, stop in sentences.spans], dtype=np.float32)
        return cls(sentences.vectors, sentences.odds[:, :-1], places, layout, numbers, lengths, sentences.shades)

    @classmethod
    def joined(cls, parts: Sequence[Rows]) -> Rows:
        return cls(*(np.concatenate(columns) for columns in zip(*parts, strict=True)))


def _kernel(one: Rows, other: Rows) -> Numbers:
    alike = np.exp(_SHARPNESS * (one.vectors @ other.vectors.T - 1))
    near = np.exp(np.abs(one.places[:, None] - other.places) / -_PLACE_WIDTH)
    kernel = alike * (1 + _SAME_PLACE * near) + _PLACE_ALONE * near + _SAME_KIND * one.odds @ other.odds.T
    kernel += _SAME_LAYOUT * one.layout @ other.layout.T
    kernel += _SAME_NUMBER * np.exp(np.abs(one.numbers[:, None] - other.numbers) / -_NUMBER_WIDTH)
    kernel += _SAME_LENGTH * np.exp(np.abs(one.lengths[:, None] - other.lengths) / -_LENGTH_WIDTH)
    kernel += _SAME_SHADE * np.exp(_SHADE_SHARPNESS * (one.shades @ other.shades.T - 1))
    kernel[1:, 1:] += _SENTENCE_BEFORE * alike[:-1, :-1] * np.outer(one.places[1:] > 0, other.places[1:] > 0)
    return np.asarray(kernel, np.float32)


@dataclass(frozen=True, eq=False)
class Predictor:
    rows: Rows
    weights: Numbers

    def scores(self, rows: Rows) -> Numbers:
        return _kernel(rows, self.rows) @ self.weights


def fit(drafts: Sequence[Rows], worth: Sequence[Numbers]) -> tuple[Predictor, list[Numbers]]:
    """`worth` is how much cutting each sentence helped. Also returns each draft's scores had it been left out."""
    # The more a person cuts, the less one further cut saves them, and the more a sentence must stand out.
    rows, discount = Rows.joined(drafts), _DISCOUNT * np.concatenate(worth).mean()
    weights, left_out = ridge(_kernel(rows, rows), [own - discount for own in worth], _RIDGE)
    # At the precision that it is stored with, so that it scores the same after loading.
    return Predictor(Rows(*map(_as_stored, rows)), weights), left_out


def ridge(kernel: Numbers, drafts: Sequence[Numbers], penalty: float) -> tuple[Numbers, list[Numbers]]:
    """The weights that fit the targets of some drafts, and each draft's scores had it been left out."""
    targets, ends = np.concatenate(drafts), np.cumsum([len(own) for own in drafts])
    inverse = np.linalg.inv(kernel + penalty * np.eye(len(targets), dtype=np.float32))
    weights = np.asarray(inverse @ targets, np.float32)
    parts = [slice(end - len(own), end) for own, end in zip(drafts, ends, strict=True)]
    return weights, [targets[part] - np.linalg.solve(inverse[part, part], weights[part]) for part in parts]


def with_sightings(scores: list[Numbers], cuts: list[NDArray[np.bool_]]) -> list[Numbers]:
    """For replay. A first few cuts foresee each other only faintly. They count where faint scores are mostly right."""
    was_cut = np.concatenate(cuts)
    borne_out = was_cut[np.concatenate(scores) >= _KEPT_BELOW]
    if borne_out.sum() < max(_MOSTLY, 2 * was_cut.mean()) * len(borne_out):
        return scores
    enough = CUT_AT + 1.1 * _DOUBT_IF_PLAIN
    return [np.where(cut & (s >= _KEPT_BELOW), s.clip(min=enough), s) for s, cut in zip(scores, cuts, strict=True)]


def _as_stored(numbers: Numbers) -> Numbers:
    return numbers.astype(np.float16).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Taste:
    """Derived from mail, so it is stored encrypted and erased with the mail."""

    predictor: Predictor | None = None
    examples: tuple[str, ...] = ()
    """One for each of the person's own groups."""
    kinds: dict[str, bool] = field(default_factory=dict)
    """The kinds that a rule cuts, each with whether it was learned: what the owner wrote spares nothing."""
    usage: Usage = field(default_factory=Usage)

    def leanings(
        self, sentences: Sentences, scores: Numbers | None = None, *, is_mail: bool, in_replay: bool = False
    ) -> list[Leaning]:
        if self.predictor is None or not sentences:
            return [Leaning()] * len(sentences)
        scores = self.predictor.scores(Rows.of(sentences)) if scores is None else scores
        barred = np.array([2.0 * (not in_replay and example in self.usage.on_trial) for example in self.examples])
        barred[~self.are_of(is_mail=is_mail)] = np.inf
        return [self._leaning(sentences, n, round(score, 3), barred) for n, score in enumerate(scores.tolist())]

    def _leaning(self, sentences: Sentences, number: int, score: float, barred: NDArray[np.float64]) -> Leaning:
        if score < CUT_AT + _DOUBT_IF_PLAIN * sentences.odds[number, -1]:
            return Leaning(score, spared=score < _KEPT_BELOW and self.kinds.get(sentences.kinds[number], False))
        if kind := self.kind_for(sentences, number):
            return Leaning(score, kind)
        if np.isinf(barred).all():
            return Leaning(score)
        likeness = self.example_jobs @ sentences.jobs[number] - barred
        return Leaning(score, example=self.examples[int(likeness.argmax())])

    def are_of(self, *, is_mail: bool) -> NDArray[np.bool_]:
        """For each example, whether its group is one for mail, or else for notes."""
        return np.array([(example in self.usage.of_notes) != is_mail for example in self.examples], np.bool_)

    def kind_for(self, sentences: Sentences, number: int) -> str:
        """Of the kinds that a rule cuts, the one that the sentence may well be of."""
        odds = dict(zip(kind_ids(), sentences.odds[number].tolist(), strict=False))
        best = max(sorted(self.kinds), key=lambda kind: odds.get(kind, 0), default="")
        # It is the likeliest kind, or at least likelier than none.
        rival = min(max(odds.values()), float(sentences.odds[number, -1]))
        return best if odds.get(best, 0) >= max(_HINT_OF_A_KIND, rival) else ""

    @cached_property
    def example_jobs(self) -> Vectors:
        return np.array([as_one(example).jobs[0] for example in self.examples], np.float32)

    def dump(self) -> bytes:
        file = io.BytesIO()
        file.write(json.dumps([self.examples, self.kinds, vars(self.usage), bool(self.predictor)]).encode() + b"\n")
        if self.predictor:
            for column in self.predictor.rows:
                np.save(file, column.astype(np.float16))
            np.save(file, self.predictor.weights)
        return file.getvalue()

    @classmethod
    def load(cls, data: bytes) -> Taste:
        file = io.BytesIO(data)
        examples, kinds, usage, has_predictor = json.loads(file.readline())
        if not has_predictor:
            return cls(None, tuple(examples), kinds, Usage(**usage))
        rows = Rows(*(np.load(file).astype(np.float32) for _ in Rows._fields))
        return cls(Predictor(rows, np.load(file)), tuple(examples), kinds, Usage(**usage))
