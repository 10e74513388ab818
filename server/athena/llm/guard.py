"""Keeps a model from slipping a fact into a draft."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Literal

from athena.llm.facts import Fact, facts_in, provisos_in
from athena.meaning.ordinary import FRAME_WORDS, ordinary_words
from athena.text.grammar import FUNCTION_WORDS, stem
from athena.text.lexicon import ANY_COMMON_WORD
from athena.text.sentences import sentences_in
from athena.text.tokens import Text, is_word

Verdict = Literal["plain", "sensitive", "left out"]

_PLACEHOLDER = re.compile(r"\[[^\]\n]{1,40}\]|\{\{?\w+\}|‹[^›]*›")
_BORROWED_WORDS = 2
_UNDERTAKINGS = ("promise", "forecast")


class Guard:
    def __init__(self, allowed: Iterable[str], others: Iterable[str], incoming: str) -> None:
        """`allowed` is the draft and its brief. Each of `others` is all the examples of one other customer's mail."""
        self._raw = "\n".join(allowed)
        text = Text(self._raw)
        self._words = {_stem(key) for key in text.keys}
        self._keys = {form for key in text.keys for form in (key.removesuffix("'s"), stem(key))}
        self._facts = facts_in(text)
        self._customers = Counter(word for other in others for word in _telling(Text(other)))
        self._in_incoming = _telling(Text(incoming))

    def verdict(self, old: str, new: str) -> Verdict:
        before, after = _apart_from_moves(old, new)
        was, now = facts_in(before), facts_in(after)
        novel = _telling(after) - self._words
        # Wording that went to several customers is the person's own. What went to just one is that customer's.
        borrowed = [word for word in novel if self._customers[word] == 1 or word in self._in_incoming]
        is_unfilled = any(mask not in self._raw for mask in _PLACEHOLDER.findall(new))
        is_foreign = len(borrowed) >= _BORROWED_WORDS or any(map(_is_rare, borrowed))
        # That the draft makes one thing free, or promises to send one thing, does not license another.
        is_extended = bool(novel) and _count(now, ("offer", "promise")) > _count(was, ("offer", *_UNDERTAKINGS))
        if is_unfilled or is_foreign or is_extended or any(self._is_invented(fact, was, now) for fact in now):
            return "left out"
        is_news = sum(self._customers[word] < 2 for word in novel) > len(_telling(before) - _telling(after)) + 1
        is_binding = any(sort not in ("name", "link") for sort, _ in was)
        is_qualified = is_binding and provisos_in(before) != provisos_in(after)
        return "sensitive" if was != now or is_news or is_qualified or borrowed else "plain"

    def _is_invented(self, fact: Fact, was: list[Fact], now: list[Fact]) -> bool:
        sort, what = fact
        if sort in ("negation", "outcome", "name"):
            return sort == "name" and what not in self._keys
        if sort not in _UNDERTAKINGS or fact in self._facts:
            return fact not in self._facts
        # A promise may be put in other words, which makes its fix sensitive. One more promise is no rewording.
        is_one_more = _count(now, _UNDERTAKINGS) > _count(was, _UNDERTAKINGS)
        return is_one_more and (sort == "promise" or what not in self._keys)


def _count(facts: list[Fact], sorts: tuple[str, ...]) -> int:
    return sum(sort in sorts for sort, _ in facts)


def _apart_from_moves(old: str, new: str) -> tuple[Text, Text]:
    """A sentence that only changes its place says what it said."""
    gone, came = Counter(sentences_in(old)), Counter(sentences_in(new))
    return Text("\n\n".join((gone - came).elements())), Text("\n\n".join((came - gone).elements()))


def _is_rare(word: str) -> bool:
    return word not in _ordinary_stems()


@cache
def _ordinary_stems() -> frozenset[str]:
    return frozenset(map(_stem, ordinary_words()))


def _telling(text: Text) -> set[str]:
    keys = (key for key in text.keys if is_word(key) and len(key) > 3 and key not in FRAME_WORDS)
    return {_stem(key) for key in keys if key not in FUNCTION_WORDS and key not in ANY_COMMON_WORD}


def _stem(key: str) -> str:
    return key.removesuffix("s")[:5]
