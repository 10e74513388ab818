"""A word, phrase or sentence that the person takes out."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from athena.checks import cautions, wording
from athena.checks.base import MISS, WEAK, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.families import family_ids, word_family
from athena.checks.kinds.family import Family
from athena.checks.placings import FamilyMember
from athena.checks.stretches import only_trait_marks, open_edits, open_losses
from athena.checks.values import CONTENT
from athena.checks.wording import PhraseCheck
from athena.text.alignment import TokenHunk
from athena.text.grammar import PREPOSITIONS
from athena.text.other_grammars import removal_in
from athena.text.series import list_ends
from athena.text.splice import capitalised
from athena.text.tokens import is_number

_HIGHEST_CHANCE = 0.45
_TOKENS_OF_A_RUN_UP = 3


@dataclass(frozen=True, kw_only=True)
class Dropped(PhraseCheck):
    name = "drop"
    help = "Deletes a phrase, or with whole: true a sentence. Slots: {name} {company} {date} {number} {any}."
    example = {"phrase": "I hope all is well at {company}", "whole": True}

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for stretch in open_losses(revision):
            phrase = wording.masked(revision.before, stretch.field, *stretch.hunk[:2])
            if stretch.passage.shrank and wording.has_words(phrase):
                first, stop, _, _ = stretch.hunk
                sentence = TokenHunk(first, stretch.alignment.before.sentence_around(stop - 1)[1], 0, 0)
                yield Suggestion(cls(field=stretch.field, phrase=phrase, whole=True), stretch.old, "", hunk=sentence)
        for stretch in open_edits(revision):
            text, (first, stop, new_first, new_stop) = stretch.alignment.before, stretch.hunk
            if new_stop > new_first or only_trait_marks(text.keys[first:stop]):
                continue
            if text.keys[first:stop] == [","] and any(end.link == stop for end in list_ends(text)):
                continue  # That says nothing of a comma between two clauses.
            phrase = wording.masked(revision.before, stretch.field, *wording.without_commas(text, first, stop))
            if not wording.has_words(phrase):
                phrase = stretch.old
            options = [cls(field=stretch.field, phrase=phrase)] + [
                cls(field=stretch.field, phrase=phrase, after=side.get("after", ""), before=side.get("before", ""))
                for side in wording.neighbours(text, first, stop)
            ]
            for index, option in enumerate(sorted(options, key=lambda check: check.rank)):
                yield Suggestion(option, stretch.old, "", main=not index, hunk=stretch.hunk)

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        found = []
        for first, stop, _ in self.occurrences(draft):
            sentence_first, sentence_stop = text.sentence_around(first)
            if first == sentence_first and stop >= text.without_stop(first, sentence_stop):
                stop = max(stop, sentence_stop)
                found.append(Match(text.starts[first], text.ends[stop - 1], "", first, stop, whole_sentence=True))
            else:
                found.append(self._within_a_sentence(draft, first, stop))
        return found

    def _within_a_sentence(self, draft: Draft, first: int, stop: int) -> Match:
        text = draft.text(self.field)
        if draft.is_english and stop - first < _TOKENS_OF_A_RUN_UP and self._families:
            # The person may cut the word where its family would not, but never where the sentence needs it.
            name = self._families[0]
            member = word_family(name).placed(text, FamilyMember(first, stop, " ".join(text.keys[first:stop])))
            fixes = Family(family=name).fixes(draft, [member] if member else [])
            return (
                fixes[0]._replace(first=first, stop=stop)
                if fixes
                else wording.fix_or_flag(draft, self, None, first, stop)
            )
        splice = removal_in(draft.language, text, first, stop) if self._fits(draft, first, stop) else None
        return wording.fix_or_flag(draft, self, splice, first, stop)

    @cached_property
    def _families(self) -> list[str]:
        return [name for name in family_ids() if self.field == CONTENT and word_family(name).lists(self.phrase)]

    def _fits(self, draft: Draft, first: int, stop: int) -> bool:
        """A word family knows where its members cannot go."""
        families = [name for name in self._families if draft.language in word_family(name).languages]
        members = (member for name in families for member in draft.members(name))
        return not families or any(member.first <= first and stop <= member.stop for member in members)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        passage = alignment.passage_at(match.first)
        size = match.stop - match.first
        if passage is None or (match.whole_sentence and passage.edited):
            return MISS
        if match.whole_sentence:
            hit = Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))
            return hit if passage.shrank else WEAK
        if not passage.edited:
            return None
        # A figure that stands elsewhere in the sentence now was moved, and not dropped.
        sent = alignment.after.keys[passage.span.new_first : passage.span.new_stop]
        if any(is_number(key) and key in sent for key in alignment.before.keys[match.first : match.stop]):
            return MISS
        # One token may seem to survive because its twin stands beside the phrase.
        if alignment.lost(match.first, match.stop) < size - (size > 2):
            return MISS
        first, stop, new_first, new_stop = alignment.around(match.first, match.stop)
        beside, came = stop - first - size, new_stop - new_first
        if came > (beside + 2 if beside else size - alignment.lost(match.first, match.stop)):
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)), blurred=came > 0)

    def fillers(self, revision: Revision) -> list[str] | None:
        if "{any" not in self.phrase:
            return None
        draft = revision.before
        return [" ".join(draft.text(self.field).keys[match.first : match.stop]) for match in self.occurrences(draft)]

    def may_shape_its_sentence(self, draft: Draft) -> bool:
        """Outside English nothing tells a filler from the verb."""
        return not draft.is_english or super().may_shape_its_sentence(draft)

    def chance(self, revision: Revision, marks: int) -> float:
        return min(wording.rewriting_rate(revision, self.field, marks), _HIGHEST_CHANCE)

    def sentence(self) -> str:
        if self.before and not self.after and self.needs_neighbour and " " in self.phrase:
            return f"Write {wording.spoken(self.before)} instead of {wording.spoken(f'{self.phrase} {self.before}')}"
        return f"Leave out {wording.spoken(capitalised(self.phrase) if self.whole else self.phrase)}{self.where()}"

    @property
    def caution(self) -> str:
        """An open slot may hold anything, as "it is … that" may hold "unlikely"."""
        is_any_preposition = self.phrase in PREPOSITIONS and not (self.after or self.before)
        is_weighty = "{any" in self.phrase or is_any_preposition or wording.changes_meaning(self.phrase, "")
        return cautions.CHANGES_MEANING * (is_weighty and not self.whole)

    @property
    def needs_neighbour(self) -> bool:
        """In "in order to" the particle that stays belongs to the phrase."""
        words = self.phrase.split()
        return super().needs_neighbour or (
            len(words) == 2 and len(words[0]) <= 2 and words[0].islower() and len(self.before) <= 2
        )
