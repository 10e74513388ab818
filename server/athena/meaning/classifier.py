"""Tells a sentence's kind: a linear model over its words, its pairs of words and its vector, trained on the stock."""

from __future__ import annotations

import contextlib
import hashlib
import os
import re
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from athena.meaning.kinds import FOLDER, PLAIN, kind_ids, sentence_kind
from athena.meaning.table import Vectors, VectorTable
from athena.text.tokens import Text

_SLOTS = 1 << 15
_MOST_WORDS = 60
_FIGURE = re.compile(r"\d(?<![^\0].)[^\0]*")
_EPOCHS, _BATCH, _STEP = 8, 64, 0.3
_AVERAGED = 5
"""The mean of the last epochs depends less on the order of the examples than the last one does."""
_VECTOR_WEIGHT = 3.0
_DROPPED = 0.15
"""Training hides this share of the words, so that no kind rests on one of them."""

Words = Sequence[str]


@dataclass(frozen=True)
class Classifier:
    weights: NDArray[np.float32]
    """A row for each hashed word or pair, then one for each dimension. A column for each kind, then one for none."""

    def odds(self, sentences: Sequence[Words], vectors: Vectors) -> NDArray[np.float32]:
        """For each sentence, the probability of each of `kind_ids()`, and last that of none."""
        return _softmax(_scores(self.weights, _Features.of([_slots(words) for words in sentences]), vectors))


@dataclass(frozen=True)
class _Features:
    slots: NDArray[np.intp]
    starts: NDArray[np.intp]
    sizes: NDArray[np.intp]

    @classmethod
    def of(cls, sentences: Sequence[list[int]]) -> _Features:
        sizes = np.array([len(slots) for slots in sentences], np.intp)
        return cls(np.array([slot for slots in sentences for slot in slots], np.intp), sizes.cumsum() - sizes, sizes)

    @property
    def scale(self) -> NDArray[np.float32]:
        return np.asarray(2 / np.sqrt(self.sizes), np.float32)[:, None]


def _slots(words: Words) -> list[int]:
    codes = [1, *map(zlib.crc32, _FIGURE.sub("0", "\0".join(words[:_MOST_WORDS])).encode().split(b"\0"))]
    return [code % _SLOTS for code in codes] + [(left * 31 + (right >> 7)) % _SLOTS for left, right in pairwise(codes)]


def _scores(weights: NDArray[np.float32], features: _Features, vectors: Vectors) -> NDArray[np.float32]:
    by_words = np.add.reduceat(weights[features.slots], features.starts) * features.scale
    return np.asarray(by_words + _VECTOR_WEIGHT * vectors @ weights[_SLOTS:], np.float32)


def _softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True), np.float32)


def stock() -> list[tuple[str, int]]:
    """Every sentence of the data files, with its column."""
    ids = kind_ids()
    kinds = [sentence_kind(kind_id) for kind_id in (*ids, PLAIN)]
    examples = [(line, n) for n, kind in enumerate(kinds) for line in kind.sentences("examples")]
    return examples + [(line, len(ids)) for kind in kinds for line in kind.sentences("near_misses")]


def train(table: VectorTable, labelled: Sequence[tuple[str, int]]) -> Classifier:
    """Logistic regression by AdaGrad, in a fixed order."""
    sentences = [Text(line).keys for line, _ in labelled]
    vectors, slots = table.embed(sentences), [_slots(words) for words in sentences]
    labels = np.array([label for _, label in labelled])
    weights = np.zeros((_SLOTS + vectors.shape[1], len(kind_ids()) + 1), np.float32)
    travelled = np.full_like(weights, 0.01)
    counts = np.bincount(labels)
    shares = np.sqrt(counts.mean() / counts).astype(np.float32)
    dense = np.arange(_SLOTS, len(weights))
    random = np.random.RandomState(0)
    averaged = np.zeros_like(weights)
    for epoch in range(_EPOCHS):
        for batch in np.array_split(random.permutation(len(labels)), max(len(labels) // _BATCH, 1)):
            features = _Features.of([slots[index] for index in batch])
            used, columns = np.unique(features.slots, return_inverse=True)
            inputs = np.zeros((len(batch), len(used)), np.float32)
            shown = (random.random_sample(len(columns)) > _DROPPED) / (1 - _DROPPED)
            np.add.at(inputs, (np.repeat(np.arange(len(batch)), features.sizes), columns), shown.astype(np.float32))
            inputs, rows = np.hstack([inputs * features.scale, _VECTOR_WEIGHT * vectors[batch]]), np.r_[used, dense]
            errors = _softmax(inputs @ weights[rows])
            errors[np.arange(len(batch)), labels[batch]] -= 1
            slope = inputs.T @ (errors * shares[labels[batch], None])
            travelled[rows] += slope**2
            weights[rows] -= _STEP * slope / np.sqrt(travelled[rows])
        averaged += weights * (epoch >= _EPOCHS - _AVERAGED) / _AVERAGED
    return Classifier(averaged)


def classifier_for(table: VectorTable, table_folder: Path | None = None) -> Classifier:
    """It holds nothing of the person's, so it is kept as bytecode is: beside its source, or else beside the table."""
    sources = b"".join(path.read_bytes() for path in [Path(__file__), *sorted(FOLDER.glob("*.toml"))])
    name = f"{table.name}.{hashlib.sha256(sources).hexdigest()[:16]}.npy"
    places = [folder / "__pycache__" / name for folder in (FOLDER, table_folder) if folder]
    for kept in places:
        with contextlib.suppress(OSError, ValueError, EOFError):
            return Classifier(np.asarray(np.load(kept, mmap_mode="r")))
    classifier = train(table, stock())
    for kept in places:
        with contextlib.suppress(OSError):
            _keep(classifier, kept, f"{table.name}.*.npy")
            break
    return classifier


def _keep(classifier: Classifier, path: Path, outdated: str) -> None:
    path.parent.mkdir(exist_ok=True)
    for other in path.parent.glob(outdated):
        other.unlink()
    partial = path.with_suffix(f".{os.getpid()}")
    with partial.open("wb") as file:
        np.save(file, classifier.weights)
    partial.replace(path)
