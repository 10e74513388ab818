"""Turns events and rules, as they are sent and stored, into the values that checks and the learner read."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from typing import get_args

from athena.checks.records import BULK_EDIT, is_record_work
from athena.checks.stages import is_stage, moves_back
from athena.checks.values import CONTENT, FORMAT, CheckSpec, Condition, Contact, Context, Evidence, Fields
from athena.model.briefs import ModelChange
from athena.model.evidence import Artifact, Event, Situation, Span, Style
from athena.model.rules import RuleCheck, RuleCondition


def fields_of(artifact: Artifact | None) -> Fields | None:
    return None if artifact is None else {**artifact.fields, CONTENT: artifact.content}


def styled_fields_of(artifact: Artifact | None) -> Fields | None:
    """With its formatting, if that was read."""
    fields = fields_of(artifact)
    if fields is None or artifact is None or artifact.spans is None:
        return fields
    return {**fields, **{FORMAT + style: _ranges(artifact.spans, style) for style in get_args(Style)}}


def _ranges(spans: list[Span], style: str) -> str:
    return " ".join(f"{span.start}-{span.end}" for span in spans if span.style == style)


def context_of(situation: Situation, at: float, called: Mapping[str, str] | None = None) -> Context:
    to = tuple(Contact(recipient.address, recipient.name) for recipient in situation.to)
    return Context(situation.domain, situation.app, situation.sender, to, situation.facets, called or {}, at)


def evidence_of(
    instance_id: str, event: Event, served: Collection[str] = (), applied: Collection[str] = ()
) -> Evidence:
    changes = map(ModelChange.of, event.applied_fix_ids)
    evidence = Evidence(
        id=instance_id,
        kind=event.kind,
        thread=event.situation.thread_id or instance_id,
        context=context_of(event.situation, event.emitted_at.timestamp()),
        before=styled_fields_of(event.before),
        after=styled_fields_of(event.after),
        served=frozenset(served),
        applied=frozenset(applied),
        card_opened=event.card_opened,
        by_model=frozenset(number for change in changes if change for number in (*change.gone, *change.came)),
        labels=event.situation.labels,
        brief=event.brief_id or "",
    )
    if not is_record_work(event.situation.domain):
        return evidence
    if BULK_EDIT in event.situation.cues:
        evidence = replace(evidence, thread=f"{BULK_EDIT} {event.emitted_at.timestamp()}")
    return _with_stage_read(evidence, event.situation.cues)


def _with_stage_read(evidence: Evidence, cues: Collection[str]) -> Evidence:
    """Whatever a sensor called it, a stage moved back is a correction, and a stage moved on is none."""
    before, after = evidence.before or {}, evidence.after or {}
    changed = [name for name, value in after.items() if before.get(name, "") != value]
    if evidence.kind not in ("correction", "decision") or not any(map(is_stage, changed)):
        return evidence
    moves = {
        name: bool(before.get(name)) and moves_back(before[name], after[name], cues)
        for name in filter(is_stage, changed)
    }
    if any(moves.values()):
        return replace(evidence, kind="correction")
    progress = {name: after[name] for name, is_back in moves.items() if is_back is False}
    if evidence.kind == "decision" or len(progress) == len(changed):
        return replace(evidence, kind="decision")
    return replace(evidence, before={**before, **progress})


def check_of(check: RuleCheck) -> CheckSpec:
    return CheckSpec(check.kind, check.version, check.params)


def conditions_of(when: Iterable[RuleCondition]) -> tuple[Condition, ...]:
    return tuple(Condition(condition.on, condition.value, condition.negated) for condition in when)
