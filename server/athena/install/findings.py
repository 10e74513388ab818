"""What `athena doctor` reports about one link in the chain from browser to store."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Finding:
    """A warning does not stop Athena from working; a failure does. Both name their cure."""

    check: str
    status: Literal["ok", "warning", "failed"]
    detail: str
    cure: str | None = None
