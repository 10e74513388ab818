"""A bound on a number in its context: a discount of at most 10%, payment within 20 days."""

from __future__ import annotations

import re
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, partial
from itertools import pairwise, takewhile

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.draft import COPY_FIELDS, Draft, Revision
from athena.checks.records import label_of
from athena.checks.values import CONTENT
from athena.text.alignment import Alignment
from athena.text.grammar import CLAUSE_OPENERS, DETERMINERS, FUNCTION_WORDS
from athena.text.language import language_of
from athena.text.lexicon import ANY_COMMON_WORD, DATE_WORDS, words_in
from athena.text.numbers import parse_number, plain
from athena.text.patterns import date_end
from athena.text.splice import Splice
from athena.text.tokens import Text, is_number, is_unspaced, is_word, keys_of, needle_of

_BOUNDS = {"max": "at most", "min": "at least", "exact": "exactly"}
_CURRENCIES = frozenset("$€£¥₹")
_REACH = 8
_DISCOUNTS = words_in("discount discounts discounted off rebate reduction markdown rabatt nachlass remise descuento")
_MEASURES = words_in("uptime availability sla vat tax interest deposit upfront faster fewer growth margin accuracy")
_MISSED = words_in("target plan budget forecast track schedule peak pace")
_PERCENT = words_in("% ％ percent prozent")
_MONEY = _CURRENCIES | words_in("usd eur gbp chf dollars euro euros pounds")
_PARTIES = CLAUSE_OPENERS - DETERMINERS | {"which"}
_TOTALS = words_in("total totals totaling totalling altogether brings bringing comes saving saves")
_RANGE_LINKS = words_in("- – to or bis à")
_ALTERNATIVES = words_in("and or then und oder et ou y o")
_AFTER_A_BARE_RATE = words_in("on for if when with from after in next this bei für ab pour si para")
_GROWING = [[word, "to"] for word in ("rising", "increasing", "growing", "up")]
_OF_THE_CLOCK = words_in("am pm o'clock uhr")
_SPOKEN_WITH_AN = ("8", "11", "18")
_NO_OFFER = re.compile(
    r" (?:(?:can't|cannot|won't|not able to|unable to) (?:\S+ ){1,4}\d|(?:offered|quoted|gave) you "
    r"|(?<! as )you (?:mentioned|asked|requested|proposed)(?!.* (?:i|we) can ))"
)


@dataclass(frozen=True, kw_only=True)
class Limit(Check):
    bound: str
    value: float
    unit: str = ""
    near: str = ""

    name = "limit"
    help = 'Holds a number to a "max", "min" or "exact" value, where it has this unit and stands near this word.'
    example = {"bound": "max", "value": 10, "unit": "%", "near": "discount"}
    fillers_needed = 2
    must_save_edits = False  # Any figure within the bound is nearer to the limit than the draft's was.
    caution = "This changes a number."

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, index, old, new in _changed_numbers(revision):
            text = revision.before.text(field)
            unit = _unit(text, index)
            contexts = _words_near(text, index, unit) + [""] * (unit.isalpha() or (field != CONTENT and len(text) <= 2))
            for order, near in enumerate(contexts):
                for bound in ("max" if new < old else "min", "exact"):
                    check = cls(field=field, bound=bound, value=plain(new), unit=unit, near=near)
                    yield Suggestion(
                        check, check.amount(plain(old)), check.amount(check.value), main=not order and bound != "exact"
                    )

    def check_params(self) -> None:
        require(self.bound in _BOUNDS, 'bound must be "max", "min" or "exact"')
        require(self.value >= 0, "value must not be negative")
        require(
            self.unit.strip() or self.near.strip() or self.field != CONTENT, "a limit needs a unit or a word to be near"
        )
        require(len(keys_of(self.unit)) <= 1, "unit must be one word or sign")

    @cached_property
    def _near(self) -> list[str]:
        return keys_of(self.near)

    def matches(self, draft: Draft) -> list[Match]:
        text, limit = draft.text(self.field), Decimal(str(self.value))
        found, numbers = [], self._numbers(text)
        further = self._further_rates(text, numbers)
        for index in sorted({*numbers, *further}):
            number, ends = parse_number(text.keys[index]), _range_around(text, index)
            if not number or all(self.allows(each.value) for end in ends if (each := parse_number(text.keys[end]))):
                continue
            if doubt := "This rate may be one too." if index in further else _doubt_about(text, index, number.value):
                message = f"{self.sentence()}. {doubt}"
                found.append(Match(text.starts[ends[0]], text.ends[ends[-1]], None, index, index + 1, message=message))
            else:
                found.append(Match(*_figure(text, index, number.like(limit)), index, index + 1))
        return found

    def _numbers(self, text: Text) -> list[int]:
        def fitting(first: int, stop: int) -> list[int]:
            return [i for i in range(first, stop) if text.keys[i][0].isdecimal() and self._fits(text, i)]

        if not self._near:
            return fitting(0, len(text))[:200] if self.unit or len(text) == 1 else []
        found = set()
        for word in (index for key in self._synonyms for index in text.positions(key)):
            if text.keys[word + 1 : word + len(self._near)] == self._near[1:]:
                numbers = [index for index in fitting(*_reach(text, word)) if _may_be_of(text, index, word)]
                found.update(sorted(numbers, key=lambda index: abs(index - word))[:1])
        return sorted(found)

    def _further_rates(self, text: Text, numbers: list[int]) -> set[int]:
        """As in "a 15% discount, or 25% for two years". Only their place says what they are."""
        found: set[int] = set()
        for index in numbers if self.unit.lower() in _PERCENT else ():
            later = range(index + 1, text.sentence_around(index)[1])
            rates = (i for i in later if is_number(text.keys[i]) and self._fits(text, i))
            found.update(takewhile(partial(_goes_on_from, text, index), rates))
        return found.difference(*(_range_around(text, index) for index in numbers))

    def _fits(self, text: Text, index: int) -> bool:
        if not self.unit:
            is_a_term = self._near == ["net"] and _unit(text, index) == "days"
            return _stands_alone(text, index) and (is_a_term or not _unit(text, index))
        is_an_amount = _stands_alone(text, index) or len(_range_around(text, index)) > 1
        return is_an_amount and _unit(text, index) in self._units

    @cached_property
    def _units(self) -> Collection[str]:
        unit = self.unit.lower()
        if unit in _PERCENT and self.near:
            return _PERCENT
        return [unit, unit.removesuffix("s")] if self.near else [unit]

    @cached_property
    def _synonyms(self) -> Collection[str]:
        return _DISCOUNTS if self.unit.lower() in _PERCENT and self.near.lower() in _DISCOUNTS else self._near[:1]

    def allows(self, value: Decimal) -> bool:
        limit = Decimal(str(self.value))
        return value <= limit if self.bound == "max" else value >= limit if self.bound == "min" else value == limit

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        if alignment.kept[match.first] >= 0:
            return MISS
        index = _successor(alignment, match.first)
        number = None if index is None else parse_number(alignment.after.keys[index])
        if index is None or number is None:
            return None
        if not self.allows(number.value):
            return MISS
        # Only the very value counts in full, so that the tightest limit that fits is the one served.
        exact = number.value == Decimal(str(self.value))
        return Fate(Result.HIT, marks_of(alignment, [match.first], [index] * exact))

    def fillers(self, revision: Revision) -> list[str] | None:
        """A value that numbers were only ever raised to, or only lowered to, is a bound and not an exact value."""
        if self.bound != "exact":
            return None
        draft = revision.before
        numbers = (parse_number(draft.text(self.field).keys[match.first]) for match in self.matches(draft))
        return ["above" if number.value > self.value else "below" for number in numbers if number]

    def chance(self, revision: Revision, marks: int) -> float:
        return 0.05 if marks.bit_count() > 1 else 0.6

    def amount(self, value: float) -> str:
        if self.unit in _CURRENCIES:
            return f"{self.unit}{value}"
        return f"{value}{' ' * (self.unit.isalpha() and not is_unspaced(self.unit))}{self.unit}"

    def sentence(self) -> str:
        bound = f"{_BOUNDS[self.bound]} {self.amount(self.value)}"
        if self.near:
            return f"Keep the figure near {quoted(self.near)}{self.where()} to {bound}"
        return f"Name {bound}" if self.field == CONTENT else f"Keep {label_of(self.field)} to {bound}"

    @property
    def anchor(self) -> str:
        if self._near:
            return self._near[0] if len(self._synonyms) == 1 else ""
        return self.unit.lower()

    @property
    def needle(self) -> str:
        return needle_of(self._near or [self.anchor]) if self.anchor else ""

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.bound, self.unit, self.near)

    @property
    def rank(self) -> float:
        """The longest word nearby is the likeliest to name what the number is."""
        return 0.5 * (self.bound == "exact") + 0.4 / (1 + len(self.near))


def _figure(text: Text, index: int, new: str) -> Splice:
    """English "an 18%" becomes "a 10%"."""
    had_an = text.key(index - 1) == "an" and text.keys[index].startswith(_SPOKEN_WITH_AN)
    if had_an and not new.startswith(_SPOKEN_WITH_AN) and language_of(text.raw) in ("en", ""):
        return Splice(text.ends[index - 1] - 1, text.ends[index], text.gap(index) + new)
    return Splice(text.starts[index], text.ends[index], new)


def _may_be_of(text: Text, index: int, word: int) -> bool:
    """Whether a figure can be what a word names: a percentage of something else, or in another clause, is not."""
    if text.keys[word] == "off":
        return word == index + 2 and _MISSED.isdisjoint(text.keys[word + 1 : word + 3])
    between = text.keys[min(index, word) + 1 : max(index, word)]
    if ";" in between or any(key[0].isdecimal() and text.key(index + 1) in between[1:] for key in between):
        return False
    if text.key(index + 1) not in _PERCENT or (
        0 < word - index <= 4 and FUNCTION_WORDS.isdisjoint(between) and "," not in between
    ):
        return True
    named, label = text.key(index + 2), set(text.keys[max(index - 3, 0) : index + 4]) - {text.keys[word]}
    if text.keys[word] not in _DISCOUNTS or len(between) <= 2:
        return named not in _MEASURES
    # This far from the word, a figure with a noun or a clause of its own is about that.
    has_noun = named.isalpha() and named not in FUNCTION_WORDS | ANY_COMMON_WORD | _DISCOUNTS
    is_apart = any(key in (",", "and") and following not in _PARTIES for key, following in pairwise(between))
    return label.isdisjoint(_MEASURES) and not (has_noun and between[-1] != "of") and not is_apart


def _goes_on_from(text: Text, first: int, index: int) -> bool:
    following = text.key(index + 2)
    names_its_own = following.isalpha() and following not in _AFTER_A_BARE_RATE
    is_linked = text.keys[index - 1] in _ALTERNATIVES or text.keys[index - 2 : index] in _GROWING
    return is_linked and not names_its_own and _MEASURES.isdisjoint(text.keys[first : index + 5])


def _doubt_about(text: Text, index: int, value: Decimal) -> str:
    """Why another figure in this place could make the draft untrue."""
    if len(_range_around(text, index)) > 1:
        return "Here two figures belong together, so look at both."
    first, stop = _reach(text, index)
    if _NO_OFFER.search(needle_of(text.keys[max(text.sentence_around(index)[0], first - _REACH) : stop])):
        return "Here the figure seems to be turned down, or someone else's."
    return "Other figures here depend on this one, so change them together." * _others_rest_on(text, index, value)


def _others_rest_on(text: Text, index: int, value: Decimal) -> bool:
    """Whether the text has a sum of money that was worked out from this figure."""
    figures = {i: n.value for i, key in enumerate(text.keys[:2000]) if key[0].isdecimal() and (n := parse_number(key))}
    sums = {i: amount for i, amount in figures.items() if i != index and _is_money(text, i)}
    is_rate = _unit(text, index) in _PERCENT
    if not sums or not (is_rate or _is_money(text, index)):
        return False
    if any(abs(text.sentence_of(i) - text.sentence_of(index)) <= 1 and _is_total(text, i) for i in sums if i > index):
        return True
    others = [amount for i, amount in figures.items() if i != index and amount != 1][:40]
    factors = (value / 100, 1 - value / 100, 1 + value / 100) if is_rate else (value, value * 12)
    results = {round(other * factor) for other in (*others, *[Decimal(12)] * (not is_rate)) for factor in factors}
    return any(round(amount) in results for amount in sums.values())


def _is_money(text: Text, index: int) -> bool:
    return text.key(index - 1) in _MONEY or _unit(text, index) in _MONEY


def _is_total(text: Text, index: int) -> bool:
    first, stop = text.sentence_around(index)
    return not _TOTALS.isdisjoint(text.keys[max(first, index - 7) : min(stop, index + 4)])


def _stands_alone(text: Text, index: int) -> bool:
    """As opposed to being part of a date, a time, a range or a telephone number."""
    is_time = text.key(index + 1) in _OF_THE_CLOCK or text.keys[index + 2 : index + 4] == [".", "m"]
    if is_time or index in text.protected or ":" in text.keys[index] or date_end(text, index) > index + 1:
        return False
    joined = any(
        text.key(index + step) in ("-", "–", "/") and text.key(index + 2 * step)[:1].isdecimal() for step in (-1, 1)
    )
    return not joined and not any(date_end(text, start) > index for start in (index - 1, index - 2) if start >= 0)


def _range_around(text: Text, index: int) -> list[int]:
    """Both figures of "15–20%", "$5 to $8" or "between 15% and 20%", or else just this one."""
    for other in range(max(index - 3, 0), min(index + 4, len(text))):
        first, last = sorted((index, other))
        link = " ".join(key for key in text.keys[first + 1 : last] if key not in _PERCENT | _CURRENCIES)
        is_linked = link in _RANGE_LINKS or (link == "and" and "between" in text.keys[max(first - 2, 0) : first])
        if is_linked and is_number(text.keys[other]) and date_end(text, first) <= first + 1:
            return [first, last]
    return [index]


def _unit(text: Text, index: int) -> str:
    if text.key(index - 1) in _CURRENCIES:
        return text.key(index - 1)
    following = text.key(index + 1 + (text.key(index + 1) == "-" and not text.gap(index + 1)))
    if "\n" in text.gap(index + 1) or not following:
        return ""
    return (
        following
        if following in _CURRENCIES | {"%", "％"} or (following.isalpha() and following not in ANY_COMMON_WORD)
        else ""
    )


def _reach(text: Text, index: int) -> tuple[int, int]:
    first, stop = text.sentence_around(index)
    reach = _REACH * (2 if is_unspaced(text.key(index) + text.key(index + 1) + text.key(index + 2)) else 1)
    return max(first, index - reach), min(stop, index + reach + 1)


def _words_near(text: Text, index: int, unit: str) -> list[str]:
    first, stop = _reach(text, index)
    label = text.key(index - 1)
    if not unit and index > first and label.isalpha() and len(label) > 2 and label not in ANY_COMMON_WORD:
        return [label]  # As in "Net 30".
    words = {
        key + text.key(i + 1) if is_unspaced(key) and len(key) == 1 else key
        for i, key in enumerate(text.keys[first:stop], first)
        if key.isalpha()
        and key != unit
        and (len(key) > 2 or (key > "\u3400" and text.key(i + 1) > "\u3400" and is_word(text.key(i + 1))))
    }
    return sorted(words - ANY_COMMON_WORD - DATE_WORDS, key=lambda word: (-len(word), word))[:5]


def _successor(alignment: Alignment, index: int) -> int | None:
    """The number that took a number's place."""
    _, _, low, high = alignment.around(index, index + 1)
    unit = _unit(alignment.before, index)
    numbers = [i for i in range(low, min(high, low + 40)) if is_number(alignment.after.keys[i])]
    passage = alignment.passage_at(index)
    if len(numbers) == 1 and passage and (passage.edited or len(alignment.before) <= 2):
        return numbers[0]
    return next((i for i in numbers if unit and _unit(alignment.after, i) == unit), None)


def _changed_numbers(revision: Revision) -> Iterator[tuple[str, int, Decimal, Decimal]]:
    for field in (name for name in revision.changed if name not in COPY_FIELDS):
        alignment = revision.alignment(field)
        text = alignment.before
        lost = [i for i, target in enumerate(alignment.kept) if target < 0 and text.keys[i][0].isdecimal()]
        for index in lost[:12]:
            successor = _successor(alignment, index) if _stands_alone(text, index) else None
            old = parse_number(text.keys[index])
            new = None if successor is None else parse_number(alignment.after.keys[successor])
            if old and new and old.value != new.value:
                yield field, index, old.value, new.value
