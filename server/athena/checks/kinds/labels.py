"""The label that a model puts before each item of a list, which the person takes out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.lexicon import LIST_MARKER
from athena.text.splice import capitalised

_LABELLED = re.compile(
    rf"(?m)^[ \t]{{0,8}}{LIST_MARKER}[ \t]+"
    r"(?P<label>(?:\*\*)?\w[\w'’&/ -]{0,40}(?::\*\*|\*\*:|:)[ \t]+)(?P<word>\S+)"
)
_MOST_ITEMS = 100


@dataclass(frozen=True, kw_only=True)
class Labels(Check):
    name = "labels"
    help = 'Deletes the label before an item of a list, as in "- **Speed:** It loads in a second."'
    example = {}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    anchor = ":"
    caution = "A label may say whose task it is, or what the item is about."

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for label in (cls().fillers(revision) if CONTENT in revision.changed else [])[:1]:
            yield Suggestion(cls(), label, "")

    def matches(self, draft: Draft) -> list[Match]:
        text, found = draft.text(CONTENT), []
        for item in _LABELLED.finditer(text.raw, text.starts[0], text.ends[-1]) if text else ():
            first, stop = text.index_at(item.start("label")), text.index_at(item.start("word"))
            word = capitalised(item["word"]) if item["word"].isalpha() else item["word"]
            end, new = (item.start("word"), "") if word == item["word"] else (item.end("word"), word)
            found.append(Match(item.start("label"), end, new, first, stop))
        return found[:_MOST_ITEMS]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        if alignment.lost(match.first, match.stop) < match.stop - match.first:
            return MISS
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))

    def fillers(self, revision: Revision) -> list[str]:
        alignment = revision.alignment(CONTENT)
        gone = (match for match in self.matches(revision.before) if self.fate(revision, match) is not MISS)
        return [alignment.before.quote(each.first, each.stop) for each in gone if alignment.kept[each.stop] >= 0]

    def chance(self, revision: Revision, marks: int) -> float:
        return 0.05

    def sentence(self) -> str:
        return "Leave out the labels before the items of a list"
