"""Keeps mem0 running on each of its stores, so that it can take turns with Athena and share the machine's noise."""

import contextlib
import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_PACKAGES = ["mem0ai==2.2.1", "faiss-cpu", "onnxruntime", "tokenizers<1", "huggingface-hub", "psutil"]
_STORES = ("qdrant", "faiss")
_SCRIPT = Path(__file__).with_name("peer.py")
_SETTLING_SECONDS = 0.3


class Peer:
    def __init__(self, store: str, process: subprocess.Popen[str]) -> None:
        self.store, self._process = store, process
        self.seconds: dict[str, list[float]] = {"search": [], "add": []}
        self._ask("search 20")
        # Before any add, which is when it is smallest.
        self.memory_bytes: int = self._ask("memory")

    def time_requests(self, name: str, rounds: int) -> None:
        self.seconds[name] += self._ask(f"{name} {rounds}")
        # The embedder's threads spin for a moment after a call.
        time.sleep(_SETTLING_SECONDS)

    def _ask(self, line: str) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        print(line, file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@contextlib.contextmanager
def running_peers(environment: Path) -> Iterator[list[Peer]]:
    command = [str(_python_in(environment)), "-P", str(_SCRIPT)]
    with contextlib.ExitStack() as stack:
        peers = []
        for store in _STORES:
            folder = stack.enter_context(tempfile.TemporaryDirectory())
            subprocess.run([*command, "fill", store, folder], check=True)
            pipe = subprocess.PIPE
            process = subprocess.Popen([*command, "serve", store, folder], stdin=pipe, stdout=pipe, text=True)
            peers.append(Peer(store, stack.enter_context(process)))
        yield peers


def _python_in(folder: Path) -> Path:
    python, installed = folder / "bin/python", folder / "installed.txt"
    if not (installed.exists() and installed.read_text().split() == _PACKAGES):
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([python, "-m", "pip", "install", "--quiet", *_PACKAGES], check=True)
        installed.write_text("\n".join(_PACKAGES))
    return python
