"""Pass rules between teammates, as signed files."""

import getpass
import json
import os
from pathlib import Path
from typing import Any

import click

from athena.cli.output import json_option, print_json, print_table, say
from athena.cli.service import connect
from athena.cli.wording import count
from athena_host.client import Client
from athena_host.errors import ServiceError
from athena_host.limits import MAX_REQUEST_BYTES

_SUFFIX = ".athena-team.json"


@click.group()
def command() -> None:
    """Pass rules between teammates through a shared folder or repository. Evidence never leaves your computer."""


@command.command("key")
@json_option
def show_keys(as_json: bool) -> None:
    """Show your key's fingerprint, and the keys that you accept."""
    _show_team(connect().call("team.keys"), as_json)


@command.command()
@click.argument("fingerprint")
@click.argument("name")
@json_option
def accept(fingerprint: str, name: str, as_json: bool) -> None:
    """Accept packs from a teammate. Get the fingerprint from them, not from the shared folder."""
    _show_team(connect().call("team.accept", {"fingerprint": fingerprint, "name": name}), as_json)


@command.command()
@click.argument("fingerprint")
@json_option
def remove(fingerprint: str, as_json: bool) -> None:
    """Stop accepting a key, and withdraw the rules that came with it."""
    _show_team(connect().call("team.remove", {"fingerprint": fingerprint}), as_json)


@command.command()
@click.argument("given", metavar="PATH", type=click.Path())
@click.option("--author", help="Your name in the pack. By default, your user name.")
@json_option
def export(given: str, author: str | None, as_json: bool) -> None:
    """Write the rules that you share with your team to a signed file.

    PATH is a file, or a folder in which yours is replaced. One that ends in a slash is made if need be.
    """
    path = Path(given)
    if given.endswith(("/", os.sep)):
        path.mkdir(parents=True, exist_ok=True)
    exported = connect().call("team.export", {"author": author or getpass.getuser()})
    pack, fingerprint = exported.pop("pack"), exported["fingerprint"]
    if path.is_dir():
        path /= f"{fingerprint[:9]}{_SUFFIX}"
    if path.is_file() and path.stat().st_size and pack["publicKey"].encode() not in path.read_bytes():
        raise ServiceError("conflict", f"{path} exists and is not a pack of yours. Choose another name.")
    path.write_text(json.dumps(pack, indent=2, ensure_ascii=False) + "\n", encoding="utf-8")
    rules = len(pack["body"]["rules"])
    if as_json:
        print_json({"path": str(path), "rules": rules, **exported})
        return
    say(f"Wrote {count(rules, 'rule')} to {path}, signed with {fingerprint}.")
    if not rules:
        say("Put a rule in your pack with `athena rules share RULE --team`.")
    for sentence in exported["withPersonalDetails"]:
        say(f"This one holds a personal detail: {sentence}", color="yellow")


@command.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@json_option
def import_packs(path: Path, as_json: bool) -> None:
    """Put teammates' rules in your review inbox. PATH is a pack, or a folder of them."""
    files = sorted(path.glob(f"*{_SUFFIX}")) if path.is_dir() else [path]
    if not files:
        raise ServiceError("not_found", f"{path} holds no file whose name ends in {_SUFFIX}.")
    service = connect()
    reports = [{"path": str(file), **_import(service, file)} for file in files]
    if as_json:
        print_json({"packs": reports})
    else:
        for report in reports:
            _show_import(report)
    if any("error" in report for report in reports):
        click.get_current_context().exit(1)


def _import(service: Client, file: Path) -> dict[str, Any]:
    """One bad pack must not hold back the others in its folder."""
    try:
        if file.stat().st_size > MAX_REQUEST_BYTES:
            raise ServiceError("too_large", "It is too large for a team pack.")
        return dict(service.call("team.import", {"pack": json.loads(file.read_bytes())}))
    except (ValueError, RecursionError):
        return {"error": {"code": "bad_request", "message": "It is not a team pack."}}
    except ServiceError as error:
        return {"error": {"code": error.code, "message": error.message}}


def _show_import(report: dict[str, Any]) -> None:
    if "error" in report:
        say(f"{report['path']}: {report['error']['message']}", color="red", err=True)
    elif report["name"] is None:
        say(f"{report['path']}: your own pack, passed over.")
    else:
        new = f"{count(report['added'], 'new rule')} for `athena review`"
        say(f"{report['name']}: {new}, {report['known']} already known, {report['withdrawn']} withdrawn.")
        for cause in report["skipped"]:
            say(f"  Skipped. {cause}", color="yellow")


def _show_team(team: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(team)
        return
    say(f"Your key: {team['fingerprint']}\n")
    rows = [(member["name"], member["fingerprint"], member["rules"]) for member in team["members"]]
    print_table(("Teammate", "Key", "Rules"), rows, empty="You accept no key yet.")
