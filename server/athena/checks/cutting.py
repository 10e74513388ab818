"""What the checks that cut sentences by their meaning share."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass

from athena.checks import cautions
from athena.checks.alike import made_particular
from athena.checks.base import MISS, Check, Fate, Match, Result, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.stakes import OF_DEEDS, at_stake
from athena.checks.values import CONTENT
from athena.meaning.sentences import Sentences
from athena.text.splice import removal
from athena.text.weight import clauses, weights

_WORTH_CUTTING = 0.2
_BY_CHANCE = 0.1


@dataclass(frozen=True, kw_only=True)
class Cutting(Check):
    is_broad = True
    is_for_the_body = True
    must_save_edits = False  # `is_cut` has measured that.
    is_about_sentences = True

    @abstractmethod
    def numbers(self, draft: Draft) -> list[int]:
        """Those of the page's sentences that it cuts."""

    def matches(self, draft: Draft) -> list[Match]:
        kept = draft.usage.put_back
        numbers = [number for number in self.numbers(draft) if draft.sentences.quote(number).lower() not in kept]
        return [_site(draft, number) for number in numbers]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        number = alignment.before.sentence_of(match.first)
        hit = Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))
        if is_cut(revision, number):
            # One sentence in the place of one is a rewording, even where cutting would have saved some typing.
            passage = alignment.passage_at(match.first)
            is_reworded = passage and len(passage.old) == len(passage.new) - passage.expected == 1
            return None if is_reworded and match.whole_sentence else hit
        if revision.cuts[number] is not None:
            return None  # It made way for their own words, so that cutting it would neither have helped nor hurt.
        is_clause_gone = alignment.lost(match.first, match.stop) >= match.stop - match.first - 1
        return hit if is_clause_gone and not match.whole_sentence else MISS

    def chance(self, revision: Revision, marks: int) -> float:
        """One who cuts much is helped by a cut all the same, so their other cuts do not count against it."""
        return _BY_CHANCE


def is_cut(revision: Revision, number: int) -> bool:
    """Gone, and not for other words of the same length."""
    saved = revision.cuts[number]
    if saved is None or _is_asked_anew(revision, number):
        return False
    passage = revision.alignment(CONTENT).passage_at(revision.before.sentences.spans[number][0])
    return saved >= _WORTH_CUTTING or bool(passage and passage.expected and passage.shrank)


def _is_asked_anew(revision: Revision, number: int) -> bool:
    """One who swaps "When suits you?" for "Is Monday at 2 good?" would not be helped by losing the question."""
    is_ask = revision.before.sentences.kinds[number] == "vague_ask_for_time"
    return is_ask and made_particular(revision, number) is not None


def _site(draft: Draft, number: int) -> Match:
    text, (first, stop) = draft.sentences.text, draft.sentences.spans[number]
    whole = Match(text.starts[first], text.ends[stop - 1], "", first, stop, whole_sentence=True)
    if not (loss := cautions.of_losing(text, first, stop)):
        return whole._replace(caution=at_stake(draft, number))
    for filler, cut in clauses(text, first, stop):
        if not weights(text, *filler) and Sentences(text, [filler]).kinds[0] not in ("", *OF_DEEDS, "vague_follow_up"):
            return Match(*removal(text, *cut), *cut)
    return whole._replace(caution=loss)
