"""Package the extension for the Chrome Web Store."""

from pathlib import Path

import click

from athena.cli.output import json_option, print_json, say
from athena.install.extension import extension_version, pack


@click.group()
def command() -> None:
    pass


@command.command("pack")
@click.option(
    "-o",
    "--output",
    type=click.Path(resolve_path=True, path_type=Path),
    default=".",
    help="The zip to write, or a folder for athena-extension-VERSION.zip. The default is the current folder.",
)
@json_option
def pack_command(output: Path, as_json: bool) -> None:
    """Write a zip to upload to the Chrome Web Store.

    The store gives the extension an id of its own. Allow it with `athena setup --allow-extension ID`.
    """
    version = extension_version()
    target = output / f"athena-extension-{version}.zip" if output.is_dir() else output
    names = pack(target)
    if as_json:
        print_json({"path": str(target), "version": version, "files": len(names)})
        return
    say(f"Wrote {target} ({len(names)} files).")
    say("The store will give it an id. On each computer, allow that with: athena setup --allow-extension ID")
