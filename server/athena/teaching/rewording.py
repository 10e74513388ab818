"""One who changes what a rule's sentence says means its fix to change too."""

from __future__ import annotations

import contextlib
import math
import re
from collections.abc import Iterator
from dataclasses import replace

from athena.checks.alike import is_nearly
from athena.checks.catalogue import compiled
from athena.checks.describe import sentence, validate
from athena.checks.values import CheckSpec, Definition
from athena.model.errors import AthenaError
from athena.model.rules import NewRule
from athena.plain.figures import bound_in
from athena.plain.said import Said
from athena.plain.stance import stance_of
from athena.plain.understanding import understand
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.store.connection import Store
from athena.teaching.writing import read
from athena.text.diff import changes

_QUOTATION = re.compile(r'[“"]([^“”"]*)[”"]')
_FIGURE = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_PLACEHOLDER = re.compile(r"[\[<‹]")


def reworded(store: Store, rule: Rule, words: str) -> Proposal:
    """With the same check and conditions, unless the words differ in a quotation, a figure or how they are read."""
    domain, was, own = rule.stored.domain, rule.stored.sentence, rule.definition.check if rule.definition else None
    if own and (check := check_as_reworded(own, was, words)) != own:
        return Proposal(domain, check, rule.when, words)
    if own and compiled(own) in stance_of(words).opposites and compiled(own) not in stance_of(was).opposites:
        raise AthenaError("bad_request", "Those words say the opposite of what this rule does. Reject it instead.")
    if own and rule.definition and (rule.stored.origin == "mined" or was == sentence(rule.definition)):
        return Proposal(domain, _with_its_figure(own, was, words), rule.when, words)
    old, new = (read(store, NewRule(rule=each, domain=domain)).proposals for each in (was, words))
    if len(old) == len(new) == 1 and old[0].check == own and new[0].check and new[0].domain == old[0].domain:
        when = [each for each in rule.when if each not in old[0].when or each in new[0].when]
        when += [each for each in new[0].when if each not in (*old[0].when, *when)]
        return Proposal(domain, new[0].check, tuple(when), words)
    return Proposal(domain, own and _with_its_figure(own, was, words), rule.when, words)


def _with_its_figure(check: CheckSpec, was: str, now: str) -> CheckSpec:
    """A cap that is renamed from 10 to 15 must not go on offering 10."""
    old, new = ({float(n.replace(",", "")) for n in _FIGURE.findall(_QUOTATION.sub("", each))} for each in (was, now))
    names = [name for name, value in check.params.items() if type(value) in (int, float) and abs(value) in old - new]
    params = dict(check.params)
    if len(names) == len(new - old) == 1:
        figure = math.copysign((new - old).pop(), params[names[0]])
        params[names[0]] = int(figure) if figure.is_integer() else figure
    if "bound" in params and params["value"] in new:
        params["bound"] = bound_in(Said.typed(now)) or params["bound"]
    return replace(check, params=params)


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
