"""Change the key that encrypts the store."""

import click

from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect
from athena.cli.wording import describe_key


@click.group()
def command() -> None:
    """Change the key that encrypts the store."""


@command.command()
@click.option("--to", "storage", type=click.Choice(["keyring", "file"]), help="Also move the key there.")
@json_option
def rotate(storage: str | None, as_json: bool) -> None:
    """Encrypt the store with a new key, and destroy the old one.

    It is safe to interrupt. Backups, and what waits in the extension's outbox, still open afterwards.
    """
    rotated = connect().call("key.rotate", {"keyStorage": storage})
    if as_json:
        print_json(rotated)
    else:
        say(f"The store has a new key, {describe_key(rotated['keyStorage'])}.")
