"""A line that the person adds in varying words, offered in its commonest wording."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from athena.checks import wording
from athena.checks.alike import is_nearly, new_sentences, says_the_same
from athena.checks.base import MISS, WEAK, WHOLE, Check, Fate, Match, Result, Suggestion, marks_of, quoted, require
from athena.checks.conditions import SAYS
from athena.checks.draft import Draft, Revision
from athena.checks.families import word_family
from athena.checks.features import features
from athena.checks.kinds.add import Added, postscript_of
from athena.checks.values import CONTENT
from athena.meaning import occasions
from athena.meaning.occasions import Gist, Occasion
from athena.meaning.sentences import as_one
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import ANY_COMMON_WORD, words_in
from athena.text.tokens import keys_of

AFTER_ITS_SUBJECT = "subject"
_SAYING_LITTLE = FUNCTION_WORDS | ANY_COMMON_WORD
_TELLING_FEATURES = (SAYS, "internal", "facet:")
_SPANS_OF_TIME = words_in(
    "hours days weeks months stunden tage tagen werktage werktagen wochen jours semaines días semanas"
)
_FEWEST_ON_A_SIDE, _STEM_LETTERS = 3, 5


@dataclass(frozen=True, kw_only=True)
class Line(Added):
    about: str = ""
    where_apt: bool = False

    name = "line"
    help = (
        "Like add, but not where the draft says the same in other words. With `about`, only where it has that word. "
        "With `where_apt`, only in drafts like those that the person added it to, and the place may be subject."
    )
    example = {"text": "Please bring photo ID.", "place": "end"}
    places = Added.places | {AFTER_ITS_SUBJECT: "right after what it is about"}

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        """It takes two edits to show two wordings."""
        return iter(())

    def check_params(self) -> None:
        super().check_params()
        require(self.field == CONTENT, "a line stands in the body, or below the sign-off")
        require(self.where_apt or self.place != AFTER_ITS_SUBJECT, "the place subject goes with where_apt")

    def matches(self, draft: Draft) -> list[Match]:
        if self.about and _singular(self.about.lower()) not in _subjects(draft):
            return []
        if self.where_apt and not (draft.sentences and self._fitted_as(draft)):
            return []
        is_called_for = not self.where_apt or self._occasion(draft).is_in(_gist(draft), self._words)
        return super().matches(draft) if is_called_for and not self._has_own_figure(draft) else []

    def _has_own_figure(self, draft: Draft) -> bool:
        """As "The quote is valid for 60 days" has, against "Quotes are good for 30 days"."""
        units, text = _units(keys_of(self.text)), draft.text(CONTENT)
        stems, spans = {word[:_STEM_LETTERS] for word in self._words - units}, draft.sentences.spans if units else []
        for number, (first, stop) in enumerate(spans):
            lead = text.keys[spans[max(number - 1, 0)][0] : stop]
            if units & _units(text.keys[first:stop]) and not stems.isdisjoint(key[:_STEM_LETTERS] for key in lead):
                return True
        return False

    def _occasion(self, draft: Draft) -> Occasion:
        return Occasion(*draft.usage.occasions[self._fitted_as(draft)])

    def _fitted_as(self, draft: Draft) -> str:
        """A line that was just given another figure is apt where it was before."""
        fitted = draft.usage.occasions
        return self.text if self.text in fitted else next((each for each in fitted if is_nearly(each, self.text)), "")

    @cached_property
    def _words(self) -> set[str]:
        return _telling(keys_of(self.text))

    def occasion_in(self, revisions: Sequence[Revision]) -> Occasion | None:
        """None if too few got the line, or went without. One that Athena added counts, or the rule would starve."""
        open_to_it = [each for each in revisions if each.before.sentences and not self.obeys(each.before)]
        added = [(each, self._number_in(each, or_nearly=True)) for each in open_to_it]
        got_it = [number is not None or self._is_postscript_of(each.after) for each, number in added]
        if min(got_it.count(True), got_it.count(False)) < _FEWEST_ON_A_SIDE:
            return None
        followed = [each.after.sentences.vectors[number - 1] for each, number in added if number]
        return occasions.fit(self._words, [_gist(each.before) for each in open_to_it], got_it, followed)

    def index_in(self, draft: Draft) -> int | None:
        text, sentences = draft.text(CONTENT), draft.sentences
        if self.place != AFTER_ITS_SUBJECT:
            index = super().index_in(draft)
            # In a body of one paragraph, the last is no closing for the line to stand before.
            return len(text) if index == 0 and self.place.startswith("last") else index
        _, index = sentences.spans[self._occasion(draft).subject_among(sentences)]
        while self.gap == "paragraph" and index < len(text) and text.gap(index).count("\n") < 2:
            index = text.sentence_around(index)[1]
        return index

    def obeys(self, draft: Draft) -> bool:
        numbers = range(len(draft.sentences))
        if super().obeys(draft) or self._is_postscript_of(draft):
            return True
        return any(says_the_same(self.text, draft.sentences, number, surely=True) for number in numbers)

    def _is_postscript_of(self, draft: Draft) -> bool:
        written = postscript_of(draft)
        return bool(written) and says_the_same(self.text, as_one(written), 0)

    def _number_in(self, revision: Revision, *, or_nearly: bool = False) -> int | None:
        text, sent = self.filled(revision.before) or self.text, revision.after.sentences
        new = new_sentences(revision)
        return next(
            (n for n in new if says_the_same(text, sent, n) or (or_nearly and is_nearly(text, sent.quote(n)))), None
        )

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        number = self._number_in(revision) if self.place != "postscript" else None
        is_elsewhere = number is not None and not self.is_at(revision, match, *revision.after.sentences.spans[number])
        return WEAK if is_elsewhere else self.fate_of_fix(revision)

    def fate_of_fix(self, revision: Revision) -> Fate | None:
        """By now the draft may no longer seem to call for the line that it was given."""
        if self.place == "postscript":
            return WHOLE if self._is_postscript_of(revision.after) else MISS
        if (number := self._number_in(revision)) is None:
            return MISS
        return Fate(
            Result.HIT, marks_of(revision.alignment(CONTENT), (), range(*revision.after.sentences.spans[number]))
        )

    def sentence(self) -> str:
        trigger = f" when the draft mentions {quoted(self.about)}" if self.about else ""
        trigger += ", only where it fits the subject" * self.where_apt
        return f"Add a line like {wording.spoken(self.text)} {self.place_in_words()}{trigger}"

    def stands_in_for(self, other: Check) -> bool:
        """A condition with a name, such as "in external mail", is surer and easier to read."""
        return self.where_apt and not (other.picks_its_drafts or other.anchor) and are_one_line(self, other)

    @property
    def picks_its_drafts(self) -> bool:
        return self.where_apt

    @property
    def rank(self) -> float:
        return super().rank + 0.02 + 0.5 * bool(self.about) + 0.8 * self.where_apt


def are_one_line(one: Check, other: Check) -> bool:
    """Whether two checks add the same line, in whatever words, places and drafts."""
    if not (isinstance(one, Added) and isinstance(other, Added) and Line in (type(one), type(other))):
        return False
    return one.text == other.text or says_the_same(one.text, as_one(other.text), 0)


def _units(keys: Sequence[str]) -> set[str]:
    """The spans of time that are counted, such as "day" in "5 to 7 working days"."""
    counted = (key for at, key in enumerate(keys) if any(map(_is_a_count, keys[max(at - 2, 0) : at])))
    return {_singular(key) for key in counted if key in _SPANS_OF_TIME}


def _is_a_count(key: str) -> bool:
    return key.isdecimal() or key in word_family("digits").words


def _gist(draft: Draft) -> Gist:
    facts = [f"{on} {value}" for on, value in features(draft) if on.startswith(_TELLING_FEATURES)]
    return Gist(draft.sentences, _subjects(draft), facts)


def _subjects(draft: Draft) -> set[str]:
    """The words by which a draft could call for a line."""
    return _telling(set(draft.text(CONTENT).keys) - draft.variable_words)


def _telling(keys: Iterable[str]) -> set[str]:
    return {_singular(key) for key in keys if key.isalpha() and len(key) > 2 and key not in _SAYING_LITTLE}


def _singular(word: str) -> str:
    return word[:-1] if word.endswith("s") and not word.endswith(("ss", "us", "is")) else word
