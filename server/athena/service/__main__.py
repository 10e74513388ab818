"""`python -m athena.service`. Clients start it on demand."""

import os

from athena_host.home import Home
from athena_host.locking import try_lock


def _main() -> None:
    os.umask(0o077)
    home = Home.current()
    home.ensure()
    # The lock comes before the heavy imports, so that a second service leaves at once.
    if try_lock(home.service_lock_path) is not None:
        from athena.service.server import run

        run(home)


if __name__ == "__main__":
    try:
        _main()
    except OSError as error:
        raise SystemExit(str(error)) from None
