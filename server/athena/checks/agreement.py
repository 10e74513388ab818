"""Outside English, a noun of another gender takes the words before it along: "het appartement", but "de woning"."""

from __future__ import annotations

from collections.abc import Iterator, Mapping

from rapidfuzz.distance import Prefix

from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.other_grammars import changes_address, clash
from athena.text.tokens import Text

_LONGEST_ARTICLE, _LONGEST_ENDING = 3, 3


def leads_in(revision: Revision) -> Iterator[tuple[str, bool]]:
    """Each swap as three words: a lead, the word after it and its replacement. And whether the lead could stay."""
    if CONTENT not in revision.changed or revision.before.is_english:
        return
    alignment, language = revision.alignment(CONTENT), revision.before.language
    old, new = alignment.before, alignment.after
    for first, stop, new_first, new_stop in (hunk for each in alignment.passages if each.edited for hunk in each.hunks):
        if stop - first != new_stop - new_first or old.opens_sentence(stop - 1):
            continue
        (was, now), *before = ((old.key(stop - back), new.key(new_stop - back)) for back in (1, 2, 3))
        lead = before[0][0]
        if not (lead + was + now).isalpha() or _is_inflected(was, now) or clash(language, lead, now):
            continue
        # An adjective may stay while its article changes, as in "der neue Termin".
        pairs = before[: 1 + (len(lead) > _LONGEST_ARTICLE)]
        agrees = any(_is_inflected(a, b) and not changes_address(language, [a], [b]) for a, b in pairs)
        if agrees or stop - first == 1:
            yield f"{lead} {was} {now}", not agrees


def needing_agreement(noted: Mapping[str, bool]) -> dict[str, list[str]]:
    """For each swap that has changed its lead, the leads that could stay."""
    leads: dict[str, list[str]] = {words.partition(" ")[2]: [] for words, stayed in noted.items() if not stayed}
    for lead, _, swap in (words.partition(" ") for words, stayed in noted.items() if stayed and leads):
        leads.get(swap, []).append(lead)
    return leads


def may_disagree(draft: Draft, text: Text, index: int, new: str) -> bool:
    """True of a swap that has needed agreement, unless the person has made it after this very word and left that."""
    leads = draft.usage.leads.get(f"{text.keys[index]} {new.lower()}")
    lead = "" if text.opens_sentence(index) else text.key(index - 1)
    return leads is not None and lead.isalpha() and lead not in leads


def _is_inflected(one: str, other: str) -> bool:
    """Two articles, or two forms of one word."""
    if one == other or not (one.isalpha() and other.isalpha()):
        return False
    longest, shared = max(len(one), len(other)), Prefix.similarity(one, other)
    return longest <= _LONGEST_ARTICLE or (shared >= 2 and longest - shared <= _LONGEST_ENDING)
