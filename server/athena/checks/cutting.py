"""What the checks that cut sentences by their meaning share."""

from __future__ import annotations

import re
from abc import abstractmethod
from dataclasses import dataclass

from athena.checks.alike import made_particular
from athena.checks.base import MISS, Check, Fate, Match, Result, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.kinds import sentence_kind
from athena.meaning.sentences import Sentences
from athena.text.grammar import AUXILIARIES, CLAUSE_OPENERS, CONJUNCTIONS
from athena.text.splice import removal
from athena.text.tokens import Text, needle_of
from athena.text.weight import clauses, weights

_WORTH_CUTTING = 0.2
_BY_CHANCE = 0.1
_SURELY_NEWS = 0.6
_ALTERNATIVES = ("if not ,", "if so ,", "otherwise ")
_CONTRASTS = ("but ", "however ,", "that said ,", "that being said", "still ,", "even so ,", "nevertheless ,")
_DOES_MORE = re.compile(
    r" (?:(?:and|but) (?:(?:i|we) )?(?:have|had|will|wanted|apologi[sz]e)|;|otherwise"
    r"|sorry to (?:tell|say|inform|report|let)|apologi[sz]e that|accept (?:this|an?|the)"
    r"|, (?:please )?contact (?!me |us )\w+"
    r"|(?:happy|glad) to (?:refund|send|replace|extend|waive|cancel|credit|arrange|issue|offer|set up)"
    r"|(?:if|or) (?:you'd|(?:you )?would) like (?:me |us )?to (?!know|learn|hear|discuss|chat|talk|explore)\w+"
    r"|know (?:if|whether) (?:that|this|it) (?:works|suits)|objections?) "
)
"""A courtesy that also brings news, makes an offer or asks for a decision."""


@dataclass(frozen=True, kw_only=True)
class Cutting(Check):
    is_broad = True
    is_for_the_body = True
    must_save_edits = False  # `is_cut` has measured that.
    is_about_sentences = True

    @abstractmethod
    def numbers(self, draft: Draft) -> list[int]:
        """Those of the page's sentences that it cuts."""

    def matches(self, draft: Draft) -> list[Match]:
        return [_site(draft.sentences, number) for number in self.numbers(draft)]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(CONTENT)
        number = alignment.before.sentence_of(match.first)
        hit = Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop)))
        if is_cut(revision, number):
            # One sentence in the place of one is a rewording, even where cutting would have saved some typing.
            passage = alignment.passage_at(match.first)
            is_reworded = passage and len(passage.old) == len(passage.new) - passage.expected == 1
            return None if is_reworded and match.whole_sentence else hit
        if revision.cuts[number] is not None:
            return None  # It made way for their own words, so that cutting it would neither have helped nor hurt.
        is_clause_gone = alignment.lost(match.first, match.stop) >= match.stop - match.first - 1
        return hit if is_clause_gone and not match.whole_sentence else MISS

    def chance(self, revision: Revision, marks: int) -> float:
        """One who cuts much is helped by a cut all the same, so their other cuts do not count against it."""
        return _BY_CHANCE


def is_cut(revision: Revision, number: int) -> bool:
    """Gone, and not for other words of the same length."""
    saved = revision.cuts[number]
    if saved is None or _is_asked_anew(revision, number):
        return False
    passage = revision.alignment(CONTENT).passage_at(revision.before.sentences.spans[number][0])
    return saved >= _WORTH_CUTTING or bool(passage and passage.expected and passage.shrank)


def _is_asked_anew(revision: Revision, number: int) -> bool:
    """One who swaps "When suits you?" for "Is Monday at 2 good?" would not be helped by losing the question."""
    is_ask = revision.before.sentences.kinds[number] == "vague_ask_for_time"
    return is_ask and made_particular(revision, number) is not None


def _site(sentences: Sentences, number: int) -> Match:
    text, (first, stop) = sentences.text, sentences.spans[number]
    whole = Match(text.starts[first], text.ends[stop - 1], "", first, stop, whole_sentence=True)
    if not weights(text, first, stop):
        kind = sentences.kinds[number]
        may_be_news = (kind and sentence_kind(kind).is_like_news) or _goes_on_to_news(text, first, stop)
        may_be_news = may_be_news or _DOES_MORE.search(needle_of(text.keys[first:stop])) is not None
        return whole._replace(sensitive=may_be_news or _is_leaned_on(sentences, number))
    for filler, cut in clauses(text, first, stop):
        if not weights(text, *filler) and Sentences(text, [filler]).kinds[0]:
            return Match(*removal(text, *cut), *cut)
    return whole._replace(sensitive=True)


def _goes_on_to_news(text: Text, first: int, stop: int) -> bool:
    """As "Sorry, the price was wrong" does."""
    if text.keys[first] in CONJUNCTIONS | AUXILIARIES:
        return False
    pauses = (index for index in range(first + 1, stop - 3) if text.keys[index] in (",", ":", ";", "—", "–"))
    starts = (index + 1 + (text.keys[index + 1] in ("and", "but")) for index in pauses)
    rests = [(start, stop) for start in starts if text.keys[start] in CLAUSE_OPENERS | AUXILIARIES]
    if any(text.keys[start - 1] == "and" and text.keys[start] in ("have", "will") for start, _ in rests):
        return True
    return bool(rests) and max(Sentences(text, rests).news) >= _SURELY_NEWS


def _is_leaned_on(sentences: Sentences, number: int) -> bool:
    """By the next sentence: "Sorry for the outage. It was a bad cable", or "That said, …" with nothing said."""
    if number + 1 >= len(sentences):
        return False
    own, following = (" ".join(sentences.text.keys[slice(*span)]) for span in sentences.spans[number : number + 2])
    if sentences.kinds[number + 1] or following.startswith(_ALTERNATIVES):
        return following.startswith(_ALTERNATIVES)
    names_a_thing = " for the " in own or " about the " in own
    return (names_a_thing and following.startswith(("it ", "it's ", "they "))) or (
        number == 0 and following.startswith(_CONTRASTS)
    )
