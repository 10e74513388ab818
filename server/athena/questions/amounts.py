"""The question about a changed amount on a record, which one edit never explains: rounding, a limit, or this deal."""

from __future__ import annotations

import sys
from decimal import Decimal

from athena.checks.base import Check
from athena.checks.catalogue import compiled
from athena.checks.kinds.limit import Limit
from athena.checks.kinds.round import Rounding
from athena.checks.records import is_record_work, label_of
from athena.checks.values import Sighting
from athena.learner.trials import Edit
from athena.model.probes import Option, Question
from athena.model.rules import RuleCheck
from athena.store import instances
from athena.store.connection import Store
from athena.text.numbers import amount_in

_COMPARED = 100
_SMALL_CHANGE = Decimal("0.15")
_LARGEST_RATE = 100


def is_changed_amount(sighting: Sighting) -> bool:
    check = compiled(sighting.definition.check)
    is_whole_value = isinstance(check, Rounding) or (isinstance(check, Limit) and not check.near)
    return is_whole_value and is_record_work(sighting.definition.domain)


def question(store: Store, edit: Edit, sighting: Sighting, sightings: int) -> Question:
    """The readings, the likeliest first. The likeliest that is a rule has the id `always`."""
    field, domain = sighting.field, sighting.definition.domain
    revision = edit.revision
    was, now = revision.values(field)
    proposed = [
        each.check for kind in (Rounding, Limit) for each in kind.propose(revision) if each.check.field == field
    ]
    rounding = next((check for check in proposed if isinstance(check, Rounding)), None)
    limit = next((check for check in proposed if isinstance(check, Limit) and not check.near), None)
    others = _other_edits(store, edit, field)
    odds: dict[Check | None, float] = {None: 1.0}
    old, new = amount_in(was) or Decimal(0), amount_in(now) or Decimal(0)
    if rounding:
        repeats = sum(before != after == rounding.rounded(before) for before, after in others)
        odds[rounding] = (2.0 if abs(new - old) <= _SMALL_CHANGE * old else 0.5) * 3**repeats
    if limit:
        repeats = sum(before != after == new for before, after in others)
        breaches = sum(not limit.allows(after) for _, after in others)
        # A rate, such as a discount, often has a limit. A sum of money seldom has.
        odds[limit] = (3.0 if max(old, new) <= _LARGEST_RATE else 0.4) * 4.0 ** (repeats - breaches)
    readings = sorted(odds, key=lambda reading: -odds[reading])
    likeliest = next((reading for reading in readings if reading), None)
    record = domain.removeprefix("crm.").removesuffix("_update")
    once = Option(id="once", label=f"Just this {record}", effect="once")
    spec = sighting.definition.check
    return Question(
        kind="boundary",
        text=f"You changed {label_of(field)} from {was} to {now}. Which did you mean?",
        options=[_option(reading, is_likeliest=reading is likeliest) if reading else once for reading in readings],
        domain=domain,
        check=RuleCheck(kind=spec.kind, version=spec.version, params=dict(spec.params)),
        old_wording=f"“{was}”",
        sightings=sightings,
    )


def _option(check: Check, *, is_likeliest: bool) -> Option:
    spec = check.as_check()
    return Option(
        id="always" if is_likeliest else spec.kind,
        label=check.sentence() + (", on every record" if isinstance(check, Limit) else ""),
        effect="approve",
        check=RuleCheck(kind=spec.kind, version=spec.version, params=dict(spec.params)),
    )


def _other_edits(store: Store, edit: Edit, field: str) -> list[tuple[Decimal, Decimal]]:
    """The amount before and after, on other records that were saved lately."""
    events = [
        instance.event
        for instance in instances.newest_first(store, sys.maxsize, _COMPARED)
        if instance.audience != "agent" and (instance.event.situation.thread_id or instance.id) != edit.case.thread
    ]
    amounts = [
        (amount_in(event.before.fields.get(field, "")), amount_in(event.after.fields.get(field, "")))
        for event in events
        if event.before and event.after and event.situation.domain == edit.domain
    ]
    return [(before, after) for before, after in amounts if before is not None and after is not None]
