"""The kinds of check. Each is the module of its name in `kinds`."""

from __future__ import annotations

import pkgutil
from collections.abc import Container, Iterator
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from typing import Any

from athena.checks.base import Check, Suggestion
from athena.checks.draft import Revision
from athena.checks.values import CheckSpec

KINDS: dict[str, type[Check] | None] = dict.fromkeys(
    sorted(module.name for module in pkgutil.iter_modules([str(Path(__file__).with_name("kinds"))]))
)
"""None until it is needed: one person's rules use few, and the first brief would wait for them all."""


def kind_named(name: str) -> type[Check]:
    if (kind := KINDS[name]) is None:
        members = vars(import_module(f"athena.checks.kinds.{name}")).values()
        kind = KINDS[name] = next(each for each in members if isinstance(each, type) and vars(each).get("name") == name)
    return kind


def all_kinds() -> list[type[Check]]:
    return [kind or kind_named(name) for name, kind in KINDS.items()]


def compiled(check: CheckSpec) -> Check:
    """The check as an object. Its params must be valid."""
    return _compiled(check.kind, tuple(check.params.items()))


@lru_cache(maxsize=4096)
def _compiled(name: str, params: tuple[tuple[str, Any], ...]) -> Check:
    return kind_named(name)(**dict(params))


def proposals(revision: Revision) -> Iterator[Suggestion]:
    if revision.changed or revision.restyled:
        for kind in all_kinds():
            yield from kind.propose(revision)


def main_proposals(revision: Revision, leaving_out: Container[str] = ()) -> Iterator[Suggestion]:
    if revision.changed or revision.restyled:
        for kind in all_kinds():
            yield from kind.propose_main(revision) if kind.name not in leaving_out else ()
