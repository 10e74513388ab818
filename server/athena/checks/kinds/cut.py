"""A kind of sentence that the person leaves out, however it is worded."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks import cautions
from athena.checks.base import Suggestion, require
from athena.checks.cutting import Cutting, is_cut
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.text.weight import clauses, weights

_LEFT_OUT = {"": slice(None), "first": slice(1, None), "last": slice(-1)}


@dataclass(frozen=True, kw_only=True)
class Cut(Cutting):
    kind: str
    keep: str = ""

    name = "cut"
    help = f'Deletes sentences of a kind, but with keep the "first" or "last". Kinds: {" ".join(kind_ids())}.'
    example = {"kind": "opening_pleasantry"}
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        if CONTENT not in revision.changed:
            return
        sentences = revision.before.sentences
        for kind in dict.fromkeys(filter(None, sentences.kinds)):
            numbers = [number for number, own in enumerate(sentences.kinds) if own == kind]
            cut = [number for number in numbers if is_cut(revision, number)]
            keep = next((keep for keep, part in _LEFT_OUT.items() if numbers[part] == cut), "")
            if cut:
                yield Suggestion(cls(kind=kind, keep=keep), sentences.quote(cut[0]), "")

    def check_params(self) -> None:
        super().check_params()
        require(self.kind in kind_ids(), f"kind must be one of {', '.join(kind_ids())}")
        require(self.keep in _LEFT_OUT, 'keep must be "first" or "last"')

    def numbers(self, draft: Draft) -> list[int]:
        if self.keep:
            return [n for n, kind in enumerate(draft.sentences.kinds) if kind == self.kind][_LEFT_OUT[self.keep]]
        return [number for number in draft.numbers_of(self.kind) if not _asks_for_a_date(draft, number)]

    def sentence(self) -> str:
        kind = sentence_kind(self.kind)
        return f"Keep to one {kind.one}, the {self.keep}" if self.keep else f"Leave out {kind.many}"

    @property
    def caution(self) -> str:
        return cautions.MAY_SAY_MORE * sentence_kind(self.kind).is_like_news

    @property
    def acts_on(self) -> str:
        return self.kind

    @property
    def topic(self) -> Hashable:
        return (self.name, self.kind)

    @property
    def rank(self) -> float:
        return -1 + bool(self.keep) / 2


def _asks_for_a_date(draft: Draft, number: int) -> bool:
    """An ask such as "let me know if you can come on Friday" is no filler, however much it sounds like some."""
    text, span = draft.sentences.text, draft.sentences.spans[number]
    return {"request", "date"} <= weights(text, *span) and not any(clauses(text, *span))
