import re

import pytest
from playwright.sync_api import expect

from tests.browser.dashboard_page import SECTIONS, Dashboard
from tests.support.browser import press
from tests.support.events import days_ago, event, mail, situation
from tests.support.sales_quarter import play_quarter


@pytest.fixture(scope="module", autouse=True)
def _quarter(module_browser):
    play_quarter(module_browser.workspace.call, drafts=60)


def rule_with(workspace, words):
    (rule,) = workspace.items("rules.list", {"query": words, "status": ["validated", "active"]})
    return rule


def test_every_view_passes_axe_in_light_and_dark(browser, workspace):
    rule = rule_with(workspace, "Cheers")
    records = {
        "rule": rule["ref"],
        "instance": f"athena://instance/{rule['supportingInstanceIds'][0]}",
        "person": workspace.call("objects.get", {"ref": "ines@harbourline.example"})["ref"],
        "source": workspace.call("sources.add", {"title": "Prices", "content": "Ten euros."})["source"]["ref"],
    }
    dashboard = Dashboard(browser)
    for name, place in (dict(zip(SECTIONS, SECTIONS, strict=True)) | records).items():
        dashboard.go(place)
        expect(dashboard.page.locator("#retry")).to_have_count(0)
        dashboard.check_looks(name)


def test_the_overview_leads_with_what_was_saved(browser, workspace):
    weeks, savings = workspace.call("overview")["weeks"], workspace.call("savings")
    main, saved = Dashboard(browser).main, savings["weeks"][-1]
    expect(main.locator("h2").first).to_have_text(re.compile(f"{saved['corrections']} corr.* {saved['words']} word"))
    expect(main.locator(".savings .record")).to_have_text([habit["rule"] for habit in savings["habits"]])
    chart = main.locator(".charts .chart").first
    expect(chart.locator(".sample").last).to_have_text(str(weeks[-1]["briefs"]))
    assert int(chart.locator(".column").last.inner_text().strip("%")) == pytest.approx(
        100 * weeks[-1]["correctionsPerBrief"], abs=0.6
    )


def test_a_rule_is_found_opened_and_rejected_by_keyboard_alone(browser, workspace):
    dashboard = Dashboard(browser, "rules")
    page, keys = dashboard.page, dashboard.page.keyboard
    keys.press("/")
    keys.type("pleasantries")
    expect(dashboard.rows).to_have_count(1)
    assert "pleasantries" not in page.url
    for key in ("Tab", "Tab", "Tab", "Enter"):
        keys.press(key)
    expect(dashboard.heading).to_contain_text("opening pleasantries")
    expect(dashboard.heading).to_be_focused()
    expect(dashboard.main.locator("del").first).to_have_text("I hope this email finds you well.")
    page.get_by_role("button", name="Reject").press("Enter")
    expect(dashboard.main).to_contain_text("You rejected it.")
    dashboard.toast.get_by_role("button", name="Undo").press("Enter")
    expect(page.get_by_role("button", name="Reject")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("pleasantries")


@pytest.mark.parametrize(
    ("choice", "limit"),
    [
        ("Only the first time I write to someone", "on first contact"),
        ("Except to personal addresses", "except when writing to a personal address"),
    ],
)
def test_a_rule_is_narrowed_to_a_sort_of_reader(browser, choice, limit):
    dashboard = Dashboard(browser, "rules")
    dashboard.press("Write a rule")
    dashboard.fill_in({"The rule, in your words": "No exclamation marks."})
    dashboard.confirm("Add the rule")
    dashboard.press("Narrow")
    dashboard.dialog.get_by_label("Where it applies").select_option(label=choice)
    dashboard.confirm("Save")
    expect(dashboard.main).to_contain_text(f"Applies {limit}")


def test_a_rule_is_written_reworded_narrowed_and_shared(browser, workspace):
    dashboard = Dashboard(browser, "rules")
    dashboard.press("Write a rule")
    dashboard.fill_in({"The rule, in your words": "Never promise a date."})
    dashboard.check_looks("write-rule")
    dashboard.dialog.get_by_label("Give it to the AI agents").uncheck()
    dashboard.confirm("Add the rule")
    dashboard.press("Reword")
    dashboard.fill_in({"The rule, in your words": "Promise no dates."})
    expect(dashboard.dialog.get_by_role("status")).to_contain_text("Only its name would change")
    dashboard.check_looks("reword")
    dashboard.confirm("Save")
    expect(dashboard.heading).to_have_text("Promise no dates.")
    expect(dashboard.main).to_contain_text("What it does")
    dashboard.check_looks("reworded")
    dashboard.press("Narrow")
    dashboard.dialog.get_by_label("Where it applies").select_option(label="Except to one company")
    dashboard.fill_in({"Which one?": "Initech"})
    press(dashboard.dialog, "Save")
    expect(dashboard.dialog.get_by_role("alert")).to_contain_text("knows no company called “Initech”")
    dashboard.fill_in({"Which one?": "Nord"})
    expect(dashboard.dialog.get_by_role("radio", name="nordfreight.example")).to_be_checked()
    dashboard.check_looks("narrow")
    dashboard.confirm("Save")
    expect(dashboard.main).to_contain_text("Applies except when writing to nordfreight.example")
    dashboard.press("Share with agents")
    expect(dashboard.main.get_by_role("button", name="Unshare")).to_be_focused()
    dashboard.press("Share with my team")
    dashboard.press("Take back from my team only")
    expect(dashboard.main.get_by_role("button", name="Share with my team")).to_be_focused()
    rule = rule_with(workspace, "promise")
    assert (rule["visibility"], rule["when"]) == (
        "derived",
        [{"on": "company", "value": "nordfreight.example", "negated": True}],
    )
    dashboard.go("rules")
    expect(dashboard.rows.filter(has_text="Promise no dates.")).to_contain_text("nordfreight.example")


def test_evidence_is_paged_searched_and_forgotten_and_never_runs_as_markup(browser, workspace):
    markup = "<img src=x onerror=alert(1)> quokka"
    receipt = workspace.call("record", event(mail(), mail(body=markup)))
    dashboard = Dashboard(browser, "evidence")
    expect(dashboard.rows).to_have_count(25)
    dashboard.press("Show more")
    expect(dashboard.rows.nth(25)).to_be_focused()
    dashboard.main.get_by_role("searchbox").fill("quokka")
    expect(dashboard.rows).to_have_count(1)
    expect(dashboard.rows).to_contain_text(markup)
    assert dashboard.rows.inner_text().count("quokka") == 1
    expect(dashboard.main.locator("img")).to_have_count(0)
    dashboard.press("Forget: a mail")
    expect(dashboard.dialog).to_contain_text("1 edit")
    expect(dashboard.dialog.get_by_role("button", name="Cancel")).to_be_focused()
    dashboard.check_looks("forget")
    dashboard.confirm("Forget")
    expect(dashboard.main).to_contain_text("Nothing matches")
    dashboard.go(f"athena://instance/{receipt['instanceId']}")
    expect(dashboard.heading).to_have_text("There is no such record")


def test_several_edits_are_forgotten_by_their_text(browser, workspace):
    for _ in range(2):
        workspace.call("record", event("A wombat.", "The wombat."))
    unfinished = {"pieces": [{"origin": "arrived", "length": 18, "text": "Half a wombat mail"}]}
    workspace.call("baseline.put", {"draftKey": "unfinished", "baseline": unfinished})
    dashboard = Dashboard(browser, "evidence")
    dashboard.press("Forget several")
    dashboard.dialog.get_by_label("Forget everything").select_option("address")
    dashboard.fill_in({"Text, address or domain": "wombat"})
    press(dashboard.dialog, "Show what would go")
    expect(dashboard.dialog.get_by_role("alert")).not_to_be_empty()
    dashboard.dialog.get_by_label("Forget everything").select_option("text")
    press(dashboard.dialog, "Show what would go")
    expect(dashboard.dialog).to_contain_text(re.compile("2 edits.*1 unfinished draft.*Half a wombat mail"))
    dashboard.confirm("Forget")
    assert workspace.call("search", {"query": "wombat"})["items"] == []


def test_forgetting_a_company_offers_its_mentions_and_retention_counts_what_it_erases(browser, workspace):
    theirs = situation(to=[{"address": "vera@quintwharf.example", "name": "Vera Quint"}])
    workspace.call("record", event("A quote.", "The quote.", situation=theirs))
    workspace.call("record", event("Ask Vera Quint.", "Do ask Vera Quint."))
    workspace.call("record", event("Old.", "Older.", emittedAt=days_ago(800)))
    dashboard = Dashboard(browser, "evidence")
    dashboard.press("Forget several")
    dashboard.dialog.get_by_label("Forget everything").select_option("company")
    dashboard.fill_in({"Text, address or domain": "quintwharf.example"})
    press(dashboard.dialog, "Show what would go")
    dashboard.dialog.get_by_label("only mentions their names").check()
    dashboard.check_looks("forget-mentions")
    dashboard.confirm("Forget")
    expect(dashboard.toast).to_contain_text("Erased 2 edits, 2 people and companies.")

    dashboard.go("settings")
    dashboard.main.get_by_label("Keep my edits").select_option("730")
    dashboard.press("Apply")
    expect(dashboard.dialog).to_contain_text("1 edit")
    dashboard.check_looks("retention")
    dashboard.confirm("Erase old edits")
    expect(dashboard.toast).to_contain_text("Erased 1 edit")
    workspace.call("settings.set", {"retentionDays": None})


def test_a_scrubbed_copy_is_shared_as_the_owner_edited_it(browser, workspace):
    ref = workspace.call("instances.list")["items"][0]["ref"]
    dashboard = Dashboard(browser, ref)
    dashboard.press("Share a copy without names")
    dashboard.fill_in({"The copy": "Only this numbat."})
    dashboard.confirm("Share with agents")
    shared = workspace.call("twin.preview", {"ref": ref})["sharedAs"]
    assert workspace.call("open", {"ref": shared})["content"] == "Only this numbat."


def test_a_corrected_template_is_copied(browser, workspace):
    for number in range(8):
        draft = mail(number, body="Please find attached our best-in-class brochure.")
        workspace.call("record", event(draft, draft.replace("best-in-class ", ""), number))
    dashboard = Dashboard(browser, "habits")
    dashboard.press("Copy the corrected text")
    expect(dashboard.toast).to_contain_text("Copied.")
    dashboard.go("rules")
    dashboard.press("Write a rule")
    dashboard.dialog.get_by_role("textbox").first.press("Control+v")
    expect(dashboard.dialog.get_by_role("textbox").first).to_have_value(
        "Hi [First name],\n\nPlease find attached our brochure.\n\nBest regards,\nRobin"
    )


def test_people_are_merged_given_a_fact_and_shared(browser, workspace):
    workspace.call("objects.upsert", {"items": [{"name": "Omar S.", "addresses": ["omar@home.example"]}]})
    dashboard = Dashboard(browser, "people")
    dashboard.main.get_by_role("searchbox").fill("said")
    dashboard.main.get_by_role("link", name="Omar Said").click()
    dashboard.press("Merge with…")
    press(dashboard.dialog, "Merge")
    expect(dashboard.dialog.get_by_role("alert")).to_have_text("Choose the record to merge with.")
    dashboard.dialog.get_by_role("radio", name="omar@home.example").check()
    dashboard.confirm("Merge")
    dashboard.press("Add a fact")
    dashboard.fill_in({"What is true": "Prefers calls"})
    dashboard.confirm("Add")
    expect(dashboard.main).to_contain_text("Omar Said: Prefers calls")
    dashboard.press("Share with agents")
    expect(dashboard.main).to_contain_text("Shared with agents")
    merged = workspace.call("objects.get", {"ref": "omar@home.example"})
    assert (merged["name"], merged["visibility"]) == ("Omar Said", "derived")


def test_settings_are_saved_at_once_and_logged(browser, workspace):
    dashboard = Dashboard(browser, "settings")
    dashboard.main.get_by_label("A placeholder").uncheck()
    expect(dashboard.toast).to_contain_text("Saved.")
    dashboard.go("settings")
    domains = dashboard.main.get_by_label("Company domains", exact=True)
    domains.fill("Union")
    dashboard.page.keyboard.press("Enter")
    expect(dashboard.main.get_by_role("alert").filter(has_text="“Union” is not")).to_be_visible()
    expect(domains).to_have_value("Union")
    domains.fill("lawyers.example")
    dashboard.page.keyboard.press("Enter")
    expect(dashboard.main.locator(".chips")).to_contain_text("lawyers.example")
    dashboard.main.get_by_label("Keep my edits").select_option("365")
    assert workspace.call("settings.get")["retentionDays"] is None
    dashboard.press("Apply")
    dashboard.confirm("Erase old edits")
    settings = workspace.call("settings.get")
    assert (settings["disabledChecks"], settings["excludedDomains"]) == (["placeholder"], ["lawyers.example"])
    dashboard.go("log")
    expect(dashboard.rows.filter(has_text="Keep edits for 365 days")).to_have_count(1)


def test_a_backup_is_made_and_restored_over_newer_data_only_with_consent(browser, workspace):
    kept = workspace.call("status")["instances"]
    dashboard = Dashboard(browser, "settings")
    dashboard.press("Back up regularly")
    folder = workspace.root / "backups"
    dashboard.dialog.get_by_label("Where to keep it").select_option(label="Somewhere else…")
    dashboard.fill_in({"Passphrase, at least": "correct horse", "again": "correct house", "whole path": str(folder)})
    press(dashboard.dialog, "Start")
    expect(dashboard.dialog.get_by_role("alert")).to_have_text("The two passphrases differ.")
    dashboard.fill_in({"again": "correct horse"})
    dashboard.confirm("Start")
    expect(dashboard.main).to_contain_text("Every 7 days")
    workspace.call("record", event("Newer.", "Newest."))
    dashboard.press("Restore a backup")
    dashboard.dialog.get_by_label("Backup file").set_input_files(next(folder.iterdir()))
    dashboard.fill_in({"Its passphrase": "correct horse"})
    press(dashboard.dialog, "Restore")
    dashboard.dialog.get_by_label("Replace everything").check()
    assert workspace.call("status")["instances"] == kept + 1
    dashboard.confirm("Restore")
    assert workspace.call("status")["instances"] == kept
