"""A throw-away Athena, used from outside: the real commands, launcher, host and service."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from athena.install.port import Port
from athena_host.client import stop
from athena_host.home import Home

REPOSITORY = Path(__file__).resolve().parents[2]
ON_WINDOWS = sys.platform == "win32"
ATHENA = Path(sys.prefix, "Scripts/athena.exe" if ON_WINDOWS else "bin/athena")


def hub_settings():
    """What the model hub's client needs to find its cache and the network, for a process with a HOME of its own."""
    from huggingface_hub.constants import HF_HOME

    kept = {
        name: value for name, value in os.environ.items() if re.match(r"(?i)HF_|SSL_CERT_|\w+_(PROXY|CA_BUNDLE)$", name)
    }
    return {**kept, "HF_HOME": HF_HOME}


def wait_until(condition, seconds=60):
    """Return the condition's first true value."""
    start = time.monotonic()
    while not (value := condition()):
        waited = time.monotonic() - start
        assert waited < seconds, f"still false after {seconds} seconds"
        # Asking takes processor time from what is waited for.
        time.sleep(min(0.02 + waited / 4, 0.25))
    return value


class Workspace:
    """Use it in a `with` block, which stops the service and removes every file.

    `root` is the user's HOME, `home` the data folder and `profile` a browser's user data folder.
    The key goes into a file unless `keyring` is set, so that tests never touch the developer's keyring.
    `meaning` is setup's choice of word table, such as the fixture `word_table`. With None, setup fetches its default.
    """

    def __init__(self, *, name="data", env=None, keyring=False, set_up=True, athena=ATHENA, meaning="off"):
        self.root = Path(tempfile.mkdtemp(prefix="athena-test-")).resolve()
        self.home = Home(self.root / name)
        self.profile = self.root / "profile"
        self.athena = athena
        self.env = {"PATH": os.environ["PATH"], "HOME": str(self.root), "ATHENA_HOME": self.home.path, **(env or {})}
        if ON_WINDOWS:
            folders = {"APPDATA": "AppData/Roaming", "LOCALAPPDATA": "AppData/Local", "USERPROFILE": ""}
            self.env |= {name: str(self.root / folder) for name, folder in folders.items()}
            self.env |= {"SYSTEMROOT": os.environ["SYSTEMROOT"], "TEMP": tempfile.gettempdir()}
        self.env = (hub_settings() if meaning is None else {"ATHENA_MEANING": str(meaning)}) | self.env
        self.setup = {}
        self._keyring = keyring
        self._ports = []
        self._port = None
        if set_up:
            try:
                self.set_up()
            except BaseException:
                self.close()
                raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def set_up(self, *options):
        """Run `athena setup`. Its JSON is kept as `setup`."""
        key_options = [] if self._keyring else ["--key-file"]
        self.setup = self.json("setup", "--browser-dir", self.profile, *key_options, *options)

    def run(self, *args, stdin="", timeout=180):
        """Run an athena command, and return the finished process whatever its exit code."""
        return subprocess.run(
            [self.athena, *map(str, args)],
            env=self.env,
            cwd=self.root,
            input=stdin,
            capture_output=True,
            encoding="locale" if ON_WINDOWS else "utf-8",
            timeout=timeout,
        )

    def cli(self, *args, **options):
        """Run an athena command that must succeed, and return what it printed."""
        done = self.run(*args, **options)
        assert done.returncode == 0, f"athena {args[0]} exited with {done.returncode}: {done.stderr}{done.stdout}"
        return done.stdout

    def json(self, *args, **options):
        return json.loads(self.cli(*args, "--json", **options))

    def open_port(self, **options):
        """Start another host, as a browser would."""
        port = Port(self.setup["hostPath"], **{"env": self.env, **options})
        self._ports.append(port)
        return port

    @property
    def port(self):
        if self._port is None or self._port.process.poll() is not None:
            self._port = self.open_port()
        return self._port

    def call(self, op, params=None, *, audience=None):
        """Call through the host. A refusal raises athena_host.errors.ServiceError."""
        return self.port.call(op, params, audience=audience)

    def items(self, op, params=None):
        return self.port.items(op, params)

    @contextmanager
    def service_frozen(self):
        """Within the block, the service takes requests and answers none."""
        pid = self.call("status")["pid"]
        os.kill(pid, signal.SIGSTOP)
        try:
            yield
        finally:
            os.kill(pid, signal.SIGCONT)

    def stop(self):
        stop(self.home)

    def close(self):
        for port in self._ports:
            port.close()
        self.stop()
        shutil.rmtree(self.root, ignore_errors=True)
