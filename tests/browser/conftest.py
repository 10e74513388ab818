import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import CHROMIUM, Browser
from tests.support.workspace import Workspace

expect.set_options(timeout=30_000)


# Not for the whole session: while Playwright runs, no asyncio test can.
@pytest.fixture(scope="module")
def playwright():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed: run scripts/test, or set ATHENA_CHROMIUM")
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="module")
def module_browser(playwright):
    with Workspace() as workspace:
        browser = Browser(playwright, workspace)
        yield browser
        browser.close()


@pytest.fixture
def browser(module_browser):
    """One Chromium and one store for all the tests of a module. Each test starts with no page and no consent."""
    yield module_browser
    module_browser.reset()


@pytest.fixture
def workspace(browser):
    return browser.workspace
