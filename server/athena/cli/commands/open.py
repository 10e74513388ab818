"""Show the record that a ref names."""

from typing import Any

import click

from athena.cli.commands import evidence, why
from athena.cli.knowledge import show_object, show_source
from athena.cli.moments import as_of_option
from athena.cli.output import json_option, print_json
from athena.cli.service import connect

_LANES = {"ins": "instance", "hyp": "hypothesis", "obj": "object", "src": "source"}


@click.command()
@click.argument("ref")
@as_of_option
@json_option
@click.pass_context
def command(ctx: click.Context, ref: str, as_of: str | None, as_json: bool) -> None:
    """Show an instance, rule, person, company or source, by its ref or id. A source's may end in #L10-40."""
    if lane := _LANES.get(ref.partition("_")[0]):
        ref = f"athena://{lane}/{ref}"
    if ref.startswith("athena://instance/") and not as_json:
        ctx.invoke(evidence.command, ref=ref)
    elif ref.startswith("athena://hypothesis/") and not as_json:
        ctx.invoke(why.command, rule=ref)
    else:
        show = print_json if as_json else show_object if ref.startswith("athena://object/") else show_source
        show(_whole_record({"ref": ref, "asOf": as_of}))


def _whole_record(params: dict[str, Any]) -> Any:
    client = connect()
    answer = client.call("open", params)
    if "items" not in answer:
        return answer
    record: Any = {}
    for part in client.items("open", params):
        record = _joined(record, part)
    return record


def _joined(first: Any, second: Any) -> Any:
    if not isinstance(first, dict):
        return first + second
    return first | {name: _joined(first[name], value) if name in first else value for name, value in second.items()}
