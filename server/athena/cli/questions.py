"""Puts a question to the person in a terminal."""

from typing import Any

import click

from athena.cli.output import say
from athena_host.client import Client


def show_question(probe: dict[str, Any]) -> None:
    say(probe["question"], bold=True)
    show_choices(probe)


def show_choices(probe: dict[str, Any], indent: str = "") -> None:
    for choice in probe["choices"]:
        say(f"{indent}  {choice['id']}: {choice['label']}")
    say(f"{indent}To answer: athena probes answer {probe['id']} CHOICE, or --text 'your words'")


def converse(service: Client, probe: dict[str, Any]) -> None:
    """Asks the question, and the one that its answer leads to."""
    say(probe["question"], bold=True)
    choices = {str(number): choice for number, choice in enumerate(probe["choices"], 1)}
    for number, choice in choices.items():
        say(f"  {number}. {choice['label']}")
    typed = click.prompt("A number, your own words, or Enter to skip", default="", show_default=False)
    if not typed.strip():
        return
    if typed.strip().isdecimal() and typed.strip() not in choices:
        say(f"The choices go from 1 to {len(choices)}.")
        converse(service, probe)
        return
    answer = {"choice": choices[typed.strip()]["id"]} if typed.strip() in choices else {"text": typed}
    answered = service.call("probe.answer", {"probeId": probe["id"], **answer})
    say(answered["learned"], color="green")
    say(f"To take it back: athena probes undo {probe['id']}")
    if answered["next"]:
        say()
        converse(service, answered["next"])
