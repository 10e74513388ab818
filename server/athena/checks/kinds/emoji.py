"""Emoji that the person takes out."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import Match, Suggestion
from athena.checks.draft import Draft, Revision
from athena.checks.traits import FramedTrait, lost_tokens
from athena.text.grammar import ARTICLES, CONJUNCTIONS, PREPOSITIONS
from athena.text.splice import Splice
from athena.text.tokens import EMOJI, Text, is_emoji, is_unspaced

_RUN = re.compile(rf"{EMOJI}(?: ?{EMOJI})*")
_NEEDING_A_WORD = ARTICLES | PREPOSITIONS | CONJUNCTIONS
_OF_A_STATUS = frozenset("❌✖❎🚫⛔⏳⌛⚠🔴🟡")
"""Without it, "❌ Payment received" is untrue."""


@dataclass(frozen=True, kw_only=True)
class Emoji(FramedTrait):
    name = "emoji"
    help = "Deletes emoji."
    example = {}

    @classmethod
    def is_mark(cls, key: str) -> bool:
        return is_emoji(key)

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, index in lost_tokens(revision, is_emoji):
            yield Suggestion(
                cls(field=field, body_only=cls.is_in_frame(revision.after, field)),
                revision.before.text(field).keys[index],
                "",
            )

    def matches(self, draft: Draft) -> list[Match]:
        raw, text = draft.value(self.field), draft.text(self.field)
        if raw.isascii() or not text:
            return []
        found = []
        for match in _RUN.finditer(raw, text.starts[0], text.ends[-1]):
            first, stop = text.index_at(match.start()), text.index_at(match.end())
            if first < stop and stop - first < len(text):
                found.append(_deletion(text, match, first, stop))
        for _, start, end in self.frame_spans(draft):
            found += [Match(*_with_space(raw, match)) for match in _RUN.finditer(raw, start, end)]
        return found

    def sentence(self) -> str:
        return f"Use no emoji{self.where()}"


def _deletion(text: Text, match: re.Match[str], first: int, stop: int) -> Match:
    alone_on_its_line = (not first or "\n" in text.gap(first)) and (stop == len(text) or "\n" in text.gap(stop))
    if alone_on_its_line:
        return Match(*match.span(), "", first, stop, whole_sentence=True)
    # Before more words on its line, it may be a word itself, or stand for a full stop.
    is_inside = stop < len(text) and "\n" not in text.gap(stop) and first and "\n" not in text.gap(first)
    is_inside = is_inside and text.keys[first - 1][-1].isalnum() and text.keys[stop][0].isalnum()
    has_a_meaning = bool(is_inside) or text.key(first - 1) in _NEEDING_A_WORD or not _OF_A_STATUS.isdisjoint(match[0])
    caution = "This emoji may stand for a word or a full stop." * has_a_meaning
    return Match(*_with_space(text.raw, match), first, stop, caution=caution)


def _with_space(raw: str, match: re.Match[str]) -> Splice:
    start, end = match.span()
    left, right = raw[start - 1 : start] if start else "\n", raw[end : end + 1]
    if left == " " and not right.isalnum():
        return Splice(start - 1, end, "")
    if left == "\n" and right == " ":
        return Splice(start, end + 1, "")
    return Splice(start, end, " " if left.isalnum() and right.isalnum() and not is_unspaced(left) else "")
