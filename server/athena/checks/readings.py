"""The ways to read one replacement as a rule: which of its words are set wording, and which are slots."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from athena.checks import wording
from athena.checks.stretches import Stretch
from athena.text.tokens import keys_of

_Slots = list[tuple[int, int, str]]


def readings(stretch: Stretch) -> Iterator[tuple[str, str]]:
    """The stretch as phrase and replacement: with its variables as slots, with its kept words too, and as it is."""
    draft, alignment = stretch.revision.before, stretch.alignment
    first, stop, new_first, new_stop = stretch.hunk
    variables = wording.variables(draft, alignment.before, first, stop)
    kept = [(low, high, "any") for low, high in _kept_runs(stretch)]
    outside = [span for span in variables if not any(low < span[1] and span[0] < high for low, high, _ in kept)]
    figures = _figures(stretch)
    is_own_company = f"@{alignment.after.key(new_first)}." in (draft.context.sender or "").lower()
    for spans in dict.fromkeys(map(tuple, (variables, sorted(kept + outside), []))):
        slots = wording.numbered(list(spans))
        carried = _carried(stretch, slots)
        # A number or date that was changed, and not carried over, is part of the wording.
        if any(span not in [c[:2] for c in carried] for span in figures):
            slots = [slot for slot in slots if slot[2] in [c[2] for c in carried]]
        phrase = wording.with_slots(alignment.before, first, stop, slots)
        to = wording.with_slots(alignment.after, new_first, new_stop, carried, as_written=is_own_company)
        if phrase != to:
            yield phrase, to
    yield stretch.old, stretch.new


def _figures(stretch: Stretch) -> list[tuple[int, int]]:
    spans = wording.variables(stretch.revision.before, stretch.alignment.after, *stretch.hunk[2:])
    return [(first, stop) for first, stop, sort in spans if sort in ("number", "date")]


def _kept_runs(stretch: Stretch) -> list[tuple[int, int]]:
    """The longest run of words that stayed amid the stretch. One at its edge must reach that of the sentence."""
    text, (first, stop, _, _) = stretch.alignment.before, stretch.hunk
    hunks = [hunk for hunk in stretch.passage.hunks if first <= hunk.first and hunk.stop <= stop]
    runs = [(left.stop, right.first) for left, right in pairwise(hunks)]
    end = text.without_stop(*text.sentence_around(first))
    usable = [
        (low, high) for low, high in runs if (low > first or text.opens_sentence(low)) and (high < stop or high == end)
    ]
    return sorted(usable, key=lambda run: -sum(map(len, text.keys[run[0] : run[1]])))[:1]


def _carried(stretch: Stretch, slots: _Slots) -> _Slots:
    """Where the words of each slot, and the recipient's name and company, stand in the new wording."""
    before, after = stretch.alignment.before, stretch.alignment.after
    _, _, new_first, new_stop = stretch.hunk
    sought = [(before.keys[first:stop], name) for first, stop, name in slots]
    named = {name for _, name in sought}
    sought += [(keys_of(value), name) for name, value in stretch.revision.before.slots.items() if name not in named]
    found: _Slots = []
    for keys, name in sought:
        for index in range(new_first, new_stop - len(keys) + 1):
            end = index + len(keys)
            if after.keys[index:end] == keys and not any(low < end and index < high for low, high, _ in found):
                found.append((index, end, name))
                break
    return sorted(found)
