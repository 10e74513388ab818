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
async def test_a_line_whose_day_has_passed_is_not_put_in(service, replaces):
    brief = await brief_after_writing(service, line_for(-6), replaces)
    assert brief["fixes"] == []
    shown = [flag["message"] for flag in brief["flags"] if flag["hypothesisId"]]
    assert shown == [f"This needs a new date. Last time you wrote “{line_for(-6)}”"] * bool(replaces)


@pytest.mark.parametrize("days_from_now", [9, -40])
async def test_a_day_that_is_to_come_or_was_past_already_is_put_in(service, days_from_now):
    line = line_for(days_from_now)
    assert [fix["text"].strip() for fix in (await brief_after_writing(service, line, ""))["fixes"]] == [line]
