"""Where two versions of a text differ, word by word. `alignment` does this by sentence, for the learner."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

from athena.text.sentences import spaced_sentences
from athena.text.tokens import UNSPACED, is_unspaced

# Scripts that are written without spaces are compared by the character.
_WORD = re.compile(rf"[{UNSPACED}]|[^\W{UNSPACED}]+(?:['’]\w+)*|\S")
_GLUE = re.compile(r"\w[^\w\s]\w")
"""A mark with changed words hard on both sides is shared by chance, like the hyphen of any two compounds."""
_LONGEST_SLIDE = 60


class Change(NamedTuple):
    """The characters `start` to `end` of the old text became `new_start` to `new_end` of the new."""

    start: int
    end: int
    new_start: int
    new_end: int


def length_in_words(text: str) -> int:
    """Here, as in `distance`, a punctuation mark counts as a word."""
    return len(_WORD.findall(text))


def distance(old: str, new: str) -> int:
    """How many words must be added, dropped or replaced."""
    return Levenshtein.distance(*_numbered(_WORD.findall(old), _WORD.findall(new)))


def rough_distance(old: str, new: str) -> int:
    """Takes a word to be what stands between spaces, which is many times quicker, unless the script has none."""
    return distance(old, new) if is_unspaced(old) else Levenshtein.distance(old.split(), new.split())


def differing_runs(old: Sequence[int], new: Sequence[int]) -> Iterator[tuple[int, int, int, int]]:
    """The first and the stop, in `old` and then in `new`, of each stretch between two that they share."""
    first = new_first = 0
    for block in Indel.editops(old, new).as_matching_blocks():
        if block.a > first or block.b > new_first:
            yield first, block.a, new_first, block.b
        first, new_first = block.a + block.size, block.b + block.size


def changes(old: str, new: str) -> list[Change]:
    """Each reaches from one unchanged word to the next, less the space that both texts have at either end."""
    old_words, new_words = list(_WORD.finditer(old)), list(_WORD.finditer(new))
    numbered = _numbered([word[0] for word in old_words], [word[0] for word in new_words])
    found: list[Change] = []
    for first, stop, new_first, new_stop in differing_runs(*numbered):
        change = Change(*_between(old, old_words, first, stop), *_between(new, new_words, new_first, new_stop))
        if found and _GLUE.fullmatch(old, found[-1].end - 1, change.start + 1):
            earlier = found.pop()
            change = change._replace(start=earlier.start, new_start=earlier.new_start)
        found.append(_from_sentence_start(old, new, _trimmed(old, new, change), found[-1].end if found else 0))
    return found


def _numbered(old: list[str], new: list[str]) -> tuple[list[int], list[int]]:
    numbers: dict[str, int] = {}
    old_numbers, new_numbers = ([numbers.setdefault(word, len(numbers)) for word in words] for words in (old, new))
    return old_numbers, new_numbers


def _between(text: str, words: list[re.Match[str]], first: int, stop: int) -> tuple[int, int]:
    return words[first - 1].end() if first else 0, words[stop].start() if stop < len(words) else len(text)


def _trimmed(old: str, new: str, change: Change) -> Change:
    was, now = old[change.start : change.end], new[change.new_start : change.new_end]
    lead = _shared_space(was, now)
    trail = _shared_space(was[lead:][::-1], now[lead:][::-1])
    return Change(change.start + lead, change.end - trail, change.new_start + lead, change.new_end - trail)


def _shared_space(one: str, other: str) -> int:
    pairs = zip(one, other, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1] and pair[0].isspace(), pairs))


def _from_sentence_start(old: str, new: str, change: Change, floor: int) -> Change:
    """Turns "I [hope you are well. I ]wanted" into "[I hope you are well. ]I wanted"."""
    was, now = old[change.start : change.end], new[change.new_start : change.new_end]
    if (was and now) or not old.endswith((was or now)[-2:], 0, change.start):
        return change
    reach = max(0, change.start - _LONGEST_SLIDE)
    # The letter stands for the word that follows, so that a sentence which has just ended is not taken for it.
    *earlier, last = spaced_sentences(old[reach : change.start] + "X")
    opening = last[:-1]
    is_whole = bool(earlier or not reach) and change.start - len(opening) >= floor
    if is_whole and (was or now).endswith(opening) and new.endswith(opening, 0, change.new_start):
        return Change(*(offset - len(opening) for offset in change))
    return change
