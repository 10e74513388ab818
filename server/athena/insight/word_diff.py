"""Word diffs for reading: the text itself, with what was dropped and added in its place."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import Indel

from athena.capture.diffing import WORD
from athena.model.insight import Piece

_GAP = Piece(kind="gap", text="…")
_SENTENCE_SO_FAR = re.compile(r"(?:\A|(?<=\n)|(?<=[.!?] ))[^.!?\n]+\Z")
_LONGEST_SLIDE = 60
_LAST_WORD, _FIRST_WORD = re.compile(r"\s\S*\Z"), re.compile(r"\A\S*\s")


class Change(NamedTuple):
    """The characters `start` to `end` of the old text became `new_start` to `new_end` of the new."""

    start: int
    end: int
    new_start: int
    new_end: int


def changes(old: str, new: str) -> list[Change]:
    """Each reaches from one unchanged word to the next, less the space that both texts have at either end."""
    old_words, new_words = list(WORD.finditer(old)), list(WORD.finditer(new))
    numbers: dict[str, int] = {}
    numbered = ([numbers.setdefault(word[0], len(numbers)) for word in words] for words in (old_words, new_words))
    found: list[Change] = []
    start = new_start = 0
    old_next = new_next = 0
    for block in Indel.editops(*numbered).as_matching_blocks():
        if block.a > old_next or block.b > new_next:
            end, new_end = (
                (old_words[block.a].start(), new_words[block.b].start()) if block.size else (len(old), len(new))
            )
            change = _trimmed(old, new, Change(start, end, new_start, new_end))
            found.append(_from_sentence_start(old, new, change, found[-1].end if found else 0))
        old_next, new_next = block.a + block.size, block.b + block.size
        if block.size:
            start, new_start = old_words[old_next - 1].end(), new_words[new_next - 1].end()
    return found


def _trimmed(old: str, new: str, change: Change) -> Change:
    was, now = old[change.start : change.end], new[change.new_start : change.new_end]
    lead = _shared_space(was, now)
    trail = _shared_space(was[lead:][::-1], now[lead:][::-1])
    return Change(change.start + lead, change.end - trail, change.new_start + lead, change.new_end - trail)


def _from_sentence_start(old: str, new: str, change: Change, floor: int) -> Change:
    """Turns "I [hope you are well. I ]wanted" into "[I hope you are well. ]I wanted"."""
    was, now = old[change.start : change.end], new[change.new_start : change.new_end]
    opening = _SENTENCE_SO_FAR.search(old, max(floor, change.start - _LONGEST_SLIDE), change.start)
    if (was and now) or not opening or not (was or now).endswith(opening[0]):
        return change
    is_shared = new.endswith(opening[0], 0, change.new_start)
    return Change(*(offset - len(opening[0]) for offset in change)) if is_shared else change


def _shared_space(one: str, other: str) -> int:
    pairs = zip(one, other, strict=False)
    return sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1] and pair[0].isspace(), pairs))


def pieces_of(old: str, new: str, shown: Sequence[Change]) -> list[Piece]:
    pieces, done = [], 0
    for change in shown:
        pieces += [
            Piece(kind="same", text=old[done : change.start]),
            Piece(kind="dropped", text=old[change.start : change.end]),
            Piece(kind="added", text=new[change.new_start : change.new_end]),
        ]
        done = change.end
    return [piece for piece in (*pieces, Piece(kind="same", text=old[done:])) if piece.text]


def excerpt(old: str, new: str, shown: Sequence[Change], others: Sequence[Change], reach: int) -> list[Piece]:
    """The changes `shown`, each with up to `reach` characters of its own line that none of the `others` touches."""
    pieces: list[Piece] = []
    done = 0
    for change in shown:
        floor = max(
            [
                done,
                old.rfind("\n", 0, change.start) + 1,
                *(c.end for c in others if c.end <= change.start and c != change),
            ]
        )
        line_end = old.find("\n", change.end)
        limits = [c.start for c in others if c.start >= change.end and c != change]
        ceiling = min([len(old) if line_end < 0 else line_end, *limits])
        lead, trail = old[floor : change.start], old[change.end : ceiling]
        lead = lead if len(lead) <= reach else _FIRST_WORD.sub("", lead[-reach:])
        trail = trail if len(trail) <= reach else _LAST_WORD.sub("", trail[:reach])
        if pieces and change.start - len(lead) > done:
            pieces.append(_GAP)
        pieces += [
            Piece(kind="same", text=lead),
            *shortened([Piece(kind="dropped", text=old[change.start : change.end])], 4 * reach),
            *shortened([Piece(kind="added", text=new[change.new_start : change.new_end])], 4 * reach),
            Piece(kind="same", text=trail),
        ]
        done = change.end + len(trail)
    return [piece for piece in pieces if piece.text]


def shortened(pieces: Sequence[Piece], length: int) -> list[Piece]:
    kept: list[Piece] = []
    for piece in pieces:
        if len(piece.text) > length:
            return [*kept, Piece(kind=piece.kind, text=piece.text[:length]), _GAP]
        kept.append(piece)
        # Each piece also costs the bytes of its JSON.
        length = max(0, length - len(piece.text) - 5)
    return kept
