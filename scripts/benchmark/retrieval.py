"""Scores search on the model-labelled gold set: `python -m scripts.benchmark.retrieval [--semantic]`."""

import argparse
import tomllib
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from typing import Any

from athena.cli.commands.semantic import download_model
from tests.support.workspace import Workspace

GOLD = Path(__file__).resolve().parents[2] / "tests" / "knowledge" / "gold"

Call = Callable[[str, dict[str, Any]], Any]
Ranks = dict[tuple[str, str], list[int | None]]
"""By lane and kind of task: where each answer came in the first 20, if it did."""


def load(call: Call) -> dict[tuple[str, str], str]:
    """Stores the records, and gives the ref of each by lane and label."""
    records, refs = tomllib.loads((GOLD / "records.toml").read_text(encoding="utf-8")), {}
    for label, sentence in records["hypothesis"].items():
        refs["hypothesis", label] = call("rules.write", {"rule": sentence})["ref"]
    for title, passages in records["source"].items():
        source = call("sources.add", {"title": title, "content": "\n\n".join(passages.values())})["source"]
        for place, label in enumerate(passages):
            refs["source", label] = f"{source['ref']}#L{2 * place + 1}-{2 * place + 1}"
    upserted = call("objects.upsert", {"items": list(records["object"].values())})
    refs |= {("object", label): ref for label, ref in zip(records["object"], upserted["refs"], strict=True)}
    for label, text in records["instance"].items():
        event = {"eventId": label, "sensorId": "sen_gold", "emittedAt": "2026-01-05T09:00:00Z", "kind": "decision"}
        event |= {"situation": {"summary": "Sent mail", "domain": "email"}, "after": {"content": text}}
        refs["instance", label] = f"athena://instance/{call('record', event)['instanceId']}"
    return refs


def ranks(call: Call, refs: dict[tuple[str, str], str]) -> Ranks:
    def rank(lane: str, task: str, label: str) -> int | None:
        found = [hit["ref"] for hit in call("search", {"query": task, "lane": lane})["items"]]
        return found.index(refs[lane, label]) + 1 if refs[lane, label] in found else None

    tasks = tomllib.loads((GOLD / "tasks.toml").read_text(encoding="utf-8"))
    return {
        (lane, kind): [rank(lane, task, label) for task, label in answers.items()]
        for lane, kinds in tasks.items()
        for kind, answers in kinds.items()
    }


def hit_at_5(found: list[int | None]) -> float:
    return fmean(rank is not None and rank <= 5 for rank in found)


def mrr(found: list[int | None]) -> float:
    return fmean(1 / rank if rank else 0 for rank in found)


def _report(heading: str, found: Ranks) -> None:
    print(f"\n{heading:<24}tasks  Hit@5    MRR")
    for name in (*dict.fromkeys(lane for lane, _ in found), "words", "meaning", "all"):
        chosen = [rank for key, each in found.items() if name in (*key, "all") for rank in each]
        print(f"  {name:<22}{len(chosen):>5}  {hit_at_5(chosen):>5.2f}  {mrr(chosen):>5.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--semantic", action="store_true", help="also score with MiniLM, which is downloaded")
    semantic = parser.parse_args().semantic
    with Workspace() as workspace:
        refs = load(workspace.call)
        _report("By words", ranks(workspace.call, refs))
        if semantic:
            workspace.call("semantic.set", {"folder": str(download_model())})
            workspace.call("semantic.wait")
            _report("By words and meaning", ranks(workspace.call, refs))


if __name__ == "__main__":
    main()
