"""Just enough English grammar to tell that a change has broken a sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile

from athena.text.lexicon import words_in
from athena.text.tokens import STOPS, Text, is_word

SUBJECTS = words_in("i we he she they")
_CONTRACTED = frozenset(
    f"{who}'{verb}" for who in (*SUBJECTS, "you", "it") for verb in ("m", "re", "s", "ll", "d", "ve")
)
ARTICLES = words_in("a an the our your my their its every each")
DETERMINERS = ARTICLES | words_in("this these those his her some any more several")
PREPOSITIONS = words_in(
    "of for with from at by in on into onto about to as than during between through without within across over under"
    " after before against via per upon"
)
CONJUNCTIONS = words_in("and or but so because if when while although though that whether which who unless since")
AUXILIARIES = words_in(
    "am is are was were be been being has have had do does did will would can could shall should may might must"
    " isn't aren't wasn't weren't hasn't haven't don't doesn't didn't won't wouldn't can't couldn't cannot"
)
SHAPING = AUXILIARIES | words_in(
    "? ？ ¿ , whether if sie du ob wenn dass würde würden würdest könnte könnten könntest wäre wären wärst möchte"
    " möchten wird werden wurde wurden ist sind hat haben kann können muss müssen vous si que pourriez pourrais pouvez"
    " seriez est sont sera seront été usted podría podrías puede puedes es son será serán ha han sido"
)
"""What makes a sentence a question or gives a clause its form, so that it cannot change by itself."""
CLAUSE_OPENERS = SUBJECTS | _CONTRACTED | DETERMINERS | words_in("you it there that's there's all both everything no")
FUNCTION_WORDS = CLAUSE_OPENERS | PREPOSITIONS | CONJUNCTIONS | AUXILIARIES | words_in("not enough too now here me us")
_PAUSES = frozenset({",", ";", ":", "—", "–", "--", "-"})
_ENDS = STOPS | {",", ";", ""}
_ADVERBS = words_in("just also very quite so still now then perhaps maybe indeed again always already all course fact")
_NOT_ADVERBS = words_in("apply reply supply rely comply likely unlikely")
_BE = words_in("am is are was were be been i'm we're you're they're it's")
_COMPLEMENTS = words_in("for of that about to")
_IRREGULAR_PLURALS = {"person": "people", "child": "children", "staff": "staff"}
_IRREGULAR_PASTS = {"buy": "bought", "get": "got", "send": "sent", "keep": "kept", "tell": "told", "make": "made"}
_IRREGULAR_PASTS |= {"meet": "met", "build": "built", "pay": "paid", "say": "said", "sell": "sold", "find": "found"}
_OF_ONE, _VERBS_OF_ONE = words_in("a an each every"), words_in("is was has isn't wasn't hasn't does doesn't")
_OBJECTS = words_in("me you him her us them")
_PARTIES = words_in("billing support sales finance legal accounts security everyone anyone someone customers clients")
_LINKS_TO_AN_OBJECT = {"touch": " with"} | dict.fromkeys(("contact", "cal", "ask", "email", "ring", "ping"), "")
_DISAGREEING = {"i": words_in("are aren't weren't is has"), "we": words_in("am was wasn't is has")}
_REPEATED_LINKS = words_in("that because de que")
_BEFORE_A_VERB = words_in("opportunity chanc ability possibility option tim way freedom occasion")
"""By their stems, nouns that a verb completes, as in "the chance to meet"."""


def reads_well(text: Text, first: int, stop: int, new: Sequence[str] = ()) -> bool:
    """Whether a sentence stays whole with the tokens `new` in the place of those from `first` to `stop`."""
    low, high = text.sentence_around(first)
    while new and first < stop and text.keys[first] == new[0]:
        first, new = first + 1, new[1:]
    left, gone, right = text.keys[low:first], text.keys[first:stop], text.keys[stop:high]
    while left[1:] and _is_adverb(left[-1]) and left[-2] in SUBJECTS:
        left.pop()
    was, now = ([*left[-2:], *middle, *(right[:1] or [""])] for middle in (gone, new))
    if _faults(now) > _faults(was) or (gone and new and _loses_agreement(left, gone[-1], new[-1], right)):
        return False
    if _strands_a_verb(left, gone, new, right) or _misses_its_object(gone, new, right):
        return False
    if _strands_what_follows(text, stop, gone, new, right) or (not new and _loses_an_inner_subject(left, gone)):
        return False
    return bool(new) or not (gone and right) or not _leaves_a_seam(left, gone, right)


def _strands_what_follows(text: Text, stop: int, gone: list[str], new: Sequence[str], right: list[str]) -> bool:
    """As in "contact see how it went", "the role to learn", and "please pay and that you upload it"."""
    takes_a_verb = right[:1] == ["to"] and len(right) > 2 and not _opens_an_object(text, stop + 1)
    if takes_a_verb and gone and new and stem(gone[-1]) in _BEFORE_A_VERB and stem(new[-1]) not in _BEFORE_A_VERB:
        return True
    loses_its_to = gone[-2:] == ["out", "to"] and bool(new) and new[-1] != "to" and not _opens_an_object(text, stop)
    return loses_its_to or strands_a_twin(gone, new, right)


def strands_a_twin(gone: Sequence[str], new: Sequence[str], right: Sequence[str]) -> bool:
    """As in "[I write because] it is due and because…", or "[Afin de > Pour] lire et de signer"."""
    links = _REPEATED_LINKS.intersection(gone[-2:]).difference(new)
    twins = (re.sub(r"^(d|qu)'.*", r"\1e", word) for link, word in pairwise(right) if link in ("and", "et", "y"))
    return bool(links) and not links.isdisjoint(twins)


def _loses_an_inner_subject(left: list[str], gone: list[str]) -> bool:
    """A note may do without its own subject, but not that of "Wife says he fell"."""
    return bool(left) and len(gone) == 1 and gone[0] in SUBJECTS and is_word(left[-1]) and left[-1] not in CONJUNCTIONS


def _strands_a_verb(left: list[str], gone: list[str], new: Sequence[str], right: list[str]) -> bool:
    """As in "Sorry for the delay and have refunded it", once "We apologise" is gone."""
    actors = SUBJECTS | _CONTRACTED
    if actors.isdisjoint(gone) or not actors.isdisjoint((*left, *new, *right)) or not new:
        return False
    return any(link == "and" and key in AUXILIARIES for link, key in pairwise(right))


def _misses_its_object(gone: list[str], new: Sequence[str], right: list[str]) -> bool:
    """As in "contact with any questions" and "get in touch directly to Ola", for "reach out"."""
    if gone[-1:] != ["out"] or not new or stem(new[-1]) not in _LINKS_TO_AN_OBJECT:
        return False
    return stem(new[-1]) == "contact" or (right[1:2] == ["to"] and _is_adverb(right[0]))


def _faults(keys: list[str]) -> int:
    return sum(map(_cannot_follow, keys, keys[1:]))


def with_its_preposition(text: Text, stop: int, new: str) -> tuple[int, str]:
    """The "to" of "reach out to him" changes with the verb: "contact him", "get in touch with him"."""
    if text.keys[stop - 1 : stop + 1] != ["out", "to"] or stop + 1 == len(text):
        return stop, new
    link = _LINKS_TO_AN_OBJECT.get(stem(new.lower().rpartition(" ")[2]))
    return (stop + 1, new + link) if link is not None and _opens_an_object(text, stop + 1) else (stop, new)


def _opens_an_object(text: Text, index: int) -> bool:
    return text.key(index) in _OBJECTS | _PARTIES | DETERMINERS | _ENDS or text.word(index)[0].isupper()


def _loses_agreement(left: list[str], old: str, new: str, right: list[str]) -> bool:
    """As in "the notes was late", for "feedback"."""
    if not _is_plural(new) or _is_plural(old) or old in FUNCTION_WORDS or not old.isalpha():
        return False
    return not _OF_ONE.isdisjoint(left[-1:]) or not _VERBS_OF_ONE.isdisjoint(right[:1])


def names_several(text: Text, first: int) -> bool:
    """Whether the noun phrase that starts at a token is plural, as far as its plain words tell."""
    if text.keys[first] in _OF_ONE:
        return False
    words = text.keys[first + 1 : min(first + 5, text.sentence_around(first)[1])]
    nouns = list(takewhile(lambda key: key.isalpha() and key not in FUNCTION_WORDS, words))
    return text.keys[first] in ("both", "two", "three") or any(map(_is_plural, nouns[-1:]))


def _is_plural(word: str) -> bool:
    return word.isalpha() and len(word) > 3 and word.endswith("s") and not word.endswith(("ss", "us", "is", "news"))


def _cannot_follow(word: str, following: str) -> bool:
    if word in _CONTRACTED and following in ("here's", "here"):
        return following == "here's" or word.endswith("'ve")
    if word in SUBJECTS:
        is_wrong_form = following in _DISAGREEING.get(word, ())
        return is_wrong_form or following in _ENDS or following in PREPOSITIONS | CLAUSE_OPENERS - {"all", "both"}
    if word in ARTICLES:
        return following in _ENDS or following in FUNCTION_WORDS - {"more", "several", "not", "all"}
    if word in ("of", "with", "from", "at", "to", "and", "or", "but", "very"):
        return following in _ENDS or following == word or (word in PREPOSITIONS and following in SUBJECTS)
    return following in STOPS and (word in _CONTRACTED or word in ("is", "are", "am", "was", "were", "be"))


def _leaves_a_seam(left: list[str], gone: list[str], right: list[str]) -> bool:
    has_subject = not (SUBJECTS | _CONTRACTED).isdisjoint(gone)
    # "[Thank you] for the drawings", "I am [sorry] for the delay": what follows hangs on what went.
    is_hanging = right[0] in _COMPLEMENTS and is_word(gone[-1]) and not _is_adverb(gone[-1])
    if not any(map(is_word, left)):
        # "[I wanted to] ask Ola" would become an order.
        is_order = has_subject and gone[-1] == "to" and "you" not in gone[-2:] and right[0] != "thank"
        return is_order or (is_hanging and (has_subject or right[0] != "to") and not _is_clause(right))
    # "I just [wanted to] remind you" is no longer what anyone writes.
    actor = next((key for key in reversed(left) if not _is_adverb(key)), "")
    if (gone[-1] == "to" and actor in SUBJECTS | _CONTRACTED | _BE) or (is_hanging and actor in _BE):
        return True
    parted_clauses = not (_PAUSES | CONJUNCTIONS - {"that"}).isdisjoint(gone) and right[0] in SUBJECTS | _CONTRACTED
    return parted_clauses and is_word(left[-1]) and left[-1] not in CONJUNCTIONS


def _is_adverb(key: str) -> bool:
    return key in _ADVERBS or (key.endswith("ly") and key not in _NOT_ADVERBS)


def _is_clause(keys: list[str]) -> bool:
    return "," in keys or (keys[0] == "that" and not AUXILIARIES.isdisjoint(keys[1:3]))


def takes_an(word: str) -> bool:
    """By the sound that a word, as written, begins with."""
    if word[:2].isupper() and word[:2].isalpha():
        return word[0] in "AEFHILMNORSX"
    word = word.lower()
    if word[:1].isdecimal():
        return word[0] == "8" or word.partition(",")[0] in ("11", "18")
    if word.startswith(("uni", "use", "usa", "usu", "uti", "ura", "uri", "eu", "one", "once")):
        return word.startswith(("unin", "unim"))
    return word.startswith((*"aeiou", "hour", "honest", "honor", "honour", "heir"))


def inflections(word: str) -> dict[str, str]:
    """The regular forms of an English noun or verb, by their endings."""
    stem = word[:-1] if word.endswith("e") and not word.endswith("ee") else word
    vowels = [letter in "aeiou" for letter in word]
    if vowels[-3:] == [False, True, False] and sum(vowels) == 1 and word[-1] not in "wxy":
        stem += word[-1]
    if word.endswith("y") and vowels[-2:-1] == [False]:
        plural, past = f"{word[:-1]}ies", f"{word[:-1]}ied"
    else:
        plural = word + ("es" if word.endswith(("s", "x", "z", "ch", "sh")) else "s")
        past = f"{stem}d" if stem.endswith("e") else f"{stem}ed"
    plural, past = _IRREGULAR_PLURALS.get(word, plural), _IRREGULAR_PASTS.get(word, past)
    return {"": word, "s": plural, "ed": past, "ing": f"{stem}ing", "'s": f"{word}'s"}


def stem(word: str) -> str:
    """What the regular forms of an English word share. It need not be a word itself."""
    word = word.removesuffix("'s")
    if len(word) <= 3:
        return word.removesuffix("e") if word == "use" else word
    word = re.sub(r"(?<=...)ie[sd]$", "y", word)
    word = re.sub(r"(?<=..)(?:(?<!e)ed|(?<!th)ing|(?<![su])s)$", "", word)
    return re.sub(r"(?<=..)e$|(?<=([^aeiou]))\1$", "", word)
