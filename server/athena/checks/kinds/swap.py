"""A kind of sentence that the person swaps for a line of their own."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks import cautions, wording
from athena.checks.alike import made_particular, says_the_same, successors
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, closed, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.kinds.add import wordings
from athena.checks.stakes import does_more
from athena.checks.values import CONTENT
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.text.language import compatible
from athena.text.patterns import fill
from athena.text.weight import weights

_LONGEST = 300


@dataclass(frozen=True, kw_only=True)
class Swap(Check):
    kind: str
    to: str = ""
    """With no line, the person writes one afresh, since it needs what Athena cannot know."""
    language: str = ""

    name = "swap"
    help = "Puts the line `to` in the place of a kind of sentence (as for cut). Without `to`, flags such sentences."
    example = {"kind": "closing_offer", "to": "Ring me if you get stuck."}
    is_broad = True
    is_for_the_body = True
    must_save_edits = False
    is_about_sentences = True
    rank = -0.9

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        draft, sent = revision.before, revision.after.sentences
        for number, kind in enumerate(draft.sentences.kinds) if CONTENT in revision.changed else ():
            old = draft.sentences.quote(number)
            for new in successors(revision, number) if kind else ():
                if len(sent.quote(new)) <= _LONGEST:
                    check = cls(kind=kind, to=wordings(revision, *sent.spans[new])[-1], language=draft.language)
                    yield Suggestion(check, old, sent.quote(new), main=False)
            if kind and made_particular(revision, number) is not None:
                yield Suggestion(cls(kind=kind), old, "", main=False)

    @classmethod
    def propose_main(cls, revision: Revision) -> list[Suggestion]:
        return []

    def check_params(self) -> None:
        require(self.kind in kind_ids(), f"kind must be one of {', '.join(kind_ids())}")

    def matches(self, draft: Draft) -> list[Match]:
        sentences, text = draft.sentences, draft.text(CONTENT)
        # Not `numbers_of`, which spares what it would not help to cut, as is true of every sentence that is swapped.
        kinds = sentences.kinds if compatible(self.language, draft.language) else []
        numbers = [number for number, kind in enumerate(kinds) if kind == self.kind]
        if kinds and self.to and not numbers:
            leaned = (number for number, leaning in enumerate(draft.leanings) if leaning.kind == self.kind)
            numbers = [number for number in leaned if not weights(text, *sentences.spans[number])]
        line = fill(self.to, draft.slots if "{" in self.to else {})
        if not numbers or line is None or (line and line in draft.content):
            return []
        first, stop = sentences.spans[numbers[-1]]
        if line:
            caution = (
                cautions.of_losing(text, first, stop)
                or cautions.ADDS_A_LINE * wording.changes_meaning("", line)
                or cautions.ASKS_OR_TELLS * does_more(sentences, numbers[-1])
            )
            return [Match(text.starts[first], text.ends[stop - 1], line, first, stop, caution=caution)]
        last = draft.usage.lines.get(self.kind)
        message = closed(self.sentence()) + (f" Last time you wrote {quoted(last)}" if last else "")
        return [Match(text.starts[first], text.ends[stop - 1], None, first, stop, message=message)]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment, sent = revision.alignment(CONTENT), revision.after.sentences
        new = self.written_at(revision, match)
        if new is None:
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop), range(*sent.spans[new])))

    def written_at(self, revision: Revision, match: Match) -> int | None:
        """The sentence of their own that the person put at a match."""
        number, sent = revision.before.text(CONTENT).sentence_of(match.first), revision.after.sentences
        if not self.to:
            return made_particular(revision, number)
        return next((new for new in successors(revision, number) if says_the_same(self.to, sent, new)), None)

    def chance(self, revision: Revision, marks: int) -> float:
        return 0.03 if self.to else 0.1

    def sentence(self) -> str:
        many = sentence_kind(self.kind).many
        return f"Write {wording.spoken(self.to)} instead of {many}" if self.to else f"Give specifics instead of {many}"

    @property
    def acts_on(self) -> str:
        return self.kind

    @property
    def line(self) -> str:
        return self.to

    @property
    def topic(self) -> Hashable:
        return ("cut", self.kind)

    @property
    def is_flag(self) -> bool:
        return not self.to

    @property
    def quotes_mail(self) -> bool:
        return bool(self.to)
