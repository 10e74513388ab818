"""The names by which a draft may address its recipients."""

from __future__ import annotations

from athena.checks.values import Context
from athena.text.lexicon import NAME_LINKS
from athena.text.names import Addressee, display_words, split_title
from athena.text.tokens import is_unspaced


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
    titled = {"title": addressed.title} if addressed.title else {}
    if not source.name or source.several:
        return titled
    displays = [display_words(person.name) for person in context.to[:20]]
    display = next((words for words in displays if set(source.name.split()) <= set(words)), [])
    slots = {"name": str(source)} | _parts(source, display) | titled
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
        first, last = words[0], " ".join(words[_family_name_at(source, words) :])
        if is_unspaced(first):
            first, last = last, first
        parts |= {"last": last, "full": " ".join(words)}
        return parts if first.endswith(".") else parts | {"first": first}
    return parts | {"last" if source.title or is_unspaced(source.name) else "first": source.name}


def _family_name_at(source: Addressee, words: list[str]) -> int:
    """After a title, a draft names the family as it should be named, as in "Madame Le Moal" or "Sra. Ruiz Vega"."""
    links = (index for index, word in enumerate(words) if word.lower() in NAME_LINKS and len(word) > word.isupper())
    drafted = len(words) - len(source.name.split())
    is_family = source.title and drafted > 0 and words[drafted:] == source.name.split()
    return min(next(links, len(words) - 1), drafted if is_family else len(words))
