"""Where a rule that cuts by meaning stops: the sentences most like its cuts that it leaves alone."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from athena.checks.catalogue import compiled
from athena.checks.cutting import Cutting
from athena.checks.draft import Revision
from athena.checks.reading import evidence_of
from athena.rules.rule import Rule
from athena.rules.taste import stored_taste
from athena.store import instances
from athena.store import rules as stored_rules
from athena.store.connection import Store

_EDITS_READ = 12
_SHOWN = 3
_LENGTHS = range(15, 300)


def left_alone(store: Store, rule: Rule) -> list[str]:
    """Sentences that the person kept, from the rule's own evidence."""
    check = rule.definition and compiled(rule.definition.check)
    if not isinstance(check, Cutting):
        return []
    cut, kept = [], {}
    for instance in (instances.get(store, each) for each in stored_rules.supporting(store, rule.id)[-_EDITS_READ:]):
        evidence = instance and evidence_of(instance.id, instance.event)
        if not (evidence and evidence.before and evidence.after):
            continue
        revision = Revision(evidence.before, evidence.after, replace(evidence.context, taste=stored_taste(store)))
        sentences, numbers = revision.before.sentences, check.numbers(revision.before)
        for number, vector in enumerate(sentences.jobs):
            if number in numbers:
                cut.append(vector)
            elif revision.cuts[number] is None and len(sentences.quote(number)) in _LENGTHS:
                kept[sentences.quote(number)] = vector
    centre = np.mean(cut, axis=0) if cut else None
    return [] if centre is None else sorted(kept, key=lambda sentence: -float(kept[sentence] @ centre))[:_SHOWN]
