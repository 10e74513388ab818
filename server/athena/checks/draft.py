"""A draft in its situation, and a draft beside what was sent. Each part is parsed once, when first needed."""

from __future__ import annotations

import re
from functools import cached_property

from athena.checks.addressing import known_names, name_slots
from athena.checks.conditions import company_of
from athena.checks.families import word_family
from athena.checks.placings import FamilyMember
from athena.checks.topics import said_in
from athena.checks.values import CONTENT, FORMAT, Context, Fields
from athena.meaning.sentences import Sentences
from athena.meaning.taste import Leaning, Taste, Usage
from athena.text.alignment import Alignment
from athena.text.cuts import savings
from athena.text.frame import Frame, bare, find_frame
from athena.text.language import language_of
from athena.text.markup import around_tags, blanked
from athena.text.names import Addressee
from athena.text.splice import Splice
from athena.text.tokens import Text

COPY_FIELDS = ("cc", "bcc")
SUBJECT = "subject"
_MOST_FIELDS = 40
_PROPER_WORD = re.compile(r"(?<![\w@./-])\w[\w-]*+(?!@|\.\w)", re.ASCII)


class Draft:
    def __init__(self, fields: Fields, context: Context, draft: Draft | None = None) -> None:
        """`draft` is the page that this one was edited from."""
        self.fields, self.context, self._draft = fields, context, draft
        self.content = blanked(fields.get(CONTENT, ""))
        self._texts: dict[str, Text] = {}
        self._members: dict[str, list[FamilyMember]] = {}

    def value(self, field: str) -> str:
        return self.content if field == CONTENT else self.fields.get(field, "")

    def as_written(self, field: str, splice: Splice) -> Splice | None:
        """A change to a field's `value`, as one to the draft itself."""
        written = self.fields.get(field, "")
        return splice if written == self.value(field) else around_tags(written, splice)

    def text(self, field: str) -> Text:
        """The tokens of a field. For the content, that is the body between greeting and sign-off."""
        if field not in self._texts:
            span = (self.frame.body_start, self.frame.body_end) if field == CONTENT else (0, None)
            self._texts[field] = Text(self.value(field), *span)
        return self._texts[field]

    def take_reading(self, other: Draft) -> None:
        """Spares reading the body again, if the other draft has the same one."""
        if (other.content, other.is_mail, other.context.to) == (self.content, self.is_mail, self.context.to):
            self._texts[CONTENT], self._members = other.text(CONTENT), other._members
            self.frame, self.sentences, self.language = other.frame, other.sentences, other.language

    @property
    def is_mail(self) -> bool:
        return self.context.domain.partition(".")[0] != "crm"

    @cached_property
    def frame(self) -> Frame:
        if not self.is_mail:
            return bare(self.content)
        if self._draft is None:
            return find_frame(self.content, known_names(self.context))
        return find_frame(self.content, self._draft.name_words, (self._draft.content, self._draft.frame))

    @cached_property
    def sentences(self) -> Sentences:
        """Those of the body, with what they mean."""
        return Sentences(self.text(CONTENT))

    @cached_property
    def says(self) -> frozenset[str]:
        """The kinds of the body's sentences, and the topics that they touch."""
        if not self.content:
            return frozenset()
        return said_in(self.sentences, {*self.variable_words, (self.context.sender or "").lower()}, self.language)

    @cached_property
    def leanings(self) -> list[Leaning]:
        """For each of `sentences`. The learner sets them for a draft that it replays."""
        return (self.context.taste or Taste()).leanings(self.sentences, is_mail=self.is_mail)

    def numbers_of(self, kind: str) -> list[int]:
        """The sentences of a kind, as far as this person treats them as such."""
        read = enumerate(zip(self.sentences.kinds, self.leanings, strict=True))
        return [number for number, (own, leaning) in read if kind in (own, leaning.kind) and not leaning.spared]

    @cached_property
    def usage(self) -> Usage:
        return self.context.taste.usage if self.context.taste else Usage()

    def members(self, family_id: str) -> list[FamilyMember]:
        """Where the body has words of a family."""
        if family_id not in self._members:
            family = word_family(family_id)
            self._members[family_id] = family.find(self.text(CONTENT)) if self.language in family.languages else []
        return self._members[family_id]

    @cached_property
    def examples(self) -> tuple[str, ...]:
        """Those of the groups that `leanings` chose among."""
        return self.context.taste.examples if self.context.taste else ()

    @cached_property
    def language(self) -> str:
        return language_of(self.content)

    @property
    def is_english(self) -> bool:
        """A draft whose language cannot be told is read as English."""
        return self.language in ("en", "")

    @property
    def addressee(self) -> Addressee:
        return self.frame.greeting.addressee if self.frame.greeting else Addressee()

    @cached_property
    def name_words(self) -> frozenset[str]:
        return known_names(self.context) | frozenset(self.addressee.name.lower().split())

    @cached_property
    def names(self) -> dict[str, str]:
        return name_slots(self.addressee, self.context)

    @cached_property
    def company_words(self) -> frozenset[str]:
        domains = [company_of(person.address) for person in self.context.to[:5]]
        return frozenset(label for domain in domains if domain for label in domain.split(".")[:-1] if len(label) > 2)

    @cached_property
    def variable_words(self) -> frozenset[str]:
        return self.name_words | self.company_words

    @cached_property
    def slots(self) -> dict[str, str]:
        """The recipient's name and company, as far as the draft or the person has spelt them out."""
        found = {}
        if name := self.names.get("first") or self.names.get("name"):
            found["name"] = name
        written = f"{self.content[:4000]} {self.value(SUBJECT)[:200]}"
        lowered = written.lower()
        labels = {label for label in self.company_words if label in lowered}
        for word in _PROPER_WORD.findall(written) if labels else ():
            if word.lower() in labels and word[0].isupper():
                return found | {"company": word}
        return found

    @cached_property
    def has_digits(self) -> bool:
        return any(digit in self.content for digit in "0123456789")

    @cached_property
    def line_break(self) -> str:
        return "\r\n" if "\r\n" in self.content else "\n"


class Revision:
    def __init__(self, before: Fields, after: Fields, context: Context) -> None:
        self.before = Draft(before, context)
        # A field that was not reported afterwards has not been cleared.
        self.after = Draft({**before, **after}, context, self.before)
        names = sorted(self.after.fields, key=lambda name: (name != CONTENT, name))
        differing = [name for name in names if self.before.value(name) != self.after.value(name)]
        self.changed = [name for name in differing if not name.startswith(FORMAT)][:_MOST_FIELDS]
        self.restyled = [name for name in differing if name.startswith(FORMAT)]
        self.explained: dict[str, int] = {}
        """For each field, the marks of what known rules account for. Proposals need not look there."""
        self._alignments: dict[str, Alignment] = {}

    def alignment(self, field: str) -> Alignment:
        if field not in self._alignments:
            self._alignments[field] = Alignment(self.before.text(field), self.after.text(field))
        return self._alignments[field]

    @cached_property
    def cuts(self) -> list[float | None]:
        """For each sentence of the draft that is gone, the share of its length that cutting it would have saved."""
        return savings(self.alignment(CONTENT), self.before.sentences.spans)

    def values(self, field: str) -> tuple[str, str]:
        return self.before.value(field), self.after.value(field)

    def changed_values(self, longest: int = 200) -> list[tuple[str, str, str]]:
        """Name, old value and new value of each short field that changed, other than the content and the copies."""
        found = [(name, *self.values(name)) for name in self.changed if name not in (CONTENT, *COPY_FIELDS)]
        return [(name, old, new) for name, old, new in found if max(len(old), len(new)) <= longest]
