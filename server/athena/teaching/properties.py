"""The CRM properties that a typed rule may name."""

from __future__ import annotations

import sys

from athena.checks.records import STANDARD_LABELS, label_of
from athena.plain.properties import Property
from athena.store import instances
from athena.store.connection import Store

_INSTANCES_READ = 300


def known_properties(store: Store, domain: str) -> dict[str, Property]:
    """By label, in lower case: the standard ones, and those of recent saves, as the page called them too."""
    found = {label.lower(): Property(name) for name, label in reversed(STANDARD_LABELS.items())}
    for instance in reversed(instances.newest_first(store, sys.maxsize, _INSTANCES_READ)):
        situation, saved = instance.event.situation, instance.event.after
        for name, value in saved.fields.items() if saved and situation.domain == domain else ():
            labels = (label_of(name), situation.labels.get(name, "").strip())
            found |= {label.lower(): Property(name, "%" * value.endswith("%")) for label in labels if label}
    return found
