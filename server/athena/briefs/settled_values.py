"""No fix moves a record to a later stage, or moves a date or stage that the person has set on it."""

from __future__ import annotations

from dataclasses import replace

from athena.checks.kinds.date import same_day
from athena.checks.records import is_record_work
from athena.checks.stages import is_stage, moves_back
from athena.checks.values import Advice, Fields
from athena.store import instances
from athena.store.connection import Store

_SAVES_READ = 200


def without_settled(store: Store, domain: str, thread: str | None, draft: Fields, advice: Advice) -> Advice:
    moving = [fix for fix in advice.edits if fix.repeats or is_stage(fix.field)]
    if not (moving and is_record_work(domain)):
        return advice
    chosen: dict[str, str] = {}
    for save in reversed(instances.of_record(store, thread, _SAVES_READ) if thread else []):
        if (before := save.event.before) and (after := save.event.after):
            chosen |= {name: value for name, value in after.fields.items() if value != before.fields.get(name)}
    settled = [fix for fix in moving if fix.field in chosen and _is_same(chosen[fix.field], draft.get(fix.field, ""))]
    settled += [
        fix for fix in moving if is_stage(fix.field) and moves_back(draft.get(fix.field, ""), fix.text) is False
    ]
    return replace(advice, edits=tuple(fix for fix in advice.edits if fix not in settled))


def _is_same(saved: str, shown: str) -> bool:
    return saved == shown or same_day(saved, shown, day_first=False) or same_day(saved, shown, day_first=True)
