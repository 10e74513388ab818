"""Sends events from several hosts and from a browser, while the service, the hosts and the worker are killed.

The seed fixes who sends what, and who is killed after which delay. Where each kill lands is up to the machine.
"""

import argparse
import contextlib
import os
import random
import signal
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from playwright.sync_api import sync_playwright

from athena_host.errors import ServiceError
from tests.support.browser import Browser
from tests.support.corrections import correction
from tests.support.workspace import Workspace, wait_until

HOSTS = 3
VICTIMS = ("service", "host", "worker")
_LONGEST_DELAY_SECONDS = 0.04
_ACCOUNT = "robin@ours.example"

# Runs where Gmail's sensor runs, and uses the outbox as that does.
_QUEUE_IN_PAGE = """([tabId, address, events]) => {
    const queue = async (address, events) => {
        const account = await (await import(chrome.runtime.getURL("shared/link.js"))).openAccount(address);
        const results = await Promise.allSettled(events.map((event) => account.queue("record", event)));
        return { key: account.key, refused: events.filter((_, index) => results[index].status === "rejected") };
    };
    globalThis.queued = chrome.scripting.executeScript({ target: { tabId }, func: queue, args: [address, events] });
}"""


@dataclass
class Report:
    kills: Counter = field(default_factory=Counter)
    confirmed: dict = field(default_factory=dict)
    """The instance's id by the event's name. The outbox confirms an event without one."""
    interrupted: list = field(default_factory=list)
    problems: list = field(default_factory=list)


class HostSender:
    """Sends an event until it is confirmed, and never after, so that a loss cannot be papered over."""

    def __init__(self, workspace, report):
        self._workspace, self._report = workspace, report
        self.port = workspace.open_port()

    def send(self, events):
        for event in events:
            self._report.confirmed[event["eventId"]] = wait_until(lambda event=event: self._try(event), 120)

    def _try(self, event):
        try:
            receipt = self.port.call("record", event)
        except ServiceError as error:
            if error.code != "unavailable":
                raise
            self._report.interrupted.append(event["eventId"])
            self.reconnect()
            return None
        return receipt["instanceId"]

    def reconnect(self):
        self.port.close()
        self.port = self._workspace.open_port()


class PageSender:
    """An event is confirmed to a page once it is in the extension's outbox."""

    def __init__(self, browser, report):
        self._browser, self._report = browser, report
        browser.context.route("https://mail.google.com/**", lambda route: route.fulfill(content_type="text/html"))
        page = browser.context.new_page()
        page.goto("https://mail.google.com/mail/u/0/")
        browser.run("0")
        self._tab_id = browser.tab_id(page)
        self.begin([])
        browser.ask("switchAccount", key=self._outcome()["key"], name=_ACCOUNT, site="gmail", on=True)

    def begin(self, events):
        self._events = events
        self._browser.run(_QUEUE_IN_PAGE, [self._tab_id, _ACCOUNT, events])

    def finish(self):
        events = self._events
        self._browser.until(self._all_queued, 120)
        self._report.confirmed.update(dict.fromkeys(event["eventId"] for event in events))

    def _all_queued(self):
        if refused := self._outcome()["refused"]:
            self._report.interrupted += [event["eventId"] for event in refused]
            self.begin(refused)
        return not refused

    def _outcome(self):
        return self._browser.run("globalThis.queued.then(([frame]) => frame.result)")


def soak(workspace, browser, *, events, kills, seed):
    """Each round sends a share of the events, and makes one kill while they are under way."""
    chance, report = random.Random(seed), Report()
    hosts = [HostSender(workspace, report) for _ in range(HOSTS)]
    page = PageSender(browser, report)
    victims = [VICTIMS[number % len(VICTIMS)] for number in range(kills)]
    chance.shuffle(victims)
    with ThreadPoolExecutor(HOSTS) as pool:
        for number, victim in enumerate(victims):
            batch = [correction(f"event {index}") for index in range(number, events, kills)]
            service = workspace.call("status")["pid"]
            page.begin(batch[HOSTS :: HOSTS + 1])
            sending = [pool.submit(host.send, batch[lane :: HOSTS + 1]) for lane, host in enumerate(hosts)]
            time.sleep(chance.uniform(0, _LONGEST_DELAY_SECONDS))
            _kill(victim, service, chance.choice(hosts), browser)
            report.kills[victim] += 1
            page.finish()
            for sent in sending:
                sent.result()
    browser.until(lambda: browser.ask("overview")["delivery"]["waiting"] == 0, 300)
    report.problems = _audit(workspace, report.confirmed, events)
    return report


def _kill(victim, service, host, browser):
    if victim == "service":
        os.kill(service, signal.SIGKILL)
    elif victim == "host":
        host.port.process.kill()
    else:
        browser.kill_worker()


def _audit(workspace, confirmed, events):
    workspace.call("learning.wait")
    stored = [(instance["situation"]["summary"], instance["id"]) for instance in workspace.items("instances.list")]
    copies, ids = Counter(name for name, _ in stored), dict(stored)
    problems = [f"{name} is stored {copies[name]} times" for name in confirmed if copies[name] != 1]
    problems += [
        f"{name} has another id than was confirmed"
        for name, id_ in confirmed.items()
        if id_ not in (None, ids.get(name))
    ]
    if not len(confirmed) == len(stored) == events:
        problems.append(f"of {events} events, {len(confirmed)} were confirmed and {len(stored)} stored")
    status = workspace.call("status")
    problems += [f"{work['name']}: {work['lastError']}" for work in status["background"] if work["lastError"]]
    if not status["rules"]:
        problems.append("nothing was learned")
    return problems + workspace.call("store.check")["problems"]


def main():
    parser = argparse.ArgumentParser(prog="scripts/soak", description=__doc__)
    parser.add_argument("--events", type=int, default=5000)
    parser.add_argument("--kills", type=int, default=210)
    parser.add_argument("--seed", type=int, default=1)
    options = vars(parser.parse_args())
    with (
        sync_playwright() as playwright,
        Workspace() as workspace,
        contextlib.closing(Browser(playwright, workspace)) as browser,
    ):
        report = soak(workspace, browser, **options)
    print(f"Kills: {', '.join(f'{count} of the {victim}' for victim, count in sorted(report.kills.items()))}.")
    print(f"{len(report.confirmed)} events confirmed; {len(report.interrupted)} sends failed and were repeated.")
    print("\n".join(report.problems) or "Each is stored exactly once, and the store passes its integrity check.")
    sys.exit(bool(report.problems))


if __name__ == "__main__":
    main()
