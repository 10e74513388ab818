"""The owner's decisions on rules. Each is appended, logged, and can be undone."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from athena.model.base import Audience, Visibility
from athena.model.errors import AthenaError
from athena.model.refs import rule_ref
from athena.rules import lifecycle
from athena.rules.book import rule_book
from athena.rules.groups import BESIDE, standing_beside
from athena.rules.lifecycle import Action
from athena.rules.proposing import Proposal, propose
from athena.rules.rule import Rule, figures_of
from athena.store import audit, learning_log
from athena.store import rules as stored_rules
from athena.store.connection import Store

DECIDED_SINCE = "Something else was decided about this since, so nothing was undone."


def is_same_moment(stored: float, given: float) -> bool:
    """Times are sent to the microsecond."""
    return abs(stored - given) < 1e-5


@dataclass
class Decider:
    """Makes decisions in one act. `instance_id` ties their words to an instance, so that they are erased with it."""

    store: Store
    by: Audience
    at: float
    instance_id: str | None = None
    made: list[tuple[str, int]] = field(default_factory=list)
    """The rule id and number of each decision so far, as `undo` takes them."""

    def approve(self, rule: Rule, note: str | None = None, seen: Mapping[str, Any] | None = None) -> None:
        """Also confirms a stale rule, and brings back a retired one. `seen` is what an earlier approval overruled."""
        if rule.definition and rule.standing.status in ("candidate", "retired"):
            evidence = stored_rules.supporting(self.store, rule.id)
            learning_log.track(self.store, rule.id, evidence[:1])
        displaced = self._withdraw_other_versions(rule)
        self._decide(rule, "approve", note, **(seen or lifecycle.seen_when_approving(rule.finding)), **displaced)

    def reject(self, rule: Rule, note: str | None = None, beside: Sequence[str] = ()) -> None:
        """`beside` is what an earlier rejection of a group kept."""
        self._decide(rule, "reject", note, **self._beside(rule, beside))

    def withdraw(self, rule: Rule) -> None:
        """Retires a rule without holding anything against it."""
        self._decide(rule, "withdraw")

    def doubt(self, rule: Rule) -> None:
        self._decide(rule, "doubt")

    def move(self, rule: Rule, zone: Visibility) -> None:
        if zone == "user_private_raw":
            raise AthenaError("bad_request", "A rule's zone is user_private, derived or workspace.")
        self._decide(rule, "zone", visibility=zone)

    def annotate(self, rule: Rule, what: Literal["goal", "cue", "expectancy"], words: str) -> None:
        self._decide(rule, what, words)

    def supersede(
        self,
        rule: Rule,
        proposal: Proposal,
        evidence: Collection[str] = (),
        note: str | None = None,
        seen: Mapping[str, Any] | None = None,
        beside: Sequence[str] = (),
    ) -> Rule:
        """Retires a rule for a reworded, narrower or wider one, which is approved and keeps its zone and reasons."""
        if rule.ruling and rule.ruling.action == "supersede":
            # Or it would have two successors, as when it is changed again from a page that is out of date.
            self.undo(rule.id, rule.ruling.seq)
            rule = rule_book(self.store).require(rule.id)
        reworded = proposal.build("person", self.at).key == rule.stored.key
        cited = evidence or stored_rules.supporting(self.store, rule.id)
        successor = (
            self._reword(rule, proposal)
            if reworded
            else propose(self.store, proposal, "person", cited, self.at, on_word=True)
        )
        if proposal.sentence not in (None, successor.stored.sentence):
            # The rule was known under these conditions already, in other words.
            known, successor = successor, self._reword(successor, proposal)
            self._decide(known, "supersede", by=successor.id, narrowed=False)
        narrowed = not reworded and set(rule.when) < set(successor.when)
        kept = self._beside(rule, beside) if narrowed else {}
        self._decide(rule, "supersede", note, by=successor.id, narrowed=narrowed, **kept)
        seen = seen or lifecycle.seen_when_approving(successor.finding)
        self._decide(successor, "approve", note, edited=True, replaces=rule.id, **seen)
        stored_rules.inherit_decisions(self.store, rule.id, successor.id, [d.seq for d in rule.decisions])
        return rule_book(self.store).require(successor.id)

    def undo(self, rule_id: str, seq: int) -> None:
        """Takes back one decision. Does nothing if it is no longer in force."""
        rule = rule_book(self.store).get(rule_id)
        decision = rule and next((decision for decision in rule.decisions if decision.seq == seq), None)
        if not rule or not decision:
            return
        self._decide(rule, "undo", seq=seq)
        if decision.action == "supersede":
            self._withdraw_other_versions(rule)
        for displaced in decision.detail.get("displaced", ()):
            self.undo(*displaced)

    def undo_ruling(self, rule: Rule, made_at: float | None = None) -> None:
        """With `made_at`, only the ruling of that moment, so that a late Undo does not take back another."""
        if made_at is not None and not (rule.ruling and is_same_moment(rule.ruling.at, made_at)):
            raise AthenaError("conflict", DECIDED_SINCE)
        if rule.ruling is None:
            raise AthenaError("conflict", "No approval, rejection or replacement of this rule is in force.")
        self.undo(rule.id, rule.ruling.seq)
        if (back := rule_book(self.store).require(rule.id)).standing.status != "retired":
            self._withdraw_other_versions(back)

    def _withdraw_other_versions(self, rule: Rule) -> dict[str, list[tuple[str, int]]]:
        """Of a rule and its rewordings and narrowings, only one is in use. Gives what `undo` needs to restore them."""
        book, versions, first = rule_book(self.store), {rule.id: rule}, len(self.made)
        unread = [rule]
        while unread:
            for decision in unread.pop().decisions:
                other = book.get(decision.detail.get("by" if decision.action == "supersede" else "replaces", ""))
                if other and other.id not in versions:
                    unread.append(versions.setdefault(other.id, other))
        for other in versions.values():
            if other is not rule and other.standing.status != "retired":
                self.withdraw(other)
        return {"displaced": self.made[first:]} if self.made[first:] else {}

    def _beside(self, rule: Rule, known: Sequence[str]) -> dict[str, list[str]]:
        return {BESIDE: list(known)} if known else standing_beside(rule, rule_book(self.store).live.values())

    def _reword(self, rule: Rule, proposal: Proposal) -> Rule:
        """The key stays, so the new wording takes over the evidence and figures."""
        stored = proposal.build("person", self.at)
        stored_rules.add(self.store, stored, stored_rules.cited(self.store, rule.id), on_word=True)
        stored_rules.save_figures(self.store, stored.id, figures_of(rule.finding) if rule.finding else None)
        return rule_book(self.store).require(stored.id)

    def _decide(self, rule: Rule, action: Action, words: str | None = None, **detail: object) -> None:
        holder = self.instance_id if words else None
        self.made.append(
            (rule.id, stored_rules.add_decision(self.store, rule.id, action, self.at, words, holder, detail))
        )
        status = rule_book(self.store).require(rule.id).standing.status_at(self.at)
        shown = {name: detail[name] for name in ("visibility", "by") if name in detail}
        audit.add(self.store, self.by, f"rule.{action}", rule_ref(rule.id), status=status, **shown)
