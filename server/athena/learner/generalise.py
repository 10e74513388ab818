"""Rules that no single edit shows: what two edits have in common when the words around them differ."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Indel

from athena.checks import wording
from athena.checks.base import Check
from athena.checks.draft import Revision
from athena.checks.kinds.drop import Dropped
from athena.checks.kinds.replace import Replaced
from athena.checks.kinds.reword import Reworded
from athena.checks.kinds.term import Term
from athena.checks.stretches import LONGEST_PHRASE, Stretch, edits_within_sentences, lost_sentences
from athena.text.alignment import TokenHunk
from athena.text.tokens import is_unspaced, is_word

_MOST_PIECES = 12
_PARTNERS = 2
_SHORTEST = 4


class Loss(NamedTuple):
    """A stretch that lost words, ready to be compared with others."""

    stretch: Stretch
    old: list[str]
    new: list[str]
    words: frozenset[str]


def pieces(revision: Revision) -> list[Loss]:
    stretches = [s for s in edits_within_sentences(revision) if s.hunk in s.passage.hunks]
    found = []
    for stretch in [*lost_sentences(revision), *stretches]:
        first, stop, new_first, new_stop = stretch.hunk
        old = stretch.alignment.before.keys[first:stop]
        new = stretch.alignment.after.keys[new_first : min(new_stop, new_first + LONGEST_PHRASE)]
        if words := frozenset(filter(is_word, old)):
            found.append(Loss(stretch, old, new, words))
    return found[:_MOST_PIECES]


def shared_checks(piece: Loss, earlier: Sequence[tuple[str, Loss]]) -> Iterator[tuple[Check, str]]:
    """Checks that explain this piece and one of the earlier ones, each with the id of that one's instance."""
    yield from _same_term(piece, earlier)
    alike = [
        (sum(map(len, piece.words & other.words)) + 2 * len(set(piece.new).intersection(other.new)), index)
        for index, (_, other) in enumerate(earlier)
        if not piece.words.isdisjoint(other.words) and other.stretch.field == piece.stretch.field
    ]
    for _, index in sorted(alike, reverse=True)[:_PARTNERS]:
        source, other = earlier[index]
        if (other.old, other.new) != (piece.old, piece.new):
            for check in (*_same_sentence(piece, other), *_same_phrase(piece, other)):
                yield check, source


def swap_in(piece: Loss) -> tuple[str, str] | None:
    """The two words, if one was swapped for another, as they would stand within a sentence."""
    if len(piece.old) != 1 or len(piece.new) != 1 or not (piece.old[0] + piece.new[0]).isalpha():
        return None
    stretch = piece.stretch
    opens = stretch.alignment.before.opens_sentence(stretch.hunk.first) and stretch.revision.before.language != "de"
    return (stretch.old.lower(), stretch.new.lower()) if opens else (stretch.old, stretch.new)


def _term_in(piece: Loss) -> tuple[str, str] | None:
    """A swap of one word, or of two such as "reach out" for a few others."""
    is_phrasal = len(piece.old) == 2 and 0 < len(piece.new) <= 3 and "".join(piece.old + piece.new).isalpha()
    return (" ".join(piece.old), " ".join(piece.new)) if is_phrasal else swap_in(piece)


def _same_term(piece: Loss, earlier: Sequence[tuple[str, Loss]]) -> Iterator[tuple[Check, str]]:
    swap, field, language = _term_in(piece), piece.stretch.field, piece.stretch.revision.before.language
    for source, other in earlier if swap else ():
        other_swap = _term_in(other) if other.old[0][:2] == piece.old[0][:2] and other.stretch.field == field else None
        if swap and other_swap and (term := Term.behind(swap, other_swap, field, language)):
            yield term, source


def _blocks(one: list[str], other: list[str]) -> list[tuple[int, int, int]]:
    codes: dict[str, int] = {}
    left, right = ([codes.setdefault(key, len(codes)) for key in keys] for keys in (one, other))
    return [(block.a, block.b, block.size) for block in Indel.opcodes(left, right).as_matching_blocks() if block.size]


def _longest_shared(one: list[str], other: list[str]) -> tuple[int, int, int]:
    return max(_blocks(one, other), key=lambda b: sum(map(len, one[b[0] : b[0] + b[2]])), default=(0, 0, 0))


def _same_sentence(piece: Loss, other: Loss) -> Iterator[Check]:
    """Two lost stretches that differ in one or two places give a pattern with those places open."""
    stretch = piece.stretch
    whole = not stretch.passage.edited
    if other.stretch.passage.edited == whole or piece.old == other.old:
        return
    ends = (len(piece.old), len(other.old))
    blocks = [
        (a, b, n) for a, b, n in _blocks(piece.old, other.old) if n > 1 or (a, b) == (0, 0) or (a + n, b + n) == ends
    ]
    shared = sum(size for _, _, size in blocks)
    if shared < (6 if is_unspaced(piece.old[0]) else 3) or shared < 0.35 * max(ends):
        return
    edges = [(0, 0), *((a + n, b + n) for a, b, n in blocks)]
    holes = [(low, high) for low, high in zip(edges, [*(b[:2] for b in blocks), ends], strict=True) if low != high]
    if len(holes) > 2 or any(low[0] == high[0] or low[1] == high[1] for low, high in holes):
        return
    if not whole and any(low == (0, 0) or high == ends for low, high in holes):
        return
    text, (first, stop, _, _) = stretch.alignment.before, stretch.hunk
    spans = [(first + low[0], first + high[0], "any") for low, high in holes]
    variables = wording.variables(stretch.revision.before, text, first, stop)
    spans += [v for v in variables if not any(low < v[1] and v[0] < high for low, high, _ in spans)]
    phrase = wording.with_slots(text, first, stop, wording.numbered(sorted(spans)))
    if stretch.passage.shrank or not piece.new:
        yield Dropped(field=stretch.field, phrase=phrase, whole=whole)
    elif piece.new != other.new:
        yield Reworded(field=stretch.field, phrase=phrase, whole=whole)
    elif not whole or (len(stretch.passage.new) == 1 and not stretch.passage.expected):
        to = wording.with_slots(stretch.alignment.after, *stretch.hunk[2:], [])
        yield Replaced(field=stretch.field, phrase=phrase, whole=whole, to=to)


def _same_phrase(piece: Loss, other: Loss) -> Iterator[Check]:
    """A phrase that went both times, though its neighbours went too."""
    stretch = piece.stretch
    if not piece.new and not stretch.passage.edited:
        return
    offset, other_offset, size = _longest_shared(piece.old, other.old)
    first = stretch.hunk.first + offset
    phrase = wording.masked(stretch.revision.before, stretch.field, first, first + size)
    if not wording.has_words(phrase) or len(phrase) < (2 if is_unspaced(phrase) else _SHORTEST):
        return
    if phrase.count("(") != phrase.count(")") or _is_fragment(
        stretch, first, other.stretch, other.stretch.hunk.first + other_offset, size
    ):
        return
    new_offset, _, new_size = _longest_shared(piece.new, other.new)
    if not stretch.passage.expected and any(map(is_word, piece.new[new_offset : new_offset + new_size])):
        new_first = stretch.hunk.new_first + new_offset
        new_size = min(new_size, stretch.alignment.after.sentence_around(new_first)[1] - new_first)
        shared = stretch._replace(hunk=TokenHunk(first, first + size, new_first, new_first + new_size))
        yield from (proposal.check for proposal in Replaced.from_stretch(shared) if proposal.main)
    if stretch.passage.edited and size < max(len(piece.old), len(other.old)):
        yield Dropped(field=stretch.field, phrase=phrase.strip(", "))
    if piece.new and not set(phrase) & set("[]"):
        yield Reworded(field=stretch.field, phrase=phrase)


def _is_fragment(one: Stretch, first: int, other: Stretch, other_first: int, size: int) -> bool:
    """Whether both drafts have the same further word beside the phrase, which one of the edits took out as well."""
    for offset in (-1, size):
        index, other_index = first + offset, other_first + offset
        key = one.alignment.before.key(index)
        if one.hunk.first <= index < one.hunk.stop and _is_one_name(one, min(index, first + size - 1)):
            return True
        if key and is_word(key) and key == other.alignment.before.key(other_index):
            inside = one.hunk.first <= index < one.hunk.stop, other.hunk.first <= other_index < other.hunk.stop
            if any(inside) and not (one.hunk[:2] == (first, first + size) and not one.new):
                return True
    return False


def _is_one_name(stretch: Stretch, index: int) -> bool:
    """Whether a token and the next are words of one name, as in "Savings Plan"."""
    text = stretch.alignment.before
    are_capitals = text.word(index).istitle() and text.word(index + 1).istitle() and text.keys[index + 1] != "i"
    return are_capitals and not text.opens_sentence(index) and stretch.revision.before.language != "de"
