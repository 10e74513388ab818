"""Drives the stand-in for HubSpot, whose editor is the real ProseMirror."""

import functools
import itertools
import json
import subprocess
from urllib.parse import quote, urlsplit

import pytest

from tests.browser.site_page import STANDINS, Editing, SitePage, page_with
from tests.support.workspace import REPOSITORY

NOTE = "Spoke with Dana about the renewal.\nShe will send the order form on Friday."
DEAL = {"dealname": "Acme renewal", "amount": "12345", "dealstage": "Qualified", "hs_next_step": ""}
_ESBUILD = REPOSITORY / "node_modules/.bin/esbuild"
_numbers = itertools.count(500)


@functools.cache
def _bundle():
    if not _ESBUILD.exists():
        pytest.skip("ProseMirror is not installed: run `npm ci`")
    command = [_ESBUILD, STANDINS / "hubspot.js", "--bundle", "--format=esm"]
    return subprocess.run(command, capture_output=True, check=True).stdout


def _serve(route):
    path = urlsplit(route.request.url).path
    if path == "/standins/hubspot.js":
        route.fulfill(body=_bundle(), content_type="text/javascript")
    elif path.startswith("/standins/"):
        route.fulfill(path=STANDINS / path.removeprefix("/standins/"))
    else:
        route.fulfill(body=page_with("hubspot.js", "CRM"), content_type="text/html")


class HubSpot(SitePage, Editing):
    def __init__(self, browser, *, host="app.hubspot.com"):
        _bundle()
        super().__init__(browser)
        self.page.route(f"https://{host}/**", _serve)
        self.page.goto(f"https://{host}/contacts/42/record/0-3/1")
        self.show()

    def turned_on(self):
        self.compose("")
        self.browser.turn_on(self.page)
        self.press("Annuler")
        self.browser.until(lambda: not self.browser.frames(self.page))
        return self

    def call(self, method, *arguments):
        return self.page.evaluate("([method, args]) => hubspot[method](...args)", [method, arguments])

    def show(self, values=DEAL, path=None, **options):
        """Go to another record without a reload."""
        self.call("show", path or f"/contacts/42/record/0-3/{next(_numbers)}", values, options)

    def compose(self, text=NOTE, kind="note", **options):
        self.call("prepare", {"text": text, "kind": kind, "hooks": True, **options})
        self.press(kind)

    def select(self, words, collapse=None):
        self.call("select", words, collapse)
        # ProseMirror hears of a selection in a later task.
        self.page.evaluate("new Promise(requestAnimationFrame)")

    def text(self):
        return self.page.evaluate("hubspot.editor.text()")

    def press(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def save(self):
        self.press("Enregistrer")

    def control(self, name, within=None):
        return (within or self.page).locator(f"[data-selenium-test=property-input-{name}]")

    def set(self, name, value, within=None):
        """Type a value and leave the box."""
        self.control(name, within).fill(value)
        self.control(name, within).blur()

    def choose(self, name, label, within=None):
        self.control(name, within).click()
        (within or self.page).locator(".modal").get_by_text(label).click()

    def create_form(self, values):
        self.call("frame", f"/object-builder/42/0-3/embed?values={quote(json.dumps(values))}")
        return self.page.frame_locator("iframe[src*=object-builder]")

    def assert_nothing_recorded(self):
        """Save a last note: events arrive in order, so any other would come before it."""
        self.pause()
        self.compose("This last note marks the end.")
        self.save()
        assert [one["after"]["content"] for one in self.recorded()] == ["This last note marks the end."]
