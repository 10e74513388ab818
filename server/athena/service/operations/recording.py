"""Taking in events."""

from __future__ import annotations

from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from athena.capture.recording import record, turned_away
from athena.model.base import Identifier, Record
from athena.model.errors import AthenaError
from athena.model.evidence import Event
from athena.service.background import in_turns
from athena.service.decoding import decode, validate
from athena.service.dispatch import dispatch
from athena.service.table import OWNER, OWNER_AND_PAGE, Call, operation
from athena.store import audit, seal_keys


class Receipt(Record):
    instance_id: str | None
    duplicate: bool
    probe: None = None


class Sealed(Record):
    v: Literal[1]
    key_id: Identifier
    sealed: str
    late: bool = False


class _Unsealed(Record):
    op: Literal["record", "outcome", "baseline.put", "baseline.drop"]
    params: dict[str, Any]


class EventBatch(Record):
    events: Annotated[list[Any], Field(max_length=1_000)]
    dry_run: bool = False


class SkippedEvent(Record):
    index: int
    cause: str


class BatchReceipt(Record):
    imported: int
    duplicates: int
    skipped: list[SkippedEvent]


@operation("record", OWNER_AND_PAGE, "records")
def record_event(call: Call, params: Event) -> Receipt:
    """Stores an event as an instance, and answers once it is durable. The same `eventId` twice is one instance."""
    recorded = record(call.store, params, call.audience, call.now)
    return Receipt(instance_id=recorded.instance_id, duplicate=recorded.duplicate)


@operation("outbox.deliver", OWNER_AND_PAGE, "records")
async def deliver(call: Call, params: Sealed) -> BaseModel:
    """Opens an entry of the extension's outbox, runs the request in it as `page`, and gives its result."""
    request = validate(_Unsealed, decode(seal_keys.unseal(call.store, params.key_id, params.sealed)))
    late = {"late": True} if params.late and request.op == "record" else {}
    return await dispatch(call.runtime, request.op, "page", request.params | late)


@operation("events.import", OWNER, "records")
async def import_events(call: Call, params: EventBatch) -> BatchReceipt:
    """Stores a batch of events, asking no questions. A bad event is skipped, with its cause."""
    store, skipped = call.store, []
    seen: set[str] = set()

    def take(numbered: tuple[int, Any]) -> None:
        try:
            event = validate(Event, numbered[1])
        except AthenaError as error:
            skipped.append(SkippedEvent(index=numbered[0], cause=error.message))
            return
        known = (
            turned_away(store, event, call.audience)
            if params.dry_run
            else record(store, event, call.audience, call.now)
        )
        if known and known.instance_id is None and not known.duplicate:
            skipped.append(SkippedEvent(index=numbered[0], cause="Your settings exclude it from capture."))
        elif not (known and known.duplicate):
            seen.add(event.event_id)

    await in_turns(store, enumerate(params.events), take)
    if seen and not params.dry_run:
        with store.transaction():
            audit.add(store, call.audience, "events.import", instances=len(seen))
    return BatchReceipt(imported=len(seen), duplicates=len(params.events) - len(seen) - len(skipped), skipped=skipped)
