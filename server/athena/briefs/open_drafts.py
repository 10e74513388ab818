"""The drafts of the latest briefs, as they were read, so that `record` need not read one again for its question."""

from __future__ import annotations

from athena.checks.draft import Draft
from athena.store.connection import Store

_MOST, _LONGEST = 8, 20_000


def keep(store: Store, brief_id: str, draft: Draft) -> None:
    drafts = store.cached(_drafts)
    if 0 < len(draft.content) <= _LONGEST:
        drafts[brief_id] = draft
    if len(drafts) > _MOST:
        del drafts[next(iter(drafts))]


def take(store: Store, brief_id: str | None) -> Draft | None:
    return store.cached(_drafts).pop(brief_id or "", None)


def _drafts(_: Store) -> dict[str, Draft]:
    """In memory only. As one of the store's caches, it is emptied by every erasure."""
    return {}
