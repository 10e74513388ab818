"""Word diffs, times and history in a terminal."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import click

from athena.cli.output import harmless, print_table, say
from athena.cli.wording import local_time

# The marks of `git diff --word-diff`, which still read without colour.
_MARKS = {"dropped": ("[-", "-]", "red"), "added": ("{+", "+}", "green"), "gap": (" ", " ", None)}


def marked(pieces: Iterable[dict[str, str]], *, color: bool = True) -> str:
    parts = []
    for piece in pieces:
        opening, closing, shade = _MARKS.get(piece["kind"], ("", "", None))
        text = f"{opening}{harmless(piece['text'])}{closing}"
        parts.append(click.style(text, fg=shade) if color and shade else text)
    return "".join(parts)


def show_diffs(diffs: Iterable[dict[str, Any]], indent: str = "") -> None:
    for diff in diffs:
        label = "" if diff["field"] == "content" else f"{harmless(diff['field'])}: "
        click.echo(indent + (label + marked(diff["pieces"])).replace("\n", f"\n{indent}"))


def show_moment(moment: dict[str, Any]) -> None:
    source = ", reported by an agent" if moment["reportedBy"] == "agent" else ""
    say(f"  {local_time(moment['observedAt'])}  {one_line(moment['summary'])}{source}  {moment['ref']}")
    show_diffs(moment["diffs"], indent="      ")


def one_line(text: str) -> str:
    return " ".join(text.split())


def show_log(entries: Iterable[dict[str, Any]]) -> None:
    rows = [
        (local_time(entry["at"]), entry["actor"], entry["action"], entry["ref"], _details(entry["detail"]))
        for entry in entries
    ]
    print_table(("Time", "Who", "What", "About", "Details"), rows, empty="Nothing has been logged yet.")


def _details(detail: dict[str, Any]) -> str:
    shown = {name: " ".join(map(str, value)) if isinstance(value, list) else value for name, value in detail.items()}
    return ", ".join(f"{name}: {value}" for name, value in shown.items() if value != "")
