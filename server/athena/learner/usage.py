"""Notes how the person's use of a rule differs from place to place."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from athena.checks.base import Check
from athena.checks.cutting import Cutting
from athena.checks.draft import Revision
from athena.checks.families import family_ids
from athena.checks.kinds.acronym import shortened
from athena.checks.kinds.dashes import splices
from athena.checks.kinds.family import judged_members
from athena.checks.kinds.swap import Swap
from athena.checks.kinds.term import Term
from athena.checks.surroundings import by_word, uses_in
from athena.checks.values import CONTENT
from athena.learner.generalise import Loss, swap_in
from athena.learner.habit import Habit
from athena.learner.pool import Pool
from athena.learner.readers import FRAMES
from athena.learner.trials import Case
from athena.meaning.taste import Usage

_CHANGED, _KEPT = "c", "k"
_REMEMBERED = 4
_MOST_FORMS, _MOST_USES = 300, 300
_TIMES_PUT_BACK, _MOST_PUT_BACK = 3, 200


@dataclass
class Notes:
    members: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each family that was ever changed, what became of each member in the latest drafts that had it."""
    forms: dict[str, str] = field(default_factory=dict)
    lines: dict[str, str] = field(default_factory=dict)
    uses: list[Sequence[Any]] = field(default_factory=list)
    put_back: dict[str, int] = field(default_factory=dict)
    """For a sentence whose cut was offered, how often it has been kept since it was last cut."""
    splices: bool = False

    def take_refusals(self, revision: Revision, served: Iterable[Check]) -> None:
        sentences = revision.before.sentences
        offered = {
            number for check in served if isinstance(check, Cutting) for number in check.numbers(revision.before)
        }
        for number in range(len(sentences)) if offered or self.put_back else ():
            said = sentences.quote(number)
            if said not in revision.after.content:
                self.put_back.pop(said.lower(), None)
            elif number in offered:
                self.put_back[said.lower()] = self.put_back.pop(said.lower(), 0) + 1
        self.put_back = dict(list(self.put_back.items())[-_MOST_PUT_BACK:])

    def take(self, revision: Revision, pieces: Iterable[Loss], checks: Iterable[Check]) -> None:
        self.splices = self.splices or splices(revision)
        for family in family_ids():
            outcomes = {member.name: is_changed for member, is_changed in judged_members(revision, family)}
            if family in self.members or any(outcomes.values()):
                known = self.members.setdefault(family, {})
                for name, is_changed in outcomes.items():
                    known[name] = (known.get(name, "") + (_CHANGED if is_changed else _KEPT))[-_REMEMBERED:]
        for old, new in (*filter(None, map(swap_in, pieces)), *shortened(revision)):
            self.forms.pop(old.lower(), None)
            self.forms[old.lower()] = new
            if len(self.forms) > _MOST_FORMS:
                del self.forms[next(iter(self.forms))]
        watched = {use[1] for uses in by_word(self.uses).values() for use in uses}
        self.uses = [*self.uses, *uses_in(revision, watched)][-_MOST_USES:]
        for check in (check for check in checks if isinstance(check, Swap) and check.is_flag):
            for match in check.matches(revision.before):
                if (number := check.written_at(revision, match)) is not None:
                    self.lines[check.kind] = revision.after.sentences.quote(number)

    def usage(self, checks: Iterable[Check]) -> Usage:
        """As far as these checks need it."""
        terms = [check for check in checks if isinstance(check, Term) and check.field == CONTENT]
        kept = {
            family: sorted(filter(lambda name: _is_kept(known[name]), known)) for family, known in self.members.items()
        }
        return Usage(
            {family: names for family, names in kept.items() if names and _is_habit(self.members[family])},
            {old: new for old, new in self.forms.items() if any(term.covers(old, new) for term in terms)},
            by_word(self.uses),
            {old: new for old, new in self.forms.items() if not old.isalpha()},
            dict(self.lines),
            put_back=sorted(said for said, times in self.put_back.items() if times >= _TIMES_PUT_BACK),
        )


def let_pass(pool: Pool) -> list[str]:
    """Some people send a draft with a sound body as it is, though they would have changed its greeting or sign-off."""
    untouched = {each.case for each in pool.recent.instances if each.hasty}
    live = [habit for habit in pool.habits.values() if habit.permanent and habit.live_rules] if untouched else []
    # A rule that the owner typed was made from no edit, and always holds.
    frames = [h for h in live if h.check.area in FRAMES and (h.made_from or not h.tracked)]
    bodies = [habit for habit in live if habit.check.area == CONTENT and not habit.check.is_flag]
    plain = _cases(frames).intersection(each.case for each in pool.recent.instances) - _cases(bodies)
    if not bodies or 2 * len(plain & untouched) <= len(plain):
        return []
    return sorted(rule.definition.key for habit in frames for rule in habit.live_rules)


def _cases(habits: list[Habit]) -> set[Case]:
    """Those in which a rule of these habits had something to change."""
    scoped = [(habit, rule.when) for habit in habits for rule in habit.live_rules]
    return {trial.case for habit, when in scoped for trial in habit.trials if trial.case.within(when)}


def _is_kept(outcomes: str) -> bool:
    return outcomes.endswith(2 * _KEPT) and outcomes.count(_KEPT) > outcomes.count(_CHANGED)


def _is_habit(members: dict[str, str]) -> bool:
    """Without two changes, what is kept is no exception to anything."""
    return sum(outcomes.count(_CHANGED) for outcomes in members.values()) >= 2
