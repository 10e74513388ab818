"""Served rules that contradict or repeat each other."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator
from itertools import combinations, islice

from rapidfuzz import fuzz, process, utils

from athena.checks import describe
from athena.checks.base import Check
from athena.checks.catalogue import compiled
from athena.checks.conditions import serves, specificity
from athena.model.refs import rule_ref
from athena.review.items import Action, Item, shortened
from athena.rules.book import rule_book
from athena.rules.opposing import opposed
from athena.rules.rule import Rule, names_its_audience
from athena.store.connection import Store

_MOST_COMPARED = 30
_MOST_SENTENCES = 200
_SAME_SENTENCE = 92

_Checked = tuple[Rule, Check]


def measure(store: Store, now: float) -> Iterator[Item]:
    served = sorted((rule for rule in rule_book(store).live.values() if rule.standing.serves_at(now)), key=_by_id)
    checked = [(rule, compiled(rule.definition.check)) for rule in served if rule.definition]
    pairs = {(first.id, second.id): (first, second) for first, second in (*_contradictions(checked), *opposed(served))}
    yield from (_contradiction(*pair) for pair in pairs.values())
    yield from _repeats(checked)
    yield from _repeated_sentences([rule for rule in served if rule.definition is None][-_MOST_SENTENCES:])


def _contradictions(checked: list[_Checked]) -> list[tuple[Rule, Rule]]:
    """Pairs of which neither is the more specific. Neither fires where both hold, unless just one is approved."""
    groups: defaultdict[Hashable, list[Rule]] = defaultdict(list)
    for rule, check in checked:
        readers = tuple(filter(names_its_audience, rule.when))
        for topic in {check.topic, check.undoes} - {None}:
            groups[topic, rule.stored.domain, specificity(rule.when), readers, check.is_flag].append(rule)
    return [
        (first, second)
        for group in groups.values()
        for first, second in combinations(group[-_MOST_COMPARED:], 2)
        if _oppose(first, second) and _can_both_hold(first, second)
    ]


def _oppose(first: Rule, second: Rule) -> bool:
    return bool(first.definition and second.definition and describe.clashes(first.definition, second.definition))


def _can_both_hold(first: Rule, second: Rule) -> bool:
    return not any(
        a.on == b.on and (a.negated != b.negated if a.value == b.value else not (a.negated or b.negated))
        for a in first.when
        for b in second.when
    )


def _repeats(checked: list[_Checked]) -> Iterator[Item]:
    groups: defaultdict[Check, list[Rule]] = defaultdict(list)
    for rule, check in checked:
        groups[check].append(rule)
    for rules in groups.values():
        widest = sorted(rules, key=lambda rule: len(rule.when))[:_MOST_COMPARED] if len(rules) > 1 else []
        for rule in rules:
            covering = (other for other in widest if other is not rule and _covers(other, rule))
            yield from (_repeat(rule, other) for other in islice(covering, 1))


def _repeated_sentences(rules: list[Rule]) -> Iterator[Item]:
    """Near copies among rules without a check. Whether they mean the same is for the owner to say."""
    sentences = [utils.default_process(rule.stored.sentence) for rule in rules]
    for position, rule in enumerate(rules):
        earlier = sentences[:position]
        near = process.extract(sentences[position], earlier, scorer=fuzz.ratio, score_cutoff=_SAME_SENTENCE)
        covering = (rules[index] for _, _, index in near if _covers(rules[index], rule))
        yield from (_repeat(rule, other, is_certain=False) for other in islice(covering, 1))


def _covers(wider: Rule, rule: Rule) -> bool:
    return serves(wider.stored.domain, rule.stored.domain) and set(wider.when) <= set(rule.when)


def _contradiction(first: Rule, second: Rule) -> Item:
    return Item(
        subject=[first.id, second.id],
        material=["contradict"],
        title="Two rules contradict each other",
        reasons=[
            f"First: {_quoted(first)}",
            f"Second: {_quoted(second)}",
            "Where both hold, only one can be followed.",
        ],
        refs=[rule_ref(first.id), rule_ref(second.id)],
        actions={
            "approve": Action("Keep the first", lambda decider, why: decider.reject(second, why)),
            "reject": Action("Keep the second", lambda decider, why: decider.reject(first, why)),
        },
        urgency=1.0,
        rule_id=second.id,
    )


def _repeat(rule: Rule, wider: Rule, *, is_certain: bool = True) -> Item:
    verdict = "Another rule already covers it" if is_certain else "Another rule has nearly the same words"
    return Item(
        subject=[wider.id, rule.id],
        material=["repeat"],
        title=rule.stored.sentence,
        reasons=[f"{verdict}: {_quoted(wider)}"],
        refs=[rule_ref(rule.id), rule_ref(wider.id)],
        actions={
            "approve": Action("Turn this one off", lambda decider, _: decider.withdraw(rule)),
            "reject": Action("Keep both", lambda _decider, _why: None),
        },
        urgency=0.1,
        rule_id=rule.id,
    )


def _quoted(rule: Rule) -> str:
    return shortened(rule.stored.sentence)


def _by_id(rule: Rule) -> str:
    return rule.id
