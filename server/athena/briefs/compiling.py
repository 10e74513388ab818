"""Compiles a brief, and notes which rules it served."""

from __future__ import annotations

import heapq
from collections.abc import Sequence
from dataclasses import dataclass

from athena.briefs.advising import Advised, advise, corrections_of
from athena.learning import describe
from athena.model.base import Audience, as_time, new_id
from athena.model.briefs import Brief, BriefRule, Fact, Omitted, Readiness
from athena.model.evidence import Artifact, Situation
from athena.model.refs import rule_ref
from athena.privacy.exclusions import is_excluded
from athena.privacy.zones import may_read
from athena.rules import presenting
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.store import briefs, meta
from athena.store.briefs import ServedBrief
from athena.store.connection import Store

_USUAL_RULES = 25
_MOST_RULES = 100
_MOST_WARNINGS = 10


@dataclass(frozen=True)
class BriefRequest:
    audience: Audience
    task: str
    situation: Situation
    draft: Artifact | None
    at: float


def compile_brief(store: Store, request: BriefRequest, now: float) -> Brief:
    advised = advise(store, request.audience, request.situation, request.draft, request.at)
    chosen, left_out = _choose_rules(advised)
    sharing = Sharing(store, request.at)
    rules = [_brief_rule(store, sharing, request, rule) for rule in chosen]
    found = corrections_of(advised)
    facts: list[Fact] = []
    warnings = [f"May no longer hold: {rule.stored.sentence}" for rule in advised.stale[:_MOST_WARNINGS]]
    questions = [_conflict(advised, *pair) for pair in advised.advice.conflicts[:_MOST_WARNINGS]]
    omitted = Omitted(
        rules=left_out,
        fixes=len(advised.advice.edits) - len(found.fixes),
        flags=len(advised.advice.marks) - len(found.flags),
    )
    brief = Brief(
        id=new_id("brf"),
        task=request.task,
        compiled_at=as_time(request.at),
        rules=rules,
        facts=facts,
        do_not_assume=warnings,
        open_questions=questions,
        readiness=_readiness(rules, facts, warnings, questions),
        refs=[cited.ref for cited in rules] + [cited.ref for cited in facts],
        fixes=found.fixes,
        flags=found.flags,
        truncated=omitted != Omitted(),
        omitted=omitted,
        visibility="derived" if request.audience == "agent" else "user_private",
    )
    _note_served(store, brief, request, now)
    return brief


def _choose_rules(advised: Advised) -> tuple[list[Rule], int]:
    """Rules with a fix or flag come first, then the more specific, then the surer. Also how many were left out."""
    advice = advised.advice
    fired = dict.fromkeys([edit.key for edit in advice.edits] + [mark.key for mark in advice.marks if mark.key])
    others = [advised.rules[key] for key in advice.applicable if key not in fired] + advised.unchecked
    chosen = [advised.rules[key] for key in fired][:_MOST_RULES]
    chosen += heapq.nlargest(_USUAL_RULES - len(chosen), others, key=lambda rule: (len(rule.when), rule.confidence))
    return chosen, len(fired) + len(others) - len(chosen)


def _brief_rule(store: Store, sharing: Sharing, request: BriefRequest, rule: Rule) -> BriefRule:
    conditions = " and ".join(presenting.boundaries(rule))
    return BriefRule(
        hypothesis_id=rule.id,
        status=rule.standing.status_at(request.at),
        rule=rule.stored.sentence,
        confidence=rule.confidence,
        applies_because=f"It holds {conditions}." if conditions else f"It holds for all {rule.stored.domain} drafts.",
        boundaries=presenting.boundaries(rule),
        ref=rule_ref(rule.id),
        sensitive=rule.definition is not None and describe.is_sensitive(rule.definition),
        goal=next(reversed(sharing.stated(request.audience, rule, "goal")), None),
        support_count=presenting.support_count(store, rule) if may_read(request.audience, "user_private") else None,
    )


def _conflict(advised: Advised, first: str, second: str) -> str:
    one, other = advised.rules[first].stored.sentence, advised.rules[second].stored.sentence
    return f"Two rules conflict here, so neither was applied. Which holds: “{one}” or “{other}”?"


def _readiness(
    rules: Sequence[BriefRule], facts: Sequence[Fact], warnings: Sequence[str], questions: Sequence[str]
) -> Readiness:
    if questions:
        return "ask_human"
    if not rules and not facts:
        return "inspect_first"
    return "act" if rules and not warnings and all(rule.status == "active" for rule in rules) else "act_with_caveats"


def _note_served(store: Store, brief: Brief, request: BriefRequest, now: float) -> None:
    situation = request.situation
    rule_ids = [rule.hypothesis_id for rule in brief.rules]
    served = ServedBrief(brief.id, request.at, request.audience, situation.domain, rule_ids, brief.visibility)
    briefs.add(store, served, None if is_excluded(meta.settings(store), situation, [request.draft]) else situation, now)
