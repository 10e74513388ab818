"""`athena eval --probes`."""

import click

from athena.cli.output import print_json, print_table, progress, say
from athena.cli.wording import count
from athena.evaluation.probing.month import CORRECTIONS_A_DAY, DAYS, FIXED_A_DAY
from athena.evaluation.probing.report import RUNS, evaluate

_USUAL_SEEDS = 2


def run(seeds: int | None, as_json: bool) -> None:
    """Prints the table, and exits with 1 if a row falls short."""
    numbers = range(1, (seeds or _USUAL_SEEDS) + 1)
    with progress("Simulating", len(numbers) * len(RUNS)) as advance:
        rows = evaluate(numbers, lambda: advance(1))
    if as_json:
        print_json({"days": DAYS, "seeds": len(numbers), "rows": [row.model_dump() for row in rows]})
    else:
        cells = [[row.person, row.must_reach, row.measured, "yes" if row.reached else "NO"] for row in rows]
        print_table(["Simulated person", "Must reach", "Measured", "Reached"], cells)
        say(
            f"\nInvented mail: {DAYS} days of {CORRECTIONS_A_DAY} corrections, {count(len(numbers), 'seeded writer')}."
            f" The fixed budget is {FIXED_A_DAY} a day.\nProbes are those of the worst seed; corrections are summed."
        )
    if not all(row.reached for row in rows):
        click.get_current_context().exit(1)
