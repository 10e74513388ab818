"""Holds back the person's own line, such as two free times, once the days that it names have passed."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace

from athena.checks.base import quoted
from athena.checks.values import Advice, Fix, Flag
from athena.rules.rule import Rule
from athena.text.past_dates import is_out_of_date


def without_dated_lines(advice: Advice, rules: Mapping[str, Rule], at: float) -> Advice:
    """Where the line would have taken a sentence's place, that sentence is flagged."""
    dated = [edit for edit in advice.edits if edit.text and _has_run_out(edit, rules[edit.key], at)]
    if not dated:
        return advice
    flags = [
        Flag(
            edit.key,
            edit.field,
            edit.start,
            edit.end,
            f"This needs a new date. Last time you wrote {quoted(edit.text)}",
        )
        for edit in dated
        if edit.end > edit.start
    ]
    marks = sorted((*advice.marks, *flags), key=lambda mark: (mark.field, mark.start, mark.end))
    return replace(advice, edits=tuple(edit for edit in advice.edits if edit not in dated), marks=tuple(marks))


def _has_run_out(edit: Fix, rule: Rule, at: float) -> bool:
    """One who still wrote the line after its date means it so."""
    params = rule.stored.check.params if rule.stored.check else {}
    line = str(params.get("text") or params.get("to") or "")
    written_at = (rule.finding and rule.finding.last_confirmed_at) or rule.stored.created_at
    return is_out_of_date(line, at) and not is_out_of_date(line, written_at) and is_out_of_date(edit.text, at)
