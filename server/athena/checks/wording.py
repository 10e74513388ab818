"""What the kinds about phrases share: wording with slots, and finding it in a draft."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from functools import cached_property

from athena.checks import cautions
from athena.checks.base import Check, Match, closed, marks_gone, marks_new, marks_of, quoted, require, words_gone
from athena.checks.draft import Draft, Revision
from athena.checks.surroundings import agrees_as_it_stands, changes_gender, may_change_gender, may_name_something_else
from athena.text.alignment import Alignment, TokenHunk
from athena.text.grammar import DETERMINERS, SHAPING, reads_well, strands_a_twin
from athena.text.lexicon import (
    ANY_COMMON_WORD,
    DATE_WORDS,
    DATE_WORDS_BESIDE_A_NUMBER,
    NEGATIONS,
    NEGATIVE_ENDINGS,
    TAX_WORDS,
)
from athena.text.other_grammars import changes_address, jars_with_its_lead
from athena.text.patterns import MOST_SLOTS, SLOT, Occurrence, Pattern, date_end
from athena.text.splice import Splice, uncapitalised
from athena.text.tokens import Text, fold, is_number, is_unspaced, is_word, keys_of

_DATE_STARTS = DATE_WORDS | DATE_WORDS_BESIDE_A_NUMBER
_TELLING = DATE_WORDS | TAX_WORDS | {"negative", "positive", "benign", "malignant"}
_STEM = 4
_UNCERTAIN = frozenset({"should", "may", "might", "could"})


def _variable_end(draft: Draft, text: Text, index: int) -> tuple[str, int]:
    key = text.keys[index]
    if (end := date_end(text, index)) > index:
        return "date", end
    if is_number(key):
        return "number", index + 1
    if is_unspaced(key):
        name = next((n for n in sorted(draft.name_words) if text.raw.startswith(n, text.starts[index])), "")
        return "name", index + (len(keys_of(name)) if len(name) > 1 else 0)
    for sort, words in (("name", draft.name_words), ("company", draft.company_words)):
        end = index
        while text.key(end) in words and text.word(end)[0].isupper():
            end += 1
        if end > index:
            return sort, end
    return "", index


def variables(draft: Draft, text: Text, first: int, stop: int) -> list[tuple[int, int, str]]:
    """The names, companies, dates and numbers among some tokens, as (first, stop, sort)."""
    found = []
    telling = draft.variable_words
    while first < stop:
        key = text.keys[first]
        if key.isalpha() and key < "\u0e00" and key not in telling and key not in _DATE_STARTS:
            first += 1
            continue
        sort, end = _variable_end(draft, text, first)
        if first < end <= stop:
            found.append((first, end, sort))
        first = max(end, first + 1)
    return found


def numbered(spans: list[tuple[int, int, str]]) -> list[tuple[int, int, str]]:
    """Numbers the slots of one sort from the second on: number, number2."""
    sorts = [sort for _, _, sort in spans]
    return [
        (first, stop, sort + (str(count + 1) if (count := sorts[:index].count(sort)) else ""))
        for index, (first, stop, sort) in enumerate(spans[:MOST_SLOTS])
    ]


def with_slots(
    text: Text, first: int, stop: int, slots: list[tuple[int, int, str]], *, as_written: bool = False
) -> str:
    """The wording of some tokens as it would stand inside a sentence, with slots for some of them."""
    if stop <= first:
        return ""
    pieces, offset = [], text.starts[first]
    for slot_first, slot_stop, name in slots:
        pieces += [text.raw[offset : text.starts[slot_first]], f"{{{name}}}"]
        offset = text.ends[slot_stop - 1]
    wording = "".join(pieces) + text.raw[offset : text.ends[stop - 1]]
    return uncapitalised(wording) if text.opens_sentence(first) and not as_written else wording


def masked(draft: Draft, field: str, first: int, stop: int) -> str:
    text = draft.text(field)
    return with_slots(text, first, stop, numbered(variables(draft, text, first, stop)))


def without_commas(text: Text, first: int, stop: int) -> tuple[int, int]:
    """Deleting a phrase takes its commas along anyway, so that "Actually," and ", actually," are one rule."""
    inner_first, inner_stop = first + (text.keys[first] == ","), stop - (text.keys[stop - 1] == ",")
    return (inner_first, inner_stop) if inner_first < inner_stop else (first, stop)


def fix_or_flag(draft: Draft, check: Check, splice: Splice | None, first: int, stop: int, new: str = "") -> Match:
    """A change that would break its sentence is only pointed out."""
    text, keys, language = draft.text(check.field), keys_of(new), draft.language
    has_other_gender = not draft.is_english and changes_gender(draft, text.keys[first:stop], keys)
    if draft.is_english:
        is_whole = reads_well(text, first, stop, keys)
    elif jars_with_its_lead(language, text, first, stop, new) or changes_address(language, text.keys[first:stop], keys):
        is_whole = False
    else:
        is_whole = not has_other_gender or agrees_as_it_stands(draft, text, first, stop)
        rest = text.keys[stop : text.sentence_around(first)[1]]
        is_whole = is_whole and not strands_a_twin(text.keys[first:stop][-1:], keys, rest)
    if splice and is_whole:
        caution = "The new word has another gender. Check the words that refer to it." * has_other_gender
        if not caution and stop - first == len(keys) == 1 and is_word(keys[0]) and not new.isupper():
            caution = cautions.OTHER_SENSE * may_name_something_else(draft, text, first)
            caution += "Check that the words before it suit the new noun." * may_change_gender(draft, text, first)
        return Match(*splice, first, stop, caution=caution)
    message = f"{closed(check.sentence())} Athena cannot do that here without breaking the sentence."
    return Match(text.starts[first], text.ends[stop - 1], None, first, stop, message=message)


def has_words(wording: str) -> bool:
    return any(character.isalpha() for character in SLOT.sub("", wording))


def spoken(wording: str) -> str:
    return quoted(SLOT.sub(lambda m: "…" if m[1].startswith("any") else f"‹{m[1].rstrip('0123456789')}›", wording))


def neighbours(text: Text, first: int, stop: int) -> list[dict[str, str]]:
    """The params that tie a phrase to what stands on its right, or on its left."""
    sentence_first, sentence_stop = text.sentence_around(first if stop > first else max(first - 1, 0))
    left, right = (
        2 if "\u0e00" <= key[:1] < "\u30a0" and is_unspaced(key) else 1 for key in (text.key(first - 1), text.key(stop))
    )
    sides = {"before": (stop, min(stop + right, sentence_stop)), "after": (max(first - left, sentence_first), first)}
    return [
        {side: text.quote(*span).lower()}
        for side, span in sides.items()
        if span[0] < span[1] and not text.touches_protected(*span) and "{" not in text.quote(*span)
    ]


@dataclass(frozen=True, kw_only=True)
class PhraseCheck(Check):
    phrase: str
    after: str = ""
    """Only where the phrase comes after these words; likewise `before`."""
    before: str = ""
    whole: bool = False
    """Only where the phrase is a whole sentence."""

    @cached_property
    def pattern(self) -> Pattern:
        return Pattern(f"{self.after} {self.phrase} {self.before}" if not self.whole else self.phrase.rstrip(".!?。 "))

    @cached_property
    def _margins(self) -> tuple[int, int]:
        return len(keys_of(self.after)), len(keys_of(self.before))

    def occurrences(self, draft: Draft) -> list[Occurrence]:
        text = draft.text(self.field)
        if self.whole:
            return self.pattern.find_sentences(text)
        left, right = self._margins
        return [Occurrence(match.first + left, match.stop - right, match.slots) for match in self.pattern.find(text)]

    def check_params(self) -> None:
        require(self.pattern.anchor, "phrase must hold some wording besides slots")
        require(len(SLOT.findall(self.phrase)) <= MOST_SLOTS, f"phrase may have at most {MOST_SLOTS} slots")
        require(not SLOT.search(self.after + self.before), "after and before cannot hold slots")

    def stands_alone(self, revision: Revision, marks: int) -> bool:
        if self.whole or self.is_flag:
            return True
        alignment, explained = revision.alignment(self.field), revision.explained.get(self.field, 0)
        known = marks if marks & explained else marks | explained
        if not self.may_shape_its_sentence(revision.before):
            hunks = (hunk for passage in alignment.passages for hunk in passage.hunks)
            hit = (hunk for hunk in hunks if marks_of(alignment, range(*hunk[:2]), range(*hunk[2:])) & marks)
            is_english = revision.before.is_english
            return any(_is_all_but_a_word(alignment, hunk, known, is_english=is_english) for hunk in hit)
        known |= marks_of(alignment, alignment.before.positions(","))
        spans = (passage.span for passage in alignment.passages)
        changes = (marks_of(alignment, range(*span[:2]), range(*span[2:])) for span in spans)
        return any(changed & marks and not changed & ~known for changed in changes)

    def may_shape_its_sentence(self, draft: Draft) -> bool:
        """Then its change stands alone only where nothing else in the sentence changed."""
        return not SHAPING.isdisjoint(keys_of(self.phrase))

    def where(self) -> str:
        places = [
            f" {side} {quoted(words)}" for side, words in (("after", self.after), ("before", self.before)) if words
        ]
        return " and".join(places) + super().where()

    @property
    def anchor(self) -> str:
        return self.pattern.anchor

    @property
    def needle(self) -> str:
        return self.pattern.needle

    @cached_property
    def topic(self) -> tuple[object, ...]:
        return ("phrase", self.field, *self.pattern.parts)

    @property
    def wider(self) -> Check | None:
        return dataclasses.replace(self, after="", before="") if self.after or self.before else None

    @property
    def rank(self) -> float:
        tied = bool(self.after or self.before)
        return 2 + 2 * (tied != self.needs_neighbour) + bool(self.after) + ("{any" in self.phrase) - self.has_variables

    @property
    def has_variables(self) -> bool:
        return SLOT.search(self.phrase.replace("{any", "")) is not None

    @property
    def needs_neighbour(self) -> bool:
        """A negation, a short common word, or a character or two of an unspaced script says little by itself."""
        if self.phrase in NEGATIONS or (self.phrase in ANY_COMMON_WORD and len(self.phrase) <= 4):
            return True
        return is_unspaced(self.phrase) and (
            len(self.phrase) == 1 or (len(self.phrase) == 2 and self.phrase < "\u30a0")
        )


def _is_all_but_a_word(alignment: Alignment, hunk: TokenHunk, known: int, *, is_english: bool) -> bool:
    """In English one word beside the phrase may have been reworded. One that was cut or inflected is part of it."""
    old, new = alignment.before.keys, alignment.after.keys[hunk.new_first : hunk.new_stop]
    others = [old[index] for index in range(*hunk[:2]) if is_word(old[index]) and not marks_gone(known, index)]
    instead = [key for index, key in enumerate(new, hunk.new_first) if not marks_new(known, index)]
    if len(others) != 1:
        return not others
    # In "the portal" that gave way to "MyAlder", the article was not reworded.
    is_reworded = bool(instead) and (others[0] not in DETERMINERS or instead != new or new[0] in DETERMINERS)
    return is_english and is_reworded and not any(others[0][:_STEM] == key[:_STEM] for key in new)


def rewriting_rate(revision: Revision, field: str, marks: int) -> float:
    """The share of the draft's other words that went for no known reason, drawn towards a low rate if they are few."""
    alignment = revision.alignment(field)
    accounted = words_gone(marks | revision.explained.get(field, 0))
    return (alignment.kept.count(-1) - accounted + 0.5) / (len(alignment.kept) - accounted + 10)


def _weighty(text: str) -> list[str]:
    keys = keys_of(SLOT.sub(lambda slot: "0" if slot[1].startswith(("number", "date")) else "", text))
    figures = [key for key in keys if is_number(key) or key in _TELLING or "@" in key or "/" in key[1:]]
    negations = sum(key in NEGATIONS for key in keys) + sum(map(fold(text).count, NEGATIVE_ENDINGS))
    return sorted(figures) + ["not"] * negations + ["hedged"] * (not _UNCERTAIN.isdisjoint(keys) and len(keys) == 1)


def changes_meaning(old: str, new: str) -> bool:
    """Whether a replacement adds a sentence, or changes a number, a date, a tax, a link, a negation or a promise."""
    return _weighty(old) != _weighty(new) or len(Text(new).bounds) > max(len(Text(old).bounds), 2)
