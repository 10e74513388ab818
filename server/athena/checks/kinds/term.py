"""A term that the person replaces with their own, in all its inflections."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from rapidfuzz.distance import Prefix

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, closed, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.surroundings import has_another_sense, stands_beside
from athena.checks.wording import fix_or_flag
from athena.text.grammar import PREPOSITIONS, inflections, with_its_preposition
from athena.text.splice import capitalised, replacement, smallest
from athena.text.tokens import Text, keys_of, needle_of

_SHORTEST_STEM, _LONGEST_ENDING = 5, 5
_MOST_PLACES = 200
Swap = tuple[str, str]


@dataclass(frozen=True, kw_only=True)
class Term(Check):
    term: str
    to: str

    name = "term"
    help = 'Replaces a word, or a verb like "reach out", in all its forms. One that cannot be worked out is flagged.'
    example = {"term": "tenant", "to": "resident"}
    is_broad = True
    rank = 1.5

    @classmethod
    def propose(cls, revision: Revision) -> Iterable[Suggestion]:
        """It takes two edits to show two forms: see `behind`."""
        return ()

    @classmethod
    def behind(cls, one: Swap, other: Swap, field: str, language: str) -> Term | None:
        """The rule of which two swaps of one word for another are different forms."""
        (old, new), (other_old, other_new) = sorted((one, other), key=lambda swap: len(swap[0]))
        if old.lower() == other_old.lower() or _shares_stem(old, new, 3):
            return None
        if language != "en":
            fits = (
                " " not in old + other_old
                and _shares_stem(old, other_old, _SHORTEST_STEM)
                and _shares_stem(new, other_new, 3)
            )
            return cls(field=field, term=old, to=new) if fits else None
        for term, to in ((term, to) for term in _stems(old) for to in _stems(new)):
            check = cls(field=field, term=term, to=to)
            if (check._english.get(old.lower()), check._english.get(other_old.lower())) == (new, other_new):
                return check
        return None

    def check_params(self) -> None:
        is_a_term = self.term.replace(" ", "", 1).isalpha()
        require(is_a_term and self.to.strip(), "term must be a word or two, and to must not be empty")

    @cached_property
    def _english(self) -> dict[str, str]:
        is_a_verb = " " in self.term or self.to.rpartition(" ")[2] in PREPOSITIONS
        inflected = _of_a_verb if is_a_verb else _of_a_word
        return dict(zip(inflected(self.term.lower()), inflected(self.to), strict=True))

    def covers(self, old: str, new: str) -> bool:
        return _shares_stem(self.term, old, 3) and _shares_stem(self.to, new, min(3, len(self.to)))

    def matches(self, draft: Draft) -> list[Match]:
        ending = 2 if draft.is_english else _LONGEST_ENDING
        head = self.term.partition(" ")[0]
        text, stem = draft.text(self.field), head[: max(len(head) - ending, 2)].lower()
        if stem not in text.haystack:
            return []
        found = [index for index, key in enumerate(text.keys) if key.startswith(stem) and index not in text.protected]
        return [match for index in found[:_MOST_PLACES] if (match := self._site(draft, text, index))]

    def _site(self, draft: Draft, text: Text, index: int) -> Match | None:
        stop = index + 1 + self.term.count(" ")
        key, word = " ".join(text.keys[index:stop]), text.word(index)
        is_a_name = self.term.islower() and draft.language != "de" and _is_in_a_title(text, index)
        if is_a_name or has_another_sense(draft, text, index):
            return None
        if draft.is_english:
            new = self._english.get(key)
            if new is None:
                return None
        elif not _shares_stem(self.term, key, min(_SHORTEST_STEM, len(self.term))):
            return None
        else:
            new = {self.term.lower(): self.to, f"{self.term.lower()}s": f"{self.to}s"}.get(key)
        # The person's last form counts, unless it is of the word that they used before this rule.
        new = own if (own := draft.usage.forms.get(key)) and self.covers(key, own) else new
        if new is None:
            return Match(text.starts[index], text.ends[index], None, index, index + 1, message=closed(self.sentence()))
        if stands_beside(text, index, stop, new):
            return None
        new = new.upper() if word.isupper() and len(word) > 3 else capitalised(new) if word[0].isupper() else new
        stop, new = with_its_preposition(text, stop, new)
        return fix_or_flag(draft, self, smallest(text.raw, replacement(text, index, stop, new)), index, stop, new)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        if alignment.kept[match.first] >= 0:
            return MISS
        first, stop, new_first, new_stop = alignment.around(match.first, match.stop)
        if " " in self.term:
            came = alignment.after.keys[new_first:new_stop]
            if not match.text or needle_of(keys_of(match.text)) not in needle_of(came):
                return MISS if (first, stop) == (match.first, match.stop) else None
            return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop), range(new_first, new_stop)))
        new = [
            i
            for i in range(new_first, min(new_stop, new_first + 50))
            if _shares_stem(self.to, alignment.after.keys[i], min(3, len(self.to)))
        ]
        if not new:
            return MISS if stop - first == 1 else None
        return Fate(Result.HIT, marks_of(alignment, [match.first], new[:1]))

    def stands_alone(self, revision: Revision, marks: int) -> bool:
        """A word of another gender takes its article along."""
        if revision.before.is_english:
            return True
        kept = revision.alignment(self.field).kept
        return all(kept[match.first - 1] >= 0 for match in self.matches(revision.before) if match.first)

    def sentence(self) -> str:
        return f"Write {quoted(self.to)} instead of {quoted(self.term)}, in any of its forms{self.where()}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.term.lower())

    @property
    def undoes(self) -> Hashable:
        return None if self.to.lower() == self.term.lower() else (self.name, self.field, self.to.lower())


def _is_in_a_title(text: Text, index: int) -> bool:
    """As in "the Landlord and Tenant Act"."""
    words = text.quote(index, min(index + 2, len(text)))
    return not text.opens_sentence(index) and text.key(index + 1).isalpha() and words.istitle() and "\n" not in words


def _shares_stem(one: str, other: str, shortest: int) -> bool:
    shared = Prefix.similarity(one.lower(), other.lower())
    return (
        shared >= max(shortest, min(len(one), len(other)) - 3) and max(len(one), len(other)) - shared <= _LONGEST_ENDING
    )


def _of_a_word(word: str) -> list[str]:
    return list(inflections(word).values())


def _of_a_verb(phrase: str) -> list[str]:
    """Its first word takes the ending, as in "getting in touch"."""
    verb, space, rest = phrase.partition(" ")
    return [form + space + rest for form in _of_a_word(verb)]


def _stems(phrase: str) -> list[str]:
    """The English words, or verbs with a particle, of which this may be a regular form."""
    word, space, rest = phrase.partition(" ")
    cut = [word[:size] + ending for size in range(len(word), max(len(word) - 5, 1), -1) for ending in ("", "e", "y")]
    return [stem + space + rest for stem in dict.fromkeys(cut) if word in _of_a_word(stem)]
