"""Lines that the person writes in varying words: which they are, which wording is the commonest, and when they come."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rapidfuzz.fuzz import ratio

from athena.checks.alike import names_in, new_sentences, says_the_same, successors
from athena.checks.base import Check, Result, marks_of
from athena.checks.kinds.add import POSTSCRIPT_AREA, Added, postscript_of, wordings
from athena.checks.kinds.line import AFTER_ITS_SUBJECT, Line, are_one_line
from athena.checks.kinds.replace import Replaced
from athena.checks.kinds.swap import Swap
from athena.checks.values import CONTENT
from athena.learner.habit import Habit
from athena.learner.pool import Pool
from athena.learner.trials import Edit, Trial, judge_applied
from athena.meaning.occasions import Occasion
from athena.meaning.sentences import as_one
from athena.text.tokens import Text, keys_of

_COMPARED_INSTANCES, _INSTANCES_TO_AN_OCCASION, _MOST_LINES = 40, 120, 4
_MOSTLY, _RUN = 0.7, 3
_LENGTHS = range(8, 200)


class _Written(NamedTuple):
    """A new line in what was sent."""

    edit: Edit
    text: str
    number: int | None
    """Among the body's sentences; None for a postscript."""

    def placed(self, text: str) -> Iterator[Line]:
        revision = self.edit.revision
        if self.number is None:
            return iter([Line(text=text, place="postscript", language=revision.before.language)])
        return Line.placed(text, revision, *revision.after.sentences.spans[self.number])


def shared_checks(pool: Pool, instance: Edit) -> Iterator[tuple[Check, str]]:
    """Checks for the new lines that earlier edits have in other words, each with the id of one such edit."""
    revision = instance.revision
    if CONTENT not in revision.changed or instance.decision or not revision.before.sentences:
        return
    for line in _unexplained_lines(instance):
        written = _written_like(pool, instance.domain, line.text)
        others = [each.edit.case.id for each in written if each.edit.case.thread != instance.case.thread]
        if others:
            yield from ((check, others[-1]) for check in _checks_for(pool, line, written))


def _unexplained_lines(instance: Edit) -> Iterator[_Written]:
    revision = instance.revision
    sent, alignment = revision.after.sentences, revision.alignment(CONTENT)
    for new in new_sentences(revision)[-_MOST_LINES:]:
        marks = marks_of(alignment, (), range(*sent.spans[new]))
        # With a comma at its end, it is a greeting that something above has pushed into the body.
        is_a_line = len(sent.quote(new)) in _LENGTHS and not sent.quote(new).endswith(",")
        if is_a_line and marks & ~revision.explained.get(CONTENT, 0):
            yield _Written(instance, _wording(instance, new), new)
    if (postscript := _new_postscript(instance)) and POSTSCRIPT_AREA not in instance.applied:
        yield _Written(instance, postscript, None)


def _checks_for(pool: Pool, line: _Written, written: list[_Written]) -> Iterator[Check]:
    revision, text = line.edit.revision, _commonest([each.text for each in written])
    votes = Counter((check.place, check.near) for each in written for check in each.placed(text))
    placed = sorted(line.placed(text), key=lambda check: -votes[check.place, check.near])[:2]
    if len({each.text for each in written}) > 1:
        yield from placed
        for number, kind in enumerate(revision.before.sentences.kinds):
            if kind and line.number in successors(revision, number):
                yield Swap(kind=kind, to=text, language=revision.before.language)
    # A line that has come in every mail since its first is, so far, for no one subject.
    latest = _recent(pool, line.edit.domain, len(written))
    if placed and len(written) >= placed[0].sightings_needed and {each.edit for each in written} != set(latest):
        is_settled = votes[placed[0].place, ""] >= _MOSTLY * len(written) or placed[0].place == "postscript"
        check = placed[0] if is_settled else replace(placed[0], place=AFTER_ITS_SUBJECT, near="", leads=False)
        if not _is_served(pool, line.edit.domain, check) and _fit_for_replay(pool, line.edit.domain, check):
            yield replace(check, where_apt=True)


def _is_served(pool: Pool, domain: str, line: Line) -> bool:
    return any(
        are_one_line(line, check) for habit, check in _where_apt(pool) if habit.live_rules and habit.domain == domain
    )


def twins_of(pool: Pool, habit: Habit) -> list[Habit]:
    """The other habits whose mined rules add the same line."""
    if not isinstance(habit.check, Added):
        return []
    others = (other for other in pool.mined.values() if other is not habit and other.domain == habit.domain)
    return [other for other in others if are_one_line(habit.check, other.check) and other.live_rules]


def occasions_in(pool: Pool) -> dict[str, Occasion]:
    """By their wording, for the lines that are added only where they are apt."""
    fitted = {check.text: _occasion(pool, habit.domain, check) for habit, check in _where_apt(pool)}
    return {text: occasion for text, occasion in fitted.items() if occasion}


def apt_wordings(pool: Pool) -> set[str]:
    return {check.text for _, check in _where_apt(pool)}


def _where_apt(pool: Pool) -> list[tuple[Habit, Line]]:
    habits = sorted(pool.index.of_any_draft(CONTENT), key=lambda habit: habit.serial)
    return [(habit, habit.check) for habit in habits if isinstance(habit.check, Line) and habit.check.where_apt]


def _occasion(pool: Pool, domain: str, line: Line) -> Occasion | None:
    edits = _recent(pool, domain, _INSTANCES_TO_AN_OCCASION)
    return line.occasion_in([each.revision for each in edits if not each.decision])


def _fit_for_replay(pool: Pool, domain: str, line: Line) -> bool:
    """Of a wording that no habit has yet. All recent drafts share one usage."""
    if occasion := _occasion(pool, domain, line):
        usage = pool.recent.instances[-1].revision.before.usage
        usage.occasions = {**usage.occasions, line.text: occasion}
    return bool(occasion)


def follow_wording(pool: Pool, habit: Habit) -> None:
    """Once another wording of a line is commoner than the rule's, a rule with that wording takes its place."""
    check = habit.check
    if not isinstance(check, Line | Swap) or check.is_flag or habit.tracked or not habit.live_rules:
        return
    own = check.text if isinstance(check, Line) else check.to
    sightings = _since_last_run(_written_like(pool, habit.domain, own, athenas_too=True))
    written = [each.text for each in sightings]
    text = _commonest(written or [own])
    reworded = replace(check, text=text) if isinstance(check, Line) else replace(check, to=text)
    if written.count(text) <= written.count(own) + 1:
        return
    heir = pool.mined.get((habit.domain, reworded))
    if heir is None:
        if isinstance(reworded, Line) and reworded.where_apt and not _fit_for_replay(pool, habit.domain, reworded):
            return
        pool.admit(heir := pool.replayed(habit.domain, reworded, habit.made_from))
    for edit in (each.edit for each in sightings if each.text == text):
        # Where the person corrected the line that Athena had put in, replay sees only Athena's text.
        if edit.case.id not in heir.cited and (fate := judge_applied(reworded, edit.revision)) and fate.marks:
            pool.record(heir, Trial(edit.case, Result.HIT, fate.marks))
    for rule in habit.live_rules if heir.trials else ():
        successor = heir.rule_for(rule.when)
        successor.pass_from(rule.since)
        pool.touch(heir, successor)
        pool.supersede(habit, rule, successor)


def _since_last_run(written: list[_Written]) -> list[_Written]:
    """One wording several times in a row is how the line goes now, however it used to."""
    runs = (at for at in range(len(written) - _RUN + 1) if len({each.text for each in written[at : at + _RUN]}) == 1)
    return written[max(runs, default=0) :]


def is_written_anyway(pool: Pool, habit: Habit) -> bool:
    """Of a swap: its line mostly comes where no such sentence went, so the two only happen to meet."""
    check = habit.check
    # A few words within a sentence, such as "reach out", are no sentence that went.
    is_for_a_sentence = isinstance(check, Swap) or (isinstance(check, Replaced) and check.phrase.count(" ") >= 3)
    line = check.to if isinstance(check, Swap | Replaced) and is_for_a_sentence else ""
    written = _written_like(pool, habit.domain, line) if line.count(" ") >= 2 else []
    return 2 * sum(each.edit.case.id in habit.marks for each in written) < len(written)


def _recent(pool: Pool, domain: str, most: int = _COMPARED_INSTANCES) -> list[Edit]:
    return [each for each in islice(reversed(pool.recent.instances), most) if each.domain == domain]


def _written_like(pool: Pool, domain: str, text: str, *, athenas_too: bool = False) -> list[_Written]:
    edits = [each for each in reversed(_recent(pool, domain)) if CONTENT in each.revision.changed and not each.decision]
    lines = [line for instance in edits for line in _lines_like(text, instance)]
    return [line for line in lines if athenas_too or not _is_athenas(line)]


def _lines_like(text: str, instance: Edit) -> Iterator[_Written]:
    for new in new_sentences(instance.revision)[-_MOST_LINES:]:
        is_alike = says_the_same(text, instance.revision.after.sentences, new)
        is_alike = is_alike or ("{" in text and _wording(instance, new) == text)
        if is_alike and not _names_its_reader(instance, new):
            yield _Written(instance, _wording(instance, new), new)
    if (postscript := _new_postscript(instance)) and says_the_same(text, as_one(postscript), 0):
        yield _Written(instance, postscript, None)


def _new_postscript(instance: Edit) -> str:
    revision = instance.revision
    written = postscript_of(revision.after)
    is_new = written not in revision.before.content
    is_for_anyone = revision.before.name_words.isdisjoint(keys_of(written))
    return written if is_new and is_for_anyone and len(written) in _LENGTHS else ""


def _names_its_reader(instance: Edit, new: int) -> bool:
    """With a name that no slot stands for, which would be wrong in a mail to anyone else."""
    words = Text(_wording(instance, new))
    names = instance.revision.before.name_words
    return any(key in names and words.word(index).istitle() for index, key in enumerate(words.keys) if index)


def _is_athenas(line: _Written) -> bool:
    applied, revision = line.edit.applied, line.edit.revision
    if line.number is None:
        return POSTSCRIPT_AREA in applied
    marks = marks_of(revision.alignment(CONTENT), (), range(*revision.after.sentences.spans[line.number]))
    return bool(applied.get(CONTENT, 0) & marks)


def _wording(instance: Edit, new: int) -> str:
    return wordings(instance.revision, *instance.revision.after.sentences.spans[new])[-1]


def _commonest(written: list[str]) -> str:
    """Of wordings that are as common, the one nearest to all the others. None with a name that most of them lack."""
    named = Counter(name for text in written for name in names_in(text))
    counts = Counter(
        [text for text in written if all(2 * named[name] > len(written) for name in names_in(text))] or written
    )
    return max(counts, key=lambda text: (counts[text], sum(ratio(text, other) for other in written)))
