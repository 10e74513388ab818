"""`athena brief` and `athena demo`."""

import pytest

from athena.cli.briefing import fixed
from tests.support.corrections import correction
from tests.support.events import days_ago
from tests.support.workspace import ON_WINDOWS, Workspace

# A pipe on Windows has the local code page.
SMILE = "€" if ON_WINDOWS else "🙂"
DRAFT = f"Hi Zoë {SMILE},\n\nThe contract is ready.\n\nBest regards,\nRobin"


@pytest.fixture(scope="module")
def athena():
    with Workspace() as workspace:
        for number in range(6):
            workspace.call("record", correction(str(number)))
        workspace.call("learning.wait")
        yield workspace


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_brief_fixes_a_draft_as_windows_saves_it(athena, encoding):
    (athena.root / "draft.txt").write_text(DRAFT, encoding=encoding, newline="\r\n")
    printed = athena.cli(
        "brief", "Send the contract", "--to", '"Cole, Zoë" <zoe@other.example>', "--draft", "draft.txt"
    )
    assert "from 6 edits" in printed
    assert printed.endswith(f"  | Hi Zoë {SMILE},\n  |\n  | The contract is ready.\n  |\n  | Cheers,\n  | Robin\n")


def test_brief_says_which_of_its_fixes_to_read_first(athena):
    check = {"kind": "replace", "version": 1, "params": {"phrase": "can refund", "to": "cannot refund"}}
    athena.call("rules.write", {"check": check, "domain": "support"})
    printed = athena.cli("brief", "--draft", "-", "--domain", "support", stdin="We can refund the fee.")
    assert "Fixes to read first\n  - “can”: This may change what the sentence says.\n" in printed


def test_brief_reads_stdin_and_keeps_to_the_domain_asked_for(athena):
    assert athena.json("brief", "--draft", "-", stdin=DRAFT)["fixes"]
    assert athena.json("brief", "--draft", "-", "--domain", "crm.note", stdin=DRAFT)["rules"] == []


def test_brief_reads_the_task_unless_the_situation_is_spelled_out(athena):
    assert athena.json("brief", "Log a call in HubSpot")["rules"] == []
    assert athena.json("brief", "Log a call in HubSpot", "--facet", "reply=true", "--as-of", days_ago(0))["rules"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [(["--to", "Dana"], "not an address"), (["--facet", "reply"], "NAME=VALUE"), (["--draft", "damaged.txt"], "UTF-8")],
)
def test_brief_names_what_is_wrong_with_its_input(athena, options, cause):
    (athena.root / "damaged.txt").write_bytes("Zoë".encode() + b"\xff")
    done = athena.run("brief", *options)
    assert (done.returncode, cause in done.stderr) == (2, True)


def test_insertions_at_one_offset_read_in_the_order_listed():
    edits = [("content", 3, 5, "X"), ("content", 3, 3, "1"), ("subject", 0, 1, "no"), ("content", 3, 3, "2")]
    fixes = [dict(zip(("field", "start", "end", "text"), edit, strict=True)) for edit in edits]
    assert fixed("a🙂cdef", fixes) == "a🙂c12Xf"


def test_a_flag_shows_its_words_and_the_draft_is_not_called_fine(athena):
    athena.cli("rules", "write", "never promise a refund")
    shown = athena.cli("brief", "--draft", "-", stdin="We will refund your last invoice.")
    assert "Here: “We will refund your last invoice.”" in shown
    assert "written by you" in shown
    assert "needs no fix" not in shown
