"""Test each link from browser to store, and name the cure."""

from dataclasses import asdict

import click

from athena.cli.output import harmless, json_option, print_json, say
from athena.cli.wording import count
from athena.install.browsers import Computer
from athena.install.doctor import examine
from athena.install.findings import Finding
from athena_host.home import Home

_COLORS = {"ok": "green", "warning": "yellow", "failed": "red"}


@click.command()
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Test each link from browser to store, and name the cure for any that is broken.

    It exits with 1 if a check fails. A warning does not stop Athena from working.
    """
    findings = []
    for finding in examine(Home.current(), Computer()):
        findings.append(finding)
        if not as_json:
            _show(finding)
    failures = sum(finding.status == "failed" for finding in findings)
    if as_json:
        print_json({"ok": not failures, "checks": [asdict(finding) for finding in findings]})
    else:
        say(f"\n{count(failures, 'check')} failed. Start with the first." if failures else "\nAthena works.", bold=True)
    ctx.exit(1 if failures else 0)


def _show(finding: Finding) -> None:
    status = click.style(f"{finding.status:<8}", fg=_COLORS[finding.status])
    click.echo(f"{status} {finding.check:<16} {harmless(finding.detail)}")
    if finding.cure:
        say(f"{'':<26}{finding.cure}", bold=True)
