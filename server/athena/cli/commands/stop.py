"""Stop the service and wait for it."""

import click

from athena.cli.output import json_option, print_json, say
from athena_host.client import stop
from athena_host.home import Home


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Stop the service and wait for it. It starts again when the browser, an agent or a command needs it."""
    stopped = stop(Home.current())
    if as_json:
        print_json({"stopped": stopped})
    else:
        say("The service has stopped." if stopped else "The service was not running.")
