"""The parts of a sentence that it could do without: at either end, or between two commas."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from athena.text.grammar import CLAUSE_OPENERS, FUNCTION_WORDS
from athena.text.lexicon import words_in
from athena.text.tokens import Text, is_word

PLACES = ("start", "middle", "end")

_TRAILING = words_in(
    "when whenever once if as at so by in within under per according quand lorsque dès si selon cuando según"
)
_PURPOSES = words_in("ensure help avoid prevent guarantee")
_TAKES_AN_INFINITIVE = re.compile(
    r"(?:want|need|aim|try|hope|plan|like|love|strive|seek|work|design|intend|continue|wish|promise|happen)\w*"
    r"|\w*able|happy|glad|ready|going|here|hand|best|important|essential|meant|us|me|you|it"
)
_JOINING = words_in("and or but so which who et ou mais qui y o pero")
_ARTICLES_ABROAD = words_in("le la les un une je nous vous il elle notre votre el los las nuestro nuestra su")
_OPENING_AN_ASIDE = words_in("a an one that which who as")
_LEANING = words_in("one only even just especially except seulement même solo")
_OBJECTS = words_in("me us you it this here")
_PAUSES = (",", "—", "–")
_LONGEST, _SHORTEST_REST = 14, 3


class Clause(NamedTuple):
    first: int
    stop: int
    place: str


def loose_clauses(text: Text, first: int, stop: int) -> Iterator[Clause]:
    """Of one sentence, those at its ends with the comma by which they hang on. They may hold each other."""
    end, keys = text.without_stop(first, stop), text.keys
    commas = [index for index in range(first + 2, min(first + _LONGEST, end - _SHORTEST_REST)) if keys[index] == ","]
    # "Our policy, however, forbids it" and "We are away, back on Monday" open with what the rest hangs on.
    is_loose = keys[first].partition("'")[0] not in CLAUSE_OPENERS | _ARTICLES_ABROAD or keys[first] == "that"
    for comma in commas[:1] if is_loose else ():
        if _JOINING.isdisjoint((keys[comma - 1], keys[comma + 1])) and not keys[comma + 1].endswith("ing"):
            yield Clause(first, comma + 1, "start")
    for low, high in pairwise(index for index in range(first + 1, end - 1) if keys[index] == ","):
        is_aside = keys[low + 1] in _OPENING_AN_ASIDE or keys[low + 1].endswith("ing")
        if is_aside and _SHORTEST_REST < high - low <= _LONGEST:
            yield Clause(low + 1, high, "middle")
    for index in range(max(first + _SHORTEST_REST, end - _LONGEST), end - 1) if keys[end - 1] != ":" else ():
        left = keys[index - 1]
        is_free = is_word(left) and (left not in FUNCTION_WORDS or left in _OBJECTS) and left not in _LEANING
        is_free = is_free and keys[index - 2] != "as"
        is_paused = keys[index] in _PAUSES and index < end - 2 and keys[index + 1] not in _LEANING | {"but", "mais"}
        is_free = is_free and keys[index + 1] not in (*_PAUSES, "full")
        is_a_purpose = keys[index] == "to" and keys[index + 1] in _PURPOSES and not _TAKES_AN_INFINITIVE.fullmatch(left)
        if is_paused or ((keys[index] in _TRAILING or is_a_purpose) and is_free):
            yield Clause(index, end, "end")
