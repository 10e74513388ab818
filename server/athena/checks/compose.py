"""Turns the matches of several rules in one field into fixes that can be applied singly or together."""

from __future__ import annotations

import re
from bisect import bisect_left
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Postfix, Prefix

from athena.checks.base import Check, Match
from athena.checks.kinds.add import Added
from athena.checks.kinds.line import are_one_line
from athena.checks.kinds.replace import Replaced
from athena.text.grammar import takes_an
from athena.text.other_grammars import goes_on_from_a_greeting
from athena.text.splice import Splice
from athena.text.tokens import Text

_SHARE_REWORDED = 0.4
_ARTICLE = re.compile(r"\b([Aa]n?) +$")


class Precedence(NamedTuple):
    narrowness: tuple[int, ...]
    is_approved: bool


class RuleMatch(NamedTuple):
    key: str
    check: Check
    precedence: Precedence
    match: Match


def overlap(one: Match, other: Match) -> bool:
    """Insertions may stand at the edge of another change, or of each other."""
    return one.start < other.end and other.start < one.end


def without_cuts_of_the_reworded(offers: list[RuleMatch]) -> list[RuleMatch]:
    """A group only knows that a sentence does not stay as it is. A rule for much of it knows what it becomes."""
    rewordings = [each.match for each in offers if not each.match.whole_sentence]

    def is_reworded(cut: Match) -> bool:
        within = (each for each in rewordings if cut.first == each.first < each.stop <= cut.stop)
        return any(_SHARE_REWORDED * (cut.stop - cut.first) <= each.stop - each.first for each in within)

    return [
        each for each in offers if not (each.check.is_a_group and each.match.whole_sentence and is_reworded(each.match))
    ]


def without_overlaps(offers: list[RuleMatch]) -> list[RuleMatch]:
    """Sorted by place. Where two overlap, the more specific rule's stays, and then the larger change."""
    taken: list[RuleMatch] = []
    order = sorted(offers, key=_claim)
    for offer in order:
        index = bisect_left(taken, _place(offer), key=_place)
        near = taken[max(index - 1, 0) : index + 1]
        if not any(overlap(offer.match, other.match) or offer.match[:3] == other.match[:3] for other in near):
            taken.insert(index, offer)
    return taken


def _claim(offer: RuleMatch) -> tuple[object, ...]:
    match = offer.match
    return (
        not match.whole_sentence,
        [-n for n in offer.precedence.narrowness],
        match.start - match.end,
        offer.check.is_broad,
        offer.key,
    )


def without_repeats(offers: list[RuleMatch], raw: str) -> list[RuleMatch]:
    """Wording that one fix brings in is not added by another as well."""
    kept: list[RuleMatch] = []
    for offer in offers:
        added = (offer.match.text or "").strip().rstrip(".!。").lower() if isinstance(offer.check, Added) else ""
        others = [o for o in offers if o.match.end > o.match.start] + kept if added else []
        if not any(added in _new_wording(other) or are_one_line(offer.check, other.check) for other in others):
            kept.append(offer)
    for pair in pairwise(kept[:]):
        if repeat := next((a for a, b in (pair[::-1], pair) if _only_repeats(a.match, b.match, raw)), None):
            kept = [offer for offer in kept if offer is not repeat]
    return kept


def without_wrong_articles(offers: list[RuleMatch], text: Text) -> list[RuleMatch]:
    """Each fix of "an [exciting] [opportunity > role]" is right alone. The second is offered once the first is made."""
    clashing = [second for first, second in pairwise(offers) if _clash(first.match, second.match, text.raw)]
    return [offer for offer in offers if offer not in clashing] if clashing else offers


def _clash(first: Match, second: Match, raw: str) -> bool:
    if (between := raw[first.end : second.start]).strip():
        return False
    lead = _ARTICLE.search(raw[max(first.start - 4, 0) : first.start] + (first.text or "") + between + " ")
    word = ((second.text or "") + raw[second.end : second.end + 20]).split()[:1]
    return lead is not None and bool(word) and (lead[1].lower() == "an") != takes_an(word[0])


def _only_repeats(match: Match, neighbour: Match, raw: str) -> bool:
    """Whether all that it does is to put in words just where its neighbour does, as in "10 a.m. CT CT"."""
    start, end, text = least_change(match, raw) or (0, 0, "")
    if start < end or not (words := text.split()) or neighbour.whole_sentence:
        return False
    brought = (neighbour.text or "").lower().split()
    follows = neighbour.end <= start and not raw[neighbour.end : start].strip() and brought[-len(words) :] == words
    precedes = end <= neighbour.start and not raw[end : neighbour.start].strip() and brought[: len(words)] == words
    return follows or precedes


def least_change(match: Match, raw: str) -> Splice | None:
    """A fix in lower case, without what it leaves as it was at either end. None if that is all."""
    was, now = raw[match.start : match.end].lower(), (match.text or "").lower()
    lead = Prefix.similarity(was, now)
    trail = Postfix.similarity(was[lead:], now[lead:])
    return Splice(match.start + lead, match.end - trail, now[lead : len(now) - trail]) if was != now else None


def _new_wording(offer: RuleMatch) -> str:
    return (offer.check.to if isinstance(offer.check, Replaced) else offer.match.text or "").lower()


def without_overlaps_by_kind(flags: list[RuleMatch]) -> list[RuleMatch]:
    """One flag of a kind is enough for a place, but a long text may also hold a phrase to reword."""
    groups: dict[tuple[str, str], list[RuleMatch]] = {}
    for flag in flags:
        groups.setdefault((flag.check.name, flag.check.field), []).append(flag)
    return [flag for group in groups.values() for flag in without_overlaps(group)]


def _place(offer: RuleMatch) -> tuple[int, int, int, str]:
    return offer.match.start, offer.match.end, offer.check.order, offer.key


def with_spacing(offers: list[RuleMatch], text: Text) -> list[RuleMatch]:
    """Gives each deleted sentence the white space on one side, so that a run of them leaves its widest gap."""
    runs: list[list[RuleMatch]] = []
    for offer in offers:
        if offer.match.whole_sentence:
            if runs and runs[-1][-1].match.stop == offer.match.first:
                runs[-1].append(offer)
            else:
                runs.append([offer])
    spaced = [offer for run in runs for offer in _spaced(run, text)]
    return without_overlaps([offer for offer in offers if not offer.match.whole_sentence] + spaced)


def _spaced(run: list[RuleMatch], text: Text) -> list[RuleMatch]:
    if run[0].match.first == 0 and run[-1].match.stop == len(text):
        run = run[:-1]  # Never all of the text.
    if not run:
        return []
    edges = [run[0].match.first, *(offer.match.stop for offer in run)]
    widths = [99 if edge in (0, len(text)) else text.gap(edge).count("\n") for edge in edges]
    kept = max(range(len(edges)), key=lambda index: (widths[index], index))
    spaced = []
    for index, offer in enumerate(run):
        match = offer.match
        if index < kept:
            spaced.append(offer._replace(match=match._replace(start=text.ends[match.first - 1])))
        else:
            spaced.append(offer._replace(match=match._replace(end=text.starts[match.stop])))
    return spaced


def with_german_case(offers: list[RuleMatch], text: Text) -> list[RuleMatch]:
    """A body that began with a small letter after its greeting still does without its first sentence."""
    cuts = {offer.match.first: offer for offer in offers if offer.match.whole_sentence}
    cut = cuts.get(0)
    if cut is None or cut.match.stop in cuts or not text.word(0).islower():
        return offers
    word = text.word(cut.match.stop)
    if not goes_on_from_a_greeting(word):
        return offers
    recased = cut._replace(match=cut.match._replace(end=text.ends[cut.match.stop], text=word.lower()))
    return without_overlaps([recased if offer is cut else offer for offer in offers])
