"""A note ("Remember this") becomes a rule without a check, which waits for the owner's approval."""

from __future__ import annotations

from athena.learning.values import CONTENT, Evidence
from athena.rules.proposing import Proposal, propose
from athena.store.connection import Store

_LONGEST_RULE = 2_000


def propose_note(store: Store, evidence: Evidence, now: float) -> None:
    words = (evidence.after or {}).get(CONTENT, "").strip()
    if evidence.kind == "manual_note" and words:
        propose(store, Proposal(evidence.context.domain, sentence=words[:_LONGEST_RULE]), "person", [evidence.id], now)
