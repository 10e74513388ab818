"""Show whether the service runs, and what it holds."""

import json
import subprocess
import sys
import time
from pathlib import Path
from typing import Any

import click

from athena.cli.output import json_option, print_json, say
from athena.cli.wording import count, describe_key, local_time
from athena_host import __version__
from athena_host.client import Client
from athena_host.errors import ServiceError
from athena_host.home import Home
from athena_host.lifecycle import is_running

_PATIENCE_SECONDS = 30
_STOPPED = {"running": False, "pid": None}


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Show whether the service runs, where the key is, and how much has been recorded and learned.

    It leaves a stopped service stopped.
    """
    home = Home.current()
    status = {**_find_status(home), "home": home.path}
    if as_json:
        print_json(status)
    else:
        _show(status)


def _find_status(home: Home) -> dict[str, Any]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    # A service that is starting or stopping gives neither answer for a moment.
    while not (status := _ask_service(home) if is_running(home) else _glance(home)):
        if time.monotonic() > deadline:
            raise ServiceError("unavailable", "The service does not answer. Run `athena stop` to end it.")
        time.sleep(0.1)
    return status


def _ask_service(home: Home) -> dict[str, Any] | None:
    try:
        with Client(home, start=False) as client:
            return {"running": True, **client.call("status", timeout=_PATIENCE_SECONDS)}
    except ServiceError as error:
        if error.code == "unavailable":
            return None
        raise


def _glance(home: Home) -> dict[str, Any] | None:
    if not Path(home.path).is_dir():
        return _unknown(f"There is no workspace in {home.path} yet. Run `athena setup`.", instances=0)
    done = subprocess.run([sys.executable, "-P", "-m", "athena.service.glance"], capture_output=True)
    if done.returncode:
        return _unknown(f"The store in {home.path} could not be read. Run `athena doctor`.")
    return {**json.loads(done.stdout), **_STOPPED} if done.stdout else None


def _unknown(problem: str, instances: int | None = None) -> dict[str, Any]:
    unknown = dict.fromkeys(("keyStorage", "rules", "extensionLastHeardAt"))
    known = {"version": __version__, "state": "unavailable", "problem": problem, "instances": instances}
    return {**_STOPPED, **known, **unknown, "learningBacklog": 0, "background": []}


def _show(status: dict[str, Any]) -> None:
    service = f"running as process {status['pid']}" if status["running"] else "stopped; it starts when it is needed"
    say(f"Athena {status['version']}", bold=True)
    say(f"  Service    {service}")
    say(f"  Data       {status['home']}")
    say(f"  Key        {describe_key(status['keyStorage'])}")
    if status["state"] != "ready":
        say(f"  {status['state'].capitalize()}: {status['problem']}", color="red")
        return
    backlog = f", {status['learningBacklog']:,} still to learn from" if status["learningBacklog"] else ""
    heard = status["extensionLastHeardAt"]
    say(f"  Recorded   {count(status['instances'], 'instance')}{backlog}")
    say(f"  Learned    {count(status['rules'], 'rule')} in use")
    say(f"  Extension  {f'last heard from at {local_time(heard)}' if heard else 'never heard from'}")
    for work in status["background"]:
        if work["lastError"]:
            say(
                f"  Trouble    {work['name']}, at {local_time(work['lastErrorAt'])}: {work['lastError']}",
                color="yellow",
            )
