"""The values that pass in and out of the learner. Times are seconds since the epoch."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from athena.meaning.taste import Taste

CONTENT = "content"
"""The name under which a draft holds its body, beside its other fields."""

FORMAT = "format:"
"""Before a style, the name under which a draft holds that style's ranges of the body, as in "0-4 9-12"."""

Fields = Mapping[str, str]

_SORTED_JSON = json.JSONEncoder(sort_keys=True)


@dataclass(frozen=True)
class Contact:
    address: str
    name: str | None = None


@dataclass(frozen=True)
class Context:
    """The situation of a draft, as far as rules can depend on it."""

    domain: str
    app: str | None = None
    sender: str | None = None
    to: tuple[Contact, ...] = ()
    facets: Mapping[str, str] = field(default_factory=dict)
    called: Mapping[str, str] = field(default_factory=dict)
    """What the person has called each recipient before, by lower-case address."""
    at: float = 0.0
    known: bool | None = None
    """Whether the person has written to one of the recipients before."""
    readers: frozenset[str] = frozenset()
    """Words that describe the recipients. Only briefs know them, so no rule is learned with one."""
    taste: Taste | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Evidence:
    """One instance. Sent mail has no `before`. The sets hold rule keys."""

    id: str
    kind: str
    thread: str
    context: Context
    before: Fields | None
    after: Fields | None
    served: frozenset[str] = frozenset()
    applied: frozenset[str] = frozenset()
    card_opened: bool = False
    labels: Mapping[str, str] = field(default_factory=dict)
    by_model: frozenset[int] = frozenset()
    """The checksums of the sentences that a model's applied changes took out or put in."""
    brief: str = ""
    """The id of the draft's brief, which a "Not here" shares with what was sent."""


@dataclass(frozen=True)
class CheckSpec:
    kind: str
    version: int
    params: Mapping[str, Any]


@dataclass(frozen=True, order=True)
class Condition:
    """`on` is recipient, company, reader, internal, app, says, or a name after facet: field: above: or below:."""

    on: str
    value: str
    negated: bool = False


@dataclass(frozen=True)
class Definition:
    """What a program needs to evaluate a rule."""

    domain: str
    check: CheckSpec
    when: tuple[Condition, ...] = ()

    @cached_property
    def key(self) -> str:
        conditions = [[c.on, c.value, c.negated] for c in sorted(self.when)]
        return digest([self.domain, self.check.kind, self.check.version, self.check.params, conditions])


def digest(value: Any) -> str:
    return hashlib.sha256(_SORTED_JSON.encode(value).encode()).hexdigest()[:32]


Verdict = Literal["pending", "passed", "failed", "contradicted", "changed"]
"""In turn: too few trials; holds; does not hold; held, but counterexamples mount; held, until the habit changed."""

EVIDENCE_KEPT = 100


@dataclass(frozen=True)
class RuleStats:
    """All that the learner knows of one rule. Every figure is a total, so writing it twice does no harm."""

    definition: Definition
    verdict: Verdict
    confidence: float
    supporting: tuple[str, ...]
    """The latest EVIDENCE_KEPT instance ids, oldest first; likewise `counterexamples`."""
    counterexamples: tuple[str, ...]
    support_count: int
    counter_count: int
    tested: int
    reproduced: int
    first_seen_at: float
    last_tested_at: float | None
    last_confirmed_at: float | None
    last_contradicted_at: float | None
    fires: int = 0
    upheld: int = 0
    overridden: int = 0
    last_fired_at: float | None = None
    superseded_by: str | None = None
    kept: tuple[str, ...] = ()
    """The latest instances that kept its fix, or obeyed it. They prove nothing, but it lives on by them."""


@dataclass(frozen=True)
class Sighting:
    """A rule that one edit suggests, with the words that changed."""

    definition: Definition
    field: str
    before: str
    after: str
    words: int
    """About how many the rule would have changed."""


@dataclass(frozen=True)
class Fix:
    """A fix: replaces code points `start` to `end` of a field."""

    key: str
    field: str
    start: int
    end: int
    text: str
    caution: str = ""
    repeats: bool = False
    """The rule cannot tell its own result, such as a date moved by a week, and would offer the fix again."""

    @property
    def sensitive(self) -> bool:
        return bool(self.caution)


@dataclass(frozen=True)
class Flag:
    """A flag. A built-in check has its name in `builtin`, and no key."""

    key: str | None
    field: str
    start: int
    end: int
    message: str
    builtin: str | None = None


@dataclass(frozen=True)
class Advice:
    """What a set of rules says about one draft."""

    applicable: tuple[str, ...]
    """Keys of the rules whose domain and conditions hold, less those that lost a conflict."""
    edits: tuple[Fix, ...]
    marks: tuple[Flag, ...]
    conflicts: tuple[tuple[str, str], ...]
    """Pairs of keys that conflict with no winner; neither fires."""
    applicable_set: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    inner_edits: tuple[Fix, ...] = ()
    """Those inside a sensitive cut, for when it is skipped."""
