"""What a reader would miss if some words were cut: a figure, a date, a link, a request or a negation."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Literal

from athena.text.lexicon import DATE_WORDS, NEGATIONS, NEGATIVE_ENDINGS, words_in
from athena.text.tokens import Text, needle_of

Weight = Literal["figure", "date", "link", "request", "negation"]

_NUMBER_WORDS = words_in(
    "two three four five six seven eight nine ten eleven twelve fifteen twenty thirty forty fifty sixty ninety hundred"
    " thousand million percent zero zwei drei vier fünf sechs sieben zehn zwölf hundert tausend prozent deux trois"
    " quatre cinq huit dix quinze vingt trente dos tres cuatro cinco siete ocho diez quince veinte treinta"
)
_DEADLINE = re.compile(
    r" (?:tomorrow|tonight|übermorgen|demain|mañana|(?:next|end of(?: the)?) (?:day|week|month|quarter|year)"
    r"|(?:by|until|before) (?:today|noon|this \w+)|nächste[nr]? (?:woche|monat)|semaine prochaine|próxima semana) "
)
_REQUEST = re.compile(
    r" (?:please|kindly|bitte|veuillez|merci de|por favor|(?:could|can|would|will) you|(?:können|könnten|würden) sie"
    r"|bitten|ersuchen|(?:vous|te) (?:prie|prions|saurions gré|saurais gré)|ruego|rogamos|agradecería(?:mos)?"
    r"|(?:pourriez|pouvez) - vous|podría|need you to|let (?:me|us) know (?:(?:if|whether) you (?:can|could)|which|by)"
    r"|\?|？) "
)
_FORMULA = re.compile(
    r" (?:(?:please )?(?:don't|do not|never) (?:hesitate|worry)"
    r"|please (?:feel free|accept|know|rest assured|be assured)"
    r"|please let (?:me|us) know if (?=you have any|you need any|there(?:'s| is) anything|(?:i|we) can)"
    r"|please(?= reach out (?:with any|if you have any) questions)|(?<=bei fragen )können sie"
    r"|(?<=anything else i can do , )please|(?<=any questions , )please(?= let (?:me|us) know \.)"
    r"|no (?:rush|pressure|worries|hurry|doubt|problem)|(?:can't|cannot) (?:wait|thank)|couldn't (?:be|agree)|not only"
    r"|nothing(?: \w+){0,3} to (?:fear|worry|fret)"
    r"|without hesitation|(?:bitte )?zögern sie (?:bitte )?nicht|(?:bitte )?entschuldigen sie(?: bitte)?|keine sorge"
    r"|n'hésitez (?:surtout )?pas|ne vous inquiétez pas|veuillez (?:nous |m')?(?:excuser|accepter)|no dudes? en"
    r"|bitten (?:wir )?(?:sie )?(?:vielmals |herzlich )?um (?:ihr )?(?:entschuldigung|verständnis|geduld|nachsicht)"
    r"|vous (?:prie|prions) d(?:e (?:bien vouloir )?(?:nous |m')excuser|'(?:excuser|accepter))"
    r"|(?:ruego|rogamos) (?:que )?disculp\w+"
    r"|no se preocupe|(?:happy|great|good|lovely|wonderful) (?:mon|tues|wednes|thurs|fri)day)(?= |(?<= ))"
)
"""Courtesies that only look like a negation, a request or a date."""
_JOINS = frozenset({"and", "but", "und", "aber", "et", "mais", "y", "pero"})
_BREAKS = frozenset({";", "—", "–", "--"})
_SUBJECTS = frozenset(
    {"i", "we", "you", "it", "they", "he", "she", "the", "your", "our", "my", "this", "there", "please"}
    | {"could", "can", "would", "ich", "wir", "je", "j", "nous", "vous"}
)
_SHORTEST_CLAUSE = 3


def weights(text: Text, first: int, stop: int) -> set[Weight]:
    """Of the tokens from `first` to `stop`."""
    said = _FORMULA.sub(" ", needle_of(text.keys[first:stop]))
    keys = said.split()
    found: dict[Weight, object] = {
        "figure": any(key in _NUMBER_WORDS or key[0].isdecimal() for key in keys[_marker_size(keys) :]),
        "date": not DATE_WORDS.isdisjoint(keys) or _DEADLINE.search(said),
        "link": text.touches_protected(first, stop),
        "request": _REQUEST.search(said),
        "negation": any(key in NEGATIONS or key.endswith(NEGATIVE_ENDINGS) for key in keys),
    }
    return {weight for weight, is_there in found.items() if is_there}


def _marker_size(keys: list[str]) -> int:
    """The number of a list's item is no figure."""
    return 2 if len(keys) > 2 and len(keys[0]) <= 2 and keys[1] in ".)" else 0


def clauses(text: Text, first: int, stop: int) -> Iterator[tuple[tuple[int, int], ...]]:
    """An opening or closing clause, and the same with the words that join them."""
    end = text.without_stop(first, stop)
    for index in range(first + _SHORTEST_CLAUSE, end - _SHORTEST_CLAUSE):
        is_joined = text.keys[index] == "," and text.keys[index + 1] in _JOINS
        if is_joined or text.keys[index] in _BREAKS:
            second = index + 1 + is_joined
            # The second clause may lack a subject of its own, as in "I hope so, and will call".
            if text.keys[second].partition("'")[0] in _SUBJECTS:
                yield (first, index), (first, second)
            yield (second, end), (index, end)
