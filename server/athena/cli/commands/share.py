"""Show your agents one instance, with personal details taken out."""

import click

from athena.cli.asking import confirm
from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect


@click.command()
@click.argument("ref")
@click.option("--preview", "--dry-run", is_flag=True, help="Show the scrubbed text, and share nothing.")
@click.option("--edit", is_flag=True, help="Edit the scrubbed text before it is shared.")
@click.option("--withdraw", is_flag=True, help="Erase the twin that was shared.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@json_option
def command(ref: str, preview: bool, edit: bool, withdraw: bool, yes: bool, as_json: bool) -> None:
    """Share a scrubbed twin of the instance REF with your agents. The instance itself stays private.

    Read the preview: the scrubber knows shapes and known names, not what a sentence gives away.
    To share a rule, use `athena rules share`.
    """
    service = connect()
    if withdraw:
        result, outcome = service.call("twin.withdraw", {"ref": ref}), "It is no longer shared."
    else:
        result = twin = service.call("twin.preview", {"ref": ref})
        removed = ", ".join(f"{kind} ({number})" for kind, number in twin["removed"].items())
        content = (click.edit(twin["content"]) if edit else None) or twin["content"]
        if not as_json or not (preview or yes):
            say(f"{content}\n\nTaken out: {removed or 'nothing'}.", err=as_json)
        outcome = f"It is shared as {twin['sharedAs']}." if twin["sharedAs"] else "It is not shared."
        if not preview:
            if not yes:
                confirm("Share this text with your agents?", "--yes")
            result = service.call("twin.share", {"ref": ref, "fingerprint": twin["fingerprint"], "content": content})
            outcome = f"Shared as {result['ref']}."
    if as_json:
        print_json(result)
    else:
        say(outcome)
