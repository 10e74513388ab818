"""Which drafts call for a line that a person adds: ridge regression over those that got it and those that did not."""

from __future__ import annotations

import zlib
from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from athena.meaning import current
from athena.meaning.sentences import Sentences
from athena.meaning.taste import Numbers, ridge
from athena.text.sentences import checksum

_CALLS_AT = 0.33
_RIDGE, _RIDGE_OF_THE_BASE_RATE = 0.5, 0.01
_SHARES_OF_THE_VIEWS = (1.0, 1.7, 0.2, 0.4)
_WEIGHT_OF_FILLER = 0.1
_WORD_COLUMNS, _FACT_COLUMNS = 2048, 256
_STEM_LETTERS, _ECHOED_WORDS = 5, 2
_MOSTLY = 0.6
_DECIMALS = 4
_REVERSALS = ("says bad_news",)
"""A refund that is declined has all the words of one that is made."""


class Gist(NamedTuple):
    """What a draft is about."""

    sentences: Sentences
    words: Collection[str]
    facts: Collection[str]

    @property
    def key(self) -> str:
        return str(checksum(" ".join([self.sentences.text.raw, *self.facts])))


class Occasion(NamedTuple):
    """Derived from mail. It is plain JSON, to be kept in a `Usage`."""

    weights: list[float]
    bar: float
    cue: list[float]
    """Points to the sentences that the line followed."""
    never: list[str]
    """Of `_REVERSALS`, those that no draft with the line had."""
    replayed: dict[str, bool]
    """Whether each draft that it was fitted on would have been picked by the others alone."""

    def is_in(self, gist: Gist, line: Collection[str]) -> bool:
        if gist.key in self.replayed:
            return self.replayed[gist.key]
        is_barred = not set(self.never).isdisjoint(gist.facts)
        return not is_barred and float(np.hstack(_views([gist], line))[0] @ np.array(self.weights)) >= self.bar

    def subject_among(self, sentences: Sentences) -> int:
        return int((sentences.vectors @ np.array(self.cue)).argmax())


def fit(line: Collection[str], gists: Sequence[Gist], got_it: Sequence[bool], followed: Sequence[Numbers]) -> Occasion:
    """`followed` are the vectors of the sentences that the line was put after."""
    labels = np.array(got_it, np.float32)
    weights, bar, left_out = [], _CALLS_AT, np.zeros(len(labels), np.float32)
    for share, view in zip(_SHARES_OF_THE_VIEWS, _views(gists, line), strict=True):
        own, scores = _regression(view, labels)
        weights += _plain(share * own)
        bar += share * float(view.mean(axis=0) @ own)
        left_out += share * scores
    usual = np.concatenate([gist.sentences.vectors for gist in gists]).mean(axis=0)
    cue = _plain(np.mean(followed or [usual], axis=0) - usual)
    replayed = dict(zip((gist.key for gist in gists), _picked(left_out, labels), strict=True))
    seen = {fact for gist, has_it in zip(gists, got_it, strict=True) if has_it for fact in gist.facts}
    return Occasion(weights, round(bar, _DECIMALS), cue, [fact for fact in _REVERSALS if fact not in seen], replayed)


def _views(gists: Sequence[Gist], line: Collection[str]) -> list[Numbers]:
    """A row for each draft. Each view gets a regression of its own, since they mislead in different ways."""
    meanings = [
        (np.array(gist.sentences.news, np.float32) + _WEIGHT_OF_FILLER) @ gist.sentences.vectors for gist in gists
    ]
    stems = [_hashed({word[:_STEM_LETTERS] for word in gist.words}, _WORD_COLUMNS) for gist in gists]
    facts = [_hashed(gist.facts, _FACT_COLUMNS) for gist in gists]
    return [*(_unit(np.array(rows)) for rows in (meanings, stems, facts)), _echoes(gists, line)]


def _echoes(gists: Sequence[Gist], line: Collection[str]) -> Numbers:
    """How near each draft's words come to the line's own."""
    rows = {word: row for row, word in enumerate(sorted({word for gist in gists for word in gist.words}))}
    own, others = (current.table().embed([[word] for word in each]) for each in (sorted(line), rows))
    likeness = others @ own.T
    nearest = np.array([likeness[[rows[word] for word in gist.words]].max(axis=0, initial=0) for gist in gists])
    return np.asarray(np.sort(nearest)[:, -_ECHOED_WORDS:].sum(axis=1, keepdims=True), np.float32)


def _regression(view: Numbers, labels: Numbers) -> tuple[Numbers, Numbers]:
    """The weights, and how far above the base rate each draft would have scored had it been left out."""
    centred = view - view.mean(axis=0)
    spread = max(float(np.square(centred).sum(axis=1).mean()), 0.01)
    kernel = (centred @ centred.T / spread).astype(np.float64) + 1 / _RIDGE_OF_THE_BASE_RATE
    dual, left_out = ridge(kernel, list(labels[:, None]), _RIDGE)
    base_rate = (labels.sum() - labels) / (len(labels) - 1)
    return centred.T @ dual / spread, np.concatenate(left_out) - base_rate


def _picked(left_out: Numbers, labels: Numbers) -> list[bool]:
    """A first few sightings foresee each other only faintly. They count if most stand out from the other drafts."""
    stand_out = (labels > 0) & (left_out > np.median(left_out[labels == 0]))
    are_sightings = stand_out.sum() >= _MOSTLY * labels.sum()
    return list(map(bool, (left_out >= _CALLS_AT) | (stand_out & are_sightings)))


def _hashed(names: Collection[str], columns: int) -> Numbers:
    vector = np.zeros(columns, np.float32)
    for code in (zlib.crc32(name.encode(errors="replace")) for name in names):
        vector[code % columns] += 1 if code >> 31 else -1
    return vector


def _unit(rows: Numbers) -> Numbers:
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(min=1e-6), np.float32)


def _plain(vector: Numbers) -> list[float]:
    return list(vector.astype(np.float64).round(_DECIMALS).tolist())
