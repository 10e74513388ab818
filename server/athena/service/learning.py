"""Keeps the stored rules in step with the learning log."""

from __future__ import annotations

import asyncio
import contextlib
import pickle
import time
from collections.abc import AsyncIterator, Collection

from athena.checks.values import RuleStats
from athena.learner.messages import STATE_VERSION, Erasure
from athena.learner.steps import steps_of
from athena.meaning import current
from athena.meaning.kinds import kind_ids
from athena.model.errors import AthenaError
from athena.rules.findings import drop_unfound, save_finding
from athena.service.background import Background
from athena.service.lull import Lull
from athena.service.miner import Miner, MinerDiedError
from athena.store import learning_log
from athena.store.connection import Store
from athena.store.memory import give_back
from athena.store.turns import in_turns, let_requests_through
from athena.text.sentences import checksum

_NAME = "learning"
_BATCH = 50
_STEPS_BETWEEN_SAVES = 2_000
_STEPS_BETWEEN_SAVES_WHEN_FAR_BEHIND = 10_000
_STEPS_BETWEEN_SNAPSHOTS = 200
_STEPS_BETWEEN_SNAPSHOTS_WHEN_BEHIND = 20_000
_STEPS_WORTH_A_SNAPSHOT = 20
_REST_SECONDS = 2
_REPLY_SECONDS = 0.005
_LONGEST_DELAY_SECONDS = 10


class _StartedOverError(Exception):
    """Evidence was erased while the miner was at work, so what it holds must not be written."""


class Learning:
    def __init__(self, background: Background, lull: Lull) -> None:
        self._background, self._lull = background, lull
        self._waiting = 0
        self._store: Store | None = None
        self._miner: Miner | None = None
        self._woken = asyncio.Event()
        self._progressed = asyncio.Event()
        self._failure: str | None = None
        self._deaths = 0
        self._careful_until = 0
        self._skipped: set[int] = set()
        self._turn, self._pausing = asyncio.Lock(), 0

    def start(self, store: Store) -> None:
        self._store = store
        # A taste holds the odds of each kind of sentence.
        learning_log.learn_with(store, f"{STATE_VERSION} {current.table().name} {checksum(' '.join(kind_ids()))}")
        self._background.start(_NAME, self._run(store))
        self.wake()

    async def stop(self) -> None:
        self._store = None
        self._announce()
        await self._stop_miner()

    def wake(self) -> None:
        self._woken.set()

    def wake_after_reply(self) -> None:
        """On a machine with few cores, mining at once would hold up the reply on its way through the host."""
        asyncio.get_running_loop().call_later(_REPLY_SECONDS, self.wake)

    @property
    def backlog(self) -> int:
        """How many steps the stored rules do not reflect yet."""
        if self._store is None:
            return 0
        generation, seq = learning_log.progress(self._store)
        if generation != learning_log.generation(self._store):
            seq = self._miner.seq if self._miner else 0
            return max(1, learning_log.latest_seq(self._store) - seq)
        return max(0, learning_log.latest_seq(self._store) - seq)

    async def wait(self) -> None:
        """Returns once everything recorded so far has been learned from."""
        store = self._store
        goal = learning_log.latest_seq(store) if store else 0
        self._failure = None
        while store and store is self._store:
            generation, seq = learning_log.progress(store)
            if generation == learning_log.generation(store) and seq >= min(goal, learning_log.latest_seq(store)):
                return
            if self._failure:
                raise AthenaError("unavailable", f"Learning has stopped: {self._failure}")
            self.wake()
            self._waiting += 1
            try:
                await self._progressed.wait()
            finally:
                self._waiting -= 1
        raise AthenaError("unavailable", "The store was closed before learning had caught up. Try again.")

    @contextlib.asynccontextmanager
    async def paused(self) -> AsyncIterator[None]:
        """No rule is written meanwhile, except by `unlearn`."""
        self._pausing += 1
        try:
            await self._turn.acquire()
        finally:
            self._pausing -= 1
        try:
            yield
        finally:
            self._turn.release()
            self.wake()

    async def unlearn(self, erasure: Erasure) -> bool:
        """While paused, once the rows are gone. False if everything must be learned again instead."""
        store = self._store
        assert store is not None
        generation, saved = learning_log.progress(store)
        if generation != learning_log.generation(store) or not (self._miner or learning_log.has_snapshot(store)):
            return False
        try:
            miner, goal = await self._ready_miner(store), saved + _STEPS_BETWEEN_SAVES
            while miner.seq < goal and await self._feed(store, miner):
                pass
            miner.seq = max(miner.seq, saved)
            await self._save_findings(store, miner, unknown=await miner.ask("erase", erasure))
            await self._save_snapshot(store, even_if_saved=True)
        except BaseException as error:
            await self._stop_miner()
            if isinstance(error, MinerDiedError | _StartedOverError):
                return False
            raise
        return True

    def _announce(self) -> None:
        self._progressed.set()
        self._progressed = asyncio.Event()

    async def _run(self, store: Store) -> None:
        while True:
            try:
                # Not wait_for, which in Python 3.11 can swallow the cancellation that stops this task.
                async with asyncio.timeout(_REST_SECONDS if self._miner else None):
                    await self._woken.wait()
            except TimeoutError:
                async with self._turn:
                    await self._rest(store)
                continue
            self._woken.clear()
            with self._background.running(_NAME):
                await self._catch_up(store)

    async def _rest(self, store: Store) -> None:
        if self._miner and self._miner.seq - self._miner.saved_seq >= _STEPS_WORTH_A_SNAPSHOT:
            with self._background.running(_NAME), contextlib.suppress(_StartedOverError):
                await self._save_snapshot(store)
        await self._stop_miner()
        give_back()

    async def _catch_up(self, store: Store) -> None:
        try:
            while self.backlog:
                if not self._waiting:
                    await self._lull.wait(at_most_seconds=_LONGEST_DELAY_SECONDS)
                async with self._turn:
                    try:
                        await self._advance(store)
                    except _StartedOverError:
                        await self._stop_miner()
                    except MinerDiedError:
                        await self._recover()
        except Exception as error:
            self._failure = self._background.describe(error)
            self._announce()
            await self._stop_miner()
            raise

    async def _advance(self, store: Store) -> None:
        miner = await self._ready_miner(store)
        generation, saved = learning_log.progress(store)
        is_rebuild = generation != miner.generation
        # Until the miner is as far as the stored rules, its findings would set them back.
        goal = saved + _steps_until_save(self.backlog)
        while (is_rebuild or miner.seq < goal) and await self._feed(store, miner):
            if self._pausing:
                return
        if is_rebuild or miner.seq > saved:
            await self._save_findings(store, miner, is_rebuild=is_rebuild)
        self._deaths = 0
        due = _STEPS_BETWEEN_SNAPSHOTS_WHEN_BEHIND if self.backlog else _STEPS_BETWEEN_SNAPSHOTS
        if miner.seq - miner.saved_seq >= due:
            await self._save_snapshot(store)

    async def _ready_miner(self, store: Store) -> Miner:
        if self._miner is None:
            self._miner = miner = await Miner.start(learning_log.generation(store))
            if snapshot := learning_log.snapshot(store):
                seq, version, state = snapshot
                # It runs to megabytes, so reading, sending and saving it each take a turn of their own.
                await let_requests_through()
                if await miner.ask("load", version, state):
                    miner.seq = miner.saved_seq = seq
            if not miner.seq:
                await miner.ask("feed", steps_of(learning_log.seeds(store))[0])
        _require_current(store, self._miner)
        return self._miner

    async def _feed(self, store: Store, miner: Miner) -> bool:
        steps = learning_log.steps_after(store, miner.seq, 1 if miner.seq < self._careful_until else _BATCH)
        if not steps:
            return False
        readable, failures = steps_of(row for row in steps if row["seq"] not in self._skipped)
        try:
            failures += await miner.ask("feed", readable)
        except MinerDiedError:
            if len(steps) == 1 and miner.seq < self._careful_until:
                self._skipped.add(steps[0]["seq"])
                self._report(steps[0]["instance_id"], "it ended the mining process")
            self._careful_until = steps[-1]["seq"]
            raise
        for seq, error_type in failures:
            self._report(next(step["instance_id"] for step in steps if step["seq"] == seq), error_type)
        _require_current(store, miner)
        miner.seq = steps[-1]["seq"]
        return True

    def _report(self, instance_id: str | None, cause: str) -> None:
        self._background.report(_NAME, f"{instance_id or 'A rule'} is kept, but was not learned from: {cause}.")

    async def _recover(self) -> None:
        await self._stop_miner()
        self._deaths += 1
        if self._deaths > 5:
            self._deaths = 0
            self._skipped.clear()
            raise AthenaError("unavailable", "The mining process keeps ending. Run `athena doctor`.")

    async def _save_findings(
        self, store: Store, miner: Miner, *, is_rebuild: bool = False, unknown: Collection[str] = ()
    ) -> None:
        """`unknown` are keys of which the miner has no finding any more."""
        found_keys = set()

        def save(pickled: bytes) -> None:
            _require_current(store, miner)
            finding: RuleStats = pickle.loads(pickled)
            found_keys.add(finding.definition.key)
            save_finding(store, finding, time.time())

        taste = await miner.ask("taste")
        await in_turns(store, await miner.ask("drain"), save)
        _require_current(store, miner)
        # Flushed now, or the next `record` would wait for these pages to reach the disk with its own.
        with store.transaction():
            if is_rebuild:
                drop_unfound(store, found_keys.__contains__)
            elif unknown:
                drop_unfound(store, lambda key: key not in unknown)
            if taste:
                learning_log.save_taste(store, taste)
            learning_log.save_progress(store, miner.generation, miner.seq)
        self._announce()

    async def _save_snapshot(self, store: Store, *, even_if_saved: bool = False) -> None:
        if (miner := self._miner) and (even_if_saved or miner.seq > miner.saved_seq):
            version, state = await miner.ask("dump")
            await let_requests_through()
            _require_current(store, miner)
            with store.transaction(durable=False):
                learning_log.save_snapshot(store, miner.seq, version, state)
            miner.saved_seq = miner.seq

    async def _stop_miner(self) -> None:
        miner, self._miner = self._miner, None
        if miner:
            await miner.stop()


def _steps_until_save(backlog: int) -> int:
    """A save rewrites most rules while the miner stands idle, so a long backlog is taken in longer strides."""
    return min(backlog, max(_STEPS_BETWEEN_SAVES, backlog // 2), _STEPS_BETWEEN_SAVES_WHEN_FAR_BEHIND)


def _require_current(store: Store, miner: Miner) -> None:
    if miner.generation != learning_log.generation(store):
        raise _StartedOverError
