"""Things that a person may ask to have pointed out: a commitment, a date, a price, a mark of punctuation."""

from __future__ import annotations

import re
from typing import NamedTuple

_MONTHS = (
    "jan(?:uary)?|feb(?:ruary)?|march|april|june|july|aug(?:ust)?|sept?(?:ember)?|oct(?:ober)?|nov(?:ember)?|dec"
    "(?:ember)?"
)
_COUNT = r"(?:\d+|an?|one|two|three|four|five|six|eight|ten|twelve|a few|a couple of)"
_DATE = (
    rf"\b(?:(?:mon|tues|wednes|thurs|fri|satur|sun)day|{_MONTHS}|(?-i:May)(?! (?:i|we)\b)|q[1-4]|h[12]|20[2-9]\d"
    r"|eo[dwmqy]"
    r"|tomorrow|tonight|(?:later|by) today|year.end|\d{1,2}/\d{1,2}(?:/\d+)?|the \d\d?(?:st|nd|rd|th)"
    r"|(?:next|this|end of(?: the| this)?) (?:day|week|month|quarter|year|spring|summer|autumn|fall|winter)"
    r"|(?:in|by) (?:the )?(?:spring|summer|autumn|fall|winter|new year|(?:first|second|third|fourth) (?:quarter|half))"
    rf"|(?:in|within) (?:the next |about )?{_COUNT}(?: ?(?:-|–|to) ?\w+)? (?:business |working )?(?:hour|day|week"
    r"|month)s?)\b"
)
_PRICE = r"[$€£¥₹] ?\d|\d ?[$€£]|\d ?k? (?:usd|eur|gbp|chf|dollars|euros?|pounds)\b|\b(?:usd|eur|gbp|chf) ?\d"
_DISCOUNT = (
    r"\bdiscount|(?:\d ?%|percent|[$€£]\d[\d,.]*) (?:off|reduction|rebate|lower)\b|\bwaiv(?:e|ing)\b|\bfree of charge"
    r"|\b(?:months?|weeks?|year|seats?) (?:for )?free\b|\bfree (?:months?|year|seats?|upgrade)|\bat no (?:extra "
    r"|additional )"
    r"(?:cost|charge)|\b(?:reduce|lower|drop|cut|match) (?:the|your|our|their) (?:price|rate|fee)|\bspecial (?:price"
    r"|rate)"
    r"|\b(?:knock|take) \S+ off\b|\brabatt|\bnachlass|\bremise\b|\bdescuento"
)
_REFUND = (
    r"\brefund|\breimburs|\bmoney.back|\bcredit(?:ed)? (?:your|you|the|of|to|back|note)\b|\b(?:a|service|account"
    r"|\d+) credit"
    r"\b(?! card)|\bcompensat|\berstatt|\bgutschrift|\brembours|\breembols"
)
_DELIVERY = (
    r"(?:\bwill|'ll|\bshall|\bshould|\bcan|\bgoing to|\b(?:expect|plan|aim|schedul|slat|guarantee|promis|commit)\w*"
    r"|\bdue|\bon track)"
    r"\b.{0,60}\b(?:deliver|ship|arriv|releas|launch|ready|live\b|fix|resolv|complet|finish|done\b|dispatch|install"
    r"|land\b"
    r"|deploy|roll(?:ed)? out|in place|with you by|have (?:it|this|that|them|the|your)\b)"
    r"|\b(?:ships|arrives|launches|goes live|delivery (?:is|date|by|on|within)|eta)\b"
)
_REFUSAL = (
    r"(?:\bnot|n't|\bcannot|\bunable to|\bno|\bnon)[ -](?:\w+ ){0,4}(?:discount|refund|reimburs|waiv|credit|promise"
    r"|commit|guarantee)"
)
_MEETING = r"\b(?:can|could|let's|shall we) (?:meet|speak|talk|chat)\b"


class Spot(NamedTuple):
    """A sentence that has each of the `patterns`, or is of the `kind`, and does not have `unless`."""

    many: str
    patterns: tuple[str, ...]
    example: str
    kind: str = ""
    unless: str = ""
    marks_sentence: bool = True
    """Otherwise only the words that match are marked."""

    def find(self, sentence: str, kind: str) -> list[tuple[int, int]]:
        sentence = sentence.replace("’", "'")
        if not re.search(self.patterns[0], sentence, re.IGNORECASE):
            return []
        if self.unless and re.search(self.unless, sentence, re.IGNORECASE):
            return []
        if not self.marks_sentence:
            return [match.span() for match in re.finditer(self.patterns[0], sentence, re.IGNORECASE)]
        has_all = all(re.search(pattern, sentence, re.IGNORECASE) for pattern in self.patterns[1:])
        return [(0, len(sentence))] if has_all or (kind and kind == self.kind) else []


def _mark(many: str, pattern: str, example: str) -> Spot:
    return Spot(many, (pattern,), example, marks_sentence=False)


SPOTS = {
    "discount": Spot("offers of a discount", (_DISCOUNT,), "I can give you 15% off.", unless=_REFUSAL),
    "refund": Spot("promises of a refund or credit", (_REFUND,), "We will refund the full amount.", unless=_REFUSAL),
    "delivery": Spot(
        "promised delivery dates",
        (_DATE, _DELIVERY),
        "It will be ready by Friday.",
        "promise_of_date",
        f"{_REFUSAL}|{_MEETING}",
    ),
    "date": Spot("dates", (_DATE,), "We expect it in March."),
    "price": Spot("prices", (_PRICE,), "It comes to $4,800 a year."),
    "figure": Spot("figures", (r"\d",), "It is about 40,000."),
    "question": Spot("questions", (r"[?？]",), "Does that work?"),
    "link": _mark("links", r"(?:https?://|www\.)\S*[\w/]", "See https://example.com/plans."),
    "semicolon": _mark("semicolons", r";(?![)-])", "The plan is ready; the quote is not."),
    "ellipsis": _mark("ellipses", r"\.{3,}|…", "We could wait..."),
    "brackets": _mark("brackets", r"\([^()]{2,200}\)", "The plan (our second) is ready."),
    "ampersand": _mark("ampersands", r"(?<= )&(?= )", "Sales & support will join."),
    "capitals": _mark(
        "words in capitals", r"(?-i:\b(?:[A-Z]{5,}|[A-Z]{2,}(?: [A-Z]{2,})+|FREE|NOW|NOT|VERY|MUST)\b)", "It is URGENT."
    ),
    "serial_comma": _mark(
        "Oxford commas", r"(?<=\w), [\w-]+(?: [\w-]+){0,2}, (?:and|or)\b", "Bring pens, paper, and tea."
    ),
    "passive": _mark(
        "the passive voice",
        r"\b(?:is|are|was|were|been|being|be) (?:\w+ly )?(?!(?:excit|interest|pleas|delight|thrill|tir|concern|bas"
        r"|attach)ed)"
        r"(?:\w{2,}[^e\W]ed|sent|made|given|taken|done|built|paid|shown|written|held|told|chosen|seen)\b",
        "The invoice was sent by our team.",
    ),
}
COMMITMENTS = ("discount", "refund", "delivery")
