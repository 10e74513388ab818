"""`athena demo`."""

import re

from tests.support.workspace import Workspace


def test_the_demo_shows_rules_a_fixed_draft_and_a_probe_and_leaves_nothing_behind():
    with Workspace(set_up=False, env={"PYTHON_KEYRING_BACKEND": "no.such.Keyring"}) as user:
        user.env["TMPDIR"] = str(user.root)
        rules, before, after, probe = re.split("Her next draft|After one click|A probe", user.cli("demo"))
        assert list(user.root.iterdir()) == []
    assert "Hi " in rules
    assert "| Best,\n  | Noor\n" in after
    assert "| Best,\n" not in before
    assert re.search(r"\?.*\n +\[.+\] +\[.+\]", probe)
