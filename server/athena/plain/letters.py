"""Typed rules about how a word or a subject is written: its capitals, hyphens and spaces."""

from __future__ import annotations

import re

from athena.checks.base import Check
from athena.checks.draft import SUBJECT
from athena.checks.kinds.format import TextFormat
from athena.checks.kinds.replace import Replaced
from athena.plain.said import Said
from athena.text.grammar import FUNCTION_WORDS
from athena.text.splice import capitalised

_WAYS = {
    "small": r"(?:lower[ -]?case|small) [a-z]",
    "lower": r"(?:all )?lower[ -]?case\w*|small letters|(?:no|without|never|don'?t) (?:an? )?(?:capital\w*(?: \w\b)?"
    r"|caps)",
    "sentence": r"sentence[ -]?case|(?:no|never|not|don'?t|stop)(?: \w+)? title[ -]?cas\w+",
    "title": r"title[ -]?case",
    "letter": r"(?:capital|big|upper[ -]?case) (?P<letter>[a-z])",
    "upper": r"(?:all[ -])?caps|upper[ -]?case|capitals|capital letters",
    "capital": r"capitali[sz]\w+|capital(?: letter)?",
    "closed": r"(?:one|1|a single) word|(?:no|without|never|don'?t|not) (?:an? )?(?:hyphen\w*|space)",
    "hyphen": r"hyphen(?:ated?)?",
    "apart": r"(?:two|2) words",
    "spelt": r"spel\w+|camel ?case|written|it'?s|it is|write|called|name right",
}
_ABOUT_IT = (
    r"(?<![\w'-])(?:always|is|are|has|have|gets?|takes?|needs?|should|must|be|in|on|with|an?|the|as|all|word|name|our"
    r"|my|it'?s?|writ\w+|spel\w+|put|use|keep|make|for|and|only|just|product|company|brand|called)(?![\w'-])|[^\w' -]"
    r"|(?<!\w)-"
)
_FIRST_PARTS = r"e(?=mail|comm|book|sign|learn)|on|off|co|re|pre|non|sub|multi|web|work|health|cyber|data|time|white"
_LAST_PARTS = r"up|in|out|off|on|back|over"
_JOINTS = {"closed": "", "hyphen": "-", "apart": " "}
_CLASSES = r"names?|nouns?|titles?|words?|letters?|sentences?|days?|months?|headings?|text|everything|answers?|replies"


def read(said: Said) -> list[Check]:
    rest, ways = said.unquoted, dict[str, re.Match[str]]()
    for way, pattern in _WAYS.items():
        if match := rest.find(rf"\b(?:{pattern})\b"):
            rest, ways[way] = rest.less(match), match
    if not ways or rest.is_against:
        return []
    rest = rest.without(_ABOUT_IT)
    if not rest.text or rest.find(r"^(?:e?mail )?subjects?(?: lines?)?$"):
        # With no word left, it holds only if a limit names the field.
        field = {"field": SUBJECT} if rest.text else {}
        cases = [way for way in ways if way in ("lower", "sentence", "title", "capital")]
        return [TextFormat(case=case, **field) for case in cases[:1]]
    return _name(said, ways) or _word(rest, ways)


def respelling(said: Said) -> list[Check]:
    """One name spelt two ways, the wrong one denied, whatever else is said: "I work at FleetIQ (never Fleet IQ)"."""
    denied = said.unquoted.find(r"\b(?:not|never) (?P<wrong>[\w-]+(?: (?-i:[A-Z])\w*)?)")
    if not denied:
        return []
    wrong, rest = denied["wrong"], said.unquoted.less(denied)
    letters = "[ -]?".join(re.findall(r"\w", wrong))
    spellings = re.findall(rf"(?i)(?<![\w-]){letters}(?![\w-])", rest.text)
    right = next((each for each in spellings if each[1:] != wrong[1:] and not each.islower()), None)
    return [Replaced(phrase=wrong, to=right)] if right else []


def _name(said: Said, ways: dict[str, re.Match[str]]) -> list[Check]:
    """One with a capital inside it needs nothing said of the wrong form: "it's always DockFlow"."""
    names = [word for word in re.findall(r"\w+", said.text) if re.search("[a-z][A-Z]", word)]
    names = names or re.findall(r"(?i:spelled|spelt|spell it) “?([A-Z][\w-]+)”?$", said.text)
    if len(set(names)) != 1 or len(said.text.split()) > 10 or "lower" in ways:
        return []
    apart = re.sub("(?<=[a-z])(?=[A-Z])", " ", names[0])
    wrong = [names[0].lower(), *[apart] * (apart != names[0] and "closed" in ways)]
    return [Replaced(phrase=each, to=names[0]) for each in wrong]


def _word(said: Said, ways: dict[str, re.Match[str]]) -> list[Check]:
    word, parts = said.text, re.split(r"[ -]", said.text)
    if len(parts) > 2 or said.has(_CLASSES) or said.find(r"\d") or FUNCTION_WORDS.issuperset(word.lower().split()):
        return []
    joint = next((joint for way, joint in _JOINTS.items() if way in ways), None)
    if joint is not None and (checks := _compound(parts, joint)):
        return checks
    if "letter" in ways:
        letter = ways["letter"]["letter"]
        right = word if letter.upper() in word else word.replace(letter.lower(), letter.upper(), 1)
    elif "lower" in ways:
        return [Replaced(phrase=word.title(), to=word.lower())]
    else:
        right = word.upper() if "upper" in ways else capitalised(word) if "capital" in ways else word.lower()
    is_a_word = len(parts) == 1 or word.istitle()
    return [Replaced(phrase=word.lower(), to=right)] if is_a_word and right != word.lower() else []


def _compound(parts: list[str], joint: str) -> list[Check]:
    if len(parts) == 1:
        seam = re.match(rf"(?i)({_FIRST_PARTS})(\w{{4,}})$|(\w{{3,}})({_LAST_PARTS})$", parts[0])
        parts = list(filter(None, seam.groups())) if seam else []
    if not parts:
        return []
    # The verb "follow up" stays apart, however the noun is written.
    joints = ["", "-"] if re.fullmatch(_LAST_PARTS, parts[1]) or len(parts[0]) == 1 else ["", "-", " "]
    return [Replaced(phrase=other.join(parts), to=joint.join(parts)) for other in joints if other != joint]
