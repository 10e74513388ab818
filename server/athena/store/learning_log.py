"""What the learner is told, in order, and how far it has come."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from typing import Any

from athena.store import meta
from athena.store.connection import Store

_CARRIES = "action = 'track' AND detail ->> 'carried' IS NOT NULL"


def observe(store: Store, instance_id: str, served: Collection[str] = (), applied: Collection[str] = ()) -> None:
    _add(store, "observe", instance_id, None, {"served": sorted(served), "applied": sorted(applied)})


def retract(store: Store, instance_id: str, key: str | None = None) -> int:
    """The instance stops counting: for one rule, or for all. `cancel` takes the step's number."""
    return _add(store, "retract", instance_id, None, {"key": key})


def track(store: Store, rule_id: str, made_from: Collection[str]) -> None:
    _add(store, "track", None, rule_id, {"madeFrom": sorted(made_from)})


def carry(store: Store, rule_id: str, figures: Mapping[str, Any], *, is_mined: bool) -> None:
    """What is known of a rule beyond what its remaining evidence shows. It takes the place of an earlier such step."""
    store.execute(f"DELETE FROM learning_steps WHERE rule_id = ? AND {_CARRIES}", (rule_id,))
    _add(store, "track", None, rule_id, {"carried": figures, "isMined": is_mined})


def is_carried(store: Store, rule_id: str) -> bool:
    return bool(store.value(f"SELECT 1 FROM learning_steps WHERE rule_id = ? AND {_CARRIES}", (rule_id,)))


def seeds(store: Store) -> list[dict[str, Any]]:
    """The mined rules that a learner must know before its first step, in the form of `steps_after`."""
    query = f"""SELECT 0 AS seq, 'seed' AS action, instance_id, detail, domain, check_json, conditions_json
        FROM learning_steps INDEXED BY carried_rules JOIN rules ON rules.id = rule_id
        WHERE {_CARRIES} AND detail ->> 'isMined' ORDER BY rule_id"""
    return [dict(row) for row in store.rows(query)]


def cancel(store: Store, seq: int) -> None:
    """Takes back an `observe` or a `retract`. A further step tells a learner that has taken it already."""
    step = store.row("SELECT action, instance_id FROM learning_steps WHERE seq = ?", (seq,))
    if step is None:
        return
    action, instance_id = step
    store.execute("DELETE FROM learning_steps WHERE seq = ?", (seq,))
    if action == "observe":
        store.execute("DELETE FROM learning_steps WHERE instance_id = ?", (instance_id,))
        retract(store, instance_id)
    elif (told := lesson(store, instance_id)) and None not in (ignored_for := told.pop("ignored_for")):
        _add(store, "observe", instance_id, None, told | {"again": ignored_for})


def lesson(store: Store, instance_id: str) -> dict[str, Any] | None:
    """The keys of the rules that were `served` and `applied`, and those that the instance is `ignored_for`."""
    told: dict[str, Any] | None = None
    query = "SELECT action, detail FROM learning_steps WHERE instance_id = ? ORDER BY seq"
    for action, detail in store.rows(query, (instance_id,)):
        if told is None and action == "observe":
            told = json.loads(detail) | {"ignored_for": []}
        elif told and action == "retract":
            told["ignored_for"].append(json.loads(detail)["key"])
    return told


def is_observed(store: Store, instance_id: str) -> bool:
    return bool(
        store.value("SELECT 1 FROM learning_steps WHERE instance_id = ? AND action = 'observe'", (instance_id,))
    )


def is_tracked(store: Store, rule_id: str) -> bool:
    return bool(store.value(f"SELECT 1 FROM learning_steps WHERE rule_id = ? AND NOT ({_CARRIES})", (rule_id,)))


def _add(store: Store, action: str, instance_id: str | None, rule_id: str | None, detail: dict[str, Any]) -> int:
    text = json.dumps(detail)
    return store.insert("learning_steps", action=action, instance_id=instance_id, rule_id=rule_id, detail=text)


def steps_after(store: Store, seq: int, limit: int) -> list[dict[str, Any]]:
    """Each step with its event or rule, still as JSON text, for the worker to read."""
    query = """
        SELECT step.seq, action, instance_id, detail, event, rules.domain, check_json, conditions_json
        FROM learning_steps AS step
        LEFT JOIN instances ON instances.id = instance_id AND action = 'observe'
        LEFT JOIN rules ON rules.id = rule_id
        WHERE step.seq > ? ORDER BY step.seq LIMIT ?"""
    return [dict(row) for row in store.rows(query, (seq, limit))]


def latest_seq(store: Store) -> int:
    return int(store.value("SELECT coalesce(max(seq), 0) FROM learning_steps"))


def generation(store: Store) -> int:
    """Goes up whenever what was learned so far must be thrown away."""
    return int(meta.get(store, "learning_generation", 0))


def progress(store: Store) -> tuple[int, int]:
    """The generation and step that the stored rules reflect."""
    return int(meta.get(store, "learned_generation", 0)), int(meta.get(store, "learned_seq", 0))


def save_progress(store: Store, learned_generation: int, seq: int) -> None:
    meta.put(store, "learned_generation", learned_generation)
    meta.put(store, "learned_seq", seq)


def start_over(store: Store) -> None:
    """Erases the learner's state, which quotes mail, and has it learn everything again."""
    store.execute("DELETE FROM learner_snapshots")
    store.execute("DELETE FROM learner_tastes")
    meta.put(store, "learning_generation", generation(store) + 1)


def learn_with(store: Store, means: str) -> None:
    """What was learned by another release, word table or set of sentence kinds is learned again."""
    if meta.get(store, "learned_with") != means:
        with store.transaction():
            if latest_seq(store):
                start_over(store)
            meta.put(store, "learned_with", means)


def taste(store: Store) -> bytes:
    return bytes(store.value("SELECT taste FROM learner_tastes") or b"")


def save_taste(store: Store, state: bytes) -> None:
    store.execute("DELETE FROM learner_tastes")
    store.insert("learner_tastes", taste=state)


def has_snapshot(store: Store) -> bool:
    return bool(store.value("SELECT 1 FROM learner_snapshots"))


def snapshot(store: Store) -> tuple[int, str, bytes] | None:
    row = store.row("SELECT seq, version, state FROM learner_snapshots")
    return None if row is None else (row["seq"], row["version"], row["state"])


def save_snapshot(store: Store, seq: int, version: str, state: bytes) -> None:
    store.execute("DELETE FROM learner_snapshots")
    # A bound value would stay in memory with the cached statement, and this one runs to megabytes.
    query = "INSERT INTO learner_snapshots (seq, version, state) VALUES (?, ?, zeroblob(?))"
    row_id = store.execute(query, (seq, version, len(state))).lastrowid
    with store.connection.open_blob("learner_snapshots", "state", row_id) as blob:
        blob.write(state)
