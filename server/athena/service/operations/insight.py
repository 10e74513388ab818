"""What the dashboard and its twin commands show: progress, evidence and habits."""

from __future__ import annotations

import heapq
import math
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Literal

from pydantic import Field

from athena.evidence.measuring import monday_of, week_of
from athena.insight.moments import Lens, moment, moment_in_full, quote, rule_line
from athena.insight.savings import savings
from athena.insight.templates import corrected_templates
from athena.knowledge.searching import search
from athena.model.base import Domain, Identifier, Line, Nothing, Record, Time, as_time
from athena.model.errors import AthenaError, not_found
from athena.model.insight import CorrectedTemplate, Moment, MomentInFull, Preference, Quote, RuleLine, Savings, Week
from athena.model.paging import Page, PageQuery, page_of
from athena.model.refs import Ref
from athena.model.rules import Status
from athena.rules.book import rule_book
from athena.rules.citing import cited
from athena.rules.presenting import limits_among_others, support_count
from athena.rules.rule import Rule
from athena.service.background import WorkState
from athena.service.table import OWNER, Call, operation
from athena.store import instances, measures, timeline
from athena.store import rules as stored_rules
from athena.store.instances import StoredInstance
from athena.store.measures import WeekTotal

_LEARNED_LATELY = 5
_QUOTES = 3


class OverviewQuery(Record):
    weeks: int = Field(default=12, ge=1, le=520)


class Learned(RuleLine):
    created_at: Time


class Overview(Record):
    weeks: list[Week]
    instances: int
    rules: dict[Status, int]
    learned_lately: list[Learned]
    learning_backlog: int
    background: list[WorkState]


class ShortPageQuery(PageQuery):
    limit: int = Field(default=25, ge=1, le=200)


class TimelineQuery(ShortPageQuery):
    query: Line | None = None
    until: Time | None = None
    refs: list[Identifier] | None = Field(default=None, max_length=200)


class EvidenceQuery(ShortPageQuery):
    ref: Identifier
    role: Literal["support", "counter"] = "support"


class MomentQuery(Record):
    ref: Identifier


class PreferencesQuery(ShortPageQuery):
    domain: Domain | None = None


@operation("overview", OWNER, "reads")
def overview(call: Call, params: OverviewQuery) -> Overview:
    """Corrections per brief and words edited per draft by week, the rules learned lately, and background work."""
    store, this_week = call.store, week_of(call.now)
    latest = measures.latest_week(store, this_week)
    # Old mail that was imported would otherwise give empty charts.
    last = latest if latest is not None and latest <= this_week - params.weeks else this_week
    book = rule_book(store)
    learned = (rule for rule in book.live.values() if rule.definition and rule.standing.serves_at(call.now))
    return Overview(
        weeks=[_week(total) for total in measures.week_totals(store, last - params.weeks + 1, last)],
        instances=instances.count(store),
        rules=Counter(rule.standing.status_at(call.now) for rule in book.all()),
        learned_lately=[
            Learned(
                **dict(rule_line(store, rule, call.now), limits=limits_among_others(rule)),
                created_at=as_time(rule.stored.created_at),
            )
            for rule in heapq.nlargest(_LEARNED_LATELY, learned, key=lambda rule: rule.id)
        ],
        learning_backlog=call.runtime.learning.backlog,
        background=list(call.runtime.background.states.values()),
    )


@operation("savings", OWNER, "notes")
async def list_savings(call: Call, params: OverviewQuery) -> Savings:
    """The fixes that were applied and kept, and the words of editing that they saved, by week and by rule."""
    return await savings(call.store, params.weeks, call.now)


def _week(total: WeekTotal) -> Week:
    return Week(
        start=monday_of(total.week),
        briefs=total.briefs,
        corrections_per_brief=round(total.corrected_briefs / total.briefs, 3) if total.briefs else None,
        drafts=total.drafts,
        words_edited_per_draft=round(total.words_edited / total.drafts, 2) if total.drafts else None,
    )


@operation("timeline.list", OWNER, "reads")
def list_timeline(call: Call, params: TimelineQuery) -> Page[Moment]:
    """Instances in short, the latest observed first; or the best matches of `query`; or those that `refs` names."""
    if params.query:
        hits = search(call.reader(), params.query, "instance", params.position(0))
        matches = (
            (cursor, moment(each).model_copy(update={"match": hit.snippet}))
            for cursor, hit in hits
            for each in _stored(call, [Ref.parse(hit.ref).id])
        )
        return page_of(matches, params.limit)
    if params.refs is not None:
        return Page(items=[moment(each) for each in _stored(call, (Ref.parse(ref).id for ref in params.refs))])
    found = timeline.latest_before(call.store, _position(params), params.limit + 1)
    return page_of(((f"{each.observed_at!r}/{each.seq}", moment(each)) for each in _stored(call, found)), params.limit)


def _position(params: TimelineQuery) -> timeline.Position:
    if params.cursor is None:
        return (params.until.timestamp() if params.until else math.inf), 0
    observed_at, _, seq = params.cursor.partition("/")
    try:
        return float(observed_at), int(seq[:18])
    except ValueError:
        raise AthenaError("bad_request", "cursor: pass the `next` of the page before, unchanged.") from None


@operation("timeline.show", OWNER, "reads")
def show_moment(call: Call, params: MomentQuery) -> MomentInFull:
    """An instance as a word diff of each field, with the rules that cite it."""
    instance = instances.get(call.store, Ref.parse(params.ref).id)
    if instance is None:
        raise not_found("record")
    return moment_in_full(call.store, instance, call.now)


@operation("rules.evidence", OWNER, "reads")
def list_evidence(call: Call, params: EvidenceQuery) -> Page[Moment]:
    """A rule's latest evidence or counterexamples, each as a word diff of the place that the rule is about."""
    rule, start = rule_book(call.store).named(params.ref), params.position(0)
    lens, found = Lens(call.store, rule), _stored(call, _cited(call, rule, params.role)[start:])
    return page_of(((str(number), moment(each, lens)) for number, each in enumerate(found, start + 1)), params.limit)


@operation("preferences.list", OWNER, "reads")
def list_preferences(call: Call, params: PreferencesQuery) -> Page[Preference]:
    """The rules in use by domain, the best supported first, with verbatim quotes."""
    served = [
        rule
        for rule in rule_book(call.store).live.values()
        if rule.standing.serves_at(call.now) and params.domain in (None, rule.stored.domain)
    ]
    served.sort(key=lambda r: (r.stored.domain != "email", r.stored.domain, -support_count(call.store, r), r.id))
    start = params.position(0)
    numbered = enumerate(served[start:], start + 1)
    return page_of(((str(number), _preference(call, rule)) for number, rule in numbered), params.limit)


@operation("templates.list", OWNER, "reads")
def list_templates(call: Call, params: Nothing) -> Page[CorrectedTemplate]:
    """Templates that always get the same fixes, each with its corrected text."""
    return Page(items=list(corrected_templates(call.store)))


def _preference(call: Call, rule: Rule) -> Preference:
    lens, latest = Lens(call.store, rule), _stored(call, _cited(call, rule, "support")[: 2 * _QUOTES])
    distinct: dict[tuple[str | None, str], Quote] = {}
    for quoted in (quote(instance, lens) for instance in islice(filter(lens.finds, latest), _QUOTES)):
        if quoted.after != rule.stored.sentence:
            distinct.setdefault((quoted.before, quoted.after), quoted)
    return Preference(
        **dict(rule_line(call.store, rule, call.now)),
        domain=rule.stored.domain,
        fixes_kept=rule.finding.upheld if rule.finding else 0,
        reasons=[*rule.words("goal"), *rule.words("cue"), *rule.words("expectancy"), *rule.words("approve")],
        quotes=list(distinct.values()),
    )


def _cited(call: Call, rule: Rule, role: Literal["support", "counter"]) -> list[str]:
    store = call.store
    ids = cited(store, rule) if role == "support" else stored_rules.evidence(store, rule.id, role)
    return timeline.latest_first(store, ids)


def _stored(call: Call, instance_ids: Iterable[str]) -> Iterator[StoredInstance]:
    return filter(None, (instances.get(call.store, instance_id) for instance_id in instance_ids))
