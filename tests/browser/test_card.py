"""The card by a draft: what it shows, what its buttons do, and how it sits in the page."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.gmail_page import Gmail
from tests.browser.hubspot_page import HubSpot
from tests.support.browser import axe_violations, click, point_at, press, screenshot
from tests.support.events import corrections, event

DRAFT = "Hi Dana,\n\nYou can utilize the sandbox. We can refund the fee.\n\nBest regards,\nRobin"
MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>"


def write_replacement(workspace, phrase, to, **more):
    check = {"kind": "replace", "version": 1, "params": {"phrase": phrase, "to": to}}
    return workspace.call("rules.write", {"check": check, **more})


@pytest.fixture(scope="module", autouse=True)
def rules(module_browser):
    """A learned sign-off, a safe replacement, and one that changes the meaning."""
    workspace = module_browser.workspace
    for correction in corrections(6):
        workspace.call("record", correction)
    write_replacement(workspace, "utilize", "use")
    write_replacement(workspace, "can refund", "cannot refund")
    workspace.call("learning.wait")


@pytest.fixture
def gmail(browser):
    gmail = Gmail(browser).turned_on()
    yield gmail
    assert gmail.errors == []


def opened(gmail, text=DRAFT, **options):
    compose = gmail.compose(text, **options)
    card = gmail.browser.open_card(gmail.page)
    card.get_by_role("button", name="Apply all").wait_for()
    return compose, card


def row(card, words):
    return card.locator(".rule", has_text=words)


def change(card, words):
    return card.get_by_role("checkbox", name=words)


def overlap(one, other):
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


def test_the_chip_counts_suggestions_covers_no_control_and_takes_no_focus(gmail, browser):
    compose = gmail.compose(DRAFT)
    compose.select("sandbox", "end")
    card = browser.card(gmail.page)
    expect(card.locator("#chip")).to_have_text("3")
    expect(card.locator("#chip")).to_have_accessible_name("Athena: 3 suggestions")
    expect(compose.editor).to_be_focused()
    screenshot(gmail.page, "card-chip")

    taken = card.frame_element().bounding_box()
    assert taken["width"] < 60
    gmail.page.evaluate(
        """({ x, y }) => {
          const control = document.body.appendChild(document.createElement("button"));
          control.style.cssText = `position: fixed; left: ${x}px; top: ${y}px; width: 20px; height: 20px`;
          control.click();
        }""",
        taken,
    )
    controls = [one.bounding_box() for one in gmail.page.locator("button:visible, [role=button]:visible").all()]
    browser.until(lambda: not any(overlap(card.frame_element().bounding_box(), one) for one in controls))


def test_the_chip_follows_its_editor_and_hides_with_it(gmail, browser):
    compose = gmail.compose(DRAFT)
    frame = browser.card(gmail.page).frame_element()
    for shift in (300, 120):
        gmail.page.locator(".dock").evaluate("(dock, shift) => (dock.style.right = `${shift}px`)", shift)
        editor = compose.editor.bounding_box()
        edge = editor["x"] + editor["width"]
        browser.until(lambda edge=edge: 0 < edge - sum(frame.bounding_box()[key] for key in ("x", "width")) < 20)
    compose.editor.evaluate("(editor) => (editor.hidden = true)")
    frame.wait_for_element_state("hidden")


def test_the_open_card_explains_each_rule_and_leaves_the_draft_usable(gmail):
    compose, card = opened(gmail)
    sign_off = row(card, "Sign off")
    expect(sign_off.locator("del")).to_have_text("Best regards")
    expect(sign_off.locator("ins")).to_have_text("Cheers")
    expect(sign_off).to_contain_text(re.compile("email.*Seen 6 times"))

    compose.editor.click()
    compose.replace("utilize", "try")
    expect(card.get_by_role("heading", name="2 suggestions")).to_be_visible()
    with gmail.browser.context.expect_page() as evidence:
        press(sign_off, "Seen 6 times")
    expect(evidence.value).to_have_url(re.compile("pages/dashboard/index.html#.*hyp_"))
    expect(evidence.value.get_by_text("Sign off with").first).to_be_visible()


def test_a_rule_for_one_company_comes_and_goes_with_the_recipient(gmail, workspace):
    write_replacement(workspace, "sandbox", "test site", when=[{"on": "company", "value": "acme.example"}])
    compose, card = opened(gmail)
    expect(row(card, "test site")).to_have_count(0)
    compose.frame.locator("[name=to] input").fill("dana@acme.example")
    expect(row(card, "test site")).to_contain_text("acme.example")


def test_facts_about_the_recipient_are_shown_with_their_source(gmail, workspace):
    address = "dana@known.example"
    situation = {"summary": "a mail", "domain": "email", "to": [{"address": address, "name": "Dana Reyes"}]}
    workspace.call("record", event("Hello.", "Hello.", situation=situation))
    workspace.call("learning.wait")
    workspace.call("facts.add", {"ref": address, "attribute": "title", "value": "Head of Procurement"})
    _, card = opened(gmail, "Hi Dana,\n\nYou can utilize it.\n\nCheers,\nRobin", to=[address])
    fact = card.locator(".facts li", has_text="Head of Procurement")
    fact.scroll_into_view_if_needed()
    screenshot(gmail.page, "card-facts")
    with gmail.browser.context.expect_page() as source:
        press(fact, "Source")
    expect(source.value.get_by_text("Dana Reyes").first).to_be_visible()


def test_a_yellow_change_says_why_it_is_skipped(gmail):
    _, card = opened(gmail)
    expect(card.locator(".caution")).to_have_text(["This may change what the sentence says."])
    expect(row(card, "cannot refund").locator(".caution")).to_have_count(1)
    expect(card.locator(".tracked-change.sensitive")).to_have_attribute("title", re.compile("what the sentence says"))
    row(card, "cannot refund").scroll_into_view_if_needed()
    screenshot(gmail.page, "card-caution")


@pytest.fixture
def sensitive_cut(workspace):
    check = {"kind": "drop", "version": 1, "params": {"phrase": "We never {any}"}}
    written = workspace.call("rules.write", {"check": check})
    yield
    workspace.cli("rules", "reject", written["id"])


@pytest.mark.usefixtures("sensitive_cut")
@pytest.mark.parametrize(
    ("is_taken", "result"), [(False, "the sandbox. We never use 3 seats.Cheers"), (True, "the sandbox.Cheers")]
)
def test_the_words_of_a_skipped_cut_get_their_own_fixes(gmail, is_taken, result):
    compose, card = opened(gmail, DRAFT.replace("We can refund the fee.", "We never utilize 3 seats."))
    expect(card.locator(".tracked-change ins", has_text="use")).to_have_count(2)
    screenshot(gmail.page, "card-inner")
    if is_taken:
        click(change(card, "We never").last)
        expect(card.locator(".tracked-change ins", has_text="use")).to_have_count(1)
        expect(row(card, "instead of “utilize”").locator(".change")).to_have_count(1)
        expect(card.locator("#chip")).to_have_text("3")
    press(card, "Apply all")
    expect(compose.editor).to_contain_text(f"You can use {result}")


def test_fixes_apply_singly_or_all_together(gmail):
    compose, card = opened(gmail)
    press(row(card, "utilize"), "Apply")
    expect(compose.editor).to_contain_text("You can use the sandbox. We can refund the fee.Best regards")
    expect(card.locator("#chip")).to_have_text("2")
    press(card, "Apply all")
    expect(compose.editor).to_contain_text("We can refund the fee.Cheers")
    expect(card.get_by_role("button", name="Apply all")).not_to_have_class(re.compile("primary"))
    assert gmail.page.evaluate("['fix', 'doubt'].map((kind) => CSS.highlights.get(`athena-${kind}`).size)") == [0, 1]
    screenshot(gmail.page, "card-only-a-doubt-left")
    press(card, "Apply all")
    expect(card.get_by_role("status")).to_contain_text("Every change is skipped")
    click(change(card, "not"))
    press(card, "Apply all")
    expect(compose.editor).to_contain_text("We cannot refund the fee.Cheers")
    expect(card.get_by_role("heading", name="3 rules apply here")).to_be_visible()
    screenshot(gmail.page, "card-all-applied")


def test_the_card_leads_with_the_whole_draft_and_a_change_stays_left_out_as_it_moves(gmail, browser):
    compose, card = opened(gmail, "Hi Dana,\n\nWe utilize desks. They utilize rooms.\n\nBest regards,\nRobin")
    expect(card.locator(".tracked")).to_contain_text(re.compile("Hi Dana,.*desks.*rooms.*Cheers.*Robin", re.DOTALL))
    expect(card.locator(".head")).to_contain_text("Saves 1 word")
    click(change(card, "utilize").last)
    expect(card.locator(".head")).to_contain_text("1 skipped")
    screenshot(gmail.page, "card-tracked")
    compose.type_after("Hi Dana,", " you utilize chairs.")
    expect(change(card, "utilize")).to_have_count(3)
    browser.shortcut(gmail.page, "apply-all")
    expect(compose.editor).to_contain_text("you use chairs.We use desks. They utilize rooms.Cheers")
    expect(change(card, "utilize")).to_have_count(1)
    expect(change(card, "utilize")).not_to_be_checked()


def test_resting_on_an_underline_offers_that_fix_in_place(gmail, browser):
    compose = gmail.compose(DRAFT)
    browser.until(lambda: len(gmail.underlined()) == 3)
    word = gmail.page.evaluate("[...CSS.highlights.get('athena-fix')][0].getBoundingClientRect().toJSON()")
    gmail.page.mouse.move(word["x"] + 5, word["y"] + 5)
    (hint,) = browser.until(lambda: browser.frames(gmail.page, "hint"))
    expect(hint.get_by_role("heading")).to_contain_text("utilize")
    point_at(hint.get_by_role("button", name="Apply"))
    gmail.pause()
    screenshot(gmail.page, "card-hint")
    press(hint, "Apply")
    expect(compose.editor).to_contain_text("You can use the sandbox. We can refund the fee.Best regards")
    browser.until(lambda: not browser.frames(gmail.page, "hint"))


def test_a_double_click_applies_once_and_reports_no_failure(gmail):
    compose, card = opened(gmail)
    apply_all = card.get_by_role("button", name="Apply all")
    point_at(apply_all)
    apply_all.dblclick()
    expect(compose.editor).to_contain_text("Cheers")
    gmail.pause()
    expect(card.locator(".notice[role=status]")).to_be_empty()


def test_the_tracked_draft_marks_what_is_only_pointed_out(gmail):
    _, card = opened(gmail, "Hi Dana,\n\nYou can utilize it at [Company].\n\nBest regards,\nRobin")
    expect(card.locator(".tracked mark")).to_have_text("[Company]")
    expect(card.locator(".tracked")).to_contain_text("it at [Company].")


def test_an_open_draft_follows_changes_to_the_rules(gmail, browser, workspace):
    compose, card = opened(gmail, "Hi Dana,\n\nPlease peruse and utilize it.\n\nCheers,\nRobin")
    check = {"kind": "replace", "version": 1, "params": {"phrase": "peruse", "to": "read"}}
    rule = browser.ask("call", op="rules.write", params={"check": check})
    expect(row(card, "peruse")).to_contain_text("Written by you")
    gmail.pause()
    workspace.call("rules.decide", {"ref": rule["ref"], "decision": "reject"})
    press(card, "Apply all")
    expect(compose.editor).to_contain_text("Please peruse and use it.")
    expect(row(card, "peruse")).to_have_count(0)


def test_a_card_keeps_clear_of_the_other_compose_and_closes_the_other_card(gmail, browser):
    composes = [gmail.compose(DRAFT), gmail.compose(DRAFT)]
    for index in (0, 1):
        panel = browser.open_card(gmail.page, index).locator("#panel")
        point_at(panel.get_by_role("button", name="Apply all"))
        assert not overlap(panel.bounding_box(), composes[1 - index].frame.bounding_box())
    expect(browser.card(gmail.page).locator("#panel")).to_be_hidden()
    screenshot(gmail.page, "card-two-composes")


def test_the_second_half_of_a_double_click_presses_nothing(gmail):
    compose, card = opened(gmail)
    stop = row(card, "utilize").get_by_role("button", name="Stop suggesting this")
    point_at(stop)
    gmail.page.mouse.down(click_count=2)
    gmail.page.mouse.up(click_count=2)
    press(card, "Apply all")
    expect(compose.editor).to_contain_text("You can use the sandbox")


def test_a_click_on_the_card_that_chromium_gives_to_the_page_does_not_close_it(gmail):
    _, card = opened(gmail)
    # As when the frame has just moved, the click's target is the element around it.
    host = gmail.page.locator("athena-card")
    host.evaluate("(host) => ['width', 'height'].forEach((side) => host.style.setProperty(side, '20px', 'important'))")
    host.click()
    gmail.pause()
    expect(card.locator("#panel")).to_be_visible()
    gmail.page.mouse.click(30, 30)
    expect(card.locator("#panel")).to_be_hidden()


def test_the_shortcut_applies_only_safe_fixes_and_only_to_the_draft_in_hand(gmail, browser):
    other, compose = gmail.compose(DRAFT), gmail.compose(DRAFT)
    for index in (0, 1):
        expect(browser.card(gmail.page, index).locator("#chip")).to_have_text("3")
    compose.select("fee", "end")
    browser.shortcut(gmail.page, "apply-all")
    expect(compose.editor).to_contain_text("You can use the sandbox. We can refund the fee.Cheers")
    expect(other.editor).to_contain_text("utilize")


def test_not_here_records_an_override_and_stop_rejects_the_rule(gmail, workspace):
    rule = write_replacement(workspace, "the fee", "the charge")
    workspace.call("learning.wait")
    gmail.recorded()
    compose, card = opened(gmail)
    press(row(card, "utilize"), "Not here")
    expect(row(card, "utilize")).to_have_count(0)

    press(row(card, "the charge"), "Stop suggesting this")
    expect(card.get_by_role("status")).to_contain_text("Stopped")
    expect(row(card, "the charge")).to_have_count(0)
    assert workspace.call("open", {"ref": rule["ref"]})["status"] == "retired"
    compose.send()
    assert [one["kind"] for one in gmail.recorded(2)] == ["override", "approval"]


def test_copy_brief_previews_the_prompt_and_copies_it(gmail):
    compose, card = opened(gmail)
    press(card, "Copy for AI")
    prompt = card.get_by_label("The text to copy").input_value()
    assert re.match(r"Follow my rules.*\n- .*Cheers", prompt, re.DOTALL)
    screenshot(gmail.page, "card-copy")
    press(card, "Copy")
    expect(card.get_by_role("status")).to_have_text("Copied.")

    compose.editor.click()
    gmail.page.keyboard.press("Control+v")
    expect(compose.editor).to_contain_text(prompt.splitlines()[-1])


def test_a_note_is_stored_and_a_skipped_draft_is_not(gmail):
    compose, card = opened(gmail)
    press(card, "Remember this")
    gmail.page.keyboard.type("Dana prefers calls")
    screenshot(gmail.page, "card-note")
    press(card, "Save")
    note = gmail.only_record()
    assert (note["kind"], note["after"]["content"]) == ("manual_note", "Dana prefers calls")

    press(card, "Don’t learn from this one")
    expect(card.get_by_text("will keep nothing of this draft")).to_be_in_viewport()
    compose.replace("sandbox", "trial")
    compose.send()
    gmail.assert_nothing_recorded()


def test_the_card_works_by_keyboard_alone(gmail, browser):
    compose = gmail.compose(DRAFT)
    compose.select("fee", "end")
    card, keyboard = browser.card(gmail.page), gmail.page.keyboard
    expect(card.locator("#chip")).to_have_text("3")

    browser.shortcut(gmail.page, "open-card")
    expect(card.locator("#panel")).to_be_visible()
    keyboard.press("Escape")
    expect(card.locator("#panel")).to_be_hidden()
    expect(compose.editor).to_be_focused()

    browser.shortcut(gmail.page, "open-card")
    expect(card.locator("#panel")).to_be_visible()
    keyboard.press("Tab")
    expect(card.get_by_role("button", name="Apply all")).to_be_focused()
    keyboard.press("Tab")
    expect(card.get_by_role("button", name="Make it mine")).to_be_focused()
    for key in ["Tab", "Tab", "Space", "ArrowDown", "Space", "Tab", "Enter"]:
        keyboard.press(key)
    expect(row(card, "cannot refund")).to_be_focused()
    card.get_by_role("button", name="Apply all").press("Enter")
    expect(compose.editor).to_contain_text("You can utilize the sandbox. We cannot refund the fee.Cheers")


def test_one_shortcut_hides_chips_and_underlines_in_all_tabs(gmail, browser):
    tabs = [gmail, Gmail(browser)]
    for tab in tabs:
        tab.compose(DRAFT)
        browser.until(tab.underlined)
    browser.shortcut(gmail.page, "hide-all")
    browser.until(lambda: not any(browser.frames(tab.page) or tab.underlined() for tab in tabs))
    browser.until(lambda: "Hidden" in browser.badge()[1])
    browser.shortcut(gmail.page, "hide-all")
    browser.until(lambda: all(browser.frames(tab.page) and tab.underlined() for tab in tabs))


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_card_has_no_axe_violation(browser, scheme):
    gmail = Gmail(browser)
    gmail.page.emulate_media(color_scheme=scheme)
    gmail.compose(DRAFT + "\n[your phone]")
    card = browser.open_card(gmail.page)
    screenshot(gmail.page, f"card-consent-{scheme}")
    assert axe_violations(card) == []

    browser.turn_on(gmail.page)
    press(browser.open_card(gmail.page), "Copy for AI")
    screenshot(gmail.page, f"card-open-{scheme}")
    assert axe_violations(card) == []


def test_at_200_percent_zoom_the_card_stays_on_screen(gmail, browser):
    gmail.page.set_viewport_size({"width": 640, "height": 400})
    compose, card = opened(gmail)
    screenshot(gmail.page, "card-zoomed")
    box = card.frame_element().bounding_box()
    assert min(box["x"], box["y"], 640 - box["x"] - box["width"], 400 - box["y"] - box["height"]) >= 0, box
    assert card.locator("#panel").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
    press(row(card, "Sign off"), "Apply")
    expect(compose.editor).to_contain_text("Cheers")


def test_markup_long_words_and_other_scripts_stay_text_inside_the_card(gmail, workspace):
    when = [{"on": "company", "value": "odd.example"}]
    write_replacement(workspace, "widget", MARKUP, when=when)
    write_replacement(workspace, "gadget", "x" * 200, when=when)
    write_replacement(workspace, "שלום רב", "היי", when=when, rule="כתוב ״היי״ במקום ״שלום רב״.")
    workspace.call("rules.write", {"rule": "お見積もりのメールでは、必ず有効期限を明記してください。", "when": when})
    _, card = opened(gmail, "😀 The widget and the gadget.\n\nשלום רב לכל הצוות שלכם", to=["dana@odd.example"])

    expect(card.locator(".tracked ins", has_text="bold")).to_have_text(MARKUP)
    expect(card.locator(".tracked del")).to_have_text(["widget", "gadget", "שלום רב"])
    expect(card.locator("img, b")).to_have_count(0)
    assert card.locator("#panel").evaluate("(panel) => panel.scrollWidth <= panel.clientWidth")
    screenshot(gmail.page, "card-odd-text")


def test_no_thanks_is_remembered_and_stores_nothing(browser):
    gmail = Gmail(browser)
    compose = gmail.compose(DRAFT)
    press(browser.open_card(gmail.page), "No thanks")
    browser.until(lambda: not browser.frames(gmail.page))
    compose.replace("sandbox", "trial")
    compose.send()
    gmail.page.reload()
    gmail.compose(DRAFT).call("close")
    gmail.pause()
    assert browser.frames(gmail.page) == []

    (account,) = browser.ask("overview")["accounts"]
    browser.ask("switchAccount", **{**account, "on": True})
    gmail.pause()
    gmail.assert_nothing_recorded()


def test_a_portal_is_asked_by_its_number(browser):
    hubspot = HubSpot(browser)
    hubspot.compose()
    expect(browser.open_card(hubspot.page).get_by_role("heading", level=2)).to_contain_text("HubSpot portal 42")
    screenshot(hubspot.page, "card-hubspot-consent")
