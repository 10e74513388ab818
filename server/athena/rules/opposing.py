"""Served rules that cannot both be followed, where their checks alone do not show it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping
from decimal import Decimal
from itertools import combinations

from athena.checks import describe
from athena.checks.alike import is_nearly
from athena.checks.catalogue import compiled
from athena.checks.kinds.limit import Limit
from athena.checks.values import Definition
from athena.rules.rule import Rule
from athena.text.language import compatible

_MOST_COMPARED = 30
_SWAPS = ("replace", "term")


def subject_of(rule: Rule) -> Hashable:
    """Rules with one subject are rivals, or exceptions to each other."""
    return _subject(rule.definition) if rule.definition else rule.id


def _subject(definition: Definition) -> Hashable:
    check, params = compiled(definition.check), definition.check.params
    if check.name in ("greeting", "sign_off"):
        return check.name
    if isinstance(check, Limit):
        return check.name, check.field, check.unit, check.near
    word = params.get("term") or (check.name == "replace" and not check.wider and params["phrase"])
    return (check.field, word.lower()) if word else check.topic


def are_rivals(one: Definition, other: Definition) -> bool:
    """Whether they want different things of the same drafts, and neither is an exception to the other."""
    if one.domain != other.domain or set(one.when) != set(other.when):
        return False
    if (
        _are_wordings_of_one_line(one, other)
        or _leave_no_figure(one, other)
        or _writes_what_is_unwanted(one, other)
        or _writes_what_is_unwanted(other, one)
    ):
        return True
    ours, theirs = one.check.params, other.check.params
    if _subject(one) != _subject(other) or "form" not in ours:
        is_reworded = (
            _subject(one) == _subject(other) and one.check.kind != other.check.kind and "to" in ours.keys() & theirs
        )
        return ours["to"] != theirs["to"] if is_reworded else describe.clashes(one, other)
    return (
        compatible(ours.get("language", ""), theirs.get("language", ""))
        and all(ours.get(name) == theirs.get(name) for name in ("replaces", "title"))
        and not compiled(one.check).agrees(compiled(other.check))
    )


def _leave_no_figure(one: Definition, other: Definition) -> bool:
    """A floor above a cap."""
    first, second = compiled(one.check), compiled(other.check)
    if not (isinstance(first, Limit) and isinstance(second, Limit) and _subject(one) == _subject(other)):
        return False
    return not (first.allows(Decimal(str(second.value))) or second.allows(Decimal(str(first.value))))


def _are_wordings_of_one_line(one: Definition, other: Definition) -> bool:
    first, second = (compiled(each.check).line for each in (one, other))
    return bool(first) and first != second and is_nearly(first, second)


def _writes_what_is_unwanted(one: Definition, other: Definition) -> bool:
    ours, theirs = one.check.params, other.check.params
    if one.check.kind == other.check.kind and "form" in ours and theirs.get("replaces"):
        return (
            ours["form"] != theirs["form"]
            and str(ours["form"]).lower().startswith(str(theirs["replaces"]).lower())
            and not ours.get("replaces")
        )
    if one.check.kind not in _SWAPS or other.check.kind not in (*_SWAPS, "avoid") or compiled(other.check).wider:
        return False
    (old, new), (unwanted, wanted) = map(_swapped, (ours, theirs))
    is_undone = new in unwanted and old in wanted  # As "working" for "business" is by "business days".
    return ours.get("field") == theirs.get("field") and unwanted != wanted and (new == unwanted or is_undone)


def _swapped(params: Mapping[str, object]) -> tuple[str, str]:
    old, new = params.get("phrase") or params.get("term"), params.get("to", "")
    return f" {old} ".lower(), f" {new} ".lower()


def opposed(rules: Iterable[Rule]) -> list[tuple[Rule, Rule]]:
    """Rival checks, and advice that says the opposite of another rule. The older of each pair is first."""
    rules = sorted(rules, key=lambda rule: rule.id)
    groups: defaultdict[Hashable, list[Rule]] = defaultdict(list)
    for rule in rules:
        groups[subject_of(rule), rule.when].append(rule)
    pairs = [
        (first, second)
        for group in groups.values()
        for first, second in combinations(group[-_MOST_COMPARED:], 2)
        if first.definition and second.definition and are_rivals(first.definition, second.definition)
    ]
    return pairs + _opposed_in_words(rules)


def _opposed_in_words(rules: list[Rule]) -> list[tuple[Rule, Rule]]:
    advice = [rule for rule in rules if rule.definition is None]
    if not advice or len(rules) < 2:
        return []
    from athena.plain.stance import stance_of  # Most briefs need no parser.

    stances = {rule.id: stance_of(rule.stored.sentence) for rule in rules if rule.stored.origin != "mined"}
    takers: defaultdict[Hashable, list[Rule]] = defaultdict(list)
    for rule in rules:
        sides: list[Hashable] = [compiled(rule.definition.check)] if rule.definition else []
        for side in [*sides, stances[rule.id].side] if rule.id in stances else sides:
            takers[side, rule.stored.domain, frozenset(rule.when)].append(rule)
    pairs = {
        (min(rule.id, other.id), max(rule.id, other.id)): (rule, other) if rule.id < other.id else (other, rule)
        for rule in advice
        for side in (stances[rule.id].opposites if rule.id in stances else ())
        for other in takers[side, rule.stored.domain, frozenset(rule.when)]
    }
    return list(pairs.values())
