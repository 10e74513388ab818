"""Show today's budget of questions, and answer one."""

import sys
from typing import Any

import click

from athena.cli.output import json_option, print_json, say
from athena.cli.questions import converse, show_question
from athena.cli.service import connect


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show how many questions Athena may ask today, and why."""
    if ctx.invoked_subcommand is None:
        _show_budget(connect().call("probes.status"), as_json)


@command.command()
@json_option
def reset(as_json: bool) -> None:
    """Start the budget afresh, ending any silence."""
    _show_budget(connect().call("probes.reset"), as_json)


@command.command()
@click.argument("most", type=click.IntRange(0, 50))
@json_option
def cap(most: int, as_json: bool) -> None:
    """Ask at most MOST questions a day. 0 turns them off."""
    service = connect()
    service.call("settings.set", {"probeCap": most})
    _show_budget(service.call("probes.status"), as_json)


@command.command()
@json_option
def ask(as_json: bool) -> None:
    """Ask me now. It costs no budget."""
    service = connect()
    asked = service.call("probes.ask")
    if as_json:
        print_json(asked)
    elif asked["probe"] is None:
        say("Athena has no question. One comes after you correct a draft.")
    elif sys.stdin.isatty():
        converse(service, asked["probe"])
    else:
        show_question(asked["probe"])


@command.command()
@click.argument("probe_id", metavar="QUESTION")
@click.argument("choice", required=False)
@click.option("--text", help="An answer in your own words.")
@json_option
def answer(probe_id: str, choice: str | None, text: str | None, as_json: bool) -> None:
    """Answer the question with that id, by a CHOICE such as always, or in words."""
    answered = connect().call("probe.answer", {"probeId": probe_id, "choice": choice, "text": text})
    if as_json:
        print_json(answered)
    else:
        say(answered["learned"])
        say(f"To take it back: athena probes undo {probe_id}")


@command.command()
@click.argument("probe_id", metavar="QUESTION")
@click.argument("reason", type=click.Choice(["not_now", "wrong", "never"]), default="not_now")
@json_option
def dismiss(probe_id: str, reason: str, as_json: bool) -> None:
    """Decline a question. wrong counts against its rule, and never silences it."""
    result = connect().call("probe.dismiss", {"probeId": probe_id, "reason": reason})
    if as_json:
        print_json(result)
    else:
        say("Dismissed.")


@command.command()
@click.argument("probe_id", metavar="QUESTION")
@json_option
def undo(probe_id: str, as_json: bool) -> None:
    """Take back an answer."""
    result = connect().call("probe.undo", {"probeId": probe_id})
    if as_json:
        print_json(result)
    else:
        say("Taken back." if result["undone"] else "That question has no answer to take back.")


def _show_budget(budget: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(budget)
        return
    say(budget["sentence"])
    if budget["perDay"] and budget["restingKinds"]:
        say(f"Kinds of question that rest, because you declined them: {', '.join(budget['restingKinds'])}.")
    if budget["perDay"] and budget["restingSites"]:
        say(f"Sites where none is asked for now: {', '.join(budget['restingSites'])}.")
    if budget["silentUntil"]:
        say("To be asked again now: athena probes reset")
