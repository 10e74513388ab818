"""The service's end of the pipe to the mining process. In a thread, mining would hold up every request."""

from __future__ import annotations

import asyncio
import contextlib
import pickle
import sys
from typing import Any

from athena.learner.messages import HEADER
from athena.meaning.current import table_folder

_PATIENCE_SECONDS = 120


class MinerDiedError(Exception):
    """The process ended or hung in the middle of a request."""


class Miner:
    def __init__(self, process: asyncio.subprocess.Process, generation: int) -> None:
        self._process = process
        self.generation = generation
        self.seq = 0
        """The last step that it has taken."""
        self.saved_seq = 0

    @classmethod
    async def start(cls, generation: int) -> Miner:
        pipe = asyncio.subprocess.PIPE
        command = (sys.executable, "-P", "-m", "athena.learner.worker", *map(str, filter(None, [table_folder()])))
        # Its stderr is dropped because a traceback can quote mail. It ends when its stdin closes.
        starting = asyncio.create_task(
            asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe, stderr=asyncio.subprocess.DEVNULL)
        )
        try:
            return cls(await asyncio.shield(starting), generation)
        except asyncio.CancelledError:
            # Cancelled while it connects the pipes, asyncio on Windows can wait for them for ever.
            await cls(await starting, generation).stop()
            raise

    async def ask(self, method: str, *arguments: object) -> Any:
        requests, replies = self._process.stdin, self._process.stdout
        assert requests is not None
        assert replies is not None
        request = pickle.dumps((method, arguments))
        try:
            async with asyncio.timeout(_PATIENCE_SECONDS):
                requests.write(HEADER.pack(len(request)))
                requests.write(request)
                await requests.drain()
                (size,) = HEADER.unpack(await replies.readexactly(HEADER.size))
                return pickle.loads(await replies.readexactly(size))
        except (OSError, EOFError) as error:
            raise MinerDiedError from error

    async def stop(self) -> None:
        with contextlib.suppress(ProcessLookupError):
            self._process.kill()
        await self._process.communicate()
