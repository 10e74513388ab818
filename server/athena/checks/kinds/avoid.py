"""A word or phrase that the person has banned without saying what to write instead."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from athena.checks.base import Check, Match, Suggestion, closed, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.families import family_ids, word_family
from athena.checks.kinds.family import Family
from athena.checks.values import CONTENT
from athena.text.grammar import stem
from athena.text.tokens import Text, is_word, keys_of
from athena.text.weight import weights

_WORDS_FOR_A_GAP = 4
_SHARE_OF_FILLER = 0.4


@dataclass(frozen=True, kw_only=True)
class Avoided(Check):
    phrase: str

    name = "avoid"
    help = "Finds a phrase in any inflection. Cuts it or puts a plain word where that is safe, and otherwise flags it."
    example = {"phrase": "leverage"}
    is_broad = True

    @classmethod
    def propose(cls, revision: Revision) -> Iterable[Suggestion]:
        return ()

    def check_params(self) -> None:
        require(self._stems, "phrase must not be empty")

    @cached_property
    def _stems(self) -> list[str]:
        return [_folded(key) for key in keys_of(self.phrase) if key != "-"]

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        starts = [i for i, key in enumerate(text.keys) if key[0] == self._stems[0][0] and i not in text.protected]
        return [self._site(draft, text, first, stop) for first in starts if (stop := self._end(text, first))]

    def _end(self, text: Text, first: int) -> int | None:
        """A long phrase may have a word or two put into it."""
        index, spare = first, 2 * (len(self._stems) >= _WORDS_FOR_A_GAP)
        for wanted in self._stems:
            while _folded(text.key(index)) != wanted:
                spare -= text.key(index) != "-"
                if index == first or spare < 0:
                    return None
                index += 1
            index += 1
        return index

    def _site(self, draft: Draft, text: Text, first: int, stop: int) -> Match:
        flag = Match(text.starts[first], text.ends[stop - 1], None, first, stop, message=closed(self.sentence()))
        if self.field != CONTENT:
            return flag
        (low, high), number = text.sentence_around(first), text.sentence_of(first)
        words = sum(map(is_word, text.keys[low:high]))
        is_filler = stop - first >= max(2, _SHARE_OF_FILLER * words) and any(draft.sentences.kinds[number : number + 1])
        # What follows "I just wanted to" is the point of its sentence, and a mail's only sentence cannot go.
        is_filler = is_filler and text.keys[stop - 1] not in ("to", "that") and not weights(text, low, high)
        if (stop - first >= words or is_filler) and high - low < len(text):
            return Match(text.starts[low], text.ends[high - 1], "", low, high, whole_sentence=True)
        for family in (name for name in family_ids() if word_family(name).cuts or name == "plain_words"):
            members = [member for member in draft.members(family) if member.first <= first and stop <= member.stop]
            members = [each for each in members if each.stop - each.first == stop - first or family == "run_ups"]
            if fixes := Family(family=family).fixes(draft, members):
                return fixes[0]
        return flag

    def sentence(self) -> str:
        return f"Do not write {quoted(self.phrase)}{self.where()}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, *self._stems)


def _folded(key: str) -> str:
    return stem(key).replace("iz", "is")
