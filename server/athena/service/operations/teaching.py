"""Rules that the owner types, pastes or ticks."""

from __future__ import annotations

from athena.model.base import Domain, Line, Nothing, Prose, Record
from athena.model.errors import AthenaError
from athena.model.rules import Hypothesis, NewRule
from athena.plain.guides import instructions_in
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.presenting import hypothesis
from athena.service.table import OWNER, Call, operation
from athena.teaching import writing
from athena.teaching.first_run import FirstRun, first_run
from athena.teaching.previews import Previewer, RuleOffer

_MOST_OFFERS = 150


class Writing(NewRule):
    replace: bool = False
    """Retire the owner's own rules that say otherwise. Without it, the pair goes to the inbox."""
    share: bool = False
    """Let agents see it."""


class Previewing(NewRule):
    revising: Line | None = None
    """The ref of a rule: shows what `rules.revise` would make of it with these words."""


class Written(Hypothesis):
    also: list[Hypothesis]
    """The other rules that the same words came to."""
    notes: list[str]


class PastedStyle(Record):
    text: Prose
    domain: Domain = "email"


class Offers(Record):
    offers: list[RuleOffer]
    left_out: int = 0


@operation("rules.write", OWNER, "changes")
def write(call: Call, params: Writing) -> Written:
    """Adds a rule of the owner's own, approved. Words that Athena understands get a check; `notes` say what cannot."""
    reading, decider = writing.read(call.store, params), Decider(call.store, call.audience, call.now)
    sentences = [proposal.build("person", call.now).sentence for proposal in reading.proposals]
    note = writing.note_of(decider, params.domain, params.rule or sentences[0])
    rules, notes = [], list(reading.notes)
    for proposal in reading.proposals:
        rule, replaced = writing.put_to_use(decider, proposal, note, replacing=params.replace)
        if params.share and rule.stored.quotes_mail and not any(each.action == "zone" for each in rule.decisions):
            decider.move(rule, "derived")
        rules.append(rule)
        notes += [f"It replaces: {rival.stored.sentence}" for rival in replaced]
        rivals = writing.rivals_of(call.store, proposal, call.now)
        notes += [f"It contradicts “{rival.stored.sentence}”. Choose between them in the inbox." for rival in rivals]
    first, *others = (hypothesis(call.store, rule_book(call.store).require(rule.id), call.now) for rule in rules)
    return Written(**dict(first), also=others, notes=notes)


@operation("rules.preview", OWNER, "reads")
def preview(call: Call, params: Previewing) -> RuleOffer:
    """What `rules.write` would make of some words, and what that would have changed in recent drafts."""
    previewer, new = Previewer(call.reader()), NewRule(**{name: getattr(params, name) for name in NewRule.model_fields})
    return (
        previewer.rewording(rule_book(call.store).named(params.revising), new)
        if params.revising
        else previewer.offer(new)
    )


@operation("rules.extract", OWNER, "reads")
def extract(call: Call, params: PastedStyle) -> Offers:
    """The rules in pasted custom instructions or a style guide, each previewed. Nothing is stored."""
    found = instructions_in(params.text)
    if not found:
        raise AthenaError("bad_request", "That text has no instruction about writing, such as “Never use emoji”.")
    previewer = Previewer(call.reader())
    offers = [previewer.offer(NewRule(rule=words, domain=params.domain)) for words in found[:_MOST_OFFERS]]
    return Offers(offers=offers, left_out=len(found) - len(offers))


@operation("rules.choices", OWNER, "reads")
def choices(call: Call, params: Nothing) -> FirstRun:
    """Rules to pick from: in a typical model-written mail, about commitments, and from the habits of sent mail."""
    return first_run(call.store, call.now)
