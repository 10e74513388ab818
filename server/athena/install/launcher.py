"""The script that browsers run. They pass on no shell environment, so it names everything by absolute path."""

import os
import shlex
import sys
from pathlib import Path

from athena.install.files import replace_file
from athena_host.errors import ServiceError
from athena_host.frames import frame
from athena_host.home import Home
from athena_host.messages import refusal

# -E and -P keep the browser's environment and working directory from choosing what Python imports.
_ARGUMENTS = '-E -P -c "from athena_host.main import main; main()"'
_PYTHON_IS_GONE = ServiceError("unavailable", "Athena was moved or removed. Install it again, then run `athena setup`.")


def launcher_path(home: Home) -> Path:
    return Path(home.file("athena-host.bat" if sys.platform == "win32" else "athena-host"))


def write_launcher(home: Home) -> Path:
    path = launcher_path(home)
    replace_file(path, _script(home), 0o700)
    return path


def is_current(home: Home) -> bool:
    """Whether the launcher starts this installation of Athena."""
    return launcher_path(home).read_bytes() == _script(home)


def shell_script(home: str, python: str) -> str:
    excuse = "".join(f"\\{byte:03o}" for byte in frame(refusal(None, _PYTHON_IS_GONE)))
    return f"""#!/bin/sh
# Written by `athena setup`.
export ATHENA_HOME={shlex.quote(home)}
python={shlex.quote(python)}
[ -x "$python" ] && exec "$python" {_ARGUMENTS} "$@"
# A frame that says: {_PYTHON_IS_GONE.message}
printf '{excuse}'
exit 1
"""


def batch_script(home: str, python: str) -> str:
    home, python = home.replace("%", "%%"), python.replace("%", "%%")
    lines = [
        "@echo off",
        # cmd reads the following lines as UTF-8. Without <nul, chcp would swallow the first frame.
        r'"%SystemRoot%\System32\chcp.com" 65001 >nul <nul',
        f'set "ATHENA_HOME={home}"',
        f'"{python}" {_ARGUMENTS} %*',
    ]
    return "\r\n".join(lines) + "\r\n"


def _script(home: Home) -> bytes:
    write = batch_script if sys.platform == "win32" else shell_script
    return os.fsencode(write(home.path, sys.executable))
