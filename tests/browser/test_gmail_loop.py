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
WORDED_AFRESH = [
    ("Hope you had a restful weekend by the lake. ", "The revised quote is attached, with delivery included."),
    ("I trust all is going well over at Tailspin. ", "Our lawyers have accepted both of your changes."),
    ("Hoping you and the crew are keeping well. ", "I hope to have the signed copy by Friday."),
    ("I hope the spring rush is treating you kindly. ", "We can start onboarding as soon as you sign."),
    ("Trust the move went smoothly and everyone is in good spirits. ", "Pricing stays the same if you add ten seats."),
]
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


@pytest.fixture
def browser_with_meaning(playwright, word_table):
    with Workspace(meaning=word_table) as workspace, closing(Browser(playwright, workspace)) as browser:
        yield browser


def draft_about(topic):
    return DRAFT.replace("quote", topic)


def on_real_markup(browser, capture):
    if not CAPTURES.exists():
        pytest.skip("the captures of real Gmail markup are not beside the repository")
    gmail = Gmail(browser, html='<!doctype html><meta charset="utf-8">' + (CAPTURES / capture).read_text("utf-8"))
    browser.turn_on(gmail.page)
    return gmail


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


def test_the_loop_runs_on_the_real_markup_of_a_reply(browser):
    gmail = on_real_markup(browser, "gmail-reply-inline.ja.20261120.html")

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
    assert sent["situation"]["to"][0]["address"] == "user3@company3.example"
    assert sent["situation"]["facets"]["reply"] == "true"
    browser.workspace.call("learning.wait")

    open_with("summary")
    apply_the_rule(gmail, gmail.page.locator("[g_editable]"))


@pytest.mark.parametrize("markup", ["stand-in", "gmail-compose-new.ja.20261119.html"])
def test_four_pleasantries_in_other_words_are_cut_and_the_fifth_goes_with_one_click(browser_with_meaning, markup):
    browser, is_real = browser_with_meaning, markup != "stand-in"
    gmail = on_real_markup(browser, markup) if is_real else Gmail(browser).turned_on()
    editor = gmail.page.locator("[g_editable]")

    def open_with(pleasantry, news):
        text = f"Dear Dana,\n\n{pleasantry}{news}\n\nBest regards,\nSam"
        if is_real:
            gmail.reload()
            gmail.page.evaluate(MAKE_IT_WORK, text)
        else:
            gmail.compose(text, signature=True)
        browser.card(gmail.page)
        return text

    *corrected, (unseen, news) = WORDED_AFRESH
    for pleasantry, rest in corrected:
        text = open_with(pleasantry, rest)
        gmail.page.evaluate(SELECT, pleasantry)
        gmail.page.keyboard.press("Backspace")
        gmail.page.click(".aoO")
        sent = gmail.only_record()
        assert texts(sent) == (text, text.replace(pleasantry, ""))
    assert sent["situation"]["facets"]["reply"] == "false"
    assert sent["situation"]["to"][0]["address"] == "taro.yamada@example.com" or not is_real
    browser.workspace.call("learning.wait")

    open_with(unseen, news)
    card = browser.open_card(gmail.page)
    expect(card.locator("#panel")).to_contain_text("Leave out opening pleasantries")
    assert [words.strip() for words in gmail.underlined()] == [unseen.strip()]
    screenshot(gmail.page, f"meaning-offered-{markup}")
    with browser.context.expect_page() as opened:
        press(card, "Seen 4 times")
    left_alone = opened.value.locator("section", has=opened.value.get_by_role("heading", name="What it leaves alone"))
    expect(left_alone.last).to_contain_text(re.compile("|".join(rest for _, rest in corrected)))
    screenshot(opened.value, "meaning-rule")
    opened.value.close()

    press(browser.open_card(gmail.page), "Apply")
    expect(editor.locator("div", has_text=news)).to_have_text(news)
    screenshot(gmail.page, f"meaning-fixed-{markup}")
    gmail.page.keyboard.press("Control+z")
    expect(editor).to_contain_text(unseen + news)
    assert gmail.errors == []
    why = browser.workspace.cli("why", "opening pleasantries")
    assert any(rest in why.partition("leaves alone")[2] for _, rest in corrected), why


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
