"""Who is reading, and as of when."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import get_args

from athena.model.base import Audience, Visibility
from athena.privacy.zones import may_read
from athena.store.connection import Store


@dataclass(frozen=True)
class Reader:
    store: Store
    audience: Audience
    at: float

    def may_read(self, visibility: Visibility) -> bool:
        return may_read(self.audience, visibility)

    @cached_property
    def zones(self) -> list[Visibility]:
        return [zone for zone in get_args(Visibility) if self.may_read(zone)]

    @cached_property
    def is_owner(self) -> bool:
        return self.may_read("user_private_raw")
