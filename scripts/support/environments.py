"""Virtual environments for scripts/run and scripts/test. Only the standard library is at hand here."""

import hashlib
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
LOCK_FILE = REPOSITORY / "requirements.lock"


def note(message: str) -> None:
    """On stderr, because stdout belongs to the command that runs afterwards."""
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path, cwd: Path | None = None, quiet: bool = False) -> bool:
    """Run a command, keeping it away from our stdin and stdout."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.run(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def fingerprint(paths: Iterable[Path]) -> str:
    digest = hashlib.sha256()
    for path in sorted(paths):
        digest.update(f"{path.relative_to(REPOSITORY)}:{path.stat().st_size}:".encode() + path.read_bytes())
    return digest.hexdigest()


def is_stamped(stamp: Path, expected: str) -> bool:
    return stamp.is_file() and stamp.read_text(encoding="utf-8") == expected


class Environment:
    """A virtual environment that remembers what was last installed into it."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._stamp = folder / "athena-installed.txt"

    def program(self, name: str) -> Path:
        return self.folder / (f"Scripts/{name}.exe" if sys.platform == "win32" else f"bin/{name}")

    def holds(self, contents: str) -> bool:
        """False too when the Python that it was made from has been removed or replaced."""
        return is_stamped(self._stamp, contents) and succeeds(
            self.program("python"), "-P", "-c", "import athena_host", quiet=True
        )

    def install(self, contents: str, *requirements: str | Path) -> None:
        """Install at the locked versions, or exit and say why not."""
        pip = (self.program("python"), "-P", "-m", "pip", "--disable-pip-version-check", "--quiet")
        if not succeeds(*pip, "--version", quiet=True):
            self._create()
        self._stamp.unlink(missing_ok=True)
        # A relative name, since pip splits the path of a constraints file at spaces.
        if not succeeds(*pip, "install", "--constraint", LOCK_FILE.name, *requirements, cwd=REPOSITORY):
            sys.exit("pip could not install Athena, for the reason above. Check the network, then run this again.")
        self._stamp.write_text(contents, encoding="utf-8")

    def _create(self) -> None:
        # Only a folder that is already a virtual environment is emptied.
        clear = ["--clear"] if (self.folder / "pyvenv.cfg").is_file() else []
        if not succeeds(sys.executable, "-m", "venv", *clear, self.folder):
            sys.exit(f"Could not create {self.folder}. On Debian or Ubuntu, first: sudo apt install python3-venv")
