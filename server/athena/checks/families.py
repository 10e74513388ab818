"""Word families: words and clauses that a person treats alike. Each is a data file, of one of a few sorts."""

from __future__ import annotations

import re
import tomllib
from collections.abc import Collection, Iterator
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from athena.checks.placings import PLACINGS, FamilyMember
from athena.text import grammar
from athena.text.tokens import Text, keys_of

_FOLDER = Path(__file__).with_name("word_families")
_MOST_TOKENS, _REACH = 4000, 40
_PREFIX = re.compile(r"(?:mis|un|re|non|pre|over|under|de)(?=\S{5})")
_PREFIXED = re.compile(rf" ({_PREFIX.pattern}\S+)")


@cache
def family_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _FOLDER.glob("*.toml")))


@cache
def word_family(family_id: str) -> WordFamily:
    return WordFamily(tomllib.loads((_FOLDER / f"{family_id}.toml").read_text(encoding="utf-8")))


class WordFamily:
    def __init__(self, data: dict[str, Any]) -> None:
        self.rule: str = data["rule"]
        self.sort: str = data["sort"]
        self.also_called: list[str] = data["also_called"]
        self.languages: tuple[str, ...] = ("", "en", *data.get("languages", ()))
        self.caution: str = data.get("caution", "")
        self.everyday = frozenset(data.get("everyday", "").split())
        self._data = data

    @property
    def cuts(self) -> bool:
        return self.sort not in ("swap", "synonym", "spelling", "number", "advice", "errand")

    def find(self, text: Text) -> list[FamilyMember]:
        found: list[FamilyMember] = []
        for member in self._patterned(text) if "pattern" in self._data else self._listed(text):
            if found and member.first < found[-1].stop:
                continue
            if self.fits(text, member) and (placed := self.placed(text, member)):
                found.append(placed)
        return found

    def placed(self, text: Text, member: FamilyMember) -> FamilyMember | None:
        """The member with all that goes with it, unless its sentence needs it, or it is in someone else's words."""
        if self.is_needed(text, member) or text.is_quoted(member.first) or _is_in_a_name(text, member):
            return None
        placed = PLACINGS[self.sort](self, text, member)
        return None if placed and text.touches_protected(placed.first, placed.stop) else placed

    def is_needed(self, text: Text, member: FamilyMember) -> bool:
        """By the family's `unless`, which reads the sentence with the member in «»."""
        if "unless" not in self._data:
            return False
        low, high = text.sentence_around(member.first)
        parts = ((max(low, member.first - _REACH), member.first), member[:2], (member.stop, high))
        before, own, after = (" ".join(text.keys[first : min(stop, first + _REACH)]) for first, stop in parts)
        return self._unless.search(f" {before} «{own}» {after} ".replace("  ", " ")) is not None

    @cached_property
    def _unless(self) -> re.Pattern[str]:
        return re.compile("|".join(self._data["unless"]))

    def lists(self, phrase: str) -> bool:
        """Whether some wording is an aside, adjective or run-up of this family. A run-up's "that" is part of it."""
        words = " ".join(keys_of(phrase))
        if self.sort == "run_up":
            return (
                words.endswith((" that", " que", " dass"))
                and (m := self._pattern.match(f"{words} ")) is not None
                and m[0] == words
            )
        return self.sort in ("aside", "adjective") and words in self._wordings

    def swaps(self, phrase: str, to: str) -> bool:
        """Whether a phrase is one of its synonyms, or is swapped for the same words."""
        own = self._wordings.get(phrase.lower()) if self.sort in ("swap", "synonym") else None
        return own is not None and (self.sort == "synonym" or own.lower() == to.lower())

    def may_be_among(self, keys: Collection[str]) -> bool:
        """False only if none of these tokens can be part of a member."""
        if "pattern" in self._data:
            return len(keys) > 1
        return not self._tokens.isdisjoint(keys) or (self.sort == "spelling" and any(map(_PREFIX.match, keys)))

    @cached_property
    def _tokens(self) -> frozenset[str]:
        return self.openers.union(*(keys for phrases in self._phrases.values() for keys, _ in phrases))

    @cached_property
    def words(self) -> frozenset[str]:
        """The listed members that are one word."""
        listed = (word for part in ("members", "verbs") for word in _entries(self._data.get(part, "")))
        return frozenset(filter(str.isalpha, listed))

    @cached_property
    def verbs_by_gerund(self) -> dict[str, str]:
        return {grammar.inflections(word)["ing"]: word for word in self.words}

    @cached_property
    def clauses(self) -> frozenset[str]:
        """The members that lead into a clause, as "I think" does."""
        return frozenset(_entries(self._data.get("clauses", "")))

    @cached_property
    def set_off(self) -> frozenset[str]:
        """The members that mean something else where no comma stands beside them."""
        return frozenset(_entries(self._data.get("set_off", "")))

    @cached_property
    def prefixes(self) -> frozenset[str]:
        return frozenset(self._data.get("prefixes", ()))

    @cached_property
    def _wordings(self) -> dict[str, str]:
        wordings = _spellings(reverse="reversed" in self._data) if self.sort == "spelling" else {}
        for old, new in _entries(self._data.get("verbs", "")).items():
            forms = zip(grammar.inflections(old).values(), grammar.inflections(new).values(), strict=True)
            wordings |= dict(forms)
        return wordings | _entries(self._data["members"]) | dict.fromkeys(self.clauses, "")

    @cached_property
    def _phrases(self) -> dict[str, list[tuple[list[str], str]]]:
        """The members of several tokens by their first, the longest first."""
        found: dict[str, list[tuple[list[str], str]]] = {}
        for name in sorted((name for name in self._wordings if " " in name or "-" in name), key=len, reverse=True):
            keys = keys_of(name)
            found.setdefault(keys[0], []).append((keys, name))
        return found

    @cached_property
    def openers(self) -> frozenset[str]:
        """The first token of each member."""
        return frozenset((*self._wordings, *self._phrases))

    def _listed(self, text: Text) -> Iterator[FamilyMember]:
        wordings, phrases, keys = self._wordings, self._phrases, text.keys[:_MOST_TOKENS]
        present = set(self.openers.intersection(keys))
        if self.sort == "spelling":
            present.update(_PREFIXED.findall(text.haystack))
        for index, key in [(index, key) for index, key in enumerate(keys) if key in present] if present else ():
            for phrase, name in phrases.get(key, ()):
                if keys[index : index + len(phrase)] == phrase:
                    yield FamilyMember(index, index + len(phrase), name, wordings[name])
            if key in wordings:
                yield FamilyMember(index, index + 1, key, wordings[key])
            elif self.sort == "spelling" and (prefix := _PREFIX.match(key)) and key[prefix.end() :] in wordings:
                yield FamilyMember(index, index + 1, key, prefix[0] + wordings[key[prefix.end() :]])

    @cached_property
    def _pattern(self) -> re.Pattern[str]:
        return re.compile(f"(?:{self._data['pattern']})(?:\\ (?:that|,|:))?(?=\\ )", re.VERBOSE)

    def _patterned(self, text: Text) -> Iterator[FamilyMember]:
        """At the start of a sentence. Advice may also follow a comma or "so"."""
        starts = {first + 2 * (text.key(first + 1) == ",") for first in text.bounds[:-1]}
        if self.sort == "advice":
            starts.update(index + 1 for key in (",", "so") for index in text.positions(key))
        for first in sorted(starts)[:200]:
            if match := self._pattern.match(" ".join(text.keys[first : first + 30])):
                yield FamilyMember(first, first + match[0].count(" ") + 1, str(match.lastgroup))

    def fits(self, text: Text, member: FamilyMember) -> bool:
        """By its neighbours."""
        left, right = (
            "0" if key[:1].isdecimal() else key for key in (text.key(member.first - 1), text.key(member.stop))
        )
        never_before, never_after, only_after = (
            self._data.get(guard, {}).get(member.name, "").split()
            for guard in ("never_before", "never_after", "only_after")
        )
        if right in never_before or left in never_after or ("*ed" in never_before and re.search("[^e]ed$", right)):
            return False
        return not only_after or left in only_after


def _is_in_a_name(text: Text, member: FamilyMember) -> bool:
    has_a_capital = member.name[:2] not in ("i", "i'", "i ") and text.word(member.first)[0].isupper()
    return has_a_capital and not text.opens_sentence(member.first)


def _entries(listed: str) -> dict[str, str]:
    pairs = (" ".join(entry.split()).partition(" > ") for entry in listed.split(",") if entry.strip())
    return {old: new for old, _, new in pairs}


def _spellings(*, reverse: bool) -> dict[str, str]:
    rows = [line.split() for line in (_FOLDER / "spellings.txt").read_text("utf-8").splitlines() if line[0] != "#"]
    return {row[1]: row[0] for row in rows if len(row) == 2} if reverse else {row[0]: row[1] for row in rows}
