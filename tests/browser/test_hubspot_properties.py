"""Properties, wherever HubSpot lets one be edited. What is stored is held against what the server saved."""

import json

import pytest

from tests.browser.hubspot_page import DEAL, HubSpot, changes

DATED = {**DEAL, "closedate": "09/15/2027", "hs_priority": "Low"}


@pytest.fixture
def hubspot(browser):
    hubspot = HubSpot(browser, host="app-na2.hubspot.com").turned_on()
    yield hubspot
    assert hubspot.errors == []


def retype(hubspot, shown, value, within=None):
    (within or hubspot.page).get_by_text(shown, exact=True).click()
    hubspot.page.keyboard.press("Control+a")
    hubspot.page.keyboard.type(value)


def test_clicking_from_one_property_into_the_next_keeps_every_edit(hubspot):
    hubspot.show({**DATED, "hubspot_owner_id": "Ann Lee"}, clickToEdit=True)
    retype(hubspot, "$12,345", "12000")
    retype(hubspot, "Acme renewal", "Acme 2027")
    hubspot.page.get_by_text("Sep 15, 2027").click()
    hubspot.pick("29")
    hubspot.browser.until(lambda: len(hubspot.server.changes) == 3)
    hubspot.show({"jobtitle": "VICE PRESIDENT"}, "/contacts/42/contact/9")
    hubspot.set("jobtitle", "VP")
    deal, *_, contact = saved = hubspot.assert_recorded_as_saved(4)
    assert {one["kind"] for one in saved} == {"correction"}
    assert deal["before"]["fields"]["hubspot_owner_id"] == "Ann Lee"
    assert deal["situation"]["labels"] == {"amount": "Amount"}
    assert [(to["address"], to["name"]) for to in deal["situation"]["to"]] == [("dana@buyer.example", "Dana Voss")]
    assert deal["situation"]["cues"] == ["company: Buyer Ltd", "company: buyer.example"]
    assert contact["situation"]["domain"] == "crm.contact_update"


def test_only_a_stage_moved_back_is_a_correction(hubspot):
    hubspot.choose("dealstage", "Proposal")
    hubspot.set("hs_next_step", "Send it")
    assert [one["kind"] for one in hubspot.assert_recorded_as_saved(2)] == ["decision"] * 2
    hubspot.show()
    hubspot.control("dealstage").press("Enter")
    hubspot.page.get_by_role("listbox").wait_for()
    hubspot.page.keyboard.press("Enter")
    assert changes(hubspot.only_record()) == ("correction", {"dealstage": ("Qualified", "Scoping")})


def test_a_stage_that_opens_a_dialog_counts_only_once_that_is_confirmed(hubspot):
    for button in ("Abandonner", "Sauver"):
        hubspot.choose("dealstage", "Won")
        hubspot.press(button)
    hubspot.assert_recorded_as_saved(1)


def test_changing_ones_own_value_later_is_no_correction_but_changing_a_machines_is(hubspot):
    path = "/contacts/42/record/0-3/77"
    hubspot.show(path=path)
    hubspot.set("hs_next_step", "Call")
    hubspot.assert_recorded_as_saved(1)
    hubspot.reload()
    hubspot.show({**DEAL, "hs_next_step": "Call"}, path)
    hubspot.set("hs_next_step", "Visit")
    assert changes(hubspot.only_record()) == ("decision", {"hs_next_step": ("Call", "Visit")})
    hubspot.control("hs_next_step").click()
    hubspot.call("save", ["77"], {"hs_next_step": "Circle back soon"})
    hubspot.set("hs_next_step", "Write")
    assert changes(hubspot.only_record()) == ("correction", {"hs_next_step": ("Circle back soon", "Write")})


@pytest.mark.parametrize("page", [{}, {"keepsRefused": True}, {"waitsForServer": True}])
def test_a_slow_save_is_stored_when_it_is_accepted_and_a_refused_one_never(hubspot, browser, page):
    server = hubspot.server
    hubspot.show(**page)
    server.slow = server.refusing = True
    hubspot.set("amount", "1")
    hubspot.choose("dealstage", "Scoping")
    browser.until(lambda: len(server.waiting) == 2)
    server.answer()
    server.answer()
    hubspot.pause()
    hubspot.set("amount", "12000")
    hubspot.show()
    browser.until(lambda: server.waiting)
    server.refusing = False
    server.answer()
    (saved,) = hubspot.assert_recorded_as_saved(1)
    assert saved["before"]["fields"]["dealstage"] == "Qualified"


def test_where_no_request_can_be_seen_the_page_must_settle_on_the_value(hubspot, browser):
    hubspot.show(DATED, channel="hidden")
    hubspot.set("dealname", "Acme 2027")
    hubspot.choose("hs_priority", "High")
    hubspot.set("amount", "not a number")
    browser.until(lambda: len(hubspot.server.changes) == 2)
    hubspot.server.refusing = True
    hubspot.set("hs_next_step", "Refused")
    hubspot.assert_recorded_as_saved(2)


def test_with_a_save_bar_only_its_button_saves(hubspot):
    hubspot.show(saveBar=True)
    hubspot.set("amount", "1")
    hubspot.pause()
    hubspot.press("Abandonner")
    hubspot.set("dealname", "Acme 2027")
    hubspot.press("Sauver")
    hubspot.assert_recorded_as_saved(1)


def test_what_was_escaped_searched_for_or_left_unsaved_is_not_stored(hubspot):
    hubspot.control("dealstage").click()
    hubspot.page.keyboard.press("Escape")
    hubspot.page.get_by_label("Search").fill("Pro")
    hubspot.page.get_by_role("option", name="Proposal").click()
    hubspot.control("amount").fill("1")
    hubspot.page.keyboard.press("Escape")
    hubspot.set("domain", "another-record.example")
    hubspot.set("amount", "invalid")
    hubspot.assert_nothing_recorded()
    assert hubspot.server.changes == []


def test_of_the_rest_of_a_record_only_standard_properties_are_stored_and_secrets_never(hubspot):
    names = ["portal_login", "health_condition", "medication", "national_insurance_number", "pwd", "cf_9"]
    others = {"hobby": "Chess", "notes": "4111 1111 1111 1111", "order": "100200300400507", "country": "Germany"}
    hubspot.show({**dict.fromkeys(names, "private"), **others, "city": "Bonn"})
    for name in [*names, "notes"]:
        hubspot.set(name, "changed")
    hubspot.set("hobby", "4242 4242 4242 4242")
    hubspot.set("city", "Köln")
    hubspot.set("order", "100200300400508")
    city, order = saved = hubspot.recorded(2)
    assert city["after"]["fields"] == {"country": "Germany", "city": "Köln"}
    assert changes(order) == ("correction", {"order": ("100200300400507", "100200300400508")})
    assert not any(name in json.dumps(saved) for name in names)


def test_the_header_and_all_properties_are_captured(hubspot):
    hubspot.show(DATED, header=["amount"], tucked=["hs_priority"])
    retype(hubspot, "$12,345", "12000")
    hubspot.press("View all properties")
    hubspot.page.locator("[data-test-id=property-input-hs_priority]").click()
    hubspot.pick("High")
    hubspot.assert_recorded_as_saved(2)


def test_table_cells_bulk_edits_and_a_reused_preview_keep_their_records_apart(hubspot):
    ids = hubspot.show_list("list", [{**DATED, "amount": str(1001 + number)} for number in range(3)])
    retype(hubspot, "$1,001", "1000")
    retype(hubspot, "$1,002", "2000")
    for record in ids[1:]:
        hubspot.page.locator(f"[data-test-id=row-{record}]").get_by_role("checkbox").check()
    hubspot.press("Edit")
    hubspot.page.locator("[data-test-id=property-input-hs_priority]").click()
    hubspot.pick("High")
    hubspot.press("Update")
    bulk = [one for one in hubspot.assert_recorded_as_saved(4) if "bulk edit" in one["situation"]["cues"]]
    assert [one["observedAt"] for one in bulk] == [bulk[0]["observedAt"]] * 2
    for amount in ("5100", "6100"):
        hubspot.set("amount", "7000", hubspot.preview({**DEAL, "amount": amount}))
    assert len({one["draftKey"] for one in hubspot.assert_recorded_as_saved(2)}) == 2


def test_a_card_dragged_on_the_board_is_a_change_of_stage(hubspot, browser):
    ids = hubspot.show_list("board", [DEAL] * 3)
    for record, stage in zip(ids, ["Scoping", "Proposal", "Paperwork"], strict=True):
        hubspot.server.refusing = stage == "Paperwork"
        column = hubspot.page.locator(".column", has_text=stage)
        hubspot.page.locator(f"[data-selenium-id='{record}']").drag_to(column)
        browser.until(lambda record=record: hubspot.server.answered > ids.index(record))
    assert [one["kind"] for one in hubspot.assert_recorded_as_saved(2)] == ["correction", "decision"]


def test_a_create_form_is_recorded_once_it_is_accepted(hubspot, browser):
    form = hubspot.create_form({**DEAL, "dealname": ""})
    hubspot.control("amount", form).wait_for()
    hubspot.pause()
    hubspot.set("amount", "1", form)
    hubspot.choose("dealstage", "Scoping", form)
    hubspot.set("dealname", "Typed by hand", form)
    hubspot.server.refusing = True
    form.get_by_text("Créer").click()
    browser.until(lambda: hubspot.server.answered)
    hubspot.server.refusing = False
    hubspot.set("amount", "12000", form)
    form.get_by_text("Créer").click()
    corrected = {"amount": ("12345", "12000"), "dealstage": ("Qualified", "Scoping")}
    assert changes(hubspot.only_record()) == ("correction", corrected)


# Chrome's events are played back, since a frame beats the end of its reply only once in a hundred times.
_CREATE_AND_CLOSE_THE_FRAME = """async (statusCode) => {
  const listeners = {};
  const event = (name) => ({ addListener: (listener) => { listeners[name] = listener; } });
  chrome.webRequest = new Proxy({}, { get: (_, name) => event(name) });
  const { watchHubSpotRequests, wasRefused } = await import("/background/hubspot-requests.js");
  watchHubSpotRequests();
  const url = "https://app.hubspot.com/createObjectAndAssociations";
  const request = { requestId: "1", tabId: 1, method: "POST", initiator: new URL(url).origin, url };
  listeners.onBeforeRequest(request);
  listeners.onResponseStarted?.({ ...request, statusCode });
  listeners.onErrorOccurred(request);
  return wasRefused(1, { kind: "correction", situation: { summary: "Create a deal" } });
}"""


@pytest.mark.parametrize(("status", "is_refused"), [(200, False), (400, True)])
def test_a_reply_that_a_closing_frame_cuts_off_counts_by_its_status(hubspot, browser, status, is_refused):
    assert browser.run(_CREATE_AND_CLOSE_THE_FRAME, status) is is_refused
