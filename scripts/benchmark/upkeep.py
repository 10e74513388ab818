"""What Forget, a backup, a restore and a key rotation cost, and how long they hold up a brief.

Run it with: .venv/bin/python -m scripts.benchmark.upkeep [INSTANCES]
"""

import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from scripts.benchmark.store_size import Bench
from scripts.benchmark.workload import OLD_RARE_WORD
from tests.support.events import brief_query
from tests.support.workspace import Workspace


def _time(workspace: Workspace, op: str, params: dict[str, Any]) -> None:
    port, longest_brief = workspace.open_port(timeout=7_200), 0.0
    service = psutil.Process(workspace.call("status")["pid"])
    started, cpu_before = time.perf_counter(), sum(service.cpu_times()[:2])
    with ThreadPoolExecutor() as pool:
        running = pool.submit(port.call, op, params)
        while not running.done():
            asked = time.perf_counter()
            workspace.call("brief", brief_query())
            longest_brief = max(longest_brief, time.perf_counter() - asked)
            time.sleep(0.02)
        running.result()
    seconds, cpu = time.perf_counter() - started, sum(service.cpu_times()[:2]) - cpu_before
    name = f"{op}, dry run" if params.get("dryRun") else op
    print(f"{name:16} {seconds:5.1f} s, service CPU {cpu:4.1f} s, longest brief {longest_brief:5.2f} s", flush=True)
    port.call("learning.wait")


def main(instances: int) -> None:
    with Workspace() as workspace:
        Bench(workspace, instances).build()
        print(f"{instances:,} instances, {Path(workspace.home.store_path).stat().st_size / 1e6:.0f} MB")
        backup = {"passphrase": "a long passphrase", "path": str(workspace.root / "benchmark.backup")}
        workspace.call("brief", brief_query())
        _time(workspace, "backup.create", backup)
        _time(workspace, "key.rotate", {})
        _time(workspace, "forget", {"text": OLD_RARE_WORD, "dryRun": True})
        _time(workspace, "forget", {"text": OLD_RARE_WORD})
        _time(workspace, "backup.restore", backup | {"replace": True})


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 10_000)
