"""Dashes between clauses that the person replaces with other punctuation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise, takewhile

from athena.checks.base import MISS, Fate, Match, Result, Suggestion, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.traits import Trait, lost_tokens
from athena.checks.wording import fix_or_flag
from athena.text.alignment import Alignment
from athena.text.grammar import (
    ARTICLES,
    AUXILIARIES,
    CLAUSE_OPENERS,
    CONJUNCTIONS,
    DETERMINERS,
    FUNCTION_WORDS,
    PREPOSITIONS,
    SUBJECTS,
)
from athena.text.lexicon import DATE_WORDS_BESIDE_A_NUMBER, LIST_MARKER, words_in
from athena.text.patterns import date_end
from athena.text.series import list_ends
from athena.text.splice import Splice, capitalised, smallest
from athena.text.tokens import STOPS, Text, is_number, is_unspaced, is_word

DASHES = ("—", "–", "--", "―")
_NAMES = {",": "a comma", ".": "a full stop", ";": "a semicolon", ":": "a colon", "-": "a hyphen", "、": "a comma"}
_UNITS = words_in("am pm k m % uhr h usd eur")
_IN_RANGES = words_in("$ € £ ¥ usd eur gbp chf noon midnight mon tue wed thu fri sat sun") | DATE_WORDS_BESIDE_A_NUMBER
_OPENING_A_CLAUSE = CLAUSE_OPENERS - DETERMINERS - words_in("all both no everything") | words_in(
    "let's let please that"
)
_OPENING_A_SUBJECT, _WORDS_OF_A_STATEMENT = words_in("the our your their my most many"), 4
_OPENING_A_PHRASE = PREPOSITIONS | words_in(
    "which though although still up down half twice well far more less almost nearly roughly not including"
)
_LEADING = words_in("if when once unless although though while")
_MARKER = f"{LIST_MARKER} +"
_LABEL = re.compile(rf" *(?:(?:{_MARKER})?\*\*[^*]{{1,40}}\*\*|{_MARKER}(?!Yes |No )[\w-]+(?: [\w-]+){{0,2}}) *")
_OTHERS = ("–", "—", "--", "。", "")


@dataclass(frozen=True, kw_only=True)
class Dashes(Trait):
    to: str | None
    or_stop: bool = False

    name = "dashes"
    help = (
        'Replaces dashes between clauses with one of , . ; : - or "" for nothing. With null they are only flagged. '
        "With or_stop: true, a dash before a whole clause becomes a full stop."
    )
    example = {"to": ","}

    @classmethod
    def is_mark(cls, key: str) -> bool:
        return key in DASHES

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, index in lost_tokens(revision, cls.is_mark):
            dash, to = revision.before.text(field).keys[index], _successor(revision.alignment(field), index)
            if to is not None:
                yield Suggestion(cls(field=field, to=to), dash, to)
            if to in (",", "."):
                yield Suggestion(cls(field=field, to=",", or_stop=True), dash, to, main=False)
            yield Suggestion(cls(field=field, to=None), dash, "", main=False)

    def check_params(self) -> None:
        require(self.to is None or self.to in (*_NAMES, *_OTHERS), 'to must be one of , . ; : - – — "" or null')

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        dashes = sorted(
            i for dash in DASHES if dash != self.to for i in text.positions(dash) if _joins_clauses(text, i)
        )
        if self.to is None:
            # One reminder is enough for a text full of them.
            return [Match(text.starts[i], text.ends[i], None, i, i + 1) for i in dashes[:1]]
        sentences = [text.sentence_of(index) for index in dashes]
        # A pair of dashes sets off an aside, which only commas or other dashes can do as well.
        fitting = [
            i
            for i, n in zip(dashes, sentences, strict=True)
            if self.to not in ".:;。" or not self.to or sentences.count(n) == 1
        ]
        lone = {i for i, n in zip(dashes, sentences, strict=True) if sentences.count(n) == 1}
        marks = [(i, "." if i in lone and self._takes_a_stop(draft, text, i) else self.to) for i in fitting]
        marks = [(i, _stop_or_less(draft, text, i) if to == "." else to) for i, to in marks]
        marks = [
            (i, ":" if to in (",", ".") and i in lone and _takes_a_colon(draft, text, i) else to) for i, to in marks
        ]
        found = [fix_or_flag(draft, self, smallest(text.raw, _splice(text, i, to)), i, i + 1, to) for i, to in marks]
        # In HTML a tag may touch one dash of a pair, and then the other must stay too.
        stuck = {
            text.sentence_of(match.first)
            for match in found
            if match.text is not None and not draft.as_written(self.field, Splice(match.start, match.end, match.text))
        }
        found = [match for match in found if text.sentence_of(match.first) not in stuck]
        # With commas, "the CFO — Maria — and Tom" would read as three people, and a list between dashes would blur.
        listing = {
            text.sentence_of(first)
            for first, last in pairwise(dashes)
            if text.sentence_of(first) == text.sentence_of(last)
            if text.key(last + 1) in ("and", "or") or "," in text.keys[first:last]
        }
        blurs = "Without the dashes, these words may read as one list."
        return [match._replace(caution=blurs * (text.sentence_of(match.first) in listing)) for match in found]

    def _takes_a_stop(self, draft: Draft, text: Text, index: int) -> bool:
        if self.or_stop:
            return _parts_clauses(text, index)
        return self.to == "," and draft.is_english and draft.usage.parts_clauses and _would_splice(text, index)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        fate = super().fate(revision, match)
        if self.to is None or fate is None or fate.outcome is not Result.HIT:
            return fate
        successor = _successor(revision.alignment(self.field), match.first)
        is_wanted = successor == self.to or (successor == "." and (self.or_stop or "." in (match.text or "")))
        return fate if is_wanted else None if successor is None else MISS

    def sentence(self) -> str:
        if not self.to:
            return f"Write without dashes{self.where()}"
        mark = (_NAMES.get(self.to) or quoted(self.to)) + " or a full stop" * self.or_stop
        return f"Use {mark} instead of a dash{self.where()}"

    @property
    def is_flag(self) -> bool:
        return self.to is None

    @property
    def rank(self) -> float:
        return 0.5 * self.or_stop


def splices(revision: Revision) -> bool:
    """Whether the person joined two whole clauses with a comma where a dash stood."""
    dashes = lost_tokens(revision, Dashes.is_mark)
    return any(
        _would_splice(revision.before.text(field), index) and _successor(revision.alignment(field), index) == ","
        for field, index in dashes
    )


def _would_splice(text: Text, index: int) -> bool:
    opener = text.key(index + 1)
    return (opener in _OPENING_A_CLAUSE | AUXILIARIES | {"just"} or opener.isdecimal()) and _parts_clauses(text, index)


def _joins_clauses(text: Text, index: int) -> bool:
    """As opposed to opening a line, or marking a range such as 9–5 or Monday–Friday."""
    if not 0 < index < len(text) - 1 or "\n" in text.gap(index) + text.gap(index + 1):
        return False
    right = text.keys[index + 1]
    is_range = _ends_a_figure(text, index - 1) and _starts_a_figure(text, index + 1)
    tight_en_dash = text.keys[index] == "–" and not text.gap(index)
    option = (text.keys[index] == "--" or right[0].isdecimal()) and bool(text.gap(index)) and not text.gap(index + 1)
    names_a_speaker = text.keys[index - 1] in ('"', "”") and text.key(index - 2) in STOPS
    fills_a_cell = "|" in (text.keys[index - 1], right)
    is_no_pause = (
        fills_a_cell
        or names_a_speaker
        or is_range
        or tight_en_dash
        or option
        or _is_route(text, index)
        or right in STOPS
    )
    return not (is_no_pause or text.is_quoted(index))


def _parts_clauses(text: Text, index: int) -> bool:
    """Whether what follows could stand as a sentence, so that a comma would splice it on."""
    first, stop = text.sentence_around(index)
    opener, *rest = text.keys[index + 1 : min(index + 9, stop)] or [""]
    if index - first < 2 or (text.keys[first] in CONJUNCTIONS and "," not in text.keys[first:index]):
        return False
    if opener in AUXILIARIES:
        return text.keys[stop - 1] == "?"
    if opener in _OPENING_A_CLAUSE or [opener, *rest[:1]] == ["just", "let"]:
        return True
    if opener in CONJUNCTIONS | PREPOSITIONS or opener.endswith(("ing", "ly")):
        return False
    phrase = list(takewhile(lambda key: key not in CONJUNCTIONS - {"and"} | SUBJECTS | {"you", ","}, rest))
    # A mere name for what came before is short, or opens with "a".
    is_statement = opener in _OPENING_A_SUBJECT and sum(map(is_word, phrase)) >= _WORDS_OF_A_STATEMENT
    return is_statement or any(key in AUXILIARIES or (opener in DETERMINERS and key.endswith("ed")) for key in phrase)


def _stop_or_less(draft: Draft, text: Text, index: int) -> str:
    """A full stop would leave a fragment of "If it rains — we move indoors", or of "It rose — up 4% on May"."""
    first, stop = text.sentence_around(index)
    lead, (opener, *rest) = text.keys[first:index], text.keys[index + 1 : stop] or [""]
    if not _LEADING.isdisjoint(lead[:1]) and "," not in lead:
        return ","
    main = takewhile(lambda key: key not in CONJUNCTIONS | SUBJECTS | {"you"}, rest)
    is_a_clause = (opener != "which" and not AUXILIARIES.isdisjoint(main)) or _parts_clauses(text, index)
    if is_a_clause or not draft.is_english:
        return "."
    if (opener in _OPENING_A_PHRASE or (opener.endswith("ly") and len(rest) <= 2)) and "," not in rest:
        return ","
    # A colon suits both "a result of the strike" and "a short call settles it".
    is_a_thing = opener in ("a", "an", "$", "€", "£") or opener[:1].isdecimal()
    return ":" if is_a_thing or opener in ("ideal", "perfect", "enough", "something") else "."


def _takes_a_colon(draft: Draft, text: Text, index: int) -> bool:
    """As in "- **Pricing** — $45 a seat", and before a list, into which a comma would draw what leads to it."""
    stop = text.sentence_around(index)[1]
    is_free = text.key(index + 1) not in FUNCTION_WORDS - DETERMINERS and not text.key(index + 1).endswith(
        ("ing", "ly")
    )
    is_a_list = (
        is_free and "," in text.keys[index : index + 5] and any(index < end.link < stop for end in list_ends(text))
    )
    if draft.is_english and is_a_list and not _parts_clauses(text, index):
        return True
    line_start = text.raw.rfind("\n", 0, text.starts[index]) + 1
    return _LABEL.fullmatch(text.raw, line_start, text.starts[index]) is not None


def _is_route(text: Text, index: int) -> bool:
    """As in "the London – Paris train"."""
    are_names = text.word(index - 1).istitle() and text.word(index + 1).istitle() and len(text.keys[index + 1]) > 1
    return are_names and text.key(index - 2) in ARTICLES and (text.keys[index] == "–" or not text.gap(index))


def _ends_a_figure(text: Text, index: int) -> bool:
    """A number, perhaps with its unit, or a date."""
    if text.keys[index] == ".":
        return text.key(index - 1) == "m" or text.key(index - 1) in _IN_RANGES
    has_unit = is_number(text.key(index - 1) or ".") and (text.keys[index] in _UNITS or not text.gap(index))
    return has_unit or _starts_a_figure(text, index)


def _starts_a_figure(text: Text, index: int) -> bool:
    key = text.keys[index]
    return any(map(str.isdecimal, key[:2])) or key in _IN_RANGES or date_end(text, index) > index


def _splice(text: Text, index: int, to: str) -> Splice:
    start, end = text.ends[index - 1], text.starts[index + 1]
    if to in (*DASHES, "-"):
        return Splice(start, end, f" {to} ")
    spacing = "" if is_unspaced(text.keys[index + 1]) else " "
    mark = "" if text.keys[index - 1] in STOPS or text.keys[index - 1] in ",;:" else to
    if to == "." and index + 1 not in text.protected:
        return Splice(start, text.ends[index + 1], mark + spacing + capitalised(text.word(index + 1)))
    return Splice(start, end, mark + spacing)


def _successor(alignment: Alignment, index: int) -> str | None:
    """The punctuation that took a dash's place; "" for none, and None if the words around it were rewritten."""
    first, stop, new_first, new_stop = alignment.around(index, index + 1)
    came = alignment.after.keys[new_first:new_stop]
    marks = [key for key in came if not is_word(key)]
    if len(marks) == 1 and marks[0] in (*_NAMES, *_OTHERS):
        return marks[0]
    return "" if not came and stop - first == 1 else None
