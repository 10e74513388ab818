"""Text as tokens and sentences, with offsets into the original."""

from __future__ import annotations

import re
import sys
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import accumulate, compress, count
from operator import itemgetter

from athena.text import abbreviations
from athena.text.addresses import ADDRESS

_KATAKANA = "\u30a1-\u30fa\u30fc"
UNSPACED = "\u0e00-\u0eff\u3005\u3041-\u3096\u3400-\u9fff" + _KATAKANA
"""Scripts written without spaces. Each of their characters is a token, apart from runs of katakana."""
_COMBINING = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0971-\u0dff"
_PICTURE = "[\U0001f000-\U0001faff\u2600-\u27bf\u2b50\u2b55\u231a\u231b\u23e9-\u23fa]"
EMOJI = f"{_PICTURE}(?:[\ufe0f\U0001f3fb-\U0001f3ff\U0001f1e6-\U0001f1ff]|\u200d{_PICTURE})*"

# The first branch only makes the commonest case quick.
_LETTERS = rf"[^\W{UNSPACED}]+"
_PLAIN = (
    rf"[A-Za-z]++(?=[ ,.\n])|\d+(?:[.,:]\d+)+|\d+(?![\d_])|{_LETTERS}(?:(?:['’](?=\w)|[{_COMBINING}])[^\W{UNSPACED}]*)*"
    rf"|[月火水木金土日]曜日|[{_KATAKANA}]+|{EMOJI}|\.{{3}}|--+|\*\*|\S"
)
_PROTECTED = (
    r"```[\s\S]*?(?:```|\Z)|`[^`\n]{1,300}`"
    rf"|(?:https?://|www\.)[^\s<>\"\u3000-\u303f{UNSPACED}]*[^\s<>\".,;:!?)\]*\u3000-\u303f{UNSPACED}]"
    rf"|{ADDRESS.pattern}"
    r"|[A-Za-z0-9][A-Za-z0-9_-]{0,62}(?:\.[a-z][a-z0-9-]{1,30}){1,8}(?:/[!-~]*[A-Za-z0-9/])?"
)
# The lookahead spares trying every branch on each space.
_PLAIN_TOKEN = re.compile(rf"(?=\S)({_PLAIN})")
_ANY_TOKEN = re.compile(rf"(?=\S)(?:({_PROTECTED})|{_PLAIN})")
_DOTTED_NAME = re.compile(r"\.[a-z]{2}")
_UNSPACED = re.compile(f"[{UNSPACED}]")
_EMOJI = re.compile(EMOJI)
_LINE_BREAK = re.compile(r"\n\s*")

STOPS = frozenset({".", "!", "?", "...", "…", "。", "！", "？", "؟", "।", "｡", "۔", "։", "።"})
_UNSPACED_STOPS = frozenset("。！？｡")
_QUOTATION = re.compile(r'(?<![\w.,!?])["“”„«»][^"“”„«»\n]{1,600}["“”«»]')
_CLOSERS = frozenset("\"'”“’»«)]」』）") | {"**"}
_WRAPPED_LINE = 55
_NONE_PROTECTED = frozenset[int]()


def fold(word: str) -> str:
    return word.lower().replace("’", "'")


def keys_of(text: str) -> list[str]:
    return list(_keys_of_short(text)) if len(text) < 200 else Text(text).keys


@lru_cache(maxsize=2048)
def _keys_of_short(text: str) -> tuple[str, ...]:
    return tuple(Text(text).keys)


def is_word(key: str) -> bool:
    return key[0].isalnum()


def is_number(key: str) -> bool:
    return key[0].isdecimal() and key[-1].isdecimal() and "@" not in key


def is_unspaced(text: str) -> bool:
    return not text.isascii() and _UNSPACED.search(text) is not None


def is_emoji(key: str) -> bool:
    return not key.isascii() and _EMOJI.match(key) is not None


def needle_of(keys: Sequence[str]) -> str:
    """What to look for in `Text.haystack` to find these tokens in a row."""
    return f" {' '.join(keys)} "


def _may_need_protection(text: str) -> bool:
    return "`" in text or "@" in text or "://" in text or "www." in text or _DOTTED_NAME.search(text) is not None


class Text:
    """The tokens of `raw[start:end]`. A link, an address or a piece of code is one protected token."""

    def __init__(self, raw: str, start: int = 0, end: int | None = None) -> None:
        self.raw = raw
        part = raw[start:end]
        if _may_need_protection(part):
            found = list(_ANY_TOKEN.finditer(raw, start, start + len(part)))
            self.starts = array("I", map(re.Match.start, found))
            self.ends = array("I", map(re.Match.end, found))
            keys = list(map(fold, map(re.Match.group, found)))
            self.protected = frozenset(i for i, match in enumerate(found) if match.lastindex)
        else:
            gaps_and_tokens = _PLAIN_TOKEN.split(part)
            offsets = array("I", accumulate(map(len, gaps_and_tokens), initial=start))
            self.starts, self.ends = offsets[1:-1:2], offsets[2::2]
            keys = fold(" ".join(gaps_and_tokens[1::2])).split()
            self.protected = _NONE_PROTECTED
        self.keys = list(map(sys.intern, keys))

    def __len__(self) -> int:
        return len(self.keys)

    def word(self, index: int) -> str:
        return self.raw[self.starts[index] : self.ends[index]]

    def key(self, index: int) -> str:
        """The token in lower case, or "" beyond either end."""
        return self.keys[index] if 0 <= index < len(self.keys) else ""

    def quote(self, first: int, stop: int) -> str:
        return self.raw[self.starts[first] : self.ends[stop - 1]] if stop > first else ""

    def gap(self, index: int) -> str:
        """The white space between a token and the one before it."""
        return self.raw[self.ends[index - 1] : self.starts[index]] if 0 < index < len(self.keys) else ""

    def index_at(self, offset: int) -> int:
        """The first token that starts at or after an offset."""
        return bisect_left(self.starts, offset)

    def touches_protected(self, first: int, stop: int) -> bool:
        return bool(self.protected) and not self.protected.isdisjoint(range(first, stop))

    def positions(self, key: str, limit: int = 200) -> list[int]:
        found: list[int] = []
        try:
            while len(found) < limit:
                found.append(self.keys.index(key, found[-1] + 1 if found else 0))
        except ValueError:
            pass
        return found

    @cached_property
    def haystack(self) -> str:
        return needle_of(self.keys)

    @cached_property
    def word_count(self) -> int:
        """Two characters of an unspaced script count as one word."""
        unspaced = 0 if self.raw.isascii() else len(_UNSPACED.findall(self.haystack))
        return sum(map(str.isalnum, map(itemgetter(0), self.keys))) - unspaced // 2

    @cached_property
    def bounds(self) -> list[int]:
        """The first token of each sentence, then the number of tokens."""
        if not self.keys:
            return [0]
        cuts = {0, len(self.keys), *self._line_starts()}
        cuts.update(map(self._past_stop, compress(count(), map(STOPS.__contains__, self.keys))))
        return sorted(cuts)

    def sentence_of(self, index: int) -> int:
        return bisect_right(self.bounds, min(index, len(self.keys) - 1)) - 1

    def sentence_around(self, index: int) -> tuple[int, int]:
        number = self.sentence_of(index)
        return self.bounds[number], self.bounds[number + 1]

    def opens_sentence(self, index: int) -> bool:
        """Whether no word of its sentence comes before this token."""
        first, _ = self.sentence_around(index)
        return index - first < 4 and not any(map(is_word, self.keys[first:index]))

    def is_quoted(self, index: int) -> bool:
        """Whether a token stands between quotation marks of its line: in someone else's words, or in a title."""
        found = bisect_left(self._quotations, (self.starts[index],))
        return found > 0 and self.ends[index] < self._quotations[found - 1][1]

    @cached_property
    def _quotations(self) -> list[tuple[int, int]]:
        return [match.span() for match in _QUOTATION.finditer(self.raw, self.starts[0], self.ends[-1])]

    def without_stop(self, first: int, stop: int) -> int:
        """The end of a sentence, less its closing punctuation and emoji."""
        while stop > first and (self.keys[stop - 1] in STOPS or is_emoji(self.keys[stop - 1])):
            stop -= 1
        return stop

    def _line_starts(self) -> list[int]:
        found = []
        line_start = self.starts[0]
        for match in _LINE_BREAK.finditer(self.raw, self.starts[0], self.ends[-1]):
            index = self.index_at(match.end())
            wrapped = match[0] == "\n" and match.start() - line_start > _WRAPPED_LINE
            if not (wrapped and self.raw[match.end()].islower()):
                found.append(index)
            line_start = match.end()
        return found

    def _past_stop(self, index: int) -> int:
        """Where the next sentence starts if this stop ends one, else 0."""
        after = index + 1
        if self.key(after) in STOPS:
            return 0
        if self._is_plain_stop(index):
            return after
        while after < len(self.keys) and self._closes(after):
            after += 1
        if after == len(self.keys) or self.keys[index] in _UNSPACED_STOPS:
            return after if self.key(after) != "と" or after == index + 1 else 0
        if not self.gap(after):
            return after if self.keys[index] in "!?" and is_unspaced(self.keys[after]) else 0
        return 0 if self._goes_on(index, after) else after

    def _closes(self, index: int) -> bool:
        """Whether a token after a stop still belongs to its sentence."""
        key = self.keys[index]
        if key in _CLOSERS and not self.gap(index):
            return key not in "“«" or not is_unspaced(self.key(index + 1))
        is_french_quote = key == "»" and (index + 1 == len(self.keys) or bool(self.gap(index + 1)))
        return is_french_quote or is_emoji(key)

    def _is_plain_stop(self, index: int) -> bool:
        """The commonest case, made quick: a stop between a long word and a space, before a capital."""
        if not 0 < index < len(self.keys) - 1 or self.starts[index + 1] == self.ends[index]:
            return False
        word = self.keys[index - 1]
        is_long = len(word) > 3 and word.isalpha() and word not in abbreviations.ABBREVIATIONS
        return is_long and self.raw[self.starts[index + 1]].isupper()

    @cached_property
    def _has_capitals(self) -> bool:
        """Without any, a small letter after a stop tells nothing."""
        return not self.quote(0, len(self.keys)).islower()

    def _goes_on(self, stop: int, following: int) -> bool:
        """Whether the sentence continues past a stop and the space after it."""
        is_small = self.word(following).islower()
        if is_small and following > stop + 1 and self.keys[following - 1] in _CLOSERS:
            return True
        if self.keys[stop] == ".":
            return stop > 0 and self._abbreviates(stop, following)
        # A pause, or a name such as "Yahoo!".
        is_within = self.keys[stop] in ("...", "…") or (stop > 0 and self.word(stop - 1).istitle())
        return is_small and is_within and self._has_capitals

    def _abbreviates(self, dot: int, following: int) -> bool:
        word, before, upcoming = self.keys[dot - 1], self.key(dot - 2), self.keys[following]
        is_letter = len(word) == 1 and word.isalpha() and not is_unspaced(word)
        if (is_letter or word.isdecimal()) and (dot == 1 or "\n" in self.gap(dot - 1)):
            return True  # It numbers an item of a list.
        is_small = self.word(following).islower()
        if is_number(word):
            return self._is_ordinal(dot - 1, following)
        if word in abbreviations.LEADING or (
            before == "." and (self.key(dot - 3), word) in abbreviations.LEADING_PAIRS
        ):
            return not (word == "ms" and is_number(before or "."))
        if word in abbreviations.BEFORE_A_NUMBER and upcoming[0].isdecimal():
            return True
        if is_letter or word in abbreviations.TRAILING:
            return is_small or upcoming not in abbreviations.OPENING_WORDS
        return is_small and len(word) <= 3

    def _is_ordinal(self, index: int, following: int) -> bool:
        """As in "3. Juni", "im 2. Stock" and "15.3. klo 10"."""
        if len(self.keys[index].partition(".")[0]) > 2:
            return False
        if self.word(following).islower():
            return self._has_capitals
        upcoming = self.keys[following]
        has_article = self.key(index - 1) in abbreviations.BEFORE_AN_ORDINAL
        return upcoming in abbreviations.MONTHS or (has_article and upcoming not in abbreviations.OPENING_WORDS)
