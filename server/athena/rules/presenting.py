"""Rules as records."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from athena.checks import describe
from athena.checks.catalogue import compiled
from athena.model.base import Audience, as_optional_time, as_time
from athena.model.refs import rule_ref
from athena.model.rules import Hypothesis, Judged, Replay, Review, ReviewState, SharedHypothesis, Validity
from athena.rules import lifecycle
from athena.rules.book import rule_book
from athena.rules.citing import cited
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.store import instances, opinions
from athena.store import rules as stored_rules
from athena.store.connection import Store

OWNER_ACTOR_ID = "act_owner"
_WORK = {"email": "your emails", "crm.note": "CRM notes", "crm.task": "CRM tasks", "crm.call": "call notes"}


def applies_when(rule: Rule) -> list[str]:
    return own_choice(rule) + [describe.condition_text(condition) for condition in rule.when if not condition.negated]


def own_choice(rule: Rule) -> list[str]:
    """The limit of a rule that picks its own drafts, which no condition names."""
    picks = rule.definition and compiled(rule.definition.check).picks_its_drafts
    return ["for drafts like those that got this line"] if picks else []


def work_of(domain: str) -> str:
    words = domain.removeprefix("crm.").replace("_", " ").replace(".", " ")
    return _WORK.get(domain) or (f"{words}s" if domain.startswith("crm.") else f"work of the kind “{words}”")


def limits_among_others(rule: Rule) -> list[str]:
    """In a list of all rules, one habit may stand twice: for mail, and for other work."""
    return [f"to {work_of(rule.stored.domain)}"] * (rule.stored.domain != "email") + unspoken_limits(rule)


def boundaries(rule: Rule) -> list[str]:
    return [describe.condition_text(condition) for condition in rule.when]


def unspoken_limits(rule: Rule) -> list[str]:
    """Athena's own sentence names a rule's conditions, but the owner's need not."""
    return [text for text in boundaries(rule) if text not in rule.stored.sentence]


def limits_in_sentences(rule: Rule) -> str:
    """To follow the rule's own sentence."""
    return "".join(
        f" Not {text.removeprefix('except ')}." if text.startswith("except ") else f" Only {text}."
        for text in unspoken_limits(rule)
    )


def in_language(rule: Rule) -> str:
    """For a rule of a language other than English, words such as " in German"."""
    language = rule.stored.check.params.get("language", "") if rule.stored.check else ""
    return f" in {describe.language_name(language)}" if language not in ("", "en") else ""


def support_count(store: Store, rule: Rule) -> int:
    counted = rule.finding.support_count if rule.finding else 0
    return counted or len(cited(store, rule))


def is_only_written(store: Store, rule: Rule) -> bool:
    """All that speaks for the rule is the note in which the person wrote it."""
    is_seen = rule.finding is not None and rule.finding.support_count > 0
    return rule.stored.origin == "person" and not is_seen and _comes_from_notes_alone(store, rule)


def _comes_from_notes_alone(store: Store, rule: Rule) -> bool:
    found = filter(None, (instances.get(store, each) for each in stored_rules.supporting(store, rule.id)))
    return all(instance.event.kind == "manual_note" for instance in found)


def shared_hypothesis(store: Store, rule: Rule, audience: Audience, now: float) -> SharedHypothesis:
    return SharedHypothesis(**_shared_fields(store, rule, audience, now))


def hypothesis(store: Store, rule: Rule, now: float) -> Hypothesis:
    finding, supporting = rule.finding, cited(store, rule)
    kept = stored_rules.evidence(store, rule.id, "kept")
    guess = None if rule.words("goal") else opinions.guess(store, rule.id)
    judged = None if rule.definition else opinions.judged(store, rule.id)
    verdict = (
        f" With a model as judge, it held in {judged.reproduced} of {judged.tested} other edits." if judged else ""
    )
    does = describe.sentence(rule.definition) if rule.definition and rule.stored.origin != "mined" else ""
    return Hypothesis(
        **_shared_fields(store, rule, "owner", now),
        status_reason=rule.standing.reason_at(now) + verdict,
        limits=unspoken_limits(rule),
        does="" if does == rule.stored.sentence else does,
        supporting_instance_ids=supporting,
        kept_instance_ids=kept,
        counterexample_instance_ids=stored_rules.evidence(store, rule.id, "counter"),
        support_count=support_count(store, rule),
        only_written=is_only_written(store, rule),
        counterexample_count=(finding.counter_count if finding else 0) + lifecycle.doubts(rule.decisions),
        inferred_rationale=str(guess) if guess else None,
        guess=guess,
        validity=_validity(rule),
        replay=_replay(rule, judged),
        created_at=as_time(rule.stored.created_at),
        last_confirmed_at=as_optional_time(finding.last_confirmed_at if finding else None),
        stale_after=as_optional_time(rule.standing.stale_after),
        superseded_by_id=rule_book(store).successor_of(rule),
        review=_review(rule),
    )


def _shared_fields(store: Store, rule: Rule, audience: Audience, now: float) -> dict[str, Any]:
    sharing = Sharing(store, now)
    zone, rule = sharing.zone_of(rule), sharing.shown(audience, rule)
    return {
        "id": rule.id,
        "ref": rule_ref(rule.id),
        "status": rule.standing.status_at(now),
        "rule": rule.stored.sentence,
        "check": rule.stored.check,
        "when": list(rule.stored.when),
        "cues": sharing.stated(audience, rule, "cue"),
        "expectancies": sharing.stated(audience, rule, "expectancy"),
        "goal": next(reversed(sharing.stated(audience, rule, "goal")), None),
        "domain": rule.stored.domain,
        "applies_when": applies_when(rule),
        "does_not_apply_when": [describe.condition_text(replace(c, negated=False)) for c in rule.when if c.negated],
        "origin": rule.stored.origin,
        "confidence": rule.confidence,
        "visibility": zone,
    }


def _validity(rule: Rule) -> Validity:
    if not (found := rule.finding):
        return Validity()
    fired_at = as_optional_time(found.last_fired_at)
    return Validity(fires=found.fires, upheld=found.upheld, overridden=found.overridden, last_fired_at=fired_at)


def _replay(rule: Rule, judged: Judged | None) -> Replay:
    if judged:
        return Replay(tested=judged.tested, reproduced=judged.reproduced, last_run_at=judged.at, judged_by="model")
    if not (found := rule.finding):
        return Replay()
    return Replay(tested=found.tested, reproduced=found.reproduced, last_run_at=as_optional_time(found.last_tested_at))


def _review(rule: Rule) -> Review:
    ruling = rule.ruling
    if ruling is None or ruling.action == "withdraw":
        return Review()
    state: ReviewState = "rejected" if ruling.action == "reject" else "approved"
    if ruling.action == "supersede" or ruling.detail.get("edited"):
        state = "edited"
    return Review(state=state, by_actor_id=OWNER_ACTOR_ID, at=as_time(ruling.at), note=ruling.words)
