"""What stood around a word when the person swapped it or left it, which tells where else their swap is right."""

from __future__ import annotations

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from rapidfuzz.distance import Prefix

from athena.checks.draft import Draft, Revision
from athena.checks.values import CONTENT
from athena.text.grammar import DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, SUBJECTS, stem
from athena.text.lexicon import ANY_COMMON_WORD, words_in
from athena.text.other_grammars import changes_address, clash, nothing_agrees
from athena.text.tokens import Text, keys_of, needle_of

_LONGEST_ARTICLE, _LONGEST_ENDING = 3, 3
_SIGHTINGS = 2
_LINKS, _LONGEST_LINK = words_in("( / and or means as called"), 4
_LOOSE, _BEFORE_A_NOUN = FUNCTION_WORDS | ANY_COMMON_WORD, (DETERMINERS | PREPOSITIONS) - {"to"}
_AFTER_A_NOUN = words_in(
    "today tomorrow yesterday next last first soon again back out up down off there itself also still already just"
    " came went left took made sent paid sold got said until once where around near together"
)
_OF_ONE_GENDER = words_in(
    "der die das den eine einen einer dieses diese diesen dieser ihre ihren ihrer unsere unseren unserer nächstes zur"
)
_DECLINED = ("e", "en", "er", "es")
_BEFORE_A_VERB = SUBJECTS | words_in("please kindly to will would can could shall should may might must cannot")


class Use(NamedTuple):
    lead: str
    word: str
    follower: str
    to: str = ""
    """With nothing, the word was left standing."""
    took_its_lead: bool = False
    """An article or adjective changed too, as from "het appartement" to "de woning"."""


def uses_in(revision: Revision, watched: Container[str]) -> Iterator[Use]:
    """Each word that gave way to another, and each watched word that stayed beside a telling neighbour."""
    if CONTENT not in revision.changed and not watched:
        return
    alignment, language = revision.alignment(CONTENT), revision.before.language
    old, new = alignment.before, alignment.after
    for first, stop, new_first, new_stop in (hunk for each in alignment.passages if each.edited for hunk in each.hunks):
        if stop == first or stop - first != new_stop - new_first:
            continue
        use = _use_at(old, stop - 1)._replace(to=new.keys[new_stop - 1])
        # An adjective may stay while its article changes, as in "der neue Termin".
        backs = (2, 3)[: 1 + (len(use.lead) > _LONGEST_ARTICLE)] if use.lead and not revision.before.is_english else ()
        pairs = ((old.key(stop - back), new.key(new_stop - back)) for back in backs)
        agrees = any(_is_inflected(a, b) and not changes_address(language, [a], [b]) for a, b in pairs)
        is_a_swap = (use.word + use.to).isalpha() and use.word != use.to
        if is_a_swap and (agrees or stop - first == 1) and not clash(language, use.lead, use.to):
            yield use._replace(took_its_lead=agrees)
    kept = (_use_at(old, index) for index, key in enumerate(old.keys) if key in watched and alignment.kept[index] >= 0)
    yield from (use for use in kept if any(_ties(use)))


def by_word(noted: Sequence[Sequence[Any]]) -> dict[str, list[list[Any]]]:
    """The uses of each word that was swapped in the same way twice, under its stem."""
    swaps = Counter((stem(use[1]), use[3][:_LONGEST_ENDING]) for use in noted if use[3])
    found: dict[str, list[list[Any]]] = {word: [] for (word, _), count in swaps.items() if count >= _SIGHTINGS}
    for use in noted if found else ():
        found.get(stem(use[1]), []).append(list(use))
    return found


def has_another_sense(draft: Draft, text: Text, index: int) -> bool:
    """As "check" has in "please check", or in a "credit check" that was left, for someone who writes "the cheque"."""
    uses, here = _known_uses(draft, text.keys[index]), _use_at(text, index)
    # Replay has no taste in its context. There a word that was kept must count against the rule, not excuse itself.
    for side, tie in enumerate(_ties(here) if uses and draft.context.taste else ()):
        alike = [bool(use.to) for use in uses if tie and _ties(use)[side] == tie]
        if alike.count(False) > alike.count(True):
            return True
    roles = [_role(use) for use in uses if use.to and draft.is_english and _role(use)]
    return len(roles) >= _SIGHTINGS and _role(here) not in ("", *roles)


def may_name_something_else(draft: Draft, text: Text, index: int) -> bool:
    """Of an English noun that was only ever swapped by itself: "the property manager", "the property is a flat"."""
    here = _use_at(text, index)
    swapped = [use for use in _known_uses(draft, here.word) if use.to]
    if not draft.is_english or sum(_role(use) == "noun" for use in swapped) < _SIGHTINGS or _role(here) == "verb":
        return False
    compounds = {use.follower for use in swapped if _opens_a_compound(use)}
    is_new = _opens_a_compound(here) and here.follower not in compounds and len(compounds) < _SIGHTINGS
    return (is_new and "\n" not in text.gap(index + 1)) or text.keys[index + 1 : index + 3] in (
        ["is", "a"],
        ["is", "an"],
    )


def _opens_a_compound(use: Use) -> bool:
    """A verb after a singular noun would end in -s or -ed."""
    is_a_noun = use.follower not in _LOOSE | _AFTER_A_NOUN and not use.follower.endswith(("s", "ed", "ing", "ly"))
    return bool(use.follower) and is_a_noun and not use.word.endswith("s") and "'" not in use.word + use.follower


def stands_beside(text: Text, first: int, stop: int, new: str) -> bool:
    """Whether some words are explained or listed with their replacement, as in "edema (swelling)"."""
    low, high = text.sentence_around(first)
    keys = keys_of(new)
    if keys == text.keys[first:stop] or _LOOSE.issuperset(keys) or not any(map(str.isalpha, keys)):
        return False
    reach = len(keys) + _LONGEST_LINK
    sides = text.keys[max(low, first - reach) : first], text.keys[stop : min(high, stop + reach)]
    return any(needle_of(keys) in needle_of(side) and not _LINKS.isdisjoint(side) for side in sides)


def changes_gender(draft: Draft, old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a noun is swapped with its article, or is one whose article the person has changed before."""
    if len(old) == len(new) == 2:
        return old[1] != new[1] and _is_inflected(old[0], new[0]) and not clash(draft.language, old[0], new[1])
    return len(old) == len(new) == 1 and any(u.took_its_lead and u.word == old[0] for u in _known_uses(draft, old[0]))


def may_change_gender(draft: Draft, text: Text, index: int) -> bool:
    """Of a German noun that was only swapped after words that suit two genders, as in "im Meeting"."""
    if draft.language != "de" or not text.word(index).istitle():
        return False
    is_known = any(use.to and use.lead in _OF_ONE_GENDER for use in _known_uses(draft, text.keys[index]))
    leads = takewhile(
        lambda key: key in _OF_ONE_GENDER or key.endswith(_DECLINED), reversed(text.keys[max(index - 3, 0) : index])
    )
    return not is_known and not _OF_ONE_GENDER.isdisjoint(leads)


def agrees_as_it_stands(draft: Draft, text: Text, first: int, stop: int) -> bool:
    """Of a noun that changes gender. It needs its own article, or a lead that the person has only ever left."""
    here = _use_at(text, first)
    alike = [use for use in _known_uses(draft, here.word) if use.to and use[:2] == here[:2]]
    has_its_lead = stop - first > 1 or (bool(alike) and not any(use.took_its_lead for use in alike))
    return has_its_lead and nothing_agrees(text, first, stop)


def _is_inflected(one: str, other: str) -> bool:
    """Two articles, or two forms of one word."""
    if one == other or not (one.isalpha() and other.isalpha()):
        return False
    longest, shared = max(len(one), len(other)), Prefix.similarity(one, other)
    return longest <= _LONGEST_ARTICLE or (shared >= 2 and longest - shared <= _LONGEST_ENDING)


def _known_uses(draft: Draft, word: str) -> list[Use]:
    return [Use(*use) for use in draft.usage.uses.get(stem(word), ())] if draft.usage.uses else []


def _use_at(text: Text, index: int) -> Use:
    first, stop = text.sentence_around(index)
    lead, follower = (text.keys[at] if first <= at < stop else "" for at in (index - 1, index + 1))
    return Use(lead * lead[:1].isalpha(), text.keys[index], follower * follower[:1].isalpha())


def _ties(use: Use) -> tuple[str, str]:
    """The neighbours that may make one phrase with it, as in "admin users" and "we will"."""
    lead, follower = (key * (key not in _LOOSE) for key in (use.lead, use.follower))
    return use.lead if use.lead in SUBJECTS else lead, follower


def _role(use: Use) -> str:
    """In English, "noun" or "verb", if the word's neighbours or its ending tell."""
    if use.lead in _BEFORE_A_NOUN:
        return "noun" * (not use.word.endswith("ing") or use.lead in DETERMINERS)
    is_led = use.lead in _BEFORE_A_VERB or use.lead.endswith(("'ll", "'d", "n't"))
    is_going_on = use.word.endswith("ing") and (not use.lead or use.lead in _LOOSE or "'" in use.lead)
    is_an_order = not use.lead and (use.follower in DETERMINERS or use.follower in ("me", "us", "them"))
    return "verb" * (((is_led or is_an_order) and not use.word.endswith("s")) or use.word.endswith("ed") or is_going_on)
