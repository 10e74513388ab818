"""`python -m athena.service`. Clients start it on demand."""

import contextlib
import gc
import os
import sys
from pathlib import Path

from athena_host.home import Home
from athena_host.locking import try_lock

_ALLOCATIONS_BETWEEN_COLLECTIONS = 20_000
_CERTIFICATES = "SSL_CERT_FILE"


def _import_aiohttp() -> None:
    """On import it reads every root certificate, a tenth of our start. The one client of ours reads them itself."""
    chosen = os.environ.get(_CERTIFICATES)
    os.environ[_CERTIFICATES] = os.devnull
    import aiohttp  # noqa: F401

    del os.environ[_CERTIFICATES]
    if chosen is not None:
        os.environ[_CERTIFICATES] = chosen


def _main() -> None:
    os.umask(0o077)
    home = Home.current()
    home.ensure()
    if "--own-output" in sys.argv:
        # Started as another program's child, to be outside a Windows job, it inherits no file.
        sys.stdout = sys.stderr = os.fdopen(os.open(home.output_path, os.O_WRONLY | os.O_CREAT), "w", 1, "utf-8")
    # The lock comes before the heavy imports, so that a second service leaves at once.
    if try_lock(home.service_lock_path) is not None:
        with contextlib.suppress(OSError):
            Path(home.endpoint_path).unlink()
        # What imports make is kept for good, so looking for garbage in it only slows the start.
        gc.disable()
        # Pydantic would look through every installed package for plugins, and show them the mail that it checks.
        os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"
        _import_aiohttp()
        from athena.service.server import run

        gc.freeze()
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        gc.enable()
        run(home)


if __name__ == "__main__":
    try:
        _main()
    except OSError as error:
        raise SystemExit(str(error)) from None
