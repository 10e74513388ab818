"""Reads the review inbox, decides on its items, and sets up rules for it."""

from tests.support.events import event


async def listed(service, family=None, **query):
    return await service.items("review.list", {"family": family, **query})


async def only(service, family, **query):
    (item,) = await listed(service, family, **query)
    return item


async def decide(service, item, decision, **params):
    request = {"ref": item["ref"], "fingerprint": item["fingerprint"], "decision": decision}
    return await service.call("review.decide", request | params)


async def status_of(service, ref):
    return (await service.call("open", {"ref": ref}))["status"]


async def note(service, words):
    """Leaves a rule that waits for approval."""
    await service.call("record", event("", words, kind="manual_note"), "page")


async def write_replacement(service, to, phrase="leverage", when=(), domain="email"):
    check = {"kind": "replace", "params": {"phrase": phrase, "to": to}}
    return await service.call("rules.write", {"check": check, "when": list(when), "domain": domain})
