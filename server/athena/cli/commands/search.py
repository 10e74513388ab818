"""Search your evidence, rules, sources and people."""

import click

from athena.cli.moments import as_of_option
from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect


@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True)
@click.option("--lane", type=click.Choice(["instance", "hypothesis", "source", "object"]), help="Only this kind.")
@click.option("--limit", type=click.IntRange(1, 1_000), default=10, show_default=True)
@as_of_option
@json_option
def command(words: tuple[str, ...], lane: str | None, limit: int, as_of: str | None, as_json: bool) -> None:
    """Find the records that hold WORDS, the best first. `athena open REF` shows one."""
    page = connect().call("search", {"query": " ".join(words), "lane": lane, "limit": limit, "asOf": as_of})
    if as_json:
        print_json(page)
        return
    for hit in page["items"]:
        say(hit["ref"], bold=True)
        say(f"  {hit['snippet']}")
    if not page["items"] or page["next"]:
        say("There is more: raise --limit." if page["items"] else "Nothing matches.", err=bool(page["items"]))
