"""Invented people and sources."""

from tests.support.events import days_ago, event, situation


def mail_to(address, name=None, *, at=None, text="Hello there."):
    about = situation(to=[{"address": address, "name": name}])
    return event(text, text, situation=about, emittedAt=at or days_ago(0))


async def add_source(service, content, *, title="Handbook", shared=False):
    zone = "derived" if shared else "user_private"
    return (await service.call("sources.add", {"title": title, "content": content, "visibility": zone}))["source"]


def erase(service, receipt):
    """Deletes the row alone, so that only keys and triggers can remove the rest."""
    with service.store.transaction():
        service.store.execute("DELETE FROM instances WHERE id = ?", (receipt["instanceId"],))


async def shared_rule(service, sentence, **more):
    rule = await service.call("rules.write", {"rule": sentence, **more})
    return await service.call("rules.share", {"ref": rule["ref"], "visibility": "derived"})


async def agent_brief(service, task, **more):
    return await service.call("brief", {"task": task, **more}, "agent")


async def report(service, **event_of_agent):
    return await service.call("agent.report", {"event": event_of_agent}, "agent")
