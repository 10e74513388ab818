"""The kinds of sentence that Athena knows. Each is a file of model-written examples and near misses."""

from __future__ import annotations

import tomllib
from dataclasses import dataclass
from functools import cache
from pathlib import Path

FOLDER = Path(__file__).parents[1] / "checks" / "sentence_kinds"
PLAIN = "_plain"
"""The file of ordinary sentences, which are near misses for every kind."""


@dataclass(frozen=True)
class SentenceKind:
    id: str
    one: str
    many: str
    also_called: tuple[str, ...]
    is_like_news: bool
    """A fact that the reader needs can read just like it, so that each cut needs a look."""

    def sentences(self, role: str) -> list[str]:
        """Its "examples" or "near_misses", the English first."""
        languages = (part for part in tomllib.loads(_file(self.id)).values() if isinstance(part, dict))
        return [line for part in languages for line in part.get(role, "").strip().splitlines()]


@cache
def kind_ids() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in FOLDER.glob("*.toml") if path.stem != PLAIN))


@cache
def sentence_kind(kind_id: str) -> SentenceKind:
    """Only the names are parsed, since the sentences below them take a hundred times as long."""
    names = tomllib.loads(_file(kind_id).partition("\n[")[0])
    also_called, is_like_news = tuple(names.get("also_called", ())), names.get("is_like_news", False)
    return SentenceKind(kind_id, names.get("one", ""), names.get("many", ""), also_called, is_like_news)


def _file(kind_id: str) -> str:
    return (FOLDER / f"{kind_id}.toml").read_text(encoding="utf-8")
