"""What all records share: camelCase JSON, times, ids, zones and audiences."""

from __future__ import annotations

from collections.abc import Callable
from datetime import UTC, datetime
from typing import Annotated, Literal

from pydantic import AwareDatetime, BaseModel, ConfigDict, StringConstraints, WrapValidator
from pydantic.alias_generators import to_camel
from ulid import ULID

Audience = Literal["owner", "page", "agent"]
Visibility = Literal["user_private_raw", "user_private", "derived", "workspace"]

DAY = 86_400.0


class Record(BaseModel):
    """Ignores fields that it does not know, so that a newer sensor's events are still taken."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        populate_by_name=True,
        serialize_by_alias=True,
        frozen=True,
        allow_inf_nan=False,
        defer_build=True,
    )


class StrictRecord(Record):
    """Refuses unknown fields. For requests in which a misspelt field would do harm."""

    model_config = ConfigDict(extra="forbid")


class Nothing(Record):
    """The parameters or result of an operation that has none."""


def _within_reckoning(given: object, parse: Callable[[object], datetime]) -> datetime:
    """Bounds what callers send, with room to spare for the times that Athena works out from it."""
    time = parse(given)
    if not isinstance(given, datetime) and not 1971 <= time.year <= 2999:
        raise ValueError("the year must be from 1971 to 2999")
    return time


Time = Annotated[AwareDatetime, WrapValidator(_within_reckoning)]
Identifier = Annotated[str, StringConstraints(min_length=1, max_length=1_000)]
Line = Annotated[str, StringConstraints(max_length=2_000)]
Prose = Annotated[str, StringConstraints(max_length=65_536)]
Domain = Annotated[str, StringConstraints(max_length=200, pattern=r"^[\w -]+(\.[\w -]+)*$")]


def new_id(prefix: str) -> str:
    return f"{prefix}_{ULID()}"


def as_time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def as_optional_time(seconds: float | None) -> datetime | None:
    return None if seconds is None else as_time(seconds)
