"""Takes a batch of entries in turns, and notes each one that is refused."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from athena.model.base import Record
from athena.model.errors import AthenaError
from athena.service.background import in_turns
from athena.store.connection import Store

_Result = TypeVar("_Result")


class SkippedEvent(Record):
    index: int
    cause: str


async def take_each(
    store: Store, entries: Iterable[Any], take: Callable[[Any], _Result]
) -> tuple[list[_Result], list[SkippedEvent]]:
    results, skipped = [], []

    def attempt(numbered: tuple[int, Any]) -> None:
        try:
            results.append(take(numbered[1]))
        except AthenaError as error:
            skipped.append(SkippedEvent(index=numbered[0], cause=error.message))

    await in_turns(store, enumerate(entries), attempt)
    return results, skipped
