"""Sentences of no known kind that the person leaves out: one of their own groups, named by an example."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from athena.checks import wording
from athena.checks.base import Check, Match, Suggestion, require
from athena.checks.cutting import Cutting, is_cut
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.sentences import as_one

_UNRELATED, _NEAR = 0.5, 0.9
_ALIKE, _SURELY_ALIKE = 0.45, 0.75
_EXAMPLE_TOKENS = range(4, 41)
_PRICE_OF_PARTICULARS, _PRICE_OF_A_KIND = 2.0, 1.0
_MARKER = re.compile(r"^(?:\{number\}[.)]|[-*•]) +")
_CODE = re.compile(r"\b(?=\w*\d{3}|(?=\w*\d)[A-Z\d]{5,}\b)\w+")


@dataclass(frozen=True, kw_only=True)
class Like(Cutting):
    like: str

    name = "like"
    help = "Deletes sentences that mean much the same as `like`."
    example = {"like": "Remember to drink plenty of water."}
    rank = 2
    is_for_the_rest = True
    is_a_group = True

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for number, leaning in enumerate(revision.before.leanings if CONTENT in revision.changed else ()):
            if leaning.example and is_cut(revision, number):
                yield Suggestion(cls(like=leaning.example), revision.before.sentences.quote(number), "")

    def check_params(self) -> None:
        super().check_params()
        require(wording.has_words(self.like), "like must be a sentence")

    def numbers(self, draft: Draft) -> list[int]:
        if self.like in draft.examples:
            return [number for number, leaning in enumerate(draft.leanings) if leaning.example == self.like]
        # It was written, or came from a team, so no edits say how far the group reaches.
        return [number for number, alike in enumerate(self._likeness(draft)) if alike >= _ALIKE]

    def matches(self, draft: Draft) -> list[Match]:
        found = super().matches(draft)
        if self.like in draft.examples or not found:
            return found
        likeness, text = self._likeness(draft), draft.sentences.text
        unsure = "This sentence is only somewhat like the rule's example."
        return [
            match._replace(caution=match.caution or unsure * (likeness[text.sentence_of(match.first)] < _SURELY_ALIKE))
            for match in found
        ]

    def _likeness(self, draft: Draft) -> list[float]:
        """From 0, for no nearer than the draft's other sentences, to 1. In some languages all sentences are near."""
        if not draft.sentences:
            return []
        cosines = draft.sentences.jobs @ as_one(self.like).jobs[0]
        others = np.where(np.eye(len(cosines), dtype=np.bool_), _UNRELATED, cosines)
        usual = np.median(others, axis=1).clip(max=_NEAR)
        return list(map(float, (cosines - usual) / (1 - usual)))

    def renamed(self, revisions: Iterable[Revision], examples: Collection[str]) -> list[Like]:
        """The group under each sentence cut in these edits. The first leaves fewest of its own to other groups."""
        cuts = [(each.before, n) for each in revisions for n in range(len(each.before.sentences)) if is_cut(each, n)]
        jobs = np.array([as_one(self.like).jobs[0], *(draft.sentences.jobs[number] for draft, number in cuts)])
        others = [jobs @ as_one(other).jobs[0] for other in examples if other != self.like]
        holds = jobs @ jobs.T > np.max(others, axis=0, initial=-1)
        fits = holds[:, holds[0]].sum(axis=1) + holds[0] + jobs @ jobs[0]
        priced = [(price_as_example(*cut) - fit, as_example(*cut)) for cut, fit in zip(cuts, fits[1:], strict=True)]
        return [Like(like=like) for price, like in sorted(priced) if price < math.inf and wording.has_words(like)]

    def stands_in_for(self, other: Check) -> bool:
        return bool(other.acts_on)

    def sentence(self) -> str:
        return f"Leave out sentences like {wording.spoken(self.like)}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.like)


def as_example(draft: Draft, number: int) -> str:
    """A sentence without its reader's name, its figures and references such as SK20690."""
    masked = _CODE.sub("{number}", wording.masked(draft, CONTENT, *draft.sentences.spans[number]))
    masked = _MARKER.sub("", masked)
    return masked[:1].upper() + masked[1:]


def price_as_example(draft: Draft, number: int) -> float:
    """An example names a rule, so it should be short, say nothing of any customer, and have no better name."""
    text, (first, stop) = draft.sentences.text, draft.sentences.spans[number]
    if stop - first not in _EXAMPLE_TOKENS or text.touches_protected(first, stop):
        return math.inf
    particulars = sum(not text.word(index).islower() for index in range(first + 1, stop) if text.keys[index].isalnum())
    return _PRICE_OF_PARTICULARS * particulars / (stop - first) + _PRICE_OF_A_KIND * bool(draft.sentences.kinds[number])
