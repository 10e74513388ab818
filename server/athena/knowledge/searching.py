"""Search: the ranked candidates first, then the older instances that hold only common words."""

from __future__ import annotations

import sys
from collections.abc import Iterator

from athena.knowledge.lanes import lanes_of
from athena.knowledge.meaning import fused, similar
from athena.knowledge.ranking import Ranked, Ranking, rank
from athena.knowledge.reader import Reader
from athena.knowledge.words import snippet_of, terms_of
from athena.model.knowledge import Hit
from athena.model.refs import Lane
from athena.store import search as index

_PAST_RANKED = 1_000_000
"""A position beyond this is that of an instance past the ranked ones, plus its seq."""
_BATCH = 200
_STEMS_TRIED = 5
_LEAST_SIMILARITY = 0.25


def search(reader: Reader, query: str, lane: Lane | None, position: int) -> Iterator[tuple[str, Hit]]:
    """Hits after a position, each with the cursor that resumes after it."""
    lanes = lanes_of(reader, lane)
    terms = terms_of(query)
    by_words = rank(lanes, list(terms))
    by_meaning = similar(reader.store, lanes, query, _LEAST_SIMILARITY) if terms else []
    for after, ranked in _after(reader, Ranking(fused(by_words.best_first, by_meaning), by_words.common), position):
        if found := lanes[ranked.lane].read(ranked.key):
            yield (
                str(after),
                Hit(
                    ref=found[0],
                    lane=ranked.lane,
                    snippet=snippet_of(found[1], (terms[term] for term in ranked.terms[:_STEMS_TRIED])),
                ),
            )


def _after(reader: Reader, ranking: Ranking, position: int) -> Iterator[tuple[int, Ranked]]:
    yield from enumerate(ranking.best_first[position:], position + 1)
    if not ranking.common:
        return
    given = {ranked.key for ranked in ranking.best_first if ranked.lane == "instance"}
    before = position - _PAST_RANKED if position > _PAST_RANKED else sys.maxsize
    while seqs := index.instances_with_any(reader.store, ranking.common, before, _BATCH):
        yield from (
            (_PAST_RANKED + seq, Ranked("instance", seq, 0, ranking.common)) for seq in seqs if seq not in given
        )
        before = seqs[-1]
