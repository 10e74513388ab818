"""The kinds of check, one module each."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from athena.learning.kinds.added import Added
from athena.learning.kinds.base import Kind, Proposal
from athena.learning.kinds.bold import Bold
from athena.learning.kinds.bullets import Bullets
from athena.learning.kinds.contractions import Contractions
from athena.learning.kinds.copy import Copy
from athena.learning.kinds.dashes import Dashes
from athena.learning.kinds.date_offset import DateOffset
from athena.learning.kinds.digit_format import DigitFormat
from athena.learning.kinds.dropped import Dropped
from athena.learning.kinds.emoji import Emoji
from athena.learning.kinds.ending import Ending
from athena.learning.kinds.exclamation import Exclamation
from athena.learning.kinds.greeting import GreetingForm
from athena.learning.kinds.length import Length
from athena.learning.kinds.limit import Limit
from athena.learning.kinds.replaced import Replaced
from athena.learning.kinds.reworded import Reworded
from athena.learning.kinds.rounding import Rounding
from athena.learning.kinds.sign_off import SignOffForm
from athena.learning.kinds.surplus import Surplus
from athena.learning.kinds.text_format import TextFormat
from athena.learning.kinds.together import Together
from athena.learning.kinds.value_map import ValueMap
from athena.learning.page import Revision
from athena.learning.values import Check

_ALL: tuple[type[Kind], ...] = (
    GreetingForm,
    SignOffForm,
    Dropped,
    Replaced,
    Added,
    Surplus,
    Reworded,
    Length,
    Exclamation,
    Dashes,
    Emoji,
    Ending,
    Bullets,
    Bold,
    Contractions,
    Limit,
    Copy,
    ValueMap,
    TextFormat,
    DigitFormat,
    Rounding,
    DateOffset,
    Together,
)
KINDS = {kind.name: kind for kind in _ALL}


def compiled(check: Check) -> Kind:
    """The check as an object. Its params must be valid."""
    return _compiled(check.kind, tuple(check.params.items()))


@lru_cache(maxsize=4096)
def _compiled(name: str, params: tuple[tuple[str, Any], ...]) -> Kind:
    return KINDS[name](**dict(params))


def proposals(revision: Revision) -> Iterator[Proposal]:
    if revision.changed:
        for kind in _ALL:
            yield from kind.propose(revision)


def main_proposals(revision: Revision) -> Iterator[Proposal]:
    if revision.changed:
        for kind in _ALL:
            yield from kind.propose_main(revision)
