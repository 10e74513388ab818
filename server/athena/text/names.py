"""Whom a greeting addresses, and the ways of writing that name."""

from __future__ import annotations

from dataclasses import dataclass

from athena.text.lexicon import TITLES, words_in

SUFFIXES = words_in("jr jr. sr sr. jnr snr ii iii iv")
_CONJUNCTIONS = frozenset({"and", "&", "und", "et", "y"})


@dataclass(frozen=True)
class Addressee:
    title: str = ""
    name: str = ""

    def __str__(self) -> str:
        return f"{self.title} {self.name}".strip()

    @property
    def several(self) -> bool:
        return "," in self.name or not _CONJUNCTIONS.isdisjoint(self.name.lower().split())


def is_title(word: str) -> bool:
    return word.rstrip(".").lower() in TITLES


def split_title(text: str) -> Addressee:
    words = text.split()
    count = next((i for i, word in enumerate(words) if not is_title(word)), len(words))
    return Addressee(" ".join(words[:count]), " ".join(words[count:]))


def display_words(name: str | None) -> list[str]:
    """The words of a recipient's display name, given name first. An address is no name."""
    if not name or "@" in name or len(name) > 80:
        return []
    family, comma, given = name.split("(")[0].strip("\"' ").partition(",")
    return split_title(f"{given} {family}" if comma else family).name.split()
