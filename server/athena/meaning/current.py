"""The word table that this process uses. It is read-only and large, so a process has one, loaded when first needed."""

from __future__ import annotations

import contextlib
from functools import cache
from pathlib import Path

from athena.meaning.classifier import Classifier, classifier_for
from athena.meaning.table import GramTable, VectorTable, WordTable

_folder: Path | None = None


def use_table(folder: Path | None) -> None:
    """With no table in the folder, or one that cannot be read, runs of letters stand in for it."""
    global _folder
    _folder = folder
    table.cache_clear()
    classifier.cache_clear()


def table_folder() -> Path | None:
    return _folder


@cache
def table() -> VectorTable:
    with contextlib.suppress(OSError, ValueError, TypeError, EOFError):
        if _folder:
            return WordTable(_folder)
    return GramTable()


@cache
def classifier() -> Classifier:
    return classifier_for(table(), _folder)
