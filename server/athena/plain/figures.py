"""Typed rules that hold a number: a cap on a discount, a length, the order of a date."""

from __future__ import annotations

import re

from athena.checks.base import Check
from athena.checks.kinds.at_most import AtMost
from athena.checks.kinds.date_order import DateOrder
from athena.checks.kinds.exclamation import Exclamation
from athena.checks.kinds.length import Length
from athena.checks.kinds.limit import Limit
from athena.checks.readers import singular
from athena.plain.said import AGAINST, Said
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import words_in
from athena.text.numbers import typed_figure

_SMALL = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: number for number, word in enumerate(_SMALL.split(), 1)}
_NUMBERS |= {
    "single": 1,
    "fifteen": 15,
    "twenty": 20,
    "thirty": 30,
    "forty": 40,
    "fifty": 50,
    "sixty": 60,
    "hundred": 100,
}
_NUMBER = rf"(?:\d+ ?(?:-|–|to|or) ?)?(?P<n>\d[\d,]{{0,11}}(?:\.\d{{1,4}})?|\b(?:{'|'.join(_NUMBERS)})\b)"
_MORE = r"more|over|above|beyond|past|exceed\w*|higher|longer|bigger|greater"
_LESS = r"less|under|below|lower|shorter|fewer|cheaper|within"
_CAP = r"max\w*|at most|cap\w*|limit\w*|up to|tops|ceiling|most|highest|keep|only|is (?:enough|plenty)"
_FLOOR = r"(?<!\d )min|minimum|at least|floor|lowest|start\w* at"
_OR_MORE = r"\bor (?:more|higher|above|over)\b"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NO_SUBJECT = FUNCTION_WORDS | words_in(
    "offer give go quote promise say always ever keep make get set use only anything than terms term ask propose"
    " suggest book out them people customers anyone please allow allowed run runs stay stays valid good should be"
    " it its lasts last long it's never don't dont"
    ""
)
_AROUND_A_LIMIT = (_NO_SUBJECT | {"let"}) - words_in("if when unless for in from since by")
_GOODS = words_in("seat user unit licence license piece pallet")
_SHORT_MAIL, _SHORT_SENTENCE, _SHORT_PARAGRAPH, _SHORT_SUBJECT = 100, 25, 3, 6


def read(said: Said) -> list[Check]:
    if dates := _date_order(said.unquoted):
        return dates
    if said.quotes and not said.find(r"\d"):
        return []
    return _count(said) or _limit(said.unquoted) or _shortness(said)


def _value(match: re.Match[str]) -> float:
    return _NUMBERS.get(match["n"].lower()) or typed_figure(match["n"])


def _bound(said: Said) -> str | None:
    if said.find(_OR_MORE):
        return "max" if said.is_against else "min"
    if said.has(_FLOOR):
        return "min"
    if said.has(r"max|maximum|at most|tops|ceiling"):
        return "max"
    if sign := said.find(r"[<≤]|(?<![-=])[>≥]"):
        return "max" if (sign[0] in "<≤") != said.is_against else "min"
    if said.has(_MORE) or said.has(_LESS):
        is_denied = said.without(r"\b(?:less|fewer)\b").is_against or said.has(r"approv\w+|sign.off|permission|ask me")
        return "max" if said.has(_MORE) == is_denied else "min"
    return "max" if said.has(_CAP) else None


def _count(said: Said) -> list[Check]:
    match = said.find(
        rf"{_NUMBER}[ -](?:short |brief )?(?P<unit>word|sentence|line|paragraph|para|question|exclamation|!)"
    )
    if not match or (most := int(_value(match))) < (3 if match["unit"].lower() == "word" else 1):
        return []
    unit, rest = match["unit"].lower(), said.less(match)
    unit = {"line": "sentence", "para": "paragraph"}.get(unit, unit)
    if unit in ("exclamation", "!"):
        return [Exclamation(keep=most)]
    if _bound(said) == "min":
        return [Length(words=most, at_least=True)] if unit == "word" else []
    if _bound(said) is None and (said.is_against or said.has(r"with|add|include")):
        return []
    if rest.has(r"subjects?") and unit == "word":
        return [AtMost(field="subject", most=most, unit=unit)]
    per = next((per for per in ("sentence", "paragraph") if per != unit and rest.has(f"{per}s?")), "text")
    if (unit, per) == ("word", "text"):
        return [Length(words=most, exact=not said.has("about|around|roughly|approx\\w*|or so"))]
    return [AtMost(most=most, unit=unit, per="text" if unit == "paragraph" else per)]


def _limit(said: Said) -> list[Check]:
    if wrong := said.find(r"(?<=\w),? not (?:\d+(?: ?\S+)?|an? (?:hour|day|week|month|year))$"):
        said = Said(f"{said.less(wrong).text} =")
    said = said.without(r"(?<=[\w%]) without (?:\w+ing|an?|my|the|\w+'s)\b(?!.*\d).*$")
    if match := said.find(rf"\bnet[ -]?{_NUMBER}"):
        return [Limit(bound=_bound(said) or "max", value=_value(match), near="net")]
    match = said.find(rf"(?P<unit>[$€£]) ?{_NUMBER}(?P<k>k\b)?") or said.find(
        rf"{_NUMBER}[ -]?(?P<unit>%|per ?cent|pct|(?:day|week|month|year|hour|min|minute|seat|user|unit|item"
        r"|licen[cs]e|piece|case|pallet|night)s?\b)"
    )
    if not match:
        plain = said.has(r"discounts?") and _bound(said) == "max" and said.find(rf"{_NUMBER}(?:$| (?:on|for) )")
        return (
            [Limit(bound="max", value=_value(plain), unit="%", near="discount")]
            if plain and _value(plain) < 100
            else []
        )
    value, unit = _value(match) * (1000 if match.groupdict().get("k") else 1), match["unit"].lower()
    unit = "%" if unit.startswith(("per", "pct")) else re.sub(r"^mins?$", "minute", unit)
    rest = said.less(match).without(rf"\b(?:{AGAINST}|{_MORE}|{_LESS}|{_CAP}|{_FLOOR})\b")
    subjects = [word for word in re.findall(r"[^\W\d][\w']+", rest.text.lower()) if word not in _NO_SUBJECT]
    bound = _bound(said.less(match))
    if bound == "max" and said.find(_OR_MORE) and value >= 1:
        value -= 1
    if unit == "%" and (said.has(r"discount\w*|off|rebates?|reductions?") or (bound and not subjects)):
        return [Limit(bound=bound or "max", value=value, unit=unit, near="discount")]
    bound = bound or ("exact" if said.has("is|are|lasts?|=") and not said.is_against else None)
    leading = [word for word in subjects if word in said.text[: match.start()].lower()]
    near = singular((leading[-1:] or subjects or ["term" * said.has("terms?")])[0])
    # A time could be of anything, but an amount of goods or money is the deal's.
    if bound is None or not (near or unit in "$€£" or (bound != "exact" and singular(unit) in _GOODS)):
        return []
    unit = f"{singular(unit)}s" if unit.isalpha() else unit
    return [Limit(bound=bound, value=value, unit=unit, near="" if near in ("price", "deal") else near)]


def bare_limit(said: Said, field: str, unit: str) -> Check | None:
    """On a property, from words that say nothing but a bound and a number."""
    match = said.find(rf"[$€£]? ?{_NUMBER}(?P<k>k\b)? ?(?:%|per ?cent)?")
    bound = _bound(said.less(match)) if match and not said.find(_OR_MORE) else None
    # "Don't cap it at 10" sets no cap, and "2027 cap" only names one.
    is_no_cap = (said.is_against and not said.has(f"{_MORE}|{_LESS}")) or said.find(r"^\d+ ")
    if match is None or bound is None or is_no_cap:
        return None
    rest = said.less(match).without(rf"\b(?:{AGAINST}|{_MORE}|{_LESS}|{_CAP}|{_FLOOR})\b")
    if not set(re.findall(r"[\w']+", rest.text.lower())) <= _AROUND_A_LIMIT:
        return None
    return Limit(field=field, bound=bound, value=_value(match) * (1000 if match["k"] else 1), unit=unit)


def _shortness(said: Said) -> list[Check]:
    is_short = said.has(r"short(?:er)?|brief|concise|succinct|terse|tight|snappy|brevity") and not said.is_against
    if not is_short and not (
        said.is_against and said.has(r"long|lengthy|wordy|rambl\w+|essays?|walls? of text|verbose|waffl\w+")
    ):
        return []
    found: list[Check] = [AtMost(most=_SHORT_SENTENCE, unit="word", per="sentence")] * said.has("sentences")
    found += [AtMost(most=_SHORT_PARAGRAPH, unit="sentence", per="paragraph")] * said.has("paragraphs?|paras|walls?")
    found += [AtMost(field="subject", most=_SHORT_SUBJECT, unit="word")] * said.has("subjects?")
    is_of_the_mail = not said.has(
        r"words|dash\w*|links?|calls?|meetings?|forms?|names?|intros?|greetings?|summary|lists?"
    )
    return found or [Length(words=_SHORT_MAIL)] * is_of_the_mail


def _date_order(said: Said) -> list[Check]:
    if not said.has(r"dates?|day|not|write"):
        return []
    ways = (
        (
            True,
            rf"\d\d?(?P<th>st|nd|rd|th)? {_MONTH}\b|day(?: first| before| then|[ /-]month)|\bdd?[ /.-]m|(?:uk|british"
            rf"|european|eu)\b.{{0,8}}date",
        ),
        (
            False,
            rf"\b{_MONTH} \d\d?(?P<th>st|nd|rd|th)?\b|month(?: first| before| then|[ /-]day)|\bmm?[ /.-]d|\b(?:us"
            rf"|american)\b.{{0,8}}date",
        ),
    )
    found = [(match, day_first) for day_first, pattern in ways if (match := said.find(pattern))]
    if not found or not (len(found) == 2 or said.has(r"dates|format|first|before|like")):
        return []
    match, day_first = min(found, key=lambda each: each[0].start())
    is_denied = Said(said.text[: match.start()]).is_against
    return [DateOrder(day_first=day_first != is_denied, ordinal=bool(match["th"]) and not is_denied)]
