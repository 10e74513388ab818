"""The JSON Schemas of the operations."""

from __future__ import annotations

from typing import Any

from pydantic import BaseModel, TypeAdapter

from athena.model.base import Audience, Identifier, Record
from athena.model.errors import not_found
from athena.service.table import OWNER, Call, Effect, operation, operations


class SchemaQuery(Record):
    op: Identifier


class OperationSchema(Record):
    summary: str
    audiences: list[Audience]
    effect: Effect
    params: dict[str, Any]
    result: dict[str, Any]


@operation("schema", OWNER, "reads", needs_store=False)
async def schema(call: Call, params: SchemaQuery) -> OperationSchema:
    """The JSON Schemas of one operation's parameters and result."""
    described = operations().get(params.op)
    if described is None:
        raise not_found("operation")
    is_any_record = described.result is BaseModel
    return OperationSchema(
        summary=described.summary,
        audiences=list(described.audiences),
        effect=described.effect,
        params=described.params.model_json_schema(),
        result={"type": "object"} if is_any_record else TypeAdapter(described.result).json_schema(mode="serialization"),
    )
