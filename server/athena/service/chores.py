"""The work that the scheduler runs. Each piece imports what it needs, so that the first reply waits for none."""

from __future__ import annotations

import time
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from athena.model.errors import AthenaError
from athena.service.background import Background
from athena.service.learning import Learning
from athena.store import agent_drafts, baselines, briefs, erasure_queue, instances, meta, vectors
from athena.store.connection import Store, StoreError
from athena.store.turns import in_turns
from athena_host.home import Home

if TYPE_CHECKING:
    from athena.model.endpoint import ModelRun
    from athena.service.eraser import Eraser

INDEXING, QUESTIONS, BACKUP, SWEEPING = "indexing", "choosing questions", "scheduled backup", "tidying the file"
_EMBEDDING, _MODEL = "search by meaning", "language model"
_PUT_OFF_KEPT = 100


@dataclass
class Chores:
    home: Home
    store: Store
    background: Background
    learning: Learning
    _model_is_at_work: bool = False

    def index_instance(self, instance_id: str) -> None:
        from athena.evidence.recording import derive

        try:
            with self.store.transaction():
                if instance := instances.get(self.store, instance_id):
                    derive(self.store, instance)
        except StoreError:
            raise
        except Exception as error:
            self.background.report(INDEXING, f"{instance_id} is kept, but was not indexed: {type(error).__name__}.")

    async def hold_questions(self) -> None:
        """Chooses the questions that were put off, so that the inbox holds them."""
        from athena.questions import asking
        from athena.store import probes

        def hold(instance_seq: int) -> None:
            if put_off := probes.take_put_off(self.store, instance_seq):
                with self.background.running(QUESTIONS), self.store.transaction():
                    asking.hold_put_off(self.store, *put_off)

        await in_turns(self.store, probes.latest_put_off(self.store, _PUT_OFF_KEPT), hold)

    def start_embedding(self) -> None:
        """Until it is done, a new record is found by its words alone."""
        from athena.knowledge import meaning

        async def catch_up() -> None:
            with self.background.running(_EMBEDDING):
                await meaning.catch_up(self.store)

        self.background.start(_EMBEDDING, catch_up())

    async def run_model(self) -> ModelRun:
        from athena.llm.asking import Asker
        from athena.llm.running import Run

        if self._model_is_at_work:
            raise AthenaError("conflict", "The model is at work already. `athena log` shows its requests.")
        self._model_is_at_work = True
        try:
            await self.learning.wait()
            await self.hold_questions()
            return await Run(await Asker.of(self.store, self.home)).finish()
        finally:
            self._model_is_at_work = False
            self.learning.wake()

    async def drop_expired(self) -> None:
        from athena.store import probes

        store, now = self.store, time.time()
        with store.transaction(durable=False):
            agent_drafts.drop_expired(store, now)
            baselines.drop_expired(store, now)
            briefs.drop_expired_situations(store, now)
            probes.drop_waiting(store, probes.WAITING_KEPT)

    async def back_up_if_due(self) -> None:
        from athena.vault.backing_up import back_up_if_due

        async with self.background.whole_file:
            await back_up_if_due(self.home, self.store)

    async def sweep_ahead(self) -> None:
        from athena.store import sweeping

        async with self.background.whole_file:
            await sweeping.sweep_ahead(self.store)

    @cached_property
    def eraser(self) -> Eraser:
        from athena.service.eraser import Eraser

        return Eraser(self.home, self.store, self.background, self.learning)

    async def erase_expired(self) -> None:
        """Also finishes an erasure that was cut short."""
        if erasure_queue.is_unfinished(self.store) or meta.settings(self.store).retention_days:
            await self.eraser.finish()
            await self.eraser.erase_expired()

    async def start_model(self) -> None:
        from athena.store import model_runs

        async def run() -> None:
            with self.background.running(_MODEL):
                if stopped := (await self.run_model()).stopped:
                    self.background.report(_MODEL, stopped)

        endpoint = model_runs.endpoint(self.store)
        if endpoint and (endpoint.consented or not endpoint.is_remote):
            self.background.start(_MODEL, run())

    async def renew_vectors(self) -> None:
        if vectors.model_folder(self.store):
            with self.store.transaction(durable=False):
                vectors.drop_old_instances(self.store)
            self.start_embedding()


DAILY = {
    "retention": Chores.erase_expired,
    BACKUP: Chores.back_up_if_due,
    "expiry": Chores.drop_expired,
    "starting the language model": Chores.start_model,
    "starting search by meaning": Chores.renew_vectors,
}
"""Done when the store opens, and daily for as long as the service stays up."""
