"""What the person has already said about a habit, and so what may still be asked."""

from __future__ import annotations

from athena.model.base import DAY
from athena.model.probes import Question
from athena.store import probes
from athena.store.connection import Store
from athena.store.probes import Response, StoredProbe

_PAUSE_AFTER_SHOWING = 20 * 3600
_PAUSE_AFTER_ANSWER = 7 * DAY
_NEW_SIGHTINGS_TO_ASK_AGAIN = 10
_WORTH_KEPT_WHEN_PASSED_OVER = 0.6


class Said:
    def __init__(self, store: Store, habit: str) -> None:
        self._asked = [(probe, probes.response_to(store, probe.id)) for probe in probes.put_to_the_person(store, habit)]

    def rules_out(self, question: Question, at: float, *, follow_up: bool = False) -> bool:
        return any(_rules_out(probe, response, question, None if follow_up else at) for probe, response in self._asked)

    @property
    def patience(self) -> float:
        """Falls each time that a question about the habit is passed over."""
        passed_over = sum(response is None or response.action != "answered" for _, response in self._asked)
        return _WORTH_KEPT_WHEN_PASSED_OVER**passed_over


def _rules_out(asked: StoredProbe, response: Response | None, question: Question, at: float | None) -> bool:
    if response and (response.action in ("never", "wrong") or response.choice == "once"):
        then = asked.question.sightings
        return question.sightings < then + max(then, _NEW_SIGHTINGS_TO_ASK_AGAIN)
    if response is None or response.action != "answered":
        return at is not None and abs(at - asked.at) < _PAUSE_AFTER_SHOWING
    if _was_limited_elsewhere(asked.question, response, question):
        return False
    return asked.question.kind == question.kind or (at is not None and at < response.at + _PAUSE_AFTER_ANSWER)


def _was_limited_elsewhere(asked: Question, response: Response, question: Question) -> bool:
    """An edit outside the limit that the person gave is new evidence: "only for Acme", and now at Initech too."""
    limit = next((option.when for option in asked.options if option.id == response.choice), ())
    return bool(limit) and question.kind == "boundary" and all(option.when != limit for option in question.options)
