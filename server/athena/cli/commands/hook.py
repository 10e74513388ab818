"""Add the brief to a Claude Code prompt."""

import sys

import click

from athena.agents.hook import context_for
from athena_host.home import Home


@click.command()
@click.option("--home", metavar="FOLDER", help="The workspace, instead of ATHENA_HOME.")
def command(home: str | None) -> None:
    """Print the brief for the prompt that Claude Code passes on standard input, or nothing.

    `athena connect claude-code --hook` installs it.
    """
    if context := context_for(Home(home) if home else Home.current(), sys.stdin.buffer.read()):
        sys.stdout.buffer.write(f"{context}\n".encode())
