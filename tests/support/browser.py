"""Real Chromium with the extension that `athena setup` installed, talking to the real host and service."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import Error

from tests.support.workspace import REPOSITORY, wait_until

CHROMIUM = os.environ.get("ATHENA_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
_NO_NETWORK = "--host-resolver-rules=MAP * ~NOTFOUND"
_AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
_OUTBOX = """async ([added, clear]) => {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const store = (await done(indexedDB.open("outbox"))).transaction("entries", "readwrite").objectStore("entries");
  if (clear) store.clear();
  for (let count = 0; count < added; count++) store.put({ v: 1, keyId: "of-an-earlier-store", sealed: "AAAA" });
  return done(store.getAll());
}"""

_WATCH_POINTER = """(control) => {
  control.reached = false;
  control.onpointermove = () => {
    const parts = document.querySelectorAll("#bar, #hint, #panel:not([hidden])");
    const boxes = [...parts].map((part) => part.getBoundingClientRect());
    const height = Math.max(...boxes.map((box) => box.bottom)) - Math.min(...boxes.map((box) => box.top));
    control.reached = Math.abs(height - innerHeight) < 2;
  };
}"""


class Browser:
    """`context` is Playwright's. The network is cut: a test serves its pages with `context.route`."""

    def __init__(self, playwright, workspace, *, args=(), **options):
        self.workspace = workspace
        self.origin = f"chrome-extension://{workspace.setup['extensionId']}"
        self._playwright = playwright
        self._args = [f"--load-extension={workspace.setup['extensionDir']}", _NO_NETWORK, *args]
        self._options = {"viewport": {"width": 1280, "height": 800}, **options}
        self._launch()

    def _launch(self):
        self.context = self._playwright.chromium.launch_persistent_context(
            self.workspace.profile,
            executable_path=CHROMIUM,
            ignore_default_args=["--disable-extensions"],
            args=self._args,
            **self._options,
        )
        self.context.set_default_timeout(30_000)
        self._control = None
        self.until(lambda: self.context.service_workers)
        self.until(lambda: self.run("chrome.storage.local.get('welcomed').then((found) => found.welcomed)"))

    def close(self):
        self.context.close()

    def restart(self):
        """Quit and start again with the same profile. Pages and routes are gone."""
        self.close()
        self._launch()

    @contextmanager
    def closed(self):
        """A restart with a block in between, in which Chromium rewrites no file of the profile."""
        self.close()
        try:
            yield
        finally:
            self._launch()

    def until(self, condition, seconds=30):
        """`wait_until`, during which Playwright goes on serving routes and noticing frames."""

        def attempt():
            self.context.cookies()
            return condition()

        return wait_until(attempt, seconds)

    def open(self, path):
        """Open a page of the extension, such as "pages/popup/index.html"."""
        page = self.context.new_page()
        page.goto(f"{self.origin}/{path}")
        return page

    def run(self, script, argument=None):
        """Evaluate a script in an idle page of the extension, where the `chrome` APIs are at hand."""
        if self._control is None or self._control.is_closed():
            self._control = self.open("pages/practice/practice.css")
        return self._control.evaluate(script, argument)

    def ask(self, request, **body):
        """Make one of the popup's requests to the worker, such as `ask("pause", minutes=60)`."""
        reply = self.run("([type, body]) => chrome.runtime.sendMessage({ to: 'worker', type, body })", [request, body])
        assert reply["ok"], reply
        return reply["result"]

    def delivered(self):
        """Wait until all that has been queued so far is with the service."""
        self.until(lambda: self.ask("overview")["delivery"]["waiting"] == 0)

    def outbox(self, *, add_unopenable=0, clear=False):
        """The outbox's entries as they lie in IndexedDB. The worker notices a change only when it restarts."""
        return self.run(_OUTBOX, [add_unopenable, clear])

    def frames(self, page, name="card"):
        """The frames of the page's cards, or of its "corner", that exist now."""
        prefix = f"{self.origin}/card/{name}.html"
        return [frame for frame in page.frames if frame.url.startswith(prefix) and not frame.is_detached()]

    def card(self, page, index=0, name="card"):
        """Wait for a card to be on show, and return its frame."""
        frame = self.until(lambda: self.frames(page, name)[index : index + 1 or None])[0]
        frame.wait_for_selector("body[data-chip-x] #chip")
        return frame

    def open_card(self, page, index=0, name="card"):
        frame = self.card(page, index, name)
        if frame.get_attribute("#chip", "aria-expanded") == "false":
            click(frame.locator("#chip"))
        frame.wait_for_selector("#panel")
        return frame

    def turn_on(self, page, index=0):
        """Consent as a person does, and return the card's frame."""
        frame = self.card(page, index)
        press(frame, "Turn on")
        # A property's card goes away if it has nothing to say.
        self.until(lambda: frame.is_detached() or _is_hidden(frame.get_by_role("button", name="Turn on")))
        return frame

    def tab_id(self, page):
        page.bring_to_front()
        return self.run("chrome.tabs.query({ active: true, lastFocusedWindow: true }).then(([tab]) => tab.id)")

    def shortcut(self, page, command):
        """Fire a keyboard shortcut. Keys that Playwright presses never reach Chrome's own shortcuts."""
        tab = {"id": self.tab_id(page)}
        self.worker.evaluate("([command, tab]) => chrome.commands.onCommand.dispatch(command, tab)", [command, tab])

    def badge(self, page=None):
        """The toolbar icon's badge and tooltip, in general or for one page."""
        details = {"tabId": self.tab_id(page)} if page else {}
        script = "(details) => Promise.all([chrome.action.getBadgeText(details), chrome.action.getTitle(details)])"
        return tuple(self.run(script, details))

    @property
    def worker(self):
        self.ask("overview")
        return self.context.service_workers[-1]

    def kill_worker(self):
        self.run("0")
        session = self.context.new_cdp_session(self._control)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()

    @contextmanager
    def host_away(self):
        """Within the block, Chromium finds no native host."""
        (manifest,) = map(Path, self.workspace.setup["manifests"])
        hidden = manifest.rename(manifest.with_suffix(".away"))
        self.kill_worker()
        try:
            yield
        finally:
            hidden.rename(manifest)

    @contextmanager
    def switched_off(self):
        with self._managing() as manage:
            manage("(id) => chrome.management.setEnabled(id, false)")
            try:
                yield
            finally:
                manage("(id) => chrome.management.setEnabled(id, true)")

    def reload_extension(self):
        """What an update does: scripts in open tabs are cut off, and a new worker starts."""
        with self._managing() as manage:
            manage("(id) => chrome.developerPrivate.reload(id)")

    @contextmanager
    def _managing(self):
        settings = self.context.new_page()
        settings.goto("chrome://extensions")
        settings.evaluate("chrome.developerPrivate.updateProfileConfiguration({ inDeveloperMode: true })")
        yield lambda script: settings.evaluate(script, self.workspace.setup["extensionId"])
        settings.close()
        self._control = None
        self.until(self._answers)

    def _answers(self):
        try:
            return self.ask("overview")
        except Error:
            return None

    def reset(self):
        """Close every page, and forget consent and all other switches. The store is left as it is."""
        self.run("0")
        for page in self.context.pages:
            if page is not self._control:
                page.close()
        self.context.unroute_all(behavior="ignoreErrors")
        self.delivered()
        self.run("chrome.storage.local.remove('preferences')")
        self.ask("pause", minutes=0)


def _is_hidden(locator):
    try:
        return locator.is_hidden()
    except Error:
        return False


def point_at(control):
    """Move the pointer onto a control of a card, once the card's frame fits its contents.

    Chromium sends the pointer to the page for a moment after a frame of another process has moved.
    Playwright does not wait for that.
    """

    def reached():
        control.evaluate(_WATCH_POINTER)
        control.hover()
        return control.evaluate("(control) => control.reached")

    wait_until(reached, 30)


def click(control):
    if control.evaluate("() => location.pathname.startsWith('/card/')"):
        point_at(control)
    control.click()


def press(frame, name):
    click(frame.get_by_role("button", name=name, exact=True))


def in_content_script(page, expression):
    """Evaluate an expression in the content script's own world, in the page's top frame."""
    session, worlds = page.context.new_cdp_session(page), []
    session.on("Runtime.executionContextCreated", lambda event: worlds.append(event["context"]))
    session.send("Runtime.enable")
    world = next(one["id"] for one in worlds if one["origin"].startswith("chrome-extension://"))
    options = {"expression": expression, "contextId": world, "awaitPromise": True, "returnByValue": True}
    value = session.send("Runtime.evaluate", options)["result"].get("value")
    session.detach()
    return value


def axe_violations(frame, *, only_colours=False):
    """What axe-core finds wrong in a page or frame, as readable lines."""
    if not _AXE.exists():
        pytest.skip("axe-core is not installed: run `npm ci`")
    if not frame.evaluate("'axe' in window"):
        frame.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    options = {"iframes": False, "preload": False, "resultTypes": ["violations"]}
    options |= {"runOnly": ["color-contrast", "link-in-text-block"]} if only_colours else {}
    found = frame.evaluate("(options) => axe.run(document, options).then((result) => result.violations)", options)
    return [f"{violation['id']}: {node['html']}" for violation in found for node in violation["nodes"]]


def screenshot(page, name):
    """Save the page as it looks, if ATHENA_SCREENSHOTS names a folder."""
    if folder := os.environ.get("ATHENA_SCREENSHOTS"):
        page.screenshot(path=Path(folder) / f"{name}.png")
