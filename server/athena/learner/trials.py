"""One instance as replay sees it, and one check tried on it."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple

from athena.checks.base import MISS, WEAK, WHOLE, Check, Fate, Match, Result, marks_new, marks_of
from athena.checks.conditions import FORWARD, Feature, satisfied
from athena.checks.draft import COPY_FIELDS, SUBJECT, Draft, Revision
from athena.checks.features import features
from athena.checks.records import is_record_work
from athena.checks.stages import is_stage
from athena.checks.values import CONTENT, Condition, Evidence
from athena.learner.gain import gain
from athena.text.alignment import Alignment
from athena.text.sentences import checksum, checksums

When = tuple[Condition, ...]
ONLY_FORWARDS = Condition(*FORWARD)
TEACHING = frozenset({"correction", "approval", "override", "decision"})
CHANGED = "changed"
"""A case has this feature for each field that the person changed. Such a field makes no condition."""
BY_MODEL = "#model"
"""An edit has this among its applied areas if a model had a hand in it."""
_MOST_MATCHES = 30
_CHANCES = [percent / 100 for percent in range(101)]
_CHANCE_WHEN_BLURRED = 0.35
_LONGEST_FIELD = 100_000
_LONGEST_FEATURE, _MOST_FEATURES = 80, 60
_NO_FEATURES = frozenset(f"field:{name}" for name in (SUBJECT, *COPY_FIELDS))


@dataclass(slots=True, eq=False)
class Case:
    """What outlives an instance's text."""

    id: str
    thread: str
    at: float
    features: tuple[Feature, ...]

    def within(self, when: When) -> bool:
        """Whether the case says anything about a rule with these conditions. A forward speaks only for forwards."""
        if not when:
            return FORWARD not in self.features
        return satisfied(when, self.features) and (FORWARD not in self.features or ONLY_FORWARDS in when)


class Trial(NamedTuple):
    case: Case
    outcome: Result
    marks: int = 0
    chance: float = 0.0
    fired: str = ""
    """The key of the rule, if it was served for this draft."""
    counts: bool = True
    """False where an earlier trial in its thread said the same."""


@dataclass
class Save:
    """What an edit of a CRM record is evidence of, so far. See `visits`."""

    speaks_for: set[str]
    is_open: bool
    served: frozenset[str]
    applied: frozenset[str]


@dataclass(eq=False)
class Edit:
    """A recent case with its text, on which new checks are replayed."""

    case: Case
    domain: str
    revision: Revision
    hasty: bool
    """Sent untouched, with the card unopened."""
    decision: bool
    applied: dict[str, int] = field(default_factory=dict)
    """For each area, the marks that are no evidence: fixes that Athena made, and edits meant just once."""

    expected: int = 0
    """The marks of sentences that the person is known to add."""
    save: Save | None = None

    def expect(self, marks: int) -> None:
        self.expected = marks
        if marks:
            self.revision.alignment(CONTENT).expect(partial(marks_new, marks))

    def set_aside(self, check: Check) -> int:
        """Keeps the part of the edit that a check explains from supporting any rule, and returns its marks."""
        fate = judge_applied(check, self.revision)
        if fate and fate.marks:
            self.applied[check.area] = self.applied.get(check.area, 0) | fate.marks
        return fate.marks if fate else 0

    def is_set_aside(self, check: Check, marks: int) -> bool:
        return bool(self.applied.get(check.area, 0) & marks)


@lru_cache(maxsize=2048)
def _one_of(feature: Feature) -> Feature:
    return feature


def shared(found: Iterable[Feature]) -> tuple[Feature, ...]:
    """Many cases are kept, and most of their features are the same."""
    return tuple(map(_one_of, found))


def case_of(evidence: Evidence, revision: Revision | None = None) -> Case:
    found = features(revision.before if revision else Draft(evidence.before or {}, evidence.context))
    changed = revision.changed if revision else ()
    useful = [f for f in found if f[0] not in _NO_FEATURES and len(f[1]) <= _LONGEST_FEATURE]
    useful.sort(key=lambda feature: feature[0].startswith("field:"))
    edited = [(CHANGED, name) for name in changed if name not in (CONTENT, SUBJECT, *COPY_FIELDS)]
    return Case(evidence.id, evidence.thread, evidence.context.at, shared((*useful[:_MOST_FEATURES], *edited)))


def instance_of(evidence: Evidence, briefed: Draft | None = None) -> Edit | None:
    """None for evidence that is no edit of a draft."""
    before, after = evidence.before, evidence.after
    if evidence.kind == "approval" and (after is None or not evidence.applied):
        after = before
    if before is None or after is None or evidence.kind not in TEACHING:
        return None
    fitting = [
        name
        for name in {**before, **after}
        if max(len(before.get(name, "")), len(after.get(name, ""))) <= _LONGEST_FIELD
    ]
    before, after = ({name: draft[name] for name in fitting if name in draft} for draft in (before, after))
    revision = Revision(before, after, evidence.context)
    if briefed:
        revision.before.take_reading(briefed)
    hasty = not (revision.changed or revision.restyled) and not evidence.card_opened and not evidence.applied
    case = case_of(evidence, revision)
    by_model = _marks_of_model(revision, evidence.by_model) if evidence.by_model else {}
    edit = Edit(case, evidence.context.domain, revision, hasty, evidence.kind == "decision", by_model)
    if is_record_work(edit.domain):
        # With no record named, no further save can follow.
        is_open = evidence.thread != evidence.id
        speaks_for = set(revision.changed if is_open else revision.after.fields)
        edit.save = Save(speaks_for, is_open, evidence.served, evidence.applied)
    return edit


def _marks_of_model(revision: Revision, sums: frozenset[int]) -> dict[str, int]:
    """A model's changes that the person kept are no edits of theirs."""
    alignment = revision.alignment(CONTENT)
    old, new = (
        [index for span in pairwise(text.bounds) if checksum(text.quote(*span)) in sums for index in range(*span)]
        for text in (alignment.before, alignment.after)
    )
    found = {CONTENT: marks_of(alignment, old, new), BY_MODEL: 1}
    for draft in (revision.before, revision.after):
        for area, part in (("#greeting", draft.frame.greeting), ("#sign_off", draft.frame.sign_off)):
            if part and not sums.isdisjoint(checksums(draft.content[part.start : part.end])):
                found[area] = WHOLE.marks
    return found


def judge(check: Check, revision: Revision) -> Fate | None:
    """What the person did at most of the places where the rule could have fired; None if there were none."""
    return _overall(check, revision, partial(check.fate, revision))


def judge_applied(check: Check, revision: Revision) -> Fate | None:
    """Of a rule whose fix was made."""
    return check.fate_of_fix(revision) or judge(check, revision)


def _overall(check: Check, revision: Revision, fate_at: Callable[[Match], Fate | None]) -> Fate | None:
    matches = check.matches_in(revision)[:_MOST_MATCHES]
    if not matches:
        return None
    if check.field not in revision.changed and check.field not in revision.restyled:
        return Fate(Result.MISS) if check.is_flag or any(s.text is not None or s.message for s in matches) else None
    fates = [fate for match in matches if (fate := fate_at(match))]
    hits = [fate.marks for fate in fates if fate.outcome is Result.HIT]
    misses = sum(fate.outcome is Result.MISS for fate in fates)
    marks = 0
    for mark in hits:
        marks |= mark
    if len(hits) > misses + (len(fates) - len(hits) - misses) / 2:
        return Fate(Result.HIT, marks, all(fate.blurred for fate in fates if fate.outcome is Result.HIT))
    return Fate(Result.MISS if misses > len(hits) else Result.WEAK, marks) if fates else None


def _earned(check: Check, instance: Edit, match: Match) -> Fate | None:
    """The fate of a match, held against what its own fix or flag would have done for the person."""
    revision = instance.revision
    fate = check.fate(revision, match)
    if fate is None or check.area != check.field:
        return fate
    alignment = revision.alignment(check.field)
    if not check.is_about_sentences and _went_with_its_sentence(alignment, match):
        return None
    if fate.outcome is not Result.HIT:
        return fate
    if match.text is None:
        is_shown = match.stop > match.first and (check.shows or match.message)
        return MISS if is_shown and _is_untouched(alignment, match) else fate
    saved = gain(alignment, match) if check.must_save_edits else None
    if saved is None or saved > 0:
        return fate
    # One rule may cut a sentence just where another adds one. Neither is then to blame for the other's work.
    others = revision.explained.get(check.field, 0) | (instance.expected if check.field == CONTENT else 0)
    others |= _filler_gone(revision) if check.adds and check.field == CONTENT else 0
    if others := others & ~fate.marks:
        saved = max(saved, gain(alignment, match, others) or 0)
    return fate if saved > 0 else WEAK if saved < 0 else None


def _filler_gone(revision: Revision) -> int:
    """It counts before a rule cuts it, or that rule and the line in its place would each wait for the other."""
    sentences = revision.before.sentences
    read = zip(sentences.spans, sentences.kinds, revision.cuts, strict=True)
    gone = (index for span, kind, saved in read if kind and saved is not None for index in range(*span))
    return marks_of(revision.alignment(CONTENT), gone)


def _went_with_its_sentence(alignment: Alignment, match: Match) -> bool:
    passage = alignment.passage_at(match.first) if match.stop > match.first else None
    if passage is None or passage.edited or len(passage.new) > passage.expected:
        return False
    first, stop = alignment.before.sentence_around(match.first)
    is_whole = match.whole_sentence or (
        match.first == first and match.stop >= alignment.before.without_stop(first, stop)
    )
    return match.stop <= stop and not is_whole


def _is_untouched(alignment: Alignment, match: Match) -> bool:
    return not alignment.lost(match.first, match.stop) and alignment.passage_at(match.first) is None


def try_on(check: Check, instance: Edit) -> Trial | None:
    """A check's trial on an instance. Text that Athena wrote is no evidence for any rule."""
    if instance.save and check.field not in instance.save.speaks_for:
        return None
    if instance.save and is_stage(check.field):
        if not check.may_move_a_stage:
            return None
        if instance.decision:
            # A record that was moved on from a stage was rightly there.
            is_moved_on = check.field in instance.revision.changed and check.matches_in(instance.revision)
            return Trial(instance.case, Result.MISS) if is_moved_on else None
    if instance.decision and not check.learns_from_decisions:
        return None
    fate = _overall(check, instance.revision, partial(_earned, check, instance))
    if fate is None or instance.is_set_aside(check, fate.marks):
        return None
    if fate.outcome is Result.HIT:
        chance = max(check.chance(instance.revision, fate.marks), _CHANCE_WHEN_BLURRED * fate.blurred)
        return Trial(instance.case, Result.HIT, fate.marks, _CHANCES[round(100 * max(0.0, min(chance, 1.0)))])
    if check.area != CONTENT and check.area in instance.applied:
        return None
    return Trial(instance.case, Result.WEAK if instance.hasty else fate.outcome)
