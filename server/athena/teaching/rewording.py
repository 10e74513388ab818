"""One who changes what a rule's sentence says means its fix to change too."""

from __future__ import annotations

import contextlib
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from athena.checks.alike import is_nearly
from athena.checks.catalogue import compiled
from athena.checks.describe import sentence, validate
from athena.checks.fields import FieldCheck
from athena.checks.values import CheckSpec, Condition, Definition
from athena.model.errors import AthenaError
from athena.model.rules import NewRule
from athena.plain.said import AGAINST, Said
from athena.plain.stance import stance_of
from athena.plain.understanding import understand
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.store.connection import Store
from athena.teaching.writing import read
from athena.text.diff import changes
from athena.text.numbers import typed_figure

_QUOTATION = re.compile(r'[“"]([^“”"]*)[”"]')
_FIGURE = re.compile(r"(\d+(?:,\d{3})*(?:\.\d+)?)")
_BOUNDING = ("limit", "length", "at_most")
_BOUNDED = re.compile(
    r"(?i)\b(?:most|least|than|over|above|under|below|exceed|max|maximum|min|minimum|at|of|(?<!back )to) [$€£]?\d"
    r"|\d\S*(?: \w+)? (?:max|tops|or (?:less|fewer|more))\b"
)
_DEEDS = ("round", "add", "open", "move", "set", "change", "copy", "fill", "clear")
_PLACEHOLDER = re.compile(r"[\[<‹]")

When = tuple[Condition, ...]


def reworded(store: Store, rule: Rule, words: str) -> Proposal:
    """With the same check and conditions, unless the words surely ask for others."""
    domain, was, own = rule.stored.domain, rule.stored.sentence, rule.definition.check if rule.definition else None
    if own and (check := check_as_reworded(own, was, words)) != own:
        return Proposal(domain, check, rule.when, words)
    is_athenas = rule.definition and (rule.stored.origin == "mined" or was == sentence(rule.definition))
    new = read(store, NewRule(rule=words, domain=domain)).proposals
    if len(new) == 1 and new[0].check and new[0].domain == domain and not _only_mentions_a_figure(new[0].check, words):
        old = [] if is_athenas else read(store, NewRule(rule=was, domain=domain)).proposals
        if len(old) == 1 and old[0].check == own:
            return Proposal(domain, new[0].check, _exchanged(rule.when, old[0].when, new[0].when), words)
        if own and (asked := _as_asked(own, new[0].check, words)):
            outdated = [each for each in rule.when if _subject(each) in map(_subject, new[0].when)]
            return Proposal(domain, asked, _exchanged(rule.when, outdated, new[0].when), words)
    if own and _says_the_opposite(own, was, words):
        raise AthenaError("bad_request", "Those words say the opposite of what this rule does. Reject it instead.")
    return Proposal(domain, own and _with_its_figure(own, was, words), rule.when, words)


def _exchanged(when: When, old: Sequence[Condition], new: When) -> When:
    kept = [each for each in when if each not in old or each in new]
    return (*kept, *(each for each in new if each not in (*old, *kept)))


def _subject(condition: Condition) -> str:
    """Such as "amount", whether it is to be above or below."""
    return condition.on.rpartition(":")[2]


def _only_mentions_a_figure(check: CheckSpec, words: str) -> bool:
    """As "Discount cap (was 15%)" does. One that sets a bound has it right beside the figure."""
    return check.kind in _BOUNDING and _FIGURE.search(words) is not None and not _BOUNDED.search(words)


def _as_asked(own: CheckSpec, asked: CheckSpec, words: str) -> CheckSpec | None:
    """For a property, or a limit on the same thing. Other typed checks lack what learning found out."""
    if own.kind == asked.kind == "limit":
        is_same_thing = all(own.params.get(name) == asked.params.get(name) for name in ("field", "unit", "near"))
        is_same_way = own.params["bound"] == asked.params["bound"] or Said.typed(words).has("at (?:least|most)")
        return asked if is_same_thing and is_same_way else None
    check = compiled(asked)
    return (
        asked
        if isinstance(check, FieldCheck) and (own.kind, compiled(own).field) == (asked.kind, check.field)
        else None
    )


def _says_the_opposite(check: CheckSpec, was: str, now: str) -> bool:
    """As "Keep apologies" does, or "Never round Amount"."""
    own = compiled(check)
    verb = own.sentence().partition(" ")[0].lower()
    bans_it = verb in _DEEDS and Said.typed(now).bare.find(rf"^(?:{AGAINST}) {verb.removesuffix('e')}(?:e|ing)?\b")
    is_of_other_words = not set(_QUOTATION.findall(now)) <= set(_QUOTATION.findall(was))
    return bool(bans_it and not is_of_other_words) or (
        own in stance_of(now).opposites and own not in stance_of(was).opposites
    )


def _with_its_figure(check: CheckSpec, was: str, now: str) -> CheckSpec:
    """Only where the words are the same but for one figure. In "Q3 policy", a figure is part of a name."""
    old, new = (_FIGURE.split(each.lower().rstrip(".")) for each in (was, now))
    pairs = zip(old[1::2], new[1::2], strict=True) if old[::2] == new[::2] else ()
    changed = [list(map(typed_figure, pair)) for pair in pairs if pair[0] != pair[1]]
    names = [
        name
        for name, value in check.params.items()
        if len(changed) == 1 and type(value) in (int, float) and abs(value) == changed[0][0]
    ]
    if len(names) != 1:
        return check
    sign = -1 if check.params[names[0]] < 0 else 1
    return replace(check, params={**check.params, names[0]: sign * changed[0][1]})


def check_as_reworded(check: CheckSpec, was: str, now: str) -> CheckSpec:
    """The same check if more than quotations changed, or only some that it cannot follow."""
    old, new = _QUOTATION.split(was), _QUOTATION.split(now)
    if [part.rstrip(".") for part in old[::2]] != [part.rstrip(".") for part in new[::2]]:
        return check
    result = check
    for one, other in zip(old[1::2], new[1::2], strict=True):
        own = compiled(result).sentence()
        if (wanted := own.replace(f"“{one}”", f"“{other}”")) != own:
            fitting = (each for each in _variants(result, one, other) if _reads_as(each, wanted))
            result = next(fitting, None) or _as_typed(result, wanted)
    # The drafts that got a line say nothing of where quite another one is apt.
    is_lost = check.params.get("where_apt") and not is_nearly(compiled(check).line, compiled(result).line)
    return check if is_lost else result


def _variants(check: CheckSpec, old: str, new: str) -> Iterator[CheckSpec]:
    """A quotation shows slots and line breaks in other signs, so its changed words are put into each param."""
    for name, value in check.params.items():
        if isinstance(value, str):
            patched = value.replace("\n", " / ")
            for change in changes(old, new):
                was, now = old[change.start : change.end], new[change.new_start : change.new_end]
                lead = "" if was else "".join(re.findall(r"\S*\s*\Z", old[: change.start])[:1])
                patched = patched.replace(lead + was, lead + now, 1)
            line_break = "\n" if "\n" in value or name == "form" else " / "
            for wording in (patched, new):
                if len(_PLACEHOLDER.findall(wording)) <= len(_PLACEHOLDER.findall(value)):
                    yield replace(check, params={**check.params, name: wording.replace(" / ", line_break)})


def _reads_as(check: CheckSpec, wanted: str) -> bool:
    with contextlib.suppress(ValueError):
        validate(Definition("email", check))
        return compiled(check).sentence() == wanted
    return False


def _as_typed(check: CheckSpec, wanted: str) -> CheckSpec:
    """For an example such as “14th March”, and for a placeholder such as [first name]."""
    found = [each.check for each in understand(wanted).definitions]
    if [each.kind for each in found] != [check.kind]:
        return check
    kept = {name: check.params[name] for name in ("language", "field", "where_apt") if name in check.params}
    return replace(check, params={**found[0].params, **kept})
