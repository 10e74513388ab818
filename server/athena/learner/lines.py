"""Lines that the person writes in varying words: which they are, and which wording is the commonest."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from rapidfuzz.fuzz import ratio

from athena.checks.alike import new_sentences, says_the_same, successors
from athena.checks.base import Check, marks_of
from athena.checks.kinds.added import wordings
from athena.checks.kinds.line import Line, subjects
from athena.checks.kinds.replaced import Replaced
from athena.checks.kinds.swap import Swap
from athena.checks.values import CONTENT
from athena.learner.habit import Habit
from athena.learner.pool import Pool
from athena.learner.trials import Edit
from athena.text.tokens import Text

_COMPARED_INSTANCES, _MOST_LINES = 40, 4
_MOSTLY = 0.7
_LENGTHS = range(8, 200)


def shared_checks(pool: Pool, instance: Edit) -> Iterator[tuple[Check, str]]:
    """Checks for the new lines that earlier edits have in other words, each with the id of one such edit."""
    revision = instance.revision
    if CONTENT not in revision.changed or instance.decision or not revision.before.sentences:
        return
    sent, alignment, explained = (
        revision.after.sentences,
        revision.alignment(CONTENT),
        revision.explained.get(CONTENT, 0),
    )
    for new in new_sentences(revision)[-_MOST_LINES:]:
        if len(sent.quote(new)) not in _LENGTHS or not marks_of(alignment, (), range(*sent.spans[new])) & ~explained:
            continue
        written = _written_like(pool, instance.domain, _wording(instance, new))
        others = [other.case.id for other, _ in written if other.case.thread != instance.case.thread]
        if not others:
            continue
        text = _commonest([text for _, text in written])
        placed = list(islice(Line.placed(text, revision, *sent.spans[new]), 2))
        for about in _triggers(pool, instance.domain, [other for other, _ in written]):
            yield from ((replace(check, about=about), others[-1]) for check in placed)
        if len({text for _, text in written}) > 1:
            yield from ((check, others[-1]) for check in placed)
            for number, kind in enumerate(revision.before.sentences.kinds):
                if kind and new in successors(revision, number):
                    yield Swap(kind=kind, to=text, language=revision.before.language), others[-1]


def _triggers(pool: Pool, domain: str, having: list[Edit]) -> list[str]:
    """The words that most drafts with a line have, and hardly any of those without it."""
    lacking = [each for each in _recent(pool, domain) if each not in having]
    inside, outside = (
        Counter(w for each in group for w in subjects(each.revision.before)) for group in (having, lacking)
    )
    fewest = max(2, _MOSTLY * len(having))
    found = [word for word, count in inside.items() if count >= fewest and outside[word] <= count // 3]
    return sorted(found, key=lambda word: (outside[word] - inside[word], -len(word), word))[: 2 if lacking else 0]


def follow_wording(pool: Pool, habit: Habit) -> None:
    """Once another wording of a line is commoner than the rule's, a rule with that wording takes its place."""
    check = habit.check
    if not isinstance(check, Line | Swap) or check.is_flag or habit.tracked or not habit.live_rules:
        return
    own = check.text if isinstance(check, Line) else check.to
    written = [text for _, text in _written_like(pool, habit.domain, own)]
    text = _commonest(written or [own])
    reworded = replace(check, text=text) if isinstance(check, Line) else replace(check, to=text)
    if written.count(text) <= written.count(own) + 1:
        return
    heir = pool.mined.get((habit.domain, reworded))
    if heir is None:
        pool.admit(heir := pool.replayed(habit.domain, reworded, habit.made_from))
    for rule in habit.live_rules if heir.trials else ():
        successor = heir.rule_for(rule.when)
        successor.pass_from(rule.since)
        pool.touch(heir, successor)
        pool.supersede(habit, rule, successor)


def is_written_anyway(pool: Pool, habit: Habit) -> bool:
    """Of a swap: its line mostly comes where no such sentence went, so the two only happen to meet."""
    check = habit.check
    line = check.to if isinstance(check, Swap | Replaced) else ""
    written = _written_like(pool, habit.domain, line) if line.count(" ") >= 2 else []
    return 2 * sum(instance.case.id in habit.marks for instance, _ in written) < len(written)


def _recent(pool: Pool, domain: str) -> list[Edit]:
    return [each for each in islice(reversed(pool.recent.instances), _COMPARED_INSTANCES) if each.domain == domain]


def _written_like(pool: Pool, domain: str, text: str) -> list[tuple[Edit, str]]:
    return [
        (instance, _wording(instance, new))
        for instance in reversed(_recent(pool, domain))
        if CONTENT in instance.revision.changed and not instance.decision
        for new in new_sentences(instance.revision)[-_MOST_LINES:]
        if says_the_same(text, instance.revision.after.sentences, new)
        and not (_is_athenas(instance, new) or _names_its_reader(instance, new))
    ]


def _names_its_reader(instance: Edit, new: int) -> bool:
    """With a name that no slot stands for, which would be wrong in a mail to anyone else."""
    words = Text(_wording(instance, new))
    names = instance.revision.before.name_words
    return any(key in names and words.word(index).istitle() for index, key in enumerate(words.keys) if index)


def _is_athenas(instance: Edit, new: int) -> bool:
    applied, revision = instance.applied.get(CONTENT, 0), instance.revision
    return bool(applied & marks_of(revision.alignment(CONTENT), (), range(*revision.after.sentences.spans[new])))


def _wording(instance: Edit, new: int) -> str:
    return wordings(instance.revision, *instance.revision.after.sentences.spans[new])[-1]


def _commonest(written: list[str]) -> str:
    """Of wordings that are as common, the one nearest to all the others."""
    counts = Counter(written)
    return max(counts, key=lambda text: (counts[text], sum(ratio(text, other) for other in written)))
