"""Invented writers, each drawn from a seed: other seeds give other habits and other drafts."""

from __future__ import annotations

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from athena.evaluation import crm, mail, mail_habits
from athena.evaluation.streams import D, Habit, Row, Situation, Writer

DRAFTS = 120
_WHIM = 0.3
_MAIL_CONDITIONS: dict[str, Callable[[Situation], bool]] = {
    "internal": lambda s: s["to"][0]["address"].endswith(mail.HOME),
    "external": lambda s: not s["to"][0]["address"].endswith(mail.HOME),
    "replies": lambda s: s["facets"]["reply"] == "true",
    "new mail": lambda s: s["facets"]["reply"] == "false",
    "one company": lambda s: s["to"][0]["address"].endswith(mail.BIG_CUSTOMER),
}
_CRM_CONDITIONS: dict[str, Callable[[Situation], bool]] = {
    "resellers": lambda s: s["facets"]["pipeline"] == "resellers"
}


def _pick(groups: list[list[Habit[D]]], count: int, rng: random.Random) -> list[Habit[D]]:
    """A group with several ways to go is the likelier to be picked."""
    order = sorted(range(len(groups)), key=lambda index: rng.random() / len(groups[index]))
    return [rng.choice(groups[index]) for index in sorted(order[:count])]


def _conditional(
    habits: list[Habit[D]], conditions: dict[str, Callable[[Situation], bool]], rng: random.Random
) -> list[Habit[D]]:
    names = [rng.choice(list(conditions)) for _ in range(2)]
    chosen = [rng.choice(names) for _ in habits]
    return [
        replace(h, name=f"{h.name} ({name})", when=conditions[name]) for h, name in zip(habits, chosen, strict=True)
    ]


def _whims(habits: list[Habit[D]]) -> list[Habit[D]]:
    return [replace(habit, rate=_WHIM, predictable=False) for habit in habits]


def mail_writer(name: str, language: str, habits: list[mail_habits.MailHabit], noise: float = 0.2) -> Writer[mail.Mail]:
    return Writer(name, partial(mail.draft, language), partial(mail.one_off, rate=noise), habits)


def _changing(rng: random.Random) -> list[mail_habits.MailHabit]:
    greetings, sign_offs, *rest = mail_habits.catalogue("en")
    early, late = range(DRAFTS // 2), range(DRAFTS // 2, 10**9)
    old, new = rng.sample(sign_offs, 2)
    given_up, taken_up, *steady = rng.sample(_pick(rest[:-1], 4, rng), 4)
    spells = [(old, early), (new, late), (given_up, early), (taken_up, late)]
    return [rng.choice(greetings), *steady, *(replace(habit, drafts=drafts) for habit, drafts in spells)]


def writers(seed: int = 0) -> dict[str, Writer[Any]]:
    rng = random.Random(seed)
    english, records = mail_habits.catalogue("en"), crm.catalogue()
    rewordings = [group[0] for group in english if not group[0].predictable]
    found: list[Writer[Any]] = [
        *(mail_writer(code, code, _pick(mail_habits.catalogue(code), 8, rng)) for code in mail.LANGUAGES),
        mail_writer("conditional", "en", _conditional(_pick(english, 6, rng), _MAIL_CONDITIONS, rng)),
        mail_writer("changing", "en", _changing(rng)),
        mail_writer("restless", "en", _pick(english, 8, rng), noise=0.8),
        mail_writer("rewording", "en", rewordings),
        mail_writer("whims", "en", _whims(_pick(english, 8, rng))),
        mail_writer("no-habits", "en", []),
        Writer("crm", crm.draft, crm.one_off, _pick(records, 5, rng)),
        Writer("crm-conditional", crm.draft, crm.one_off, _conditional(_pick(records, 4, rng), _CRM_CONDITIONS, rng)),
        Writer("crm-no-habits", crm.draft, crm.one_off),
    ]
    return {writer.name: writer for writer in found}


def sample(seed: int = 0) -> Iterator[Row]:
    for writer in writers(seed).values():
        yield from writer.rows(DRAFTS, seed)
