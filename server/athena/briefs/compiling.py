"""Compiles a brief, and notes which rules it served."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, islice, permutations

from athena.briefs import open_drafts
from athena.briefs.advising import Advised, advise, corrections_of, results_of_repeating_fixes
from athena.briefs.facts import cite
from athena.briefs.situation import Situated
from athena.briefs.standings import standings
from athena.briefs.tasks import topic_of
from athena.checks.draft import Draft
from athena.knowledge.reader import Reader
from athena.knowledge.rule_index import rule_index
from athena.knowledge.upkeep import AGENT_CONNECTED, agent_is_connected
from athena.knowledge.words import Term
from athena.model.base import Audience, as_time, new_id
from athena.model.briefs import Brief, BriefRule, Fact, Omitted, Readiness
from athena.model.evidence import Artifact
from athena.model.refs import rule_ref
from athena.privacy.exclusions import is_excluded
from athena.privacy.zones import may_read
from athena.rules import presenting
from athena.rules.book import rule_book
from athena.rules.opposing import are_rivals, subject_of
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.store import briefs, meta, sources
from athena.store.briefs import ServedBrief
from athena.store.connection import Store

_USUAL_RULES = 25
_MOST_RULES = 100
_MOST_WARNINGS = 10
_RULE_CHARACTERS = 6_000
_LONGEST_ECHO = 2_000
_LONGEST_GOAL = 300
_NOTHING_KNOWN = "Athena has nothing to give you for this task, which does not mean that the person has no preferences."


@dataclass(frozen=True)
class BriefRequest:
    audience: Audience
    task: str
    situated: Situated
    draft: Artifact | None
    at: float


class _OwnersRules:
    """Most briefs list the same few rules, so each is worded once. An agent's wording depends on more than the rule."""

    def __init__(self, _store: Store) -> None:
        self._worded: dict[tuple[Audience, str], tuple[Rule, BriefRule]] = {}

    def worded(self, store: Store, sharing: Sharing, request: BriefRequest, rule: Rule) -> BriefRule:
        key = request.audience, rule.id
        was, worded = self._worded.get(key, (None, None))
        if was is not rule or worded is None or worded.status != rule.standing.status_at(request.at):
            worded = _brief_rule(store, sharing, request, rule)
            if len(self._worded) > 2 * _MOST_RULES:
                self._worded.clear()
            if rule.finding and rule.finding.support_count:
                self._worded[key] = rule, worded
        return worded


def compile_brief(store: Store, request: BriefRequest, now: float) -> Brief:
    situated = request.situated
    advised = advise(store, request.audience, situated.situation, request.draft, request.at)
    topic = _topic(request)
    cited = cite(Reader(store, request.audience, request.at), situated, request.task, topic)
    chosen, left_out = _choose_rules(store, advised, topic)
    sharing = Sharing(store, request.at)
    word = _brief_rule if request.audience == "agent" else store.cached(_OwnersRules).worded
    rules = [word(store, sharing, request, rule) for rule in chosen]
    found = corrections_of(advised)
    warnings = [f"May no longer hold: {rule.stored.sentence}" for rule in advised.stale()]
    warnings = situated.assumptions + cited.warnings + warnings
    if request.audience == "agent" and not (rules or cited.facts or warnings):
        warnings = [_NOTHING_KNOWN]
    questions = situated.questions + [_conflict(advised, *pair) for pair in advised.advice.conflicts]
    questions += _oppositions(store, advised, request.at)
    omitted = Omitted(
        rules=left_out,
        facts=cited.left_out,
        fixes=len(advised.advice.edits) - len(found.fixes),
        flags=len(advised.advice.marks) - len(found.flags),
        warnings=len(warnings[_MOST_WARNINGS:]),
        questions=len(questions[_MOST_WARNINGS:]),
    )
    brief = Brief(
        id=new_id("brf"),
        task=request.task[:_LONGEST_ECHO],
        domain=situated.situation.domain,
        compiled_at=as_time(request.at),
        rules=rules,
        guide=_guide(store, chosen, advised, request) if request.audience == "agent" and chosen else None,
        facts=cited.facts,
        do_not_assume=warnings[:_MOST_WARNINGS],
        open_questions=questions[:_MOST_WARNINGS],
        readiness=_readiness(rules, cited.facts, warnings, questions),
        refs=list(dict.fromkeys([rule.ref for rule in rules] + [fact.ref for fact in cited.facts])),
        fixes=found.fixes,
        flags=found.flags,
        inner_fixes=found.inner_fixes,
        truncated=omitted != Omitted(),
        omitted=omitted,
        visibility="derived" if request.audience == "agent" else "user_private",
    )
    _note_served(store, brief, request, advised.draft, now)
    briefs.add_results(store, brief.id, results_of_repeating_fixes(advised, request.draft))
    for source_id in cited.source_ids:
        sources.mark_used(store, source_id, now)
    return brief


def _topic(request: BriefRequest) -> list[Term]:
    """A page's task is a fixed phrase, so its facts go by the recipients alone."""
    subject = request.draft.fields.get("subject", "") if request.draft else ""
    return [] if request.audience == "page" else topic_of(f"{request.task} {subject}")


def _choose_rules(store: Store, advised: Advised, topic: list[Term]) -> tuple[list[Rule], int]:
    """Rules with a fix or flag, then those on the topic, the more specific, the surer. Also how many were left out."""
    advice = advised.advice
    edits = advice.edits + advice.inner_edits
    fired = dict.fromkeys([edit.key for edit in edits] + [mark.key for mark in advice.marks if mark.key])
    unchecked = {rule.stored.key for rule in advised.unchecked}

    def is_other(key: str) -> bool:
        return (key in advice.applicable_set or key in unchecked) and key not in fired

    chosen = [advised.rules[key] for key in fired][:_MOST_RULES]
    held = _terms_held(store, topic)
    on_topic = sorted(filter(is_other, held), key=lambda key: (-held[key], -advised.precedence[key], key))
    ranked = chain(on_topic, (key for _, key in advised.ranked if is_other(key) and key not in held))
    best = [advised.rules[key] for key in islice(ranked, max(0, _USUAL_RULES - len(chosen)))]
    lengths = accumulate(len(rule.stored.sentence) for rule in best)
    chosen += [rule for rule, length in zip(best, lengths, strict=True) if length <= _RULE_CHARACTERS]
    return _without_outranked(chosen, fired), len(advice.applicable) + len(unchecked) - len(chosen)


def _without_outranked(rules: list[Rule], fired: Container[str]) -> list[Rule]:
    """Where an exception holds, its general greeting or sign-off does not, whatever language each was learned in."""
    frames = [rule for rule in rules if rule.stored.check and "form" in rule.stored.check.params]
    outranked = {
        rule.id
        for rule, other in permutations(frames, 2)
        if rule.definition and other.definition and other.when and not rule.when and rule.stored.key not in fired
        if are_rivals(rule.definition, replace(other.definition, when=()))
    }
    return [rule for rule in rules if rule.id not in outranked] if outranked else rules


def _terms_held(store: Store, topic: list[Term]) -> Counter[str]:
    """By the rule's key: how many of the topic's terms its sentence holds."""
    book = rule_book(store)
    holders = filter(None, (book.get(rule_id) for term in topic for rule_id in rule_index(store).holding(term)))
    return Counter(rule.stored.key for rule in holders if book.live.get(rule.stored.key) is rule)


def _brief_rule(store: Store, sharing: Sharing, request: BriefRequest, rule: Rule) -> BriefRule:
    boundaries = presenting.boundaries(rule)
    limits = [*presenting.own_choice(rule), *boundaries]
    where = " and ".join(limits) or f"for all {presenting.work_of(rule.stored.domain)}"
    sees_evidence = may_read(request.audience, "user_private")
    return BriefRule(
        hypothesis_id=rule.id,
        status=rule.standing.status_at(request.at),
        rule=rule.stored.sentence,
        confidence=rule.confidence,
        applies_because=f"It holds {where}{presenting.in_language(rule)}.",
        boundaries=boundaries,
        ref=rule_ref(rule.id),
        sensitive=rule.is_sensitive,
        goal=next((goal[:_LONGEST_GOAL] for goal in reversed(sharing.stated(request.audience, rule, "goal"))), None),
        support_count=presenting.support_count(store, rule) if sees_evidence else None,
        only_written=presenting.is_only_written(store, rule) if sees_evidence else None,
    )


def _conflict(advised: Advised, first: str, second: str) -> str:
    one, other = advised.rules[first].stored.sentence, advised.rules[second].stored.sentence
    return f"Two rules conflict here, so neither was applied. Which holds: “{one}” or “{other}”?"


def _oppositions(store: Store, advised: Advised, at: float) -> list[str]:
    pairs = standings(store, at).opposed
    holding = advised.advice.applicable_set | {rule.stored.key for rule in advised.unchecked} if pairs else frozenset()
    return [
        f"Two rules say opposite things. Which holds: “{one.stored.sentence}” or “{other.stored.sentence}”?"
        for one, other in ([advised.rules.get(rule.stored.key) for rule in pair] for pair in pairs)
        if one and other and one.stored.key in holding and other.stored.key in holding
    ]


def _guide(store: Store, chosen: list[Rule], advised: Advised, request: BriefRequest) -> str:
    """Beside each rule stand its exceptions, since the agent may know more of the reader than the brief was told."""
    from athena.briefs.style import style_guide

    subjects, sharing = {(rule.stored.domain, subject_of(rule)) for rule in chosen}, Sharing(store, request.at)
    exceptions = [
        rule
        for rule in advised.rules.values()
        if rule.when and (rule.stored.domain, subject_of(rule)) in subjects and sharing.may_open("agent", rule)
    ]
    return style_guide(store, [*chosen, *exceptions[:_USUAL_RULES]], request.at)


def _readiness(
    rules: Sequence[BriefRule], facts: Sequence[Fact], warnings: Sequence[str], questions: Sequence[str]
) -> Readiness:
    if questions:
        return "ask_human"
    if not (rules or facts) or any(fact.stale for fact in facts):
        return "inspect_first"
    return "act" if rules and not warnings and all(rule.status == "active" for rule in rules) else "act_with_caveats"


def _note_served(store: Store, brief: Brief, request: BriefRequest, draft: Draft, now: float) -> None:
    situation = request.situated.situation
    rule_ids = [rule.hypothesis_id for rule in brief.rules]
    served = ServedBrief(brief.id, request.at, request.audience, situation.domain, rule_ids, brief.visibility)
    may_keep = not is_excluded(meta.settings(store), situation, [request.draft])
    briefs.add(store, served, situation if may_keep else None, now)
    if may_keep:
        open_drafts.keep(store, brief.id, draft)
    if request.audience == "agent" and not agent_is_connected(store):
        meta.put(store, AGENT_CONNECTED, 1)
