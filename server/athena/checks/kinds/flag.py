"""Something that the person asked to have pointed out. No edit suggests it, and leaving it in is no contradiction."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from functools import cached_property

from athena.checks.base import Check, Match, Suggestion, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.spots import SPOTS
from athena.checks.values import CONTENT
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.text.grammar import FUNCTION_WORDS, stem
from athena.text.tokens import keys_of

_SUBJECTS = [
    frozenset(map(stem, words.split()))
    for words in (
        "roadmap feature release launch ship upcoming planned beta rollout coming",
        "delivery deliver ship shipment arrive dispatch",
        "competitor competition rival",
        "salary compensation wage",
        "price cost fee",
        "contract agreement",
        "fix bug patch resolve",
    )
]
"""Words by which a draft touches one subject."""


@dataclass(frozen=True, kw_only=True)
class Flagged(Check):
    what: str = ""
    about: str = ""

    name = "flag"
    help = f"Flags a kind of sentence (as for cut) or one of: {' '.join(SPOTS)}. With `about`, only on that subject."
    example = {"what": "date", "about": "roadmap"}
    is_for_the_body = True
    is_flag = True

    @classmethod
    def propose(cls, revision: Revision) -> Iterable[Suggestion]:
        return ()

    def check_params(self) -> None:
        require(self.what or self._subject, "give what, about or both")
        require(self.what in ("", *SPOTS, *kind_ids()), f"what must be a kind of sentence or one of {', '.join(SPOTS)}")

    def matches(self, draft: Draft) -> list[Match]:
        sentences, text, found = draft.sentences, draft.text(CONTENT), []
        for number, (first, stop) in enumerate(sentences.spans):
            places = self._places(sentences.quote(number), sentences.kinds[number])
            # "It is on our roadmap. We expect it in March."
            goes_on = number and self.what and "\n" not in text.gap(first) and {"it", "that"} & {*text.keys[first:stop]}
            if places and self._is_about(text.keys[sentences.spans[number - 1][0] if goes_on else first : stop]):
                start = text.starts[first]
                found += [Match(start + low, start + high, None, first, stop) for low, high in places]
        return found

    def _places(self, sentence: str, kind: str) -> list[tuple[int, int]]:
        if self.what in SPOTS:
            return SPOTS[self.what].find(sentence, kind)
        return [(0, len(sentence))] if self.what in ("", kind) else []

    @cached_property
    def _subject(self) -> list[frozenset[str]]:
        stems = [stem(key) for key in keys_of(self.about) if key.isalnum() and key not in FUNCTION_WORDS]
        return [next((words for words in _SUBJECTS if each in words), frozenset([each])) for each in stems]

    def _is_about(self, keys: list[str]) -> bool:
        stems = set(map(stem, keys)) if self._subject else set()
        return all(words & stems for words in self._subject)

    def matches_in(self, revision: Revision) -> list[Match]:
        matches = self.matches(revision.before) if CONTENT in revision.changed else []
        return [match for match in matches if revision.alignment(CONTENT).lost(match.first, match.stop)]

    def sentence(self) -> str:
        if not self.what:
            return f"Do not mention {quoted(self.about)}"
        many = SPOTS[self.what].many if self.what in SPOTS else sentence_kind(self.what).many
        return f"Watch for {many}" + (f" about {quoted(self.about)}" if self.about else "")

    @property
    def topic(self) -> Hashable:
        return (self.name, self.what, self.about)

    @property
    def quotes_mail(self) -> bool:
        return bool(self.about)
