"""One who changes only the quoted words in a rule's sentence means its fix to change too."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator
from dataclasses import replace

from athena.checks.catalogue import compiled
from athena.checks.describe import validate
from athena.checks.values import CheckSpec, Definition
from athena.text.diff import changes

_QUOTATION = re.compile(r"(“[^“”]*”)")


def check_as_reworded(check: CheckSpec, was: str, now: str) -> CheckSpec:
    """The same check if more than quotations changed, or only some that are examples."""
    old, new = _QUOTATION.split(was), _QUOTATION.split(now)
    if [part.rstrip(".") for part in old[::2]] == [part.rstrip(".") for part in new[::2]]:
        for one, other in zip(old[1::2], new[1::2], strict=True):
            own = compiled(check).sentence()
            wanted = own.replace(one, other)
            variants = _variants(check, one[1:-1], other[1:-1]) if wanted != own else ()
            check = next((each for each in variants if _reads_as(each, wanted)), check)
    return check


def _variants(check: CheckSpec, old: str, new: str) -> Iterator[CheckSpec]:
    """A quotation shows slots and line breaks in other signs, so its changed words are also tried by themselves."""
    for name, value in check.params.items():
        if isinstance(value, str):
            patched = value
            for change in changes(old, new):
                was, now = old[change.start : change.end], new[change.new_start : change.new_end]
                lead = (
                    "" if was else (old[: change.start].split() or [""])[-1] + " " * (old[: change.start][-1:] == " ")
                )
                patched = patched.replace(lead + was, lead + now.replace(" / ", "\n"), 1)
            yield from (replace(check, params={**check.params, name: wording}) for wording in (patched, new))


def _reads_as(check: CheckSpec, sentence: str) -> bool:
    with contextlib.suppress(ValueError):
        validate(Definition("email", check))
        return compiled(check).sentence() == sentence
    return False
