"""The search for the simplest conditions under which a habit holds."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise

from athena.checks.alike import names_in
from athena.checks.base import Check, Result
from athena.checks.conditions import FORWARD, MOST_CONDITIONS, SAYS, Feature, is_threshold
from athena.checks.topics import NAMED_CUSTOMER, is_topic
from athena.checks.values import Condition
from athena.learner.trials import CHANGED, ONLY_FORWARDS, Trial, When
from athena.text.addresses import domains_of
from athena.text.numbers import amount_in

# Log-likelihood ratios of a trial lying inside a habit (kept nine times in ten) rather than outside it.
_HIT, _MISS, _WEAK = 2.7, -2.25, -1.1
_COSTS = {"internal": 3.0, "facet:reply": 3.0, "facet:forward": 2.5, "app": 3.2, "company": 3.8, "recipient": 4.3}
_COSTS |= {"facet:question": 5.0, "facet:language": 4.5}
_OTHER_COST, _NEGATION_COST = 3.5, 0.4
_TOPIC_COST, _KIND_COST = 3.6, 6.0
_THRESHOLD_COST = 4.5
_PAIRED = 6
_TONES = ("apology", "bad_news", "congratulations", "empathy", NAMED_CUSTOMER)
"""What a person adds follows a draft's subject. What they change follows its tone, and the rest only by chance."""
_WRITTEN_BACK: Feature = ("facet:writtenBack", "true")
_TWO_FACTS_IN_ONE = (("facet:complaint", "false"), ("facet:question", "false"))
"""Each also says that they wrote back, which explains as much unless a complaint or question has gone otherwise."""
_OF_A_FIELD = ("field:", "above:", "below:")


def cost(when: When, proven: Collection[Condition]) -> float:
    """The price of picking conditions out of many. One that another rule has proved is half as much of a guess."""
    prices = ((_price(c) + _NEGATION_COST * c.negated, c in proven) for c in when)
    return sum(price / 2 if is_proven else price for price, is_proven in prices)


def _price(condition: Condition) -> float:
    if condition.on == SAYS:
        return _TOPIC_COST if is_topic(condition.value) else _KIND_COST
    return _THRESHOLD_COST if is_threshold(condition) else _COSTS.get(condition.on, _OTHER_COST)


def novelty(when: When, proven: Collection[Condition]) -> float:
    """The price of only those conditions that no rule has proved yet."""
    return cost(tuple(condition for condition in when if condition not in proven), ())


def _roundest(low: Decimal, high: Decimal) -> str:
    """The value with the fewest digits that lies between two others, and then the nearest to their middle."""
    middle = (low + high) / 2
    steps = (Decimal(size).scaleb(power) for power in range(high.adjusted(), -7, -1) for size in (10, 5, 1))
    found = next((value for step in steps if low < (value := round(middle / step) * step) < high), low)
    return f"{found.normalize():f}"


class Scopes:
    """Trials as bit sets, one for each outcome and one for each feature."""

    def __init__(self, trials: Sequence[Trial], check: Check, proven: Collection[Condition]) -> None:
        self._check, self._proven = check, proven
        self._having: dict[Feature, int] = {}
        outcomes = dict.fromkeys(Result, 0)
        for index, trial in enumerate(trials):
            outcomes[trial.outcome] |= 1 << index
            for feature in trial.case.features:
                self._having[feature] = self._having.get(feature, 0) | 1 << index
        self._subdomains: dict[str, int] = {}
        for (on, value), having in self._having.items():
            for domain in domains_of(value)[1:-1] if on == "company" else ():
                self._subdomains[domain] = self._subdomains.get(domain, 0) | having
        self._add_thresholds(outcomes[Result.HIT] | outcomes[Result.UPHELD])
        self._all = (1 << len(trials)) - 1
        self._hits = outcomes[Result.HIT] | outcomes[Result.UPHELD]
        self._misses, self._weak = outcomes[Result.MISS], outcomes[Result.WEAK]
        self._forwards = self._having.get(FORWARD, 0)

    def _add_thresholds(self, hits: int) -> None:
        """For each numeric field, the roundest values that part the hits from the amounts beyond them."""
        amounts: dict[str, list[tuple[Decimal, int]]] = {}
        for (on, value), having in self._having.items():
            if on.startswith(("field:", "facet:")) and (amount := amount_in(value)) is not None:
                amounts.setdefault(on.partition(":")[2], []).append((amount, having))
        self._amounts = amounts
        for name, found in amounts.items():
            found.sort()
            for (low, one), (high, other) in pairwise(found):
                if low < high and bool(one & hits) != bool(other & hits):
                    side, edge = ("above", low) if other & hits else ("below", high)
                    # No count lies between 25 and 26.
                    is_a_count = high - low == 1 and low == int(low)
                    condition = Condition(f"{side}:{name}", str(int(edge)) if is_a_count else _roundest(low, high))
                    self._having[condition.on, condition.value] = self._beyond(condition)

    def _beyond(self, threshold: Condition) -> int:
        side, _, name = threshold.on.partition(":")
        bound, beyond = Decimal(threshold.value), 0
        for amount, having in self._amounts.get(name, ()):
            beyond |= having if (amount > bound if side == "above" else amount < bound) else 0
        return beyond

    def _inside(self, when: When) -> int:
        inside = self._all
        for condition in when:
            having = self._having.get((condition.on, condition.value), 0)
            having = having or (self._beyond(condition) if is_threshold(condition) else 0)
            if condition.on == "company":
                having |= self._subdomains.get(condition.value, 0)
            inside &= ~having if condition.negated else having
        return inside

    def hits(self, when: When) -> int:
        return self._inside(when) & self._hits & (self._all if ONLY_FORWARDS in when else ~self._forwards)

    def score(self, when: When) -> float:
        inside = self._inside(when)
        against = _MISS * (inside & self._misses).bit_count() + _WEAK * (inside & self._weak).bit_count()
        return _HIT * self.hits(when).bit_count() + against - cost(when, self._proven)

    def best(self, keeping: When | None = None) -> When | None:
        """The best conditions; with `keeping`, among those that hold most of that rule's hits."""
        kept = 0 if keeping is None else self.hits(keeping)
        fewest = 0.6 * kept.bit_count()
        options = [when for when in self._options() if not kept or (self.hits(when) & kept).bit_count() >= fewest]
        if self._check.adds or names_in(self._check.line):
            options = list(map(self._confined, options))
        options = [when for when in map(self._in_answers, options) if len(when) <= MOST_CONDITIONS]
        return max(options, key=self.score, default=None)

    def _in_answers(self, when: When) -> When:
        """What was only ever done in answer to mail in other languages says nothing about new mail."""
        is_by_language = any(condition.on == "facet:language" and condition.negated for condition in when)
        if is_by_language and not self.hits(when) & ~self._having.get(_WRITTEN_BACK, 0):
            return tuple(sorted({*when, Condition(*_WRITTEN_BACK)}))
        return when

    def _options(self) -> Iterator[When]:
        yield ()
        if self._check.picks_its_drafts:
            return
        singles = sorted(self._singles(), key=lambda condition: (-self.score((condition,)), condition))
        yield from ((condition,) for condition in singles)
        if (self._misses | self._weak).bit_count() >= 4:
            yield from (tuple(sorted(pair)) for pair in combinations(singles[:_PAIRED], 2))

    def _singles(self) -> Iterator[Condition]:
        against = self._misses | self._weak
        for (on, value), having in self._having.items():
            if on == CHANGED or (on.startswith(_OF_A_FIELD) and self._is_edited(on.partition(":")[2])):
                continue
            if (on, value) in _TWO_FACTS_IN_ONE and not self._having.get((on, "true"), 0) & against:
                continue
            if on == SAYS and (value == self._check.acts_on or not (self._check.adds or value in _TONES)):
                continue
            if (having & self._hits).bit_count() >= 2 and (having != self._all or (on, value) == FORWARD):
                yield Condition(on, value)
            # An exception is a place where the habit has hardly ever shown.
            is_exception = (having & against).bit_count() >= max(2, 4 * (having & self._hits).bit_count())
            is_exception = is_exception and (on != SAYS or is_topic(value) or value in _TONES)
            if on.startswith("facet:") and value == "false":
                # An edit may lack a facet, as imported ones do not say whether they were replies.
                is_exception = is_exception and bool(self._having.get((on, "true"), 0) & self._hits)
            if is_exception and not on.startswith(("above:", "below:")):
                yield Condition(on, value, negated=True)

    def _is_edited(self, field: str) -> bool:
        edited = self._having.get((CHANGED, field), 0) & self._hits
        return field == self._check.field or 2 * edited.bit_count() > self._hits.bit_count()

    def _confined(self, when: When) -> When:
        """Added wording that was seen with one company only, or one private address, stays there."""
        if any(c.on in ("company", "recipient") and not c.negated for c in when):
            return when
        hits = self.hits(when)
        for on in ("company", "recipient") if hits and Condition("internal", "true") not in when else ():
            counts = {f: (having & hits).bit_count() for f, having in self._having.items() if f[0] == on}
            # One use elsewhere, against several there, does not yet widen it.
            shared = sorted(f for f, count in counts.items() if count >= hits.bit_count() - (count >= 3))
            if shared:
                return tuple(sorted((*(c for c in when if c.on not in ("internal", on)), Condition(*shared[0]))))
        return when
