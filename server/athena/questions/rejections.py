"""A question is moot once the owner has turned off the rule that it asks about, or another rule makes its fix."""

from __future__ import annotations

from dataclasses import replace

from athena.checks.reading import check_of, evidence_of
from athena.checks.ruleset import RuleSet
from athena.checks.values import Definition
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.rules.taste import stored_taste
from athena.store import instances, timeline
from athena.store.connection import Store
from athena.store.probes import StoredProbe


def is_about_a_rejected_rule(store: Store, probe: StoredProbe) -> bool:
    """That rule may have another check than the question: a family of words, say, for one of its words."""
    question, book = probe.question, rule_book(store)
    if question.check is None:
        return False
    check = check_of(question.check)
    domains = {question.domain, question.options[0].domain or question.domain}
    if any(_is_rejected(rule) for domain in domains for rule in book.variants(Definition(domain, check))):
        return True
    citing = filter(None, map(book.get, timeline.citing_rules(store, probe.instance_id)))
    rejected = [rule.definition for rule in citing if rule.definition and _is_rejected(rule)]
    return bool(rejected) and _act_on_the_same_words(store, probe, Definition(question.domain, check), rejected)


def is_fixed_by_another_rule(store: Store, probe: StoredProbe, at: float) -> bool:
    """As "10am" is by a rule for "2.30pm", which an answer that gave "2:30pm" would silence."""
    question = probe.question
    if question.check is None or question.kind == "transfer":
        return False
    asked = Definition(question.domain, check_of(question.check))
    citing = filter(None, map(rule_book(store).get, timeline.citing_rules(store, probe.instance_id)))
    served = [rule.definition for rule in citing if rule.definition and rule.standing.serves_at(at)]
    others = [definition for definition in served if definition.check != asked.check]
    return bool(others) and _act_on_the_same_words(store, probe, asked, others)


def _is_rejected(rule: Rule) -> bool:
    return rule.ruling is not None and rule.ruling.action == "reject"


def _act_on_the_same_words(store: Store, probe: StoredProbe, asked: Definition, others: list[Definition]) -> bool:
    instance = instances.get(store, probe.instance_id)
    assert instance, "a probe is erased with its instance"
    evidence = evidence_of(instance.id, instance.event)
    context = replace(evidence.context, taste=stored_taste(store))

    def places(definitions: list[Definition]) -> list[tuple[str, int, int]]:
        edits = RuleSet(definitions).advise(context, evidence.before, allowed=bool, builtins=()).edits
        return [(edit.field, edit.start, edit.end) for edit in edits]

    own, theirs = places([asked]), places(others)
    return bool(own) and all(
        any(field == other and 2 * (min(end, stop) - max(start, first)) >= end - start for other, first, stop in theirs)
        for field, start, end in own
    )
