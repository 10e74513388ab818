"""A typical model-written mail to strike out, and the other choices of the first run. Its text is model-written too."""

from __future__ import annotations

from athena.checks import describe
from athena.checks.base import Check
from athena.checks.catalogue import compiled
from athena.checks.kinds.cut import Cut
from athena.checks.kinds.dashes import Dashes
from athena.checks.kinds.emoji import Emoji
from athena.checks.kinds.exclamation import Exclamation
from athena.checks.kinds.family import Family
from athena.checks.kinds.flag import Flagged
from athena.checks.kinds.greeting import GreetingForm
from athena.checks.kinds.sign_off import ME, SignOffForm
from athena.checks.spots import COMMITMENTS
from athena.checks.values import Definition
from athena.model.base import Record
from athena.model.rules import NewRule, RuleCheck
from athena.rules.book import rule_book
from athena.rules.opposing import subject_of
from athena.rules.presenting import in_language
from athena.rules.rule import Rule
from athena.store.connection import Store

_MAIL: list[list[str | tuple[str, Check] | tuple[str, Check, str]]] = [
    [
        ("I hope this email finds you well. ", Cut(kind="opening_pleasantry")),
        ("It was a pleasure speaking with you. ", Cut(kind="nice_to_meet")),
        ("I was so impressed by what your team has built. ", Cut(kind="flattery")),
        ("I'm writing to follow up on our conversation.", Cut(kind="announcing")),
    ],
    [
        "The pilot starts on Monday",
        (" — ", Dashes(to=","), ", "),
        "it covers both sites. Our ",
        ("cutting-edge ", Family(family="sales_adjectives")),
        "scheduler connects ",
        ("seamlessly ", Family(family="sales_adverbs")),
        "to your calendar",
        (", ensuring your team never misses a delivery", Family(family="benefit_clauses")),
        ". I ",
        ("just ", Family(family="hedges")),
        "need the signed form",
        ("!", Exclamation(), "."),
        (" 🚀", Emoji()),
    ],
    [
        ("We're thrilled to get started. ", Cut(kind="enthusiasm")),
        ("In short, the pilot is the best way forward. ", Cut(kind="summary")),
        ("Please don't hesitate to reach out if you have any questions. ", Cut(kind="closing_offer")),
        ("I look forward to hearing from you. ", Cut(kind="looking_forward")),
        ("Have a wonderful day.", Cut(kind="closing_wish")),
    ],
]
_GREETINGS = ("Hi {first},", "Hello {first},", "Hey {first},", "Dear {first},", "{first},")
_CLOSINGS = ("Thanks,", "Best,", "Cheers,", "Kind regards,", "Best regards,", "")


class RuleChoice(Record):
    text: str
    write: NewRule | None = None
    """What to pass to `rules.write`. Null for words of the mail that cannot be struck out."""
    rule: str = ""
    instead: str = ""
    """What stands there once it is struck out."""
    in_use: bool = False
    mails: int = 0
    """How many sent mails follow it."""


class FirstRun(Record):
    greetings: list[RuleChoice]
    paragraphs: list[list[RuleChoice]]
    sign_offs: list[RuleChoice]
    commitments: list[RuleChoice]
    from_sent_mail: list[RuleChoice]


def first_run(store: Store, now: float) -> FirstRun:
    book = rule_book(store)
    served = [rule for rule in book.live.values() if rule.standing.serves_at(now)]
    in_use = {rule.stored.key for rule in served}

    def choice(text: str, check: Check, instead: str = "", domain: str = "email", mails: int = 0) -> RuleChoice:
        definition = Definition(domain, check.as_check())
        write = NewRule(domain=domain, check=RuleCheck(kind=check.name, params=dict(definition.check.params)))
        rule = describe.sentence(definition)
        return RuleChoice(
            text=text, write=write, rule=rule, instead=instead, in_use=definition.key in in_use, mails=mails
        )

    return FirstRun(
        greetings=[choice(form.format(first="Alex"), GreetingForm(form=form, language="en")) for form in _GREETINGS],
        paragraphs=[
            [RuleChoice(text=each) if isinstance(each, str) else choice(*each) for each in part] for part in _MAIL
        ],
        sign_offs=[choice(line, SignOffForm(form=f"{line}\n{ME}".strip(), language="en")) for line in _CLOSINGS],
        commitments=[choice(what, Flagged(what=what)) for what in COMMITMENTS],
        from_sent_mail=[
            choice("", compiled(rule.definition.check), domain=rule.stored.domain, mails=rule.finding.support_count)
            for rule in book.all()
            if rule.definition and rule.finding and _is_from_sent_mail(rule, now) and not _is_settled(rule, served)
        ],
    )


def _is_from_sent_mail(rule: Rule, now: float) -> bool:
    """It has support, and no edit has ever tried it."""
    is_waiting = rule.stored.origin == "mined" and not rule.when and rule.standing.status_at(now) == "candidate"
    return (
        is_waiting
        and rule.finding is not None
        and rule.finding.last_tested_at is None
        and rule.finding.support_count > 1
    )


def _is_settled(rule: Rule, served: list[Rule]) -> bool:
    """A rule in use says how to greet, say, so another greeting would be its rival."""
    own = rule.stored.domain, subject_of(rule), in_language(rule)
    return any(
        not other.when and (other.stored.domain, subject_of(other), in_language(other)) == own for other in served
    )
