"""List the rules, and approve, reject, reword, narrow, write or share them."""

from typing import Any

import click

from athena.cli.output import json_option, print_json, print_table, say
from athena.cli.rule_names import ZONES, find_rule, rule_argument, when_option
from athena.cli.service import connect

_STATUSES = ("active", "validated", "stale", "candidate", "retired")

_note_option = click.option("--note", help="Your reason, kept with the decision.")


def _filters(function: Any) -> Any:
    options = (
        click.option("--status", "statuses", multiple=True, type=click.Choice(_STATUSES), help="Only this status."),
        click.option("--domain", help="Only this kind of work, such as email or crm.note."),
        click.option("--search", help="Only rules with these words."),
        click.option("--all", "everything", is_flag=True, help="Retired rules too. JSON always has them."),
        json_option,
    )
    for option in reversed(options):
        function = option(function)
    return function


@click.group(invoke_without_command=True)
@_filters
@click.pass_context
def command(ctx: click.Context, /, **filters: Any) -> None:
    """List the rules, or judge one.

    RULE is a rule's id, the end of its id, or a few words of its sentence.
    """
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_rules, **filters)


@command.command("list")
@_filters
def list_rules(
    statuses: tuple[str, ...], domain: str | None, search: str | None, everything: bool, as_json: bool
) -> None:
    """List the rules, those in use first."""
    client = connect()
    wanted = statuses or (_STATUSES if everything or as_json else _STATUSES[:-1])
    rules = list(client.items("rules.list", {"status": wanted, "domain": domain, "query": search, "order": "strength"}))
    if as_json:
        print_json(rules)
        return
    filtered = statuses or domain or search
    print_table(
        ("Id", "Rule", "Status", "Domain", "Evidence", "Seen by"),
        [
            (
                rule["id"][-6:],
                rule["rule"],
                rule["status"],
                rule["domain"],
                rule["supportCount"],
                ZONES[rule["visibility"]],
            )
            for rule in rules
        ],
        empty="No rule matches." if filtered else "No rules yet. Correct a few drafts, or see `athena import --help`.",
    )
    if backlog := client.call("status")["learningBacklog"]:
        say(f"Still learning: {backlog:,} to go.", err=True)


def _change(op: str, rule: str | None, params: dict[str, Any], done: str, as_json: bool) -> None:
    client = connect()
    changed = client.call(op, params | ({"ref": find_rule(client, rule)["ref"]} if rule is not None else {}))
    if as_json:
        print_json(changed)
    else:
        say(f"{done}: {changed['rule']}", bold=True)
        say(f"{changed['id']} is {changed['status']}. Seen by: {ZONES[changed['visibility']]}.")


@command.command()
@rule_argument
@_note_option
@json_option
def approve(rule: str, note: str | None, as_json: bool) -> None:
    """Put a rule to use, or confirm a stale one."""
    _change("rules.decide", rule, {"decision": "approve", "note": note}, "Approved", as_json)


@command.command()
@rule_argument
@_note_option
@json_option
def reject(rule: str, note: str | None, as_json: bool) -> None:
    """Retire a rule. It is never proposed again."""
    _change("rules.decide", rule, {"decision": "reject", "note": note}, "Rejected", as_json)


@command.command()
@rule_argument
@json_option
def undo(rule: str, as_json: bool) -> None:
    """Take back a rule's last approval, rejection or replacement."""
    _change("rules.decide", rule, {"decision": "undo"}, "Undone", as_json)


@command.command()
@rule_argument
@click.argument("sentence")
@_note_option
@json_option
def reword(rule: str, sentence: str, note: str | None, as_json: bool) -> None:
    """Replace a rule with one in your own words. Its fix stays the same."""
    _change("rules.revise", rule, {"rule": sentence, "note": note}, "Reworded", as_json)


@command.command()
@rule_argument
@when_option
@click.option("--everywhere", is_flag=True, help="Drop all of its conditions instead.")
@_note_option
@json_option
def narrow(rule: str, when: list[dict[str, Any]], everywhere: bool, note: str | None, as_json: bool) -> None:
    """Replace a rule with one that has a further condition.

    \b
    athena rules narrow "Cheers" --when internal=true
    athena rules narrow "Cheers" --when company!=client.example
    """
    if bool(when) == everywhere:
        raise click.UsageError("Give either --when NAME=VALUE or --everywhere.")
    found = find_rule(connect(), rule)
    conditions = [] if everywhere else found["when"] + [each for each in when if each not in found["when"]]
    _change("rules.revise", found["ref"], {"when": conditions, "note": note}, "Replaced by", as_json)


@command.command()
@click.argument("sentence")
@click.option("--domain", default="email", show_default=True, help="The kind of work that it is for.")
@when_option
@json_option
def write(sentence: str, domain: str, when: list[dict[str, Any]], as_json: bool) -> None:
    """Add a rule of your own. Briefs show it, with no fix."""
    _change("rules.write", None, {"rule": sentence, "domain": domain, "when": when}, "Added", as_json)


@command.command()
@rule_argument
@click.option("--team", is_flag=True, help="Also put it in team packs.")
@json_option
def share(rule: str, team: bool, as_json: bool) -> None:
    """Let your agents see a rule. They never see its evidence."""
    _change("rules.share", rule, {"visibility": "workspace" if team else "derived"}, "Shared", as_json)


@command.command()
@rule_argument
@json_option
def unshare(rule: str, as_json: bool) -> None:
    """Keep a rule from your agents and from team packs."""
    _change("rules.share", rule, {"visibility": "user_private"}, "Private", as_json)
