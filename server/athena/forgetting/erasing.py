"""Commits a plan. One transaction settles the rules and queues the rows, so a restart can finish the rest."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from athena.checks.values import RuleStats
from athena.forgetting.planning import Plan
from athena.learner.messages import Erasure
from athena.privacy.forgotten import keys_of_saved
from athena.privacy.names import company_names, name_parts, possible_names
from athena.privacy.scrub import has_personal_detail
from athena.rules import lifecycle
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.outliving import carry
from athena.rules.proposing import Proposal
from athena.rules.rule import Rule
from athena.rules.sharing import Sharing
from athena.store import erasure, erasure_queue, learning_log, rules
from athena.store.connection import Store


def commit(store: Store, plan: Plan, actor: str, detail: dict[str, str], now: float) -> Erasure | None:
    """Gives what the learner must be told, if anything."""
    selection, fates = plan.selection, plan.fates
    with store.transaction():
        for holder, key in selection.blanked:
            erasure.rewrite_row(store, holder.table, key, dict.fromkeys(holder.plain))
        _untie_decisions(store, plan)
        for rule in filter(None, map(rule_book(store).get, fates.outliving.keys() - fates.going.keys())):
            _outlive(store, plan, rule)
        heirs = {
            rule_id: _add_heir(store, plan, fates.going[rule_id], heir, now) for rule_id, heir in fates.heirs.items()
        }
        for rule_id in heirs:
            _hand_over(store, fates.going[rule_id], heirs)
        for rule in fates.going.values():
            if rule.id in fates.may_return:
                _let_decisions_wait(store, rule)
            rules.erase(store, rule.id)
        _keep_private(store, plan, now)
        if not plan.has_expired:
            erasure.drop_fingerprints(store)
            saved = keys_of_saved(store, selection.rows["sources"], selection.rows["facts"])
            erasure.remember_forgotten(store, [*plan.forgotten_keys, *saved], now)
        concerns_learner = bool(selection.instances or fates.going)
        report = {"actor": actor, **detail, **plan.counts.model_dump()}
        erasure_queue.begin(store, selection.instances, selection.rows, report, concerns_learner=concerns_learner)
    return _for_learner(store, plan, heirs.values()) if concerns_learner else None


def _untie_decisions(store: Store, plan: Plan) -> None:
    """A decision outlives the mail that it was made on. Its words do so only when that mail has merely expired."""
    for seq, action in erasure.decisions_made_on(store, plan.selection.instances):
        if plan.has_expired:
            erasure.rewrite_row(store, "rule_decisions", (seq,), {"instance_id": None})
        elif action not in erasure.REASONS:
            erasure.rewrite_row(store, "rule_decisions", (seq,), {"instance_id": None, "words": None})


def _outlive(store: Store, plan: Plan, rule: Rule) -> None:
    """After Forget a rule must be proved by what is left, unless its fix is still being kept."""
    if rule.finding is None:
        return
    if plan.has_expired:
        carry(store, rule, rule.finding)
        return
    is_kept = rule.finding.upheld and not plan.selection.instances.issuperset(rules.evidence(store, rule.id, "kept"))
    if rule.finding.verdict == "passed" and (is_kept or learning_log.is_carried(store, rule.id)):
        carry(store, rule, _without_erased(store, plan, rule, rule.finding))


def _without_erased(store: Store, plan: Plan, rule: Rule, finding: RuleStats) -> RuleStats:
    """No total is too high, so the learner's own count decides wherever it has one."""
    lost = {role: len(plan.selection.instances.intersection(ids)) for role, ids in rules.cited(store, rule.id).items()}
    own, against = lost["support"], lost["counter"]
    fires, overridden = max(0, finding.fires - own - against - lost["kept"]), max(0, finding.overridden - against)
    return replace(
        finding,
        support_count=max(0, finding.support_count - own),
        counter_count=max(0, finding.counter_count - against),
        tested=max(0, finding.tested - own - against),
        reproduced=max(0, finding.reproduced - own),
        fires=fires,
        overridden=min(fires, overridden),
        upheld=max(0, fires - overridden),
    )


def _add_heir(store: Store, plan: Plan, rule: Rule, proposal: Proposal, now: float) -> Rule:
    built = proposal.build(rule.stored.origin, now)
    wordings = [
        other
        for other in rule_book(store).all()
        if other.stored.key == built.key and other.id not in plan.fates.going
        if proposal.sentence in (None, other.stored.sentence)
    ]
    cited = {role: set(ids) - plan.selection.instances for role, ids in rules.cited(store, rule.id).items()}
    heir_id = wordings[-1].id if wordings else built.id
    if not wordings:
        rules.add(store, built, cited, on_word=True)
    for role in ("support", "kept"):
        rules.link(store, heir_id, role, cited[role])
    if rule.finding:
        carry(store, rule_book(store).require(heir_id), _without_erased(store, plan, rule, rule.finding), at_once=True)
    return rule_book(store).require(heir_id)


def _hand_over(store: Store, rule: Rule, heirs: Mapping[str, Rule]) -> None:
    """What the owner decided goes to the heir, but for sharing a sentence that they have not seen."""
    heir, ruling = rule_book(store).require(heirs[rule.id].id), rule.ruling
    named = {link: ruling.detail.get(link, "") for link in ("by", "replaces")} if ruling else {}
    links = {link: heirs[rule_id].id for link, rule_id in named.items() if rule_id in heirs}
    if ruling and ruling.action == "approve":
        Decider(store, "owner", ruling.at).approve(heir, seen=lifecycle.seen_when_approving(heir.finding) | links)
    elif ruling:
        rules.add_decision(store, heir.id, ruling.action, ruling.at, None, None, {**ruling.detail, **links})
    rules.inherit_decisions(store, rule.id, heir.id, [decision.seq for decision in rule.decisions])
    if heir.family != rule.family and (zone := lifecycle.latest(rule.decisions, "zone")):
        rules.add_decision(store, heir.id, "zone", zone.at, None, None, {"visibility": "user_private"})


def _keep_private(store: Store, plan: Plan, now: float) -> None:
    """A rule that is held back from agents for a name must not pass the scrubber once that name is unknown."""
    known = erasure.aliases_of_objects(store, plan.selection.rows["objects"], ("address", "domain", "name"))
    parts = {part for alias in known for name in company_names(alias.partition("@")[0]) for part in name_parts(name)}
    sharing = Sharing(store, now)
    for rule in rule_book(store).all() if parts else ():
        sentence = rule.stored.sentence
        is_open = rule.stored.origin != "mined" and not lifecycle.latest(rule.decisions, "zone")
        names_them = is_open and any(part in parts for part, *_ in possible_names(sentence))
        if names_them and has_personal_detail(store, sentence) and not sharing.may_serve("agent", rule):
            rules.add_decision(store, rule.id, "zone", now, None, None, {"visibility": "user_private"})


def _let_decisions_wait(store: Store, rule: Rule) -> None:
    is_reworded = rule.ruling and rule.ruling.action == "supersede" and not rule.ruling.detail.get("narrowed")
    for decision in (None if is_reworded else rule.ruling, lifecycle.latest(rule.decisions, "zone")):
        if decision:
            rules.let_decision_wait(store, rule.stored.key, decision.action, decision.at, decision.detail)


def _for_learner(store: Store, plan: Plan, heirs: Iterable[Rule]) -> Erasure:
    selection, fates = plan.selection, plan.fates
    staying = frozenset(rule.stored.key for rule in rule_book(store).all())
    return Erasure(
        instance_ids=frozenset(selection.instances),
        has_expired=plan.has_expired,
        words=frozenset(plan.words),
        addresses=frozenset(erasure.aliases_of_objects(store, selection.rows["objects"])),
        keys_gone=frozenset(rule.stored.key for rule in fates.going.values()) - staying,
        keys_staying=staying,
        keys_citing=staying.intersection(rule.stored.key for rule in (*heirs, *fates.outliving.values())),
        saves=frozenset(plan.saves),
        is_named_in=selection.matcher.matches if selection.matcher else None,
        seeks_other_words=bool(fates.may_return) and not plan.has_expired,
    )
