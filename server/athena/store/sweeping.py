"""Wipes the copies that SQLite leaves of a row when it moves the row to another page.

`secure_delete` wipes a row where it lies, but not those copies, which stay in the unused middle of the old page.
VACUUM would drop them, but holds every request and needs the store's size in memory and on the disk. This changes
only bytes that SQLite never reads.
"""

from __future__ import annotations

import asyncio
import contextlib
import os
import struct
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from athena.store.connection import SWEEP_JOURNAL, Store
from athena.store.flushing import flush_to_disk
from athena.store.pages import USABLE, Pages
from athena.store.turns import let_requests_through
from athena.store.unswept import PAGE

_HEADER_SIZES = np.array([{2: 12, 5: 12, 10: 8, 13: 8}.get(first_byte, 0) for first_byte in range(256)])
"""Of the four kinds of page in a b-tree. Every other kind begins with a zero."""
_NUMBER = struct.Struct(">I")
_PAGES_IN_A_TURN, _PAGES_IN_A_BATCH = 32, 2_048

_Offsets = NDArray[np.intp]
_Swept = dict[int, tuple[bytes, bytes]]
"""By number: a page as it is, and as it shall be."""


class InUseError(Exception):
    """Another connection reads from the write-ahead log, which therefore cannot be emptied."""


async def sweep(store: Store, last_write: Callable[[], Awaitable[None]]) -> None:
    """Afterwards neither the file nor its log holds anything that was deleted before `last_write` returned."""
    sweeper = _Sweeper(store)
    with store.without_checkpoints():
        await sweeper.sweep()
        await last_write()
        await sweeper.sweep()
        sweeper.sweep_at_once()


async def sweep_ahead(store: Store) -> None:
    """Leaves less for the next erasure to sweep."""
    with store.without_checkpoints(), contextlib.suppress(InUseError):
        await _Sweeper(store).sweep()


def mend_torn_pages(path: str, key: bytes) -> None:
    """After a power cut in the middle of a sweep. The store must not be open yet."""
    journal = Path(path + SWEEP_JOURNAL)
    entries = journal.read_bytes()
    with Path(path).open("r+b", buffering=0) as file:
        pages = Pages(file, key)
        for start in range(0, len(entries) - PAGE, _NUMBER.size + PAGE):
            (number,), page = _NUMBER.unpack_from(entries, start), entries[start + _NUMBER.size :][:PAGE]
            if pages.is_whole(number, page) and not pages.is_whole(number, pages.read(number)):
                pages.write(number, page)
        pages.flush()
    journal.unlink()


class _Sweeper:
    def __init__(self, store: Store) -> None:
        self._store, self._journal = store, Path(store.path + SWEEP_JOURNAL)
        self.pages = Pages(store.file, store.key)

    async def sweep(self) -> None:
        batch: _Swept = {}
        await let_requests_through()
        with self._unswept() as runs:
            for run in runs:
                for number, change in self._littered(run):
                    batch[number] = change
                    if len(batch) % _PAGES_IN_A_TURN == 0:
                        await let_requests_through()
                if len(batch) >= _PAGES_IN_A_BATCH:
                    await self._write(batch)
                    batch = {}
                await let_requests_through()
            await self._write(batch)

    def sweep_at_once(self) -> None:
        with self._unswept() as runs:
            if batch := {number: change for run in runs for number, change in self._littered(run)}:
                self._note(batch)
                self._replace(batch.items())
                self._settle()

    @contextlib.contextmanager
    def _unswept(self) -> Iterator[Iterable[Sequence[int]]]:
        """Empties the log first."""
        if not self._store.checkpoint():
            raise InUseError
        # A page in the cache would bring its copies back when it is next written.
        self._store.execute("PRAGMA shrink_memory")
        with self._store.unswept.being_swept() as numbers:
            yield self.pages.runs(numbers)

    async def _write(self, batch: _Swept) -> None:
        if not batch:
            return
        await asyncio.to_thread(self._note, batch)
        changes = list(batch.items())
        for start in range(0, len(changes), 4 * _PAGES_IN_A_TURN):
            self._replace(changes[start : start + 4 * _PAGES_IN_A_TURN])
            await let_requests_through()
        await asyncio.to_thread(self._settle)

    def _littered(self, run: Sequence[int]) -> Iterator[tuple[int, tuple[bytes, bytes]]]:
        """The first page holds only the schema, and a damaged one is left for salvage."""
        stored, plain = self.pages.opened(run)
        firsts, stops = _unused(plain)
        for index in _holding_anything(plain, firsts, stops):
            number, page = run[index], stored[index].tobytes()
            if number > 1 and self.pages.is_whole(number, page):
                plain[index, firsts[index] : stops[index]] = 0
                yield number, (page, self.pages.sealed(number, plain[index].tobytes()))

    def _note(self, batch: _Swept) -> None:
        with open(self._journal, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as journal:
            journal.writelines(_NUMBER.pack(number) + swept for number, (_, swept) in batch.items())
            journal.flush()
            flush_to_disk(journal.fileno())

    def _replace(self, changes: Iterable[tuple[int, tuple[bytes, bytes]]]) -> None:
        for number, (page, swept) in changes:
            if self.pages.read(number) != page:
                raise InUseError
            self.pages.write(number, swept)

    def _settle(self) -> None:
        self.pages.flush()
        self._journal.unlink()


def _unused(plain: NDArray[np.uint8]) -> tuple[_Offsets, _Offsets]:
    """Where in each page of a b-tree the pointers to its cells end, and where the cells begin."""
    header = plain[:, :7].astype(np.intp)
    sizes, cells, content = (
        _HEADER_SIZES[header[:, 0]],
        header[:, 3] << 8 | header[:, 4],
        header[:, 5] << 8 | header[:, 6],
    )
    stops = np.where(sizes > 0, np.minimum(content, USABLE), 0)
    return np.minimum(sizes + 2 * cells, stops), stops


def _holding_anything(plain: NDArray[np.uint8], firsts: _Offsets, stops: _Offsets) -> list[int]:
    (rows,) = np.nonzero(firsts < stops)
    bounds = np.column_stack([rows * PAGE + firsts[rows], rows * PAGE + stops[rows]]).ravel()
    return rows[np.maximum.reduceat(plain.ravel(), bounds)[::2] > 0].tolist() if len(rows) else []
