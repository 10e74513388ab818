"""Listens until the service is stopped or has been idle."""

from __future__ import annotations

import asyncio
import contextlib
import gc
import importlib
import json
import secrets
import signal
from pathlib import Path

from aiohttp import web

from athena import __version__
from athena.checks.catalogue import KINDS, kind_named
from athena.meaning.current import use_table
from athena.meaning.files import TABLE_FOLDER
from athena.service import drops
from athena.service.app import create_app
from athena.service.logs import log, start_logging
from athena.service.runtime import Runtime
from athena.service.table import modules
from athena.store.turns import let_requests_through
from athena.vault.workspace import write_private
from athena_host.home import USE_TCP, Home

_FIRST_REQUESTS_SECONDS = 1


def run(home: Home) -> None:
    start_logging(home.log_path)
    use_table(Path(home.file(TABLE_FOLDER)))
    asyncio.run(_serve(home))


async def _serve(home: Home) -> None:
    drops.remove_leftovers(home)
    runtime = Runtime(home)
    token = secrets.token_urlsafe(32) if USE_TCP else None
    runner = web.AppRunner(create_app(runtime, token), access_log=None, shutdown_timeout=2, keepalive_timeout=86_400)
    await runner.setup()
    address = await _listen(runner, home, token)
    with contextlib.suppress(NotImplementedError):
        for stop in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(stop, runtime.stopping.set)
    log.info("version %s started", __version__)
    loading = asyncio.create_task(_load_the_rest())
    try:
        await runtime.until_idle_or_stopped()
    finally:
        loading.cancel()
        # Windows refuses while a client is reading it.
        with contextlib.suppress(OSError):
            address.unlink()
        await runner.cleanup()
        await runtime.guard_key()
        await runtime.close()
        log.info("stopped")


async def _load_the_rest() -> None:
    """Not left until needed: an upgrade may have replaced the files by then."""
    await asyncio.sleep(_FIRST_REQUESTS_SECONDS)
    for module in modules():
        importlib.import_module(module)
        await let_requests_through()
    for kind in KINDS:
        kind_named(kind)
        await let_requests_through()
    # Without this, each full collection walks every imported module, in the middle of some request.
    gc.freeze()


async def _listen(runner: web.AppRunner, home: Home, token: str | None) -> Path:
    """Returns the file through which clients find the service."""
    if token:
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        write_private(home.endpoint_path, json.dumps({"port": runner.addresses[0][1], "token": token, "proves": True}))
        return Path(home.endpoint_path)
    socket = _without_leftover(Path(home.socket_path))
    await web.UnixSite(runner, str(socket)).start()
    return socket


def _without_leftover(socket: Path) -> Path:
    """We hold the service lock, so whatever lies there belongs to a service that died."""
    socket.unlink(missing_ok=True)
    return socket
