"""Finds personal details in text, and takes them out."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from athena.privacy.details import Detail, DetailKind, shaped_details
from athena.privacy.names import announced_names, company_names, name_parts, possible_names
from athena.store import known_names
from athena.store.connection import Store
from athena.text.addresses import addresses_in

_TEXTS_REMEMBERED = 4_096
_LONGEST_REMEMBERED = 2_000
_SELDOM_A_WORD = 9


def has_personal_detail(store: Store, text: str) -> bool:
    """Another person's or a company's name, an address, phone, link, account number or secret."""
    people = _people(store)
    is_evident, possible, telling = (people.remembered if len(text) <= _LONGEST_REMEMBERED else _read)(text)
    return is_evident or not ((possible & people.others) | (telling & people.implied)) <= people.own


def names_the_owner(store: Store, text: str) -> bool:
    return any(part in _people(store).own for part, start, _ in possible_names(text) if text[start].isupper())


def scrub(store: Store, text: str) -> str:
    """The text with each detail replaced by its kind, as in "Hi [name],"."""
    return scrub_and_count(store, text)[0]


def scrub_and_count(store: Store, text: str) -> tuple[str, Counter[DetailKind]]:
    pieces: list[str] = []
    removed: Counter[DetailKind] = Counter()
    position, last_kind = 0, None
    for detail in sorted(_details(_people(store), text), key=lambda each: (each.start, -each.end)):
        between = text[position : detail.start]
        continues_a_name = detail.kind == last_kind == "name" and between in ("", " ", "-")
        if detail.start >= position and not continues_a_name:
            pieces += [between, f"[{detail.kind}]"]
            removed[detail.kind] += 1
            last_kind = detail.kind
        position = max(position, detail.end)
    return "".join([*pieces, text[position:]]), removed


def details_in(store: Store, text: str) -> Iterator[Detail]:
    return _details(_people(store), text)


def _details(people: _People, text: str) -> Iterator[Detail]:
    yield from shaped_details(text)
    yield from (Detail("name", start, end) for start, end in announced_names(text))
    for part, start, end in possible_names(text):
        is_known = part in people.others or (part in people.implied and _is_telling(text, start, end))
        if is_known and part not in people.own:
            yield Detail("name", start, end)


def _read(text: str) -> tuple[bool, frozenset[str], frozenset[str]]:
    """Depends on the text alone, so remembering it stays right as people become known."""
    found = list(possible_names(text))
    telling = frozenset(part for part, start, end in found if _is_telling(text, start, end))
    return any(shaped_details(text)) or any(announced_names(text)), frozenset(part for part, *_ in found), telling


def _is_telling(text: str, start: int, end: int) -> bool:
    return not text[start].islower() or end - start >= _SELDOM_A_WORD


def _company_parts(name: str) -> set[str]:
    """The first word that may be a name. The rest, as in Acme Trading, seldom says who is meant."""
    firsts = (next(filter(None, map(name_parts, each.split())), set()) for each in company_names(name))
    return set().union(*firsts)


class _People:
    """The parts of the names that the store knows. They only grow, until Forget drops the store's caches."""

    def __init__(self, store: Store) -> None:
        self.others: set[str] = set()
        self.implied: set[str] = set()
        """Companies, and the names in addresses. Many are ordinary words too."""
        self.own: set[str] = set()
        self._new_keys = known_names.keys(store)
        self.remembered = lru_cache(_TEXTS_REMEMBERED)(_read)
        self._new_names, self._new_senders = known_names.others(store), known_names.senders(store)

    def refreshed(self) -> _People:
        while self._new_names:
            self.others |= name_parts(self._new_names.pop().partition("@")[0])
        while self._new_keys:
            key = self._new_keys.pop()
            self.implied |= name_parts(key.partition("@")[0]) if "@" in key else _company_parts(key)
        while self._new_senders:
            sender = self._new_senders.pop() or ""
            for address in addresses_in(sender):
                self.own |= name_parts(address.partition("@")[0]) | name_parts(sender.rpartition("<")[0])
                self.own |= _company_parts(address.partition("@")[2])
        return self


def _people(store: Store) -> _People:
    return store.cached(_People).refreshed()
