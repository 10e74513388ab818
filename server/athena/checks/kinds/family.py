"""A whole family of words that the person cuts or changes, less the members that they keep."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from dataclasses import dataclass

from athena.checks import cautions, wording
from athena.checks.base import MISS, Check, Fate, Match, Result, Suggestion, marks_of, require
from athena.checks.draft import Draft, Revision
from athena.checks.families import WordFamily, family_ids, word_family
from athena.checks.placings import FamilyMember
from athena.checks.values import CONTENT
from athena.text import grammar
from athena.text.lexicon import words_in
from athena.text.other_grammars import removal_in
from athena.text.splice import Splice, capitalised, replacement, smallest
from athena.text.tokens import STOPS, Text, is_word, keys_of

_OPPOSITES = {"british_spelling": "american_spelling", "digits": "number_words", "i_for_we": "we_for_i"}
_OPPOSITES |= {"my_for_our": "our_for_my"}


@dataclass(frozen=True, kw_only=True)
class Family(Check):
    family: str

    name = "family"
    help = f"Cuts or changes every word of a family: {' '.join(family_ids())}."
    example = {"family": "hedges"}
    is_broad = True
    is_for_the_body = True
    fillers_needed = 2
    rank = 1
    quotes_mail = False

    @classmethod
    def propose(cls, revision: Revision) -> Iterator[Suggestion]:
        passages = revision.alignment(CONTENT).passages if CONTENT in revision.changed else []
        keys = revision.before.text(CONTENT).keys if passages else []
        lost = {key for each in passages if each.edited for hunk in each.hunks for key in keys[hunk.first : hunk.stop]}
        for family in family_ids() if lost else ():
            if word_family(family).may_be_among(lost) and (members := changed_members(revision, family)):
                old = revision.before.text(CONTENT).quote(*members[0][:2])
                # One plain word for a pompous one may be meant for that word alone.
                yield Suggestion(cls(family=family), old, members[0].to, len(members) > (family == "plain_words"))

    def check_params(self) -> None:
        require(self.family in family_ids(), f"family must be one of {', '.join(family_ids())}")

    def matches(self, draft: Draft) -> list[Match]:
        kept = draft.usage.kept.get(self.family, ())
        return self.fixes(draft, [each for each in draft.members(self.family) if each.name not in kept])

    def fixes(self, draft: Draft, members: list[FamilyMember]) -> list[Match]:
        text = draft.text(CONTENT)
        if not word_family(self.family).cuts:
            return [match for member in members if (match := _swapped(text, member))]
        spans = [(member.first, member.stop) for member in members]
        are_adjectives = word_family(self.family).sort == "adjective"
        spans = _with_their_links(text, spans) if are_adjectives else _joined(spans)
        return [
            Match(*splice, *span, caution=_caution(word_family(self.family), text, *span))
            for span in spans
            if grammar.reads_well(text, *span) and (splice := _removal(draft, *span))
        ]

    def fate(self, revision: Revision, match: Match) -> Fate | None:
        members = (
            member for member in revision.before.members(self.family) if match.first <= member.first < match.stop
        )
        return _fate(revision, next(members)._replace(first=match.first, stop=match.stop), self.family)

    def fillers(self, revision: Revision) -> list[str] | None:
        members, keys = changed_members(revision, self.family), revision.before.text(CONTENT).keys
        # A run-up is named by its type, and "Please be advised that" varies from "Please note that" all the same.
        is_typed = word_family(self.family).sort == "run_up"
        return [" ".join(keys[member.first : member.stop]) if is_typed else member.name for member in members]

    def chance(self, revision: Revision, marks: int) -> float:
        rate = wording.rewriting_rate(revision, CONTENT, marks)
        return min(rate, 0.2) if word_family(self.family).cuts else 0.02

    def sentence(self) -> str:
        return word_family(self.family).rule

    @property
    def caution(self) -> str:
        return word_family(self.family).caution

    @property
    def topic(self) -> Hashable:
        return (self.name, _OPPOSITES.get(self.family, self.family))


def changed_members(revision: Revision, family: str) -> list[FamilyMember]:
    return [member for member, is_changed in judged_members(revision, family) if is_changed]


def judged_members(revision: Revision, family: str) -> list[tuple[FamilyMember, bool]]:
    """Each member in a sentence that stayed, and whether the person did with it what the family's rule does."""
    fates = ((member, _fate(revision, member, family)) for member in revision.before.members(family))
    return [(member, fate.outcome is Result.HIT) for member, fate in fates if fate]


def _fate(revision: Revision, member: FamilyMember, family: str) -> Fate | None:
    alignment, size = revision.alignment(CONTENT), member.stop - member.first
    passage = alignment.passage_at(member.first)
    if passage is None:
        return MISS
    if not passage.edited:
        return None
    first, stop, new_first, new_stop = alignment.around(member.first, member.stop)
    came, wanted = alignment.after.keys[new_first:new_stop], keys_of(member.to)
    if alignment.lost(member.first, member.stop) < (1 if wanted else 0.7 * size):
        return MISS
    beside = stop - first - size
    # In German the subject moves to the front, into the place of what went.
    moved = 4 * (revision.before.language == "de" and alignment.before.opens_sentence(member.first))
    if not set(wanted) <= set(came) or len(came) > len(wanted) + beside + size // 4 + moved:
        # A synonym of the person's own is no sign that they like the word.
        return None if beside or word_family(family).sort == "synonym" else MISS
    new = [new_first + offset for offset, key in enumerate(came) if key in wanted]
    return Fate(Result.HIT, marks_of(alignment, range(member.first, member.stop), new))


def _removal(draft: Draft, first: int, stop: int) -> Splice | None:
    """French "qu'une" ends a run-up, and holds the first word of what stays."""
    text = draft.text(CONTENT)
    if not text.keys[stop - 1].startswith("qu'"):
        return removal_in(draft.language, text, first, stop)
    word = text.word(stop - 1)[3:]
    return Splice(text.starts[first], text.ends[stop - 1], capitalised(word) if text.opens_sentence(first) else word)


def _caution(family: WordFamily, text: Text, first: int, stop: int) -> str:
    is_plain = family.everyday.issuperset(text.keys[first:stop]) and not _OF_OURS.intersection(
        text.keys[max(first - 4, 0) : first]
    )
    is_needed = family.sort == "adjective" and (is_plain or _sets_its_noun_apart(text, first, stop))
    return (
        cautions.of_losing(text, first, stop, "date", "figure", "link", "negation")
        or cautions.SOUNDS_SURER * _is_a_guess(text, first, stop)
        or "Without this, the sentence may say too little." * is_needed
        or cautions.MAY_SAY_MORE * _is_missed(text, first, stop)
    )


def _is_missed(text: Text, first: int, stop: int) -> bool:
    """As in "[Additionally,] £50 is due", "ensures a [seamless] experience" and "Upload it[, ensuring it is a PDF]"."""
    lead, following = text.keys[text.sentence_around(first)[0] : first], text.key(stop + 1)
    if text.keys[first] == "," and len(lead) > 1:
        is_an_order = lead[0] not in grammar.FUNCTION_WORDS and lead[1] in grammar.DETERMINERS
        return is_an_order or "please" in lead or text.key(stop) == "?"
    return text.key(stop) == "," and (following[:1].isdecimal() or following in ("$", "€", "£"))


def _sets_its_noun_apart(text: Text, first: int, stop: int) -> bool:
    """As in "a [seamless] experience", "is a [fantastic] outcome", and "our Pro plan has [advanced] reports"."""
    low, high = text.sentence_around(first)
    lead, noun, following = text.key(first - 1), text.key(stop), text.key(stop + 1)
    ends_there = following in STOPS or following == ","
    is_all_it_says = lead in ("a", "an", "some") and ends_there and (noun in _EMPTY_NOUNS or text.key(first - 2) in _IS)
    is_one_of_two = text.keys[low:high].count(noun) > 1 and is_word(noun) and noun not in grammar.FUNCTION_WORDS
    is_of_a_plan = not _OF_A_GRADE.isdisjoint(text.keys[first:stop]) and not _PLANS.isdisjoint(text.keys[low:high])
    return is_all_it_says or is_one_of_two or is_of_a_plan or noun == "transition" or "experience" in (noun, following)


def _is_a_guess(text: Text, first: int, stop: int) -> bool:
    """Without the words, "We can maybe cover that" becomes a promise, and "I believe nothing was lost" a fact."""
    words, lead = text.keys[first:stop], text.key(first - 1)
    is_of_the_verb = lead in grammar.AUXILIARIES - _DOUBTFUL_ANYWAY and text.key(first - 2) != "you"
    if not _BELIEVING.isdisjoint(words):
        rest = text.keys[stop : text.sentence_around(first)[1]]
        return not any(key in _OF_AN_OPINION or key.endswith("'d") for key in rest)
    return not _GUESSING.isdisjoint(words) or ((is_of_the_verb or lead == "or") and not _DOUBTING.isdisjoint(words))


def _swapped(text: Text, member: FamilyMember) -> Match | None:
    first, stop, old = member.first, member.stop, text.quote(member.first, member.stop)
    new = capitalised(member.to) if text.opens_sentence(first) and not old[0].islower() else member.to
    if not grammar.reads_well(text, first, stop, keys_of(new)):
        return None
    new = new.replace("'", "’") if "’" in old else new
    return Match(*smallest(text.raw, replacement(text, first, stop, new)), first, stop)


def _joined(spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Neighbours go as one, since each cut settles the spaces and capitals around it."""
    runs: list[tuple[int, int]] = []
    for first, stop in spans:
        runs.append((runs.pop()[0] if runs and runs[-1][1] >= first else first, stop))
    return runs


def _with_their_links(text: Text, spans: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Adjectives in a row take the comma or "and" that ties them to the next, or else to the one before."""
    found = []
    for first, stop in _joined([(first, _past_links(text, stop, 1)) for first, stop in spans]):
        before = _past_links(text, first - 1, -1)
        if before == first - 1 or text.key(stop - 1) in _LINKS or not text.key(before).endswith(_ADJECTIVE_ENDINGS):
            found.append((first, stop))
        # With no article, "secure and robust hosting" looks just like "approval and robust reporting".
        elif text.key(before - 1) in grammar.ARTICLES or text.key(before - 1) == ",":
            found.append((before + 1, stop))
    return found


def _past_links(text: Text, index: int, step: int) -> int:
    while text.key(index) in _LINKS:
        index += step
    return index


_GUESSING = frozenset({"probably", "presumably", "potentially"})
_DOUBTING = frozenset({"possibly", "maybe", "perhaps"})
_DOUBTFUL_ANYWAY, _BELIEVING = words_in("could would might may"), words_in("think believe guess suppose reckon suspect")
_EMPTY_NOUNS = words_in("solution product platform tool option choice opportunity approach people things")
_OF_OURS = words_in("our this these offer offers provide provides deliver delivers")
_OF_AN_OPINION = _DOUBTFUL_ANYWAY | words_in(
    "should best better good great worth right wise ideal perfect fit suit suits sense like love enjoy helpful useful"
)
_IS = words_in("is was it's that's what")
_OF_A_GRADE = words_in("advanced premium enhanced dedicated exclusive extensive best top enterprise")
_PLANS = words_in("plan plans tier tiers package edition upgrade upgrading subscription")
_LINKS = (",", "and")
_PLAIN_ADJECTIVES = ("new", "fast", "quick", "simple", "clear", "small", "secure", "easy", "safe")
_ADJECTIVE_ENDINGS = ("al", "ive", "ble", "ous", "ful", "ic", "ed", *_PLAIN_ADJECTIVES)
