"""How much each draft was edited, with the sums by week."""

from __future__ import annotations

from dataclasses import dataclass

from athena.store.connection import Store


@dataclass(frozen=True)
class Measure:
    week: int
    briefed: bool
    corrected: bool
    changed: bool
    """True also when the only changes were Athena's fixes."""
    words_edited: int
    template: bytes | None


@dataclass(frozen=True)
class WeekTotal:
    week: int
    drafts: int = 0
    words_edited: int = 0
    briefs: int = 0
    corrected_briefs: int = 0


def put(store: Store, instance_seq: int, measure: Measure) -> None:
    store.execute("DELETE FROM draft_measures WHERE instance_seq = ?", (instance_seq,))
    store.insert("draft_measures", instance_seq=instance_seq, **vars(measure))


def drop(store: Store, instance_id: str) -> None:
    store.execute(
        "DELETE FROM draft_measures WHERE instance_seq = (SELECT seq FROM instances WHERE id = ?)", (instance_id,)
    )


def latest_week(store: Store, up_to: int) -> int | None:
    week: int | None = store.value("SELECT max(week) FROM week_totals WHERE week <= ?", (up_to,))
    return week


def week_totals(store: Store, first: int, last: int) -> list[WeekTotal]:
    """One for every week, even those without a draft."""
    rows = store.rows("SELECT * FROM week_totals WHERE week BETWEEN ? AND ?", (first, last))
    found = {row["week"]: WeekTotal(**dict(row)) for row in rows}
    return [found.get(week, WeekTotal(week)) for week in range(first, last + 1)]


def repeated_drafts(store: Store, among_latest: int, at_least: int, limit: int) -> list[list[int]]:
    """For each template that was often corrected, the numbers of its instances, the latest first."""
    query = """
        SELECT group_concat(instance_seq) FROM (SELECT * FROM draft_measures ORDER BY instance_seq DESC LIMIT ?)
        WHERE template IS NOT NULL GROUP BY template HAVING count(*) >= ? AND max(changed)
        ORDER BY count(*) DESC LIMIT ?"""
    groups = store.column(query, (among_latest, at_least, limit))
    return [sorted(map(int, group.split(",")), reverse=True) for group in groups]
