"""Turning search by meaning on and off, and keeping its vectors up to date."""

from __future__ import annotations

import asyncio

from athena.knowledge import meaning
from athena.model.base import Identifier, Nothing, Record, StrictRecord
from athena.service.runtime import Runtime
from athena.service.table import OWNER, Call, chore, operation
from athena.store import vectors

_NAME = "search by meaning"


class SemanticChoice(StrictRecord):
    folder: Identifier | None


class SemanticStatus(Record):
    folder: str | None
    vectors: int


@operation("semantic.status", OWNER, "reads")
def status(call: Call, params: Nothing) -> SemanticStatus:
    """The folder of the model for search by meaning, which is null while that is off, and how much is indexed."""
    return SemanticStatus(folder=vectors.model_folder(call.store), vectors=vectors.count(call.store))


@operation("semantic.set", OWNER, "changes")
async def choose(call: Call, params: SemanticChoice) -> SemanticStatus:
    """Turns search by meaning on with the model in a folder, or with a null `folder`, off."""
    meaning.forget_model()
    if params.folder:
        await asyncio.to_thread(meaning.embedder, params.folder)
    with call.store.transaction():
        vectors.set_model_folder(call.store, params.folder)
    call.store.drop_caches()
    index_meanings(call.runtime)
    return status(call, Nothing())


@operation("semantic.wait", OWNER, "notes")
async def wait(call: Call, params: Nothing) -> SemanticStatus:
    """Returns when every record has its vector."""
    await meaning.catch_up(call.store)
    return status(call, params)


@chore("starting search by meaning")
async def start(runtime: Runtime) -> None:
    if vectors.model_folder(runtime.store):
        with runtime.store.transaction(durable=False):
            vectors.drop_old_instances(runtime.store)
        index_meanings(runtime)


def index_meanings(runtime: Runtime) -> None:
    """Until it is done, a new record is found by its words alone."""

    async def catch_up() -> None:
        with runtime.background.running(_NAME):
            await meaning.catch_up(runtime.store)

    if vectors.model_folder(runtime.store):
        runtime.background.start(_NAME, catch_up())
