"""Instances as the timeline and a rule's evidence show them."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from athena.checks.alike import says_the_same
from athena.checks.catalogue import compiled
from athena.checks.reading import evidence_of
from athena.checks.records import is_record_work, label_of
from athena.checks.ruleset import RuleSet
from athena.checks.values import CONTENT, Evidence, Fix, Flag
from athena.evidence.presenting import instance_record
from athena.insight.word_diff import excerpt, pieces_of, shortened
from athena.meaning.sentences import Sentences
from athena.model.base import as_time
from athena.model.insight import Citation, FieldDiff, Moment, MomentInFull, Piece, Quote, RuleLine
from athena.model.refs import instance_ref, rule_ref
from athena.rules.book import rule_book
from athena.rules.citing import is_within_limits
from athena.rules.presenting import is_only_written, support_count, unspoken_limits
from athena.rules.rule import Rule
from athena.rules.taste import stored_taste
from athena.store import timeline
from athena.store.connection import Store
from athena.store.instances import StoredInstance
from athena.text.diff import Change, changes
from athena.text.sentences import sentence_spans
from athena.text.tokens import Text

_CHANGES_SHOWN = 3
_FIELDS_SHOWN = 4
_REACH = 60
_LINE = 300
_WHOLE = 100_000
_MOST_FIELDS = 100


class Lens:
    """Finds the place in an instance that one rule is about."""

    def __init__(self, store: Store, rule: Rule) -> None:
        self._taste = stored_taste(store)
        self._check = rule.definition.check if rule.definition else None
        self._rules = RuleSet([rule.definition] if rule.definition else [])

    def places(self, evidence: Evidence) -> list[tuple[str, int, int]]:
        """The field and range of each fix or flag that the rule would have given."""
        if evidence.before is None:
            return []
        # Today's taste may no longer pick what it picked then.
        for taste in (self._taste, evidence.context.taste):
            context = replace(evidence.context, taste=taste)
            advice = self._rules.advise(context, evidence.before, allowed=bool, builtins=())
            found: list[Fix | Flag] = [*advice.edits, *advice.marks]
            if found:
                return [(each.field, each.start, each.end) for each in found]
        return []

    def finds(self, instance: StoredInstance) -> bool:
        """False for an edit in which the rule's own part cannot be told from the rest."""
        evidence = evidence_of(instance.id, instance.event)
        if not (self._check and evidence.before and evidence.after) or evidence.before == evidence.after:
            return True
        texts = (side.get(CONTENT, "") for side in (evidence.before, evidence.after))
        return bool(self.places(evidence) or self.line_added(*texts))

    def line_added(self, old: str, new: str) -> str:
        """The person's wording of the line that the rule puts in, wherever they put it."""
        line = compiled(self._check).line if self._check else ""
        sent = Sentences(Text(new if line else ""))
        found = (sent.quote(number) for number in range(len(sent)) if says_the_same(line, sent, number))
        return next((each for each in found if each not in old), "")

    def passage(self, text: str) -> str:
        """Of a text with no edit, the lines that show the habit."""
        lines, kind = [line for line in text.split("\n") if line.strip()], self._check and self._check.kind
        return "\n".join(lines[:1] if kind == "greeting" else lines[-2:] if kind == "sign_off" else lines)


def rule_line(store: Store, rule: Rule, now: float) -> RuleLine:
    status = rule.standing.status_at(now)
    return RuleLine(
        ref=rule_ref(rule.id),
        rule=rule.stored.sentence,
        status=status,
        support_count=support_count(store, rule),
        only_written=is_only_written(store, rule),
        limits=unspoken_limits(rule),
    )


def moment(instance: StoredInstance, lens: Lens | None = None) -> Moment:
    evidence = evidence_of(instance.id, instance.event)
    diffs = list(_excerpts(evidence, lens))[:_FIELDS_SHOWN]
    return Moment(**_heading(instance, evidence), diffs=diffs or _opening(evidence, lens))


def moment_in_full(store: Store, instance: StoredInstance, now: float) -> MomentInFull:
    evidence = evidence_of(instance.id, instance.event)
    fields = [(name, old, new) for name, old, new in _fields(evidence) if old or new][:_MOST_FIELDS]
    room = _WHOLE // max(1, sum(len(old) + len(new) > _LINE for _, old, new in fields))
    book = rule_book(store)
    return MomentInFull(
        **_heading(instance, evidence),
        diffs=[_diff(name, shortened(pieces_of(old, new, changes(old, new)), room)) for name, old, new in fields],
        sender=evidence.context.sender,
        to=[recipient.address for recipient in evidence.context.to[:_MOST_FIELDS]],
        app=evidence.context.app,
        probe_answers=instance_record(store, instance).probe_answers,
        rules=[
            Citation(**dict(rule_line(store, rule, now)), against=role == "counter")
            for rule_id, role in timeline.citing_rules(store, instance.id).items()
            if (rule := book.get(rule_id)) and rule.standing.status != "retired"
            if role != "origin" or is_within_limits(store, rule, instance.id)
        ],
    )


def quote(instance: StoredInstance, lens: Lens) -> Quote:
    """Both sides of the edit that the rule is about, exactly as they were written."""
    shown = moment(instance, lens)
    pieces = shown.diffs[0].pieces if shown.diffs else []
    pieces = pieces[: next((index for index, piece in enumerate(pieces) if piece.kind == "gap"), len(pieces))]
    pieces = _within_sentences(pieces)
    before, after = ("".join(p.text for p in pieces if p.kind != other).strip() for other in ("added", "dropped"))
    edited = None if before == after else before
    return Quote(ref=shown.ref, observed_at=shown.observed_at, before=edited, after=after, pieces=pieces)


def _within_sentences(pieces: list[Piece]) -> list[Piece]:
    """Leaves out the sentences before and after those that were edited."""
    if len(pieces) < 2:
        return pieces
    first, *middle, last = pieces
    start, end = len(first.text), sum(len(piece.text) for piece in (first, *middle) if piece.kind != "added")
    spans = sentence_spans("".join(piece.text for piece in pieces if piece.kind != "added"))
    if first.kind == "same":
        first = Piece(kind="same", text=first.text[next((a for a, b in spans if b >= start), start) :])
    if last.kind == "same":
        last = Piece(kind="same", text=last.text[: max((b - end for a, b in spans if a <= end < b), default=0)])
    return [piece for piece in (first, *middle, last) if piece.text]


def _heading(instance: StoredInstance, evidence: Evidence) -> dict[str, Any]:
    return {
        "ref": instance_ref(instance.id),
        "kind": evidence.kind,
        "observed_at": as_time(instance.observed_at),
        "summary": instance.event.situation.summary[:_LINE],
        "domain": evidence.context.domain,
        "subject": (evidence.after or evidence.before or {}).get("subject", "")[:_LINE] or None,
        "record_name": _record_name(evidence)[:_LINE] or None,
        "reported_by": instance.audience,
    }


def _record_name(evidence: Evidence) -> str:
    if not is_record_work(evidence.context.domain):
        return ""
    fields = evidence.after or evidence.before or {}
    person = f"{fields.get('firstname', '')} {fields.get('lastname', '')}".strip()
    return fields.get("dealname") or person or fields.get("name", "")


def _diff(name: str, pieces: list[Piece]) -> FieldDiff:
    return FieldDiff(field=name, label=None if name in (CONTENT, "subject", "cc") else label_of(name), pieces=pieces)


def _fields(evidence: Evidence) -> list[tuple[str, str, str]]:
    """Each field before and after, the body last. With only one side, nothing has changed."""
    before, after = evidence.before or evidence.after or {}, evidence.after or evidence.before or {}
    names = sorted({*before, *after}, key=lambda name: (name == CONTENT, name != "subject", name))
    return [(name, before.get(name, ""), after.get(name, "")) for name in names]


def _excerpts(evidence: Evidence, lens: Lens | None) -> Iterator[FieldDiff]:
    places = lens.places(evidence) if lens else []
    for name, old, new in _fields(evidence):
        found = changes(old, new) if old != new else []
        spans = [(start, end) for field, start, end in places if field == name]
        shown = [c for c in found if not places or any(_is_at(c, old, *span) for span in spans)]
        if line := lens and lens.line_added(old, new):
            gone = [Piece(kind="dropped", text=old[start:end]) for start, end in spans[:1] if old[start:end] not in new]
            yield _diff(name, shortened([*gone, Piece(kind="added", text=line)], 2 * _LINE))
        elif shown:
            yield _diff(name, excerpt(old, new, shown[:_CHANGES_SHOWN], found, _REACH))
        elif spans:
            # A counterexample: the person left the place as it was.
            start, end = spans[0]
            around = [old[a:b] for a, b in sentence_spans(old) if (a < end and start < b) or start == end in (a, b)]
            yield _diff(name, shortened([Piece(kind="same", text=" ".join(around) or old)], _LINE))


def _is_at(change: Change, old: str, start: int, end: int) -> bool:
    """A change of other words that only borders on the place is another edit."""
    if start == end or change.start == change.end:
        return change.start <= end and start <= change.end
    return bool(old[max(start, change.start) : min(end, change.end)].strip()) or not old[start:end].strip()


def _opening(evidence: Evidence, lens: Lens | None) -> list[FieldDiff]:
    texts = [(name, lens.passage(new) if lens else new) for name, _, new in _fields(evidence) if new]
    return [_diff(name, shortened([Piece(kind="same", text=text)], _LINE)) for name, text in texts[-1:]]
