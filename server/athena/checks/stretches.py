"""The runs of tokens that an edit changed, from which rules about phrases are proposed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from typing import NamedTuple

from athena.checks.base import marks_of
from athena.checks.draft import COPY_FIELDS, SUBJECT, Revision
from athena.checks.values import CONTENT
from athena.text.alignment import Alignment, Passage, TokenHunk
from athena.text.lexicon import ANY_COMMON_WORD
from athena.text.tokens import Text, is_emoji, is_number, is_unspaced, is_word

LONGEST_PHRASE = 45
_NEARBY = 6
_MOST_PASSAGES = 24
_PROSE_FIELD_TOKENS = 6
_TRAIT_MARKS = frozenset({"!", "！", "—", "–", "--", "**", "•"})


class Stretch(NamedTuple):
    """A run of changed tokens."""

    revision: Revision
    field: str
    hunk: TokenHunk
    passage: Passage

    @property
    def alignment(self) -> Alignment:
        return self.revision.alignment(self.field)

    @property
    def old(self) -> str:
        return self.alignment.before.quote(self.hunk.first, self.hunk.stop)

    @property
    def new(self) -> str:
        return self.alignment.after.quote(self.hunk.new_first, self.hunk.new_stop)


def prose_fields(revision: Revision) -> list[str]:
    return [
        name
        for name in revision.changed
        if name in (CONTENT, SUBJECT)
        or (name not in COPY_FIELDS and revision.before.value(name).count(" ") >= _PROSE_FIELD_TOKENS)
    ]


def passages(revision: Revision) -> Iterator[tuple[str, Passage]]:
    for field in prose_fields(revision):
        for passage in revision.alignment(field).passages[:_MOST_PASSAGES]:
            yield field, passage


def is_open(stretch: Stretch) -> bool:
    """Whether no known rule accounts for it."""
    explained = stretch.revision.explained.get(stretch.field)
    first, stop, new_first, new_stop = stretch.hunk
    new = range(new_first, new_stop) if stretch.passage.edited else ()
    return not explained or bool(marks_of(stretch.alignment, range(first, stop), new) & ~explained)


def open_edits(revision: Revision) -> Iterator[Stretch]:
    return filter(is_open, edits_within_sentences(revision))


def open_losses(revision: Revision) -> Iterator[Stretch]:
    return filter(is_open, lost_sentences(revision))


@lru_cache(maxsize=1)
def edits_within_sentences(revision: Revision) -> list[Stretch]:
    """Each hunk, and each run of hunks so close that the words between may have stayed by chance."""
    found = []
    for field, passage in passages(revision):
        if not passage.edited or len(passage.hunks) > 6:
            continue
        text = revision.before.text(field)
        alignment = revision.alignment(field)
        hunks = [_with_number(alignment, _slid(alignment, hunk)) for hunk in passage.hunks]
        worded = [hunk for hunk in hunks if not only_trait_marks(text.keys[hunk.first : hunk.stop])]
        joined = [
            TokenHunk(worded[low].first, worded[high].stop, worded[low].new_first, worded[high].new_stop)
            for low, high in combinations(range(len(worded)), 2)
            if high - low == len(worded) - 1 or worded[high].first - worded[low].stop <= _NEARBY
            if not all(_independent(text, one, other) for one, other in pairwise(worded[low : high + 1]))
        ]
        for hunk in joined[::-1] + hunks:
            is_fit = hunk.stop - hunk.first <= LONGEST_PHRASE and not text.touches_protected(hunk.first, hunk.stop)
            if is_fit and _left_open(text.keys[slice(*hunk[:2])]) == _left_open(alignment.after.keys[slice(*hunk[2:])]):
                found.append(Stretch(revision, field, hunk, passage))
    return found


def _left_open(keys: list[str]) -> int:
    """A change to one bracket of a pair cannot be made by itself."""
    return keys.count("(") - keys.count(")")


def _independent(text: Text, one: TokenHunk, other: TokenHunk) -> bool:
    """Whether two edits in a sentence are likely to be two habits, each of which reads well without the other."""
    between = text.keys[one.stop : other.first]
    if is_unspaced("".join(between)):
        return len(between) > 4

    def is_telling(key: str) -> bool:
        return len(key) > 3 and key not in ANY_COMMON_WORD

    def stands_alone(hunk: TokenHunk) -> bool:
        is_small = hunk.new_stop > hunk.new_first or hunk.stop - hunk.first <= 2
        return is_small and any(map(is_telling, text.keys[hunk.first : hunk.stop]))

    return stands_alone(one) and stands_alone(other) and (len(between) > 1 or any(map(is_telling, between)))


def _with_number(alignment: Alignment, hunk: TokenHunk) -> TokenHunk:
    """Takes in the number on the left if the space after it changed too, as from "3 PM" to "3pm"."""
    before, after = alignment.before, alignment.after
    is_swap = hunk.stop > hunk.first > 0 and hunk.new_stop > hunk.new_first > 0
    if (
        is_swap
        and is_number(before.keys[hunk.first - 1])
        and is_word(before.keys[hunk.first])
        and is_word(after.keys[hunk.new_first])
    ):
        respaced = bool(before.gap(hunk.first)) != bool(after.gap(hunk.new_first))
        return hunk._replace(first=hunk.first - respaced, new_first=hunk.new_first - respaced)
    return hunk


def _slid(alignment: Alignment, hunk: TokenHunk) -> TokenHunk:
    """A deletion between like tokens can be placed in two ways; prefer the one that starts a sentence."""
    text = alignment.before
    if hunk.new_first == hunk.new_stop and hunk.first and text.key(hunk.first - 1) == text.key(hunk.stop - 1):
        slid = TokenHunk(hunk.first - 1, hunk.stop - 1, hunk.new_first - 1, hunk.new_stop - 1)
        return slid if text.opens_sentence(slid.first) else hunk
    return hunk


def lost_sentences(revision: Revision) -> Iterator[Stretch]:
    """Each sentence of the draft with no like sentence in what was sent, without its closing punctuation."""
    for field, passage in passages(revision):
        text = revision.before.text(field)
        for number in passage.old[:8] if not passage.edited else ():
            first, end = text.bounds[number], text.bounds[number + 1]
            stop = text.without_stop(first, end)
            if 0 < stop - first <= LONGEST_PHRASE and not text.touches_protected(first, end):
                yield Stretch(revision, field, passage.span._replace(first=first, stop=stop), passage)


def only_trait_marks(keys: list[str]) -> bool:
    """Exclamation marks, dashes, emoji and markup have kinds of their own."""
    return not any(map(is_word, keys)) and any(key in _TRAIT_MARKS or is_emoji(key) for key in keys)
