"""Refs: `athena://<lane>/<id>`, where a source's may end in a range of lines."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import Literal, cast

from athena.model.errors import AthenaError

Lane = Literal["instance", "hypothesis", "object", "source"]

_REF = re.compile(r"athena://(instance|hypothesis|object|source)/([\w-]{1,80})(?:#L(\d{1,9})(?:-L?(\d{1,9}))?)?")


@dataclass(frozen=True)
class Ref:
    lane: Lane
    id: str
    lines: tuple[int, int] | None = None

    def __str__(self) -> str:
        lines = f"#L{self.lines[0]}-{self.lines[1]}" if self.lines else ""
        return f"athena://{self.lane}/{self.id}{lines}"

    @classmethod
    def parse(cls, text: str) -> Ref:
        found = _REF.fullmatch(text)
        if not found:
            raise AthenaError("bad_request", "A ref looks like athena://<instance|hypothesis|object|source>/<id>.")
        lane, record_id, first, last = found.groups()
        lines = (int(first), int(last or first)) if first else None
        if lines and (lane != "source" or not 1 <= lines[0] <= lines[1]):
            raise AthenaError("bad_request", "Only a source's ref takes lines, from first to last, as in #L10-40.")
        return cls(cast("Lane", lane), record_id, lines)


def rule_ref(rule_id: str) -> str:
    return str(Ref("hypothesis", rule_id))


def instance_ref(instance_id: str) -> str:
    return str(Ref("instance", instance_id))
