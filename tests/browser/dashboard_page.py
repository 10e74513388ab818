"""The dashboard, used as a person does."""

from urllib.parse import quote

from playwright.sync_api import expect

from tests.support.browser import axe_violations, press, screenshot

SECTIONS = (
    "overview",
    "review",
    "rules",
    "habits",
    "evidence",
    "people",
    "model",
    "data",
    "sharing",
    "log",
    "settings",
)


class Dashboard:
    def __init__(self, browser, place="overview"):
        self.errors = []
        self.page = browser.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(error))
        self._address = f"{browser.origin}/pages/dashboard/index.html"
        self.main, self.dialog = self.page.locator("main"), self.page.get_by_role("dialog")
        self.heading, self.toast = self.page.locator("h1"), self.page.locator("#toast")
        self.rows = self.page.locator(".flush li")
        self.go(place)

    def go(self, place):
        """Loads a section, or the record that a ref names."""
        self.page.goto("about:blank")
        self.page.goto(f"{self._address}#{'ref=' + quote(place, safe='') if '://' in place else place}")
        expect(self.main).to_have_attribute("aria-busy", "false")

    def press(self, name):
        press(self.main, name)

    def fill_in(self, values):
        for label, value in values.items():
            self.dialog.get_by_label(label).fill(value)

    def confirm(self, name):
        press(self.dialog, name)
        expect(self.dialog).to_have_count(0)

    def check_looks(self, name):
        for scheme in ("light", "dark"):
            self.page.emulate_media(color_scheme=scheme)
            screenshot(self.page, f"dashboard-{name}-{scheme}")
            assert axe_violations(self.page, only_colours=scheme == "dark") == [], (name, scheme)
        assert self.errors == []
