"""What `athena demo` plays: two weeks of one invented writer's edits, and the draft that comes next."""

import random
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from athena.evaluation import mail, mail_habits
from athena.evaluation.filler import filler
from athena.evaluation.streams import Fields, Habit, Writer

NEW_PLEASANTRY = "Trust the move to the new premises went smoothly and you are all keeping well."
"""It opens the next draft, and is neither in the fortnight nor among Athena's examples."""

_EDITS = 42
_HOURS_APART = 8
_NEXT_DRAFT = 0
_HABITS = (
    "greeting Hi {first},",
    "sign-off Best,\nNoor",
    "drop Should you have any further questions, feel free to ask.",
    "drop Thank you in advance for your time and consideration.",
    "replace commence",
    "replace at your earliest convenience",
    "replace Would {day} suit you for a short demo",
    "emoji none",
    "dashes stop",
)


def fortnight(now: datetime) -> tuple[list[dict[str, Any]], dict[str, Any]]:
    """The events, and the params of a `brief` for a draft that is not among them."""
    catalogue = {habit.name: habit for group in mail_habits.catalogue("en") for habit in group}
    habits = [Habit("drop the pleasantry", _drop_opening), *(catalogue[name] for name in _HABITS)]
    rows = Writer("demo", _draft, partial(mail.one_off, rate=0.05), habits).rows(_EDITS)
    upcoming = _draft(random.Random(_NEXT_DRAFT), NEW_PLEASANTRY)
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
    return events, {"task": "Edit this draft", "situation": upcoming.situation, "draft": _artifact(upcoming.fields())}


def _draft(rng: random.Random, pleasantry: str = "") -> mail.Mail:
    draft = mail.draft("en", rng)
    # In the place of the corpus's own opening, or else of the first sentence.
    draft.paragraphs[0][0] = pleasantry or filler("pleasantry", draft.slots["first"], rng)
    return draft


def _drop_opening(draft: mail.Mail, _: random.Random) -> None:
    del draft.paragraphs[0][0]


def _artifact(fields: Fields) -> dict[str, Any]:
    return {"mediaType": "text/plain", "content": fields["content"], "fields": {"subject": fields["subject"]}}
