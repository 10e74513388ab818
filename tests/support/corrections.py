"""Events that can be told apart in the store, for tests of what carries and keeps them."""

from tests.support.events import days_ago, event, mail, situation


def correction(name, *, after=None, days_old=0):
    """A corrected sign-off, unless `after` says what was sent. Its name is its eventId and its summary."""
    number = sum(name.encode())
    details = {"eventId": name, "emittedAt": days_ago(days_old), "situation": situation(number, summary=name)}
    return event(mail(number), after or mail(number, "Cheers"), **details)


def stored_names(workspace):
    """The name of every stored correction, with any repeats."""
    return sorted(instance["situation"]["summary"] for instance in workspace.items("instances.list"))
