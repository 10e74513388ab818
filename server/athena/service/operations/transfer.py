"""Import and export."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

from pydantic import Field, RootModel

from athena.capture.recording import turned_away
from athena.capture.transfer import SavedEvent, as_line, restore_event, saved_event
from athena.model.base import Record
from athena.model.errors import AthenaError
from athena.model.paging import Page, PageQuery, page_of
from athena.model.settings import Settings
from athena.rules.book import rule_book
from athena.rules.transfer import SavedRule, is_settled, is_worth_saving, restore_rule, saved_rule
from athena.service.background import in_turns
from athena.service.decoding import validate
from athena.service.operations.recording import SkippedEvent
from athena.service.operations.settings import set_settings
from athena.service.table import OWNER, Call, operation
from athena.store import audit, instances, meta

Entries = Annotated[list[Any], Field(max_length=1_000)]


class EventBatch(Record):
    events: Entries
    dry_run: bool = False


class SavedBatch(Record):
    records: Entries
    dry_run: bool = False


class SavedSettings(Record):
    athena: Literal["settings"]
    settings: Settings


class BatchReceipt(Record):
    imported: int
    duplicates: int
    skipped: list[SkippedEvent]


class ExportLine(RootModel[dict[str, Any]]):
    pass


async def _take_batch(
    call: Call, op: str, entries: list[Any], dry_run: bool, take: Callable[[Any], bool]
) -> BatchReceipt:
    """`take` says whether an entry was new. One that it refuses is skipped."""
    new, skipped = [], []

    def attempt(numbered: tuple[int, Any]) -> None:
        try:
            new.append(take(numbered[1]))
        except AthenaError as error:
            skipped.append(SkippedEvent(index=numbered[0], cause=error.message))

    await in_turns(call.store, enumerate(entries), attempt)
    if any(new) and not dry_run:
        with call.store.transaction():
            audit.add(call.store, call.audience, op, records=sum(new))
    return BatchReceipt(imported=sum(new), duplicates=len(new) - sum(new), skipped=skipped)


@operation("events.import", OWNER, "records")
async def import_events(call: Call, params: EventBatch) -> BatchReceipt:
    """Stores a batch of events, asking no questions. A bad event is skipped, with its cause."""
    store, seen = call.store, set()

    def take(entry: Any) -> bool:
        event = validate(SavedEvent, entry)
        known = turned_away(store, event, event.audience) if params.dry_run else restore_event(store, event, call.now)
        if known and known.instance_id is None and not known.duplicate:
            raise AthenaError("conflict", "Your settings exclude it from capture.")
        is_new = not (known and known.duplicate) and (event.audience, event.event_id) not in seen
        seen.add((event.audience, event.event_id))
        return is_new

    return await _take_batch(call, "events.import", params.events, params.dry_run, take)


@operation("saved.import", OWNER, "records")
async def import_saved(call: Call, params: SavedBatch) -> BatchReceipt:
    """Restores what `export.saved` gave, once the events are learned from. What was decided or set here stands."""
    if not params.dry_run:
        await call.runtime.learning.wait()

    def take(entry: Any) -> bool:
        kind = entry.get("athena") if isinstance(entry, dict) else None
        if not isinstance(kind, str) or kind not in _RESTORERS:
            raise AthenaError("bad_request", f"`athena` must be one of {', '.join(_RESTORERS)}.")
        with call.store.transaction():
            return _RESTORERS[kind](call, entry, params.dry_run)

    return await _take_batch(call, "saved.import", params.records, params.dry_run, take)


def _restore_rule(call: Call, entry: Any, dry_run: bool) -> bool:
    saved = validate(SavedRule, entry)
    if is_settled(call.store, saved):
        return False
    if not dry_run:
        restore_rule(call.store, saved, call.now)
    return True


def _restore_settings(call: Call, entry: Any, dry_run: bool) -> bool:
    given = validate(SavedSettings, entry).settings.model_dump(exclude_defaults=True)
    unset = {name: given[name] for name in given.keys() - meta.settings(call.store).model_dump(exclude_defaults=True)}
    if unset and not dry_run:
        set_settings(call, validate(Settings, unset))
    return bool(unset)


_RESTORERS: dict[str, Callable[[Call, Any, bool], bool]] = {"rule": _restore_rule, "settings": _restore_settings}


@operation("export.events", OWNER, "notes")
def export_events(call: Call, params: PageQuery) -> Page[ExportLine]:
    """Every event, whole, in the order of arrival, as `events.import` takes it."""
    if params.cursor is None:
        audit.add(call.store, call.audience, "export", instances=instances.count(call.store))
    found = instances.oldest_first(call.store, params.position(0), params.limit + 1)
    return page_of(
        ((str(each.seq), ExportLine(as_line(saved_event(call.store, each)))) for each in found), params.limit
    )


@operation("export.saved", OWNER, "reads")
def export_saved(call: Call, params: PageQuery) -> Page[ExportLine]:
    """What the events alone would not bring back: the owner's rules, decisions and settings."""
    start = params.position(0)
    records = enumerate(list(_saved_records(call))[start:], start + 1)
    lines = ((str(number), ExportLine(each.model_dump(mode="json", exclude_defaults=True))) for number, each in records)
    return page_of(lines, params.limit)


def _saved_records(call: Call) -> Iterator[Record]:
    store = call.store
    yield from (saved_rule(store, rule) for rule in rule_book(store).all() if is_worth_saving(store, rule))
    if meta.settings(store) != Settings():
        yield SavedSettings(athena="settings", settings=meta.settings(store))
