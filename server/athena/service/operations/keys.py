"""Giving the store a new key: by rotation, or by restoring a backup."""

from __future__ import annotations

import asyncio
import base64
from contextlib import closing
from pathlib import Path

from pydantic import Field

from athena.model.base import Identifier, Record, StrictRecord
from athena.model.errors import AthenaError
from athena.rules.book import rule_book
from athena.service.runtime import Runtime
from athena.service.table import OWNER, Call, operation
from athena.service.upkeep import FilePath, local_path, naming_the_file, whole_file
from athena.store import audit, backups, instances, key_change, keys, learning_log, model_key, seal_keys
from athena.store.connection import Store
from athena.store.copying import copy_store
from athena.store.schema import open_store
from athena.store.workspace import KeyStorage, Workspace, readable_workspace
from athena_host.home import Home


class Rotation(StrictRecord):
    key_storage: KeyStorage | None = None


class Rotated(Record):
    key_storage: KeyStorage


class UploadPart(StrictRecord):
    offset: int = Field(ge=0)
    data: str


class Uploaded(Record):
    bytes: int


class RestoreRequest(StrictRecord):
    passphrase: Identifier
    path: FilePath | None = None
    replace: bool = False
    key_storage: KeyStorage | None = None


class Restored(Rotated):
    instances: int
    rules: int


@operation("key.rotate", OWNER, "changes")
async def rotate(call: Call, params: Rotation) -> Rotated:
    """Encrypts the store with a new key and destroys the old one. `keyStorage` also moves the key."""
    runtime = call.runtime
    async with whole_file(runtime):
        await runtime.open()
        old = runtime.workspace
        assert old is not None
        new = await asyncio.to_thread(_place_for_key, params.key_storage or old.key_storage)
        old_key = await asyncio.to_thread(keys.read_key, runtime.home, old)

        def write_store(path: str, key: bytes) -> None:
            copy_store(runtime.home.store_path, old_key, path, key)
            with closing(open_store(path, key)) as store, store.transaction():
                seal_keys.renew(store)
                audit.add(store, call.audience, "key.rotate", keyStorage=new.key_storage)

        async with runtime.closed():
            await asyncio.to_thread(key_change.change, runtime.home, new, write_store)
        await runtime.open()
        if new.key_storage != old.key_storage:
            await asyncio.to_thread(_move_model_key, runtime.home, old, new)
    return Rotated(key_storage=new.key_storage)


@operation("backup.upload", OWNER, "notes", needs_store=False)
async def upload(call: Call, params: UploadPart) -> Uploaded:
    """Takes a backup in base64 parts, in order from offset 0, from a page that cannot name the file's path."""
    try:
        data = base64.b64decode(params.data, validate=True)
    except ValueError:
        raise AthenaError("bad_request", "data: it is not base64.") from None
    return Uploaded(bytes=await asyncio.to_thread(_append, call.runtime.home, params.offset, data))


@operation("backup.restore", OWNER, "changes", needs_store=False)
async def restore(call: Call, params: RestoreRequest) -> Restored:
    """Makes a backup the workspace, under a new key: the file at `path`, or else the upload.

    Without `replace`, it answers `conflict` where there is data, or a store that cannot be opened.
    """
    runtime = call.runtime
    uploaded = Path(runtime.home.file(backups.UPLOAD))
    path = local_path(params.path) if params.path else uploaded
    async with whole_file(runtime):
        try:
            with naming_the_file(path, "read"):
                unpacked = await asyncio.to_thread(backups.unpack, runtime.home, path, params.passphrase)
            new = await _put_in_place(runtime, *unpacked, params)
        finally:
            backups.remove_working_copy(runtime.home)
        backups.remove_leftovers(runtime.home)
        await runtime.open()
    served = sum(rule.standing.serves_at(call.now) for rule in rule_book(call.store).live.values())
    return Restored(instances=instances.count(call.store), rules=served, key_storage=new.key_storage)


async def _put_in_place(runtime: Runtime, unpacked: str, unpacked_key: bytes, params: RestoreRequest) -> Workspace:
    home, old = runtime.home, readable_workspace(runtime.home)
    stays_in_file = old is not None and old.key_storage == "file"
    new = await asyncio.to_thread(_place_for_key, params.key_storage or ("file" if stays_in_file else None))
    current = await _store_if_it_opens(runtime)
    if not params.replace:
        _refuse_if_occupied(home, current)
    # What waits in this computer's outbox is sealed to these.
    pairs = seal_keys.all_pairs(current) if current else []

    def write_store(path: str, key: bytes) -> None:
        copy_store(unpacked, unpacked_key, path, key)
        with closing(open_store(path, key)) as store, store.transaction():
            seal_keys.adopt(store, pairs)
            seal_keys.renew(store)
            learning_log.start_over(store)
            audit.add(store, "owner", "backup.restore", instances=instances.count(store))

    async with runtime.closed():
        await asyncio.to_thread(key_change.change, home, new, write_store)
    return new


async def _store_if_it_opens(runtime: Runtime) -> Store | None:
    try:
        await runtime.open()
    except AthenaError:
        return None
    return runtime.store


def _refuse_if_occupied(home: Home, current: Store | None) -> None:
    if current is None and Path(home.store_path).exists():
        found = "a store that cannot be opened now"
    elif current and backups.holds_data(current):
        found = "data"
    else:
        return
    raise AthenaError("conflict", f"{home.path} already holds {found}, which a restore would replace for good.")


def _place_for_key(wanted: KeyStorage | None) -> Workspace:
    new = keys.new_workspace(use_keyring=wanted != "file")
    if wanted not in (None, new.key_storage):
        raise AthenaError(
            "unavailable", "No keyring can be reached. Run `athena stop`, then try again from a desktop session."
        )
    return new


def _move_model_key(home: Home, old: Workspace, new: Workspace) -> None:
    if key := model_key.read(home, old):
        model_key.discard(home, old)
        model_key.keep(home, new, key)


def _append(home: Home, offset: int, data: bytes) -> int:
    path = Path(home.file(backups.UPLOAD))
    size = path.stat().st_size if offset and path.exists() else 0
    if offset != size:
        raise AthenaError("conflict", f"offset: the next part starts at {size}.")
    with naming_the_file(path, "written"), path.open("ab" if offset else "wb") as file:
        return size + file.write(data)
