"""The families of the inbox."""

from __future__ import annotations

from athena.review.families import clashes, knowledge, outcomes, proposals, questions, rules
from athena.review.items import Family

_ALL = (
    Family("rule_conflict", "Rules that contradict or repeat each other", 9, clashes.measure),
    Family("rule_overridden", "Rules often overridden", 8, rules.often_overridden),
    Family("agent_proposal", "Proposals by agents", 7, proposals.measure),
    Family("rule_to_approve", "Rules to approve", 7, rules.to_approve),
    Family("fact_changed", "Facts whose source changed", 5, knowledge.changed_facts),
    Family("rule_stale", "Stale rules", 5, rules.stale),
    Family("rule_unshared", "Rules that your agent cannot see yet", 4, rules.unshared),
    Family("same_person", "People who may be the same", 3, knowledge.namesakes),
    # These questions were held back so as not to interrupt, and only an agent can report most outcomes.
    Family("held_question", "Questions held back", 3, questions.measure, on_badge=False),
    Family("source_unused", "Sources never used", 2, knowledge.unused_sources),
    Family("outcome_missing", "Briefs whose outcome is missing", 1, outcomes.measure, on_badge=False),
)
FAMILIES: dict[str, Family] = {family.name: family for family in _ALL}
