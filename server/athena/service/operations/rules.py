"""Reading and judging rules."""

from __future__ import annotations

from collections import Counter
from typing import Annotated, Literal

from pydantic import Field

from athena.briefs.served import served_brief
from athena.briefs.style import Style, style_of
from athena.checks.catalogue import compiled
from athena.checks.describe import sentence
from athena.checks.reading import conditions_of
from athena.checks.records import is_record_work
from athena.evidence.recording import record
from athena.knowledge.parties import pinned
from athena.model.base import Domain, Identifier, Line, Nothing, Prose, Record, Time, Visibility, as_time
from athena.model.errors import AthenaError
from athena.model.evidence import Artifact, Event, Situation
from athena.model.paging import Page, PageQuery, page_of
from athena.model.rules import Hypothesis, RuleCondition, Status
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.presenting import hypothesis
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.service.table import OWNER, OWNER_AND_PAGE, Call, operation
from athena.store import briefs
from athena.teaching.rewording import reworded

_STATUS_ORDER: dict[Status, int] = {"active": 0, "validated": 0, "stale": 1, "candidate": 2, "retired": 3}

Conditions = Annotated[list[RuleCondition], Field(max_length=2)]


class RulesQuery(PageQuery):
    status: list[Status] | None = None
    domain: Domain | None = None
    query: Line | None = None
    order: Literal["newest", "strength"] = "newest"


class Domains(Record):
    domains: list[str]


class RuleRequest(Record):
    ref: Identifier
    """A rule's ref, or its id alone."""


class Ruling(RuleRequest):
    decision: Literal["approve", "reject", "undo"]
    note: Prose | None = None
    decided_at: Time | None = None
    """For `undo`: the `review.at` of the ruling that is meant."""


class RuleRevision(RuleRequest):
    rule: Line | None = None
    when: Conditions | None = None
    note: Prose | None = None


class Zoning(RuleRequest):
    visibility: Visibility


class Feedback(Record):
    brief_id: Identifier
    hypothesis_id: Identifier
    action: Literal["not_here", "stop"]
    situation: Situation | None = None
    draft: Artifact | None = None


class StyleQuery(Record):
    domain: Domain | None = None


def _as_it_is_now(call: Call, rule: Rule) -> Hypothesis:
    return hypothesis(call.store, rule_book(call.store).named(rule.id), call.now)


@operation("rules.list", OWNER, "reads")
def list_rules(call: Call, params: RulesQuery) -> Page[Hypothesis]:
    """Rules of every status, newest first; by `strength`, those in use first. `query` matches a sentence's words."""
    words = (params.query or "").casefold().split()
    rules = [
        rule
        for rule in reversed(rule_book(call.store).all())
        if (params.status is None or rule.standing.status_at(call.now) in params.status)
        and params.domain in (None, rule.stored.domain)
        and all(word in rule.stored.sentence.casefold() for word in words)
    ]
    if params.order == "strength":
        start = params.position(0)
        rules.sort(key=lambda rule: _weakness(rule, call.now))
        rest = [(str(number), rule) for number, rule in enumerate(rules[start:], start + 1)]
    else:
        rest = [(rule.id, rule) for rule in rules if params.cursor is None or rule.id < params.cursor]
    return page_of(((cursor, hypothesis(call.store, rule, call.now)) for cursor, rule in rest), params.limit)


def _weakness(rule: Rule, now: float) -> tuple[int, int]:
    return _STATUS_ORDER[rule.standing.status_at(now)], -(rule.finding.support_count if rule.finding else 0)


@operation("rules.domains", OWNER, "reads")
def list_domains(call: Call, params: Nothing) -> Domains:
    """The domains that have rules, the one with the most first."""
    counts = Counter(rule.stored.domain for rule in rule_book(call.store).all())
    return Domains(domains=[domain for domain, _ in counts.most_common()])


@operation("rules.decide", OWNER, "changes")
def decide(call: Call, params: Ruling) -> Hypothesis:
    """Approves or rejects a rule, or undoes the last approval, rejection or replacement."""
    rule, decider = rule_book(call.store).named(params.ref), Decider(call.store, call.audience, call.now)
    if params.decision == "approve":
        decider.approve(rule, params.note)
    elif params.decision == "reject":
        decider.reject(rule, params.note)
    else:
        decider.undo_ruling(rule, params.decided_at.timestamp() if params.decided_at else None)
    return _as_it_is_now(call, rule)


@operation("rules.revise", OWNER, "changes")
def revise(call: Call, params: RuleRevision) -> Hypothesis:
    """Rewords, narrows or widens a rule by supersession, and gives its successor. The owner's wording stays.

    The check follows a wording that differs only in its quoted words, a new figure, and the new words of a typed rule.
    Words that say the opposite of the check are refused.
    """
    rule = rule_book(call.store).named(params.ref)
    when = rule.when if params.when is None else pinned(call.store, conditions_of(params.when), rule.when)
    if set(when) == set(rule.when) and params.rule in (None, rule.stored.sentence):
        raise AthenaError("bad_request", "The rule has that wording and those limits already.")
    check = rule.definition.check if rule.definition else None
    if params.rule:
        meant = reworded(call.store, rule, params.rule)
        check, when = meant.check, meant.when if params.when is None else when
    is_athenas = rule.definition and (
        rule.stored.origin == "mined" or rule.stored.sentence == sentence(rule.definition)
    )
    proposal = Proposal(rule.stored.domain, check, when, params.rule or (None if is_athenas else rule.stored.sentence))
    return _as_it_is_now(call, Decider(call.store, call.audience, call.now).supersede(rule, proposal, note=params.note))


@operation("rules.share", OWNER, "changes")
def share(call: Call, params: Zoning) -> Hypothesis:
    """Moves a rule: to `derived` for agents, to `workspace` for team packs too, or back to `user_private`."""
    rule = rule_book(call.store).named(params.ref)
    Decider(call.store, call.audience, call.now).move(rule, params.visibility)
    return _as_it_is_now(call, rule)


@operation("rule.feedback", OWNER_AND_PAGE, "changes")
def feedback(call: Call, params: Feedback) -> Nothing:
    """Judges a rule that a brief served: `not_here` records an override, and `stop` rejects the rule."""
    served = served_brief(call.reader(), params.brief_id)
    if params.hypothesis_id not in served.rule_ids:
        raise AthenaError("forbidden", "That rule was not served in that brief.")
    rule = rule_book(call.store).require(params.hypothesis_id)
    if params.action == "stop":
        Decider(call.store, call.audience, call.now).reject(rule)
        return Nothing()
    situation, draft = params.situation or briefs.situation_of(call.store, served), params.draft
    if draft and rule.definition and is_record_work(situation.domain):
        # The rest of the record was sent only to be checked.
        named = {compiled(rule.definition.check).field, *(condition.on.partition(":")[2] for condition in rule.when)}
        draft = draft.model_copy(update={"fields": {name: draft.fields[name] for name in named & draft.fields.keys()}})
    override = Event(
        event_id=f"override:{served.id}:{rule.id}",
        sensor_id="sen_card",
        emitted_at=as_time(call.now),
        kind="override",
        situation=situation,
        before=draft,
        after=draft,
        brief_id=served.id,
        overridden_rule_id=rule.id,
        card_opened=True,
    )
    record(call.store, override, call.audience, call.now)
    return Nothing()


@operation("rules.style", OWNER, "reads")
def style(call: Call, params: StyleQuery) -> Style:
    """The served rules, worded as standing instructions for a chat."""
    return style_of(call.store, params.domain, call.now)
