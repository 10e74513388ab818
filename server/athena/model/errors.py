"""The errors that callers see. Codes are only ever added."""

from __future__ import annotations

from typing import Literal

ErrorCode = Literal[
    "bad_request", "unknown_op", "forbidden", "not_found", "locked", "conflict", "too_large", "unavailable", "internal"
]


class AthenaError(Exception):
    """A refusal whose message names the cause. It goes to the caller, never to a log."""

    def __init__(self, code: ErrorCode, message: str) -> None:
        super().__init__(message)
        self.code = code
        self.message = message


def not_found(what: str) -> AthenaError:
    """Hidden and missing records share this error, so that it reveals neither."""
    return AthenaError("not_found", f"There is no such {what}.")
