"""English contractions, which the person either makes or writes out. Other languages' are learned as phrases."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.stretches import edits_within_sentences
from athena.text.grammar import CONJUNCTIONS, DETERMINERS, PREPOSITIONS
from athena.text.lexicon import words_in
from athena.text.splice import capitalised
from athena.text.tokens import Text, fold, is_word, keys_of

_NEGATED = "do does did is are was were have has had would could should"
_SUBJECTS = {
    "am": ("'m", "i"),
    "are": ("'re", "we you they"),
    "is": ("'s", "it that there here he she what"),
    "will": ("'ll", "i we you they he she it"),
    "would": ("'d", "i we you they he she"),
    "have": ("'ve", "i we you they"),
}
_SHORT = (
    {f"{verb} not": f"{verb}n't" for verb in _NEGATED.split()}
    | {"will not": "won't", "cannot": "can't"}
    | {f"{who} {verb}": who + ending for verb, (ending, subjects) in _SUBJECTS.items() for who in subjects.split()}
)
_LONG = {short: long for long, short in _SHORT.items()}
_FIRST_WORDS = frozenset(long.split()[0] for long in _SHORT)
_PARTICIPLES = words_in(
    "been got sent made had put set done built found kept left read heard gone known come become seen taken given"
    " written spoken chosen forgotten broken hidden driven fallen risen frozen agreed guaranteed"
)
_ALSO_ADJECTIVES = words_in("limited unlimited detailed dedicated advanced")
_AFTER_HAS = words_in("been got had come become gone taken worked happened helped stopped changed grown")
_ALSO_PLAIN_VERBS = words_in("put set read come become")
_ADVERBS = words_in("just already also now never always recently")
_BEFORE_AN_OBJECT = words_in("of for to with on about from in")
_BEFORE_A_CLAUSE = (CONJUNCTIONS | _ADVERBS) | words_in(
    "think hope know sure believe see understand glad sorry confirm confirms means like say said assured mention"
    " suspect expect afraid appreciate realise realize note ensure ensures then once until before after where what why"
    " yet otherwise today hear promise feel confident hopefully unfortunately time anything everything something as"
    " whenever than case way says guarantee delighted pleased happy"
)
_ASKING = words_in("how who where wherever whoever whatever as than")


@dataclass(frozen=True, kw_only=True)
class Contractions(Check):
    use: bool
    curly: bool = False

    name = "contractions"
    help = "With use: true, shortens “we will” to “we'll”; with false, writes contractions out."
    example = {"use": False}
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        for stretch in edits_within_sentences(revision):
            old, new = fold(stretch.old), fold(stretch.new)
            if _SHORT.get(old) == new:
                yield Suggestion(cls(field=stretch.field, use=True, curly="’" in stretch.new), stretch.old, stretch.new)
            elif _LONG.get(old) == new:
                yield Suggestion(cls(field=stretch.field, use=False), stretch.old, stretch.new)

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        found: list[Match] = []
        for index, key in enumerate(text.keys):
            if key not in (_FIRST_WORDS if self.use else _LONG) or (found and index < found[-1].stop):
                continue
            change = (_shortened if self.use else _written_out)(text, index)
            if change and not text.is_quoted(index) and not _is_a_label(text, index):
                stop, new = change
                new = capitalised(new) if text.word(index)[0].isupper() else new
                found.append(
                    Match(
                        text.starts[index],
                        text.ends[stop - 1],
                        new.replace("'", "’" if self.curly else "'"),
                        index,
                        stop,
                    )
                )
        return found

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        if not alignment.lost(match.first, match.stop):
            return MISS
        keys = keys_of(match.text or "")
        _, _, low, high = alignment.around(match.first, match.stop)
        index = next(
            (i for i in range(low, min(high, low + 50)) if alignment.after.keys[i : i + len(keys)] == keys), None
        )
        if index is None:
            return None
        return Fate(Result.HIT, marks_of(alignment, range(match.first, match.stop), range(index, index + len(keys))))

    def sentence(self) -> str:
        return (
            "Use contractions, such as “we'll”" if self.use else "Write contractions out, as in “we will”"
        ) + self.where()

    @property
    def rank(self) -> float:
        """One contraction made again and again is only a phrase."""
        return 2.5


def _is_a_label(text: Text, index: int) -> bool:
    """As in "Click Do not track"."""
    has_a_capital = text.word(index)[0].isupper() and text.keys[index].partition("'")[0] != "i"
    lead = [key for key in text.keys[max(text.sentence_around(index)[0], index - 3) : index] if key.strip("*")]
    return has_a_capital and bool(lead) and lead[-1].isalpha()


def _is_participle(key: str) -> bool:
    is_regular = key.endswith("ed") and not key.endswith("eed") and len(key) > 4
    return key in _PARTICIPLES or (is_regular and key not in _ALSO_ADJECTIVES)


def _past_adverbs(text: Text, index: int) -> int:
    return index + (text.key(index) in _ADVERBS)


def is_contraction(old: str, new: str) -> bool:
    return _SHORT.get(fold(old)) == fold(new)


def _shortened(text: Text, index: int) -> tuple[int, str] | None:
    if text.keys[index] in _SHORT:
        return index + 1, _SHORT[text.keys[index]]
    verb, following = text.key(index + 1), text.key(index + 2)
    short = _SHORT.get(f"{text.keys[index]} {verb}")
    if short is None or text.gap(index + 1) != " " or not text.word(index + 1).islower() or text.word(index) == "IT":
        return None
    if verb != "not":
        # "Here it is.", "we have a plan", "how hard it is" and "as it is for now" take none.
        # "We are not" takes it at the "not".
        stranded = not following or not is_word(following) or text.key(index - 2) == "how" or following == "if"
        stranded = stranded or (text.key(index - 1) in _ASKING and following in PREPOSITIONS | CONJUNCTIONS | {"until"})
        owns = verb == "have" and not _is_participle(text.key(_past_adverbs(text, index + 2)))
        if stranded or owns or _may_be_an_object(text, index) or f"{verb} {following}" in _SHORT:
            return None
    return index + 2, short


def _may_be_an_object(text: Text, index: int) -> bool:
    """As in "some of you are" and "the way to do it is"."""
    lead = "" if text.opens_sentence(index) else text.key(index - 1)
    has_a_verb = lead.isalpha() and text.keys[index] in ("it", "you") and lead not in _BEFORE_A_CLAUSE
    return has_a_verb or lead in _BEFORE_AN_OBJECT


def _written_out(text: Text, index: int) -> tuple[int, str] | None:
    key, at = text.keys[index], _past_adverbs(text, index + 1)
    following = text.key(at)
    # "Why don't we" and "isn't it?" would need another word order.
    is_asked = text.opens_sentence(index) or text.key(index - 1) in (",", "why")
    if key.endswith("n't") and following in ("you", "we", "it", "they", "i", "that", "the", "he", "she") and is_asked:
        return None
    if key.endswith("'s") and following in _AFTER_HAS:
        return index + 1, key[:-2] + " has"
    if key.endswith("'s") and _is_participle(following) and text.key(at + 1) in DETERMINERS:
        return None  # "She's left the firm", but "it's called the Pro plan".
    if key.endswith("'d") and (following == "better" or _is_participle(following)):
        return None if following in _ALSO_PLAIN_VERBS else (index + 1, key[:-2] + " had")
    return index + 1, _LONG[key]
