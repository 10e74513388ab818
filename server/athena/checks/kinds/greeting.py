"""How a mail opens: "Hi {first},", or with no greeting at all."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace

from athena.checks.base import MISS, WHOLE, Check, Fate, Match, Suggestion, quoted, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.frame import Greeting
from athena.text.language import compatible
from athena.text.lexicon import ANY_COMMON_WORD, GENDERED
from athena.text.names import is_title
from athena.text.patterns import fill
from athena.text.splice import GAPS, Splice, capitalised, gap_name, smallest, uncapitalised
from athena.text.tokens import is_unspaced

_SLOT = re.compile(r"\{(first|last|full|title|name)\}")
_SPELT_OUT = {"Mme": "Madame", "M.": "Monsieur"}
_SPOKEN = {"first": "‹first name›", "last": "‹surname›", "full": "‹full name›", "title": "‹title›", "name": "‹name›"}


@dataclass(frozen=True, kw_only=True)
class GreetingForm(Check):
    form: str
    language: str = ""
    replaces: str = ""
    """Only greetings with this opener are changed."""
    title: str = ""
    """Only for people with this title, such as doctors, or as the opener agrees with it."""
    gap: str = ""
    """What sets it off from the text, where the person changes that: a paragraph, a line or a space."""
    missing: bool = False
    """Also for drafts with no greeting."""

    name = "greeting"
    help = 'The opening line. Slots: {first} {last} {full} {title} {name}. "" is none; missing: true also adds it.'
    example = {"form": "Hi {first},"}
    area = "#greeting"
    order = -9

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        before, after = revision.before, revision.after
        old, new = _written(before), _written(after)
        if (old, _gap(before)) == (new, _gap(after)) or not after.text(CONTENT):
            return
        was, now = before.frame.greeting, after.frame.greeting
        if was and now and old != new and _only_the_name_changed(was, now, before):
            return
        title = now.addressee.title if now and not GENDERED.isdisjoint(now.opener.lower().split()) else ""
        gap = _gap(after) if now and _gap(after) != _gap(before) else ""
        for index, form in enumerate(forms(after, before.names)):
            check = cls(form=form, language=before.language, title=title, gap=gap, missing=not was)
            yield Suggestion(check, old, new, main=not index)
            if was and not title and was.addressee.title.lower().rstrip(".") in ("dr", "prof", "professor"):
                yield Suggestion(replace(check, title=was.addressee.title), old, new, main=False)
            if was and (opener := was.opener.strip()):
                yield Suggestion(replace(check, replaces=opener), old, new, main=False)

    def check_params(self) -> None:
        require("\n" not in self.form and len(self.form) <= 100, "form must be one line of at most 100 characters")
        require("{" not in _SLOT.sub("", self.form), "the slots of a greeting are {first} {last} {full} {title} {name}")

        require(not self.gap or self.gap in GAPS, 'gap must be "paragraph", "line" or "space"')

    def matches(self, draft: Draft) -> list[Match]:
        greeting, raw = draft.frame.greeting, draft.content
        if not self._concerns(draft) or self.obeys(draft):
            return []
        if greeting and not self.form:
            body = draft.text(CONTENT)
            word = "" if 0 in body.protected else body.word(0)
            return [Match(*smallest(raw, Splice(greeting.start, body.starts[0] + len(word), capitalised(word))))]
        line = self._line(draft)
        start, end = (greeting.start, greeting.end) if greeting else (draft.frame.body_start,) * 2
        if line is None:
            return [Match(start, end, None)]
        if not greeting or self.gap not in ("", _gap(draft)):
            line, end = line + GAPS[self.gap or "paragraph"].replace("\n", draft.line_break), draft.frame.body_start
        opening = draft.text(CONTENT).word(0)
        if line.endswith(", ") and opening.lower() in ANY_COMMON_WORD:
            line, end = line + uncapitalised(opening), end + len(opening)
        return [Match(*smallest(raw, Splice(start, end, line)))]

    def _line(self, draft: Draft) -> str | None:
        title = _SPELT_OUT.get(draft.names.get("title", ""))
        stands_alone = _SLOT.findall(self.form) == ["title"]
        return fill(self.form, {"title": title} if title and stands_alone else draft.names, _SLOT)

    def _concerns(self, draft: Draft) -> bool:
        greeting = draft.frame.greeting
        if not draft.is_mail or not draft.text(CONTENT) or not compatible(self.language, draft.language):
            return False
        if self.title and draft.names.get("title") != self.title:
            return False
        if greeting is None:
            return self.missing
        if any(is_title(word) or word.istitle() for word in greeting.tail.split()):
            return False  # It goes on to a second reader.
        return not self.replaces or greeting.opener.strip().lower() == self.replaces.lower()

    def obeys(self, draft: Draft) -> bool:
        if not self.form:
            return draft.frame.greeting is None
        line = self._line(draft)
        if self.gap not in ("", _gap(draft)):
            return False
        return line is not None and (_written(draft) or draft.content.lstrip().partition("\n")[0].strip()) == line

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        sent = (*forms(revision.after, revision.before.names), _written(revision.after))
        if self.form in sent and self.gap in ("", _gap(revision.after)):
            return WHOLE
        return None if match.text is None else MISS

    def sentence(self) -> str:
        if not self.form:
            return f"Leave out the greeting {quoted(self.replaces + ' …')}" if self.replaces else "Use no greeting"
        form = quoted(fill(self.form, _SPOKEN | ({"title": self.title} if self.title else {}), _SLOT) or "")
        form += {"space": " on the first line of the text", "line": " with no blank line below"}.get(self.gap, "")
        return f"Open with {form}" + (f" instead of {quoted(self.replaces + ' …')}" if self.replaces else "")

    def agrees(self, other: Check) -> bool:
        return isinstance(other, GreetingForm) and (other.form, other.gap) == (self.form, self.gap)

    @property
    def topic(self) -> Hashable:
        return (self.name, self.language, self.replaces.lower(), self.title)

    @property
    def wider(self) -> Check | None:
        return replace(self, replaces="") if self.replaces else None

    @property
    def rank(self) -> float:
        is_singled_out = self.title and GENDERED.isdisjoint(self.form.lower().split())
        return 2 * bool(self.replaces or is_singled_out) + (("{name}" in self.form) != is_unspaced(self.form))


def _written(draft: Draft) -> str:
    greeting = draft.frame.greeting
    return draft.content[greeting.start : greeting.end] if greeting else ""


def _gap(draft: Draft) -> str:
    greeting = draft.frame.greeting
    return gap_name(draft.content[greeting.end : draft.frame.body_start]) if greeting else "paragraph"


def _only_the_name_changed(was: Greeting, now: Greeting, draft: Draft) -> bool:
    """A wrong name was put right, or a placeholder filled: that says nothing about the form."""
    if "[" in was.opener or "{" in was.opener:
        return re.split(r"[\[{]", was.opener)[0] == now.opener
    same_form = (was.opener, was.tail, was.addressee.title) == (now.opener, now.tail, now.addressee.title)
    return same_form and now.addressee.name not in ("", *draft.names.values())


def forms(draft: Draft, names: dict[str, str]) -> list[str]:
    """The forms that give this page's greeting from these names, the likeliest first."""
    greeting = draft.frame.greeting
    if greeting is None:
        return [""]
    who = greeting.addressee
    if not who.name:
        return [greeting.opener + "{title}" * bool(who.title) + greeting.tail] if "{" not in greeting.opener else []
    title = "{title} " if who.title else ""
    slots = [f"{title}{{{slot}}}" for slot in ("first", "full", "last") if names.get(slot) == who.name]
    if names.get("name") == str(who):
        slots.insert(0 if is_unspaced(who.name) else len(slots), "{name}")
    if not slots:
        single = "{last}" if who.title or is_unspaced(who.name) else "{first}"
        slots = ["{name}" if who.several else title + (single if " " not in who.name else "{full}")]
    return [greeting.opener + slot + greeting.tail for slot in slots]
