"""Tells background work when a run of `record` requests, such as a draining outbox, has paused."""

from __future__ import annotations

import asyncio
import contextlib

_PAUSE_SECONDS = 0.015
_GRACE_SECONDS = 0.005


class Lull:
    def __init__(self) -> None:
        self._begun = asyncio.Event()
        self._begun.set()
        self._timer: asyncio.TimerHandle | None = None

    def interrupt(self) -> None:
        """An event was recorded, and another may be on its way."""
        if self._timer:
            self._timer.cancel()
        self._begun.clear()
        self._timer = asyncio.get_running_loop().call_later(_PAUSE_SECONDS, self._look_again)

    def begin(self) -> None:
        self._begun.set()

    def _look_again(self) -> None:
        """Slow work may have used up the pause, so a request that waited behind it gets a moment to arrive."""
        self._timer = asyncio.get_running_loop().call_later(_GRACE_SECONDS, self.begin)

    async def wait(self, *, at_most_seconds: float) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(at_most_seconds):
                await self._begun.wait()
