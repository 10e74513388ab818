"""Pages of lists, each small enough for one native message."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Generic, TypeVar

from pydantic import BaseModel, Field

from athena.model.base import Identifier, Record
from athena.model.errors import AthenaError

PAGE_BYTES = 900_000

Item = TypeVar("Item")
_Listed = TypeVar("_Listed", bound=BaseModel)


class PageQuery(Record):
    cursor: Identifier | None = None
    limit: int = Field(default=100, ge=1, le=10_000)

    def position(self, default: int) -> int:
        """The cursor of a list that counts its rows."""
        if self.cursor is None:
            return default
        if not (self.cursor.isascii() and self.cursor.isdecimal() and len(self.cursor) < 18):
            raise AthenaError("bad_request", "cursor: pass the `next` of the page before, unchanged.")
        return int(self.cursor)


class Page(Record, Generic[Item]):
    items: list[Item]
    next: str | None = None


def json_size(record: BaseModel) -> int:
    return len(record.__pydantic_serializer__.to_json(record))


def page_of(rows: Iterable[tuple[str, _Listed]], limit: int) -> Page[_Listed]:
    """Takes records, each with the cursor that resumes after it, until the page is full."""
    items: list[_Listed] = []
    size, resume = 0, None
    for cursor, record in rows:
        size += json_size(record) + 1
        if items and (len(items) == limit or size > PAGE_BYTES):
            return Page(items=items, next=resume)
        items.append(record)
        resume = cursor
    return Page(items=items)
