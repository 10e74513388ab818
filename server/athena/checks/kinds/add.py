"""A sentence that the person adds, and where they put it."""

from __future__ import annotations

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Self

from athena.checks import cautions, wording
from athena.checks.base import MISS, WHOLE, Check, Fate, Match, Result, Suggestion, marks_of, require
from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.alignment import Alignment
from athena.text.language import compatible
from athena.text.patterns import SLOT, Pattern, fill
from athena.text.splice import GAPS, gap_name
from athena.text.tokens import Text, is_unspaced, keys_of, needle_of

POSTSCRIPT_AREA = "#postscript"
_PLACES = {
    "end": "at the end",
    "start": "at the start",
    "postscript": "below the sign-off",
    "second_paragraph": "after the first paragraph",
    "last_paragraph": "before the last paragraph",
    "second_sentence": "after the first sentence",
    "last_sentence": "before the last sentence",
    "after": "after the sentence with",
    "before": "before the sentence with",
}
_LONGEST = 500
_NOWHERE = Pattern("")
_FIGURE = re.compile(r"\b\d+(?:[.,]\d+)*\b")
_OFFERS_TERM = re.compile(
    r" (?:(?:quot|offer|pric|rate|figure|proposal|angebot|preis|devis|offre|tarif|oferta|presupuesto|precio)\w*"
    r" (?:\w+ ){0,4}(?:valid|good (?:for|until|through)|expires?|holds? (?:for|until)|gilt|gültig|valable|válid\w+)"
    r"|(?:hono|hold)\w* \w+ (?:quote|offer|price|rate|figure)s?) "
)


@dataclass(frozen=True, kw_only=True)
class Added(Check):
    text: str
    place: str = "end"
    near: str = ""
    gap: str = "paragraph"
    leads: bool = False
    """Amid the text, it belongs with what follows and not with what comes before."""
    language: str = ""

    name = "add"
    help = (
        f"Adds a sentence at a place ({', '.join(_PLACES)}; the last two need `near`), set off by a gap: "
        "paragraph, line or space. Slots: {name} {company} {date} {number}."
    )
    example = {"text": "Prices are valid for 30 days.", "place": "end"}
    places: ClassVar[dict[str, str]] = _PLACES
    fills_area = False
    adds = True
    caution = cautions.ADDS_A_LINE

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        if CONTENT not in revision.changed or not revision.before.text(CONTENT):
            return
        alignment, language = revision.alignment(CONTENT), revision.before.language
        after, explained = alignment.after, revision.explained.get(CONTENT, 0)
        for first, stop, is_extra in _new_stretches(alignment):
            new = after.quote(first, stop)
            if len(new) > _LONGEST or not marks_of(alignment, (), range(first, stop)) & ~explained:
                continue
            for order, text in enumerate(wordings(revision, first, stop)):
                for rank, check in enumerate(cls.placed(text, revision, first, stop)):
                    yield Suggestion(check, "", new, main=is_extra and not order and not rank and not check.near)
        new = postscript_of(revision.after)
        if new and new not in revision.before.content and len(new) <= _LONGEST:
            yield Suggestion(cls(text=new, place="postscript", language=language), "", new)

    @classmethod
    def placed(cls, text: str, revision: Revision, first: int, stop: int) -> Iterator[Self]:
        """The checks that would add some wording where these new tokens stand."""
        alignment = revision.alignment(CONTENT)
        for place, near in _places_of(alignment, first, stop):
            gap, leads = _setting(alignment.after, first, stop, place)
            yield cls(text=text, place=place, near=near, gap=gap, leads=leads, language=revision.before.language)

    def check_params(self) -> None:
        require(self._pattern.anchor, "text must hold some wording besides slots")
        require(set(SLOT.findall(self.text)) <= {"name", "company", "date", "number"}, "text has an unknown slot")
        require(self.place in self.places, f"place must be one of {', '.join(self.places)}")
        require(
            bool(self._near.anchor) == (self.place in ("after", "before")), "near goes with the places after and before"
        )
        require(self.gap in GAPS, 'gap must be "paragraph", "line" or "space"')

    @cached_property
    def _pattern(self) -> Pattern:
        return Pattern(self.text.rstrip(".!?。 "))

    @cached_property
    def _with_any_figure(self) -> Pattern:
        return Pattern(_FIGURE.sub("{number}", self.text.rstrip(".!?。 ")))

    @cached_property
    def _near(self) -> Pattern:
        return Pattern(self.near)

    def obeys(self, draft: Draft) -> bool:
        """Whether the draft has the wording, or its link, anywhere."""
        raw = draft.value(self.field)
        if self._pattern.needle in draft.text(self.field).haystack or max(SLOT.split(self.text)[::2], key=len) in raw:
            return True
        return any(link in raw for link in self._links)

    @cached_property
    def _links(self) -> list[str]:
        text = Text(self.text)
        return [text.word(index) for index in text.protected if "/" in text.keys[index]]

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        if not text or not compatible(self.language, draft.language) or self.obeys(draft):
            return []
        new, index = self.filled(draft), self.index_in(draft)
        if new is None or index is None or self._with_any_figure.find(text) or _sets_its_own_term(text, new):
            return []
        gap = self.gap
        may_be_an_item = gap == "line" or self.field != CONTENT or self.place == "postscript"
        if not may_be_an_item and (past := _past_a_list(draft, index)) is not None:
            index, gap = past, "paragraph"
        gap = "" if gap == "space" and is_unspaced(new) else GAPS[gap].replace("\n", draft.line_break)
        if index < len(text) and (self.leads or not index):
            return [Match(text.starts[index], text.starts[index], new + gap, index, index)]
        offset = len(text.raw.rstrip()) if self.place == "postscript" else text.ends[index - 1]
        return [Match(offset, offset, gap + new, index, index)]

    def filled(self, draft: Draft) -> str | None:
        """None if the draft has nothing for one of its slots."""
        return fill(self.text, draft.slots if "{" in self.text else {}) or fill(self.text, _values(draft))

    def index_in(self, draft: Draft) -> int | None:
        """The token before which the wording goes."""
        text = draft.text(self.field)
        return len(text) if self.place == "postscript" else _boundary(text, self.place, self._near)

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        new = (match.text or "").strip()
        if self.place == "postscript":
            return WHOLE if new in revision.after.content else MISS
        alignment, keys = revision.alignment(self.field), keys_of(new)
        after = alignment.after
        first = next((i for i in after.positions(keys[0]) if after.keys[i : i + len(keys)] == keys), None)
        if first is None:
            return MISS
        marks = marks_of(alignment, (), range(first, first + len(keys)))
        # Where a sentence of the draft went at the same place, the new one may be its replacement.
        instead = any(
            p.span.new_first <= first < p.span.new_stop and len(p.old) >= len(p.new) for p in alignment.passages
        )
        is_there = self.is_at(revision, match, first, first + len(keys))
        return Fate(Result.HIT if is_there else Result.WEAK, marks or 2, blurred=instead)

    def is_at(self, revision: Revision, match: Match, first: int, stop: int) -> bool:
        """Whether some new tokens stand where the fix would have put them."""
        low, high = _between(revision.alignment(self.field), first, stop)
        return low <= match.first <= high

    def sentence(self) -> str:
        return f"Add {wording.spoken(self.text)} {self.place_in_words()}"

    def place_in_words(self) -> str:
        return self.places[self.place] + (f" {wording.spoken(self.near)}" if self.near else "")

    @property
    def area(self) -> str:
        return POSTSCRIPT_AREA if self.place == "postscript" else self.field

    @property
    def line(self) -> str:
        return self.text

    @property
    def anchor(self) -> str:
        return self._near.anchor

    @property
    def needle(self) -> str:
        return self._near.needle

    @property
    def topic(self) -> Hashable:
        return (self.name, self.field, self.text, self.near, self.language)

    @property
    def rank(self) -> float:
        return 0.1 * list(self.places).index(self.place) + 0.05 * ("{" not in self.text) + 0.04 / (1 + len(self.near))

    @property
    def order(self) -> int:
        if self.place == "postscript":
            return 10
        joins_the_text = self.gap != "paragraph"
        return joins_the_text if self.leads or self.place == "start" else -joins_the_text


def postscript_of(draft: Draft) -> str:
    return draft.content[draft.frame.sign_off.end :].strip() if draft.frame.sign_off else ""


def _sets_its_own_term(text: Text, line: str) -> bool:
    """A draft that says how long its offer holds would be contradicted by a line that says so too."""
    return bool(_OFFERS_TERM.search(needle_of(keys_of(line))) and _OFFERS_TERM.search(text.haystack))


def _past_a_list(draft: Draft, index: int) -> int | None:
    """Where a list ends, if a place lies within it, right after it, or between it and its lead-in."""
    text, sentences, past = draft.text(CONTENT), draft.sentences, None
    items = (span for span, (is_item, *_) in zip(sentences.spans, sentences.layout, strict=True) if is_item)
    for first, stop in items:
        if first < index <= stop or (first == index and (past is not None or text.key(first - 1) == ":")):
            index = past = stop
    return past


def _values(draft: Draft) -> dict[str, str]:
    """The recipient's name and company, and the draft's date and number if it has just one of each."""
    text = draft.text(CONTENT)
    found: dict[str, set[str]] = {}
    for first, stop, sort in wording.variables(draft, text, 0, min(len(text), 1000)):
        found.setdefault(sort, set()).add(text.quote(first, stop))
    return {sort: min(found[sort]) for sort in ("date", "number") if len(found.get(sort, ())) == 1} | draft.slots


def wordings(revision: Revision, first: int, stop: int) -> list[str]:
    """With a slot for each thing that the draft has too. A date or number may also be the same by chance."""
    after = revision.after.text(CONTENT)
    spans = wording.variables(revision.before, after, first, stop)
    values = _values(revision.before) if spans else {}
    slots = [span for span in spans if values.get(span[2]) == after.quote(*span[:2])]
    names = [slot for slot in slots if slot[2] in ("name", "company")]
    return list(dict.fromkeys(wording.with_slots(after, first, stop, s, as_written=True) for s in (slots, names)))


def _new_stretches(alignment: Alignment) -> Iterator[tuple[int, int, bool]]:
    """Each new sentence, and each short run of them; and whether it came on top of the draft's sentences."""
    bounds = alignment.after.bounds
    for passage in [p for p in alignment.passages if not p.edited and p.new][:8]:
        if 1 < len(passage.new) <= 4 and not passage.old:
            yield bounds[passage.new.start], bounds[passage.new.stop], True
        for number in dict.fromkeys([*passage.new[:2], *passage.new[-2:]]):
            yield bounds[number], bounds[number + 1], not passage.old


def _between(alignment: Alignment, first: int, stop: int) -> tuple[int, int]:
    """The range of places in the draft at which these new tokens could have been put in."""
    low = max((index + 1 for index, target in enumerate(alignment.kept) if 0 <= target < first), default=0)
    high = min((index for index, target in enumerate(alignment.kept) if target >= stop), default=len(alignment.kept))
    return low, high


def _boundary(text: Text, place: str, near: Pattern) -> int | None:
    """The token before which a place lies."""
    if place in ("after", "before"):
        matches = near.find(text)
        return text.sentence_around(matches[0].first)[place == "after"] if matches else None
    if place in ("start", "end"):
        return 0 if place == "start" else len(text)
    inner = [index for index in text.bounds[1:-1] if place.endswith("sentence") or text.gap(index).count("\n") > 1]
    if place.startswith("second"):
        return inner[0] if inner else len(text)
    return inner[-1] if inner else 0


def _places_of(alignment: Alignment, first: int, stop: int) -> list[tuple[str, str]]:
    text = alignment.before
    low, high = _between(alignment, first, stop)
    fixed = [place for place in _PLACES if place not in ("postscript", "after", "before")]
    fixed.sort(key=lambda place: place != "start" or first > 0)
    places = [(place, "") for place in fixed if low <= (_boundary(text, place, _NOWHERE) or 0) <= high][:3]
    for place, index in (("after", low - 1), ("before", high)):
        if 0 <= index < len(text):
            places += [(place, word) for word in _telling_words(text, index)[: 3 if place == "after" else 1]]
    return places


def _telling_words(text: Text, index: int) -> list[str]:
    first, stop = text.sentence_around(index)
    keys = text.keys[first : min(stop, first + 60)]
    if is_unspaced(keys[0]):
        keys = ["".join(keys[i : i + 3]) for i in range(0, len(keys) - 2, 2)]
    return sorted({key for key in keys if key.isalpha() and len(key) > 2}, key=lambda key: (-len(key), key))


def _setting(after: Text, first: int, stop: int, place: str) -> tuple[str, bool]:
    """The gap that the new text brought with it, and whether that follows it."""
    above, below = (min(after.gap(index).count("\n"), 2) for index in (first, stop))
    leads = place == "start" or (place != "end" and stop < len(after) and (below < above or not first))
    return gap_name(after.gap(stop if leads else first)), leads and place != "start"
