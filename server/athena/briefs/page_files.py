"""Writes the Markdown pages into a folder, and keeps them from outliving what they were made of."""

from __future__ import annotations

import contextlib
import json
from pathlib import Path
from urllib.parse import quote

from athena.briefs.pages import MarkdownPage, pages_of
from athena.model.base import Record
from athena.model.errors import AthenaError
from athena.store import meta
from athena.store.connection import Store

_MARK = b"<!-- Written by `athena pages`, which replaces this file. -->"
_INTRODUCTION = "Read the page for your task before you write for me. Preferences are mine; facts are quotations."
_FOLDERS = "page_folders"


class WrittenPages(Record):
    index: str
    pages: list[str]
    removed: list[str]


def write_pages(store: Store, folder: Path, at: float) -> WrittenPages:
    try:
        written = _write(pages_of(store, at), folder)
    except OSError as error:
        raise AthenaError("bad_request", f"{error.filename} could not be written: {error.strerror}.") from error
    meta.put(store, _FOLDERS, json.dumps(sorted({*_folders(store), str(folder)})))
    return written


def refresh_written(store: Store, now: float) -> None:
    """Rewrites each folder that still holds pages. One that cannot be written is passed over."""
    for folder in map(Path, _folders(store)):
        with contextlib.suppress(OSError, AthenaError):
            if _is_ours(folder / "index.md"):
                _write(pages_of(store, now), folder)


def _folders(store: Store) -> list[str]:
    return list(json.loads(meta.get(store, _FOLDERS, "[]")))


def _write(pages: list[MarkdownPage], folder: Path) -> WrittenPages:
    index, texts = folder / "index.md", {folder / page.path: page.text for page in pages}
    earlier = (path for name in ("domains", "companies") for path in sorted(folder.glob(f"{name}/*.md")))
    removed = [path for path in earlier if path not in texts and _is_ours(path)]
    for path in removed:
        path.unlink()
    for path in (index, *texts):
        if path.exists() and not _is_ours(path):
            raise AthenaError("conflict", f"{path} was not written by Athena. Move it, or choose another folder.")
    for path, text in (texts | {index: _index(pages)}).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(_MARK + f"\n{text}".encode())
    return WrittenPages(index=str(index), pages=list(map(str, texts)), removed=list(map(str, removed)))


def _is_ours(path: Path) -> bool:
    return path.is_file() and path.read_bytes().startswith(_MARK)


def _index(pages: list[MarkdownPage]) -> str:
    links = [f"- [{page.title}]({quote(page.path)})" for page in pages]
    return "\n".join(["# Athena", "", *([_INTRODUCTION, "", *links] if pages else ["Nothing is shared yet."]), ""])
