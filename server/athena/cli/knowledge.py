"""Shows people, companies and sources in the terminal."""

from typing import Any

import click

from athena.cli.output import say
from athena.cli.rule_names import ZONES


def show_object(record: dict[str, Any]) -> None:
    say(f"{record['name']} ({record['kind']})", bold=True)
    say(f"{record['ref']}, seen by: {ZONES[record['visibility']]}")
    if others := [alias for alias in record["aliases"] if alias != record["name"]]:
        say(f"Also: {', '.join(others)}")
    for fact in record["facts"]:
        until = f" to {fact['validUntil'][:10]}" if fact["validUntil"] else " on"
        say(f"  - {fact['statement']}{' (stale: its source has changed)' if fact['stale'] else ''}")
        say(f"    from {fact['validFrom'][:10]}{until}; {fact['ref']}; {fact['id']}")


def show_source(record: dict[str, Any]) -> None:
    say(record["title"], bold=True)
    say(f"{record['origin']}, seen by: {ZONES.get(record['visibility'], 'private')}")
    if record["stale"]:
        say("It has changed since it was read. `athena source refresh` reads it again.", color="yellow")
    click.echo()
    for number, line in enumerate(record["content"].split("\n"), record["firstLine"]):
        say(f"{number:>5}  {line}".rstrip())
