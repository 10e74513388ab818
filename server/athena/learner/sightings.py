"""What one edit suggests by itself. Stateless, for choosing a question as the edit is recorded."""

from __future__ import annotations

import re
from collections.abc import Callable, Container, Iterable
from itertools import islice

from rapidfuzz.distance import OSA

from athena.checks import catalogue
from athena.checks.base import Check, Result, Suggestion
from athena.checks.draft import Draft
from athena.checks.kinds.drop import Dropped
from athena.checks.kinds.family import Family
from athena.checks.kinds.replace import Replaced
from athena.checks.values import CONTENT, Definition, Evidence, Sighting
from athena.learner.trials import Edit, try_on
from athena.text.patterns import date_end
from athena.text.tokens import Text, is_unspaced, keys_of, needle_of

_MOST = 12
_PLACEHOLDER = re.compile(r"\[[^\]\n]*\]|\{\{")


def sighted_in(
    instance: Edit, applied: Iterable[Definition], is_open: Callable[[Check], bool], leaving_out: Container[str] = ()
) -> list[Sighting]:
    """The plainest rule for each part of the edit, of those that are still open. `applied` made Athena's fixes."""
    for definition in applied:
        instance.set_aside(catalogue.compiled(definition.check))
    proposals = list(islice(catalogue.main_proposals(instance.revision, leaving_out), 3 * _MOST))
    families = [each.check.family for each in proposals if isinstance(each.check, Family)]
    members = {member.first for family in families for member in instance.revision.before.members(family)}
    tried = [
        (proposal, trial.marks)
        for proposal in proposals
        if not (proposal.hunk and proposal.check.field == CONTENT and members.intersection(range(*proposal.hunk[:2])))
        if is_open(proposal.check) and (trial := try_on(proposal.check, instance)) and trial.outcome is Result.HIT
    ]
    found = []
    explained: dict[str, int] = {}
    for proposal, marks in sorted(tried, key=lambda t: (t[0].check.is_flag, t[0].check.rank > 1, -t[1].bit_count())):
        check = proposal.check
        if not marks & explained.get(check.area, 0):
            explained[check.area] = explained.get(check.area, 0) | marks
            if not _is_incidental(proposal, instance.revision.before.text(check.field)):
                words = len(f"{proposal.before} {proposal.after}".split()) if check.fills_area else marks.bit_count()
                definition = Definition(instance.domain, check.as_check())
                found.append(Sighting(definition, check.field, proposal.before, proposal.after, words))
    return found[:_MOST]


def called_name(evidence: Evidence) -> tuple[str, str] | None:
    """The lower-case address of the only recipient, and the name by which the sent mail greets them."""
    context = evidence.context
    if evidence.after is None or len(context.to) != 1:
        return None
    draft = None if evidence.before is None else Draft(evidence.before, context)
    addressee = Draft(evidence.after, context, draft).addressee
    if not addressee.name or addressee.several:
        return None
    return context.to[0].address.lower(), str(addressee)


def _is_incidental(proposal: Suggestion, draft: Text) -> bool:
    """A filled placeholder, a pasted link, a changed date, a doubled word or a typo."""
    if isinstance(proposal.check, Dropped):
        return needle_of(keys_of(proposal.before) * 2) in draft.haystack
    if _PLACEHOLDER.search(proposal.before) and proposal.after:
        return True
    old, new = Text(proposal.before), Text(proposal.after)
    if proposal.check.name != "copy" and new.protected and new.word_count - len(new.protected) <= old.word_count:
        return True
    if not isinstance(proposal.check, Replaced):
        return False
    if any(date_end(text, i) > i for text in (old, new) for i in range(len(text))) and "{date" not in proposal.check.to:
        return True
    was, now = proposal.before.lower(), proposal.after.lower()
    return was != now and not is_unspaced(was) and OSA.distance(was, now, score_cutoff=2) <= 1 + (len(was) > 7)
