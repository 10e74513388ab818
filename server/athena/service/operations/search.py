"""Finding records by their words."""

from __future__ import annotations

from pydantic import Field

from athena.knowledge.reader import Reader
from athena.knowledge.searching import search
from athena.model.base import Time
from athena.model.knowledge import Hit
from athena.model.paging import Page, PageQuery, page_of
from athena.model.refs import Lane
from athena.service.operations.semantic import index_meanings
from athena.service.table import OWNER_AND_AGENT, Call, operation


class SearchQuery(PageQuery):
    query: str
    lane: Lane | None = None
    limit: int = Field(default=20, ge=1, le=10_000)
    as_of: Time | None = None


def reader_of(call: Call, as_of: Time | None = None) -> Reader:
    return Reader(call.store, call.audience, as_of.timestamp() if as_of else call.now)


@operation("search", OWNER_AND_AGENT, "reads")
def search_records(call: Call, params: SearchQuery) -> Page[Hit]:
    """Records that hold any of the query's words, the best first. The query is plain text, of any length."""
    index_meanings(call.runtime)
    return page_of(search(reader_of(call, params.as_of), params.query, params.lane, params.position(0)), params.limit)
