"""Turns a German "dass" clause into a main clause, where its parts are plain to see."""

from __future__ import annotations

import re
from itertools import pairwise

from athena.text.lexicon import words_in
from athena.text.tokens import Text

_PRONOUNS = words_in("ich du er sie es wir man ihnen dir mir uns")
_DETERMINER = re.compile(r"d(?:er|ie|as)|(?:[dm]?ein|unser|ihr|dies|jed|all|beid)(?:e[rs]?)?")
_ADJECTIVE = re.compile(r"(?!(?:heute|morgen|gerne|leider|immer|wieder|ohne|über|unter|gegen|wegen)$)\w{3,}e[mnrs]?")
_GOES_WITH_A_NOUN = re.compile(
    r"de[rs]|(?:[dkm]?ein|unser|ihr|dies|all)e[rs]|und|oder|sowie|bzw|\W|\d.*|a[bmn]|au[fs]|beim?|bis|durch|für|gegen"
    r"|hinter|i[mn]|in[kn]\w*|je|laut|mit|nach|neben|ohne|per|pro|seit|über|um|unter|vo[mnr]|wegen|zu[mr]?|zwischen"
)
_TELLS_WHEN = re.compile(r"(?:ab|bis|nach|seit|um|zum) (?:\d.*|eine?[mnr]?|zwei|drei|vier|fünf|sechs|sieben|acht|zehn)")
_VERB = re.compile(r"\w{2,}(?:e|e[lr]?n|s?t)|bin|sind|kann|muss|will|darf|soll|war|wird")
_FINITE = words_in("ist sind hat wird war wurde kann muss darf soll hätte hätten wäre wären würde würden")
_NO_ORDER = re.compile(r"(?:könn|kann|m[uü]ss|d[aü]rf|soll|brauch|benötig|erh[aä]lt|bekomm|ha[bs]|sind|bist|werd)\w*")
"""With any other verb, "beachten Sie, dass Sie …" asks for something, which a main clause would not."""
_LINKS = words_in("und oder aber sondern sowie bzw bzw. beziehungsweise")
_LEADING_ON = words_in("weil wenn da sobald falls damit um sofern obwohl bevor solange")
_PARTICLE = re.compile(
    r"(?!antwort|beinhalt|einig|herrsch|hinder|hinter|festig|\w+ier(?:e|en|t)$)"
    r"(zurück|zusammen|entgegen|(?:her|hin|vor)(?:an|auf|aus|bei|ein|unter|vor|zu)|bereit|bekannt|bevor|weiter|überein"
    r"|statt|teil|fest|fort|frei|hoch|nach|auf|aus|bei|dar|ein|her|hin|los|mit|vor|weg|ab|an|zu)(\w{4,})"
)
_WHOLE_VERB = re.compile(
    r"(?!um|durch|wieder|\w+tut)(?:\w{,8}|(?:be|emp|ent|er|ge|über|unter|ver|sch|antwort)\w+|\w+ier\w+)"
)
"""A longer one may hold a particle that is not listed, as "fertigstellt" does."""


def main_clause(text: Text, first: int) -> tuple[int, str] | None:
    """Where the clause that begins at a token stops, and its words with the verb second."""
    low, high = text.sentence_around(first)
    end = text.without_stop(low, high)
    stop = next((index for index in range(first, end) if text.keys[index] == ","), end)
    reflexive = text.keys[first] == "sich"
    middle = _first_part_end(text, first + reflexive)
    if middle is None or middle >= stop or "dass" in text.keys[first:end] or not _ends_in_its_verb(text, first, stop):
        return None
    # With no full stop, a line break has cut it short.
    if end == high or (stop < end and text.key(stop + 1) not in _LEADING_ON):
        return None
    verb = text.word(stop - 1)
    if text.keys[first] in ("sie", "du") and not _NO_ORDER.fullmatch(verb):
        return None
    particle, verb = split.groups() if (split := _PARTICLE.fullmatch(verb)) else ("", verb)
    if not _WHOLE_VERB.fullmatch(verb):
        return None
    rest = text.quote(middle, stop - 1) if middle < stop - 1 else ""
    words = [text.quote(first + reflexive, middle), verb, "sich" * reflexive, rest, particle]
    return stop, " ".join(filter(None, words))


def _ends_in_its_verb(text: Text, first: int, stop: int) -> bool:
    """It has no other, as "dass wir liefern und Sie zahlen" and "dass es mehr ist als geplant" have."""
    *others, verb = (text.word(index) for index in range(first, stop))
    has_two = any(word.islower() and link in _LINKS for word, link in pairwise(others))
    has_two = has_two or not {"haben", "werden"}.isdisjoint(others[:-1])
    is_plain = (
        not has_two
        and not others[-1].endswith(".")
        and _FINITE.isdisjoint(others)
        and {"als", "wie", ";", ":", "–", "—"}.isdisjoint(others)
    )
    return is_plain and verb.islower() and _VERB.fullmatch(verb) is not None


def _first_part_end(text: Text, first: int) -> int | None:
    """It is a pronoun, or a noun with its article and adjectives."""
    if text.key(first) in _PRONOUNS:
        return first + 1
    index = first
    if _DETERMINER.fullmatch(text.key(index)):
        index += 1
        while _is_adjective(text, index):
            index += 1
    index += text.key(index) in ("herr", "frau")
    if index >= len(text) or not text.word(index)[0].isupper():
        return None
    while text.key(index + 1) == "-" and not text.gap(index + 1):
        index += 2
    # A long plain number names an order or an invoice. A short one may count what follows.
    index += 1 + bool(re.fullmatch(r"\d{5,}", text.key(index + 1)))
    tells_when = _TELLS_WHEN.fullmatch(f"{text.key(index)} {text.key(index + 1)}")
    if index >= len(text) or (_GOES_WITH_A_NOUN.fullmatch(text.keys[index]) and not tells_when):
        return None
    is_a_name = text.word(index)[0].isupper() and not text.keys[index].startswith(("sie", "ihnen", "ihr"))
    return None if is_a_name else index


def _is_adjective(text: Text, index: int) -> bool:
    key = text.key(index)
    return bool(_ADJECTIVE.fullmatch(key)) and text.word(index).islower() and not _DETERMINER.fullmatch(key)
