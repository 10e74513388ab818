"""Puts the words of passages, aliases and facts into their indexes."""

from __future__ import annotations

from athena.knowledge.words import tokens_of
from athena.store import search
from athena.store.connection import Store
from athena.store.search import RowIndex


def index_row(store: Store, index: RowIndex, seq: int) -> None:
    """Can be repeated, as a rebuild does. A row that has gone is passed over."""
    if (text := search.text_to_index(store, index, seq)) is not None:
        search.put(store, index, seq, tokens_of(text))
