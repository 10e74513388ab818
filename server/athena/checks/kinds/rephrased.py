"""A phrase that does one job in many wordings, which the person always puts in the same words."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from athena.checks import wording
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.grammar import AUXILIARIES
from athena.text.language import compatible
from athena.text.splice import Splice, capitalised, smallest
from athena.text.tokens import Text, keys_of

SET_PHRASES: dict[str, Any] = tomllib.loads(Path(__file__).parents[1].joinpath("set_phrases.toml").read_text("utf-8"))
_MOST_TOKENS, _MOST_PLACES = 5, 20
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
    must_save_edits = False
    fillers_needed = 2
    rank = 1

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        text = revision.before.text(CONTENT)
        for phrases in SET_PHRASES if CONTENT in revision.changed else ():
            for first, stop in _places(text, phrases):
                new = _written_at(revision, first, stop)
                to = _wording(revision, phrases, new)
                if wording.has_words(to) and len(new) <= _MOST_TOKENS and keys_of(to) != text.keys[first:stop]:
                    check = cls(phrases=phrases, to=to, language=revision.before.language)
                    yield Suggestion(check, text.quote(first, stop), to, main=False)

    @classmethod
    def propose_main(cls, revision: Revision) -> list[Suggestion]:
        return []

    def check_params(self) -> None:
        require(self.field == CONTENT, f'field must be "{CONTENT}"')
        require(self.phrases in SET_PHRASES, f"phrases must be one of {', '.join(SET_PHRASES)}")
        require(wording.has_words(self.to), "to must hold some wording")

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(CONTENT)
        places = _places(text, self.phrases) if compatible(self.language, draft.language) else []
        splices = ((self._splice(text, *span), span) for span in places if text.keys[slice(*span)] != keys_of(self.to))
        return [Match(*smallest(text.raw, splice), *span) for splice, span in splices if splice]

    def _splice(self, text: Text, first: int, stop: int) -> Splice | None:
        new = capitalised(self.to) if text.opens_sentence(first) else self.to
        if text.keys[stop - 1] == "are":
            new = re.sub(r"(?:'s|’s| is)$", " are", new)
        if self.phrases != "request":
            return Splice(text.starts[first], text.ends[stop - 1], new)
        end = text.sentence_around(first)[1]
        rest, mark = text.raw[text.starts[stop] : text.starts[end - 1]], text.keys[end - 1]
        is_question = keys_of(new)[0] in AUXILIARIES or "-vous" in new
        # French repeats "de" before each verb, and a mark that is not the request's own cannot be changed.
        if mark not in (".", "?") or (new.endswith(" de") and " et " in rest):
            return None
        new = re.sub(r" de (?=[aeiouéè])", " d'", f"{new} {rest[:1]}") + rest[1:]
        ending = new + mark if is_question == (mark == "?") else new.rstrip() + ("?" if is_question else ".")
        return Splice(text.starts[first], text.ends[end - 1], ending)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment, new = revision.alignment(CONTENT), _written_at(revision, match.first, match.stop)
        if not new:
            return None if alignment.lost(match.first, match.stop) else MISS
        if keys_of(_wording(revision, self.phrases, new)) != keys_of(self.to):
            return MISS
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
    def sensitive(self) -> bool:
        return self.phrases == "soon"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.phrases, self.language)


@cache
def _pattern(phrases: str) -> re.Pattern[str]:
    return re.compile(f" (?:{'|'.join(SET_PHRASES[phrases]['patterns'])})(?= )")


@lru_cache(maxsize=len(SET_PHRASES))
def _places(text: Text, phrases: str) -> list[tuple[int, int]]:
    found = []
    for _, each in zip(range(_MOST_PLACES), _pattern(phrases).finditer(text.haystack), strict=False):
        first = text.haystack.count(" ", 0, each.start())
        stop = first + each[0].count(" ")
        if text.touches_protected(0, first) and text.keys[first:stop] != each[0].split():
            continue  # A piece of code, with spaces in it, has put the count out.
        low, high = text.sentence_around(first)
        if stop + 2 < high and first == low if SET_PHRASES[phrases].get("opens") else low < first < stop <= high:
            found.append((first, stop))
    return found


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
