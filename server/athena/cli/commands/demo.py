"""See Athena learn, with no browser or account."""

from datetime import UTC, datetime
from typing import Any

import click

from athena.cli.briefing import fixed, show_text
from athena.cli.output import json_option, print_json, print_table, progress, say
from athena.evaluation.fortnight import NEW_PLEASANTRY, fortnight
from athena.install.throwaway import throwaway
from athena.install.word_table import table_folder
from athena_host.home import Home


@click.command()
@json_option
def command(as_json: bool) -> None:
    """Play a fortnight of invented edits, and show what Athena makes of them.

    It uses a throw-away workspace. Your own data, keyring and browsers are not touched.
    """
    result = _play()
    if as_json:
        print_json(result)
    else:
        _show(result)


def _play() -> dict[str, Any]:
    events, query = fortnight(datetime.now(UTC))
    probes, table = [], table_folder(Home.current())
    with progress("Playing a fortnight of edits", len(events)) as advance, throwaway(table) as host:
        for event in events:
            probes.append(host.call("record", event, audience="page")["probe"])
            host.call("learning.wait")
            advance(1)
        rules = [rule for rule in host.items("rules.list") if rule["status"] in ("validated", "active")]
        fixes = host.call("brief", query, audience="page")["fixes"]
    draft = query["draft"]["content"]
    return {
        "edits": len(events),
        "rules": sorted(rules, key=lambda rule: -rule["supportCount"]),
        "before": draft,
        "after": fixed(draft, [fix for fix in fixes if not fix["sensitive"]]),
        "fixes": fixes,
        "probe": next(filter(None, probes), None),
    }


def _show(result: dict[str, Any]) -> None:
    say(f"Noor, who is invented, edited and sent {result['edits']} machine-written drafts in a fortnight.")
    say("\nRules learned, each borne out by her later edits\n", bold=True)
    print_table(["Rule", "Edits"], [[rule["rule"], rule["supportCount"]] for rule in result["rules"]])
    show_text("Her next draft, before its fixes", result["before"])
    show_text("After one click on Apply all", result["after"], "green")
    if NEW_PLEASANTRY not in result["after"]:
        say("\nAthena had never seen that opening. Her drafts worded their pleasantry anew each time, and she cut it.")
    if probe := result["probe"]:
        say("\nThe one question that Athena may ask after a send", bold=True)
        say(f"  {probe['question']}")
        say("  " + "  ".join(f"[{choice['label']}]" for choice in probe["choices"]))
    say("\nNothing was kept. To learn from your own edits, run `athena setup`.")
