"""Erasure, backups and key changes work on the whole file, so they take turns."""

from __future__ import annotations

import asyncio
from weakref import WeakKeyDictionary

from athena.service.runtime import Runtime

_locks: WeakKeyDictionary[Runtime, asyncio.Lock] = WeakKeyDictionary()


def whole_file(runtime: Runtime) -> asyncio.Lock:
    return _locks.setdefault(runtime, asyncio.Lock())
