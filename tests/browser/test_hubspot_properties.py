"""Properties in the sidebar, the preview panel and the create form."""

import pytest
from playwright.sync_api import expect

from tests.browser.hubspot_page import DEAL, HubSpot
from tests.support.browser import press, screenshot


@pytest.fixture
def hubspot(browser):
    hubspot = HubSpot(browser, host="app-na2.hubspot.com").turned_on()
    yield hubspot
    assert hubspot.errors == []


def changes(instance):
    before, after = instance["before"]["fields"], instance["after"]["fields"]
    return instance["kind"], {name: (before[name], value) for name, value in after.items() if before[name] != value}


def test_changing_a_prefilled_value_is_a_correction_of_the_record_on_show(hubspot):
    hubspot.set("amount", "12000")
    hubspot.show({"jobtitle": "VICE PRESIDENT"}, "/contacts/42/contact/9", clickToEdit=True)
    hubspot.page.get_by_text("VICE PRESIDENT").click()
    hubspot.set("jobtitle", "VP")
    deal, contact = hubspot.recorded(2)
    assert changes(deal) == ("correction", {"amount": ("12345", "12000")})
    assert deal["before"]["fields"] == DEAL
    assert changes(contact) == ("correction", {"jobtitle": ("VICE PRESIDENT", "VP")})
    assert [one["situation"]["domain"] for one in (deal, contact)] == ["crm.deal_update", "crm.contact_update"]
    assert contact["situation"]["threadId"] == "hubspot:42:contact:9"


def test_moving_a_stage_and_filling_a_blank_are_one_decision(hubspot):
    hubspot.choose("dealstage", "Proposal")
    first = hubspot.only_record()
    assert changes(first) == ("decision", {"dealstage": ("Qualified", "Proposal")})
    hubspot.set("hs_next_step", "Send it")
    both = hubspot.only_record()
    assert changes(both) == ("decision", {"dealstage": ("Qualified", "Proposal"), "hs_next_step": ("", "Send it")})
    assert both["draftKey"] == first["draftKey"]


def test_changing_ones_own_value_later_is_no_correction_but_changing_a_scripts_is(hubspot):
    record = "/contacts/42/record/0-3/77"
    hubspot.show(path=record)
    hubspot.set("hs_next_step", "Call")
    hubspot.only_record()
    hubspot.reload()
    hubspot.show({**DEAL, "hs_next_step": "Call"}, record)
    hubspot.set("hs_next_step", "Visit")
    assert changes(hubspot.only_record()) == ("decision", {"hs_next_step": ("Call", "Visit")})
    hubspot.control("hs_next_step").evaluate("(box) => { box.value = 'Circle back soon'; }")
    hubspot.set("hs_next_step", "Write")
    assert changes(hubspot.only_record()) == ("correction", {"hs_next_step": ("Circle back soon", "Write")})


def test_with_a_save_bar_only_its_button_saves(hubspot):
    hubspot.show(saveBar=True)
    hubspot.set("amount", "1")
    hubspot.pause()
    hubspot.press("Annuler")
    hubspot.set("dealname", "Acme 2027")
    hubspot.press("Sauver")
    assert changes(hubspot.only_record()) == ("correction", {"dealname": ("Acme renewal", "Acme 2027")})


def test_a_preview_panel_edits_its_own_record(hubspot):
    hubspot.call("preview", "/contacts/42/record/0-5/31", {"hs_priority": "Low"})
    hubspot.choose("hs_priority", "High")
    sent = hubspot.only_record()
    assert (sent["situation"]["domain"], sent["after"]["fields"]) == ("crm.ticket_update", {"hs_priority": "High"})


def test_a_create_form_is_recorded_once_it_is_accepted(hubspot):
    form = hubspot.create_form({**DEAL, "dealname": ""})
    hubspot.control("amount", form).wait_for()
    hubspot.pause()
    hubspot.set("amount", "12000", form)
    hubspot.control("dealstage", form).click()
    hubspot.pause()
    form.locator(".modal").get_by_text("Proposal").click()
    form.get_by_text("Créer").click()
    hubspot.set("dealname", "Typed by hand", form)
    form.get_by_text("Créer").click()
    corrected = {"amount": ("12345", "12000"), "dealstage": ("Qualified", "Proposal")}
    assert changes(hubspot.only_record()) == ("correction", corrected)


def test_sensitive_foreign_and_escaped_values_are_never_recorded(hubspot):
    secrets = {"portal_login": "hunter2", "credit_card_number": "4111", "ssn": "078-05-1120"}
    hubspot.show({**secrets, "notes": "4111 1111 1111 1111", "city": "Bonn"})
    for name in [*secrets, "domain"]:
        hubspot.set(name, "changed")
    hubspot.set("city", "Köln")
    assert hubspot.only_record()["after"]["fields"] == {"notes": "", "city": "Köln"}

    hubspot.show(clickToEdit=True)
    hubspot.page.get_by_text("12345").click()
    hubspot.control("amount").fill("1")
    hubspot.page.keyboard.press("Escape")
    hubspot.assert_nothing_recorded()


def test_a_learned_value_is_offered_beside_its_property_and_applied(hubspot, browser):
    company = "/contacts/42/record/0-2/{}".format
    for number in range(6):
        hubspot.show({"name": f"Firm {number}", "country": "United States"}, company(number))
        hubspot.set("country", "USA")
    hubspot.recorded(6)
    browser.workspace.call("learning.wait")

    hubspot.show({"name": "Next firm", "country": "United States"}, company(99), clickToEdit=True)
    hubspot.page.get_by_text("United States").click()
    card = browser.open_card(hubspot.page)
    card.get_by_role("button", name="Apply", exact=True).wait_for()
    screenshot(hubspot.page, "hubspot-property")
    press(card, "Apply")
    expect(hubspot.control("country")).to_have_value("USA")
    hubspot.control("country").blur()
    assert len(hubspot.only_record()["appliedFixIds"]) == 1
