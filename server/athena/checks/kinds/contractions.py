"""English contractions, which the person either makes or writes out. Other languages' are learned as phrases."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.stretches import edits_within_sentences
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
_PARTICIPLES = words_in("been got sent made had put set done built found kept left read heard just already also now")
_BEFORE_AN_OBJECT = words_in("of for to with on about from in")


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
            if change := (_shortened if self.use else _written_out)(text, index):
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


def _is_participle(key: str) -> bool:
    return key in _PARTICIPLES or (key.endswith(("ed", "en")) and len(key) > 4)


def _shortened(text: Text, index: int) -> tuple[int, str] | None:
    if text.keys[index] in _SHORT:
        return index + 1, _SHORT[text.keys[index]]
    verb, following = text.key(index + 1), text.key(index + 2)
    short = _SHORT.get(f"{text.keys[index]} {verb}")
    if short is None or text.gap(index + 1) != " " or text.word(index + 1).isupper():
        return None
    if verb != "not":
        # "Here it is.", "we have a plan", "some of you are" and "how hard it is" take none.
        # "We are not" takes it at the "not".
        stranded = not following or not is_word(following) or text.key(index - 1) in _BEFORE_AN_OBJECT
        stranded = stranded or text.key(index - 2) == "how"
        if stranded or (verb == "have" and not _is_participle(following)) or f"{verb} {following}" in _SHORT:
            return None
    return index + 2, short


def _written_out(text: Text, index: int) -> tuple[int, str] | None:
    key, following = text.keys[index], text.key(index + 1)
    if key.endswith("n't") and following in ("you", "we", "it", "they", "i") and text.opens_sentence(index):
        return None
    if key.endswith("'s") and following in ("been", "got"):
        return index + 1, key[:-2] + " has"
    if key.endswith("'d") and (
        following in ("been", "better") or (following.endswith("ed") and not following.endswith("eed"))
    ):
        return index + 1, key[:-2] + " had"
    return index + 1, _LONG[key]
