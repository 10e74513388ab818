"""The layout that the person gives a telephone number, or another run of digits."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks.base import Suggestion, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.fields import FieldCheck

_DIGITS_AND_MARKS = re.compile(r"[0-9 ()+./,-]{4,30}")
_NOT_A_DIGIT = re.compile(r"[^0-9]")


@dataclass(frozen=True, kw_only=True)
class DigitFormat(FieldCheck):
    layout: str
    skip: str = ""

    name = "digits"
    help = "Writes a field's digits in a layout, one for each #, after dropping the leading digits `skip`."
    example = {"field": "phone", "layout": "+1 ###-###-####"}
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for field, old, new in revision.changed_values(30):
            if not (_DIGITS_AND_MARKS.fullmatch(old) and _DIGITS_AND_MARKS.fullmatch(new)):
                continue
            was, now = _NOT_A_DIGIT.sub("", old), _NOT_A_DIGIT.sub("", new)
            skip = next((n for n in range(3) if len(was) - n >= 4 and now.endswith(was[n:])), None)
            if skip is not None:
                fixed = [match.end() for match in re.finditer(r"[0-9]", new)][: len(now) - len(was) + skip]
                start = fixed[-1] if fixed else 0
                layout = new[:start] + re.sub(r"[0-9]", "#", new[start:])
                yield Suggestion(cls(field=field, layout=layout, skip=was[:skip]), old, new)

    def check_params(self) -> None:
        super().check_params()
        require("#" in self.layout, "layout must have a # for each digit")

    def wanted(self, draft: Draft) -> str | None:
        value = draft.value(self.field)
        digits = _NOT_A_DIGIT.sub("", value)
        if not _DIGITS_AND_MARKS.fullmatch(value) or not digits.startswith(self.skip):
            return None
        if len(digits) - len(self.skip) != self.layout.count("#") or re.fullmatch(
            re.escape(self.layout).replace(r"\#", r"\d"), value
        ):
            return None
        remaining = iter(digits[len(self.skip) :])
        return "".join(next(remaining) if character == "#" else character for character in self.layout)

    def sentence(self) -> str:
        return f"Write {self.label} as {quoted(self.layout)}"

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.skip, self.layout.count("#"))
