"""What the extension's script costs for each key, on a busy page with a 50 KB quote in the editor.

    python scripts/benchmark/typing_cost.py [--keys 1000]

It types into the stand-in for Gmail with the real extension, host and service, and reads thread CPU time
from a Chromium trace. A key is charged in two ways: with the listeners and observers that its events set off,
and with all that the extension runs until the next key, which adds timers and watching the busy page. Saving
and checking the draft wait for a pause in the typing, and are reported apart.

Exits with 1 if the first way is over budget at p99.
"""

from __future__ import annotations

import argparse
import bisect
import itertools
import json
import statistics
import sys
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from tests.browser.gmail_page import Gmail
from tests.support.browser import Browser
from tests.support.workspace import Workspace

Event = dict[str, Any]

BUDGET_MS = 1.0
KEY_GAP_MS = 60
KEYS_BETWEEN_PAUSES = 50
PAUSE_MS = 600
SHORTEST_PAUSE_MS = 300
KEY_EVENTS = {"keydown", "keypress", "beforeinput", "textInput", "input", "keyup", "selectionchange"}
SENTENCE = "We will send the signed order form early next week. "
QUOTE = "\n".join(f"Line {number} of an earlier mail in this long thread." for number in range(1100))
BUSY_PAGE = """() => {
  const row = () => {
    const element = document.createElement("div");
    for (let cell = 0; cell < 9; cell++) element.appendChild(document.createElement("span")).append("cell ");
    return element;
  };
  const list = document.body.appendChild(document.createElement("div"));
  list.style.cssText = "height: 300px; overflow: auto; contain: strict";
  list.append(...Array.from({ length: 2000 }, row));
  setInterval(() => {
    for (let count = 0; count < 5; count++) list.children[Math.floor(Math.random() * 2000)].replaceWith(row());
  }, 100);
}"""


def trace_typing(browser: Browser, keys: int) -> list[Event]:
    gmail = Gmail(browser).turned_on()
    compose = gmail.compose(mode="reply", signature=True, quote=QUOTE)
    compose.press("…")
    gmail.page.evaluate(BUSY_PAGE)
    browser.card(gmail.page)
    compose.select("Monday.", "end")
    gmail.pause()
    chromium = browser.context.browser
    chromium.start_tracing(page=gmail.page, categories=["devtools.timeline", "v8.execute"])
    for count, key in enumerate(itertools.islice(itertools.cycle(SENTENCE), keys + 1), 1):
        gmail.page.keyboard.type(key)
        gmail.page.wait_for_timeout(KEY_GAP_MS if count % KEYS_BETWEEN_PAUSES else PAUSE_MS)
    events: list[Event] = json.loads(chromium.stop_tracing())["traceEvents"]
    return events


def _detail(event: Event, name: str) -> str:
    return str(event.get("args", {}).get("data", {}).get(name, ""))


def _is_ours(event: Event) -> bool:
    """Promise callbacks carry no address. The page has none, so all are counted as ours."""
    if event["name"] == "FunctionCall":
        return _detail(event, "url").startswith("chrome-extension://")
    return bool(event["name"] == "RunMicrotasks")


def _outermost(events: Iterable[Event]) -> list[Event]:
    """Those that are not nested in another, in order of time."""
    found: list[Event] = []
    for event in sorted(events, key=lambda event: (event["ts"], -event["dur"])):
        if not found or event["ts"] >= found[-1]["ts"] + found[-1]["dur"]:
            found.append(event)
    return found


def _within(events: list[Event], spans: list[Event]) -> list[Event]:
    starts = [span["ts"] for span in spans]
    latest = ((event, spans[bisect.bisect_right(starts, event["ts"]) - 1]) for event in events)
    return [event for event, span in latest if span["ts"] <= event["ts"] <= span["ts"] + span["dur"]]


def _milliseconds_per_key(events: list[Event], starts: list[int]) -> list[float]:
    costs = [0.0] * (len(starts) + 1)
    for event in events:
        costs[bisect.bisect_right(starts, event["ts"])] += event["tdur"] / 1000
    return costs[1:-1]


def _summarise(name: str, costs: list[float]) -> float:
    p99 = statistics.quantiles(costs, n=100)[98]
    print(f"{name}: median {statistics.median(costs):.2f} ms, p99 {p99:.2f} ms, over {len(costs)} keys")
    return p99


def report(trace: list[Event]) -> float:
    """Print the figures, and return the p99 of a key's own work."""
    keys = [event for event in trace if event["name"] == "EventDispatch" and _detail(event, "type") == "keydown"]
    thread = (keys[0]["pid"], keys[0]["tid"])
    timed = [event for event in trace if (event["pid"], event["tid"]) == thread and "tdur" in event]
    starts = sorted(key["ts"] for key in keys)
    ours = _outermost(filter(_is_ours, timed))
    key_events = _outermost(event for event in timed if _detail(event, "type") in KEY_EVENTS)
    until_next = _milliseconds_per_key(ours, starts)
    paused = [later - start >= SHORTEST_PAUSE_MS * 1000 for start, later in itertools.pairwise(starts)]

    p99 = _summarise("Set off by a key", _milliseconds_per_key(_within(ours, key_events), starts))
    _summarise("All until the next key", [cost for cost, pause in zip(until_next, paused, strict=True) if not pause])
    print(f"At a pause: median {statistics.median(itertools.compress(until_next, paused)):.2f} ms")
    everything = sum(_milliseconds_per_key(_outermost(timed), starts))
    print(f"Share of all the work on the page's main thread: {sum(until_next) / everything:.1%}")
    return p99


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keys", type=int, default=1000)
    keys = parser.parse_args().keys
    if keys < KEYS_BETWEEN_PAUSES:
        parser.error(f"--keys must be at least {KEYS_BETWEEN_PAUSES}")
    with sync_playwright() as playwright, Workspace() as workspace, closing(Browser(playwright, workspace)) as browser:
        trace = trace_typing(browser, keys)
    return int(report(trace) >= BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
