"""Steps written as prose, "First, … Next, … Finally, …", which the person sets as a list."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.splice import Splice, capitalised, smallest
from athena.text.tokens import Text, keys_of

_FIRST = re.compile(r"(?:first(?:ly| of all)?|to (?:start|begin)(?: with)?) , ")
_LATER = re.compile(
    r"(?:(?:second|third|fourth|last|final)(?:ly)?|next|(?:after|following) that|to finish|from there"
    r"|once that(?:'s| is) done) , "
    r"|(?:then|afterwards?) (?:, )?"
)
_ASIDES = frozenset({"and", "but", "though", "however", ""})
_FEWEST = 3
_MARKERS = ("1.", "-", "•")


@dataclass(frozen=True, kw_only=True)
class Steps(Check):
    marker: str

    name = "steps"
    help = 'Sets three or more sentences such as "First, … Next, …" as a list, with the marker "1.", "-" or "•".'
    example = {"marker": "1."}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False
    must_save_edits = False
    is_about_sentences = True

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        text = revision.before.text(CONTENT)
        for steps in _runs(text) if CONTENT in revision.changed else ():
            for check in (cls(marker=marker) for marker in _MARKERS):
                if check._is_listed(revision, steps):
                    yield Suggestion(check, text.quote(*steps[0][::2]), check._items(text, steps)[0])

    def check_params(self) -> None:
        require(self.marker in _MARKERS, 'marker must be "1.", "-" or "•"')

    def matches(self, draft: Draft) -> list[Match]:
        text, found = draft.text(CONTENT), []
        for steps in _runs(text):
            first, stop = steps[0][0], steps[-1][2]
            above, below = (0 < edge < len(text) and "\n" not in text.gap(edge) for edge in (first, stop))
            start, end = text.ends[first - 1] if above else text.starts[first], text.ends[stop - 1]
            listed = draft.line_break.join([*[""] * above, *self._items(text, steps), *[""] * (2 * below)])
            found.append(
                Match(*smallest(text.raw, Splice(start, text.starts[stop] if below else end, listed)), first, stop)
            )
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        steps = next(run for run in _runs(alignment.before) if run[0][0] == match.first)
        if not self._is_listed(revision, steps):
            return MISS
        old = [index for first, start, _ in steps for index in range(first, start + 1)]
        sent, marker = alignment.after, keys_of(self.marker)
        items = (index for index in sent.bounds[:-1] if sent.keys[index].isdecimal() or sent.keys[index] in marker)
        new = [index for item in items for index in range(item, min(item + len(marker) + 1, len(sent)))]
        return Fate(Result.HIT, marks_of(alignment, old, new) or 1)

    def _items(self, text: Text, steps: list[tuple[int, int, int]]) -> list[str]:
        markers = (f"{n}." if self.marker == "1." else self.marker for n in range(1, len(steps) + 1))
        return [f"{marker} {capitalised(text.quote(*step[1:]))}" for marker, step in zip(markers, steps, strict=True)]

    def _is_listed(self, revision: Revision, steps: list[tuple[int, int, int]]) -> bool:
        heads = [" ".join(item.lower().split()[:2]) for item in self._items(revision.before.text(CONTENT), steps)]
        return 2 * sum(f"\n{head}" in f"\n{revision.after.content.lower()}" for head in heads) > len(heads)

    def sentence(self) -> str:
        return (
            "Set steps as a numbered list" if self.marker == "1." else f"Set steps as a list with {quoted(self.marker)}"
        )


def _runs(text: Text) -> list[list[tuple[int, int, int]]]:
    """For each step, where its sentence begins, where its lead-in ends, and where the sentence does."""
    runs: list[list[tuple[int, int, int]]] = []
    for first, stop in zip(text.bounds, text.bounds[1:200], strict=False) if _FIRST.search(text.haystack) else ():
        words = " ".join(text.keys[first : min(stop, first + 6)])
        if lead := _FIRST.match(words):
            runs.append([])
        elif not (runs and runs[-1][-1][2] == first and (lead := _LATER.match(words))):
            continue
        runs[-1].append((first, first + lead[0].count(" "), stop))
    # In "First, and above all, …" the lead-in goes on.
    return [run for run in runs if len(run) >= _FEWEST and _ASIDES.isdisjoint(text.key(step[1]) for step in run)]
