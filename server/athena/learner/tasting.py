"""Keeps the person's taste in step with their latest edits, and finds their own groups of sentences."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from athena.checks import wording
from athena.checks.base import Check
from athena.checks.cutting import is_cut
from athena.checks.draft import Draft
from athena.checks.kinds.clause import lessons_in
from athena.checks.kinds.dashes import Dashes
from athena.checks.kinds.like import Like, as_example, price_as_example
from athena.checks.values import CONTENT
from athena.learner import gate, lines
from athena.learner.pool import Pool
from athena.learner.trials import BY_MODEL, Edit
from athena.learner.usage import Notes, let_pass
from athena.meaning.taste import CUT_AT, Numbers, Rows, Taste, Usage, fit, with_sightings

_FEWEST_DRAFTS, _MOST_DRAFTS, _MOST_SENTENCES, _MOST_CLAUSES = 3, 60, 500, 300
_EDITS_PER_PAUSE, _LONGEST_PAUSE = 100, 50
_WORTH_OF_ANY_CUT, _WORTH_IF_REPLACED = 0.8, 0.5
"""A sentence that made way for other words was unwanted too, and must not teach that its like is kept."""
_MOST_GROUPS = 24
_DRAFTS_TO_A_GROUP = 3
_CLOSER_IN_ALL = 1.0


@dataclass
class Tasting:
    taste: Taste = field(default_factory=Taste)
    seen: int = 0
    due: int = 0
    """The value of `seen` at which the predictor is fitted again. The more it has seen, the less one edit moves it."""
    notes: Notes = field(default_factory=Notes)
    usage: Usage = field(default_factory=Usage)
    """Shared by all recent drafts, so that replay reads them by what is known now."""

    def show(self, draft: Draft, scores: Numbers | None = None) -> None:
        """Lets the checks read a draft by this taste."""
        draft.leanings, draft.examples = (
            self.taste.leanings(draft.sentences, scores, is_mail=draft.is_mail, in_replay=True),
            self.taste.examples,
        )
        draft.usage = self.usage

    def learn(self, pool: Pool) -> None:
        """From the newest of the recent instances."""
        newest = pool.recent.instances[-1]
        if _teaches(newest) or not (newest.hasty or newest.decision):
            self.notes.take(newest.revision, pool.recent.pieces(newest), _broad_checks(pool))
        if _teaches(newest):
            self.seen += 1
            if self.seen >= self.due:
                self.due = self.seen + min(1 + self.seen // _EDITS_PER_PAUSE, _LONGEST_PAUSE)
                self.fit(pool)

    def fit(self, pool: Pool) -> None:
        lessons = _lessons(pool.recent.instances)
        self.usage.clauses = _clause_lessons(lessons)
        # A subject that has not come up lately keeps what was fitted when it last did.
        self.usage.occasions = {**self.usage.occasions, **lines.occasions_in(pool)}
        pages = [instance.revision.before for instance in lessons]
        worth = [_worth(instance) for instance in lessons]
        if len(lessons) < _FEWEST_DRAFTS or not any(map(np.any, worth)):
            self.taste = replace(self.taste, predictor=None) if self.taste.predictor else self.taste
            return
        predictor, left_out = fit([Rows.of(draft.sentences) for draft in pages], worth)
        left_out = with_sightings(left_out, [own >= _WORTH_OF_ANY_CUT for own in worth])
        self.taste = replace(self.taste, predictor=predictor)
        examples = self.taste.examples
        self._find_group(pages, [np.minimum(own, scores) for own, scores in zip(worth, left_out, strict=True)])
        # Drafts that went out untouched teach nothing, but they do speak against a new group.
        for instance in list(pool.recent.instances)[-_MOST_DRAFTS:] if self.taste.examples != examples else ():
            if not _teaches(instance):
                self.show(instance.revision.before)
        # Replay then judges each draft by what the others taught.
        for draft, scores in zip(pages, left_out, strict=True):
            self.show(draft, scores)

    def note_kinds(self, pool: Pool) -> None:
        kinds: dict[str, bool] = {}
        for habit in pool.index.of_any_draft(CONTENT):
            # A rule that was stopped keeps its kind, or a group would go on cutting what the person now keeps.
            has_held = any(rule.has_passed and rule.superseded_by is None for rule in habit.rules)
            if (kind := habit.check.acts_on) and (habit.tracked or has_held):
                kinds[kind] = kinds.get(kind, True) and not habit.tracked
        usage = self.notes.usage(_broad_checks(pool))
        usage.clauses, usage.lets_pass = self.usage.clauses, let_pass(pool)
        given = (habit.check for habit in pool.index.of_any_draft(CONTENT) if habit.tracked)
        usage.parts_clauses = not self.notes.splices and Dashes(to=",") not in given
        in_use = lines.apt_wordings(pool)
        usage.occasions = {text: occasion for text, occasion in self.usage.occasions.items() if text in in_use}
        usage.of_notes = [example for example in self.taste.usage.of_notes if example in self.taste.examples]
        usage.on_trial = _on_trial(pool, self.taste.examples)
        vars(self.usage).update(vars(usage))
        if (kinds, usage) != (self.taste.kinds, self.taste.usage):
            self.taste = replace(self.taste, kinds=kinds, usage=usage)

    def _find_group(self, pages: Sequence[Draft], foreseen: Sequence[Numbers]) -> None:
        """Names the foreseen cuts of no kind after one more of them, if it is much more like them than any so far."""
        is_mail = pages[-1].is_mail
        cuts = [
            (draft, number)
            for draft, scores in zip(pages, foreseen, strict=True)
            for number in np.flatnonzero(scores >= CUT_AT).tolist()
            if draft.is_mail == is_mail and not self.taste.kind_for(draft.sentences, number)
        ]
        if len(cuts) < _DRAFTS_TO_A_GROUP or len(self.taste.examples) == _MOST_GROUPS:
            return
        jobs = np.array([draft.sentences.jobs[number] for draft, number in cuts])
        known = self.taste.are_of(is_mail=is_mail)
        so_far = (self.taste.example_jobs[known] @ jobs.T).max(axis=0) if known.any() else -1
        closer = (jobs @ jobs.T - so_far).clip(min=0)
        np.fill_diagonal(closer, 0)
        gains = closer.sum(axis=1)
        best = max(range(len(cuts)), key=lambda index: gains[index] - price_as_example(*cuts[index]))
        drafts = {cuts[index][0] for index in (best, *np.flatnonzero(closer[best]).tolist())}
        draft, number = cuts[best]
        example = as_example(draft, number)
        is_new = example not in self.taste.examples and wording.has_words(example)
        if (
            is_new
            and gains[best] - price_as_example(draft, number) >= _CLOSER_IN_ALL
            and len(drafts) >= _DRAFTS_TO_A_GROUP
        ):
            self.add_group(example, is_mail=is_mail)

    def add_group(self, example: str, *, is_mail: bool) -> None:
        usage = replace(self.taste.usage, of_notes=[*self.taste.usage.of_notes, *[example] * (not is_mail)])
        self.taste = replace(self.taste, examples=(*self.taste.examples, example), usage=usage)


def _broad_checks(pool: Pool) -> list[Check]:
    return [habit.check for habit in pool.index.of_any_draft(CONTENT) if habit.check.is_broad]


def _on_trial(pool: Pool, examples: Sequence[str]) -> list[str]:
    settled = set()
    for habit in pool.index.of_any_draft(CONTENT):
        if isinstance(habit.check, Like):
            hits, misses = gate.tally(habit.counted())
            if habit.permanent or misses > hits:
                settled.add(habit.check.like)
    return [example for example in examples if example not in settled]


def _teaches(instance: Edit) -> bool:
    """A draft that went out untouched may not have been read."""
    is_own = not instance.decision and BY_MODEL not in instance.applied
    return is_own and CONTENT in instance.revision.changed and bool(instance.revision.before.sentences)


def _lessons(instances: Sequence[Edit]) -> list[Edit]:
    found: list[Edit] = []
    room = _MOST_SENTENCES
    for instance in filter(_teaches, reversed(instances)):
        room -= len(instance.revision.before.sentences)
        if room < 0 or len(found) == _MOST_DRAFTS:
            break
        found.append(instance)
    return found[::-1]


def _clause_lessons(instances: Sequence[Edit]) -> list[list[Any]]:
    lessons = [lesson for instance in instances for lesson in lessons_in(instance.revision)][-_MOST_CLAUSES:]
    is_habit = len({lesson.draft for lesson in lessons if lesson.was_cut}) >= _DRAFTS_TO_A_GROUP
    return list(map(list, lessons)) if is_habit else []


def _worth(instance: Edit) -> Numbers:
    revision = instance.revision
    worth = [
        0 if saved is None else max(saved, _WORTH_OF_ANY_CUT if is_cut(revision, number) else _WORTH_IF_REPLACED)
        for number, saved in enumerate(revision.cuts)
    ]
    return np.array(worth, np.float32)
