"""A phrase that does one job in many wordings, which the person always puts in the same words."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path
from typing import Any

from athena.checks import wording
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.sentences import MOST_SENTENCES
from athena.text.grammar import AUXILIARIES, names_several
from athena.text.language import compatible
from athena.text.splice import Splice, capitalised, smallest, uncapitalised
from athena.text.tokens import Text, keys_of, needle_of

SET_PHRASES: dict[str, Any] = tomllib.loads(Path(__file__).parents[1].joinpath("set_phrases.toml").read_text("utf-8"))
_MOST_TOKENS = 5
_ASKS_IF_THEY_CAN = frozenset({"able", "available", "willing", "possible"})
"""It may be a real question, and no request."""
_SINGULARS = {"here are": "here's", "attached are": "attached is"}


@dataclass(frozen=True, kw_only=True)
class Rephrased(Check):
    phrases: str
    to: str
    language: str = ""

    name = "rephrase"
    help = f"Puts `to` in the place of any wording of a set phrase: {' '.join(SET_PHRASES)}."
    example = {"phrases": "request", "to": "Please"}
    is_broad = True
    is_for_the_body = True
    must_save_edits = False
    fillers_needed = 2
    rank = 1

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        passages = revision.alignment(CONTENT).passages if CONTENT in revision.changed else []
        text, edited = revision.before.text(CONTENT), [n for each in passages if each.edited for n in each.old]
        for phrases in SET_PHRASES if edited else ():
            for first, stop in _places(text, phrases, edited):
                new = _written_at(revision, first, stop)
                to = _wording(revision, phrases, new)
                if wording.has_words(to) and len(new) <= _MOST_TOKENS and keys_of(to) != text.keys[first:stop]:
                    check = cls(phrases=phrases, to=to, language=revision.before.language)
                    yield Suggestion(check, text.quote(first, stop), to)

    def check_params(self) -> None:
        require(self.phrases in SET_PHRASES, f"phrases must be one of {', '.join(SET_PHRASES)}")
        require(wording.has_words(self.to), "to must hold some wording")

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(CONTENT)
        numbers = range(len(text.bounds) - 1) if compatible(self.language, draft.language) else ()
        places = _places(text, self.phrases, numbers)
        splices = ((self._splice(text, *span), span) for span in places if text.keys[slice(*span)] != keys_of(self.to))
        return [
            Match(*smallest(text.raw, splice), *span, caution=_caution(text.keys[slice(*span)]))
            for splice, span in splices
            if splice
        ]

    def _splice(self, text: Text, first: int, stop: int) -> Splice | None:
        new = capitalised(self.to) if text.opens_sentence(first) else self.to
        new = uncapitalised(new) if text.opens_sentence(first) and text.word(first).islower() else new
        if text.keys[stop - 1] == "are" or (self.phrases == "attachment" and names_several(text, stop)):
            new = re.sub(r"(?:'s|’s| is)$", " are", new)
        if self.phrases != "request":
            return Splice(text.starts[first], text.ends[stop - 1], new)
        end = text.sentence_around(first)[1]
        rest, mark = text.raw[text.starts[stop] : text.starts[end - 1]], text.keys[end - 1]
        is_question = keys_of(new)[0] in AUXILIARIES or "-vous" in new
        # French repeats "de" before each verb.
        if mark not in (".", "?") or (new.endswith(" de") and " et " in rest):
            return None
        new = re.sub(r" de (?=[aeiouéè])", " d'", f"{new} {rest[:1]}") + rest[1:]
        ending = new + mark if is_question == (mark == "?") else new.rstrip() + ("?" if is_question else ".")
        return Splice(text.starts[first], text.ends[end - 1], ending)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment, new = revision.alignment(CONTENT), _written_at(revision, match.first, match.stop)
        if not new:
            return None if alignment.lost(match.first, match.stop) else MISS
        sent, wanted = keys_of(_wording(revision, self.phrases, new)), keys_of(self.to)
        if sent != wanted:
            # "Would you" for "Could you" says nothing against it.
            return None if sent[1:] == wanted[1:] and AUXILIARIES.issuperset((sent[0], wanted[0])) else MISS
        old, came = [*range(match.first, match.stop)], [*new]
        if self.phrases == "request":
            old.append(alignment.before.sentence_around(match.first)[1] - 1)
            came.append(alignment.after.sentence_around(new.start)[1] - 1)
        return Fate(Result.HIT, marks_of(alignment, old, came) or 1)

    def fillers(self, revision: Revision) -> list[str] | None:
        text = revision.before.text(CONTENT)
        return [" ".join(text.keys[match.first : match.stop]) for match in self.matches(revision.before)]

    def chance(self, revision: Revision, marks: int) -> float:
        return 0.03

    def sentence(self) -> str:
        return f"Write {quoted(self.to)} instead of {SET_PHRASES[self.phrases]['many']}"

    @property
    def caution(self) -> str:
        return "This may change how soon it is promised or needed." * (self.phrases == "soon")

    @property
    def topic(self) -> Hashable:
        return (self.name, self.phrases, self.language)


@cache
def _patterns(phrases: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """The phrase with what must follow it, and what may not stand in the rest of its sentence."""
    data = SET_PHRASES[phrases]
    phrase = f"{'^' * data['opens']} (?:{'|'.join(data['patterns'])})(?= {data['before']})"
    return re.compile(phrase), re.compile(f" (?:{data['unless']}) ")


def is_set_phrase(words: str, phrases: str) -> bool:
    return re.fullmatch("|".join(SET_PHRASES[phrases]["patterns"]), " ".join(keys_of(words))) is not None


def _caution(keys: list[str]) -> str:
    return "" if _ASKS_IF_THEY_CAN.isdisjoint(keys) else "The draft may be asking whether they can, not that they do."


def _places(text: Text, phrases: str, numbers: Iterable[int]) -> Iterator[tuple[int, int]]:
    phrase, doubt = _patterns(phrases)
    for low, high in (text.bounds[number : number + 2] for number in islice(numbers, MOST_SENTENCES)):
        # A piece of code is one token, even with spaces in it.
        words = needle_of(["`" if " " in key else key for key in text.keys[low:high]])
        if (found := phrase.search(words)) and not doubt.search(words, found.end()):
            first = low + words.count(" ", 0, found.start())
            if (stop := first + found[0].count(" ")) < high:
                yield first, stop


def _written_at(revision: Revision, first: int, stop: int) -> range:
    """The sent tokens in a phrase's place, if the words on both sides stayed."""
    alignment = revision.alignment(CONTENT)
    passage = alignment.passage_at(first)
    if passage is None or not passage.edited:
        return range(0)
    around, following = alignment.around(first, stop), alignment.before.key(stop)
    # "de ouvrir" is written "d'ouvrir", and the word after a label may get a capital.
    if around.stop == stop + 1 and alignment.after.key(around.new_stop - 1).removeprefix("d'") == following:
        return range(around.new_first, around.new_stop - 1)
    return range(around.new_first, around.new_stop) if around[:2] == (first, stop) else range(0)


def _wording(revision: Revision, phrases: str, new: range) -> str:
    sent = revision.after.text(CONTENT)
    words = sent.quote(new.start, new.stop) + " de" * (phrases == "request" and sent.key(new.stop).startswith("d'"))
    return capitalised(_SINGULARS[words.lower()]) if words.lower() in _SINGULARS else words
