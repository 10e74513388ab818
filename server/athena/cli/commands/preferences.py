"""Show how you work: your habits in your own words, and your templates as you correct them."""

from itertools import groupby
from typing import Any

import click

from athena.cli.diffs import one_line
from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect


@click.command()
@click.option("--domain", help="Only this kind of work, such as email or crm.note.")
@json_option
def command(domain: str | None, as_json: bool) -> None:
    """Show your habits by domain, with quotes; and each template that always gets the same fixes, corrected."""
    client = connect()
    preferences = list(client.items("preferences.list", {"domain": domain}))
    templates = list(client.items("templates.list"))
    if as_json:
        print_json({"preferences": preferences, "templates": templates})
        return
    if not preferences and not templates:
        say("No habit has been learned yet. Correct a few drafts, or see `athena import --help`.")
    for name, habits in groupby(preferences, key=lambda habit: habit["domain"]):
        say(name, bold=True)
        for habit in habits:
            _show_habit(habit)
        say()
    for template in templates:
        say(f"Template: {one_line(template['name'])} (used {template['uses']:,} times)", bold=True)
        for fix in template["fixes"]:
            say(f"  {_change(fix)}, in {fix['times']} of the last {template['compared']}")
        subject = f"Subject: {template['corrected']['subject']}\n\n" if "subject" in template["corrected"] else ""
        say(f"\n{subject}{template['corrected'].get('content', '')}\n")


def _show_habit(habit: dict[str, Any]) -> None:
    say(f"  {habit['rule']} ({habit['supportCount']:,}×)")
    for reason in habit["reasons"]:
        say(f"      You said: “{reason}”")
    for quote in habit["quotes"]:
        say(f"      {_change(quote)}")


def _change(edit: dict[str, Any]) -> str:
    sides = [edit["after"]] if edit["before"] is None else [edit["before"], edit["after"]]
    return " → ".join(f"“{one_line(side)}”" for side in sides)
