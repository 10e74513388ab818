from datetime import UTC, datetime, timedelta

import pytest

from tests.support.desk import news
from tests.support.events import artifact, days_ago, event, situation

ASK = "When would be a good time for a call?"


async def brief_after_writing(service, line, replaces):
    """The line was last written ten days ago."""
    sent = [
        event(f"{news(n)} {replaces}".strip(), f"{news(n)} {line}", n, emittedAt=days_ago(15 - n)) for n in range(6)
    ]
    await service.learn(sent)
    draft = artifact(f"{news(8)} {replaces}".strip())
    return await service.call("brief", {"task": "edit", "situation": situation(8), "draft": draft})


def line_for(days_from_now):
    day = datetime.now(UTC) + timedelta(days=days_from_now)
    return f"Does {day.day} {day:%B} at 10am work for you?"


@pytest.mark.parametrize("replaces", [ASK, ""])
async def test_a_line_pauses_once_its_day_has_passed_until_the_owner_confirms_it(service, replaces):
    brief = await brief_after_writing(service, line_for(-6), replaces)
    assert (brief["fixes"], brief["rules"]) == ([], [])
    (paused,) = await service.items("rules.list", {"status": ["stale"]})
    assert paused["statusReason"] == "The day that it names has passed."
    assert (await service.call("rules.decide", {"ref": paused["ref"], "decision": "approve"}))["status"] == "active"


@pytest.mark.parametrize("replaces", [ASK, ""])
async def test_a_line_that_is_reworded_to_a_new_day_is_put_in_with_that_day(service, replaces):
    await brief_after_writing(service, line_for(-6), replaces)
    (paused,) = await service.items("rules.list", {"status": ["stale"]})
    await service.call(
        "rules.revise", {"ref": paused["ref"], "rule": paused["rule"].replace(line_for(-6), line_for(9))}
    )
    await service.call("learning.wait")
    asked = {"task": "edit", "situation": situation(8), "draft": artifact(f"{news(8)} {replaces}".strip())}
    assert [fix["text"].strip() for fix in (await service.call("brief", asked))["fixes"]] == [line_for(9)]


@pytest.mark.parametrize("days_from_now", [9, -40])
async def test_a_day_that_is_to_come_or_was_past_already_is_put_in(service, days_from_now):
    line = line_for(days_from_now)
    assert [fix["text"].strip() for fix in (await brief_after_writing(service, line, ""))["fixes"]] == [line]
