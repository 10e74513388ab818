"""What the kinds about the whole value of a field share."""

from __future__ import annotations

from abc import abstractmethod
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, require, whole_field
from athena.checks.draft import COPY_FIELDS, SUBJECT, Draft, Revision
from athena.checks.records import label_of
from athena.checks.values import CONTENT

_LONGEST_VALUE = 300


@dataclass(frozen=True, kw_only=True)
class FieldCheck(Check):
    field: str

    @abstractmethod
    def wanted(self, draft: Draft) -> str | None:
        """The value that the field should have, or None where the rule does not apply."""

    def check_params(self) -> None:
        require(self.field not in (CONTENT, *COPY_FIELDS), "field must be the subject or a property of a record")

    def matches(self, draft: Draft) -> list[Match]:
        value = draft.value(self.field)
        wanted = self.wanted(draft) if len(value) <= _LONGEST_VALUE else None
        return [] if wanted is None or wanted == value else [Match(0, len(value), wanted)]

    def obeys(self, draft: Draft) -> bool:
        return bool(draft.value(self.field))

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        is_hit = self.is_wanted(revision.after.value(self.field).strip(), self.wanted(revision.before) or "")
        return whole_field(revision, self.field) if is_hit else MISS

    def is_wanted(self, value: str, wanted: str) -> bool:
        return value == wanted

    @property
    def fills_area(self) -> bool:
        return True

    @property
    def label(self) -> str:
        return "the subject" if self.field == SUBJECT else label_of(self.field)

    @property
    def caution(self) -> str:
        return "" if self.field == SUBJECT else "This changes the record."
