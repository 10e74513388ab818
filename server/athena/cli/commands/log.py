"""Show the audit log: every change to a rule, zone or setting, and every read by an agent."""

from itertools import islice

import click

from athena.cli.diffs import show_log
from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect

_SHOWN = 50


@click.command()
@click.option("--actor", help="Only what this one did: owner, page, agent or learner.")
@click.option("--ref", help="Only entries about this record.")
@click.option("--limit", type=click.IntRange(1), help=f"How many entries. Default: {_SHOWN}, or all of them as JSON.")
@json_option
def command(actor: str | None, ref: str | None, limit: int | None, as_json: bool) -> None:
    """Show the audit log, newest first. It holds no mail text."""
    entries = connect().items("log.list", {"actor": actor, "ref": ref, "limit": 1000})
    if as_json:
        print_json(list(islice(entries, limit)))
        return
    show_log(islice(entries, limit or _SHOWN))
    if next(entries, None):
        say("There are older entries. See them with --limit.", err=True)
