"""A word, phrase or sentence that the person replaces with set wording, or set words put in beside others."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from functools import cached_property

from athena.checks import cautions, wording
from athena.checks.base import MISS, WEAK, Fate, Match, Result, Suggestion, marks_of, require
from athena.checks.draft import Draft, Revision
from athena.checks.families import WordFamily, family_ids, word_family
from athena.checks.kinds.contractions import Contractions, is_contraction
from athena.checks.kinds.rephrase import Rephrased, is_set_phrase
from athena.checks.placings import FamilyMember
from athena.checks.readings import readings
from athena.checks.stretches import LONGEST_PHRASE, Stretch, only_trait_marks, open_edits, open_losses
from athena.checks.surroundings import has_another_sense, stands_beside
from athena.checks.values import CONTENT
from athena.checks.wording import PhraseCheck
from athena.text.alignment import Alignment, Passage
from athena.text.grammar import with_its_preposition
from athena.text.lexicon import DATE_WORDS
from athena.text.other_grammars import without_dass
from athena.text.patterns import SLOT, Occurrence, Pattern, fill
from athena.text.splice import Splice, capitalised, replacement, smallest, uncapitalised
from athena.text.tokens import Text, is_number, is_unspaced, is_word, keys_of, needle_of


@dataclass(frozen=True, kw_only=True)
class Replaced(PhraseCheck):
    to: str

    name = "replace"
    help = "Replaces a phrase. Slots ({name} {company} {date} {number} {any}) carry their words over into `to`."
    example = {"phrase": "at your earliest convenience", "to": "this week"}

    @classmethod
    def propose_main(cls, revision: Revision) -> list[Suggestion]:
        return [proposal for proposal in cls.propose(revision, variants=False) if proposal.main]

    @classmethod
    def propose(cls, revision: Revision, *, variants: bool = True) -> Iterator[Suggestion]:
        for stretch in open_edits(revision):
            first, stop, new_first, new_stop = stretch.hunk
            if first == stop:
                yield from cls._from_insertion(stretch)
            elif new_first < new_stop:
                yield from cls.from_stretch(_up_to_its_label(stretch), variants=variants)
        for stretch in open_losses(revision):
            before, after = stretch.alignment.before, stretch.alignment.after
            end = before.sentence_around(stretch.hunk.first)[1]
            news = stretch.passage.new if not stretch.passage.expected else range(0)
            is_one_for_one = len(news) == len(stretch.passage.old) == 1
            if not (variants or is_one_for_one):
                continue
            spans = [(after.bounds[n], after.bounds[n + 1]) for n in news[:3]] + [stretch.hunk[2:]] * (len(news) == 2)
            for new_first, new_stop in spans:
                same_ending = before.keys[stretch.hunk.stop : end] == after.keys[new_stop - 1 : new_stop]
                hunk = stretch.hunk._replace(new_first=new_first, new_stop=new_stop - same_ending)
                for proposal in cls.from_stretch(
                    stretch._replace(hunk=hunk if same_ending else hunk._replace(stop=end))
                ):
                    if proposal.check.wider is None:
                        yield proposal._replace(main=proposal.main and is_one_for_one)

    @classmethod
    def from_stretch(cls, stretch: Stretch, *, variants: bool = True) -> Iterator[Suggestion]:
        before, after = stretch.alignment.before, stretch.alignment.after
        first, stop, new_first, new_stop = stretch.hunk
        changed = before.keys[first:stop] + after.keys[new_first:new_stop]
        if only_trait_marks(before.keys[first:stop]) or not 0 < new_stop - new_first <= LONGEST_PHRASE:
            return
        if _spills_over(stretch):
            return
        options = []
        for phrase, to in dict.fromkeys(readings(stretch)):
            if wording.has_words(phrase) or not any(map(is_word, before.keys[first:stop])):
                options.append(cls(field=stretch.field, phrase=phrase, to=to))
        plain = options[:1]
        if not options and all(map(is_number, changed)):
            plain = [cls(field=stretch.field, phrase=stretch.old, to=stretch.new)]
        for option in (check for check in plain if variants or check.needs_neighbour):
            for side in wording.neighbours(before, first, stop):
                options.append(dataclasses.replace(option, after=side.get("after", ""), before=side.get("before", "")))
        for index, option in enumerate(sorted(options, key=lambda check: check.rank)):
            is_main = not index and wording.has_words(option.phrase)
            yield Suggestion(option, stretch.old, stretch.new, is_main, stretch.hunk)

    @classmethod
    def _from_insertion(cls, stretch: Stretch) -> Iterator[Suggestion]:
        """New words are tied to the one or two words on their left, or on their right."""
        hunk, span = stretch.hunk, stretch.passage.span
        text = stretch.alignment.before
        if not DATE_WORDS.isdisjoint(keys_of(stretch.new)):
            return  # A day that was right for one draft would be false in the next.
        scale = 2 if is_unspaced(stretch.new) else 1
        for index, (left, right) in enumerate([(2, 0), (0, 2), (1, 0), (0, 1), (1, 1)]):
            first, stop = hunk.first - left * scale, hunk.stop + right * scale
            if first < span.first or stop > span.stop or stretch.alignment.lost(first, stop):
                continue
            if text.key(first - 1) == "." and not text.gap(first) and text.keys[first].isascii():
                continue  # The "m." of "p.m." is no word.
            wider = hunk._replace(
                first=first, stop=stop, new_first=hunk.new_first - left * scale, new_stop=hunk.new_stop + right * scale
            )
            phrase, to = next(readings(stretch._replace(hunk=wider)))
            if wording.has_words(phrase) and not text.touches_protected(first, stop):
                check = cls(field=stretch.field, phrase=phrase, to=to)
                yield Suggestion(check, text.quote(first, stop), to, main=not index)

    def check_params(self) -> None:
        super().check_params()
        require(self.to.strip(), "to must not be empty: the kind drop deletes a phrase")
        require(self.to != self.phrase, "to must differ from phrase")
        unknown = set(SLOT.findall(self.to)) - set(SLOT.findall(self.phrase)) - {"name", "company"}
        require(not unknown, f"to uses slots that phrase lacks: {', '.join(sorted(unknown))}")

    def matches(self, draft: Draft) -> list[Match]:
        text = draft.text(self.field)
        found, occurrences = [], self.occurrences(draft)
        fitting = self._set_phrase.matches(draft) if occurrences and self._set_phrase else []
        for match in occurrences:
            if self.whole:
                stop = match.stop if self.to[-1] in ".!?。" else text.without_stop(match.first, match.stop)
                match = match._replace(stop=stop)
            new = self._wording(draft, match)
            if new is None or _already(text, match, new) or stands_beside(text, match.first, match.stop, new):
                continue
            if match.stop - match.first == 1 and has_another_sense(draft, text, match.first):
                continue
            if self._set_phrase:
                fixes = (fix for fix in fitting if (fix.first, fix.stop) == match[:2])
                found.append(next(fixes, None) or wording.fix_or_flag(draft, self, None, match.first, match.stop))
            elif text.keys[match.stop - 1] == "dass" and "dass" not in new:
                labelled = without_dass(text, match.first, match.stop, new) if new.endswith(":") else None
                stop = text.index_at(labelled.end) if labelled else match.stop
                found.append(wording.fix_or_flag(draft, self, labelled, match.first, stop, new))
            else:
                stop, new = with_its_preposition(text, match.stop, new)
                match = match._replace(stop=stop)
                splice = smallest(text.raw, _recased(text, match, replacement(text, match.first, match.stop, new)))
                found.append(wording.fix_or_flag(draft, self, splice, match.first, match.stop, new))
        if found and (family := self._family):
            return [kept for match in found if (kept := _as_in(family, text, match, self.to))]
        return found

    @cached_property
    def _family(self) -> WordFamily | None:
        families = map(word_family, family_ids() if self.field == CONTENT else ())
        return next((family for family in families if family.swaps(self.phrase, self.to)), None)

    @cached_property
    def _set_phrase(self) -> Rephrased | Contractions | None:
        """It knows what must follow "Please find attached" for other words to fit there, or "I have" for "I've"."""
        if is_contraction(self.phrase, self.to):
            return Contractions(field=self.field, use=True, curly="’" in self.to)
        is_listed = self.field == CONTENT and "{" not in self.to and is_set_phrase(self.phrase, "attachment")
        return Rephrased(phrases="attachment", to=self.to) if is_listed else None

    def _wording(self, draft: Draft, match: Occurrence) -> str | None:
        text, new = draft.text(self.field), self.to
        if "{" in new:
            values = {name: text.quote(*span) for name, span in match.slots.items()}
            if not self.to.startswith("{") and self.phrase.startswith("{any"):
                values["any"] = uncapitalised(values.get("any", ""))
            filled = fill(new, values) or fill(new, draft.slots | values)
            if filled is None:
                return None
            new = filled
        old = text.quote(match.first, match.stop)
        if keys_of(new) == keys_of(old):
            return capitalised(new) if text.opens_sentence(match.first) and old[0].isupper() else new
        if len(old) > 3 and old.isupper() and not self.phrase.isupper():
            return new.upper()
        if old[0].isupper() and (text.opens_sentence(match.first) or self.phrase[0].islower()):
            return capitalised(new)
        return uncapitalised(new) if old[0].islower() and self.phrase[0].isupper() else new

    def obeys(self, draft: Draft) -> bool:
        return needle_of(keys_of(max(SLOT.split(self.to)[::2], key=len))) in draft.text(self.field).haystack

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        alignment = revision.alignment(self.field)
        before, after = alignment.before, alignment.after
        passage = alignment.passage_at(match.first)
        if passage is None or (passage.expected and passage.expected == len(passage.new)):
            return MISS
        if match.text is None:
            return None
        start, end = min(match.start, before.starts[match.first]), max(match.end, before.ends[match.stop - 1])
        wanted = f"{before.raw[start : match.start]}{match.text}{before.raw[match.end : end]}"
        keys = keys_of(wanted)
        region = alignment.around(match.first, match.stop)
        low, high = max(region.new_first - 1, 0), min(region.new_stop + 1, len(after))
        index = next((i for i in range(low, min(high, low + 200)) if after.keys[i : i + len(keys)] == keys), None)
        beside = region.stop - region.first - (match.stop - match.first)
        extra = region.new_stop - region.new_first - len(keys)
        fits = extra <= (beside + 2 if beside else 0) if passage.edited else len(wanted) > 3
        # A name that was first seen at the start of a sentence must not lose its capital everywhere.
        if (
            index is not None
            and wanted[:1].islower()
            and after.word(index)[0].isupper()
            and not after.opens_sentence(index)
        ):
            return MISS
        if index is not None and fits and (marks := _marks(alignment, match, wanted, index, passage)):
            return Fate(Result.HIT, marks, blurred=extra > 2 and beside > 0 and len(keys) < 3)
        if not passage.edited:
            return None if passage.shrank or beside > match.stop - match.first else MISS
        return WEAK if beside else MISS

    def chance(self, revision: Revision, marks: int) -> float:
        """Someone who rewrites much makes the very same small change now and then without meaning to."""
        return min(wording.rewriting_rate(revision, self.field, marks) / max(marks.bit_count(), 2), 0.3)

    def sentence(self) -> str:
        return f"Write {wording.spoken(self.to)} instead of {wording.spoken(self.phrase)}{self.where()}"

    @cached_property
    def undoes(self) -> Hashable:
        topic = ("phrase", self.field, *Pattern(f"{self.after} {self.to} {self.before}").parts)
        return None if topic == self.topic else topic

    @property
    def adds(self) -> bool:
        return needle_of(keys_of(self.phrase)) in needle_of(keys_of(self.to)) and len(self.to) > len(self.phrase) + 1

    @cached_property
    def caution(self) -> str:
        return cautions.CHANGES_MEANING * wording.changes_meaning(self.phrase, self.to)


def _as_in(family: WordFamily, text: Text, match: Match, to: str) -> Match | None:
    """A family knows that "can we meet" includes the reader, and that a "stress fracture" may be no "broken bone"."""
    member = FamilyMember(match.first, match.stop, " ".join(text.keys[match.first : match.stop]), to.lower())
    if family.sort != "synonym":
        return match if family.fits(text, member) and not family.is_needed(text, member) else None
    is_sure = family.fits(text, member) and family.placed(text, member)
    return match if is_sure else match._replace(caution=cautions.OTHER_SENSE)


def _up_to_its_label(stretch: Stretch) -> Stretch:
    """Where "…, dass" became "Wichtig:", what changed after it was only German word order."""
    hunk, alignment = stretch.hunk, stretch.alignment
    old, new = alignment.before.keys[slice(*hunk[:2])], alignment.after.keys[slice(*hunk[2:])]
    if "dass" not in old or ":" not in new:
        return stretch
    stop, new_stop = hunk.first + old.index("dass") + 1, hunk.new_first + new.index(":") + 1
    return stretch._replace(hunk=hunk._replace(stop=stop, new_stop=new_stop))


def _spills_over(stretch: Stretch) -> bool:
    """Whether the new wording reaches into another paragraph, or starts with the end of another sentence."""
    opens = stretch.alignment.before.opens_sentence(stretch.hunk.first) and stretch.old[:1].isalnum()
    return ("\n\n" in stretch.new and "\n" not in stretch.old) or (opens and stretch.new[0] in ".,;:!?。、")


def _marks(alignment: Alignment, match: Match, wanted: str, index: int, passage: Passage) -> int:
    """What the fix accounts for, given where its wording stands in what was sent."""
    old, new = alignment.before.keys, alignment.after.keys
    first, stop, new_first, new_stop = match.first, match.stop, index, index + len(keys_of(wanted))
    if old[first:stop] == new[new_first:new_stop] and alignment.after.quote(new_first, new_stop) != wanted:
        return 0
    # In a sentence too changed to be paired, the words beside it that did stay count as well.
    span = passage.span
    while first > span.first and new_first > span.new_first and old[first - 1] == new[new_first - 1]:
        first, new_first = first - 1, new_first - 1
    while stop < span.stop and new_stop < span.new_stop and old[stop] == new[new_stop]:
        stop, new_stop = stop + 1, new_stop + 1
    return marks_of(alignment, range(first, stop), range(new_first, new_stop))


def _already(text: Text, match: Occurrence, new: str) -> bool:
    """Whether the phrase stands inside its own replacement, as "call" does in "quick call"."""
    keys, size = keys_of(new), match.stop - match.first
    if len(keys) == size:
        return text.quote(match.first, match.stop) == new
    starts = range(max(0, match.stop - len(keys)), match.first + 1)
    return any(text.keys[start : start + len(keys)] == keys for start in starts)


def _recased(text: Text, match: Occurrence, splice: Splice) -> Splice:
    """A word that no longer opens its sentence, as a comma has joined two, loses its capital."""
    joined = text.keys[match.stop - 1] in ".!" and splice.text[-1:] in (",", ";") and match.stop < len(text)
    if not joined or "\n" in text.gap(match.stop) or splice.end != text.ends[match.stop - 1]:
        return splice
    return Splice(splice.start, text.ends[match.stop], splice.text + " " + uncapitalised(text.word(match.stop)))
