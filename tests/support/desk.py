"""The learner and its rules in one process, with no store between them."""

from dataclasses import replace

from athena.checks.builtin import BUILTIN_CHECKS
from athena.checks.describe import sentence, validate
from athena.checks.reading import context_of
from athena.checks.ruleset import RuleSet
from athena.checks.values import CheckSpec, Condition, Definition, Evidence
from athena.evaluation.scoring import Score, Span, with_fixes
from athena.learner.learner import Learner
from athena.learner.sightings import called_name, sighted_in
from athena.learner.trials import instance_of
from athena.model.evidence import Situation

PEOPLE = ["Ada Brandt", "Ravi Menon", "Lucía Ferrer", "Tobias Wren", "Imani Oduya", "Chen Yu", "Greta Lind"]
NEWS = [
    "The crates left our depot this morning.",
    "Finance wants one more signature.",
    "Two drivers are off sick.",
    "Your samples passed every test.",
    "Customs released the container overnight.",
    "Nobody objected to the new layout.",
    "Our printer ran out of labels.",
    "The ferry was held up by fog.",
    "Payroll closes early for the holidays.",
    "Both forklifts need fresh batteries.",
    "An inspector will visit the yard.",
]
START = 1_790_000_000


def news(number):
    return NEWS[number % len(NEWS)]


def mail_to(number, company=None, **facets):
    """The situation of a mail. Each number has another company, unless one is given."""
    name = PEOPLE[number % len(PEOPLE)]
    recipient = {"address": f"p{number}@{company or f'firm{number}'}.example", "name": name}
    return {"domain": "email", "app": "gmail", "from": "noor@home.example", "to": [recipient], "facets": facets}


def deal(**facets):
    return {"domain": "crm.deal_update", "app": "hubspot", "facets": facets}


def written(template, number):
    """A draft for the person with this number: a template, or a mapping of them, with its slots filled."""
    name = PEOPLE[number % len(PEOPLE)]
    slots = {"first": name.split()[0], "last": name.split()[1], "full": name, "company": f"Firm{number}"}
    slots |= {"news": news(number), "other": news(number + 4), "n": 20 + 7 * number}
    slots["day"] = ["Monday", "Friday", "3 June", "Tuesday", "October 12"][number % 5]
    return {name: text.format(**slots) for name, text in as_fields(template).items()}


def as_fields(draft):
    return {"content": draft} if isinstance(draft, str) else dict(draft)


def as_read(situation):
    return Situation.model_validate({"summary": ""} | situation)


def rule(kind, /, *when, domain="email", **params):
    definition = Definition(domain, CheckSpec(kind, 1, params), tuple(Condition(*condition) for condition in when))
    validate(definition)
    return definition


def advise(rules, draft, situation=None, *, builtins=(), called=None, allowed=lambda _: True, **known):
    context = replace(context_of(as_read(situation or mail_to(0)), START, called), **known)
    return RuleSet(rules).advise(context, draft and as_fields(draft), allowed=allowed, builtins=builtins)


def spans(edits):
    return [Span(edit.field, edit.start, edit.end, edit.text) for edit in edits]


def applied(draft, edits):
    result = with_fixes(as_fields(draft), spans(edits))
    return result["content"] if isinstance(draft, str) else result


def fixed_by(rules, draft, situation=None, **options):
    return applied(draft, advise(rules, draft, situation, **options).edits)


def flagged(draft, advice):
    return [as_fields(draft).get(mark.field, "")[mark.start : mark.end] for mark in advice.marks]


class Desk:
    def __init__(self):
        self.learner = Learner()
        self.findings = {}
        self.called = {}
        self.contacts = set()
        self.count = 0

    @property
    def live(self):
        return [f for f in self.findings.values() if f.verdict == "passed" and not f.superseded_by]

    @property
    def sentences(self):
        return sorted(sentence(finding.definition) for finding in self.live)

    def collect(self):
        for finding in self.learner.drain():
            self.findings[finding.definition.key] = finding

    def evidence(self, before, after, situation=None, *, kind=None, thread=None, at=None, **extra):
        context = context_of(as_read(situation or mail_to(self.count)), at or START + 3600 * self.count)
        kind = kind or ("approval" if before == after else "correction")
        name = f"ins{self.count}"
        self.count += 1
        return Evidence(name, kind, thread or name, context, before and as_fields(before), as_fields(after), **extra)

    def send(self, *args, **kwargs):
        evidence = self.evidence(*args, **kwargs)
        self.learner.observe(evidence)
        self.called.update([called] if (called := called_name(evidence)) else [])
        self.contacts.update(person.address for person in evidence.context.to)
        self.collect()
        return evidence

    def teach(self, before, after, times=6, situation=mail_to, **kwargs):
        for _ in range(times):
            self.send(written(before, self.count), written(after, self.count), situation(self.count), **kwargs)
        return self

    def advise(self, draft, situation=None, builtins=(), only=None):
        rules = [finding.definition for finding in self.live if only in (None, finding.definition.key)]
        situation = situation or mail_to(98)
        known = any(person["address"] in self.contacts for person in situation.get("to", ()))
        taste = self.learner.taste
        return advise(rules, draft, situation, builtins=builtins, called=self.called, taste=taste, known=known)

    def fixed(self, draft, situation=None):
        return applied(draft, self.advise(draft, situation).edits)

    def play(self, rows, builtins=BUILTIN_CHECKS):
        score = Score()
        for row in rows:
            situation = {"domain": "email"} | row.situation
            advice = self.advise(row.before, situation, builtins)
            score.count(row, spans(advice.edits), [Span(mark.field, mark.start, mark.end) for mark in advice.marks])
            thread = situation.get("threadId")
            self.send(row.before, row.after, situation, thread=thread, served=frozenset(advice.applicable))
        score.rules = len(self.live)
        return score


def sightings(evidence, applied=()):
    edit = instance_of(evidence)
    return sighted_in(edit, applied, lambda _: True) if edit else []
