"""Work out the rules, counts and indexes again from the evidence."""

import click

from athena.cli.output import json_option, print_json, progress, say
from athena.cli.service import connect
from athena.cli.wording import count


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Work out the rules, counts and indexes again from the evidence. Your decisions and the rules' ids stay."""
    with progress("Rebuilding"):
        rebuilt = connect().call("rebuild")
    if as_json:
        print_json(rebuilt)
    else:
        say(f"Rebuilt {count(rebuilt['rules'], 'rule')} from {count(rebuilt['instances'], 'instance')}.")
