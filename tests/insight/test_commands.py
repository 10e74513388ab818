"""The dashboard's twins in the command line."""

import pytest

from tests.support.events import corrections, event, mail
from tests.support.workspace import Workspace


@pytest.fixture(scope="module")
def workspace():
    with Workspace() as opened:
        steering = event(mail(9), mail(9, "Cheers", body="Quokka \x1b[2J [red]."), 9)
        opened.call("events.import", {"events": [*corrections(6), steering]})
        opened.call("learning.wait")
        yield opened


def test_why_shows_evidence_replay_and_history(workspace):
    shown = workspace.cli("why", "cheers")
    assert all(part in shown for part in ("[-Best regards-]{+Cheers+}", "held in 6 of 6", "rule.status"))
    assert len(workspace.json("why", "cheers", "--limit", 2)["evidence"]) == 2
    assert "No rule matches" in workspace.run("why", "nothing like it").stderr


def test_evidence_is_searched_and_shown_without_steering_the_terminal(workspace):
    (found,) = workspace.json("evidence", "--search", "quokka")
    shown = workspace.cli("evidence", found["ref"]) + workspace.cli("evidence")
    assert "\\u001b[2J [red]" in shown
    assert "\x1b" not in shown


def test_overview_and_preferences_show_what_was_learned(workspace):
    assert "Cheers" in workspace.cli("overview")
    assert "“Best regards,” → “Cheers,”" in workspace.cli("preferences")


def test_a_rule_is_written_judged_and_shared_and_survives_a_rebuild(workspace):
    written = workspace.json("rules", "write", "Never promise a date.", "--when", "reply=true")
    narrowed = workspace.json("rules", "narrow", written["id"][-6:], "--when", "company!=Client.example")
    assert (narrowed["appliesWhen"], narrowed["doesNotApplyWhen"]) == (
        ["in replies"],
        ["when writing to client.example"],
    )
    reworded = workspace.json("rules", "reword", "promise", "Promise no dates.")
    assert workspace.json("rules", "share", reworded["ref"])["visibility"] == "derived"
    assert workspace.json("rules", "reject", reworded["id"])["status"] == "retired"
    assert "Promise no dates." not in workspace.cli("rules")
    assert workspace.json("rules", "undo", reworded["id"])["status"] == "active"
    before = [(rule["id"], rule["status"]) for rule in workspace.json("rules")]
    workspace.cli("rebuild")
    assert [(rule["id"], rule["status"]) for rule in workspace.json("rules", "list")] == before


def test_settings_are_changed_checked_and_logged(workspace):
    assert workspace.json("settings", "set", "probe-cap", "2")["probeCap"] == 2
    assert workspace.json("settings", "add", "excludedWords", "salary")["excludedWords"] == ["salary"]
    assert "probeCap" in workspace.run("settings", "set", "probeCap", "many").stderr
    assert "Did you mean probeCap" in workspace.run("settings", "set", "probeCaps", "1").stderr
    logged = workspace.cli("log", "--limit", 2)
    assert "probeCap: 2" in logged
    assert "salary" not in logged
