"""What some wording commits its writer to: figures, dates, links, names, negations and promises."""

from __future__ import annotations

import re
from typing import Literal

from athena.checks.families import word_family
from athena.meaning.ordinary import ordinary_words
from athena.text.grammar import FUNCTION_WORDS, stem
from athena.text.lexicon import DATE_WORDS, NEGATIONS, NEGATIVE_ENDINGS, words_in
from athena.text.tokens import Text, is_word, needle_of

Sort = Literal["figure", "date", "link", "name", "negation", "outcome", "offer", "promise", "forecast"]
Fact = tuple[Sort, str]

_AMOUNTS = words_in("$ € £ ¥ % percent hundred thousand million billion half double triple twice dozen k")
_PERIODS = words_in("day week weekend fortnight month quarter year hour minute woche monat semaine mois semana mes")
_OTHER_TIMES = words_in(
    "today tomorrow tonight yesterday noon midnight march eod eow asap christmas easter thanksgiving spring summer"
    " autumn winter heute morgen gestern demain hier hoy mañana ayer"
)
_TIMES = DATE_WORDS | _PERIODS | _OTHER_TIMES
_IN_FULL = {
    short: name
    for name in words_in(
        "monday tuesday wednesday thursday friday saturday sunday january february march april may june july august"
        " september october november december"
    )
    for short in (name[:3], name[:4], name[:5])
} | {"daily": "day", "weekly": "week", "monthly": "month", "yearly": "year", "annually": "year", "annual": "year"}
_CASUAL = words_in("ok okay fyi btw ps oops yep yeah yup nope wow ah oh hmm anyway anyhow alright gotcha")
_WISHED = words_in("good great nice lovely wonderful fantastic")
_OFFERS = re.compile(
    r" (?:(refund|reimburs|discount|credit|waiv|guarante|promis|compensat|rebate|cancel|money back"
    r"|erstatt|rabatt|garanti|rembours|reembols)"
    r"|free of charge|(?:for|is|are|\w+'s) free(?! (?:to|on|at|for|this|next) )"
    r"|(?:no|not|\w+n't) (?:extra )?(?:charge|cost)"
    r"|on the house|complimentary|(?:is|are|comes?) included|includes|kostenlos|gratuit)"
)
_UNDERTAKING = re.compile(
    r" (?:(?P<own>(?:i|we)'ll|(?:i|we) (?:will|shall|commit|agree)|(?:i'm|we're|i am|we are) going to"
    r"|(?:wir|ich) werden?)|\w+'ll|\w+ will) (?:\w+ly |also )?(?!be |you )(?P<verb>\w+)"
)
_PROVISOS = {
    "doubt": r"might|may(?! \d)|probably|possibly|hopefully|should|try|aim",
    "condition": r"if|unless|provided|subject to|pending|as long as",
    "at most": r"up to|at most|under|less than|within|before|until",
    "at least": r"at least|more than|over \W*\d\S*|after|starting",
    "roughly": r"(?:about|around|roughly|approximately) \W*\d\S*",
}
_OUTCOMES = {
    "yes": r"(?:approv|accept|grant|authori[sz]|succeed)(?:e|e?s|e?d)?|approval|passed|successful|eligible|valid",
    "no": r"(?:declin|reject|refus|fail|expir|suspend)(?:e|e?s|e?d)?|den(?:y|ies|ied)|delayed|overdue"
    r"|un(?:successful|available|paid|signed)|in(?:eligible|valid)",
    "up": r"(?:increas|rais|upgrad)(?:e|es|ed|ing)|ris(?:e|es|en|ing)|rose|higher|earlier",
    "down": r"(?:decreas|reduc|downgrad)(?:e|es|ed|ing)|lower(?:ed)?|fell|fallen|later",
    "in": r"(?:includ|enabl)(?:e|es|ed|ing)|added|required|mandatory|positive",
    "out": r"(?:exclud|disabl|remov)(?:e|es|ed|ing)|optional|negative",
}
"""One word of these in the place of another can turn a sentence round, with no "not" in it."""
_AFTER_A_NUMBER = re.compile(r"(?i)(?:[ap]\.?m|m|bn)\b")
_SPELT_OUT_LINK = re.compile(r" (\w+) dot (?:com|net|org|io|co) ")


def facts_in(text: Text) -> list[Fact]:
    """In order, since two figures or two names that change places have both changed."""
    digits = {text.keys[member.first]: member.to for member in word_family("digits").find(text)}
    found = [fact for index in range(len(text)) if (fact := _fact_at(text, index, digits))]
    said = needle_of(text.keys)
    worded: set[Fact] = {("offer", offer or "free") for offer in _OFFERS.findall(said)}
    worded.update(("promise" if own else "forecast", stem(verb)) for own, verb in _UNDERTAKING.findall(said))
    worded.update(("outcome", name) for name, pattern in _OUTCOMES.items() if re.search(f" (?:{pattern}) ", said))
    worded.update(("link", host) for host in _SPELT_OUT_LINK.findall(said))
    names = dict.fromkeys(fact for fact in found if fact[0] == "name")
    return [*(fact for fact in found if fact[0] != "name"), *names, *sorted(worded)]


def provisos_in(text: Text) -> set[str]:
    """The ways in which it falls short of a flat statement."""
    said = needle_of(text.keys)
    return {name for name, pattern in _PROVISOS.items() if re.search(f" (?:{pattern}) ", said)}


def _fact_at(text: Text, index: int, digits: dict[str, str]) -> Fact | None:
    key, left = text.keys[index], text.key(index - 1)
    if index in text.protected:
        return "link", key
    if any(map(str.isdecimal, key)) or key in digits or key.removesuffix("s") in _AMOUNTS:
        return "figure", digits.get(key, key.replace(",", "").replace("percent", "%"))
    if left[-1:].isdecimal() and _AFTER_A_NUMBER.match(text.raw, text.starts[index]):
        return "figure", key[0]
    if time := _time_at(text, index):
        return "date", f"{left} {time}" if left in ("next", "last") else time
    if key in NEGATIONS or key.endswith(NEGATIVE_ENDINGS) or key in ("unable", "nothing", "nobody"):
        denied = (each for each in text.keys[index + 1 : index + 6] if is_word(each) and each not in FUNCTION_WORDS)
        return "negation", " ".join(map(stem, list(denied)[:2]))
    return ("name", key.removesuffix("'s")) if _is_name(text, index) else None


def _time_at(text: Text, index: int) -> str:
    key = text.keys[index]
    is_cut_short = (text.word(index).istitle() and not text.opens_sentence(index)) or len(key) > 4
    key = _IN_FULL.get(key, key) if is_cut_short else key
    if key in _PERIODS and text.key(index - 1) in _WISHED:
        return ""
    return key.rstrip("s") if key in _TIMES or key.removesuffix("s") in _TIMES else ""


def _is_name(text: Text, index: int) -> bool:
    key, word = text.keys[index], text.word(index)
    if word == word.lower() or key.partition("'")[0] == "i" or key in _CASUAL:
        return False
    if key == "will" and text.keys[text.sentence_around(index)[1] - 1] != "?":
        return text.key(index + 1) in FUNCTION_WORDS - {"do", "be"}
    return not (key in ordinary_words() and (text.opens_sentence(index) or _is_german(text)))


def _is_german(text: Text) -> bool:
    return not words_in("der die das und ich wir sie ihnen ist").isdisjoint(text.keys)
