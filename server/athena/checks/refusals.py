"""A change that the owner turned down stays so, whichever rule would make it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from athena.checks.base import Check, Match
from athena.checks.catalogue import compiled
from athena.checks.compose import RuleMatch, least_change
from athena.checks.conditions import serves
from athena.checks.draft import Draft
from athena.checks.features import holds
from athena.checks.index import CheckIndex
from athena.checks.kinds.replace import Replaced
from athena.checks.kinds.term import Term
from athena.checks.values import Definition


class Refusals:
    def __init__(self, definitions: Iterable[Definition]) -> None:
        self._index: CheckIndex[tuple[Definition, Check]] = CheckIndex()
        for definition in definitions:
            for check in filter(_is_for_certain_words, _with_its_forms(compiled(definition.check))):
                self._index.add(check, (definition, check))

    def sift(self, draft: Draft, offers: list[RuleMatch]) -> list[RuleMatch]:
        """Leaves out those offers which a refused rule would have made too, unless the owner approved just that."""
        refused = {
            effect
            for definition, check in (self._index.concerning(draft) if offers else ())
            if serves(definition.domain, draft.context.domain) and holds(definition.when, draft)
            for match in check.matches(draft)
            for effect in _effects(draft, check, match)
        }
        return [
            offer
            for offer in offers
            if not refused
            or (offer.precedence.is_approved and _is_for_certain_words(offer.check))
            or refused.isdisjoint(_effects(draft, offer.check, offer.match))
        ]


def _with_its_forms(check: Check) -> list[Check]:
    """One who wants to keep "utilise" wants to keep "utilises"."""
    if isinstance(check, Replaced) and (check.phrase + check.to).isalpha() and not (check.after or check.before):
        return [check, Term(field=check.field, term=check.phrase, to=check.to)]
    return [check]


def _is_for_certain_words(check: Check) -> bool:
    """A decision on a broad rule says nothing of any one of its fixes."""
    return not check.is_broad or bool(check.line) or isinstance(check, Term)


def _effects(draft: Draft, check: Check, match: Match) -> Iterator[tuple[object, ...]]:
    """The least that differs once the fix is made, whatever the letter case, and the line that it brings in."""
    yield check.field, *match[:3]
    if match.text is not None and (change := least_change(match, draft.text(check.field).raw)):
        yield check.field, *change
    if match.text and check.line:
        yield check.field, check.line.lower()
