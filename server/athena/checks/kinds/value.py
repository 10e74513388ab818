"""A field's value that the person changes to a set one, or a blank that they fill."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks.base import Fate, Match, Suggestion, quoted, require, whole_field
from athena.checks.draft import SUBJECT, Draft, Revision
from athena.checks.fields import FieldCheck


@dataclass(frozen=True, kw_only=True)
class ValueMap(FieldCheck):
    old: str | None = None
    to: str | None

    name = "value"
    help = 'Sets a field to `to` where it is `old` ("" is blank; leave it out for any value). With to: null it flags.'
    example = {"field": "source", "old": "Website", "to": "Organic"}

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, old, new in revision.changed_values():
            old, new = old.strip(), new.strip()
            is_reshaped = field == SUBJECT and not set(old.split()).isdisjoint(new.split())
            if old != new and not is_reshaped:
                is_choice = field != SUBJECT and not any(map(str.isdigit, old + new))
                yield Suggestion(cls(field=field, old=old, to=new), old, new, main=is_choice)
                yield Suggestion(cls(field=field, to=new), old, new, main=False)
                yield Suggestion(cls(field=field, old=old, to=None), old, new, main=False)

    def check_params(self) -> None:
        super().check_params()
        require(self.old != self.to, "to must differ from old")

    def wanted(self, draft: Draft) -> str | None:
        return self.to if self.old is None or draft.value(self.field).strip() == self.old else None

    def matches(self, draft: Draft) -> list[Match]:
        value = draft.value(self.field)
        if self.to is None:
            return [Match(0, len(value), None)] if value.strip() == self.old else []
        return super().matches(draft)

    def obeys(self, draft: Draft) -> bool:
        return draft.value(self.field) == self.to if self.to is not None else super().obeys(draft)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        return whole_field(revision, self.field) if self.to is None else super().fate(revision, match)

    def chance(self, revision: Revision, marks: int) -> float:
        return 0.3 if self.to is None else 0.0

    def sentence(self) -> str:
        if self.to is None:
            return f"Change {self.label} from {quoted(self.old)}" if self.old else f"Fill in {self.label}"
        if not self.to:
            return f"Clear {self.label}" + (f" where it is {quoted(self.old)}" if self.old else "")
        if self.old:
            return f"Change {self.label} from {quoted(self.old)} to {quoted(self.to)}"
        if self.old is None:
            return f"Set {self.label} to {quoted(self.to)}"
        return f"Fill a blank {self.label} with {quoted(self.to)}"

    @property
    def may_move_a_stage(self) -> bool:
        return bool(self.old and self.to)

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.old)

    @property
    def rank(self) -> float:
        return 3.5 if self.field == SUBJECT else 0.1 + 0.5 * (self.old is None)

    @property
    def is_flag(self) -> bool:
        return self.to is None
