"""The main job, through the real extension, host and service."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.gmail_page import Gmail
from tests.browser.site_page import DRAFT, texts
from tests.support.browser import Browser, press, screenshot
from tests.support.workspace import REPOSITORY, Workspace

CAPTURES = REPOSITORY.parent / "shared/pages"
STOCK = "I hope this email finds you well. "
TOPICS = ["quote", "contract", "agenda", "invoice", "roadmap", "proposal"]
# The captures have no scripts, so Send needs one. Their draft and thread ids stay as they are: all alike.
MAKE_IT_WORK = """(text) => {
  const editor = document.querySelector("[g_editable]");
  const signature = editor.querySelector(".gmail_signature").parentElement;
  const lines = text.split("\\n").map((line) => {
    const div = document.createElement("div");
    div.append(line || document.createElement("br"));
    return div;
  });
  editor.replaceChildren(...lines, signature);
  document.querySelector(".aoO").addEventListener("click", () => editor.closest(".M9").remove());
}"""
SELECT = """async (words) => {
  const { select } = await import("/standins/elements.js");
  select(document.querySelector("[g_editable]"), words);
}"""


@pytest.fixture
def browser(playwright):
    """A new store for each test, so that each learns the rule itself."""
    with Workspace() as workspace, closing(Browser(playwright, workspace)) as browser:
        yield browser


def draft_about(topic):
    return DRAFT.replace("quote", topic)


def apply_the_rule(gmail, editor):
    gmail.browser.workspace.call("learning.wait")
    card = gmail.browser.open_card(gmail.page)
    expect(card.locator("#panel")).to_contain_text(re.compile("finds you well.*6", re.DOTALL))
    assert [words.strip() for words in gmail.underlined()] == [STOCK.strip()]
    screenshot(gmail.page, "gmail-fix")
    press(card, "Apply")
    expect(editor).not_to_contain_text("finds you well")
    expect(editor).to_contain_text("The summary is attached.")
    gmail.page.keyboard.press("Control+z")
    expect(editor).to_contain_text(STOCK + "The summary is attached.")
    assert gmail.errors == []


def test_six_like_corrections_give_the_next_draft_a_fix_that_can_be_undone(browser):
    gmail = Gmail(browser).turned_on()
    for topic in TOPICS:
        compose = gmail.compose(draft_about(topic), signature=True)
        compose.replace(STOCK, "")
        compose.send()
    sent = gmail.recorded(6)
    assert [texts(one) for one in sent] == [(draft_about(t), draft_about(t).replace(STOCK, "")) for t in TOPICS]
    browser.workspace.call("learning.wait")

    apply_the_rule(gmail, gmail.compose(draft_about("summary"), signature=True).editor)


@pytest.mark.parametrize(
    ("capture", "recipient", "reply"),
    [
        ("gmail-compose-new.ja.20261119.html", "taro.yamada@example.com", "false"),
        ("gmail-reply-inline.ja.20261120.html", "user3@company3.example", "true"),
    ],
)
def test_the_loop_runs_on_real_gmail_markup(browser, capture, recipient, reply):
    if not CAPTURES.exists():
        pytest.skip("the captures of real Gmail markup are not beside the repository")
    gmail = Gmail(browser, html='<!doctype html><meta charset="utf-8">' + (CAPTURES / capture).read_text("utf-8"))
    browser.turn_on(gmail.page)

    def open_with(topic):
        gmail.reload()
        gmail.page.evaluate(MAKE_IT_WORK, draft_about(topic))
        browser.card(gmail.page)

    for topic in TOPICS:
        open_with(topic)
        gmail.page.evaluate(SELECT, STOCK)
        gmail.page.keyboard.press("Backspace")
        gmail.page.click(".aoO")
        sent = gmail.only_record()
        assert texts(sent) == (draft_about(topic), draft_about(topic).replace(STOCK, ""))
    assert sent["situation"]["to"][0]["address"] == recipient
    assert sent["situation"]["facets"]["reply"] == reply
    browser.workspace.call("learning.wait")

    open_with("summary")
    apply_the_rule(gmail, gmail.page.locator("[g_editable]"))


def test_no_file_holds_a_captured_word_in_clear(browser):
    gmail = Gmail(browser).turned_on()
    marker = "xylograph"
    gmail.compose(f"The {marker} of a draft that stays open.", mode="reply", subject=marker)
    compose = gmail.compose(f"Dear Dana, the {marker} is ready.", subject=marker, to=[f"{marker}@buyer.example"])
    compose.replace("ready", f"a {marker}")
    gmail.pause()
    compose.send()
    assert marker in gmail.only_record()["after"]["content"]
    browser.workspace.call("learning.wait")

    workspace, extension_id = browser.workspace, browser.workspace.setup["extensionId"]
    spellings = [marker.encode(), marker.encode("utf-16-le")]
    with browser.closed():
        of_extension = [path for path in workspace.profile.rglob("*") if extension_id in str(path)]
        files = [path for path in [*workspace.root.glob("data/**/*"), *of_extension] if path.is_file()]
        assert any("IndexedDB" in str(path) for path in files)
        assert [path for path in files if any(one in path.read_bytes() for one in spellings)] == []
