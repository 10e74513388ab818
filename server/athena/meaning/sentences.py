"""The sentences of one text, with their vectors and kinds."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from athena.meaning import current
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.meaning.table import Vectors
from athena.text.lexicon import LIST_MARKER
from athena.text.tokens import Text

MOST_SENTENCES = 80
_MOST_TOKENS = 80
_SURE = 0.45
_SHADE_ROOT = 0.1
_ITEM = re.compile(rf"[ \t]{{0,8}}{LIST_MARKER}[ \t]")

Span = tuple[int, int]


class Sentences:
    def __init__(self, text: Text, spans: Sequence[Span] | None = None) -> None:
        """`spans` are runs of tokens to read in the place of the text's own sentences."""
        self.text = text
        self.spans = list(pairwise(text.bounds[: MOST_SENTENCES + 1]) if spans is None else spans)

    def __len__(self) -> int:
        return len(self.spans)

    def quote(self, number: int) -> str:
        return self.text.quote(*self.spans[number])

    @property
    def _words(self) -> list[list[str]]:
        return [self.text.keys[first : min(stop, first + _MOST_TOKENS)] for first, stop in self.spans]

    @cached_property
    def vectors(self) -> Vectors:
        return current.table().embed(self._words)

    @cached_property
    def odds(self) -> Vectors:
        """For each sentence, the probability of each of `kind_ids()`, and last that of none."""
        return current.classifier().odds(self._words, self.vectors)

    @cached_property
    def shades(self) -> Vectors:
        """The odds with the slight ones brought out. Sentences of no kind that do one job resemble the same kinds."""
        shades = self.odds**_SHADE_ROOT
        shades -= shades.mean(axis=1, keepdims=True)
        return np.asarray(shades / np.linalg.norm(shades, axis=1, keepdims=True), np.float32)

    @cached_property
    def jobs(self) -> Vectors:
        """What each sentence does, in unit rows. By `vectors` alone, any two long sentences are alike."""
        return np.hstack([self.vectors, self.shades]) * np.float32(0.5**0.5)

    @cached_property
    def kinds(self) -> list[str]:
        """The id of each sentence's kind, or "" for none."""
        if not self.spans:
            return []
        ids, best = (*kind_ids(), ""), zip(self.odds.argmax(axis=1), self.odds.max(axis=1).tolist(), strict=True)
        return [ids[column] if odds >= _SURE else "" for column, odds in best]

    @cached_property
    def news(self) -> list[float]:
        """For each sentence, the probability that it is of no kind, or of one that is like news."""
        columns = [*(sentence_kind(kind).is_like_news for kind in kind_ids()), True]
        return list(map(float, self.odds[:, columns].sum(axis=1)))

    @cached_property
    def layout(self) -> list[tuple[bool, ...]]:
        """Whether each sentence stands in an item of a list, opens a line, closes one, and holds a figure."""
        text, raw = self.text, self.text.raw
        return [
            (
                _ITEM.match(raw, raw.rfind("\n", 0, text.starts[first]) + 1) is not None,
                not first or "\n" in text.gap(first),
                stop == len(text) or "\n" in text.gap(stop),
                any(key[0].isdecimal() for key in text.keys[first:stop]),
            )
            for first, stop in self.spans
        ]


def as_one(wording: str) -> Sentences:
    """Some wording read as a single sentence."""
    text = Text(wording)
    return Sentences(text, [(0, len(text))])
