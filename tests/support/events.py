"""Invented mail, and events in which its sign-off is corrected."""

import itertools
from datetime import UTC, datetime, timedelta

_NAMES = ["Ines", "Tomas", "Akira", "Leila", "Pavel", "Greta", "Omar"]
_BODIES = [
    "The contract is with our lawyers.",
    "Your invoice went out this morning.",
    "We moved the workshop to the small room.",
    "Shipping takes about a week.",
    "My colleague will bring the samples.",
    "Nothing has changed on pricing.",
    "That report needs another chart.",
    "Parking is behind the warehouse.",
    "Both licences renew together.",
    "Our trial covers every feature.",
    "Security signed off yesterday.",
]
_numbers = itertools.count()


def days_ago(days):
    return (datetime.now(UTC) - timedelta(days=days)).isoformat()


def artifact(content, **fields):
    return {"mediaType": "text/plain", "content": content, "fields": fields}


def mail(number=0, sign_off="Best regards", body=None):
    return f"Hi {_NAMES[number % 7]},\n\n{body or _BODIES[number % 11]}\n\n{sign_off},\nRobin"


def situation(number=0, **more):
    name = _NAMES[number % 7]
    to = [{"address": f"{name.lower()}@firm{number % 5}.example", "name": f"{name} Example"}]
    return {"summary": "a mail", "domain": "email", "app": "gmail", "from": "robin@ours.example", "to": to, **more}


def event(before, after, number=0, **more):
    return {
        "eventId": f"event-{next(_numbers)}",
        "sensorId": "sen_test",
        "emittedAt": days_ago(0),
        "kind": "approval" if before == after else "correction",
        "situation": situation(number),
        "before": artifact(before),
        "after": artifact(after),
        **more,
    }


def corrections(count, sign_off="Cheers", start=0, **more):
    return [event(mail(n), mail(n, sign_off), n, **more) for n in range(start, start + count)]


def brief_query(number=20, **more):
    return {"task": "edit this draft", "situation": situation(number), "draft": artifact(mail(number)), **more}
