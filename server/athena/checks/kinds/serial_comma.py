"""The comma before the last item of a list, as in "pens, ink, and paper"."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.series import list_ends
from athena.text.tokens import Text

_MAY_BE_NO_LIST = "Check that this is a list."


@dataclass(frozen=True, kw_only=True)
class SerialComma(Check):
    use: bool

    name = "serial_comma"
    help = 'Puts a comma before the "and" or "or" that ends an English list, or with use: false takes it out.'
    example = {"use": False}
    is_broad = True
    is_for_the_body = True
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        if CONTENT not in revision.changed or not revision.before.is_english:
            return
        text = revision.before.text(CONTENT)
        for link, _ in list_ends(text):
            if _is_flipped(revision, link):
                with_it, without = f", {text.keys[link]}", text.keys[link]
                use = not _has_comma(text, link)
                yield Suggestion(cls(use=use), *((without, with_it) if use else (with_it, without)))

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(CONTENT)
        ends = [end for end in list_ends(text) if _has_comma(text, end.link) != self.use] if draft.is_english else []
        if self.use:
            return [Match(text.ends[at - 1], text.ends[at - 1], ",", at - 1, at) for at, doubt in ends if not doubt]
        return [
            Match(text.starts[at - 1], text.ends[at - 1], "", at - 1, at, caution=_MAY_BE_NO_LIST * doubt)
            for at, doubt in ends
        ]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment, link = revision.alignment(CONTENT), match.stop
        if alignment.kept[link] < 0:
            return None
        if not _is_flipped(revision, link):
            return MISS
        return Fate(Result.HIT, marks_of(alignment, [link - 1] * (not self.use), [alignment.kept[link] - 1] * self.use))

    def sentence(self) -> str:
        return f"Write lists like “pens, ink{',' * self.use} and paper”"

    @property
    def caution(self) -> str:
        """Without its comma, a list can look just like "Ola, founder and owner"."""
        return _MAY_BE_NO_LIST * self.use


def _has_comma(text: Text, link: int) -> bool:
    return text.key(link - 1) == ","


def _is_flipped(revision: Revision, link: int) -> bool:
    alignment = revision.alignment(CONTENT)
    sent = alignment.kept[link]
    return sent > 0 and _has_comma(alignment.after, sent) != _has_comma(alignment.before, link)
