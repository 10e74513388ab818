"""A seeded writer whose habits run from common to rare, among edits that are no habit at all."""

from __future__ import annotations

import random
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from athena.evaluation.probing import phrases

_CONSISTENCY = 0.95
_COMMONEST, _RAREST = 0.3, 0.008
"""The share of drafts that hold a habit's wording. The others lie between, evenly on a log scale."""
_LIMITED_HABITS = 4
_REPLY_SHARE = 0.5


@dataclass(frozen=True)
class Habit:
    old: str
    new: str
    sentence: str = "{}"
    frequency: float = 1.0
    only_in_replies: bool = False


@dataclass(frozen=True)
class Part:
    """A line or sentence as the machine wrote it, and as the person wants it."""

    drafted: str
    wanted: str
    habit: Habit | None = None

    def needs_edit(self, text: str) -> bool:
        return self.drafted != self.wanted and (self.wanted not in text if self.wanted else self.drafted in text)


@dataclass(frozen=True)
class Mail:
    situation: dict[str, Any]
    parts: list[Part]

    @property
    def drafted(self) -> str:
        return _laid_out([part.drafted for part in self.parts])

    @property
    def wanted(self) -> str:
        return _laid_out([part.wanted for part in self.parts])


class Writer:
    def __init__(self, seed: int) -> None:
        self._random = chance = random.Random(seed)
        self._greeting = Habit(*chance.choice(phrases.GREETINGS))
        self._sign_off = Habit(*chance.choice(phrases.SIGN_OFFS))
        wordings = [*phrases.REPLACED, *((sentence, "", "{}") for sentence in phrases.DROPPED)]
        chance.shuffle(wordings)
        limited = chance.sample(range(len(wordings)), _LIMITED_HABITS)
        self._wording_habits = [
            Habit(*wording, _COMMONEST * (_RAREST / _COMMONEST) ** (rank / (len(wordings) - 1)), rank in limited)
            for rank, wording in enumerate(wordings)
        ]
        self.habits = [self._greeting, self._sign_off, *self._wording_habits]

    def mail(self) -> Mail:
        """Each has an edit that no rule could make, so that it is a correction however much has been learned."""
        chance = self._random
        name, is_reply = chance.choice(phrases.NAMES), chance.random() < _REPLY_SHARE
        situation = {
            "summary": "An invented mail",
            "domain": "email",
            "app": "gmail",
            "from": "robin@ours.example",
            "to": [{"address": f"{name.lower()}@{chance.choice(phrases.COMPANIES)}.example", "name": name}],
            "facets": {"reply": str(is_reply).lower()},
        }
        body = [*self._habitual(is_reply), *self._incidental()]
        chance.shuffle(body)
        opening = self._part(self._greeting, f"{{}} {name},", applies=True)
        return Mail(situation, [opening, *body, self._part(self._sign_off, "{},\nRobin", applies=True)])

    def _habitual(self, is_reply: bool) -> Iterator[Part]:
        for habit in self._wording_habits:
            if self._random.random() < habit.frequency:
                sentence = habit.sentence.replace("{thing}", self._random.choice(phrases.THINGS))
                yield self._part(habit, sentence, applies=is_reply or not habit.only_in_replies)

    def _part(self, habit: Habit, sentence: str, *, applies: bool) -> Part:
        is_edited = self._random.random() < _CONSISTENCY and applies
        return Part(sentence.format(habit.old), sentence.format(habit.new if is_edited else habit.old), habit)

    def _incidental(self) -> list[Part]:
        """Two plain sentences and a date, in one of which a fact is changed."""
        chance = self._random
        sentences = [*chance.sample(phrases.PLAIN, 2), phrases.DATED]
        pools = {"thing": phrases.THINGS, "team": phrases.TEAMS, "day": phrases.DAYS}
        changed, parts = chance.choice(list(pools)), []
        for position, sentence in enumerate(sentences):
            draws = {slot: chance.sample(pool, 2) for slot, pool in pools.items()}
            facts = {slot: drawn[0] for slot, drawn in draws.items()}
            wanted = facts | {changed: draws[changed][1]} if position != 1 else facts
            parts.append(Part(sentence.format(**facts), sentence.format(**wanted)))
        return parts


def _laid_out(texts: list[str]) -> str:
    greeting, *body, sign_off = texts
    return f"{greeting}\n\n{' '.join(filter(None, body))}\n\n{sign_off}"
