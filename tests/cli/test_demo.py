"""`athena demo`."""

import re
from datetime import UTC, datetime

from athena.evaluation.fortnight import NEW_PLEASANTRY, fortnight
from athena.meaning.classifier import stock
from tests.support.workspace import Workspace


def test_the_demo_shows_rules_a_fixed_draft_and_a_probe_and_leaves_nothing_behind():
    with Workspace(set_up=False, env={"PYTHON_KEYRING_BACKEND": "no.such.Keyring"}) as user:
        user.env["TMPDIR"] = str(user.root)
        rules, before, after, probe = re.split("Her next draft|After one click|The one question", user.cli("demo"))
        assert list(user.root.iterdir()) == []
    assert "Hi " in rules
    assert "Leave out opening pleasantries" in rules
    assert ("new premises" in before, "new premises" in after) == (True, False)
    assert "| Best,\n  | Noor\n" in after
    assert "| Best,\n" not in before
    assert "Shall we do a demo on Thursday?" in after
    assert re.search(r"\?.*\n +\[.+\] +\[.+\]", probe)


def test_the_pleasantry_that_the_demo_cuts_is_new_to_athena():
    events, query = fortnight(datetime.now(UTC))
    assert NEW_PLEASANTRY in query["draft"]["content"]
    assert NEW_PLEASANTRY not in str(events) + str(stock())
