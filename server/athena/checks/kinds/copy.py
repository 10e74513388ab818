"""Someone whom the person puts in copy, or takes out."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, WHOLE, Check, Fate, Match, Suggestion, require
from athena.checks.draft import COPY_FIELDS, Draft, Revision
from athena.text.addresses import ADDRESS

_ENTRY = re.compile(r'(?:"[^"]{0,100}"|[^,;\s])(?:"[^"]{0,100}"|[^,;])*')


@dataclass(frozen=True, kw_only=True)
class Copy(Check):
    field: str = "cc"
    address: str
    remove: bool = False

    name = "copy"
    help = 'Adds an address to the field "cc" or "bcc", or with remove: true takes it out.'
    example = {"address": "legal@acme.example"}
    caution = "This changes who gets the mail."

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field in (name for name in COPY_FIELDS if name in revision.changed):
            old, new = map(_addresses, revision.values(field))
            yield from (Suggestion(cls(field=field, address=a), "", a) for a in sorted(new - old)[:5])
            yield from (Suggestion(cls(field=field, address=a, remove=True), a, "") for a in sorted(old - new)[:5])

    def check_params(self) -> None:
        require(self.field in COPY_FIELDS, 'field must be "cc" or "bcc"')
        require(ADDRESS.fullmatch(self.address), "address must be one mail address")

    def matches(self, draft: Draft) -> list[Match]:
        value, address = draft.value(self.field), self.address.lower()
        if self.remove:
            return self._removal(value) if address in _addresses(value) else []
        written_to = {person.address.lower() for person in draft.context.to}
        if not draft.is_mail or address in written_to.union(*(_addresses(draft.value(name)) for name in COPY_FIELDS)):
            return []
        end = len(value.rstrip(" ,;"))
        return [Match(end, end, f", {self.address}" if end else self.address)]

    def _removal(self, value: str) -> list[Match]:
        entries = list(_ENTRY.finditer(value))
        for index, entry in enumerate(entries):
            if _addresses(entry[0]) == {self.address.lower()}:
                if index:
                    return [Match(entries[index - 1].end(), entry.end(), "")]
                return [Match(entry.start(), entries[1].start() if len(entries) > 1 else len(value), "")]
        return []

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        return WHOLE if (self.address.lower() in _addresses(revision.after.value(self.field))) != self.remove else MISS

    def sentence(self) -> str:
        copy = "copy" if self.field == "cc" else "blind copy"
        return f"Take {self.address} out of {copy}" if self.remove else f"Put {self.address} in {copy}"

    @property
    def area(self) -> str:
        return f"#{self.field} {self.address.lower()}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.address.lower())

    @property
    def adds(self) -> bool:
        return not self.remove


def _addresses(value: str) -> set[str]:
    return set(ADDRESS.findall(value.lower()))
