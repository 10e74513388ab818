"""Rules as the command line names and shows them."""

from __future__ import annotations

from typing import Any

import click
from click.shell_completion import CompletionItem

from athena_host.client import Client
from athena_host.errors import ServiceError
from athena_host.home import Home

ZONES = {"user_private": "private", "derived": "agents", "workspace": "team"}
_SHORTEST_ENDING = 4


def find_rule(client: Client, name: str) -> dict[str, Any]:
    """The rule with this ref or id, or the only one whose id ends so or whose sentence has these words."""
    if name.startswith(("athena://hypothesis/", "hyp_")):
        return dict(client.call("open", {"ref": name if "://" in name else f"athena://hypothesis/{name}"}))
    rules, words = list(client.items("rules.list")), name.casefold().split()
    found = [rule for rule in rules if len(name) >= _SHORTEST_ENDING and rule["id"].endswith(name.upper())]
    found = found or [rule for rule in rules if words and all(word in rule["rule"].casefold() for word in words)]
    for statuses in (("validated", "active", "stale"), ("candidate",), ("retired",)):
        match [rule for rule in found if rule["status"] in statuses]:
            case [only]:
                return dict(only)
            case [_, _, *_] as several:
                listed = "".join(f"\n  {rule['id']}  {rule['rule']}" for rule in several[:10])
                raise ServiceError("conflict", f"{len(several)} rules match {name!r}. Name one by its id:{listed}")
    raise ServiceError("not_found", f"No rule matches {name!r}. `athena rules` lists them.")


def _complete_rule(_ctx: click.Context, _argument: click.Parameter, start: str) -> list[CompletionItem]:
    from athena.cli.output import harmless

    try:
        with Client(Home.current(), start=False) as client:
            rules = client.call("rules.list")["items"]
    except ServiceError:
        return []
    offered = (rule for rule in rules if rule["id"].startswith(start))
    return [CompletionItem(rule["id"], help=" ".join(harmless(rule["rule"]).split())) for rule in offered]


rule_argument = click.argument("rule", shell_complete=_complete_rule)


def _read_conditions(_ctx: click.Context, _option: click.Parameter, texts: tuple[str, ...]) -> list[dict[str, Any]]:
    conditions = []
    for text in texts:
        name, equals, value = text.partition("=")
        if not equals:
            raise click.BadParameter(f"{text!r} is not NAME=VALUE or NAME!=VALUE.")
        on = name.removesuffix("!").strip()
        value = value.strip().lower() if on in ("recipient", "company", "internal", "app", "reply") else value.strip()
        conditions.append({"on": "facet:reply" if on == "reply" else on, "value": value, "negated": name.endswith("!")})
    return conditions


when_option = click.option(
    "--when",
    multiple=True,
    callback=_read_conditions,
    metavar="NAME=VALUE",
    help="A condition on company, recipient, internal, reply, app, facet:NAME or field:NAME. Use != for an exception.",
)
