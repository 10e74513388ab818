from pathlib import Path

from playwright.sync_api import expect

from tests.browser.dashboard_page import SECTIONS, Dashboard

NEXT_STEPS = {
    "overview": "Open the practice page",
    "review": "Carry on writing",
    "rules": "Correct a few drafts",
    "habits": "Keep correcting drafts",
    "evidence": "athena import edits.csv",
    "people": "athena import contacts.csv",
}


def test_each_empty_view_says_what_to_do_next(browser):
    dashboard = Dashboard(browser)
    for section, advice in NEXT_STEPS.items():
        dashboard.page.get_by_role("navigation").get_by_role("link").nth(SECTIONS.index(section)).click()
        expect(dashboard.main).to_contain_text(advice)
        if section in ("overview", "rules"):
            dashboard.check_looks(f"empty-{section}")


def test_no_view_is_wider_than_a_narrow_window(browser):
    dashboard = Dashboard(browser)
    dashboard.page.set_viewport_size({"width": 360, "height": 700})
    for section in SECTIONS:
        dashboard.go(section)
        assert dashboard.page.evaluate("document.documentElement.scrollWidth <= innerWidth"), section


def test_a_store_that_cannot_be_opened_names_the_cause_and_offers_a_restore(browser, workspace):
    key = Path(workspace.home.path) / "store.key"
    aside = key.rename(workspace.root / "key-aside")
    workspace.stop()
    dashboard = Dashboard(browser, "rules")
    expect(dashboard.main.get_by_role("alert")).to_contain_text("key")
    expect(dashboard.main.get_by_role("button", name="Restore a backup")).to_be_visible()
    dashboard.check_looks("trouble")
    aside.rename(key)
    dashboard.press("Try again")
    expect(dashboard.heading).to_have_text("Rules")
