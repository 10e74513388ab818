"""Runs the rules that a caller may see over a draft."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate

from athena.briefs.settled_values import without_settled
from athena.briefs.standings import standings
from athena.checks.builtin import BUILTIN_CHECKS
from athena.checks.draft import Draft
from athena.checks.features import holds
from athena.checks.readers import reader_words
from athena.checks.reading import context_of, fields_of, styled_fields_of
from athena.checks.values import Advice, Fix, digest
from athena.knowledge.jobs import job_titles
from athena.knowledge.reader import Reader
from athena.model.base import Audience
from athena.model.briefs import BriefFix, BriefFlag, Corrections, fix_id
from athena.model.evidence import Artifact, Situation
from athena.privacy.zones import may_read
from athena.rules.book import rule_book
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.rules.taste import stored_taste
from athena.store import called_names, meta, objects
from athena.store.connection import Store
from athena.text.fixes import applied

MOST_FIXES = 500
MOST_FLAGS = 200


@dataclass(frozen=True)
class Advised:
    advice: Advice
    rules: dict[str, Rule]
    """By key: the served rules that the caller may see, whether or not they apply."""
    unchecked: list[Rule]
    """Served rules that apply, and have no check."""
    stale: Callable[[], list[Rule]]
    """Rules that would apply."""
    draft: Draft
    precedence: dict[str, float]
    ranked: Sequence[tuple[float, str]] = ()
    """As in `Standings`."""


def advise(store: Store, audience: Audience, situation: Situation, artifact: Artifact | None, at: float) -> Advised:
    book, sharing = rule_book(store), Sharing(store, at)
    # Names that the person used come from private mail.
    knows_names = may_read(audience, "user_private")
    called = called_names.latest(store, (to.address for to in situation.to)) if knows_names else {}
    known = objects.was_written_to(store, [to.address for to in situation.to[:20]]) if knows_names else None
    taste = stored_taste(store)
    if not knows_names and taste.usage.lines:
        taste = replace(taste, usage=replace(taste.usage, lines={}))
    context = replace(context_of(situation, at, called), known=known, taste=taste)
    sorted_rules = standings(store, at)
    if sorted_rules.asks_who_reads:
        titles = job_titles(Reader(store, audience, at), [to.address for to in situation.to[:20]])
        context = replace(context, readers=reader_words(context, titles))
    draft = styled_fields_of(artifact)
    page = Draft(draft or {}, context)

    domains = set(accumulate(situation.domain.split("."), "{}.{}".format))

    def applies(rule: Rule) -> bool:
        return rule.stored.domain in domains and (not rule.when or holds(rule.when, page))

    def stale() -> list[Rule]:
        found = list(filter(applies, sorted_rules.stale.values()))
        return found if knows_names else [sharing.shown(audience, r) for r in found if sharing.may_serve(audience, r)]

    served = sorted_rules.served
    if not knows_names:
        served = {
            key: sharing.shown(audience, rule) for key, rule in served.items() if sharing.may_serve(audience, rule)
        }
    builtins = BUILTIN_CHECKS.keys() - meta.settings(store).disabled_checks
    edition = sorted_rules.edition if knows_names else None
    advice = book.compiled.advise_on(page, allowed=served.__contains__, builtins=builtins, edition=edition)
    advice = without_settled(store, situation.domain, situation.thread_id if knows_names else None, page.fields, advice)
    unchecked = [rule for key, rule in sorted_rules.unchecked.items() if key in served and applies(rule)]
    return Advised(advice, served, unchecked, stale, page, sorted_rules.precedence, sorted_rules.ranked)


def covers(rule_domain: str, domain: str) -> bool:
    return domain == rule_domain or domain.startswith(f"{rule_domain}.")


def corrections(advice: Advice, id_of: Callable[[str], str]) -> Corrections:
    inner = advice.inner_edits if len(advice.edits) + len(advice.inner_edits) <= MOST_FIXES else ()
    fixes = [
        BriefFix(
            id=fix_id(id_of(edit.key), edit.start, edit.end, ordinal),
            hypothesis_id=id_of(edit.key),
            field=edit.field,
            start=edit.start,
            end=edit.end,
            text=edit.text,
            sensitive=edit.sensitive,
            caution=edit.caution or None,
        )
        for ordinal, edit in enumerate((*advice.edits[:MOST_FIXES], *inner))
    ]
    flags = [
        BriefFlag(
            hypothesis_id=id_of(mark.key) if mark.key else None,
            field=mark.field,
            start=mark.start,
            end=mark.end,
            message=mark.message,
            builtin=mark.builtin,
        )
        for mark in advice.marks[:MOST_FLAGS]
    ]
    outer = len(fixes) - len(inner)
    return Corrections(fixes=fixes[:outer], flags=flags, inner_fixes=fixes[outer:])


def corrections_of(advised: Advised) -> Corrections:
    return corrections(advised.advice, lambda key: advised.rules[key].id)


def results_of_repeating_fixes(advised: Advised, artifact: Artifact | None) -> list[str]:
    """A rule that moves a date would move it again, so a brief remembers where its fix leads."""
    return [_result(edit, applied(text, [edit])) for edit, text in _repeating(advised, artifact).items()]


def without_repeated_fixes(advised: Advised, artifact: Artifact, results: Callable[[], list[str]]) -> Advised:
    done = {edit for edit, text in _repeating(advised, artifact).items() if _result(edit, text) in results()}
    if not done:
        return advised
    edits = tuple(edit for edit in advised.advice.edits if edit not in done)
    return replace(advised, advice=replace(advised.advice, edits=edits))


def _repeating(advised: Advised, artifact: Artifact | None) -> dict[Fix, str]:
    """Each such fix, with the text of its field."""
    edits = [edit for edit in advised.advice.edits if edit.repeats]
    draft = fields_of(artifact) or {}
    return {edit: draft.get(edit.field, "") for edit in edits}


def _result(edit: Fix, value: str) -> str:
    return digest([edit.key, edit.field, value.strip()])
