"""Sentences of no known kind that the person leaves out: one of their own groups, named by an example."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

from athena.checks import wording
from athena.checks.base import Check, Suggestion, require
from athena.checks.cutting import Cutting, is_cut
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.sentences import Sentences, as_one

_NEARLY_THE_SAME = 0.8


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
        likeness = (draft.sentences.vectors @ self._example.vectors[0]).tolist()
        return [number for number, alike in enumerate(likeness) if alike >= _NEARLY_THE_SAME]

    @cached_property
    def _example(self) -> Sentences:
        return as_one(self.like)

    def stands_in_for(self, other: Check) -> bool:
        return bool(other.acts_on)

    def sentence(self) -> str:
        return f"Leave out sentences like {wording.spoken(self.like)}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.like)
