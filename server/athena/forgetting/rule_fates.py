"""Which rules go with an erasure, which stay, and which stay in another form."""

from __future__ import annotations

import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import cast

from athena.checks import describe
from athena.checks.catalogue import compiled
from athena.checks.draft import Revision
from athena.checks.kinds.clause import LikeClause
from athena.checks.kinds.like import Like
from athena.checks.quoting import quotations, words_in
from athena.checks.reading import evidence_of
from athena.checks.values import CheckSpec, Definition
from athena.forgetting.searching import Selection, Steps
from athena.knowledge.lanes import text_of_instance
from athena.knowledge.words import tokens_of
from athena.privacy.folding import fold
from athena.privacy.matching import matches_any
from athena.rules.book import rule_book
from athena.rules.groups import example_of, is_a_group
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.rules.taste import stored_taste
from athena.store import erasure, instances, rules, search
from athena.store.connection import Store

_WORDS_OF_A_QUOTATION, _EDITS_SEARCHED_FOR_A_NAME = 5, 20
_QUOTED = re.compile(r"“([^“”]{3,400})”")
_NAME_OR_FIGURE = re.compile(r"(?<=[^.!?:\s] )(?:[A-Z][^\W\d_]{2,}|\d{3,})")


@dataclass
class RuleFates:
    going: dict[str, Rule] = field(default_factory=dict)
    """By id. With them are those that have an heir."""
    heirs: dict[str, Proposal] = field(default_factory=dict)
    """By the id of the rule that each takes over from."""
    may_return: set[str] = field(default_factory=set)
    """Those that go only for the mail behind them. What the owner decided holds if they are learned again."""
    outliving: dict[str, Rule] = field(default_factory=dict)
    """Those that stay, and lose some evidence."""
    notes: set[str] = field(default_factory=set)
    """The instances that hold the words of written rules that go."""


class Judge:
    def __init__(self, store: Store, selection: Selection, words: Collection[str], *, has_expired: bool) -> None:
        """`words` are all that the erased instances hold."""
        self._store, self._selection, self._words, self._has_expired = store, selection, words, has_expired
        self._erased = selection.instances
        self._citing = set(rules.citing(store, self._erased))
        self._notes = set(erasure.written_rules_notes(store, agents_too=True))
        tied = erasure.decisions_made_on(store, self._erased)
        self._lost_decisions = set() if has_expired else {seq for seq, action in tied if action in erasure.REASONS}
        self._strangers = set() if has_expired else erasure.aliases_of_objects(store, selection.rows["objects"])
        self._new_names: dict[str, CheckSpec | None] = {}
        self.fates = RuleFates()

    def judge(self) -> Steps:
        everything = rule_book(self._store).all()
        for rule in everything:
            self._judge(rule)
            yield
        self._take_notes(everything)

    def _judge(self, rule: Rule) -> None:
        fates = self.fates
        if rule.id in self._selection.rule_ids:
            fates.going[rule.id] = rule
        elif self._must_be_renamed(rule):
            self._rename(rule)
        elif self._names_it(rule):
            fates.going[rule.id] = rule
            if heir := self._heir_of(rule):
                fates.heirs[rule.id] = heir
        elif rule.id in self._citing:
            self._judge_by_evidence(rule)
        elif self._has_borrowed_words(rule):
            fates.going[rule.id] = rule
            fates.may_return.add(rule.id)

    def _must_be_renamed(self, rule: Rule) -> bool:
        """The owner decided on a group, and not on the sentence that it happens to be named after."""
        if self._has_expired or not (rule.definition and rule.is_decided) or any(self._limits_naming_it(rule)):
            return False
        if not is_a_group(rule):
            return False
        is_mined = any(each.stored.origin == "mined" for each in rule_book(self._store).variants(rule.definition))
        return is_mined and (self._is_named(_params(rule)) or self._quotes_only_erased(rule))

    def _rename(self, rule: Rule) -> None:
        self.fates.going[rule.id] = rule
        if rule.family not in self._new_names:
            self._new_names[rule.family] = self._new_name(rule)
        if check := self._new_names[rule.family]:
            wording = _wording(rule)
            repeats_the_name = words_in(example_of(rule)) <= words_in(wording or "")
            kept_wording = None if repeats_the_name or self._is_named(wording) else wording
            self.fates.heirs[rule.id] = Proposal(rule.stored.domain, check, rule.when, kept_wording)
        else:
            self.fates.may_return.add(rule.id)

    def _new_name(self, rule: Rule) -> CheckSpec | None:
        assert rule.definition
        group, book = cast("Like | LikeClause", compiled(rule.definition.check)), rule_book(self._store)
        cited = (rules.cited(self._store, each.id) for each in book.variants(rule.definition))
        left = sorted({each for ids in cited for each in (*ids["support"], *ids["kept"])} - self._erased)
        found = filter(None, (instances.get(self._store, each) for each in left[-_EDITS_SEARCHED_FOR_A_NAME:]))
        edits = [evidence_of(instance.id, instance.event) for instance in found]
        revisions = [Revision(each.before, each.after, each.context) for each in edits if each.before and each.after]
        renamed = group.renamed(revisions, stored_taste(self._store).examples)
        checks = (other.as_check() for other in renamed if not self._is_named(other.like))
        return next((check for check in checks if not book.variants(Definition(rule.stored.domain, check))), None)

    def _judge_by_evidence(self, rule: Rule) -> None:
        cited = rules.cited(self._store, rule.id)
        lost_origins, is_decided = self._erased.intersection(cited["origin"]), self._is_decided(rule)
        has_lost_its_note = not lost_origins.isdisjoint(self._notes)
        if self._has_expired:
            stays = self._has_evidence(rule) or is_decided or rule.stored.origin in ("person", "team")
        elif has_lost_its_note:
            # One note may give several rules, of which not all hold the words that are forgotten.
            stays = is_decided and self._selection.matcher is not None
        elif is_decided:
            has_own_edits = not self._erased.issuperset(cited["support"])
            stays = (has_own_edits or not self._quotes_only_erased(rule)) and not self._repeats(rule, lost_origins)
        else:
            # A sentence that was written from some mail may hold anything of it.
            is_written_from_it = bool(lost_origins and _wording(rule))
            stays = self._has_evidence(rule) and not is_written_from_it and not self._quotes_only_erased(rule)
        (self.fates.outliving if stays else self.fates.going)[rule.id] = rule
        if not (stays or has_lost_its_note):
            self.fates.may_return.add(rule.id)

    def _is_decided(self, rule: Rule) -> bool:
        return any(each.action != "revive" and each.seq not in self._lost_decisions for each in rule.decisions)

    def _is_named(self, value: object) -> bool:
        matcher = self._selection.matcher
        return matcher is not None and matches_any(matcher, value)

    def _limits_naming_it(self, rule: Rule) -> list[bool]:
        """For each condition. One that was only mined also goes when all the mail of its person or company has."""
        is_mined = rule.stored.origin == "mined" and not rule.is_decided
        return [self._is_named(each.value) or (is_mined and each.value in self._strangers) for each in rule.when]

    def _names_it(self, rule: Rule) -> bool:
        if any(self._limits_naming_it(rule)):
            return True
        return self._selection.matcher is not None and self._is_named([_params(rule), _wording(rule)])

    def _heir_of(self, rule: Rule) -> Proposal | None:
        """The same rule without the exception, or the rewording, that names what is forgotten."""
        named = self._limits_naming_it(rule)
        is_limited_to_it = any(is_named and not each.negated for each, is_named in zip(rule.when, named, strict=True))
        if is_limited_to_it or self._is_named(_params(rule)) or self._is_replaced(rule):
            return None
        wording = _wording(rule)
        kept_wording = None if self._is_named(wording) else wording
        if any(named):
            is_wanted = rule.standing.status != "retired" and (rule.is_approved or self._has_evidence(rule))
        else:
            is_wanted = any(
                other.stored.key == rule.stored.key and not self._names_it(other)
                for other in rule_book(self._store).all()
            )
        if not is_wanted or not (rule.definition or kept_wording):
            return None
        when = tuple(each for each, is_named in zip(rule.when, named, strict=True) if not is_named)
        return Proposal(rule.stored.domain, rule.definition.check if rule.definition else None, when, kept_wording)

    def _is_replaced(self, rule: Rule) -> bool:
        return rule.ruling is not None and rule.ruling.action == "supersede"

    def _has_evidence(self, rule: Rule) -> bool:
        cited = rules.cited(self._store, rule.id)
        return not self._erased.issuperset([*cited["origin"], *cited["support"], *cited["kept"]])

    def _has_borrowed_words(self, rule: Rule) -> bool:
        """A group is named after one sentence, whose mail the rule need not cite."""
        is_open = not self._has_expired and rule.stored.origin == "mined" and not rule.is_decided
        return (
            is_open
            and rule.definition is not None
            and compiled(rule.definition.check).is_broad
            and self._quotes_only_erased(rule)
        )

    def _quotes_only_erased(self, rule: Rule) -> bool:
        quoted = quotations(rule.definition.check) if rule.definition else []
        return any(words_in(text).issubset(self._words) and not self._stands_elsewhere(text) for text in quoted)

    def _stands_elsewhere(self, text: str) -> bool:
        tokens = tokens_of(text)
        holders = search.instances_with(self._store, tokens, len(self._erased) + 1) if tokens else []
        return not self._erased.issuperset(erasure.instance_ids(self._store, holders))

    def _repeats(self, rule: Rule, instance_ids: Collection[str]) -> bool:
        """Whether the rule's own sentence has a passage, a name or a figure of the mail that it was written from."""
        sentence = _wording(rule)
        if not sentence:
            return False
        words = fold(sentence).split()
        runs = [
            " ".join(words[at : at + _WORDS_OF_A_QUOTATION]) for at in range(len(words) - _WORDS_OF_A_QUOTATION + 1)
        ]
        pieces = [fold(piece) for piece in (*runs, *_QUOTED.findall(sentence), *_NAME_OR_FIGURE.findall(sentence))]
        mails = filter(None, (instances.get(self._store, instance_id) for instance_id in instance_ids))
        texts = [fold(text_of_instance(self._store, mail)) for mail in mails]
        return any(any(piece in text for text in texts) and not self._stands_elsewhere(piece) for piece in pieces)

    def _take_notes(self, everything: list[Rule]) -> None:
        """A written rule's note goes with it. So do its earlier forms, unless a rule from that note is still in use."""
        fates, by_id = self.fates, {rule.id: rule for rule in everything}
        gone = fates.going.keys() - fates.heirs.keys()
        for rule in map(by_id.__getitem__, gone):
            for note in self._notes.intersection(rules.evidence(self._store, rule.id, "origin")):
                others = [by_id[rule_id] for rule_id in rules.citing(self._store, [note]) if rule_id not in gone]
                if is_last := all(map(self._is_replaced, others)):
                    fates.going.update((other.id, other) for other in others)
                if is_last or not self._is_replaced(rule):
                    fates.notes.add(note)


def _params(rule: Rule) -> object:
    return dict(rule.definition.check.params) if rule.definition else None


def _wording(rule: Rule) -> str | None:
    """None if the sentence adds only Athena's own words to the check."""
    if rule.definition and (
        rule.stored.origin == "mined" or rule.stored.sentence == describe.sentence(rule.definition)
    ):
        return None
    return rule.stored.sentence
