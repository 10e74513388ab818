"""Changes to a text that leave its case, spacing and punctuation in order."""

from __future__ import annotations

import re
from typing import NamedTuple

from athena.text.grammar import takes_an
from athena.text.language import language_of
from athena.text.tokens import STOPS, UNSPACED, Text, is_unspaced, is_word

_PIECE = re.compile(rf"\d+(?:[.,]\d+)*|[^\W{UNSPACED}]+(?:['’]\w+)*|[\s\S]")
GAPS = {"space": " ", "line": "\n", "paragraph": "\n\n"}
_PAUSES = frozenset(",;:、")
_HUGS_LEFT = frozenset(",.;:!?)]%…、。")
_HUGS_RIGHT = frozenset("([“‘¿¡")
_LINKS = frozenset({"and", "but", "et", "mais", "y", "pero"})
_SUFFIX, _PREFIX = re.compile(r"/\w"), re.compile(r"(?:\w[-/]|#)$")
_MAGNITUDES = frozenset({("thousand", "k"), ("million", "m"), ("billion", "b"), ("billion", "bn")})
"""Written against a figure, as in "$3/kg", "INC-48213" and "$20M"."""


class Splice(NamedTuple):
    start: int
    end: int
    text: str


def gap_name(white_space: str) -> str:
    return list(GAPS)[min(white_space.count("\n"), 2)]


def capitalised(text: str) -> str:
    """With a capital first letter, unless its first word has a case of its own, as "iPhone" has."""
    head = text.split(" ", 1)[0]
    return text if head[1:] != head[1:].lower() else text[:1].upper() + text[1:]


def uncapitalised(text: str) -> str:
    """Wording from the start of a sentence, as it would stand inside one."""
    head = re.split(r"[ '’]", text, maxsplit=1)[0]
    return text if head == "I" or head[1:] != head[1:].lower() else text[:1].lower() + text[1:]


def smallest(raw: str, splice: Splice) -> Splice:
    """The same change, less the whole words and spaces at either end that stay as they are."""
    old, new = _PIECE.findall(raw[splice.start : splice.end]), _PIECE.findall(splice.text)
    start, end = splice.start, splice.end
    while old and new and old[-1] == new[-1]:
        end -= len(old.pop())
        new.pop()
    shared = next((i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))
    return Splice(start + sum(map(len, old[:shared])), end, "".join(new[shared:]))


def removal(text: Text, first: int, stop: int) -> Splice:
    """Takes tokens out of a sentence, with the space and any comma that only they needed."""
    opening = text.opens_sentence(first)
    sentence_first, sentence_stop = text.sentence_around(first)
    if text.key(stop) in _PAUSES and stop < sentence_stop and (opening or text.key(first - 1) in _PAUSES):
        paired = not opening and text.keys[first - 1] == text.keys[stop] == ","
        first, stop = first - paired, stop + 1
    elif text.key(stop) == "," and text.key(first - 1) in _LINKS and not opening:
        stop += 1
    elif not opening and text.key(first - 1) in _PAUSES and (stop >= sentence_stop or text.key(stop) in STOPS):
        first -= 1
    start, end = text.starts[first], text.ends[stop - 1]
    goes_on = stop < len(text) and "\n" not in text.gap(stop)
    if goes_on and (first == sentence_first or opening or text.key(first - 1) in _HUGS_RIGHT):
        if opening and text.raw[start].isupper():
            return _capitalising(text, Splice(start, text.starts[stop], ""), stop)
        return Splice(start, text.starts[stop], "")
    if first and "\n" not in text.gap(first) and (text.gap(stop) or not is_word(text.key(stop) or ".")):
        start = text.ends[first - 1]
    return with_article(text, first, Splice(start, end, ""), text.quote(stop, min(stop + 1, len(text))))


def replacement(text: Text, first: int, stop: int, wording: str) -> Splice:
    """Puts wording in the place of some tokens, spacing it from its neighbours."""
    start, end = text.starts[first], text.ends[stop - 1]
    is_suffix = _SUFFIX.match(wording) or (text.keys[first], wording.lower()) in _MAGNITUDES
    hugs_left = wording[0] in _HUGS_LEFT or (is_suffix and text.key(first - 1)[-1:].isdecimal())
    if first and hugs_left and text.keys[first][0] not in _HUGS_LEFT and "\n" not in text.gap(first):
        start = text.ends[first - 1]
    elif first and not text.gap(first) and not is_word(text.keys[first]):
        is_spaced_sign = wording[0] in "-–—>→&+" and text.gap(stop)
        wording = " " + wording if is_spaced_sign or _need_space(text.keys[first - 1], wording) else wording
    if stop < len(text) and not text.gap(stop) and _need_space(wording, text.keys[stop]):
        wording += " "
    elif _PREFIX.search(wording) and text.key(stop)[:1].isdecimal() and "\n" not in text.gap(stop):
        end = text.starts[stop]
    # A word that gives way to one with a full stop is being abbreviated, as "Stück" is to "Stk.".
    abbreviates = is_word(text.keys[stop - 1]) and wording[-1] == "." and wording[-2:-1].isalpha()
    splice = Splice(start, end, wording[:-1] if abbreviates and text.key(stop) == "." else wording)
    if wording.rstrip()[-1] in STOPS and text.keys[stop - 1] not in STOPS and stop < len(text) and not abbreviates:
        return _capitalising(text, Splice(start, text.starts[stop], wording + text.gap(stop)), stop)
    return with_article(text, first, splice, wording.partition(" ")[0])


def _need_space(left: str, right: str) -> bool:
    if is_unspaced(left[-1] + right[0]) or not right[0].isalnum():
        return False
    return left[-1].isalnum() or left[-1] in ",;:."


def _capitalising(text: Text, splice: Splice, index: int) -> Splice:
    marks_start = text.starts[index]
    while not text.keys[index].strip("¿¡*") and index + 1 < len(text) and not text.gap(index + 1):
        index += 1
    marks, word = text.raw[marks_start : text.starts[index]], text.word(index)
    if index in text.protected or capitalised(word) == word:
        return splice
    return Splice(splice.start, text.ends[index], splice.text + marks + capitalised(word))


def with_article(text: Text, first: int, splice: Splice, following: str) -> Splice:
    """Keeps English "a" and "an" in step with the word that now follows."""
    article = text.key(first - 1)
    if article not in ("a", "an") or not (following[:1].isascii() and following[:1].isalnum()):
        return splice
    is_article = (article == "an") == takes_an(text.word(first)) and (
        text.word(first - 1).islower() or text.opens_sentence(first - 1)
    )
    if not is_article or (article == "an") == takes_an(following) or language_of(text.raw) not in ("en", ""):
        return splice
    written = text.word(first - 1)[0] + "n" * (article == "a")
    return Splice(
        text.starts[first - 1], splice.end, written + text.raw[text.ends[first - 1] : splice.start] + splice.text
    )
