"""List the rules, and approve, reject, reword, narrow, write or share them."""

from typing import Any, BinaryIO

import click

from athena.cli.offers import is_at_a_terminal, pick, show_offer
from athena.cli.output import json_option, print_json, print_table, say
from athena.cli.rule_names import ZONES, find_rule, rule_argument, when_option
from athena.cli.service import connect
from athena.text.decode import decode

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
        if changed["does"]:
            say(f"What it does: {changed['does']}")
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
    """Replace a rule with one in your own words. Its fix follows a new number or new quoted words."""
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


_domain_option = click.option("--domain", default="email", show_default=True, help="The kind of work that it is for.")
_share_option = click.option("--share", is_flag=True, help="Let your agents see it.")


@command.command()
@click.argument("sentence")
@_domain_option
@when_option
@_share_option
@click.option("--replace", is_flag=True, help="Retire any rule of yours that says otherwise.")
@click.option("--dry-run", is_flag=True, help="Only show what it would do.")
@json_option
def write(
    sentence: str, domain: str, when: list[dict[str, Any]], share: bool, replace: bool, dry_run: bool, as_json: bool
) -> None:
    """Add a rule in your own words. It shows what was understood, and in a terminal asks before it saves.

    \b
    athena rules write "don't say leverage"
    athena rules write "never more than 10% off"
    """
    client, new = connect(), {"rule": sentence, "domain": domain, "when": when}
    offer = client.call("rules.preview", new)
    if not as_json:
        show_offer(offer)
    elif dry_run:
        print_json(offer)
    if dry_run:
        return
    is_asked = is_at_a_terminal() and not as_json
    if is_asked:
        click.confirm("Save it?", default=True, abort=True, err=True)
    written = client.call("rules.write", new | {"share": share, "replace": replace or is_asked})
    if as_json:
        print_json(written)
        return
    for rule in (written, *written["also"]):
        say(f"Added: {rule['rule']}", bold=True)
        say(f"{rule['id']} is {rule['status']}. Seen by: {ZONES[rule['visibility']]}.")
    for note in (note for note in written["notes"] if note not in offer["notes"]):
        say(note)


@command.command()
@click.argument("file", type=click.File("rb"))
@_domain_option
@_share_option
@click.option("--all", "everything", is_flag=True, help="Add every rule without asking.")
@json_option
def bring(file: BinaryIO, domain: str, share: bool, everything: bool, as_json: bool) -> None:
    """Pick rules from a chat's custom instructions or a style guide, as text. FILE may be - for stdin."""
    client = connect()
    found = client.call("rules.extract", {"text": decode(file.read()), "domain": domain})
    if as_json:
        print_json(found)
    pick(client, found["offers"], share=share, everything=everything, quietly=as_json)


@command.command()
@click.option("--all", "everything", is_flag=True, help="Add every rule without asking.")
@json_option
def offered(everything: bool, as_json: bool) -> None:
    """Pick rules from the habits of the sent mail that you imported."""
    client = connect()
    client.call("learning.wait")
    offers = [client.call("rules.preview", choice["write"]) for choice in client.call("rules.choices")["fromSentMail"]]
    if as_json:
        print_json({"offers": offers})
    if offers:
        pick(client, offers, share=False, everything=everything, quietly=as_json)
    elif not as_json:
        say("Sent mail shows no habit that is not a rule yet. See `athena import --help`.")


@command.command()
@rule_argument
@click.option("--team", is_flag=True, help="Also put it in team packs. Without this, it is taken out of them.")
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
