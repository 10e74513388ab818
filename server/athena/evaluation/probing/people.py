"""How each simulated person responds. Like a real one, they see only a question's kind, words and choices."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from athena.evaluation.probing.writer import Habit, Mail
from athena.model.probes import Probe

Reply = tuple[str, dict[str, Any]]
"""An operation and its parameters."""
Person = Callable[[Probe, Mail, int], Reply]
"""Takes the question, the mail that it is about, and the day, from 1."""

DISLIKED_KIND = "boundary"
"""The commonest kind, and so the hardest to do without."""

_NOT_NOW: Reply = ("probe.dismiss", {"reason": "not_now"})


def truthful(probe: Probe, mail: Mail, _day: int) -> Reply:
    habit, offered = _habit_asked_about(probe, mail), {choice.id for choice in probe.choices}
    if probe.kind == "goal" and (habit or "once" not in offered):
        return "probe.answer", {"choice": "time"}
    true_choice = "once" if habit is None else "reply" if habit.only_in_replies else "always"
    return "probe.answer", {"choice": true_choice} if true_choice in offered else {"text": "Only in replies"}


def dismisses_everything(_probe: Probe, _mail: Mail, _day: int) -> Reply:
    return _NOT_NOW


def ignores_everything(_probe: Probe, _mail: Mail, _day: int) -> Reply:
    return "probe.dismiss", {"reason": "ignored"}


def dismisses_one_kind(probe: Probe, mail: Mail, day: int) -> Reply:
    return _NOT_NOW if probe.kind == DISLIKED_KIND else truthful(probe, mail, day)


def dismisses_for_a_week(probe: Probe, mail: Mail, day: int) -> Reply:
    return _NOT_NOW if day <= 7 else truthful(probe, mail, day)


def _habit_asked_about(probe: Probe, mail: Mail) -> Habit | None:
    quote = re.findall("“(.*?)”", probe.question)[0]
    edited = (part.habit for part in mail.parts if part.habit and part.drafted != part.wanted)
    return next((habit for habit in edited if quote in habit.old or habit.old in quote), None)
