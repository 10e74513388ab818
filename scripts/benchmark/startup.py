"""How long the host and `athena --help` take to start, against a bare Python in the same run.

Run it with: .venv/bin/python -m scripts.benchmark.startup
"""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable

from athena_host.frames import frame
from athena_host.origins import EXTENSION_ID, origin_of
from tests.support.workspace import ATHENA, Workspace

BARE, HOST, HELP = "python -c pass", "host start to first reply", "athena --help"
LIMITS = {HOST: 3, HELP: 10}


def _time_command(command: list[str], env: dict[str, str]) -> float:
    started = time.perf_counter()
    subprocess.run(command, env=env, stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - started


def _time_first_reply(launcher: str, env: dict[str, str]) -> float:
    started = time.perf_counter()
    command = [launcher, origin_of(EXTENSION_ID)]
    with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as host:
        assert host.stdin
        assert host.stdout
        host.stdin.write(frame(b'{"id":1,"op":"hello"}'))
        reply = host.stdout.read(4096)
        elapsed = time.perf_counter() - started
    assert b'"state":"ready"' in reply
    return elapsed


def measure(workspace: Workspace, rounds: int = 60) -> dict[str, float]:
    """Median seconds by name, with the service running. The three take turns, so that noise falls on all alike."""
    workspace.call("hello")
    timers: dict[str, Callable[[], float]] = {
        BARE: lambda: _time_command([sys.executable, "-c", "pass"], workspace.env),
        HOST: lambda: _time_first_reply(workspace.setup["hostPath"], workspace.env),
        HELP: lambda: _time_command([str(ATHENA), "--help"], workspace.env),
    }
    samples = [{name: timer() for name, timer in timers.items()} for _ in range(rounds)]
    return {name: statistics.median(sample[name] for sample in samples) for name in timers}


def main() -> None:
    with Workspace() as workspace:
        medians = measure(workspace)
    for name, seconds in medians.items():
        ratio = f"  {seconds / medians[BARE]:.2f} x, at most {LIMITS[name]}" if name in LIMITS else ""
        print(f"{name:<28}{seconds * 1000:6.1f} ms{ratio}")


if __name__ == "__main__":
    main()
