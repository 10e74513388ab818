"""The fingerprints of drafts that agents have registered."""

from __future__ import annotations

import json
from array import array
from collections.abc import Collection
from dataclasses import dataclass

from athena.store.connection import Store

_MOST_KEPT = 500


@dataclass(frozen=True)
class Fingerprint:
    word_pairs: Collection[int]
    field_values: dict[str, int]
    targets: list[int]
    """Its recipients, or its CRM record."""


@dataclass(frozen=True)
class AgentDraft:
    seq: int
    brief_id: str
    fingerprint: Fingerprint
    was_matched: bool


def add(store: Store, brief_id: str, fingerprint: Fingerprint, expires_at: float) -> None:
    seq = store.insert(
        "agent_drafts",
        brief_id=brief_id,
        expires_at=expires_at,
        word_pairs=array("I", fingerprint.word_pairs).tobytes(),
        field_values=json.dumps(fingerprint.field_values),
        targets=json.dumps(fingerprint.targets),
    )
    store.execute("DELETE FROM agent_drafts WHERE seq <= ?", (seq - _MOST_KEPT,))


def waiting(store: Store, draft_key: str | None, now: float) -> list[AgentDraft]:
    query = """SELECT seq, brief_id, word_pairs, field_values, targets, matched_key IS NOT NULL FROM agent_drafts
        WHERE expires_at > ? AND (matched_key IS NULL OR matched_key = ?)"""
    return [
        AgentDraft(seq, brief_id, Fingerprint(array("I", pairs), json.loads(values), json.loads(targets)), matched)
        for seq, brief_id, pairs, values, targets, matched in store.rows(query, (now, draft_key))
    ]


def mark_matched(store: Store, seq: int, draft_key: str | None) -> None:
    store.execute("UPDATE agent_drafts SET matched_key = ? WHERE seq = ?", (draft_key or "", seq))


def drop_expired(store: Store, now: float) -> None:
    store.execute("DELETE FROM agent_drafts WHERE expires_at <= ?", (now,))
