"""The person's rules as a style guide: for an agent, a model that rewrites, or a chat's standing instructions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import groupby

from athena.briefs.advising import covers
from athena.briefs.examples import RuleExample, examples_in, stock_example
from athena.checks import describe
from athena.checks.base import Check, quoted
from athena.checks.catalogue import compiled
from athena.checks.draft import Draft
from athena.checks.values import CONTENT, Context, digest
from athena.model.base import Record
from athena.rules import presenting
from athena.rules.book import rule_book
from athena.rules.opposing import opposed, subject_of
from athena.rules.rule import Rule, names_its_audience
from athena.rules.sharing import Sharing
from athena.store import twins
from athena.store.connection import Store
from athena.text.splice import capitalised

_MOST_RULES = 60
_PREAMBLE = (
    "These are my writing preferences. They replace any earlier writing preferences that I gave you. "
    "Follow them in everything that you draft for me."
)
_ADVICE, _FIELDS = "In general", "Fields"
_SECTIONS = {
    "Figures and promises": "limit flag",
    _ADVICE: "",
    "Opening": "greeting surplus",
    "What to leave out": "cut like clause drop brackets",
    "Wording": "swap family term replace rephrase reword avoid contractions acronym",
    "Dates and figures": "date_order clock thousands whole_sums tag mask",
    "Punctuation and layout": "dashes serial_comma exclamation ending emoji bold bullets steps",
    "Length": "length at_most",
    "What to add": "add line",
    "Closing": "sign_off",
    _FIELDS: "",
}
"""What costs most when it is wrong comes first. The rest is in the order of a mail."""
_SECTION_OF = {kind: section for section, kinds in _SECTIONS.items() for kind in kinds.split()}


class Style(Record):
    text: str
    fingerprint: str
    """Changes when the text does, so that a copy can be told to be out of date."""
    rules: int


def style_of(store: Store, domain: str | None, now: float) -> Style:
    """Leaves out rules for one contact or company: the text is pasted into someone else's service."""
    served = [
        rule
        for rule in rule_book(store).live.values()
        if rule.standing.serves_at(now)
        and not any(map(names_its_audience, rule.when))
        and (domain is None or covers(rule.stored.domain, domain))
    ]
    surest = sorted(served, key=lambda rule: (-rule.confidence, rule.id))[:_MOST_RULES]
    text = f"{_PREAMBLE}\n\n{style_guide(store, surest, now)}" if surest else ""
    return Style(text=text, fingerprint=digest(text), rules=len(surest))


def style_guide(store: Store, rules: Iterable[Rule], at: float) -> str:
    """In Markdown. Beside the rules themselves, it holds only reasons and examples that agents may see."""
    sharing = Sharing(store, at)
    shown = {rule.id: sharing.shown("agent", rule) for rule in rules}
    ordered = sorted(shown.values(), key=lambda rule: (rule.stored.domain, rule.id))
    blocks = []
    for domain, of_domain in groupby(ordered, lambda rule: rule.stored.domain):
        blocks.append(f"# In {domain.replace('.', ' ').replace('_', ' ').replace('crm', 'CRM')}")
        blocks += _sections(store, sharing, list(of_domain))
    return "\n\n".join(blocks)


def _sections(store: Store, sharing: Sharing, rules: list[Rule]) -> Iterator[str]:
    pairs = opposed(rules)
    undecided = {rule.id for pair in pairs for rule in pair}
    subjects: defaultdict[Hashable, list[Rule]] = defaultdict(list)
    for rule in sorted(rules, key=_breadth):
        if rule.id not in undecided:
            subjects[subject_of(rule), presenting.in_language(rule)].append(rule)
    for section in _SECTIONS:
        groups = [group for group in subjects.values() if _section_of(group[0]) == section]
        if lines := [line for group in groups for line in _entry(store, sharing, group)]:
            yield "\n".join([f"## {section}", *lines])
    if pairs:
        choices = (f"- Either {quoted(one.stored.sentence)} or {quoted(other.stored.sentence)}" for one, other in pairs)
        yield "\n".join(["## Not decided: ask before following either", *choices])


def _breadth(rule: Rule) -> tuple[int, bool]:
    """The widest first."""
    return sum(not c.negated for c in rule.when), bool(rule.definition and compiled(rule.definition.check).wider)


def _section_of(rule: Rule) -> str:
    if rule.definition is None:
        return _ADVICE
    check = compiled(rule.definition.check)
    return _SECTION_OF.get(check.name, _FIELDS) if check.field == CONTENT else _FIELDS


def _entry(store: Store, sharing: Sharing, group: list[Rule]) -> Iterator[str]:
    """One subject: its general rule, and below that the exceptions."""
    has_general = _breadth(group[0]) == (0, False)
    seen: list[Check] = []
    for rule in group:
        check = compiled(rule.definition.check) if rule.definition else None
        if has_general and check and seen and check.agrees(seen[0]) and not check.is_flag and not group[0].when:
            continue
        lead = "  - Exception: " if has_general and seen and _breadth(rule) != (0, False) else "- "
        why = "".join(f" Why: {goal}" for goal in sharing.stated("agent", rule, "goal")[-1:])
        example = (_shared_example(store, rule, check) or stock_example(check)) if check else None
        yield lead + " ".join(f"{_worded(rule, check)}{why}{_shown(example)}".split())
        seen += [check] if check else []


def _worded(rule: Rule, check: Check | None) -> str:
    """The person's own words may be a mere note, such as "Hi for procurement", or leave out the conditions."""
    own = capitalised(rule.stored.sentence.strip())
    own += "." * (own[-1] not in ".!?。")
    if check is None or rule.definition is None or (rule.ruling and rule.ruling.detail.get("edited") and not rule.when):
        return own + presenting.limits_in_sentences(rule)
    exact = describe.sentence(rule.definition)
    if exact == own:
        return f"{exact[:-1]}{presenting.in_language(rule)}."
    return own if check.name == "flag" and not rule.when else f"{exact} In my words: {own}"


def _shared_example(store: Store, rule: Rule, check: Check) -> RuleExample | None:
    drafts = (text.partition("## Before\n\n")[2].partition("\n\n## After")[0] for text in twins.behind(store, rule.id))
    found = (
        each for text in drafts for each in examples_in(check, Draft({CONTENT: text}, Context(rule.stored.domain)))
    )
    return next(found, None)


def _shown(example: RuleExample | None) -> str:
    if example is None:
        return ""
    if example.after is None:
        return f" Not: {quoted(example.before)}"
    return f" Before: {quoted(example.before)} After: {quoted(example.after) if example.after else 'nothing'}"
