"""Whom a greeting addresses, and the ways of writing that name."""

from __future__ import annotations

from dataclasses import dataclass

from athena.learning.text.lexicon import NAME_LINKS, TITLES
from athena.learning.text.tokens import is_unspaced
from athena.learning.values import Context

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


def known_names(context: Context) -> frozenset[str]:
    """Lower-case words that name a recipient."""
    words = [word for person in context.to[:20] for word in display_words(person.name)]
    words += [word for name in context.called.values() for word in split_title(name).name.split()]
    return frozenset(word.lower() for word in words) - NAME_LINKS


def name_slots(addressed: Addressee, context: Context) -> dict[str, str]:
    """The slots first, last, full, title and name, as far as they are certain.

    The name comes from the draft or from what the person called the recipient before. A display name only
    completes a name that one of those gave.
    """
    if addressed.several:
        plain = not addressed.title and len(addressed.name.split()) == 3
        return {"name": str(addressed)} | ({"first": addressed.name} if plain else {})
    alone = context.to[0] if len(context.to) == 1 else None
    called = split_title(context.called.get(alone.address.lower(), "")) if alone else Addressee()
    source = addressed if addressed.name else called
    if not source.name or source.several:
        return {}
    displays = [display_words(person.name) for person in context.to[:20]]
    display = next((words for words in displays if set(source.name.split()) <= set(words)), [])
    slots = {"name": str(source)} | _parts(source, display)
    if display and called.title and called.name in display:
        slots.setdefault("title", called.title)
    if display and _is_nickname(called, display):
        slots["first"] = called.name
    return slots


def _is_nickname(called: Addressee, display: list[str]) -> bool:
    if called.title or len(called.name.split()) != 1 or is_unspaced(called.name):
        return False
    return called.name.lower() not in map(str.lower, display)


def _parts(source: Addressee, display: list[str]) -> dict[str, str]:
    words = display if len(display) > 1 else source.name.split()
    parts = {"title": source.title} if source.title else {}
    if len(words) > 1 and words[0].lower() not in NAME_LINKS:
        family = next((i for i, word in enumerate(words) if word in NAME_LINKS), len(words) - 1)
        first, last = words[0], " ".join(words[family:])
        if is_unspaced(first):
            first, last = last, first
        parts |= {"last": last, "full": " ".join(words)}
        return parts if first.endswith(".") else parts | {"first": first}
    return parts | {"last" if source.title or is_unspaced(source.name) else "first": source.name}
