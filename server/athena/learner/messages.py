"""What the service and the mining process send each other. The service starts sooner without the learner itself."""

from __future__ import annotations

import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

HEADER = struct.Struct("=Q")
STATE_VERSION = 12
"""A workspace whose snapshot has another learns again from its edits."""


class Step(NamedTuple):
    seq: int
    action: Literal["observe", "observe_again", "retract", "track", "seed", "carry"]
    arguments: tuple[Any, ...]


@dataclass(frozen=True)
class Erasure:
    instance_ids: frozenset[str]
    has_expired: bool
    """Retention takes the mail, and leaves what was learned from it. Forget takes both."""
    words: frozenset[str]
    """All that the erased instances held."""
    addresses: frozenset[str]
    """Of the people who are no longer known."""
    keys_gone: frozenset[str]
    keys_staying: frozenset[str]
    keys_citing: frozenset[str]
    """Of the rules that stay, those that cited an erased instance."""
    saves: frozenset[tuple[str, float]] = frozenset()
    """The thread and time of each erased save of a CRM record. Later saves of that visit may have taken it in."""
    is_named_in: Callable[[str], bool] | None = None
    """Whether a text holds what was asked to be forgotten."""
    seeks_other_words: bool = False
    """A rule went only for the mail that it quoted, so its habit may hold in other words."""
