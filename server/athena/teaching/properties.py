"""The CRM properties that a typed rule may name."""

from __future__ import annotations

import sys
from collections import defaultdict

from athena.checks.records import STANDARD_LABELS, label_of
from athena.plain.properties import Property
from athena.store import instances
from athena.store.connection import Store

_INSTANCES_READ = 300


def known_properties(store: Store, domain: str) -> dict[str, Property]:
    """By label, in lower case: the standard ones, and those of recent saves, as the page called them too."""
    names = {label.lower(): name for name, label in reversed(STANDARD_LABELS.items())}
    values: defaultdict[str, set[str]] = defaultdict(set)
    for event in (each.event for each in reversed(instances.newest_first(store, sys.maxsize, _INSTANCES_READ))):
        for version in filter(None, (event.before, event.after)) if event.situation.domain == domain else ():
            for name, value in version.fields.items():
                labels = (label_of(name), event.situation.labels.get(name, "").strip())
                names |= {label.lower(): name for label in labels if label}
                values[name].add(value)
    return {
        label: Property(name, "%" * any(value.endswith("%") for value in values[name]), frozenset(values[name]))
        for label, name in names.items()
    }
