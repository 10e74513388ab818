"""What the live rules say about a draft."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from itertools import combinations
from typing import NamedTuple

from athena.checks import cautions, compose
from athena.checks.base import Check, Match, closed
from athena.checks.builtin import builtin_marks
from athena.checks.catalogue import compiled
from athena.checks.compose import Precedence, RuleMatch
from athena.checks.conditions import SAYS, Feature, is_threshold, satisfied, serves, specificity
from athena.checks.draft import Draft
from athena.checks.features import features, holds
from athena.checks.index import CheckIndex
from athena.checks.refusals import Refusals
from athena.checks.values import CONTENT, Advice, Condition, Context, Definition, Fields, Fix, Flag
from athena.text.addresses import domains_of
from athena.text.patterns import fill
from athena.text.splice import Splice

_MOST_MATCHES = 200
_LIKELY_CUT, _LIKELY_CUT_IF_FILLER = 0.25, 0.08
_ALWAYS_SHOWN = ("avoid", "rephrase")
"""A word that the person has banned by name, and a set phrase, which makes its sentence look like filler."""


class _Entry(NamedTuple):
    key: str
    check: Check
    precedence: Precedence


_Scope = tuple[str, tuple[Condition, ...]]


class _Standing(NamedTuple):
    """The rules that hold in some scopes, before any draft is looked at."""

    in_order: tuple[str, ...]
    keys: frozenset[str]
    ties: list[tuple[str, str]]


class RuleSet:
    """Rules come and go one at a time, so that no brief waits for all of them to be compiled again."""

    def __init__(self, definitions: Iterable[Definition] = ()) -> None:
        self._refused = Refusals(())
        self._entries: dict[str, tuple[_Entry, _Scope]] = {}
        self._index: CheckIndex[_Entry] = CheckIndex()
        self._scopes: dict[_Scope, list[str]] = {}
        self._scopes_needing: dict[Feature | None, set[_Scope]] = {}
        self._saying: list[_Scope] = []
        self._topics: dict[Hashable, list[_Entry]] = {}
        self._contests: dict[Hashable, list[_Entry]] = {}
        """By their topic, or by the keys of two rules that undo each other."""
        self._latest: tuple[Hashable, list[_Scope], _Standing] | None = None
        for definition in definitions:
            self.add(definition)

    def add(self, definition: Definition, *, is_approved: bool = False) -> None:
        key, scope, check = definition.key, (definition.domain, definition.when), compiled(definition.check)
        if key in self._entries and self._entries[key][0].precedence.is_approved == is_approved:
            return
        self.discard(key)
        narrowness = (*(specificity(definition.when) if definition.when else (0, 0)), definition.domain.count("."))
        entry = _Entry(key, check, Precedence(narrowness, is_approved))
        self._entries[key], self._latest = (entry, scope), None
        self._index.add(check, entry)
        if scope not in self._scopes:
            self._scopes_needing.setdefault(_needed_by(scope), set()).add(scope)
            self._saying += [scope] * any(condition.on == SAYS for condition in definition.when)
        self._scopes.setdefault(scope, []).append(key)
        alike = self._topics.setdefault(check.topic, [])
        alike.append(entry)
        if len(alike) > 1:
            self._contests[check.topic] = alike
        for other in self._topics.get(check.undoes, ()):
            if other.check.undoes == check.topic:
                self._contests[frozenset((key, other.key))] = [entry, other]

    def discard(self, key: str) -> None:
        if key not in self._entries:
            return
        (entry, scope), self._latest = self._entries.pop(key), None
        self._index.remove(entry.check, entry)
        self._scopes[scope].remove(key)
        if not self._scopes[scope]:
            del self._scopes[scope]
            # The feature may be the address of someone who is being forgotten.
            if others := self._scopes_needing.pop(_needed_by(scope)) - {scope}:
                self._scopes_needing[_needed_by(scope)] = others
            self._saying = [other for other in self._saying if other != scope]
        topic = entry.check.topic
        self._topics[topic].remove(entry)
        if not self._topics[topic]:
            del self._topics[topic]
        self._contests = {
            on: rivals for on, rivals in self._contests.items() if len(rivals) > 1 and entry not in rivals
        }

    def refuse(self, definitions: Iterable[Definition]) -> None:
        """All the rules that the owner turned down. No other makes their fixes in their stead."""
        self._refused = Refusals(definitions)

    def anchored_at(self, field: str, words: Iterable[str]) -> dict[str, Check]:
        """By key, the checks that need one of these words in a field, and those that need none."""
        return {entry.key: entry.check for word in ("", *words) for entry in self._index.anchored_at(field, word)}

    def advise(
        self, context: Context, draft: Fields | None, *, allowed: Callable[[str], bool], builtins: Collection[str]
    ) -> Advice:
        return self.advise_on(Draft(draft or {}, context), allowed=allowed, builtins=builtins)

    def advise_on(
        self,
        draft: Draft,
        *,
        allowed: Callable[[str], bool],
        builtins: Collection[str],
        edition: Hashable = None,
    ) -> Advice:
        """A page with no fields stands for a draft that is not written yet.

        Two calls with one `edition` allow the same rules, so that the second need not look at each again.
        """
        domain = draft.context.domain
        scopes = self._scopes_holding(domain, frozenset(features(draft, reading=bool(self._saying))))
        if edition is None or self._latest is None or self._latest[:2] != (edition, scopes):
            self._latest = edition, scopes, self._standing_in(scopes, allowed)
        applicable, standing, conflicts = self._latest[2]
        edits: list[Fix] = []
        inner: list[Fix] = []
        marks: list[Flag] = []
        if draft.fields:
            found = self._offers(draft, standing)
            offered = [each for each in found if not _is_doomed(draft, each.check, each.match)]
            offers = self._refused.sift(draft, offered)
            if silenced := {each.key for each in offered} - {each.key for each in offers}:
                applicable, standing = tuple(key for key in applicable if key not in silenced), standing - silenced
            if contests := _contested_places(offers):
                applicable, standing, conflicts = _after(contests, applicable, conflicts)
            edits, marks = _compose(draft, [offer for offer in offers if offer.key in standing])
            if all(edit.key in draft.usage.lets_pass for edit in edits):
                edits = []
            if cuts := [edit for edit in edits if edit.sensitive and edit.field == CONTENT and not edit.text]:
                inner = _inside(
                    cuts, draft, [each for each in self._refused.sift(draft, found) if each.key in standing]
                )
            marks += [mark for mark in builtin_marks(draft, builtins) if not _is_fixed(mark, edits)]
            marks.sort(key=lambda mark: (mark.field, mark.start, mark.end))
        elif pending := [s for s in self._saying if s not in scopes and serves(s[0], domain) and holds(s[1], draft)]:
            # These may come to hold, so they are told, but they displace no rule that holds already.
            applicable += tuple(key for scope in pending for key in filter(allowed, self._scopes[scope]))
            standing = frozenset(applicable)
        return Advice(applicable, tuple(edits), tuple(marks), tuple(sorted(set(conflicts))), standing, tuple(inner))

    def _scopes_holding(self, domain: str, present: frozenset[Feature]) -> list[_Scope]:
        above = {(on, domain) for on, value in present if on == "company" for domain in domains_of(value)}
        possible = sorted(each for needed in (None, *present | above) for each in self._scopes_needing.get(needed, ()))
        return [scope for scope in possible if serves(scope[0], domain) and satisfied(scope[1], present)]

    def _standing_in(self, scopes: list[_Scope], allowed: Callable[[str], bool]) -> _Standing:
        keys = tuple(key for scope in scopes for key in filter(allowed, self._scopes[scope]))
        present, contests = set(keys), self._contests.values()
        return _after([[entry for entry in contest if entry.key in present] for contest in contests], keys, [])

    def _offers(self, draft: Draft, standing: frozenset[str]) -> list[RuleMatch]:
        entries = [entry for entry in self._index.concerning(draft) if entry.key in standing]
        own = [span for entry in entries if entry.check.line for span in _places_of(entry.check, draft)]
        return [
            RuleMatch(*entry, match)
            for entry in sorted(entries, key=lambda entry: entry.key)
            for match in entry.check.matches(draft)[:_MOST_MATCHES]
            if (match.text is not None or match.message or entry.check.shows)
            and not any(_would_change(span, entry.check, match) for span in own)
        ]


def _would_change(own_line: tuple[str, int, int], check: Check, match: Match) -> bool:
    """A flag changes nothing, and a limit holds for the person's own figures too."""
    field, low, high = own_line
    is_a_fix = match.text is not None and check.name != "limit"
    return is_a_fix and check.area == field and low <= match.start < match.end <= high


def _places_of(check: Check, draft: Draft) -> list[tuple[str, int, int]]:
    """Where the draft has the person's own line already, which other rules leave alone."""
    line = fill(check.line, draft.slots if "{" in check.line else {})
    start = draft.value(check.field).find(line) if line else -1
    return [(check.field, start, start + len(line))] if line and start >= 0 else []


def _needed_by(scope: _Scope) -> Feature | None:
    """A feature without which it cannot hold."""
    return next(((c.on, c.value) for c in scope[1] if not (c.negated or is_threshold(c))), None)


def _is_doomed(draft: Draft, check: Check, match: Match) -> bool:
    """A word is not worth a look in a sentence that the person will most likely cut."""
    if check.area != CONTENT or check.is_about_sentences or match.whole_sentence or match.stop <= match.first:
        return False
    number = draft.text(CONTENT).sentence_of(match.first)
    is_a_word = match.stop - match.first <= 3 and number < len(draft.leanings)
    if not check.is_broad or check.name in _ALWAYS_SHOWN or not is_a_word:
        return False
    return draft.leanings[number].score >= (_LIKELY_CUT_IF_FILLER if draft.sentences.kinds[number] else _LIKELY_CUT)


def _after(contests: list[list[_Entry]], keys: tuple[str, ...], ties: list[tuple[str, str]]) -> _Standing:
    standing = set(keys)
    ties = ties + _settle(contests, standing)
    in_order = keys if len(keys) == len(standing) else tuple(key for key in keys if key in standing)
    return _Standing(in_order, frozenset(standing), ties)


def _settle(contests: list[list[_Entry]], standing: set[str]) -> list[tuple[str, str]]:
    """Takes the losers of each contest out of `standing`, and returns the pairs that tie."""
    ties = []
    for contest in contests:
        if len(contest) < 2:
            continue
        best = max(map(_strength, contest))
        leaders = [entry for entry in contest if _strength(entry) == best]
        tied = [
            (a.key, b.key)
            for a, b in combinations(sorted(leaders, key=lambda e: e.key), 2)
            if not a.check.agrees(b.check)
        ]
        standing.difference_update(e.key for e in contest if tied or not _may_go_with(e, leaders[0]))
        ties += tied
    return ties


def _may_go_with(entry: _Entry, leader: _Entry) -> bool:
    """An approved line is put in even where a narrower rule for it may turn out to be refused."""
    is_one_line = entry.precedence.is_approved and bool(entry.check.line) and entry.check.line == leader.check.line
    return entry.check.agrees(leader.check) or (is_one_line and not leader.precedence.is_approved)


def _strength(entry: _Entry) -> tuple[tuple[int, ...], bool, bool]:
    return entry.precedence.narrowness, not entry.check.is_flag, entry.precedence.is_approved


def _contested_places(offers: list[RuleMatch]) -> list[list[_Entry]]:
    """Rules that want different things of the same words, greeting, sign-off or value."""
    places: dict[Hashable, dict[str, RuleMatch]] = {}
    for offer in offers:
        match, check = offer.match, offer.check
        if match.text is not None and not check.is_broad and (check.fills_area or match.end > match.start):
            place = check.area if check.fills_area else (check.field, match.start, match.end)
            places.setdefault(place, {})[offer.key] = offer
    return [
        [_Entry(*offer[:3]) for offer in rivals.values()]
        for rivals in places.values()
        if len({offer.match[:3] for offer in rivals.values()}) > 1
    ]


def _compose(draft: Draft, offers: list[RuleMatch]) -> tuple[list[Fix], list[Flag]]:
    edits = []
    for field in sorted({offer.check.field for offer in offers}):
        text = draft.text(field)
        fixes = [offer for offer in offers if offer.check.field == field and offer.match.text is not None]
        fixes = compose.without_overlaps(compose.without_cuts_of_the_reworded(fixes))
        fixes = compose.with_spacing(compose.without_repeats(fixes, text.raw), text)
        fixes = compose.without_wrong_articles(fixes, text) if draft.is_english else fixes
        # In HTML the next word may stand behind a tag.
        if fixes and draft.language == "de" and draft.value(field) == draft.fields.get(field):
            fixes = compose.with_german_case(fixes, text)
        for key, check, _, match in fixes:
            if splice := draft.as_written(field, Splice(match.start, match.end, match.text or "")):
                caution = match.caution or check.caution or cautions.of_quoting(text, match.first, match.stop)
                edits.append(Fix(key, field, *splice, caution, check.repeats))
    flags = compose.without_overlaps_by_kind([offer for offer in offers if offer.match.text is None])
    marks = [
        Flag(key, check.field, match.start, match.end, match.message or closed(check.sentence()))
        for key, check, _, match in flags
    ]
    return edits, [mark for mark in marks if not _is_fixed(mark, edits)]


def _inside(cuts: list[Fix], draft: Draft, offers: list[RuleMatch]) -> list[Fix]:
    """A sensitive cut starts skipped, and the words that then stay need their own fixes."""

    def is_inside(span: Match | Fix) -> bool:
        return any(cut.start <= span.start < span.end <= cut.end for cut in cuts)

    small = (offer for offer in offers if offer.check.field == CONTENT and not offer.match.whole_sentence)
    found = [offer for offer in small if is_inside(offer.match) and not (offer.match.caution or offer.check.caution)]
    return [fix for fix in _compose(draft, found)[0] if is_inside(fix) and not fix.sensitive] if found else []


def _is_fixed(mark: Flag, edits: list[Fix]) -> bool:
    """Whether a fix takes care of most of what a flag points at."""
    return any(
        edit.field == mark.field
        and 2 * (min(edit.end, mark.end) - max(edit.start, mark.start)) >= mark.end - mark.start
        for edit in edits
    )
