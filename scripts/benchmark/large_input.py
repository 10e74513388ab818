"""How time and memory grow with the size of one text, through the real host. Linux only.

Run it with: .venv/bin/python -m scripts.benchmark.large_input
"""

import itertools
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from athena.privacy.details import shaped_details
from athena.privacy.names import possible_names
from tests.support.events import artifact, corrections, event, situation
from tests.support.workspace import Workspace

_SMALL, _LARGE = 250_000, 1_000_000
_HIGHEST_RATIO = 2 * _LARGE / _SMALL
"""Linear growth gives 4, and quadratic growth 16."""
_NOISE_SECONDS = 0.02
_ROUNDS = 3
_UNITS = {
    "one word": "again ",
    "one letter": "a",
    "short lines": "Hi.\n",
    "blank lines": " \n",
    "digits": "1 ",
    "signs": "a@[{(.-",
    "Japanese": "確認します",
}

_numbers = itertools.count()


def _stages(call: Callable[..., Any], text: str) -> dict[str, Callable[[], Any]]:
    kept: dict[str, str] = {}

    def record() -> None:
        receipt = call("record", event(f"Dear all,\n{text}", f"Hi,\n{text[len(text) // 3 :]} Thanks."))
        kept["ref"] = f"athena://instance/{receipt['instanceId']}"

    return {
        "record": record,
        "learn": lambda: call("learning.wait"),
        "brief": lambda: call("brief", {"task": "edit", "situation": situation(), "draft": artifact(text)}),
        "open": lambda: call("open", kept),
        "scrub": lambda: [*shaped_details(text), *possible_names(text)],
        "search": lambda: call("search", {"query": text}),
        "source": lambda: call("sources.add", {"title": "Long", "content": f"{next(_numbers)} {text}"}),
        "forget": lambda: call("forget", {"text": f"{text[:50]}!", "dryRun": True}),
    }


def _measure(unit: str, characters: int) -> dict[str, float]:
    """The least seconds of each stage, and the MB by which the service's peak memory rose."""
    with Workspace() as workspace:
        for correction in corrections(6):
            workspace.call("record", correction)
        workspace.call("learning.wait")
        before, least = _peak_megabytes(workspace), dict[str, float]()
        for _ in range(_ROUNDS):
            for name, stage in _stages(workspace.call, unit * (characters // len(unit))).items():
                started = time.perf_counter()
                stage()
                least[name] = min(least.get(name, 1e9), time.perf_counter() - started)
        return least | {"MB": _peak_megabytes(workspace) - before}


def _peak_megabytes(workspace: Workspace) -> float:
    status = Path(f"/proc/{workspace.call('status')['pid']}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) / 1024


def main() -> int:
    print(f"Each cell: seconds (or MB) at {_LARGE:,} characters, and its ratio to {_SMALL:,}.")
    too_steep = []
    for name, unit in _UNITS.items():
        small, large = _measure(unit, _SMALL), _measure(unit, _LARGE)
        ratios = {stage: large[stage] / max(small[stage], 5 if stage == "MB" else _NOISE_SECONDS) for stage in large}
        print(
            f"{name:12}",
            *(f"{stage} {large[stage]:.2f} x{ratios[stage]:.1f}" for stage in large),
            sep=" | ",
            flush=True,
        )
        too_steep += [f"{stage} on {name}" for stage, ratio in ratios.items() if ratio > _HIGHEST_RATIO]
    print(f"Steeper than linear: {', '.join(too_steep) or 'none'}.")
    return bool(too_steep)


if __name__ == "__main__":
    sys.exit(main())
