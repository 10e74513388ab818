"""A phrase that the person usually rewrites, each time differently: a flag with no fix."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks import wording
from athena.checks.base import MISS, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.stretches import open_edits, open_losses
from athena.checks.wording import PhraseCheck
from athena.text.splice import capitalised


@dataclass(frozen=True, kw_only=True)
class Reworded(PhraseCheck):
    name = "reword"
    help = "Flags a phrase, or with whole: true a sentence, that should be put in other words. Slots as for drop."
    example = {"phrase": "touch base"}
    sightings_needed = 4
    is_flag = True

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        reworded = [s for s in open_edits(revision) if s.old and s.new]
        reworded += [s for s in open_losses(revision) if not s.passage.shrank]
        for stretch in reworded:
            phrase = wording.masked(revision.before, stretch.field, *stretch.hunk[:2])
            if wording.has_words(phrase) and len(phrase) > 1 and not set(phrase) & set("[]"):
                check = cls(field=stretch.field, phrase=phrase, whole=not stretch.passage.edited)
                yield Suggestion(check, stretch.old, stretch.new, main=False)

    @classmethod
    def propose_main(cls, revision: Revision) -> list[Suggestion]:
        return []

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        return [
            Match(text.starts[first], text.ends[stop - 1], None, first, stop)
            for first, stop, _ in self.occurrences(draft)
        ]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        passage = alignment.passage_at(match.first)
        if passage and passage.shrank and not self.whole:
            return None
        if alignment.lost(match.first, match.stop) * 2 < match.stop - match.first:
            return MISS
        if passage and not passage.edited and self.needle in alignment.after.haystack:
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))

    def chance(self, revision: Revision, marks: int) -> float:
        return wording.rewriting_rate(revision, self.field, marks)

    def sentence(self) -> str:
        phrase = capitalised(self.phrase) if self.whole else self.phrase
        return f"Put {wording.spoken(phrase)}{self.where()} in other words"
