"""The process that mines. It has no key and no store: the service pipes steps in and writes the results."""

from __future__ import annotations

import gc
import os
import pickle
import sys
from pathlib import Path

from athena.checks.values import RuleStats
from athena.learner.learner import Learner
from athena.learner.messages import HEADER, STATE_VERSION, Erasure, Step
from athena.meaning.current import use_table
from athena.meaning.taste import Taste


class _Worker:
    def __init__(self) -> None:
        self._learner = Learner()
        self._told: Taste | None = None

    def load(self, version: str, state: bytes) -> bool:
        """False when the snapshot is of no use, so that learning starts from the first step."""
        if version != str(STATE_VERSION):
            return False
        # Nothing that is loaded is garbage, and looking for some only slows the start.
        gc.disable()
        try:
            self._learner = Learner.load(state)
        except Exception:
            return False
        finally:
            gc.enable()
        gc.freeze()
        return True

    def dump(self) -> tuple[str, bytes]:
        return str(STATE_VERSION), self._learner.dump()

    def drain(self) -> list[bytes]:
        """Pickled one by one, so that the service can read them between requests."""
        findings: list[RuleStats] = self._learner.drain()
        return [pickle.dumps(finding) for finding in findings]

    def erase(self, erasure: Erasure) -> list[str]:
        return self._learner.erase(erasure)

    def taste(self) -> bytes | None:
        """None if it is as it was last told."""
        told, self._told = self._told, self._learner.taste
        return None if told is self._told else self._told.dump()

    def feed(self, steps: list[Step]) -> list[tuple[int, str]]:
        """The steps that crashed a miner, each with the error's type: its message might quote mail."""
        failures = []
        for step in steps:
            try:
                getattr(self._learner, step.action)(*step.arguments)
            except Exception as error:
                failures.append((step.seq, type(error).__name__))
        return failures


def _serve() -> None:
    if hasattr(os, "nice"):
        os.nice(5)
    # The learner's state is large and lasting, so frequent collections would walk it for nothing.
    gc.set_threshold(20_000)
    use_table(Path(sys.argv[1]) if sys.argv[1:] else None)
    worker, requests, replies = _Worker(), sys.stdin.buffer, sys.stdout.buffer
    while header := requests.read(HEADER.size):
        method, arguments = pickle.loads(requests.read(HEADER.unpack(header)[0]))
        reply = pickle.dumps(getattr(worker, method)(*arguments))
        replies.write(HEADER.pack(len(reply)) + reply)
        replies.flush()


if __name__ == "__main__":
    _serve()
