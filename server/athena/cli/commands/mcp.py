"""Serve agents over MCP, on standard input and output."""

import click

from athena_host.home import Home


@click.command()
def command() -> None:
    """Serve agents over MCP, on standard input and output. An MCP client starts this; see `athena connect`."""
    from athena.agents.server import serve

    serve(Home.current())
