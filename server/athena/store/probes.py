"""Questions and the responses to them. Both are erased with the instance that they are about."""

from __future__ import annotations

import json
from collections.abc import Collection, Iterator
from dataclasses import asdict, dataclass, field
from typing import Literal

from athena.model.base import as_time
from athena.model.evidence import ProbeAnswer
from athena.model.probes import Dismissal, Probe, Question
from athena.model.rules import RuleCheck
from athena.store.connection import Row, Store

WAITING_KEPT = 500

Occasion = Literal["held", "correction", "follow_up", "request"]
Stage = Literal["waiting", "seen", "closed"]


@dataclass(frozen=True)
class StoredProbe:
    id: str
    instance_id: str
    habit: str
    site: str
    at: float
    worth: float
    occasion: Occasion
    stage: Stage
    question: Question

    def as_probe(self) -> Probe:
        return self.question.as_probe(self.id)


@dataclass
class Effects:
    """What a response or a review decision changed, so that it can be taken back."""

    decisions: list[tuple[str, int]] = field(default_factory=list)
    learning_steps: list[int] = field(default_factory=list)
    proposed: list[str] = field(default_factory=list)
    probe_id: str | None = None
    is_final: bool = False


@dataclass(frozen=True)
class Response:
    at: float
    action: Literal["answered", "undone"] | Dismissal
    choice: str | None = None
    text: str | None = None
    learned: str = ""
    effects: Effects = field(default_factory=Effects)


def add(store: Store, probe: StoredProbe) -> None:
    store.insert("probes", **{**vars(probe), "question": probe.question.model_dump_json()})


def get(store: Store, probe_id: str) -> StoredProbe | None:
    row = store.row("SELECT * FROM probes WHERE id = ?", (probe_id,))
    return None if row is None else _stored(row)


def of_instance(store: Store, instance_id: str) -> list[StoredProbe]:
    query = "SELECT * FROM probes WHERE instance_id = ? ORDER BY rowid"
    return [_stored(row) for row in store.rows(query, (instance_id,))]


def put_to_the_person(store: Store, habit: str) -> list[StoredProbe]:
    """The latest questions about a habit that were seen or responded to."""
    query = "SELECT * FROM probes WHERE habit = ? AND stage IN ('seen', 'closed') ORDER BY at DESC LIMIT 20"
    return [_stored(row) for row in store.rows(query, (habit,))]


def waiting(store: Store, limit: int) -> Iterator[StoredProbe]:
    """Questions that nobody has seen, the worthiest first."""
    query = (
        "SELECT * FROM probes WHERE stage = 'waiting' AND occasion != 'follow_up' ORDER BY worth DESC, at DESC LIMIT ?"
    )
    return map(_stored, store.rows(query, (limit,)))


def checks_asked_about(store: Store, old_wording: str) -> list[RuleCheck]:
    """Those of the latest questions about some wording that were left unanswered."""
    query = """SELECT json_extract(question, '$.check') FROM
        (SELECT id, question FROM probes ORDER BY rowid DESC LIMIT 50)
        WHERE json_extract(question, '$.oldWording') = ? AND id NOT IN (SELECT probe_id FROM probe_responses)"""
    return [RuleCheck.model_validate_json(check) for check in store.column(query, (old_wording,)) if check]


def count_worthier(store: Store, worth: float, start: float, end: float) -> int:
    """How many habits gave a question of at least that worth, among the latest questions of that time."""
    query = """SELECT count(DISTINCT habit) FROM
        (SELECT habit, worth FROM probes WHERE at > ? AND at <= ? ORDER BY at DESC LIMIT 300) WHERE worth >= ?"""
    return int(store.value(query, (start, end, worth)))


def set_stage(store: Store, probe_id: str, stage: Stage, at: float) -> None:
    store.execute("UPDATE probes SET stage = ?, at = ? WHERE id = ?", (stage, at, probe_id))


def set_occasion(store: Store, probe_id: str, occasion: Occasion) -> None:
    store.execute("UPDATE probes SET occasion = ? WHERE id = ?", (occasion, probe_id))


def raise_held(store: Store, habit: str, worth: float, at: float) -> bool:
    """Lets a held question stand for a later sighting of its habit. False if there is none."""
    query = """UPDATE probes SET worth = ?, at = max(at, ?)
        WHERE habit = ? AND stage = 'waiting' AND occasion = 'held'"""
    return bool(store.execute(query, (worth, at, habit)).rowcount)


def drop_waiting(store: Store, keep: int) -> None:
    """Drops unseen questions but for the latest."""
    query = """DELETE FROM probes WHERE id IN
        (SELECT id FROM probes WHERE stage = 'waiting' ORDER BY at DESC LIMIT -1 OFFSET ?)"""
    store.execute(query, (keep,))


def put_off(store: Store, instance_seq: int, served: Collection[str], applied: Collection[str]) -> None:
    query = "INSERT OR IGNORE INTO probe_backlog VALUES (?, ?, ?)"
    store.execute(query, (instance_seq, " ".join(served), " ".join(applied)))


def latest_put_off(store: Store, limit: int) -> list[int]:
    """Oldest first."""
    return store.column("SELECT instance_seq FROM probe_backlog ORDER BY instance_seq DESC LIMIT ?", (limit,))[::-1]


def take_put_off(store: Store, instance_seq: int) -> tuple[str, list[str], list[str]] | None:
    """The instance's id, and the keys of the rules served and applied. It leaves the backlog, as do those before it."""
    query = "SELECT id, served, applied FROM probe_backlog JOIN instances ON seq = instance_seq WHERE instance_seq = ?"
    row = store.row(query, (instance_seq,))
    store.execute("DELETE FROM probe_backlog WHERE instance_seq <= ?", (instance_seq,))
    return None if row is None else (row["id"], row["served"].split(), row["applied"].split())


def add_response(store: Store, probe_id: str, response: Response) -> None:
    columns = {**vars(response), "effects": json.dumps(asdict(response.effects))}
    store.insert("probe_responses", probe_id=probe_id, **columns)


def response_to(store: Store, probe_id: str) -> Response | None:
    """The response in force."""
    query = """SELECT at, action, choice, text, learned, effects FROM probe_responses
        WHERE probe_id = ? ORDER BY seq DESC LIMIT 1"""
    row = store.row(query, (probe_id,))
    if row is None or row["action"] == "undone":
        return None
    return Response(**{**dict(row), "effects": Effects(**json.loads(row["effects"]))})


def answers(store: Store, instance_id: str) -> list[ProbeAnswer]:
    return [
        ProbeAnswer(
            probe=probe.question.kind,
            question=probe.question.text,
            answer=response.text or _label(probe.question, response.choice),
            asked_at=as_time(probe.at),
            dismissed=response.action != "answered",
        )
        for probe in of_instance(store, instance_id)
        if (response := response_to(store, probe.id))
    ]


def _label(question: Question, choice: str | None) -> str | None:
    return next((option.label for option in question.options if option.id == choice), None)


def _stored(row: Row) -> StoredProbe:
    return StoredProbe(**{**dict(row), "question": Question.model_validate_json(row["question"])})
