"""Sends a record that is too big for one message as pages of parts.

To join the parts, merge their objects, and concatenate the strings and lists that meet at the same key.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from athena.model.paging import PAGE_BYTES, Page, PageQuery, json_size

# A character takes at most six bytes in JSON.
_CHARACTERS = PAGE_BYTES // 7


def whole_or_part(record: BaseModel, query: PageQuery) -> BaseModel:
    if query.cursor is None and json_size(record) <= PAGE_BYTES:
        return record
    parts, index = list(_parts(record.model_dump(mode="json"))), query.position(0)
    return Page[Any](items=parts[index : index + 1], next=str(index + 1) if index + 1 < len(parts) else None)


def _size(value: Any) -> int:
    return len(to_json(value))


def _parts(value: Any) -> Iterator[Any]:
    if _size(value) <= PAGE_BYTES // 2:
        yield value
    elif isinstance(value, str):
        yield from (value[start : start + _CHARACTERS] for start in range(0, len(value), _CHARACTERS))
    elif isinstance(value, dict):
        pieces = ((name, part) for name, member in value.items() for part in _parts(member))
        yield from (dict(group) for group in _grouped(pieces))
    else:
        yield from ([item for _, item in group] for group in _grouped(enumerate(value)))


def _grouped(pieces: Iterator[tuple[Any, Any]]) -> Iterator[list[tuple[Any, Any]]]:
    group: dict[Any, Any] = {}
    size = 0
    for name, piece in pieces:
        piece_size = _size(name) + _size(piece) + 2
        if group and (name in group or size + piece_size > PAGE_BYTES):
            yield list(group.items())
            group, size = {}, 0
        group[name] = piece
        size += piece_size
    yield list(group.items())
