"""Turns text into the tokens that search compares. A token is the hash of a word's stem."""

from __future__ import annotations

import hashlib
import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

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
_DOUBLED = re.compile(r"(?<=[a-z]{2})([bdglmnprt])\1$")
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
    return {token for word in set(words) for token in _tokens(word)}


def terms_of(query: str, ignored: Collection[str] = ()) -> list[Term]:
    """No character has a meaning of its own. Words as common as "the" count only when there are no others."""
    compounds = [word for word in dict.fromkeys(_COMPOUND.findall(fold(query))) if word not in ignored]
    telling = [word for word in compounds if word not in _STOP_WORDS and not _IS_HIRAGANA(word)]
    chosen = sorted(telling or ([] if ignored else compounds), key=len, reverse=True)[:_MOST_TERMS]
    return list(dict.fromkeys(term for word in chosen for term in _terms(word)))[:_MOST_TERMS]


def snippet_of(text: str, terms: list[Term]) -> str:
    """The text around the first of these terms that it holds."""
    text = " ".join(unicodedata.normalize("NFC", text).split())
    if len(text) <= _SNIPPET_LENGTH:
        return text
    start = max(0, min(_position(text, terms) - _SNIPPET_LENGTH // 3, len(text) - _SNIPPET_LENGTH))
    if start:
        start = text.find(" ", start, start + 20) + 1 or start
    end = start + _SNIPPET_LENGTH
    return f"{'…' if start else ''}{text[start:end]}{'…' if end < len(text) else ''}"


def _position(text: str, terms: list[Term]) -> int:
    if not terms:
        return 0
    wanted = terms[0][0]
    for word in _WORD.finditer(text):
        if wanted in _tokens_as_written(word[0]):
            return word.start()
    return 0


@lru_cache(maxsize=2_048)
def _tokens_as_written(word: str) -> tuple[str, ...]:
    return tuple(tokens_of(word))


def _terms(compound: str) -> list[Term]:
    if not _IS_UNSPACED(compound):
        return [tuple(_tokens(word)[0] for word in _WORD.findall(compound)[:16])]
    pairs = tuple(map(_hash, _pairs(compound)))
    # Chinese and Thai run a whole sentence together, so a long run is many words.
    return [pairs] if len(compound) <= _LONGEST_UNSPACED_WORD else [(pair,) for pair in pairs]


@lru_cache(maxsize=8_192)
def _tokens(word: str) -> tuple[str, ...]:
    if _IS_UNSPACED(word):
        return tuple(map(_hash, {*_pairs(word), *(word if _IS_HAN(word) else "")}))
    return (_hash(_DOUBLED.sub(r"\1", _ENDING.sub("", word))),)


def _pairs(run: str) -> list[str]:
    return [run[index : index + 2] for index in range(max(1, len(run) - 1))]


def _hash(stem: str) -> str:
    return hashlib.blake2s(stem.encode(), digest_size=5).hexdigest()
