"""Talks to the host as a browser does: starts its launcher and exchanges frames with it."""

import contextlib
import itertools
import json
import queue
import subprocess
import sys
import threading
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any, Self, cast

from athena_host.client import all_items
from athena_host.encoding import encode
from athena_host.errors import ServiceError
from athena_host.frames import frame
from athena_host.limits import MAX_REPLY_BYTES
from athena_host.origins import EXTENSION_ID, origin_of

_OWN_ORIGIN = origin_of(EXTENSION_ID)


class Port:
    """One host process. `call` is for one thread at a time; `send` and `receive` keep several requests in flight."""

    def __init__(
        self,
        launcher: str | Path,
        *,
        origin: str = _OWN_ORIGIN,
        env: Mapping[str, str] | None = None,
        timeout: float = 120,
    ) -> None:
        self.process = subprocess.Popen(
            [launcher, origin], env=env, cwd=Path(launcher).parent, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._input = cast(IO[bytes], self.process.stdin)
        self._timeout = timeout
        self._ids = itertools.count(1)
        self._replies: queue.SimpleQueue[bytes | None] = queue.SimpleQueue()
        threading.Thread(target=self._read_replies, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def call(self, op: str, params: Mapping[str, Any] | None = None, *, audience: str | None = None) -> Any:
        """Return the operation's result, or raise ServiceError."""
        request = {"id": next(self._ids), "op": op, "params": params or {}}
        reply = self.exchange(encode({**request, "audience": audience} if audience else request))
        if not reply["ok"]:
            raise ServiceError(reply["error"]["code"], reply["error"]["message"])
        return reply["result"]

    def items(self, op: str, params: Mapping[str, Any] | None = None) -> list[Any]:
        """Every item of a list operation."""
        return list(all_items(self.call, op, params))

    def exchange(self, body: bytes) -> Any:
        self.send(body)
        return self.receive()

    def send(self, body: bytes) -> None:
        self.write(frame(body))

    def write(self, data: bytes) -> None:
        """Write bytes as they are. If the host has gone, `receive` says so, after any last words."""
        with contextlib.suppress(OSError):
            self._input.write(data)
            self._input.flush()

    def receive(self) -> Any:
        try:
            body = self._replies.get(timeout=self._timeout)
        except queue.Empty:
            raise ServiceError("unavailable", f"The host gave no reply in {self._timeout:.0f} seconds.") from None
        if body is None:
            self._replies.put(None)
            raise ServiceError("unavailable", "The host exited, or wrote something that is not a frame.")
        return json.loads(body)

    def close(self) -> None:
        """Close the pipe, then kill a host that lingers, as Chrome does."""
        with contextlib.suppress(OSError):
            self._input.close()
        try:
            self.process.wait(2)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()

    def _read_replies(self) -> None:
        with cast(IO[bytes], self.process.stdout) as output:
            while 0 < (length := int.from_bytes(output.read(4), sys.byteorder)) <= MAX_REPLY_BYTES:
                body = output.read(length)
                if len(body) < length:
                    break
                self._replies.put(body)
        self._replies.put(None)
