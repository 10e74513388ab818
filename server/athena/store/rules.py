"""Rule definitions, their evidence, the decisions made on them, and the learner's figures."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

from athena.model.base import Visibility
from athena.model.rules import Origin, RuleCheck, RuleCondition
from athena.store.changes import Topic
from athena.store.connection import Store

Role = Literal["origin", "support", "kept", "counter"]

CHANGES = (Topic("rules", "ROW.id"), Topic("rule_figures", "ROW.rule_id"), Topic("rule_decisions", "ROW.rule_id"))


@dataclass(frozen=True)
class StoredRule:
    id: str
    key: str
    domain: str
    sentence: str
    check: RuleCheck | None
    when: tuple[RuleCondition, ...]
    origin: Origin
    quotes_mail: bool
    created_at: float
    visibility: Visibility


class RuleWithHistory(NamedTuple):
    rule: StoredRule
    figures: dict[str, Any] | None
    decisions: list[dict[str, Any]]


def add(store: Store, rule: StoredRule, evidence: Mapping[Role, Collection[str]], *, on_word: bool = False) -> bool:
    """False, and nothing is stored, when none of the supporting instances exists, unless the owner's word will do."""
    linked = sum(link(store, rule.id, role, ids) for role, ids in evidence.items() if role != "counter")
    if not linked and not on_word:
        return False
    columns = {name: value for name, value in vars(rule).items() if name not in ("check", "when")}
    store.insert(
        "rules",
        check_json=rule.check and rule.check.model_dump_json(),
        conditions_json=json.dumps([condition.model_dump() for condition in rule.when], ensure_ascii=False),
        on_word=not linked,
        **columns,
    )
    _take_waiting_decisions(store, rule)
    link(store, rule.id, "counter", evidence.get("counter", ()))
    return True


def with_history(store: Store, rule_ids: Collection[str]) -> Iterator[RuleWithHistory]:
    """Those that exist. They are read together, since a start needs all of them."""
    named = (json.dumps(list(rule_ids)),)
    decided = defaultdict(list)
    query = """SELECT rule_id, seq, at, action, words, detail FROM rule_decisions
        WHERE rule_id IN (SELECT value FROM json_each(?)) ORDER BY seq"""
    for decision in map(dict, store.rows(query, named)):
        decided[decision.pop("rule_id")].append(decision | {"detail": json.loads(decision["detail"])})
    query = """SELECT rules.*, figures FROM rules LEFT JOIN rule_figures ON rule_id = id
        WHERE id IN (SELECT value FROM json_each(?))"""
    for columns in map(dict, store.rows(query, named)):
        del columns["on_word"]
        check, conditions, figures = map(columns.pop, ("check_json", "conditions_json", "figures"))
        rule = StoredRule(
            check=RuleCheck.model_validate_json(check) if check else None,
            when=tuple(RuleCondition.model_validate(condition) for condition in json.loads(conditions)),
            **columns,
        )
        yield RuleWithHistory(rule, figures and json.loads(figures), decided[rule.id])


def all_ids(store: Store) -> list[str]:
    return store.column("SELECT id FROM rules")


def sentence(store: Store, rule_id: str) -> str:
    """Empty if the rule is gone."""
    return store.value("SELECT sentence FROM rules WHERE id = ?", (rule_id,)) or ""


def erase(store: Store, rule_id: str) -> None:
    store.execute("DELETE FROM rules WHERE id = ?", (rule_id,))


def link(store: Store, rule_id: str, role: Role, instance_ids: Collection[str]) -> int:
    query = """INSERT OR IGNORE INTO rule_evidence
        SELECT ?, ?, id FROM instances WHERE id IN (SELECT value FROM json_each(?))"""
    return int(store.execute(query, (rule_id, role, json.dumps(list(instance_ids)))).rowcount) if instance_ids else 0


def relink(store: Store, rule_id: str, role: Role, instance_ids: Collection[str]) -> None:
    linked, wanted = set(evidence(store, rule_id, role)), set(instance_ids)
    link(store, rule_id, role, wanted - linked)
    for instance_id in linked - wanted:
        query = "DELETE FROM rule_evidence WHERE rule_id = ? AND role = ? AND instance_id = ?"
        store.execute(query, (rule_id, role, instance_id))


def evidence(store: Store, rule_id: str, role: Role) -> list[str]:
    query = "SELECT group_concat(instance_id, ' ') FROM rule_evidence WHERE rule_id = ? AND role = ?"
    return sorted((store.value(query, (rule_id, role)) or "").split())


def supporting(store: Store, rule_id: str) -> list[str]:
    """The person's own edits, or once those are gone, the drafts that kept the rule."""
    own = {*evidence(store, rule_id, "origin"), *evidence(store, rule_id, "support")}
    return sorted(own) or evidence(store, rule_id, "kept")


def cited(store: Store, rule_id: str) -> dict[Role, list[str]]:
    return {role: evidence(store, rule_id, role) for role in get_args(Role)}


def citing(store: Store, instance_ids: Collection[str]) -> list[str]:
    query = "SELECT DISTINCT rule_id FROM rule_evidence WHERE instance_id IN (SELECT value FROM json_each(?))"
    return store.column(query, (json.dumps(list(instance_ids)),))


def save_figures(store: Store, rule_id: str, values: dict[str, Any] | None) -> None:
    store.execute("DELETE FROM rule_figures WHERE rule_id = ?", (rule_id,))
    if values is not None:
        store.execute("INSERT INTO rule_figures SELECT id, ? FROM rules WHERE id = ?", (json.dumps(values), rule_id))


def add_decision(
    store: Store, rule_id: str, action: str, at: float, words: str | None, instance_id: str | None, detail: object
) -> int:
    columns = {"rule_id": rule_id, "instance_id": instance_id, "at": at, "action": action, "words": words}
    return store.insert("rule_decisions", detail=json.dumps(detail), **columns)


def inherit_decisions(store: Store, rule_id: str, heir_id: str, in_force: Collection[int]) -> None:
    """Copies a rule's zone and stated reasons to its successor."""
    store.execute(
        """INSERT INTO rule_decisions (rule_id, instance_id, at, action, words, detail)
        SELECT ?, instance_id, at, action, words, detail FROM rule_decisions
        WHERE rule_id = ? AND action IN ('zone', 'goal', 'cue', 'expectancy')
            AND seq IN (SELECT value FROM json_each(?))
        ORDER BY seq""",
        (heir_id, rule_id, json.dumps(list(in_force))),
    )


def let_decision_wait(store: Store, key: str, action: str, at: float, detail: object) -> None:
    store.insert("waiting_decisions", key=key, at=at, action=action, detail=json.dumps(detail))


def _take_waiting_decisions(store: Store, rule: StoredRule) -> None:
    query = "DELETE FROM waiting_decisions WHERE key = ? RETURNING seq, action, at, detail"
    for _, action, at, detail in sorted(map(tuple, store.rows(query, (rule.key,)))):
        add_decision(store, rule.id, action, at, None, None, json.loads(detail))
