"""The short form of scripts/soak."""

from tests.faults.soak import soak


def test_every_confirmed_event_is_stored_exactly_once_whatever_is_killed(workspace, browser):
    report = soak(workspace, browser, events=300, kills=12, seed=1)
    assert report.problems == []
    assert report.interrupted, "no kill cost a sender its reply"
