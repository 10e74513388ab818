"""The learner's whole state as compressed JSON. It holds mail text, so it must be stored encrypted."""

from __future__ import annotations

import dataclasses
import json
import zlib
from base64 import b64decode, b64encode
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, TypeVar, cast

from athena.checks.base import Check, Result
from athena.checks.catalogue import compiled
from athena.checks.draft import Revision
from athena.checks.values import CheckSpec, Condition, Contact, Context, Definition, RuleStats
from athena.learner.habit import Habit, HabitRule
from athena.learner.messages import STATE_VERSION
from athena.learner.pool import Pool
from athena.learner.sent import SentMail
from athena.learner.tasting import Tasting
from athena.learner.trials import Case, Edit, Save, Trial, When
from athena.learner.usage import Notes
from athena.meaning.taste import Leaning, Taste

_PIECE_BYTES = 16_384
_TRACES_IN_A_LINE = 500
_RESULTS = {result.value: result for result in Result}

_Value = TypeVar("_Value")


@dataclass
class State:
    pool: Pool = field(default_factory=Pool)
    sent: SentMail = field(default_factory=SentMail)
    tasting: Tasting = field(default_factory=Tasting)
    latest: float = 0.0
    contacts: set[int] = field(default_factory=set)
    """A checksum of each address that was written to."""


def dump(state: State) -> bytes:
    """One JSON value a line, so that neither side holds all of it at once."""
    writer = _Writer()
    writer.write("state", STATE_VERSION, state.latest, state.pool.next_sweep, state.pool.next_serial)
    tasting = state.tasting
    writer.write("tasting", b64encode(tasting.taste.dump()).decode(), tasting.seen, tasting.due, tasting.notes)
    writer.write("contacts", sorted(state.contacts))
    for habit in state.pool.habits.values():
        trials = [[writer.case(t.case), t.outcome, f"{t.marks:x}", *t[3:]] for t in habit.trials]
        rules = [vars(rule) for rule in habit.rules]
        writer.write("habit", habit.serial, habit.domain, habit.check.as_check(), habit.made_from, trials, rules)
    for instance in state.pool.recent.instances:
        before, after = instance.revision.before, instance.revision.after
        marks = [_hex(instance.applied), _hex(instance.revision.explained), f"{instance.expected:x}"]
        flags = [instance.hasty, instance.decision, *marks]
        writer.write("instance", writer.case(instance.case), before.fields, after.fields, before.context, *flags)
        writer.write("leanings", before.leanings, len(before.examples))
        if save := instance.save:
            writer.write("save", sorted(save.speaks_for), save.is_open, sorted(save.served), sorted(save.applied))
    for domain, case, checks in state.sent.mails:
        writer.write("sent", domain, writer.case(case), [check.as_check() for check in checks])
    traces = iter(state.pool.traces.cases.items())
    while some := dict(islice(traces, _TRACES_IN_A_LINE)):
        writer.write("traces", list(some), [writer.case(case) for case in some.values()], {})
    writer.write("traces", [], [], state.pool.traces.resting)
    writer.write("changed", state.pool.changed)
    return writer.finish()


def load(data: bytes) -> State:
    try:
        reader = _Reader()
        for line in _lines(data):
            record, *values = json.loads(line)
            getattr(reader, f"read_{record}")(*values)
    except (zlib.error, AttributeError, LookupError, TypeError, json.JSONDecodeError) as error:
        raise ValueError("the learner's snapshot is damaged") from error
    return reader.state


def _lines(data: bytes) -> Iterator[bytes]:
    """Unpacked a piece at a time, since memory that a process has once taken is seldom given back."""
    unpacker, rest = zlib.decompressobj(), b""
    for start in range(0, len(data), _PIECE_BYTES):
        *lines, rest = (rest + unpacker.decompress(data[start : start + _PIECE_BYTES])).split(b"\n")
        yield from lines
    if rest or not unpacker.eof:
        raise zlib.error("it is cut short")


def _hex(marks: dict[str, int]) -> dict[str, str]:
    return {area: f"{bits:x}" for area, bits in marks.items()}


def _bits(marks: dict[str, str]) -> dict[str, int]:
    return {area: int(bits, 16) for area, bits in marks.items()}


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return {spec.name: getattr(value, spec.name) for spec in dataclasses.fields(value)}
    return dict(value)


class _Writer:
    def __init__(self) -> None:
        self._compressor = zlib.compressobj(1)
        self._encoder = json.JSONEncoder(separators=(",", ":"), default=_plain)
        self._chunks: list[bytes] = []
        self._cases: dict[Case, int] = {}
        self._new_cases: list[Case] = []

    def case(self, case: Case) -> int:
        if case not in self._cases:
            self._cases[case] = len(self._cases)
            self._new_cases.append(case)
        return self._cases[case]

    def write(self, *values: Any) -> None:
        if self._new_cases:
            cases, self._new_cases = self._new_cases, []
            self.write("cases", *([case.id, case.thread, case.at, case.features] for case in cases))
        self._chunks.append(self._compressor.compress(self._encoder.encode(values).encode() + b"\n"))

    def finish(self) -> bytes:
        return b"".join([*self._chunks, self._compressor.flush()])


class _Reader:
    def __init__(self) -> None:
        self.state = State()
        self._cases: list[Case] = []
        self._seen: defaultdict[type, dict[Any, Any]] = defaultdict(dict)

    def read_state(self, version: int, *counters: Any) -> None:
        if version != STATE_VERSION:
            raise ValueError(f"the learner's snapshot has version {version}, not {STATE_VERSION}")
        self.state.latest, self.state.pool.next_sweep, self.state.pool.next_serial = counters

    def read_cases(self, *cases: Any) -> None:
        shared = self._seen[tuple].setdefault
        for instance_id, thread, at, features in cases:
            situation = self._one(tuple([shared(feature, feature) for feature in map(tuple, features)]))
            self._cases.append(Case(self._one(instance_id), self._one(thread), at, situation))

    def read_habit(self, serial: int, domain: str, check: Any, made_from: list[str], trials: Any, rules: Any) -> None:
        habit = Habit(serial, domain, _check(check), made_from, rules=[_rule(rule) for rule in rules])
        for rule in habit.rules:
            rule.earlier = list(map(self._one, rule.earlier))
        keys = {rule.definition.key: rule.definition.key for rule in habit.rules}
        shared_bits, shared_odds = self._seen[int].setdefault, self._seen[float].setdefault
        for case, outcome, marks, chance, fired, counts in trials:
            bits = int(marks, 16)
            bits, odds = shared_bits(bits, bits), shared_odds(chance, chance)
            trial = Trial(self._cases[case], _RESULTS[outcome], bits, odds, keys.get(fired, ""), counts)
            habit.trials.append(trial)
        habit.marks = {t.case.id: t.marks for t in habit.trials if t.outcome is Result.HIT}
        self.state.pool.admit(habit)

    def read_instance(self, case: int, before: Any, after: Any, context: Any, *flags: Any) -> None:
        hasty, decision, applied, explained, expected = flags
        situation = Context(**context | {"to": tuple(Contact(**person) for person in context["to"])})
        revision = Revision(before, after, situation)
        instance = Edit(self._cases[case], situation.domain, revision, hasty, decision, _bits(applied))
        revision.explained = _bits(explained)
        instance.expect(int(expected, 16))
        self.state.pool.recent.add(instance)

    def read_save(self, speaks_for: list[str], is_open: bool, served: list[str], applied: list[str]) -> None:
        self.state.pool.recent.instances[-1].save = Save(
            set(speaks_for), is_open, frozenset(served), frozenset(applied)
        )

    def read_tasting(self, taste: str, seen: int, due: int, notes: Any) -> None:
        loaded = Taste.load(b64decode(taste))
        self.state.tasting = Tasting(loaded, seen, due, Notes(**notes), dataclasses.replace(loaded.usage))

    def read_contacts(self, contacts: list[int]) -> None:
        self.state.contacts.update(contacts)

    def read_leanings(self, leanings: Any, groups: int) -> None:
        draft = self.state.pool.recent.instances[-1].revision.before
        draft.leanings = [Leaning(*map(self._one, leaning)) for leaning in leanings]
        draft.examples = self.state.tasting.taste.examples[:groups]
        draft.usage = self.state.tasting.usage

    def read_sent(self, domain: str, case: int, checks: Any) -> None:
        self.state.sent.mails.append((domain, self._cases[case], [_check(check) for check in checks]))

    def read_traces(self, traces: list[str], cases: list[int], resting: dict[str, int]) -> None:
        self.state.pool.traces.resting.update(resting)
        self.state.pool.traces.cases.update(zip(traces, (self._cases[case] for case in cases), strict=True))

    def read_changed(self, changed: dict[str, Any]) -> None:
        self.state.pool.changed = {key: finding and _finding(finding) for key, finding in changed.items()}

    def _one(self, value: _Value) -> _Value:
        """JSON makes a copy of a value each time that it occurs."""
        return cast("_Value", self._seen[type(value)].setdefault(value, value))


def _check(plain: Any) -> Check:
    return compiled(CheckSpec(**plain))


def _when(plain: Any) -> When:
    return tuple(Condition(**condition) for condition in plain)


def _definition(plain: Any) -> Definition:
    return Definition(plain["domain"], CheckSpec(**plain["check"]), _when(plain["when"]))


def _rule(plain: Any) -> HabitRule:
    wider = None if plain["narrowed_from"] is None else _when(plain["narrowed_from"])
    typed = {"definition": _definition(plain["definition"]), "narrowed_from": wider}
    return HabitRule(**plain | typed | {"forgotten": Counter(plain["forgotten"])})


def _finding(plain: Any) -> RuleStats:
    ids = {name: tuple(plain[name]) for name in ("supporting", "counterexamples", "kept")}
    return RuleStats(**plain | ids | {"definition": _definition(plain["definition"])})
