"""Asking for a passphrase, and for consent to what cannot be undone."""

import os
import sys

import click

PASSPHRASE_VARIABLE = "ATHENA_PASSPHRASE"


def read_passphrase(*, is_new: bool) -> str:
    """From the environment, a prompt or the first line of stdin. Never an option, which other users could see."""
    # Taken out, so that a service that this command starts does not keep it.
    if given := os.environ.pop(PASSPHRASE_VARIABLE, None):
        return given
    if sys.stdin.isatty():
        return str(click.prompt("Passphrase", hide_input=True, confirmation_prompt=is_new, err=True))
    if line := sys.stdin.readline().rstrip("\r\n"):
        return line
    raise click.UsageError(f"Give the passphrase on stdin, or in {PASSPHRASE_VARIABLE}.")


def confirm(question: str, flag: str) -> None:
    """Returns only if the person says yes. With nobody to ask, it names the flag that says so beforehand."""
    if not sys.stdin.isatty():
        raise click.UsageError(f"Nothing was changed. To go ahead without being asked, add {flag}.")
    click.confirm(question, abort=True, err=True)
