"""The names by which a draft may address its recipients."""

from __future__ import annotations

from athena.checks.values import Context
from athena.text.lexicon import NAME_LINKS, NOBODY
from athena.text.names import SUFFIXES, Addressee, display_words, split_title
from athena.text.tokens import is_unspaced


def known_names(context: Context) -> frozenset[str]:
    """Lower-case words that name a recipient."""
    names = [display_words(person.name) for person in context.to[:20]]
    names += [split_title(name).name.split() for name in context.called.values()]
    given = {name[0].lower() for name in names if name and name[0].istitle()}
    return frozenset(word.lower() for name in names for word in name) - (NAME_LINKS - given)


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
    if not source.title and not NOBODY.isdisjoint(source.name.lower().split()):
        return {"name": source.name}
    source = Addressee(source.title, " ".join(_without_suffix(source.name.split())))
    displays = {person.name: _without_suffix(display_words(person.name)) for person in context.to[:20] if person.name}
    shown = next((name for name, words in displays.items() if set(source.name.split()) <= set(words)), "")
    display, family = displays.get(shown, []), shown.partition(",")[0].strip("\"' ") * ("," in shown)
    slots = {"name": str(addressed if addressed.name else called)} | _parts(source, display, family) | titled
    if display and called.title and called.name in display:
        slots.setdefault("title", called.title)
    if display and _is_nickname(called, display):
        slots["first"] = called.name
    return slots


def _is_nickname(called: Addressee, display: list[str]) -> bool:
    if called.title or len(called.name.split()) != 1 or is_unspaced(called.name):
        return False
    return called.name.lower() not in map(str.lower, display)


def _without_suffix(words: list[str]) -> list[str]:
    return [word for word in words if word.lower() not in SUFFIXES] or words


def _parts(source: Addressee, display: list[str], family: str) -> dict[str, str]:
    """`family` is what a display name has before its comma."""
    words = display if len(display) > 1 else source.name.split()
    parts = {"title": source.title} if source.title else {}
    # With nothing else to go by, "Ms García López" may be two surnames.
    is_unknown = source.title and len(display) < 2
    if len(words) > 1 and not is_unknown and words[0] not in NAME_LINKS:
        first, last = words[0], _family_name(source, words, family)
        if is_unspaced(first):
            first, last = words[-1], first
        parts |= {"full": " ".join(words)} | ({"last": last} if last else {})
        given = source.name.split()
        if not source.title and 1 < len(given) < len(words) and words[: len(given)] == given:
            first = source.name  # As in "Mary Jane".
        # "Mr. Wang" is no given name, though "Wang Xiaoming" begins with it.
        is_unsure = first.endswith(".") or (source.title and given == [first] and last != first)
        return parts if is_unsure else parts | {"first": first}
    return parts | {"last" if source.title or is_unspaced(source.name) else "first": source.name}


def _family_name(source: Addressee, words: list[str], family: str) -> str:
    """Empty where nothing tells a middle name from a first surname, as in "Helena Bonham Carter"."""
    known = [name.split() for name in (family, source.name * bool(source.title))]
    starts = [len(words) - len(name) for name in known if 0 < len(name) < len(words) and words[-len(name) :] == name]
    starts += [at for at, word in enumerate(words) if at and word.lower() in NAME_LINKS and not _is_an_initial(word)]
    if all(map(_is_an_initial, words[1:-1])):
        starts.append(len(words) - 1)
    return " ".join(words[min(starts) :]) if starts else ""


def _is_an_initial(word: str) -> bool:
    return len(word.rstrip(".")) == 1 and word.isupper()
