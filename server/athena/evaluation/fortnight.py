"""What `athena demo` plays: two weeks of one invented writer's edits, and the draft that comes next."""

from datetime import datetime, timedelta
from typing import Any

from athena.evaluation import mail_habits
from athena.evaluation.streams import Fields
from athena.evaluation.writers import mail_writer

_EDITS = 42
_HOURS_APART = 8
_HABITS = (
    "greeting Hi {first},",
    "sign-off Best,\nNoor",
    "drop I hope your week is off to a great start.",
    "drop Should you have any further questions, feel free to ask.",
    "drop Thank you in advance for your time and consideration.",
    "replace commence",
    "replace at your earliest convenience",
    "replace Would {day} suit you for a short demo",
    "emoji none",
    "dashes comma",
)


def fortnight(now: datetime) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The events, and the params of a `brief` for a draft that is not among them."""
    catalogue = {habit.name: habit for group in mail_habits.catalogue("en") for habit in group}
    *rows, upcoming = mail_writer("demo", "en", [catalogue[name] for name in _HABITS], noise=0.05).rows(_EDITS + 1)
    events = [
        {
            "eventId": f"demo-{number}",
            "sensorId": "sen_demo",
            "emittedAt": (now - timedelta(hours=_HOURS_APART * (_EDITS - number))).isoformat(),
            "kind": "approval" if row.before == row.after else "correction",
            "situation": row.situation,
            "before": _artifact(row.before),
            "after": _artifact(row.after),
        }
        for number, row in enumerate(rows)
    ]
    return events, {"task": "Edit this draft", "situation": upcoming.situation, "draft": _artifact(upcoming.before)}


def _artifact(fields: Fields) -> dict[str, Any]:
    return {"mediaType": "text/plain", "content": fields["content"], "fields": {"subject": fields["subject"]}}
