"""The one gate: every read of a record asks `may_read`."""

from __future__ import annotations

from athena.model.base import Audience, Visibility

_READERS: dict[Visibility, frozenset[Audience]] = {
    "user_private_raw": frozenset({"owner"}),
    "user_private": frozenset({"owner", "page"}),
    "derived": frozenset({"owner", "page", "agent"}),
    "workspace": frozenset({"owner", "page", "agent"}),
}


def may_read(audience: Audience, visibility: Visibility) -> bool:
    return audience in _READERS[visibility]
