"""What the extension's script costs for each key, on a busy page with a 50 KB quote in the editor.

    python scripts/benchmark/typing_cost.py [--keys 1000]

It types into the stand-in for Gmail with the real extension, host and service, and reads thread CPU time
from a Chromium trace. Everything that the extension runs in the page between one key and the next is
charged to that key: listeners, observers of the busy page and timers. Saving the draft and checking it wait
for a pause in the typing, and are reported apart. Exits with 1 over budget.
"""

from __future__ import annotations

import argparse
import bisect
import itertools
import json
import statistics
import sys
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


def milliseconds_per_key(events: list[Event], keys: list[Event], *, ours: bool) -> list[float]:
    """The CPU time of our script, or else of everything traced, from each key to the next."""
    starts = [key["ts"] for key in keys]
    costs = [0.0] * (len(starts) + 1)
    thread = (keys[0]["pid"], keys[0]["tid"])
    timed = [event for event in events if (event["pid"], event["tid"]) == thread and "tdur" in event]
    covered_until = 0
    for event in sorted(timed, key=lambda event: (event["ts"], -event["dur"])):
        if event["ts"] >= covered_until and (not ours or _is_ours(event)):
            covered_until = event["ts"] + event["dur"]
            costs[bisect.bisect_right(starts, event["ts"])] += event["tdur"] / 1000
    return costs[1:-1]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--keys", type=int, default=1000)
    count = parser.parse_args().keys
    with sync_playwright() as playwright, Workspace() as workspace, closing(Browser(playwright, workspace)) as browser:
        events = trace_typing(browser, count)
    dispatched = (event for event in events if event["name"] == "EventDispatch")
    keys = sorted((event for event in dispatched if _detail(event, "type") == "keydown"), key=lambda event: event["ts"])
    ours, everything = (milliseconds_per_key(events, keys, ours=flag) for flag in (True, False))
    paused = [later["ts"] - key["ts"] >= SHORTEST_PAUSE_MS * 1000 for key, later in itertools.pairwise(keys)]
    typing = [cost for cost, pause in zip(ours, paused, strict=True) if not pause]
    pauses = list(itertools.compress(ours, paused))
    p99 = statistics.quantiles(typing, n=100)[98]
    print(f"Each key: median {statistics.median(typing):.2f} ms, p99 {p99:.2f} ms, over {len(typing)} keys")
    print(f"Each pause: median {statistics.median(pauses):.2f} ms, over {len(pauses)} pauses")
    print(f"Share of all the work on the page's main thread: {sum(ours) / sum(everything):.1%}")
    return int(p99 >= BUDGET_MS)


if __name__ == "__main__":
    sys.exit(main())
