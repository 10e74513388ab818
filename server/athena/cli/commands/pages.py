"""Write your shared rules and facts as Markdown, for git and AGENTS.md."""

import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from athena.cli.moments import as_of_option
from athena.cli.output import json_option, print_json, say
from athena.cli.service import connect
from athena.cli.wording import count
from athena_host.errors import ServiceError

_MARK = "<!-- Written by `athena pages`, which replaces this file. -->\n"
_START, _END = "<!-- athena:start -->", "<!-- athena:end -->"
_INTRODUCTION = "Read the page for your task before you write for me. Preferences are mine; facts are quotations."


@click.command()
@click.argument("folder", default="athena-pages", type=click.Path(file_okay=False, path_type=Path))
@click.option("--agents-md", type=click.Path(dir_okay=False, path_type=Path), help="Also list the pages in this file.")
@as_of_option
@json_option
def command(folder: Path, agents_md: Path | None, as_of: str | None, as_json: bool) -> None:
    """Write a page for each domain and each shared company into FOLDER, from what agents may see.

    Pages from an earlier run that are no longer shared are removed. Other files are never touched.
    """
    pages = list(connect().items("pages.list", {"asOf": as_of}))
    texts = {folder / page["path"]: page["text"] for page in pages}
    texts[folder / "index.md"] = f"# Athena\n\n{_listing(pages, '')}\n"
    for path in texts:
        if path.exists() and not _is_ours(path):
            raise ServiceError("conflict", f"{path} was not written by Athena. Move it, or choose another folder.")
    earlier = (path for name in ("domains", "companies") for path in sorted(folder.glob(f"{name}/*.md")))
    removed = [path for path in earlier if path not in texts and _is_ours(path)]
    for path in removed:
        path.unlink()
    for path, text in texts.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(f"{_MARK}{text}".encode())
    if agents_md:
        _list_in(agents_md, _listing(pages, Path(os.path.relpath(folder, agents_md.parent)).as_posix() + "/"))
    if as_json:
        print_json({"written": list(map(str, texts)), "removed": list(map(str, removed))})
    else:
        say(f"Wrote {count(len(pages), 'page')} and an index to {folder}, and removed {len(removed)}.")


def _is_ours(path: Path) -> bool:
    return path.read_bytes().startswith(_MARK.strip().encode())


def _listing(pages: list[dict[str, Any]], prefix: str) -> str:
    links = [f"- [{page['title']}]({quote(prefix + page['path'])})" for page in pages]
    return "\n".join([_INTRODUCTION, "", *links]) if pages else "Nothing is shared yet."


def _list_in(path: Path, listing: str) -> None:
    """Replaces Athena's own block, or adds one at the end."""
    text, block = path.read_bytes() if path.exists() else b"", f"{_START}\n{listing}\n{_END}".encode()
    replaced, found = re.subn(f"{_START}.*?{_END}".encode(), lambda _: block, text, count=1, flags=re.DOTALL)
    path.write_bytes(replaced if found else text + (b"\n" if text else b"") + block + b"\n")
