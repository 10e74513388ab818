"""Measures each draft as it is recorded, for the overview and for finding templates."""

from __future__ import annotations

import hashlib
from collections.abc import Iterable
from datetime import date, timedelta

from athena.checks.values import CONTENT, Context, Evidence
from athena.evidence.diffing import words_edited
from athena.evidence.kept_fixes import with_kept_fixes
from athena.model.base import DAY
from athena.store import instances, measures
from athena.store.connection import Store
from athena.store.instances import StoredInstance

_FIRST_MONDAY = date(1969, 12, 29)
_DAYS_TO_EPOCH = 3
_SHORTEST_TEMPLATE = 40
_TEMPLATE_TOLD_BY = 2_000


def week_of(seconds: float) -> int:
    """Weeks run from Monday, in UTC."""
    return int(seconds // DAY + _DAYS_TO_EPOCH) // 7


def monday_of(week: int) -> date:
    return _FIRST_MONDAY + timedelta(weeks=week)


def measure(store: Store, instance: StoredInstance, evidence: Evidence) -> None:
    """A draft that was sent again counts once, as its last version."""
    if draft_key := instance.event.draft_key:
        latest, *earlier = instances.latest_versions(store, draft_key)
        if latest != instance.id:
            return
        for replaced in earlier:
            measures.drop(store, replaced)
    if evidence.before is None or evidence.after is None or evidence.kind not in ("correction", "approval"):
        return
    fixed = with_kept_fixes(store, instance, evidence)
    by_hand = words_edited(fixed, evidence.after) if evidence.kind == "correction" else 0
    corrected = evidence.kind == "correction" and (by_hand > 0 or fixed == evidence.before)
    measured = measures.Measure(
        week=week_of(instance.observed_at),
        briefed=instance.event.brief_id is not None,
        corrected=corrected,
        changed=evidence.before != evidence.after,
        words_edited=by_hand,
        template=_template(evidence.context, evidence.before[CONTENT]),
    )
    measures.put(store, instance.seq, measured)


def _template(context: Context, text: str) -> bytes | None:
    """The template that the site names, or else the text apart from its numbers and its recipient."""
    if name := template_name(context):
        told_by = name.encode()
    elif len(text) < _SHORTEST_TEMPLATE:
        return None
    else:
        text = text[:_TEMPLATE_TOLD_BY]
        for word, _ in personal_words(context):
            text = with_placeholder(text, word, "")
        told_by = text.encode().translate(None, b"0123456789")
    return hashlib.blake2b(context.domain.encode() + told_by, digest_size=8).digest()


def template_name(context: Context) -> str | None:
    name = context.facets.get("template")
    return None if name in ("", "true", "false") else name


def personal_words(context: Context) -> Iterable[tuple[str, str]]:
    """What a template fills in for its first recipient, each with the name of its placeholder."""
    if not context.to:
        return []
    names = (context.to[0].name or "").split()
    company = context.to[0].address.rpartition("@")[2].partition(".")[0].capitalize()
    words = {company: "Company"} | dict.fromkeys(names[1:][-1:], "Last name") | dict.fromkeys(names[:1], "First name")
    return [(word, placeholder) for word, placeholder in words.items() if len(word) > 1]


def with_placeholder(text: str, word: str, placeholder: str) -> str:
    """Replaces the word wherever it is not part of a longer one. A pattern for each recipient would be too slow."""
    first, *rest = text.split(word)
    joined = [first]
    for following in rest:
        is_whole = not joined[-1][-1:].isalnum() and not following[:1].isalnum()
        joined += [placeholder if is_whole else word, following]
    return "".join(joined)
