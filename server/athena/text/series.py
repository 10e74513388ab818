"""Lists of three or more things within an English sentence."""

from __future__ import annotations

import re
from typing import NamedTuple

from athena.text.grammar import AUXILIARIES, CLAUSE_OPENERS, CONJUNCTIONS, DETERMINERS, PREPOSITIONS, SUBJECTS
from athena.text.lexicon import words_in
from athena.text.tokens import Text, is_word

_LONGEST_ITEM, _SHORTEST_LEAD, _MOST_LINKS = 7, 3, 100
_OF_A_CLAUSE = SUBJECTS | AUXILIARIES | words_in("you there please ; : — – ( )")
_ENDS_A_THING = re.compile(r"(?:19|20)\d\d|(?:inc|ltd|llc|jr|sr)(?: \.)?")
_COUNTS = words_in("one two three four five six seven eight nine ten")
_SET_PAIRS = {("rain", "shine"), ("give", "take"), ("more", "less"), ("day", "night"), ("sooner", "later")}
_OPENING_NO_ITEM = (CONJUNCTIONS | PREPOSITIONS) | words_in(
    "including especially such like however too then not plus also even just mostly"
)


class ListEnd(NamedTuple):
    link: int
    """The "and" or "or" that leads to the last item, with or without a comma before it."""
    may_be_a_gloss: bool
    """As in "Dana, our manager, or me", where only one of the first two items is a name."""


def list_ends(text: Text) -> list[ListEnd]:
    links = sorted([*text.positions("and"), *text.positions("or")])[:_MOST_LINKS] if text.positions(",") else ()
    return [end for link in links if not text.is_quoted(link) and (end := _list_end(text, link))]


def _list_end(text: Text, link: int) -> ListEnd | None:
    first, stop = text.sentence_around(link)
    end = link - (text.key(link - 1) == ",")
    comma = next((i for i in range(end - 2, max(first, end - 2 - _LONGEST_ITEM), -1) if text.keys[i] == ","), None)
    if comma is None or not text.gap(comma + 1):
        return None
    lead, item, last = text.keys[first:comma], text.keys[comma + 1 : end], text.keys[link + 1 : stop]
    if item[0] in _OPENING_NO_ITEM or text.keys[link] in item or not _is_a_thing(item) or not any(map(is_word, last)):
        return None
    # "March 3, 2025" and "Acme, Inc." are one thing each.
    if _ENDS_A_THING.fullmatch(" ".join(item)) or (end == link and _hangs_on(item[0], last[0])):
        return None
    is_a_list = _is_a_thing(last[:_LONGEST_ITEM]) and _holds_a_first_item(lead)
    return ListEnd(link, text.word(comma - 1).istitle() != text.word(comma + 1).istitle()) if is_a_list else None


def _hangs_on(one: str, other: str) -> bool:
    """By their first words, whether two things only add to what came before, as in "Ola, our founder and owner"."""
    if (one, other) in _SET_PAIRS or (_is_a_count(one) and _is_a_count(other)):
        return True
    return (one in DETERMINERS and other not in DETERMINERS) or (one.endswith("ing") and not other.endswith("ing"))


def _is_a_count(key: str) -> bool:
    return key.isdecimal() or key in _COUNTS


def _is_a_thing(keys: list[str]) -> bool:
    """As against a clause. What follows a word such as "that" or "so" only hangs on the thing."""
    for key in keys:
        if key in _OF_A_CLAUSE or ("'" in key and key in CLAUSE_OPENERS):
            return False
        if key in CONJUNCTIONS | {","} and key != keys[0]:
            break
    return keys[0] not in ("it", "so", "then", "this", "that")


def _holds_a_first_item(lead: list[str]) -> bool:
    """As against the words that open a sentence, such as "On Monday"."""
    is_an_opening = lead[0] in PREPOSITIONS | CONJUNCTIONS | {"once"} and "," not in lead
    return sum(map(is_word, lead)) >= _SHORTEST_LEAD and not is_an_opening
