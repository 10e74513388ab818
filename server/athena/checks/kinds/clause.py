"""Clauses that the person cuts from sentences that they keep: their own group, named by an example."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from athena.checks import cautions, wording
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.clauses import Lesson, clause_taste
from athena.meaning.current import table
from athena.meaning.taste import CUT_AT
from athena.text.clauses import PLACES, Clause, loose_clauses
from athena.text.grammar import reads_well
from athena.text.sentences import checksum
from athena.text.splice import capitalised, removal, uncapitalised
from athena.text.tokens import is_word

_CUT_AT_IF_WRITTEN = 0.6
_PLAIN_WORDS = re.compile(r"(?:\bI\b|[^\W\dA-Z]|[ '])+")
"""With no name or figure, a clause can name a rule."""
_VERB_SECOND = ("de", "nl", "sv", "da", "no")
"""What follows an opening clause there has its verb first, and is no sentence."""
_CONDITIONS = frozenset({"if", "unless", "si", "wenn", "falls"})


@dataclass(frozen=True, kw_only=True)
class LikeClause(Check):
    like: str
    place: str

    name = "clause"
    help = 'Deletes a clause that means much the same as `like`, at the "start", "middle" or "end" of a sentence.'
    example = {"like": "when you get a chance", "place": "end"}
    is_broad = True
    is_for_the_body = True
    is_for_the_rest = True
    is_a_group = True
    rank = 2

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        lessons = revision.before.usage.clauses
        for place in PLACES if lessons and CONTENT in revision.changed else ():
            cut = [words for _, own, words, was_cut in lessons if was_cut and own == place]
            like = next(filter(_PLAIN_WORDS.fullmatch, cut), "")
            if like and any(each.was_cut and each.place == place for each in lessons_in(revision)):
                yield Suggestion(cls(like=like, place=place), like, "", main=False)

    def check_params(self) -> None:
        require(self.place in PLACES, 'place must be "start", "middle" or "end"')
        require(wording.has_words(self.like), "like must be a clause")

    def matches(self, draft: Draft) -> list[Match]:
        text, best = draft.text(CONTENT), dict[int, Clause]()
        clauses = [clause for clause in _clauses_of(draft) if clause.place == self.place]
        if not clauses:
            return []
        # With no lessons it was written, or came from a team, so no edits say how far the group reaches.
        lessons = tuple(map(Lesson._make, draft.usage.clauses)) or (Lesson(0, self.place, self.like, was_cut=True),)
        taste, read = clause_taste(lessons, table().name), [(self.place, _words(draft, each)) for each in clauses]
        for score, clause in sorted(zip(taste.scores(checksum(draft.content), read), clauses, strict=True)):
            if score >= (CUT_AT if draft.usage.clauses else _CUT_AT_IF_WRITTEN) and reads_well(text, *clause[:2]):
                best[text.sentence_of(clause.first)] = clause
        found = []
        for clause in sorted(best.values()):
            caution = (
                cautions.of_losing(text, *clause[:2])
                or "This takes out a condition." * (not _CONDITIONS.isdisjoint(text.keys[clause.first : clause.stop]))
                or cautions.UNLIKE_YOUR_CUTS * (not taste.has_seen_cut(_words(draft, clause)))
            )
            found.append(Match(*removal(text, *clause[:2]), *clause[:2], caution=caution))
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        was_cut = _was_cut(revision, match.first, match.stop)
        if not was_cut:
            return None if was_cut is None else MISS
        return Fate(Result.HIT, marks_of(revision.alignment(CONTENT), range(match.first, match.stop)))

    def chance(self, revision: Revision, marks: int) -> float:
        return min(wording.rewriting_rate(revision, CONTENT, marks), 0.2)

    def renamed(self, revisions: Iterable[Revision], examples: Collection[str]) -> list[LikeClause]:
        """The group under each of its clauses in these edits."""
        lessons = (lesson for revision in revisions for lesson in lessons_in(revision))
        cut = (words for _, place, words, was_cut in lessons if was_cut and place == self.place)
        return [LikeClause(like=like, place=self.place) for like in filter(_PLAIN_WORDS.fullmatch, cut)]

    def stands_in_for(self, other: Check) -> bool:
        return other.name == "family"

    def sentence(self) -> str:
        if self.place == "start":
            return f"Leave out opening clauses like {quoted(capitalised(self.like) + ', …')}"
        if self.place == "middle":
            return f"Leave out asides like {quoted(f'…, {self.like}, …')}"
        return f"Leave out closing clauses like {quoted('… ' + self.like)}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.place, self.like)


@lru_cache(maxsize=64)
def lessons_in(revision: Revision) -> list[Lesson]:
    """What became of each clause of a sentence that stayed."""
    draft, own = revision.before, checksum(revision.before.content)
    fates = ((clause, _was_cut(revision, *clause[:2])) for clause in _clauses_of(draft))
    return [Lesson(own, each.place, _words(draft, each), cut) for each, cut in fates if cut is not None]


def _clauses_of(draft: Draft) -> list[Clause]:
    text = draft.text(CONTENT)
    found = (clause for span in draft.sentences.spans for clause in loose_clauses(text, *span))
    free = [clause for clause in found if not text.touches_protected(*clause[:2])]
    return [clause for clause in free if clause.place != "start" or draft.language not in _VERB_SECOND]


def _was_cut(revision: Revision, first: int, stop: int) -> bool | None:
    """None if it went with more of its sentence, or gave way to other words."""
    alignment, size = revision.alignment(CONTENT), stop - first
    passage, lost = alignment.passage_at(first), alignment.lost(first, stop)
    if passage and not passage.edited:
        return None
    if lost < max(size - 1 - (size > 5), 2):
        return False
    low, high, new_low, new_high = alignment.around(first, stop)
    return (new_high - new_low <= size - lost + 1 and high - low <= size + 2) or None


def _words(draft: Draft, clause: Clause) -> str:
    text = draft.text(CONTENT)
    words = [text.word(index) for index in range(clause.first, clause.stop) if is_word(text.keys[index])]
    return uncapitalised(" ".join(words).replace("’", "'"))
