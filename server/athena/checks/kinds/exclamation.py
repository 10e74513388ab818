"""Exclamation marks that the person turns into full stops."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import Match, Suggestion, require
from athena.checks.draft import Draft, Revision
from athena.checks.traits import FramedTrait, lost_tokens
from athena.text.tokens import Text

_MARKS = ("!", "！")
_CLOSERS = frozenset(")]\"'”’“»")
_NAMES_WITH_A_MARK = ("yahoo", "jeopardy", "joomla", "yum", "wham")
_OF_A_PASSWORD = re.compile(r"(?:[A-Za-z]{3}[#@$!]?\d+|#[A-Z/0]+)$")
"""As in "Welcome123!", or a spreadsheet's "#REF!"."""
_CLOSING_MARKS = re.compile(r" ?[!！]{1,9}(?![^\r\n])")


@dataclass(frozen=True, kw_only=True)
class Exclamation(FramedTrait):
    keep: int = 0

    name = "exclamation"
    help = "Turns exclamation marks into full stops, all but the first `keep`."
    example = {"keep": 0}

    @classmethod
    def is_mark(cls, key: str) -> bool:
        return key in _MARKS

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, index in lost_tokens(revision, cls.is_mark):
            left = sum(map(cls.is_mark, revision.after.text(field).keys))
            if left <= 1:
                check = cls(field=field, keep=left, body_only=cls.is_in_frame(revision.after, field))
                yield Suggestion(check, revision.before.text(field).keys[index], ".")

    def check_params(self) -> None:
        require(self.keep >= 0, "keep must not be negative")

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        marks = sorted(index for mark in _MARKS for index in text.positions(mark))
        found = [self._site(text, index) for index in marks if _exclaims(text, index)][self.keep :]
        for is_greeting, start, end in self.frame_spans(draft) if not self.keep else ():
            if match := _CLOSING_MARKS.search(draft.content, start, end):
                found.append(Match(*match.span(), "," if is_greeting else "."))
        return found

    def _site(self, text: Text, first: int) -> Match:
        stop = first + 1
        while text.key(stop) in _MARKS:
            stop += 1
        needs_stop = (
            "?" not in (text.key(first - 1), text.key(stop)) and text.key(first - 1) != "." and self.field != "subject"
        )
        full_stop = ("." if text.keys[first] == "!" else "。") if needs_stop else ""
        start = text.ends[first - 1] if first and "\n" not in text.gap(first) else text.starts[first]
        opening = next((i for i in range(text.sentence_around(first)[0], first) if text.keys[i] == "¡"), None)
        if opening is not None:
            start, full_stop = text.starts[opening], text.raw[text.ends[opening] : start] + full_stop
        return Match(start, text.ends[stop - 1], full_stop, first, stop)

    def sentence(self) -> str:
        most = {0: "no exclamation marks", 1: "at most one exclamation mark"}.get(self.keep)
        return f"Use {most or f'at most {self.keep} exclamation marks'}{self.where()}"


def _exclaims(text: Text, index: int) -> bool:
    """Whether a mark is the first of a run that closes a sentence, unlike those in "x != y" and "!important"."""
    following = text.key(index + 1)
    is_attached = (
        bool(following)
        and not text.gap(index + 1)
        and (following == "=" or (following.isascii() and following.isalnum()))
    )
    is_enclosed = following in _CLOSERS and not text.gap(index + 1)
    after = index + 1 + is_enclosed
    is_lower = text.key(after).isalpha() and text.word(after).islower()
    goes_on = is_lower and (is_enclosed or text.sentence_around(index)[1] > after)
    if goes_on or (is_enclosed and text.key(after) in (",", ".")) or text.key(index - 1) in _NAMES_WITH_A_MARK:
        return False
    if _OF_A_PASSWORD.search(text.raw, max(text.starts[index] - 40, 0), text.starts[index]):
        return False
    return text.key(index - 1) not in _MARKS and not (is_attached and text.keys[index] == "!")
