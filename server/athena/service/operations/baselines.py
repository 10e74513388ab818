"""Drafts as they arrived, kept for the extension so that no mail text lies in the browser's profile."""

from __future__ import annotations

from typing import Any

from athena.model.base import Identifier, Nothing, Record
from athena.privacy.exclusions import holds_excluded
from athena.service.table import OWNER_AND_PAGE, Call, operation
from athena.store import baselines, meta


class DraftKey(Record):
    draft_key: Identifier


class NewBaseline(DraftKey):
    baseline: dict[str, Any]


class KeptBaseline(Record):
    baseline: dict[str, Any] | None


@operation("baseline.put", OWNER_AND_PAGE, "records")
def put_baseline(call: Call, params: NewBaseline) -> Nothing:
    """Keeps a draft's baseline for 30 days, unless it holds something that the owner has excluded."""
    if holds_excluded(meta.settings(call.store), params.baseline):
        baselines.drop(call.store, params.draft_key)
    else:
        baselines.put(call.store, params.draft_key, params.baseline, call.now)
    return Nothing()


@operation("baseline.get", OWNER_AND_PAGE, "reads")
def get_baseline(call: Call, params: DraftKey) -> KeptBaseline:
    """A draft's baseline, or null."""
    return KeptBaseline(baseline=baselines.get(call.store, params.draft_key, call.now))


@operation("baseline.drop", OWNER_AND_PAGE, "records")
def drop_baseline(call: Call, params: DraftKey) -> Nothing:
    """Erases a draft's baseline."""
    baselines.drop(call.store, params.draft_key)
    return Nothing()
