"""Turns text into the tokens that search compares. A token is the hash of a word's stem."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import islice

Term = tuple[str, ...]
"""Tokens that must all be present, such as the parts of an address or of a Japanese word."""

_HAN, _HIRAGANA = "\u3005\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003134f", "\u3041-\u309f"
_OTHER_UNSPACED = "\u30a1-\u30fa\u30fc\uff66-\uff9f\uac00-\ud7af\u0e01-\u0eff\u1000-\u109f\u1780-\u17ff"
_SPACED_WORD = rf"[^\W_{_HAN}{_HIRAGANA}{_OTHER_UNSPACED}]+"
_UNSPACED_RUN = f"[{_HAN}]+|[{_HIRAGANA}]+|[{_OTHER_UNSPACED}]+"
_WORD = re.compile(f"{_SPACED_WORD}|{_UNSPACED_RUN}")
_ASCII_WORD = re.compile(r"[a-z0-9]+")
_COMPOUND = re.compile(rf"{_SPACED_WORD}(?:[-_.@+]{_SPACED_WORD})*|{_UNSPACED_RUN}")
_IS_UNSPACED, _IS_HAN, _IS_HIRAGANA = (re.compile(run).match for run in (_UNSPACED_RUN, f"[{_HAN}]", f"[{_HIRAGANA}]"))
_ACCENT = re.compile("[\u0300-\u036f]")
_ENDING = re.compile(r"(?<=[a-z]{3})(?:ies|ied|ings?|(?<!e)ed|es|(?<![sui])s|e|y)$")
_IS_SPACED = re.compile(_SPACED_WORD).match
_LONGEST_UNSPACED_WORD = 4
_MOST_TERMS = 2_000
_SNIPPET_LENGTH = 200
_STOP_WORDS = frozenset(
    _ASCII_WORD.findall(
        "a about am an and any are as at be been but by can could d did do does for from had has have he her him his"
        " how i if in into is it its ll m me my of on or our re s she should so t than that the their them then there"
        " these they this those to us ve was we were what when where which who whom why will with would you your"
    )
)


def fold(text: str) -> str:
    """Without case, accents or odd spacing."""
    if not text.isascii():
        text = unicodedata.normalize("NFC", _ACCENT.sub("", unicodedata.normalize("NFKD", text)))
    return " ".join(text.casefold().split())


def words_of(text: str) -> list[str]:
    return _WORD.findall(fold(text))


def tokens_of(text: str) -> set[str]:
    words = _ASCII_WORD.findall(text.lower()) if text.isascii() else words_of(text)
    return set().union(*map(_tokens, set(words)))


def terms_of(query: str, ignored: Collection[str] = ()) -> dict[Term, str]:
    """Each term, with the stem to look for in a snippet. No character has a meaning of its own.

    Words as common as "the" count only when there are no others.
    """
    compounds = [word for word in dict.fromkeys(_COMPOUND.findall(fold(query))) if word not in ignored]
    telling = [word for word in compounds if word not in _STOP_WORDS and not _IS_HIRAGANA(word)]
    chosen = sorted(telling or ([] if ignored else compounds), key=len, reverse=True)
    return dict(islice((term for word in chosen for term in _terms(word)), _MOST_TERMS))


def snippet_of(text: str, stems: Iterable[str]) -> str:
    """The text around the first of these stems that it holds."""
    position = next((found for stem in stems if (found := _position(text, stem)) is not None), 0)
    start = max(0, min(position - _SNIPPET_LENGTH // 3, len(text) - _SNIPPET_LENGTH))
    if start:
        start = text.find(" ", start, start + 20) + 1 or start
    end = start + _SNIPPET_LENGTH
    return f"{'…' if start else ''}{' '.join(text[start:end].split())}{'…' if end < len(text) else ''}"


def _position(text: str, stem: str) -> int | None:
    # Folding character by character keeps the places, which folding the whole text would shift.
    folded = text.lower() if text.isascii() else text.translate({ord(c): (fold(c) or c)[0] for c in set(text)})
    position = folded.find(stem)
    while position >= 0 and not _IS_UNSPACED(stem):
        word = _WORD.match(folded, position)
        if word and _stem(word[0]) == stem and not _IS_SPACED(folded[position - 1 : position]):
            break
        position = folded.find(stem, position + 1)
    return position if position >= 0 else None


def _terms(compound: str) -> list[tuple[Term, str]]:
    if not _IS_UNSPACED(compound):
        stems = [_stem(word) for word in _WORD.findall(compound)[:16]]
        return [(tuple(map(_hash, stems)), max(stems, key=len))]
    pairs = _pairs(compound)
    # Chinese and Thai run a whole sentence together, so a long run is many words.
    groups = [pairs] if len(compound) <= _LONGEST_UNSPACED_WORD else [[pair] for pair in pairs]
    return [(tuple(map(_hash, group)), group[0]) for group in groups]


@lru_cache(maxsize=8_192)
def _tokens(word: str) -> tuple[str, ...]:
    if not word.isascii() and _IS_UNSPACED(word):
        return tuple(map(_hash, {*_pairs(word), *(word if _IS_HAN(word) else "")}))
    return (_hash(_stem(word)),)


def _stem(word: str) -> str:
    """Takes off an English ending, so that "ships", "shipped" and "shipping" meet."""
    ending = _ENDING.search(word, max(0, len(word) - 4))
    stem = word[: ending.start()] if ending else word
    return stem[:-1] if len(stem) > 3 and stem[-1] == stem[-2] and stem[-1] in "bdglmnprt" else stem


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(max(1, len(run) - 1))]


def _hash(stem: str) -> str:
    return hashlib.blake2s(stem.encode(), digest_size=5).hexdigest()
