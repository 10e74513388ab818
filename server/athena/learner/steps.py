"""The learning log's rows as calls on the learner."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from typing import Any

from athena.checks.reading import check_of, conditions_of, evidence_of
from athena.checks.values import Definition
from athena.learner.messages import Step
from athena.model.evidence import Event
from athena.model.rules import RuleCheck, RuleCondition


def steps_of(rows: Iterable[Mapping[str, Any]]) -> tuple[list[Step], list[tuple[int, str]]]:
    """Also the rows that cannot be read, each with the error's type: its message might quote mail."""
    steps, failures = [], []
    for row in rows:
        try:
            steps.append(_step_of(row))
        except (ValueError, LookupError, TypeError) as error:
            failures.append((row["seq"], type(error).__name__))
    return steps, failures


def _step_of(row: Mapping[str, Any]) -> Step:
    action, instance_id, detail = row["action"], row["instance_id"], json.loads(row["detail"])
    if action == "observe":
        event = Event.model_validate_json(row["event"])
        evidence = evidence_of(instance_id, event, detail["served"], detail["applied"])
        if "again" in detail:
            return Step(row["seq"], "observe_again", (evidence, detail["again"]))
        return Step(row["seq"], action, (evidence,))
    if action == "retract":
        return Step(row["seq"], action, (instance_id, detail["key"]))
    check = check_of(RuleCheck.model_validate_json(row["check_json"]))
    when = conditions_of(map(RuleCondition.model_validate, json.loads(row["conditions_json"])))
    definition = Definition(row["domain"], check, when)
    if action == "seed":
        return Step(row["seq"], action, (definition, detail["carried"]))
    if "carried" in detail:
        return Step(row["seq"], "carry", (definition, detail["carried"], detail["isMined"]))
    return Step(row["seq"], action, (definition, tuple(detail["madeFrom"])))
