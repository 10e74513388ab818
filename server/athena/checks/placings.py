"""Where in a sentence a word family's member can be cut or changed, for each sort of family."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

from athena.text import grammar
from athena.text.lexicon import DATE_WORDS, DATE_WORDS_BESIDE_A_NUMBER, words_in
from athena.text.tokens import Text, is_word

if TYPE_CHECKING:
    from athena.checks.families import WordFamily

_DEGREES = words_in("more most less least as so how too very really quite pretty incredibly extremely almost")
_NEEDING_AN_ADJECTIVE = _DEGREES | words_in("yet but or both")
_NO_NOUNS = grammar.FUNCTION_WORDS - {"and"} | words_in("one ones next")
_NOT_COUNTED = words_in("hundred thousand million billion am pm a.m p.m o'clock % percent st nd rd th") | DATE_WORDS
_LABELS = words_in("page step phase option tier level room floor version section week day part unit no") | DATE_WORDS
_WORDS_LEFT = 2
_ANDS = words_in("and und oder et ou y")
_NEGATING = words_in("not cannot never nicht nie pas jamais nunca")
_BINDING = words_in("sehr zu ganz für als très trop plus si muy tan más")
"""The word after one of these is not there by itself."""
_AFTER_A_THING = words_in("to with for at in on")
_BEFORE_A_SECOND_CLAUSE = words_in("and but also et mais aussi y pero también")
_LISTING = words_in(", and or but then")
_OF_A_PROPOSAL = words_in("? our we were")
_GOING_ON = words_in("; — – -- but unless except until please")
_GLOSSING = words_in("term called known means word")
_SECOND_ERRAND = re.compile(r" and (?:to )?(?:ask|thank|check (?:if|whether)|see (?:if|whether)) ")
_QUESTIONING = words_in("how what why when where who whether if")
_LEADING_CLAUSE = words_in("if when while although though because since as once after before for with in on at to by")
_TENS = words_in("twenty thirty forty fifty sixty seventy eighty ninety")
_UNITS = words_in("one two three four five six seven eight nine thirds quarters way faced factor")


class FamilyMember(NamedTuple):
    first: int
    stop: int
    name: str
    to: str = ""
    """What takes its place. With nothing, it is cut."""


def _is_joined(text: Text, member: FamilyMember) -> bool:
    """Part of a compound, such as "smart-home"."""
    edges = ((member.first - 1, member.first), (member.stop, member.stop))
    return any(text.key(link) in ("-", "/") and not text.gap(edge) for link, edge in edges)


def _adjective(family: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """Only before its noun. "It is robust" would be left with nothing to say."""
    first = member.first - (text.key(member.first - 1) == "-" and text.key(member.first - 2) in family.prefixes)
    member = member._replace(first=first - (text.key(first - 1) in family.prefixes))
    left, after = text.key(member.first - 1), member.stop
    is_in_a_row = text.key(after) in (",", "and")
    if _is_joined(text, member) or left in _NEEDING_AN_ADJECTIVE or (left.endswith("ly") and len(left) > 6):
        return None
    if any(key in _NEGATING or key.endswith("n't") for key in text.keys[max(member.first - 2, 0) : member.first]):
        return None  # "Not a comprehensive list" is still a list.
    leads_to_another = text.key(after + 1) in family.openers
    if is_in_a_row and not leads_to_another and left not in grammar.DETERMINERS | grammar.PREPOSITIONS | {","}:
        return None
    nouns = text.keys[after + is_in_a_row : after + 1 + 2 * is_in_a_row]
    is_noun = all((is_word(key) or key in "-,") and key not in _NO_NOUNS for key in nouns)
    is_verb = member.name.endswith(("ed", "ing")) and (left in grammar.SUBJECTS | grammar.AUXILIARIES or "'" in left)
    has_noun = bool(nouns) and is_noun and is_word(nouns[0]) and "\n" not in text.gap(after)
    is_all = text.opens_sentence(member.first) and text.key(after + 1) == "!"
    return member if has_noun and not (is_verb or is_all) else None


def _aside(family: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    left, right = text.key(member.first - 1), text.key(member.stop)
    first, stop = text.sentence_around(member.first)
    if _is_joined(text, member) or left in _NEGATING or left.endswith("n't"):
        return None
    if member.name in family.set_off and "," not in (left, right):
        return None
    if member.name in family.clauses and not left == right == ",":
        opens = text.opens_sentence(member.first) or not is_word(left) or left in grammar.CONJUNCTIONS
        leads_on = right not in grammar.PREPOSITIONS | {"so", "not", "like"} and stop - member.stop > 3
        after = text.key(member.stop + 1)
        has_that = right == "that" and after not in grammar.AUXILIARIES
        is_a_subject = after in grammar.CLAUSE_OPENERS or text.key(member.stop + 2) in grammar.AUXILIARIES
        if has_that and after.endswith("s") and not is_a_subject:
            return None  # "I think that works" looks just like "I think that prices rise".
        return member._replace(stop=member.stop + has_that) if opens and leads_on and is_word(right) else None
    is_all = sum(map(is_word, (*text.keys[first : member.first], *text.keys[member.stop : stop]))) < _WORDS_LEFT
    is_all = is_all and text.keys[first] not in ("-", "*", "•")
    is_paired = right in _ANDS or (left in _ANDS and text.key(member.first - 2).endswith(("ly", "ment", "mente")))
    return None if is_all or is_paired or left in _DEGREES - {"really"} | _BINDING else member


def _opener(_: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """Not before a second one, as in "By the way, though, …"."""
    is_alone = text.key(member.stop) == "," and text.key(member.stop + 1) != "though"
    return member if text.opens_sentence(member.first) and is_alone else None


def _run_up(_: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """Only where a whole clause follows."""
    last, following = text.keys[member.stop - 1], text.key(member.stop)
    rest = text.keys[member.stop : text.sentence_around(member.first)[1]]
    has_verb = not grammar.AUXILIARIES.isdisjoint(rest[1:5]) or following.partition("'")[0] in grammar.SUBJECTS
    if last == "dass":
        return member
    if last in ("that", "que") or last[:3] == "qu'":
        # "Mention that idea to Ola" has no clause, and in "that it is late and that …" a second one hangs on it.
        is_a_thing = following not in grammar.CLAUSE_OPENERS and text.key(member.stop + 1) in _AFTER_A_THING
        if "down" in rest[:2] or following in ("up", "out") or (is_a_thing and grammar.AUXILIARIES.isdisjoint(rest)):
            return None
        if any(
            link in _BEFORE_A_SECOND_CLAUSE and (key in ("that", "que") or key[:3] == "qu'")
            for link, key in pairwise(rest)
        ):
            return None
    elif last not in (",", ":") and not (has_verb and following not in grammar.PREPOSITIONS | _QUESTIONING):
        return None
    # In "personally that", "however, that", "that feature because" and "and ask whether", more hangs on the run-up.
    is_cut_short = (following.endswith("ly") and rest[1:2] == ["that"]) or rest[1:3] == [",", "that"]
    if is_cut_short or rest[1:2] == ["because"] or _SECOND_ERRAND.search(" ".join(rest)):
        return None
    return member if len(rest) > 3 and following not in grammar.AUXILIARIES else None


def _advice(family: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """With the verb that follows, which becomes an order. A second one, as in "and adding", would be left hanging."""
    rest, following = text.keys[member.stop : text.sentence_around(member.first)[1]], text.key(member.stop)
    verb = following if text.keys[member.stop - 1] in ("to", "you") else family.verbs_by_gerund.get(following, "")
    bare = [key for key in rest if not key.endswith("ly") and key not in ("also", "not", "perhaps")]
    hangs = any(link in _LISTING and (key.endswith("ing") or key in ("that", "to")) for link, key in pairwise(bare))
    is_order = verb in family.words and not hangs and _OF_A_PROPOSAL.isdisjoint(rest) and rest[1:2] != ["-"]
    return member._replace(stop=member.stop + 1, to=verb) if is_order else None


def _errand(family: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """With the verb that follows, which takes "-ing". The verb names the member, so that several propose the family."""
    verb = text.key(member.stop)
    is_an_errand = verb in family.words and text.opens_sentence(member.first)
    return FamilyMember(member.first, member.stop + 1, verb, grammar.inflections(verb)["ing"]) if is_an_errand else None


def _tail(_: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """From its comma to the end of the sentence, unless it is the subject of what follows or one of a list."""
    first, stop = text.sentence_around(member.first)
    stop = text.without_stop(first, stop)
    lead, rest = text.keys[first : member.first - 1], text.keys[member.stop : stop]
    if (
        text.key(member.first - 1) not in (",", "—", "–")
        or len(lead) < 3
        or not rest
        or (lead[0] in _LEADING_CLAUSE and "," not in lead)
    ):
        return None
    is_needed = rest[0] in ("and", "or", "sure") or not _GOING_ON.isdisjoint(rest) or not _is_one_clause(rest)
    return None if is_needed else member._replace(first=member.first - 1, stop=stop)


def _is_one_clause(keys: list[str]) -> bool:
    """Any comma in it is that of a list of things."""
    if "," not in keys:
        return True
    later = keys[keys.index(",") :]
    has_a_verb = any(key in grammar.AUXILIARIES | grammar.SUBJECTS or "'" in key for key in later)
    starts_anew = any(key in _LISTING and word.endswith("ing") for key, word in pairwise(later))
    # With one comma before "and" there is no list, so the sentence goes on: "It syncs, saving time, and sends bills".
    goes_on = later[1:2] in (["and"], ["or"])
    return ("and" in later or "or" in later) and not (has_a_verb or starts_anew or goes_on)


def _swap(_: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    word = text.word(member.first)
    is_acronym = len(word) > 1 and word.isupper()
    return None if is_acronym or text.key(member.stop) == "/" else member


def _synonym(family: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """Not where the word itself is being explained, or opens a compound such as "elevator pitch"."""
    keys, follower = text.keys[slice(*text.sentence_around(member.first))], text.key(member.stop)
    is_explained = f" {member.to}" in f" {' '.join(keys)}" or not _GLOSSING.isdisjoint(keys) or follower == "("
    stands_alone = not is_word(follower or ".") or follower in grammar.FUNCTION_WORDS or follower.endswith("ly")
    is_free = stands_alone and not (is_explained or text.is_quoted(member.first) or _is_joined(text, member))
    return _swap(family, text, member) if is_free else None


def _number(_: WordFamily, text: Text, member: FamilyMember) -> FamilyMember | None:
    """One that counts something: not part of a greater number, a date, a time, a label or a list's marker."""
    left, right = text.key(member.first - 1), text.key(member.stop + (text.key(member.stop) == "-"))
    is_part = left in ("-", "/", "–", "#", "$", "€", "£") or (
        not text.gap(member.stop) and text.key(member.stop) != "-"
    )
    if member.name.isdecimal():
        is_part = is_part or left in _LABELS | DATE_WORDS_BESIDE_A_NUMBER | {"at"} or not right.isalpha()
        is_named = left.isalpha() and not text.word(member.first - 1).islower() and left != "i"
        is_part = is_part or (is_named and not text.opens_sentence(member.first - 1))  # As in "SOC 2".
        is_part = is_part or left[:1].isdecimal() or (right == "may" and text.word(member.stop).istitle())
    elif text.opens_sentence(member.first):
        return None  # Few who like digits begin a sentence with one.
    elif text.key(member.stop) in (".", ",", "?"):
        is_part = left == "-"
    is_greater = right in _NOT_COUNTED | DATE_WORDS_BESIDE_A_NUMBER - {"may"} or left in ("hundred", "thousand")
    is_greater = is_greater or left in _TENS or (member.name in _TENS and right in _UNITS)
    is_compound = text.key(member.stop) == "-" and right in _UNITS
    return None if is_part or is_greater or is_compound else member


PLACINGS: dict[str, Callable[[WordFamily, Text, FamilyMember], FamilyMember | None]] = {
    "adjective": _adjective,
    "aside": _aside,
    "opener": _opener,
    "run_up": _run_up,
    "advice": _advice,
    "errand": _errand,
    "tail": _tail,
    "swap": _swap,
    "synonym": _synonym,
    "spelling": _swap,
    "number": _number,
}
