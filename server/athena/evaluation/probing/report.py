"""What the simulated months must reach, and whether they did."""

from __future__ import annotations

import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor

from athena.evaluation.probing import people
from athena.evaluation.probing.month import DAYS, Month, Policy, simulate
from athena.evaluation.probing.people import Person
from athena.model.base import Record

RUNS: tuple[tuple[Person, Policy], ...] = (
    (people.dismisses_everything, "adaptive"),
    (people.dismisses_everything, "fixed"),
    (people.ignores_everything, "adaptive"),
    (people.dismisses_one_kind, "adaptive"),
    (people.dismisses_for_a_week, "adaptive"),
    (people.truthful, "adaptive"),
    (people.truthful, "fixed"),
    (people.truthful, "none"),
)

_MOST_PROCESSES = 8
_LAST_DAYS = 7


class Row(Record):
    person: str
    must_reach: str
    measured: str
    figures: dict[str, float]
    reached: bool


def evaluate(seeds: Sequence[int], finished_one: Callable[[], None]) -> list[Row]:
    """Counts of questions are those of the worst seed. Corrections and precision are over all seeds together."""
    months: dict[tuple[Person, Policy], list[Month]] = {run: [] for run in RUNS}
    workers = min(os.cpu_count() or 1, _MOST_PROCESSES)
    with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
        jobs = [(run, pool.submit(simulate, *run, seed)) for seed in seeds for run in RUNS]
        try:
            for run, job in jobs:
                months[run].append(job.result())
                finished_one()
        finally:
            pool.shutdown(cancel_futures=True)
    return list(rows(*months.values()))


def rows(*months: list[Month]) -> Iterator[Row]:
    """Takes the months of each of RUNS, in that order."""
    dismissed, dismissed_fixed, ignored, choosy, returning, truthful, fixed, unasked = months
    yield _rarely_asked("dismisses everything", dismissed, 8, dismissed_fixed)
    yield _rarely_asked("ignores everything", ignored, 20, [])
    yield _one_kind(choosy)
    yield _asked_again(returning)
    yield _saved(truthful, fixed, unasked)


def _rarely_asked(person: str, months: list[Month], most: int, fixed: list[Month]) -> Row:
    figures = {"probes": max(len(month.asked) for month in months)}
    measured = f"{figures['probes']} probes"
    if fixed:
        figures["fixedProbes"] = max(len(month.asked) for month in fixed)
        measured += f" (fixed: {figures['fixedProbes']})"
    reached = figures["probes"] <= most
    return Row(person=person, must_reach=f"at most {most} probes", measured=measured, figures=figures, reached=reached)


def _one_kind(months: list[Month]) -> Row:
    late = [[kind for day, kind in month.asked if day > 14] for month in months]
    fewest = min(map(len, late))
    share = max(kinds.count(people.DISLIKED_KIND) / max(len(kinds), 1) for kinds in late)
    return Row(
        person="dismisses one kind, answers the rest",
        must_reach="after day 14 at least 10 probes, under 10% of that kind",
        measured=f"{fewest} probes, {share:.0%} of that kind",
        figures={"probesAfterDay14": fewest, "shareOfThatKind": share},
        reached=fewest >= 10 and share < 0.1,
    )


def _asked_again(months: list[Month]) -> Row:
    daily_from = max(max(set(range(DAYS + 1)) - {day for day, _ in month.asked}) + 1 for month in months)
    return Row(
        person="dismisses for a week, then answers",
        must_reach=f"asked on each of the last {_LAST_DAYS} days",
        measured=f"asked daily from day {daily_from}" if daily_from <= DAYS else "not asked on the last day",
        figures={"dailyFromDay": daily_from},
        reached=daily_from <= DAYS - _LAST_DAYS + 1,
    )


def _saved(adaptive: list[Month], fixed: list[Month], unasked: list[Month]) -> Row:
    repeats, under_fixed, without = (sum(month.repeats for month in each) for each in (adaptive, fixed, unasked))
    saved = 1 - repeats / without if without else 0.0
    precision, usual = _precision(adaptive), _precision(unasked)
    return Row(
        person="answers truthfully",
        must_reach="35% fewer repeated corrections than with no probes, fewer than fixed, precision within 0.02",
        measured=f"{repeats} repeated (none: {without}, fixed: {under_fixed}), {saved:.0%} fewer; "
        f"precision {precision:.3f} (none: {usual:.3f})",
        figures={
            "repeated": repeats,
            "repeatedFixed": under_fixed,
            "repeatedWithNoProbes": without,
            "saved": saved,
            "precision": precision,
            "precisionWithNoProbes": usual,
        },
        reached=saved >= 0.35 and repeats < under_fixed and precision >= usual - 0.02,
    )


def _precision(months: list[Month]) -> float:
    return sum(month.right_fixes for month in months) / max(sum(month.fixes for month in months), 1)
