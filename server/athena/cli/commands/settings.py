"""Show the settings, or change one."""

import difflib
import json
from typing import Any

import click

from athena.cli.output import json_option, print_json, print_table
from athena.cli.service import connect
from athena_host.errors import ServiceError

_SWITCHES = {"on": True, "true": True, "yes": True, "off": False, "false": False, "no": False}


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show the settings, or change one.

    \b
    athena settings set shareValidatedRules on
    athena settings add excludedDomains lawyer.example
    athena settings set retentionDays none
    """
    if ctx.invoked_subcommand is None:
        _show(connect().call("settings.get"), None, as_json)


@command.command("set")
@click.argument("name")
@click.argument("values", nargs=-1)
@json_option
def set_value(name: str, values: tuple[str, ...], as_json: bool) -> None:
    """Give a setting a value, or a list all of its values."""
    name, current = _setting(name)
    if not isinstance(current, list) and len(values) != 1:
        raise click.UsageError(f"{name} takes one value.")
    value = list(values) if isinstance(current, list) else _read(values[0], current)
    _show(connect().call("settings.set", {name: value}), name, as_json)


@command.command()
@click.argument("name")
@click.argument("values", nargs=-1, required=True)
@json_option
def add(name: str, values: tuple[str, ...], as_json: bool) -> None:
    """Add to a setting that is a list."""
    name, current = _list_setting(name)
    _show(connect().call("settings.set", {name: list(dict.fromkeys([*current, *values]))}), name, as_json)


@command.command()
@click.argument("name")
@click.argument("values", nargs=-1, required=True)
@json_option
def remove(name: str, values: tuple[str, ...], as_json: bool) -> None:
    """Remove from a setting that is a list."""
    name, current = _list_setting(name)
    if absent := [value for value in values if value not in current]:
        raise ServiceError("not_found", f"{name} does not hold {absent[0]!r}.")
    _show(connect().call("settings.set", {name: [each for each in current if each not in values]}), name, as_json)


def _setting(given: str) -> tuple[str, Any]:
    """The setting's own name and its value. `probe-cap` means `probeCap`."""
    settings = connect().call("settings.get")
    names = {name.lower(): name for name in settings}
    spelt = given.lower().replace("-", "").replace("_", "")
    if spelt not in names:
        hint = "".join(f" Did you mean {names[near]}?" for near in difflib.get_close_matches(spelt, names, 1))
        raise ServiceError("bad_request", f"There is no setting {given!r}.{hint}")
    return names[spelt], settings[names[spelt]]


def _list_setting(given: str) -> tuple[str, list[str]]:
    name, current = _setting(given)
    if not isinstance(current, list):
        raise click.UsageError(f"{name} is not a list. Use `athena settings set`.")
    return name, current


def _read(text: str, current: Any) -> Any:
    """The service checks the value, and reads a number out of its text."""
    if isinstance(current, bool):
        return _SWITCHES.get(text.lower(), text)
    return None if text.lower() in ("none", "null") else text


def _show(settings: dict[str, Any], only: str | None, as_json: bool) -> None:
    if as_json:
        print_json(settings)
        return
    described = connect().call("settings.describe")
    rows = [(name, _written(value), described["descriptions"][name]) for name, value in settings.items()]
    print_table(("Setting", "Value", "Meaning"), [row for row in rows if only in (None, row[0])])
    if only in (None, "disabledChecks"):
        click.echo()
        checks = described["builtinChecks"].items()
        states = [(name, _written(name not in settings["disabledChecks"]), meaning) for name, meaning in checks]
        print_table(("Built-in check", "Value", "Flags"), states)


def _written(value: Any) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    if value in (None, []):
        return "none"
    return ", ".join(value) if isinstance(value, list) else json.dumps(value, ensure_ascii=False)
