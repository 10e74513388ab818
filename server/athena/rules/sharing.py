"""The zone that a rule is in now, and so who may read it."""

from __future__ import annotations

import json
import re
from dataclasses import replace
from typing import cast

from athena.checks.alike import names_in
from athena.checks.catalogue import compiled
from athena.checks.kinds.like import Like
from athena.checks.readers import READER, ROLES
from athena.checks.values import Condition
from athena.model.base import Audience, Visibility
from athena.privacy.scrub import has_personal_detail, scrub
from athena.privacy.zones import may_read
from athena.rules import lifecycle
from athena.rules.rule import Rule, names_its_audience, stored_conditions
from athena.store import meta
from athena.store.connection import Store

_UNNAMED = {"recipient": "a certain person", "company": "a certain company", READER: "a certain reader"}


class Sharing:
    """The rules' zones at one moment."""

    def __init__(self, store: Store, at: float) -> None:
        self._store, self._at = store, at
        self._shares_validated = meta.settings(store).share_validated_rules

    def zone_of(self, rule: Rule) -> Visibility:
        if chosen := _chosen_zone(rule):
            return chosen
        if not rule.standing.serves_at(self._at):
            return rule.stored.visibility
        if not rule.stored.quotes_mail or (
            self._shared_by_setting(rule, _own_words(rule)) and not _may_name_someone(rule)
        ):
            return "derived"
        return rule.stored.visibility

    def may_serve(self, audience: Audience, rule: Rule) -> bool:
        """For a request whose situation the rule's conditions have matched."""
        return may_read(audience, self.zone_of(rule))

    def may_open(self, audience: Audience, rule: Rule) -> bool:
        """For a request with no situation, which cannot have named a contact or company."""
        return self.may_serve(audience, rule) and (audience == "owner" or not any(map(names_its_audience, rule.when)))

    def shown(self, audience: Audience, rule: Rule) -> Rule:
        """For its wording alone. An agent is told that a rule has an exception, but not whom it is for."""
        hidden = [] if may_read(audience, "user_private") else [each for each in rule.when if _names_an_exception(each)]
        if not hidden:
            return rule
        sentence = rule.stored.sentence
        for condition in sorted(hidden, key=lambda each: -len(each.value)):
            sentence = re.sub(re.escape(condition.value), _UNNAMED[condition.on], sentence, flags=re.IGNORECASE)
        if rule.stored.origin != "mined":
            sentence = scrub(self._store, sentence)
        when = tuple(replace(each, value=_UNNAMED[each.on]) if each in hidden else each for each in rule.when)
        stored = replace(rule.stored, sentence=sentence, when=stored_conditions(when))
        return replace(
            rule, stored=stored, when=when, definition=rule.definition and replace(rule.definition, when=when)
        )

    def stated(self, audience: Audience, rule: Rule, what: lifecycle.Action) -> list[str]:
        """The person's own words on a rule. One that is shared only for quoting no mail does not share these."""
        zone = _chosen_zone(rule) or rule.stored.visibility
        said = [words for words in rule.words(what) if may_read(audience, zone) or self._shared_by_setting(rule, words)]
        return said if may_read(audience, "user_private") else [scrub(self._store, words) for words in said]

    def _shared_by_setting(self, rule: Rule, text: str) -> bool:
        return self._shares_validated and _chosen_zone(rule) is None and not has_personal_detail(self._store, text)


def _may_name_someone(rule: Rule) -> bool:
    """The scrubber knows only the store's names, and a group is named after a sentence that nobody chose."""
    return rule.definition is not None and (rule.definition.check.kind == Like.name or quotes_a_name(rule))


def quotes_a_name(rule: Rule) -> bool:
    """In a whole sentence from mail."""
    check = compiled(rule.definition.check) if rule.definition else None
    return check is not None and bool(names_in(check.like if isinstance(check, Like) else check.line))


def _names_an_exception(condition: Condition) -> bool:
    return condition.negated and condition.on in _UNNAMED and condition.value not in (*ROLES, *_UNNAMED.values())


def _chosen_zone(rule: Rule) -> Visibility | None:
    decision = lifecycle.latest(rule.decisions, "zone")
    return cast("Visibility", decision.detail["visibility"]) if decision else None


def _own_words(rule: Rule) -> str:
    """All that the rule quotes, less the contact or company that a request must name to get it."""
    params = json.dumps(rule.stored.check.params, ensure_ascii=False) if rule.stored.check else ""
    excepted = [f"x@{c.value}" for c in rule.when if c.on == "company" and c.negated]
    text = "\n".join([rule.stored.sentence, params.replace("\\n", " "), *excepted])
    for condition in filter(names_its_audience, rule.when):
        text = text.replace(f" {condition.value}", " ", 1)
    return text
