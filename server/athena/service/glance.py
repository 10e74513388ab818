"""`python -m athena.service.glance` prints what the `status` operation would say, for a home with no service running.

It holds the service's lock meanwhile, so the store still has one writer. It prints nothing if the lock is taken.
"""

import asyncio
import os

from athena.service.dispatch import dispatch
from athena.service.logs import start_logging
from athena.service.runtime import Runtime
from athena_host.home import Home
from athena_host.locking import try_lock


async def _print_status(home: Home) -> None:
    runtime = Runtime(home)
    try:
        status = await dispatch(runtime, "status", "owner", {})
    finally:
        await runtime.close()
    print(status.model_dump_json(by_alias=True))


def _main() -> None:
    os.umask(0o077)
    home = Home.current()
    if try_lock(home.service_lock_path) is not None:
        start_logging(home.log_path)
        asyncio.run(_print_status(home))


if __name__ == "__main__":
    _main()
