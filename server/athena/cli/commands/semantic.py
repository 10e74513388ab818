"""Turn search by meaning on or off. It needs the `semantic` extra."""

from pathlib import Path
from typing import Any

import click

from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect
from athena.cli.wording import count
from athena.model.knowledge import SEMANTIC_FILES
from athena_host.errors import ServiceError

_MODEL = "Xenova/all-MiniLM-L6-v2"


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def command(ctx: click.Context, as_json: bool) -> None:
    """Show whether search also goes by meaning. The model runs on this computer."""
    if ctx.invoked_subcommand is None:
        _show(connect().call("semantic.status"), as_json)


@command.command()
@click.option(
    "--folder",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help=f"A copy of {_MODEL}, with {' and '.join(SEMANTIC_FILES)}. Otherwise it is downloaded from Hugging Face.",
)
@json_option
def on(folder: Path | None, as_json: bool) -> None:
    """Fetch the model (23 MB), and index your records with it in the background."""
    _show(connect().call("semantic.set", {"folder": str(folder.resolve() if folder else download_model())}), as_json)


@command.command()
@json_option
def off(as_json: bool) -> None:
    """Search by words alone, and delete the vectors."""
    _show(connect().call("semantic.set", {"folder": None}), as_json)


def download_model() -> Path:
    try:
        from huggingface_hub import hf_hub_download
    except ImportError:
        raise ServiceError(
            "unavailable", "Search by meaning needs the extra: install athena-tacit[semantic]."
        ) from None
    try:
        paths = [Path(hf_hub_download(_MODEL, name)) for name in SEMANTIC_FILES]
    except Exception as error:
        # The hub's client raises the errors of whichever HTTP library its version uses.
        cause = f"{_MODEL} could not be downloaded ({type(error).__name__}). Try again, or give --folder."
        raise ServiceError("unavailable", cause) from error
    return paths[0].parent


def _show(status: dict[str, Any], as_json: bool) -> None:
    if as_json:
        print_json(status)
    elif status["folder"]:
        say(f"Search goes by words and by meaning. {count(status['vectors'], 'record')} indexed so far.")
    else:
        say("Search goes by words alone. `athena semantic on` adds meaning.")
