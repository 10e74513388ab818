"""The fixes that the person applied to a draft, and then sent."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from athena.checks.ruleset import RuleSet
from athena.checks.values import Evidence, Fields, Fix
from athena.model.briefs import rule_of_fix
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.rules.taste import stored_taste
from athena.store import learning_log
from athena.store.connection import Store
from athena.store.instances import StoredInstance
from athena.text.diff import rough_distance
from athena.text.fixes import applied


def kept_fixes(
    store: Store, instance: StoredInstance, evidence: Evidence, rules: Mapping[str, Rule]
) -> dict[str, dict[Fix, int]]:
    """By the key of its rule, each with how many words nearer it brought the draft to what was sent."""
    book = rule_book(store)
    clicked = [rule for each in set(instance.event.applied_fix_ids) if (rule := book.get(rule_of_fix(each)))]
    clicks = Counter(rule.stored.key for rule in clicked)
    # After an export and import, the ids of the fixes are another workspace's, and only the log has their rules.
    logged = [rules[key] for key in (learning_log.lesson(store, instance.id) or {}).get("applied", ()) if key in rules]
    # The fixes were offered, so their conditions held.
    used = {rule.stored.key: replace(rule.definition, when=()) for rule in (*clicked, *logged) if rule.definition}
    if not used:
        return {}
    before, after = evidence.before or {}, evidence.after or {}
    context = replace(evidence.context, taste=stored_taste(store))
    fixes = RuleSet(used.values()).advise(context, before, allowed=bool, builtins=()).edits
    found = {}
    for key, definition in sorted(used.items()):
        gains = ((fix, _gain(fix, before, after)) for fix in fixes if fix.key == definition.key)
        if kept := [(fix, gain) for fix, gain in gains if gain > 0][: clicks.get(key)]:
            found[key] = dict(kept)
    return found


def with_kept_fixes(store: Store, instance: StoredInstance, evidence: Evidence) -> Fields:
    """The draft as Athena's fixes left it."""
    before = evidence.before or {}
    if not instance.event.applied_fix_ids:
        return before
    fixes = [fix for own in kept_fixes(store, instance, evidence, rule_book(store).live).values() for fix in own]
    fields = {*before, *(fix.field for fix in fixes)}
    return {name: applied(before.get(name, ""), [fix for fix in fixes if fix.field == name]) for name in fields}


def _gain(fix: Fix, before: Fields, after: Fields) -> int:
    old, new = before.get(fix.field, ""), after.get(fix.field, "")
    return rough_distance(old, new) - rough_distance(applied(old, [fix]), new)
