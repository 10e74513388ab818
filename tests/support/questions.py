"""Corrections at chosen times, and a person who responds to the questions about them."""

from datetime import UTC, datetime, timedelta

from tests.support.events import brief_query, event, mail

START = datetime.now(UTC).replace(microsecond=0) - timedelta(days=60)
_WORDS = [
    "walnut",
    "harbour",
    "lantern",
    "meadow",
    "pepper",
    "violet",
    "copper",
    "thistle",
    "falcon",
    "marble",
    "cobalt",
    "juniper",
]


def moment(days=0, minutes=0):
    return (START + timedelta(days=days, minutes=minutes)).isoformat()


def sign_off_edit(number=0, to="Cheers", **more):
    return event(mail(number), mail(number, to), number, **more)


def body_edit(before, after, number=0, **more):
    return event(mail(number, body=before), mail(number, body=after), number, **more)


def phrase_edit(number=0, to="use", **more):
    return body_edit(
        f"We can leverage the plan for team {number}.", f"We can {to} the plan for team {number}.", number, **more
    )


def novel_edit(number, **more):
    """Each number gives an edit that no other does."""
    old, new = _WORDS[number % 12], _WORDS[(number % 12 + 1 + number // 12 % 11) % 12]
    suffix = "s" * (number // 132)
    return body_edit(f"Please bring the {old}{suffix} along.", f"Please bring the {new}{suffix} along.", number, **more)


async def probe_for(service, correction):
    return (await service.call("record", correction, "page"))["probe"]


async def respond(service, probe, op, at=None, **params):
    """Sees the question, then answers or dismisses it."""
    request = {"probeId": probe["id"], "at": at}
    await service.call("probe.shown", request, "page")
    return await service.call(f"probe.{op}", {**request, **params}, "page")


async def fixes_for(service, number=20, **more):
    return [fix["text"] for fix in (await service.call("brief", brief_query(number, **more), "page"))["fixes"]]
