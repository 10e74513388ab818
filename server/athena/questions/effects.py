"""What an answer does to the rules, and how it is taken back."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from athena.checks.conditions import MOST_CONDITIONS
from athena.checks.reading import check_of, conditions_of
from athena.checks.values import Definition, Evidence
from athena.model.probes import Option
from athena.model.rules import NewRule, Origin
from athena.plain.stance import is_rule, limits_in
from athena.plain.understanding import understand
from athena.questions import serving
from athena.questions.notes import LONGEST_RULE, in_words
from athena.questions.rejections import is_about_a_rejected_rule
from athena.questions.wording import WRITING_DOMAINS
from athena.questions.yes_or_no import option_meant
from athena.rules.book import rule_book
from athena.rules.deciding import Decider
from athena.rules.proposing import Proposal, propose
from athena.rules.rule import Rule, stored_conditions
from athena.store import learning_log
from athena.store.probes import Effects, StoredProbe
from athena.teaching import writing

_WAITS = "It waits for your approval in the review inbox."


class Acting:
    """Acts on one response. Each method that takes an answer gives a sentence on what was learned."""

    def __init__(self, decider: Decider, probe: StoredProbe, evidence: Evidence) -> None:
        self._decider, self._store, self._at = decider, decider.store, decider.at
        self._probe, self._question, self._evidence = probe, probe.question, evidence
        self._approved: Rule | None = None
        self.effects = Effects(decisions=decider.made)

    def choose(self, option: Option) -> str:
        if option.effect == "approve" and is_about_a_rejected_rule(self._store, self._probe):
            return "You have turned this rule off, so it stays off. You can bring it back under Rules."
        if option.effect == "approve":
            return self._approve(option)
        if option.effect == "goal":
            return self._protect(option.label)
        if option.effect == "bound":
            return self._bound(option)
        if option.effect == "nothing":
            return "Noted. Athena will try to work out when from your edits."
        self._disown()
        return "Noted. This edit will not count toward a rule."

    def tell(self, text: str, option: Option | None) -> str:
        question = self._question
        if question.check and option is None and (limits := limits_in(text)[:MOST_CONDITIONS]):
            return self._approve(Option(id="typed", label=text, effect="approve", when=stored_conditions(limits)))
        if option is None and (meant := option_meant(text, question.options)):
            return self.choose(meant)
        if (
            len(text) <= LONGEST_RULE
            and is_rule(text)
            and (option is None or option.effect != "approve" or understand(text).definitions)
        ):
            return self._write(text.strip())
        if option and option.effect in ("once", "bound"):
            return "Your words are kept with this edit."
        if question.check is None:
            return self._propose_unchecked(text)
        if question.kind == "expectancy":
            self._decider.annotate(self._rule, "expectancy", text)
            if option is None:
                return self._propose_unchecked(f"Instead of {question.old_wording}: {text}")
            return "Your words are kept with the rule."
        if question.kind == "goal":
            return self._keep_reason(text)
        self._decider.annotate(self._rule, "cue", text)
        return "Your words are kept with the rule." + self._unless_served()

    def _write(self, words: str) -> str:
        reading = writing.read(self._store, NewRule(rule=words, domain=self._question.domain))
        rivals: list[Rule] = []
        for proposal in reading.proposals:
            rule, replaced = writing.put_to_use(self._decider, proposal, self._evidence.id, replacing=True)
            self.effects.proposed += [rule.id] * (rule.stored.created_at == self._at)
            rivals += replaced
        said = [writing.understood_as(proposal) for proposal in reading.proposals]
        replacing = ["It replaces a rule that said otherwise."] * bool(rivals)
        return " ".join(["From your next draft on:", *said, *reading.notes, *replacing])

    def call_wrong(self) -> None:
        if self._question.check is None:
            return
        if self._question.kind == "transfer":
            self._decider.doubt(self._propose(self._proposal(self._question.options[0]), "mined"))
            return
        self._decider.doubt(self._rule)
        self._disown()

    def _approve(self, option: Option) -> str:
        proposal = self._proposal(option)
        rule = self._propose(proposal, "person")
        if proposal.when:
            self._narrow_to(proposal)
        else:
            self._withdraw_narrower(rule)
        if not self._is_approved(rule):
            self._decider.approve(rule_book(self._store).require(rule.id))
        self._approved = rule
        rivals = serving.Serving(self._store, self._evidence, self._at).rivals(rule)
        for rival in rivals:
            self._decider.withdraw(rival)
        place = f"In {WRITING_DOMAINS[option.domain]} too" if option.domain else "From your next draft on"
        return f"{place}: {rule.stored.sentence}" + (" It replaces a rule that said otherwise." if rivals else "")

    def _is_approved(self, rule: Rule) -> bool:
        now = rule_book(self._store).require(rule.id)
        return now.ruling is not None and now.ruling.action == "approve" and now.standing.serves_at(self._at)

    def _narrow_to(self, proposal: Proposal) -> None:
        """Retires the rule without conditions, so that replay cannot widen what the person has limited."""
        wide = self._propose(replace(proposal, when=()), "mined")
        if wide.ruling is None or wide.ruling.action in ("approve", "withdraw"):
            self._decider.supersede(wide, proposal, [self._evidence.id])

    def _withdraw_narrower(self, rule: Rule) -> None:
        for other in rule_book(self._store).variants(rule.definition) if rule.definition else ():
            if other.when and other.standing.serves_at(self._at):
                self._decider.withdraw(other)

    def _bound(self, option: Option) -> str:
        self._decider.reject(self._propose(self._proposal(option), "mined"))
        return f"Noted. Athena will not suggest this in {WRITING_DOMAINS[option.domain or self._question.domain]}."

    def _protect(self, goal: str) -> str:
        if self._question.check is None:
            return self._propose_unchecked(f"{goal} comes first: avoid wording such as {self._question.old_wording}")
        return self._keep_reason(goal)

    def _keep_reason(self, words: str) -> str:
        """A reason makes no rule. It stays with the edit, and with a rule that there is already."""
        known = rule_book(self._store).variants(self._definition)
        if not (known or self._approved):
            return "Noted, and kept with this edit."
        self._decider.annotate(self._rule, "goal", words)
        return f"Kept as the reason for the rule.{self._unless_served()}"

    def _unless_served(self) -> str:
        return "" if self._approved or self._rule.standing.serves_at(self._at) else f" {_WAITS}"

    def _disown(self) -> None:
        if self._question.check:
            key = self._definition.key
            self.effects.learning_steps.append(learning_log.retract(self._store, self._evidence.id, key))

    def _propose_unchecked(self, words: str) -> str:
        rule = self._propose(in_words(self._question.domain, words), "person")
        if rule.ruling and rule.ruling.action == "withdraw":
            self._decider.undo_ruling(rule)
        elif rule.ruling:
            return "You have already decided on a rule with those words."
        self.effects.proposed.append(rule.id)
        return f"Kept as a rule in your words. {_WAITS}"

    @cached_property
    def _definition(self) -> Definition:
        assert self._question.check
        return Definition(self._question.domain, check_of(self._question.check))

    @property
    def _rule(self) -> Rule:
        """The rule that the question is about: the one just approved, one that is served, or a candidate."""
        variants = rule_book(self._store).variants(self._definition)
        served = next((rule for rule in reversed(variants) if rule.standing.serves_at(self._at)), None)
        return self._approved or served or self._propose(Proposal.of(self._definition), "mined")

    def _proposal(self, option: Option) -> Proposal:
        check = check_of(option.check) if option.check else self._definition.check
        when = conditions_of(option.when)
        return Proposal(option.domain or self._question.domain, check, when)

    def _propose(self, proposal: Proposal, origin: Origin) -> Rule:
        return propose(self._store, proposal, origin, [self._evidence.id], self._at)


def take_back(decider: Decider, effects: Effects) -> None:
    for rule_id, seq in reversed(effects.decisions):
        decider.undo(rule_id, seq)
    for seq in effects.learning_steps:
        learning_log.cancel(decider.store, seq)
    for rule in map(rule_book(decider.store).get, effects.proposed):
        if rule and rule.ruling is None:
            decider.withdraw(rule)
