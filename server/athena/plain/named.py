"""Typed rules that name something Athena knows: a kind of sentence, a family of words, a mark."""

from __future__ import annotations

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

from rapidfuzz import process
from rapidfuzz.distance import OSA

from athena.checks.base import Check
from athena.checks.catalogue import kind_named
from athena.checks.families import family_ids, word_family
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.meaning.sentences import as_one
from athena.plain.said import SAYING, Said
from athena.text.grammar import stem
from athena.text.splice import capitalised

_MAIN_PARAM = {"cut": "kind", "swap": "kind", "family": "family", "flag": "what"}
_PARAMS: dict[str, dict[str, Any]] = {"dashes": {"to": ",", "or_stop": True}, "bullets": {"to": None}}
_OPPOSITES = [
    ("family british_spelling", "family american_spelling"),
    ("family digits", "family number_words"),
    ("contractions true", "contractions false"),
    ("serial_comma true", "serial_comma false"),
]
_OPPOSITE = {one: other for pair in _OPPOSITES for one, other in (pair, pair[::-1])}
_FLAGGED_KINDS = {"promise_of_date": "flag delivery", "promise_of_money": "flag discount, flag refund"}
MARKS = {",": "commas?", ".": "full stops?|periods?", ";": "semicolons?|semi-colons?", ":": "colons?", "-": "hyphens?"}
_OFTEN_MISTYPED = [
    "exclamation",
    "pleasantries",
    "apologise",
    "apologize",
    "apologies",
    "contractions",
    "buzzwords",
    "semicolons",
    "spelling",
    "british",
    "american",
    "emojis",
    "discount",
    "discounts",
    "flattery",
    "compliments",
    "greeting",
    "paragraphs",
    "sentences",
    "apologising",
    "apologizing",
    "signature",
    "questions",
    "refunds",
    "english",
    "bullets",
    "competitors",
    "empathy",
    "unfortunately",
    "definitely",
]
_SELDOM_WANTED = ("dashes", "exclamation", "emoji", "family")
_APPROVING = (
    r"use|uses|using|add|include|put|keep|more|always|some|few|one|an?|fine|ok|okay|allowed|good|great|welcome|like"
    r"|love"
    r"|want|prefer|can|may|with(?! the| all)|start|open|begin|end|yes|mind|forget|sparingly|occasional\w*|be|do|make"
    r"|should"
)
_PRAISE = ("better", "best", "nice", "nicer", "friendly", "friendlier", "human", "natural", "warm", "warmer", "right")
_DIRECT_SPEECH = (
    (r" (?:at|in) the (?:end|start|top|bottom|beginning)$", ""),
    (r"^(?:tell|assur|remind)\w* (?:them|people|\w+s) (?:that |to )?|^(?:say|writ|claim)\w* (?:that )?", ""),
    (r"^not to\b", "don't"),
    (r"\byou(?:'re| are)\b", "I am"),
    (r"\byou\b", "I"),
    (r"^ask\w* (?:them )?(what|how) they (.+)", r"\1 do they \2?"),
    (r"^ask\w* (?:them )?(?:if|whether) they (.+)", r"do they \1?"),
    (r"\bthey'?re\b", "you are"),
    (r"\bthe[ym]\b", "you"),
    (r"\btheir\b", "your"),
)
_SURE_OF_A_FORMULA = 0.8
_SHORTEST_MISTYPED = 8


@cache
def _data() -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name("names.toml").read_text(encoding="utf-8"))


@cache
def _patterns(side: str) -> list[tuple[str, str]]:
    patterns = list(_data()[side].items())
    for kind in map(sentence_kind, kind_ids()) if side == "unwanted" else ():
        names = [re.sub(r'["“”]', "", name) for name in (kind.one, kind.many, *kind.also_called)]
        patterns.append((_FLAGGED_KINDS.get(kind.id, f"cut {kind.id}"), _any_of(names)))
    cutting = [name for name in family_ids() if side == "unwanted" and word_family(name).cuts]
    patterns += [(f"family {name}", _any_of(word_family(name).also_called)) for name in cutting]
    return [(key, rf"(?<![\w-])(?:{pattern})(?!\w)") for key, pattern in patterns]


def _any_of(names: list[str]) -> str:
    ordered = sorted(names, key=len, reverse=True)
    patterns = (re.escape(name.removesuffix("s")).replace(r"\-", "[ -]?").replace("'", "'?") + "s?" for name in ordered)
    # "Pushing upgrades" also stands for "push upgrades".
    return "|".join(re.sub(r"^(\w{3,})ing(?=\\ )", r"\1(?:ing|e?s?)", pattern) for pattern in patterns)


def _check(name: str) -> Check:
    kind, _, value = name.partition(" ")
    if value in ("true", "false"):
        params: dict[str, Any] = {"use": value == "true"}
    else:
        params = {_MAIN_PARAM[kind]: value} if value else _PARAMS.get(kind, {})
    return kind_named(kind)(**params)


def _found(said: Said, side: str) -> list[str]:
    """The keys whose patterns match, in the order of the text."""
    matches = [(match, key) for key, pattern in _patterns(side) for match in said.find_all(pattern)]
    kept: list[tuple[re.Match[str], str]] = []
    for match, key in sorted(matches, key=lambda each: -len(each[0][0])):
        if all(match.end() <= other.start() or other.end() <= match.start() for other, _ in kept):
            kept.append((match, key))
    return [name for _, key in sorted(kept, key=lambda each: each[0].start()) for name in key.split(", ")]


@cache
def _mistypable() -> list[str]:
    """Shorter words lie too close to other words."""
    listed = (
        word
        for name in family_ids()
        if word_family(name).cuts or name == "plain_words"
        for word in word_family(name).words
    )
    return _OFTEN_MISTYPED + sorted({word for word in listed if len(word) >= _SHORTEST_MISTYPED})


def _is_a_form(word: str, other: str) -> bool:
    return stem(word).replace("iz", "is") == stem(other).replace("iz", "is") or word == other[:-1]


def respelt(said: Said) -> Said:
    """With slips in the names of things put right."""

    def nearest(match: re.Match[str]) -> str:
        word = match[0].lower()
        near = process.extractOne(word, _mistypable(), scorer=OSA.distance, score_cutoff=1)
        return near[0] if near and near[0][0] == word[0] and not _is_a_form(word, near[0]) else match[0]

    return Said(re.sub(r"“[^”]*”|[A-Za-z]{6,}", nearest, said.text))


def wanted(said: Said) -> list[Check]:
    return [_check(name) for name in _found(said, "wanted")]


def unwanted(said: Said) -> list[Check]:
    """What banning these things comes to. "No contractions" is the opposite of a thing that can be wanted."""
    opposites = [_OPPOSITE[name] for name in _found(said, "wanted") if name in _OPPOSITE]
    names = _found(said, "unwanted") + ["emoji"] * bool(said.unquoted.find("[\U0001f300-\U0001faff☀-➿]"))
    names += [{"!": "exclamation", "—": "dashes"}[quote] for quote in said.quotes if quote in ("!", "—")]
    return [_check(name) for name in dict.fromkeys(opposites + names)]


def grumbled_at(said: Said) -> list[Check]:
    """Nobody brings up buzzwords or dashes but to be rid of them, unless they say so."""
    if said.has(_APPROVING):
        return []
    if verdict := said.find(r" (?:look|sound|feel|seem|read|come)s? (?:\w+ ){0,3}\w+$"):
        return [] if verdict[0].endswith(_PRAISE) else unwanted(said.less(verdict))
    # A mark that only punctuates the remark is not its subject.
    said = said.without(r"—(?= ?\w)|(?<=\w)!+")
    seldom = [_check(name) for name in ("cut opening_pleasantry", "flag semicolon", "flag ellipsis")]
    return [check for check in unwanted(said) if check.name in _SELDOM_WANTED or check in seldom]


def family_of(words: str) -> Check | None:
    """The family of a run of its words, as in "moreover furthermore additionally"."""
    keys = words.lower().split()
    cutting = (name for name in family_ids() if len(keys) > 2 and word_family(name).cuts)
    name = next((name for name in cutting if word_family(name).words.issuperset(keys)), None)
    return _check(f"family {name}") if name else None


def is_a_name(said: Said) -> bool:
    return bool(wanted(said) or unwanted(said))


def is_a_single_word(old: Said, new: Said) -> bool:
    """ "Say cost, not pricing" is about the word, though "no pricing" is about prices."""
    is_of_sentences = all(check.name in ("cut", "flag") for check in unwanted(old))
    return is_of_sentences and len(old.text.split()) <= 2 and len(new.text.split()) <= 2 and not is_a_name(new)


def contractions_by_example(said: Said) -> list[Check]:
    """As in "I'll, not I will": one pair stands for all."""
    short, long = r"\w+(?:n't|'(?:ll|re|m|ve))", r"(?:\w+ (?:not|will|are|am|have)|cannot)"
    over = r",? (?:not|never|instead of|rather than|over)"
    for use, (new, old) in (("true", (short, long)), ("false", (long, short))):
        if said.unquoted.find(rf"^(?:{SAYING} )?{new}{over} {old}(?:,|$)"):
            return [_check(f"contractions {use}")]
    return []


def jargon_in(said: Said) -> list[str]:
    """The stock business words that it speaks of. "Leverage our case studies" only uses one."""
    word = rf"(?<![\w-])(?:{_data()['jargon']})(?:e?s|e?d|ing)?(?![\w-])"
    is_spoken_of = said.is_against or said.find(rf"^{word}(?:$|[,:?!]| (?:is|are|and|or|\w+[^s]s (?:me|my|like|so))\b)")
    return [said.part(match).text for match in said.find_all(word)] if is_spoken_of else []


def reported(said: Said) -> Check | None:
    """The kind of what is reported: "tell them not to worry" is read as "Don't worry"."""
    if said.quotes or not said.has("they|them|their|they'?re"):
        return None
    speech = said.text.lower()
    for pattern, direct in _DIRECT_SPEECH:
        speech = re.sub(pattern, direct, speech)
    if re.match(r"(?:what|when|where|why|who) (?!do )", speech):
        return None
    return kind_like(capitalised(speech) + "." * (speech[-1:] != "?"), shortest=2)


def approves(said: Said) -> bool:
    return said.has(_APPROVING) and not said.is_against


def mark_for_dashes(new: Said, old: Said) -> list[Check]:
    """As in "full stops instead of dashes"."""
    marks = [(match.start(), mark) for mark, name in MARKS.items() if (match := new.find(rf"\b(?:{name})\b"))]
    params: dict[str, Any] = {"to": min(marks)[1]} if marks else {}
    return [kind_named("dashes")(**params)] if marks and _found(old, "unwanted") == ["dashes"] else []


def kind_like(phrase: str, shortest: int = 3) -> Check | None:
    """The kind of a sentence that stands as a sample, as in "the we're the market leader bit"."""
    read = as_one(phrase)
    is_sure = len(phrase.split()) >= shortest and read.odds.max() >= _SURE_OF_A_FORMULA and read.kinds[0]
    return _check(f"cut {read.kinds[0]}") if is_sure and read.kinds[0] not in _FLAGGED_KINDS else None


def formula(phrase: str) -> Check | None:
    """The kind of filler that a quoted line stands for, however a draft words it."""
    formulas = [f"cut {kind}" for kind in _data()["formulas"]]
    if len(phrase.split()) < 2:
        return None
    if named := [name for name in _found(Said(phrase), "unwanted") if name in formulas]:
        return _check(named[0])
    check = kind_like(phrase)
    return check if check and f"cut {check.acts_on}" in formulas else None
