"""Word diffs for reading: the text itself, with what was dropped and added in its place."""

from __future__ import annotations

import re
from collections.abc import Sequence

from athena.model.insight import Piece
from athena.text.diff import Change

_GAP = Piece(kind="gap", text="…")
_LAST_WORD, _FIRST_WORD = re.compile(r"\s\S*\Z"), re.compile(r"\A\S*\s")
_END_OF_ANOTHER = re.compile(r"\A[.,;:!?]*\s*")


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
        lead = lead if floor == done and pieces else _END_OF_ANOTHER.sub("", lead)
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
