"""When the inbox calls attention to itself: once for a batch of writes, and only for something new."""

from __future__ import annotations

from collections.abc import Mapping

from athena.store import review
from athena.store.connection import Store

BATCH_ENDS_AFTER = 2.0
"""Seconds without a write. The extension asks for the badge three seconds after its last."""


def give_notice(store: Store, fingerprints: Mapping[str, str], now: float) -> bool:
    """Takes the open items by id. Counts a notice if the writes have settled and left one that is news."""
    is_same_batch = review.count_writes(store) == review.writes_at_last_notice(store)
    if is_same_batch or now - review.last_write_at(store) < BATCH_ENDS_AFTER:
        return False
    noticed = review.noticed(store)
    if not any(noticed.get(item) != mark and not _was_shown(store, item, mark) for item, mark in fingerprints.items()):
        return False
    review.add_notice(store, fingerprints)
    return True


def _was_shown(store: Store, item_id: str, fingerprint: str) -> bool:
    sighting = review.sighting(store, item_id)
    return sighting is not None and sighting.fingerprint == fingerprint
