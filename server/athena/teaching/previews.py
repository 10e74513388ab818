"""What a rule would do, shown before it is saved."""

from __future__ import annotations

import sys
from dataclasses import replace
from functools import cached_property
from typing import Literal

from athena.briefs.examples import RuleExample, examples_in, stock_example
from athena.checks.catalogue import compiled
from athena.checks.conditions import serves
from athena.checks.describe import sentence
from athena.checks.draft import Draft
from athena.checks.features import holds
from athena.checks.readers import reader_words
from athena.checks.reading import context_of, fields_of
from athena.knowledge.jobs import job_titles
from athena.knowledge.reader import Reader
from athena.model.base import Record
from athena.model.rules import NewRule
from athena.rules.book import rule_book
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.store import instances
from athena.teaching.rewording import reworded
from athena.teaching.writing import read, rivals_of, understood_as

_INSTANCES_READ, _DRAFTS_TRIED, _LONGEST_DRAFT = 300, 30, 10_000
_SHOWN = 2
_ONLY_RENAMED = "Only its name would change: it goes on doing this. For another fix, write a new rule."


class RuleEffect(Record):
    rule: str
    """In Athena's words."""
    does: Literal["fix", "flag", "advice"]
    drafts_changed: int = 0
    examples: list[RuleExample] = []
    """From the owner's recent drafts; if it changes none, from Athena's stock."""
    replaces: list[str] = []
    in_use: bool = False


class RuleOffer(Record):
    write: NewRule
    """What to pass to `rules.write`."""
    effects: list[RuleEffect]
    notes: list[str] = []
    drafts_tried: int


class Previewer:
    def __init__(self, reader: Reader) -> None:
        self._reader, self._store = reader, reader.store

    def offer(self, new: NewRule) -> RuleOffer:
        reading = read(self._store, new)
        effects = list(map(self._effect, reading.proposals))
        return RuleOffer(write=new, effects=effects, notes=reading.notes, drafts_tried=len(self._drafts))

    def rewording(self, rule: Rule, new: NewRule) -> RuleOffer:
        proposal = reworded(self._store, rule, new.rule or rule.stored.sentence)
        effect = self._effect(proposal).model_copy(update={"in_use": False, "replaces": []})
        was = sentence(rule.definition) if rule.definition else ""
        notes = [_ONLY_RENAMED if was == effect.rule else f"This takes the place of what it does now: {was}"] * bool(
            was
        )
        return RuleOffer(write=new, effects=[effect], notes=notes, drafts_tried=len(self._drafts))

    def _effect(self, proposal: Proposal) -> RuleEffect:
        stored = proposal.build("person", self._reader.at)
        known = rule_book(self._store).live.get(stored.key)
        in_use = known is not None and known.standing.serves_at(self._reader.at)
        if proposal.check is None:
            return RuleEffect(rule=stored.sentence, does="advice", in_use=in_use)
        check = compiled(proposal.check)
        tried = (d for d in self._drafts if serves(proposal.domain, d.context.domain) and holds(proposal.when, d))
        found = list(filter(None, (next(examples_in(check, draft), None) for draft in tried)))
        examples = found[:_SHOWN] or list(filter(None, [stock_example(check)]))
        return RuleEffect(
            rule=understood_as(proposal),
            does="flag"
            if check.is_flag or (check.name == "avoid" and not any(e.after is not None for e in found or examples))
            else "fix",
            drafts_changed=len(found),
            examples=examples,
            replaces=[rival.stored.sentence for rival in rivals_of(self._store, proposal, self._reader.at)],
            in_use=in_use,
        )

    @cached_property
    def _drafts(self) -> list[Draft]:
        """As the machine wrote them, the latest first."""
        recent = instances.newest_first(self._store, sys.maxsize, _INSTANCES_READ)
        events = [each.event for each in recent if each.audience != "agent" and each.event.kind != "override"]
        drafts = []
        for event in [e for e in events if e.before and len(e.before.content) <= _LONGEST_DRAFT][:_DRAFTS_TRIED]:
            context = context_of(event.situation, self._reader.at)
            titles = job_titles(self._reader, [person.address for person in context.to[:20]])
            drafts.append(Draft(fields_of(event.before) or {}, replace(context, readers=reader_words(context, titles))))
        return drafts
