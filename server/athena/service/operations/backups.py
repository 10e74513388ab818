"""Backups, on request and on a schedule."""

from __future__ import annotations

import asyncio
import time
from datetime import datetime
from itertools import count
from pathlib import Path
from typing import Annotated

from pydantic import Field, StringConstraints

from athena.model.base import DAY, Nothing, Record, StrictRecord, Time, as_optional_time
from athena.model.errors import AthenaError
from athena.service.runtime import Runtime
from athena.service.table import OWNER, Call, chore, operation
from athena.service.upkeep import FilePath, local_path, naming_the_file, whole_file
from athena.store import audit, backups
from athena.store.backup_file import BackupKey, is_backup
from athena.store.backups import Schedule

_CHORE = "scheduled backup"
_SUGGESTED_AFTER = 7 * DAY
# Chores run when the service starts, which is about the same time each morning, but not exactly.
_LEEWAY = DAY / 4

_NewPassphrase = Annotated[str, StringConstraints(min_length=8, max_length=1_000)]


class BackupRequest(StrictRecord):
    passphrase: _NewPassphrase
    path: FilePath | None = None
    overwrite: bool = False


class ScheduleRequest(StrictRecord):
    passphrase: _NewPassphrase
    folder: FilePath | None = None
    every_days: int = Field(default=7, ge=1, le=365)
    keep: int = Field(default=4, ge=1, le=1_000)


class Backup(Record):
    path: str
    bytes: int
    instances: int


class BackupStatus(Record):
    last_at: Time | None
    last_path: str | None
    suggested: bool
    default_folder: str
    schedule: Schedule | None
    problem: str | None


@operation("backup.status", OWNER, "reads")
def backup_status(call: Call, params: Nothing) -> BackupStatus:
    """The last backup and the schedule. `suggested` is true after a week of use without a backup."""
    state, first = backups.state(call.store), backups.first_received_at(call.store)
    work = call.runtime.background.states.get(_CHORE)
    failed_at = work.last_error_at.timestamp() if work and work.last_error_at else 0.0
    return BackupStatus(
        last_at=as_optional_time(state.last_at),
        last_path=state.last_path,
        suggested=not (state.last_at or state.dismissed) and first is not None and call.now - first >= _SUGGESTED_AFTER,
        default_folder=str(_default_folder()),
        schedule=state.schedule,
        problem=work.last_error if work and state.schedule and failed_at > state.scheduled_at else None,
    )


@operation("backup.dismiss", OWNER, "changes")
def dismiss(call: Call, params: Nothing) -> BackupStatus:
    """Stops suggesting a backup."""
    backups.update(call.store, dismissed=True)
    return backup_status(call, params)


@operation("backup.create", OWNER, "changes")
async def create(call: Call, params: BackupRequest) -> Backup:
    """Writes everything to one file, encrypted with the passphrase. `path` is an absolute file or folder."""
    async with whole_file(call.runtime):
        key = await asyncio.to_thread(BackupKey.derive, params.passphrase)
        path = await asyncio.to_thread(_destination, params)
        return await _back_up(call.runtime, key, path, call.audience)


@operation("backup.schedule", OWNER, "changes")
async def schedule(call: Call, params: ScheduleRequest) -> BackupStatus:
    """Makes a backup now and every so many days, and keeps the latest few. Only a key is kept, not the passphrase."""
    folder = local_path(params.folder) if params.folder else _default_folder()
    wanted = Schedule(folder=str(folder), every_days=params.every_days, keep=params.keep)
    async with whole_file(call.runtime):
        key = await asyncio.to_thread(BackupKey.derive, params.passphrase)
        path = await asyncio.to_thread(_new_file_in, folder)
        await _back_up(call.runtime, key, path, call.audience)
        backups.update(call.store, schedule=wanted, salt=key.salt.hex(), secret=key.secret.hex())
        _keep_latest(call.runtime, wanted, path)
    return backup_status(call, Nothing())


@operation("backup.unschedule", OWNER, "changes")
def unschedule(call: Call, params: Nothing) -> BackupStatus:
    """Ends scheduled backups. Those already made stay."""
    backups.update(call.store, schedule=None, scheduled_paths=[], salt="", secret="")
    return backup_status(call, params)


@chore(_CHORE)
async def back_up_if_due(runtime: Runtime) -> None:
    async with whole_file(runtime):
        backups.remove_working_copy(runtime.home)
        state = backups.state(runtime.store)
        # A clock that was set back must not put backups off.
        if state.schedule and not 0 <= time.time() - state.scheduled_at < state.schedule.every_days * DAY - _LEEWAY:
            path = await asyncio.to_thread(_new_file_in, Path(state.schedule.folder))
            await _back_up(runtime, state.key, path, "schedule")
            _keep_latest(runtime, state.schedule, path)


async def _back_up(runtime: Runtime, key: BackupKey, path: Path, actor: str) -> Backup:
    await runtime.open()
    assert runtime.workspace is not None
    with naming_the_file(path, "written"):
        instances = await asyncio.to_thread(backups.write, runtime.home, runtime.workspace, key, path)
        size = (await asyncio.to_thread(path.stat)).st_size
    with runtime.store.transaction():
        backups.update(runtime.store, last_at=time.time(), last_path=str(path))
        audit.add(runtime.store, actor, "backup.create", instances=instances)
    return Backup(path=str(path), bytes=size, instances=instances)


def _keep_latest(runtime: Runtime, wanted: Schedule, path: Path) -> None:
    earlier = map(Path, backups.state(runtime.store).scheduled_paths)
    made = [*(each for each in earlier if each.parent == path.parent and each != path), path]
    backups.update(runtime.store, scheduled_at=time.time(), scheduled_paths=list(map(str, made[-wanted.keep :])))
    for outdated in made[: -wanted.keep]:
        with naming_the_file(outdated, "removed"):
            outdated.unlink(missing_ok=True)


def _destination(params: BackupRequest) -> Path:
    path = local_path(params.path) if params.path else _default_folder()
    with naming_the_file(path, "written"):
        if not params.path or params.path.endswith(("/", "\\")) or path.is_dir():
            return _new_file_in(path)
        if path.exists() and not (path.is_file() and path.stat().st_size == 0):
            if not (path.is_file() and is_backup(path)):
                raise AthenaError("conflict", f"{path} exists and is not a backup. Choose another name.")
            if not params.overwrite:
                raise AthenaError("conflict", f"{path} exists. Choose another name, or ask to overwrite it.")
    return path


def _new_file_in(folder: Path) -> Path:
    """Makes the folder but not those above it, whose absence means that a disk is not plugged in."""
    stamp = datetime.now().astimezone().strftime("%Y-%m-%d-%H%M%S")
    with naming_the_file(folder, "written"):
        folder.mkdir(mode=0o700, exist_ok=True)
        paths = (folder / f"athena-{stamp}{f'-{number}' if number > 1 else ''}.backup" for number in count(1))
        return next(path for path in paths if not path.exists())


def _default_folder() -> Path:
    return Path.home() / "Athena backups"
