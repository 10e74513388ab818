"""Runs Forget and retention to their end: the rows, the learner's state, written pages, and copies in the file."""

from __future__ import annotations

import asyncio
import contextlib
import time
from pathlib import Path

from athena.briefs.page_files import refresh_written
from athena.forgetting import erasing, planning
from athena.forgetting.planning import Plan
from athena.forgetting.requests import Forgetting, Forgotten
from athena.learner.messages import Erasure
from athena.model.base import DAY
from athena.model.errors import AthenaError
from athena.service.background import Background
from athena.service.learning import Learning
from athena.store import audit, erasure, erasure_queue, meta, sweeping
from athena.store.connection import Store, StoreError, cause_of
from athena.store.schema import migration_copy
from athena.store.turns import let_requests_through
from athena.vault import backups
from athena_host.home import Home

_PATIENCE_BEFORE, _PATIENCE_AFTER = 5.0, 20.0
_FINISHING, _RETRY_SECONDS = "finishing an erasure", 15


class Eraser:
    def __init__(self, home: Home, store: Store, background: Background, learning: Learning) -> None:
        self._home, self._store, self._background, self._learning = home, store, background, learning
        self._untold: Erasure | None = None
        """What the learner has yet to be told. It holds mail, so it is not stored."""

    async def plans_for(self, request: Forgetting) -> planning.Plans:
        request.selector()
        await self._let_learning_catch_up(_PATIENCE_BEFORE)
        return await planning.plans_for(self._store, request)

    async def forget(self, request: Forgetting, actor: str) -> Forgotten:
        by = request.selector()
        await self._let_learning_catch_up(_PATIENCE_BEFORE)
        async with self._background.whole_file, self._learning.paused():
            if not request.dry_run:
                await self._finish()
            plan = (await planning.plans_for(self._store, request)).chosen_by(request)
            if request.dry_run:
                with self._store.transaction():
                    audit.add(self._store, actor, "forget.dry_run", by=by, **plan.counts.model_dump())
                return plan.counts
            # Even an empty plan sweeps the file: an expired draft may have left a copy of the text in it.
            await self._erase(plan, actor, by=by)
        await self._let_learning_catch_up(_PATIENCE_AFTER)
        return plan.counts

    async def plan_for_age(self, days: int) -> Plan:
        await self._let_learning_catch_up(_PATIENCE_BEFORE)
        return await planning.plan_for_expired(self._store, time.time() - days * DAY)

    async def erase_expired(self) -> Forgotten:
        days = meta.settings(self._store).retention_days
        if not days:
            return Forgotten()
        before = time.time() - days * DAY
        if erasure.has_instances_before(self._store, before):
            # Which rules live on depends on what recent mail has shown, so all of it must have been learned from.
            await self._let_learning_catch_up(None)
        async with self._background.whole_file, self._learning.paused():
            await self._finish()
            if meta.settings(self._store).retention_days != days:
                return Forgotten()
            plan = await planning.plan_for_expired(self._store, before)
            if plan.counts != Forgotten():
                await self._erase(plan, "retention")
        await self._let_learning_catch_up(_PATIENCE_AFTER if plan.selection.instances else 0)
        return plan.counts

    async def finish(self) -> None:
        """An erasure that was cut short, if there is one."""
        if erasure_queue.is_unfinished(self._store):
            async with self._background.whole_file, self._learning.paused():
                await self._finish()

    async def _erase(self, plan: Plan, actor: str, **detail: str) -> None:
        self._untold = erasing.commit(self._store, plan, actor, detail, time.time())
        await let_requests_through()
        await self._finish()

    async def _finish(self) -> None:
        store = self._store
        if not erasure_queue.is_unfinished(store):
            return
        try:
            while erasure_queue.erase_some(store):
                await let_requests_through()
            store.drop_caches_after_erasure()
            await self._unlearn_and_sweep()
            erasure_queue.note_swept(store)
        except (StoreError, OSError, sweeping.InUseError) as error:
            self._background.start(_FINISHING, self._keep_trying())
            raise self._unfinished(error) from error

    async def _unlearn_and_sweep(self) -> None:
        store = self._store
        backups.remove_leftovers(self._home)
        await asyncio.to_thread(Path(migration_copy(store.path)).unlink, missing_ok=True)
        unlearning = asyncio.create_task(self._unlearn())
        try:
            await sweeping.sweep(store, last_write=lambda: unlearning)
        except Exception:
            await asyncio.gather(unlearning, return_exceptions=True)
            raise
        finally:
            unlearning.cancel()

    async def _unlearn(self) -> None:
        store, untold, self._untold = self._store, self._untold, None
        if untold and await self._learning.unlearn(untold):
            with store.transaction(durable=False):
                erasure_queue.note_unlearned(store)
        erasure_queue.relearn_if_owed(store)
        with store.transaction(durable=False):
            refresh_written(store, time.time())

    async def _keep_trying(self) -> None:
        while erasure_queue.is_unfinished(self._store):
            await asyncio.sleep(_RETRY_SECONDS)
            with self._background.running(_FINISHING):
                await self.finish()

    def _unfinished(self, error: Exception) -> AthenaError:
        path, left = self._store.path, erasure_queue.rows_left(self._store)
        cause = cause_of(error, path) or f"Another program has {path} open. Close it"
        state = (
            f"Erasing has begun, and {left:,} of the records are still there"
            if left
            else "The records are erased, but copies may remain in the store's file"
        )
        return AthenaError("unavailable", f"{state}. {cause.removesuffix(', then try again')}. Athena then finishes.")

    async def _let_learning_catch_up(self, seconds: float | None) -> None:
        with contextlib.suppress(TimeoutError, AthenaError):
            async with asyncio.timeout(seconds):
                await self._learning.wait()
