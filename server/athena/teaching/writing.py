"""Turns the owner's words into rules that are in use at once."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from athena.checks import describe
from athena.checks.conditions import MOST_CONDITIONS
from athena.checks.readers import READER, ROLES
from athena.checks.reading import check_of, conditions_of
from athena.checks.records import is_record_work
from athena.checks.values import Condition, Definition
from athena.evidence.recording import record
from athena.knowledge.parties import called, pinned
from athena.model.base import as_time, new_id
from athena.model.errors import AthenaError
from athena.model.evidence import Artifact, Event, Situation
from athena.model.rules import NewRule
from athena.plain import properties
from athena.plain.said import Said
from athena.plain.understanding import understand
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.lifecycle import TYPED_AT, seen_when_approving
from athena.rules.opposing import are_rivals
from athena.rules.proposing import Proposal, propose
from athena.rules.rule import Rule
from athena.store.connection import Store
from athena.teaching.properties import known_properties

CANNOT_CHECK = "Athena cannot check this, so it gives no fix. It shows as a reminder, and agents get it once shared."
_NAME_A_PROPERTY = (
    "It can check rules like these: Keep Amount to at least 500. Set Priority to “High”. "
    "It knows a property of your own once you have edited it."
)


@dataclass(frozen=True)
class Reading:
    proposals: list[Proposal]
    notes: list[str]
    """What Athena cannot do of it, for the owner."""


def read(store: Store, new: NewRule) -> Reading:
    """Words that come to one rule stay its sentence. Several rules are each worded by Athena."""
    when = pinned(store, conditions_of(new.when))
    as_given = Proposal(new.domain, check_of(new.check) if new.check else None, when, new.rule)
    if new.check or not new.rule:
        return Reading([as_given], [])
    hints = [_NAME_A_PROPERTY] * is_record_work(new.domain)
    if hints and (named := properties.read(new.rule, known_properties(store, new.domain))):
        limits = tuple(dict.fromkeys((*when, *named.when)))
        if not named.checks or len(limits) > MOST_CONDITIONS:
            return Reading([_as_known(store, as_given)], [CANNOT_CHECK, *hints])
        sentence = new.rule if len(named.checks) == 1 else None
        return Reading([Proposal(new.domain, check.as_check(), limits, sentence) for check in named.checks], [])
    understood = understand(_with_its_reader(store, new.rule), new.domain, when)
    definitions = [replace(each, when=tuple(_known(store, c) for c in each.when)) for each in understood.definitions]
    notes = [f"Athena cannot tell “{limit}”, so it changes nothing by itself." for limit in understood.untold]
    if not definitions:
        return Reading([_as_known(store, as_given)], [*notes, CANNOT_CHECK, *hints])
    notes += [f"This is for text, and changes no property. {hint}" for hint in hints]
    notes += [
        f"Athena knows “{word}” by that word in a recipient's address, name or job title."
        for word in dict.fromkeys(c.value for each in definitions for c in each.when if c.on == READER)
    ]
    if len(definitions) == 1 and len(understood.advice) <= len(understood.untold):
        return Reading([replace(Proposal.of(definitions[0]), sentence=new.rule)], notes)
    advice = [_as_known(store, replace(as_given, sentence=part)) for part in understood.advice]
    notes += [f"“{part}”: {CANNOT_CHECK}" for part in understood.advice if not understood.untold]
    return Reading([*map(Proposal.of, definitions), *advice], notes)


def _with_its_reader(store: Store, words: str) -> str:
    """Only the store can tell the reader in "Acme: no discounts" from the label in "Tone: warm"."""
    label, colon, rest = words.partition(": ")
    is_known = colon and len(label) <= 40 and any(called(store, kind, label.lower()) for kind in ("org", "person"))
    return f"For {label.title()}, {rest}" if is_known else words


def _as_known(store: Store, advice: Proposal) -> Proposal:
    """Advice that was typed before, but for its punctuation and courtesies, keeps its first wording."""
    words = _gist(advice.sentence or "")
    for known in (rule.stored for rule in rule_book(store).live.values() if not rule.stored.check):
        worded = replace(advice, sentence=known.sentence)
        if words and _gist(known.sentence) == words and worded.build("person", 0).key == known.key:
            return worded
    return advice


def _gist(sentence: str) -> list[str]:
    return re.findall(
        r"[\w%$€£]+", Said.typed(sentence).bare.text.casefold().replace("do not", "dont").replace("'", "")
    )


def _known(store: Store, condition: Condition) -> Condition:
    """A reader who is one known company or person becomes their domain or address."""
    if condition.on != READER or condition.value in ROLES:
        return condition
    found = [Condition("company", key, condition.negated) for key in called(store, "org", condition.value)]
    found += [Condition("recipient", key, condition.negated) for key in called(store, "person", condition.value)]
    return found[0] if len(found) == 1 else condition


def understood_as(proposal: Proposal) -> str:
    if proposal.check is None:
        return proposal.sentence or ""
    return describe.sentence(Definition(proposal.domain, proposal.check, proposal.when))


def rivals_of(store: Store, proposal: Proposal, at: float) -> list[Rule]:
    """The served rules that would cancel it."""
    if proposal.check is None:
        return []
    definition = Definition(proposal.domain, proposal.check, proposal.when)
    served = (rule for rule in rule_book(store).live.values() if rule.standing.serves_at(at))
    return [rule for rule in served if rule.definition and are_rivals(rule.definition, definition)]


def note_of(decider: Decider, domain: str, words: str) -> str:
    """Keeps the owner's words as evidence, and gives the instance's id."""
    note = Event(
        event_id=new_id("note"),
        sensor_id="sen_owner",
        emitted_at=as_time(decider.at),
        kind="manual_note",
        situation=Situation(summary="A rule that you wrote", domain=domain),
        after=Artifact(content=words),
    )
    instance_id = record(decider.store, note, decider.by, decider.at).instance_id
    if instance_id is None:
        raise AthenaError("conflict", "That rule holds a word that your settings exclude from capture.")
    return instance_id


def put_to_use(decider: Decider, proposal: Proposal, instance_id: str, *, replacing: bool) -> tuple[Rule, list[Rule]]:
    """Gives the rule, and the rivals that it retired. Without `replacing`, those of the owner's own stay."""
    rivals = [r for r in rivals_of(decider.store, proposal, decider.at) if replacing or r.stored.origin == "mined"]
    rule = propose(decider.store, proposal, "person", [instance_id], decider.at)
    decider.approve(rule, seen={**seen_when_approving(rule.finding), TYPED_AT: new_id("ins")})
    for rival in rivals:
        decider.withdraw(rival)
    return rule, rivals
