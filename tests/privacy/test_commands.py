"""The commands, as a script would use them."""

import pytest

from tests.support.events import event
from tests.support.workspace import Workspace


@pytest.fixture(scope="module")
def athena():
    with Workspace(env={"TZ": "Asia/Tokyo"}) as workspace:
        yield workspace


def record(athena, text, **more):
    return athena.call("record", event("a draft", text, **more))["instanceId"]


@pytest.mark.posix  # Windows takes no time zone from TZ.
def test_forget_shows_what_would_go_and_erases_only_when_told(athena):
    situation = {"summary": "the \x1b[2J plan", "domain": "email"}
    record(athena, "late on the first, in Tokyo", emittedAt="2024-03-01T14:59:00Z", situation=situation)
    record(athena, "on the second, in Tokyo", emittedAt="2024-03-01T15:00:00Z")
    shown = athena.cli("forget", "--until", "2024-03-01", "--dry-run")
    assert "1 instance" in shown
    assert "\x1b" not in shown
    assert "--yes" in athena.run("forget", "--until", "2024-03-01").stderr
    assert "exactly one" in athena.run("forget", "--yes").stderr
    erased = athena.json("forget", "--until", "2024-03-01", "--yes")
    assert (erased["instances"], erased["rules"]) == (1, 0)


def test_share_previews_the_twin_and_then_shares_it(athena):
    instance = record(athena, "Call Ines on +1 415 555 0132 about the gecko.")
    assert "Call [name] on [phone] about" in athena.run("share", instance).stdout
    assert athena.call("sources.list")["items"] == []
    twin = athena.json("share", instance, "--yes")
    assert "[phone]" in athena.call("open", twin)["content"]


def test_rules_pass_through_a_shared_folder_in_which_one_file_is_bad(athena, tmp_path):
    rule = athena.call("rules.write", {"rule": "Say “Grüezi” to the Swiss."})
    athena.call("rules.share", {"ref": rule["ref"], "visibility": "workspace"})
    folder = tmp_path / "Shared" / "athena"
    fingerprint = athena.json("team", "export", f"{folder}/", "--author", "Robin")["fingerprint"]
    (pack,) = folder.iterdir()
    pack.write_bytes(b"\xef\xbb\xbf" + pack.read_bytes().replace(b"\n", b"\r\n"))
    (folder / "0.athena-team.json").write_text("<<<<<<< HEAD")
    with Workspace() as teammate:
        teammate.cli("team", "accept", fingerprint, "Robin")
        done = teammate.run("team", "import", folder)
        assert (done.returncode, "Robin: 1 new rule" in done.stdout, "not a team pack" in done.stderr) == (
            1,
            True,
            True,
        )
        (received,) = teammate.items("rules.list")
        assert (received["check"], "Grüezi" in received["rule"]) == (rule["check"], True)
