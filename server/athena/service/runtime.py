"""The running service's state: its store, once the key is had, and its background work."""

from __future__ import annotations

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Iterator

from athena.model.base import DAY
from athena.model.errors import AthenaError
from athena.service.background import Background
from athena.service.deriving import Deriving
from athena.service.learning import Learning
from athena.service.lull import Lull
from athena.service.table import chores
from athena.store import key_change, keys, seal_keys
from athena.store.connection import Store
from athena.store.schema import open_store
from athena.store.workspace import Workspace, read_workspace, write_workspace
from athena_host.home import Home

_IDLE_SECONDS = 30 * 60
_RETRY_SECONDS = 1.0


class Runtime:
    def __init__(self, home: Home) -> None:
        self.home = home
        self.workspace: Workspace | None = None
        self.background = Background(home.store_path)
        self.lull = Lull()
        self.learning = Learning(self.background, self.lull)
        self.deriving = Deriving(self.background, self.lull)
        self.stopping = asyncio.Event()
        self._store: Store | None = None
        self._opening = asyncio.Lock()
        self._refusal: tuple[float, AthenaError] | None = None
        self._users = 0
        self._last_used = time.monotonic()

    @property
    def is_open(self) -> bool:
        return self._store is not None

    @property
    def store(self) -> Store:
        if self._store is None:
            raise AthenaError("unavailable", "The store is closed for a moment. Try again.")
        return self._store

    async def open(self) -> None:
        """Raises `locked` or `unavailable`, and tries afresh on a later call."""
        if self._store:
            return
        async with self._opening:
            if self._store:
                return
            if self._refusal and time.monotonic() < self._refusal[0]:
                raise self._refusal[1]
            started = time.monotonic()
            try:
                self._store = await asyncio.to_thread(self._open_store)
            except AthenaError as error:
                # Those who queued behind a keyring that hung must not each wait for it again.
                if time.monotonic() - started > _RETRY_SECONDS:
                    self._refusal = (time.monotonic() + _RETRY_SECONDS, error)
                raise
            self.learning.start(self._store)
            self.deriving.soon(self._store)
            self.background.start("chores", self._do_chores())

    @contextlib.asynccontextmanager
    async def closed(self) -> AsyncIterator[None]:
        """Closes the store, so that its files can be replaced. Requests wait, and the next one opens it again."""
        async with self._opening:
            await self.close()
            self._refusal = None
            yield

    async def close(self) -> None:
        store, self._store = self._store, None
        await self.background.cancel()
        await self.learning.stop()
        if store:
            store.close()

    @contextlib.contextmanager
    def in_use(self) -> Iterator[None]:
        self._users += 1
        try:
            yield
        finally:
            self._users -= 1
            self._last_used = time.monotonic()

    async def until_idle_or_stopped(self) -> None:
        while not self.stopping.is_set():
            busy = self._users or self.learning.backlog
            left = _IDLE_SECONDS if busy else self._last_used + _IDLE_SECONDS - time.monotonic()
            if left <= 0:
                return
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(left):
                    await self.stopping.wait()

    def _open_store(self) -> Store:
        key_change.settle(self.home)
        self.workspace = workspace = read_workspace(self.home)
        if workspace is None:
            raise AthenaError("unavailable", f"There is no workspace in {self.home.path} yet. Run `athena setup`.")
        store = open_store(self.home.store_path, keys.read_key(self.home, workspace))
        try:
            with store.transaction():
                key_id, public_key = seal_keys.current(store)
            if workspace.key_id != key_id:
                self.workspace = workspace.model_copy(update={"key_id": key_id, "public_key": public_key})
                write_workspace(self.home, self.workspace)
        except BaseException:
            store.close()
            raise
        return store

    async def _do_chores(self) -> None:
        while True:
            for name, work in chores().items():
                with self.background.running(name):
                    await work(self)
                self.learning.wake()
            await asyncio.sleep(DAY)
