"""How a command reaches the service."""

import click

from athena_host.client import Client
from athena_host.home import Home


def connect() -> Client:
    """The owner's client for the current home, closed when the command ends. It starts the service if need be."""
    return click.get_current_context().with_resource(Client(Home.current()))
