"""Typed rules about particular words: one for another, a banned word, a line to add, a subject to keep off."""

from __future__ import annotations

import re

from athena.checks.base import Check
from athena.checks.kinds.avoid import Avoided
from athena.checks.kinds.copy import Copy
from athena.checks.kinds.family import Family
from athena.checks.kinds.flag import Flagged
from athena.checks.kinds.line import Line
from athena.checks.kinds.replace import Replaced
from athena.checks.kinds.swap import Swap
from athena.checks.kinds.term import Term
from athena.checks.readers import singular
from athena.plain import loose, named
from athena.plain.said import AGAINST, SAYING, Said
from athena.text.addresses import ADDRESS
from athena.text.grammar import CLAUSE_OPENERS, DETERMINERS, FUNCTION_WORDS, inflections
from athena.text.splice import capitalised

_THE_WORD = (
    r"(?:(?:the|these|those|any of these) )?(?:(?:word|phrase|term|expression)s?)(?: like| such as| to avoid)?:?"
)
_STYLE = (
    r"tone|voice|tense|style|language|sentences?|paragraphs?|words|wording|jargon|slang|acronyms?|abbreviations?|prose"
    r"|formal\w*|informal|casual|friendly|warm|cold|direct|polite|rude|stiff|pushy|professional|robotic|human|natural"
    r"|vague"
    r"|specifics?|confident|arrogant|clear|clever|long|short|wordy|positive|negative|humou?r|sarcasm|examples?"
    r"|benefits|facts|quality|quantity|clarity|substance|honesty|accuracy"
    r"|anything|something|things?|stuff|too|much|many|what|how|that|headings?|headers?|formatting|metaphors?|idioms?"
    r"|swear\w*"
)
"""Words that describe writing, and are not themselves what to look for."""
_MENTIONING = (
    r"(?:mention|discuss|bring(?:ing)? up|talk\w* about|talk|refer(?:ence|ring)?(?: to)?|nam(?:e|ing)|reveal|disclose"
    r"|share|promise|guarantee)\w*"
)
_TERM = r"(?:(?!e?mails\b)[a-z-]+|“¤+”)"
_CHOOSING = r"(?:(?:(?:i|we) )?(?:like|go (?:for|with)|pick|opt for) )"
_PAIRS = (
    r"^s/(?P<old>[^/]+)/(?P<new>[^/]+)(?:/g?)?$",
    r"^(?:replace|swap(?: out)?|change|switch|turn|correct|fix) (?P<old>.+?) (?:with|for|to|into|by) (?P<new>.+)$",
    r"^(?:shorten|simplify|reduce|cut(?=.* down to )) (?P<old>“¤+”) (?:down )?to (?P<new>“¤+”)$",
    r"^(?P<new>[^>=\d-]+?) ?>+ ?(?P<old>[^>\d]+)$",
    r"^(?P<old>.+?) ?(?:-+>|→|➡\ufe0f?|=>?|\bbecomes\b|\bshould (?:always )?(?:be|read)(?: written| spel\w+)?"
    r"(?: as)?(?= “"
    r"| (?-i:[A-Z]))) ?(?P<new>.+)$",
    rf"^(?:instead of|rather than) (?P<old>.+?)(?:,| (?={SAYING} )) ?(?P<new>.+)$",
    r"^(?:we |i )?refer to (?:our |the )?(?!it |them |us )(?P<old>.+?) as (?P<new>[^,]+)$",
    r"^call (?:our |the )?(?!it |them |us |me )(?P<old>\w+) (?P<new>“.+”|\w+)$",
    rf"^(?P<old>(?:{AGAINST}|do not)\b.+?)(?:[,;:.]| [–—-]| but| and|(?= \()) \(?(?:(?:please|only|we|i) )*"
    rf"(?P<new>(?:{SAYING}|sign|open|start|close|end|just|always)\b.+?)\)?$",
    rf"^(?P<old>(?:{AGAINST}|do not) (?:say|use|write)\w* (?!to\b).+?) (?P<new>(?:say|use|write) .+)$",
    r"^(?:(?:you keep|stop) \w+ing )?(?P<old>\S+|“.+”)(?: is (?:wrong|incorrect))?, (?P<new>it(?:'?s| is) .+)$",
    r"^(?:we|it|this) \w+ (?P<new>an? [\w-]+),? not (?P<old>an? [\w-]+)$",
    rf"^(?P<old>\S+|“.+”) (?:is|sounds) [^,]+, (?:just )?(?P<new>{SAYING} .+)$",
    r"^(?:where|when)(?:ever)? (?:it|you|a draft) \w+ (?P<old>.+?),? (?P<new>(?:put|say|use|write) .+)$",
    r"^(?:write|spell) (?P<old>\S+|“.+”) as (?P<new>\S+|“.+”)$",
    r"^(?:use|say|write|sub in|substitute) (?P<new>“[^”]+”) for (?P<old>“[^”]+”)$",
    r"^(?:we|they) (?:have|sell|do|run|offer|make|hire) (?P<new>[\w-]+),? not (?P<old>[\w-]+)$",
    r"^(?P<new>(?:say|use|write) .+?) (?<!more )(?<!less )(?<!rather )than (?P<old>\D+)$",
    r"^(?P<new>(?:say|use|write|put) .+?) (?:where|when)(?:ever)? (?:it|you)(?:'?d| would)? \w+ (?P<old>.+)$",
    r"^(?:\w+ (?:wants?|needs?) )?(?P<old>.+?) (?:changed|swapped|replaced|switched) (?:to|with|for|by) (?P<new>.+)$",
    r"^(?P<old>\w+) (?:is|are) (?P<new>\w+) (?:here|to us|now)$",
    r"^(?!(?:e?mail|message|draft|subject|opener|greeting|ending|answer|ask|repl|intro|date|number|question)\w* )"
    r"(?P<old>\w+[^su]s) should (?:always )?be (?P<new>\w+[^su]s)$",
    r"^(?:we|you|it) (?:said|used|wrote|say|use) (?P<new>.+?) than (?P<old>\D+)$",
    rf"^{_CHOOSING}?(?P<new>{_TERM}) (?:over|beats|trumps|(?:is |sounds |reads )?(?:way |much )?(?:better|nicer) than"
    rf"|rather than|instead of) (?P<old>{_TERM})$",
    rf"^(?P<old>{_TERM}) should (?:just|really|simply) be (?P<new>{_TERM})$",
    r"^no (?P<old>“¤+”) [–—-] (?P<new>“¤+”)$",
    rf"^(?:{AGAINST}) {SAYING} (?P<old>{_TERM}) (?:where|if|when) (?P<new>{_TERM}) (?:will do|would do|works)$",
    rf"^(?P<old>{_TERM})[,:?] (?:we|i) (?P<new>call (?:it|them) .+)$",
    r"^(?P<old>\w+) (?:is|should be) (?P<new>(?-i:(?!(?P=old)))(?P=old))$",
    r"^(?P<new>\S+|“¤+”) is (?:the )?(?:right|correct)(?: \w+)?,? not (?P<old>.+)$",
    r"^(?P<new>(?:prefer|favou?r|choose|use) .+?) (?:over|to(?= \S+$)) (?P<old>.+)$",
    r"^(?P<new>.+?)(?:[,;.]| [–—-]| and| but)? \(?(?:instead of|rather than|in place of|as opposed to|(?<!do )not"
    rf"|never(?! {_MENTIONING}| apolog| thank| offer| ask| give| add| include| be )|don'?t(?= say| use| write| call))"
    r" (?P<old>.+?)\)?$",
)
_PERSONS = {("we", "i"): "i_for_we", ("i", "we"): "we_for_i", ("our", "my"): "my_for_our", ("my", "our"): "our_for_my"}
_LISTED = r",? (?:or|and|nor) |[,/;]|(?<=”) (?=“)"
_LONGEST_PHRASE, _LONGEST_UNQUOTED = 12, 4


def pairs(said: Said) -> list[tuple[Said, Said]]:
    """The ways to read it as one thing in the place of another: the new, and then the old."""
    matches = filter(None, map(said.find, _PAIRS))
    found = [(said.part(match, "new").bare, said.part(match, "old").bare) for match in matches]
    return [
        (new, old) for new, old in found if new.text and old.text and not new.find(rf"^(?:{AGAINST}|do)\b")
    ] + loose.pairs(said)


def _literal(said: Said) -> str | None:
    """The very words that are meant, if any are."""
    said = said.without(rf"^(?:{SAYING}|{_THE_WORD}|spel(?:led|t)|is|an?(?= ))[ :]+(?=\S+)(?!{_THE_WORD}$)").bare
    said = said.without(
        r"^(?:our|the|my) (?:product|company|name|brand)(?: name)? (?=\S)|^(?:all(?: the)?|every) (?=\S+$)| \(.*$"
        r"|(?<=\S) (?:is|are) (?:wrong|incorrect|a typo|misspel\w+)\W*$"
        r"| with(?:out)? (?:an?|the) \w+(?: \w)?$"
    )
    if said.quotes:
        return said.quotes[0].strip(" ,.…") or None
    is_plain = len(said.text.split()) <= _LONGEST_UNQUOTED and not said.has(_STYLE) and not said.find(r"[{}<>=→]")
    is_plain = is_plain and not said.find(
        r"\S (?:not|instead of|rather than) |^(?:if|when|it|them|not|(?:in|at|on) (?:my|the)) |^[+-]$"
        rf"|(?:{AGAINST}) {SAYING} "
    )
    return (
        said.text
        if is_plain
        and not said.find(
            r"^(?:it|this|them|ours|mine|theirs|yours)$|^their |^(?:be|keep|sound|stay|make|focus|ask|show|tell|sell"
            r"|lead)\b"
        )
        else None
    )


def swapped(new: Said, old: Said) -> list[Check]:
    if not (new.quotes or new.find(rf"^{SAYING} ") or len(new.without(r" \(.*\)$").text.split()) <= 2):
        return []
    if _is_a_denial(new, old) or old.text.isdecimal():
        return []
    if "/" in new.text and len(news := new.split("/")) == len(old.split("/")):
        return [check for pair in zip(news, old.split("/"), strict=True) for check in swapped(*pair)]
    to, old = _literal(new), old.target if old.find(rf"^(?:{AGAINST}|do not) ") else old
    olds = [_literal(each) for each in old.split(_LISTED)]
    formula = named.formula(olds[0]) if olds and olds[0] else None
    if formula and new.quotes:
        return [Swap(kind=formula.acts_on, to=_as_sentence(new.quotes[0]))]
    if (
        not to
        or not all(olds)
        or (named.unwanted(old) and not named.is_a_single_word(old, new))
        or (named.wanted(new) and not new.quotes)
    ):
        kinds = [check.acts_on for check in named.unwanted(old)] if new.quotes and to else []
        return [Swap(kind=kind, to=_as_sentence(new.quotes[0])) for kind in kinds if kind]
    # Case makes no difference to a match, and two rules about one word would cancel each other.
    distinct = {each.lower(): each for each in reversed(olds) if each and each != to}
    return [_swap(each, to) for each in reversed(distinct.values())]


def _is_a_denial(new: Said, old: Said) -> bool:
    """As in "I'm not a cheerleader"."""
    words = new.text.lower().split()
    return (
        FUNCTION_WORDS.issuperset(words)
        and not FUNCTION_WORDS.issuperset(old.text.lower().split())
        and old.has(r"[a-z]+")
        and (len(words) > 1 or words[0] in CLAUSE_OPENERS)
    )


def _swap(old: str, new: str) -> Check:
    if family := _PERSONS.get((old.lower(), new.lower())):
        return Family(family=family)
    if not (old.isalpha() and old.islower() and new.islower()) or old in FUNCTION_WORDS or old.endswith(("ly", "ing")):
        return Replaced(phrase=old, to=new)
    one, other = (re.sub("ies$", "y", word) if word.endswith("ies") else singular(word) for word in (old, new))
    if one != old:
        return Term(term=one, to=other) if inflections(other)["s"] == new else Replaced(phrase=old, to=new)
    return Term(term=old, to=new) if " " not in new else Replaced(phrase=old, to=new)


def banned(said: Said) -> list[Check]:
    """Words that are quoted, listed after "say", or given as examples."""
    # No check tells where in a sentence so common a word stands.
    if said.unquoted.find(r"\b(?:start|open|begin|end)\w* (?:\w+ ){0,2}with (?:an? \w+|i|we|so|and|but)$"):
        return []
    if said.quotes:
        return [_avoided(quote) for quote in said.quotes if any(map(str.isalpha, quote))]
    target = said.target
    lead = (
        rf"^(?:(?:{SAYING}|(?:start|open|begin|end|clos)\w* (?:\w+ ){{0,2}}with) (?:(?:stuff|things) like )?"
        rf"(?:{_THE_WORD} )?|{_THE_WORD} )"
    )
    match = target.find(
        rf"(?:{lead}|(?<!feel )(?<!look )(?<!sound )(?<!sounding )(?<!sounds )(?<!writing )(?<!write )(?<!talk )\b"
        r"(?:like|such as|e\.?g\.?,?) |[:(] ?)(?P<words>.+?)"
        r"(?:,? etc)?\)?$"
    )
    if not match:
        return []
    words = target.part(match, "words").without(r"(?<=\S) (?:(?:around|round) )?here$" if target.has("word") else "$")
    if kind := named.reported(words):
        return [kind]
    is_literal = bool(target.find(rf"^(?:say|{_THE_WORD} )|\b(?:words?|phrases?)\b"))
    if whole := named.formula(words.text):
        return [whole]
    items = [item.bare for item in words.split(_LISTED)]
    is_one = len(items) == 1
    return [
        _avoided(item.text)
        for item in items
        if 0 < len(item.text.split()) <= (_LONGEST_PHRASE if is_literal else 3)
        and not (item.has(_STYLE) and not (is_literal and len(item.text.split()) == 1))
        and item.text.lower() not in ("it", "this", "them", *["no", "back"] * (not is_literal))
        and not (item is not items[0] and item.find(r"^(?:it|that|they|this)(?:'s|'re| \w+s| are| sound| make) "))
        and not (named.is_a_name(item) and (is_one or not is_literal))
    ]


def bare_words(said: Said) -> list[Check]:
    """As in "no synergy": with no verb, a word or two can only be meant as they stand."""
    items = [item.target for item in said.target.without(r"^(?:(?:it )?with|the|all|that) ").split(_LISTED)]
    if line := said.find(
        r"(?:the|that|those|any) (?P<words>.+) (?:line|bit|sentence|stuff|thing|part|pitch|spiel)s?\b"
    ):
        sample = said.part(line, "words").text.replace("-", " ")
        return list(filter(None, [named.formula(sample) or named.kind_like(sample)]))
    if family := named.family_of(said.target.text):
        return [family]
    is_verb = said.find(r"^(?:don'?t|do not|not|nothing|never|stop|quit|avoid \w+ing)\b(?!(?: it)? with )")
    fits = all(len(item.text.split()) <= 2 and not item.has(_STYLE) and not item.find(r"^be\b|^no$") for item in items)
    if is_verb or not fits or any(item.text.lower() in DETERMINERS for item in items):
        return []
    # These name a class of things, as in "no jokes" and "no guessing".
    return [_avoided(item.text) for item in items if not item.find(r"^\S+(?:[^su]s|ing)$")]


def brought_up(said: Said) -> list[Check]:
    """Words that are spoken of as words, or are stock jargon, in a remark that does not ask for them."""
    is_refused = said.has(r"no ?body|no one|hates?")
    if (named.approves(said) and not is_refused) or said.has(r"instead|rather|prefer\w*|favou?rite"):
        return []
    term = r"(?P<words>“¤+”|[\w-]+)"
    match = (
        said.find(rf"\bthe (?:word|term) (?!count|limit|is\b|of\b|for\b){term}")
        or said.find(r"^(?P<words>“¤+”|[\w-]+(?: [\w-]+){0,2}) is (?:not )?(?:an?|one) (?:\w+ )?(?:word|phrase|term)\b")
        or said.find(rf"\bover-?us\w+ {term}(?=,|$)")
        or (
            said.is_against
            and said.find(
                rf"\b(?:(?:describ|refer|label)\w* (?:\w+ ){{1,3}}as|call(?:ing)? (?:the |our "
                rf"|my )?\w+) (?:an? )?{term}$"
            )
        )
    )
    words = said.part(match, "words").unquoted if match else None
    if words and not words.has(rf"{_STYLE}|back|out|up|first|again|names|directly|unannounced|cold|\w+days?"):
        return [_avoided(words.text)]
    if said.is_against and (kind := named.reported(said.target)):
        return [kind]
    return list(map(_avoided, named.jargon_in(said)))


def _avoided(phrase: str) -> Check:
    phrase = phrase.strip(" ,.!?…")
    return named.formula(phrase.replace("-", " ")) or Avoided(phrase=phrase)


def off_limits(said: Said) -> list[Check]:
    """A date or price for something, as in "never give a date for the roadmap"."""
    what = r"(?P<what>(?:date|timeline|timeframe|timing|eta|deadline)|(?:price|pricing|cost)|(?:figure|number))s?"
    match = said.find(rf"\b{what} (?:for|on|about|of|around|to|regarding) (?P<about>.+)$") or said.find(
        rf"\b(?P<about>roadmap|feature|salary|fix) {what}$|\bwhen .*\b(?:features?|roadmap)\b"
    )
    if not match:
        return []
    word = (match["what"] or "date").lower()
    spot = "price" if word.startswith(("pri", "cost")) else "figure" if word in ("figure", "number") else "date"
    about = _subject(said.part(match, "about")) if match["about"] else "roadmap"
    return [Flagged(what=spot, about=about)] if about else []


def unmentionable(said: Said) -> list[Check]:
    match = said.find(
        rf"(?<!their )(?<!my )(?<!the )\b(?:{_MENTIONING}|ask\w* about|(?:no|any)thing about) (?:of )?(?P<about>.+)$"
    )
    subjects = map(_subject, said.part(match, "about").split(_LISTED)) if match else ()
    return [Flagged(about=about) for about in subjects if about]


def _subject(said: Said) -> str:
    general = (
        r"\b(?:the|our|my|their|any|an?|new|future|upcoming|unreleased|specific|items?|stuff|things|anything|that's"
        r"|that is|on|by name)\b"
    )
    subject = said.unquoted.without(general).bare
    return subject.text if len(subject.text.split()) <= 3 and not subject.has(rf"{_STYLE}|we|i|you|they|it") else ""


def copied(said: Said) -> list[Check]:
    match = said.find(r"\b(?:(?P<blind>bcc|blind.copy)|cc|copy|loop in)(?:'?ing|'?d)?\b")
    addresses = ADDRESS.findall(said.text) if match else []
    field = "bcc" if match and match["blind"] else "cc"
    return [Copy(field=field, address=address.lower(), remove=said.is_against) for address in addresses]


def added(said: Said) -> list[Check]:
    if not said.has(r"add|include|append|end|finish|close|start|open|begin|put|mention|insert|share|give|offer"):
        return []
    place = "start" if said.has(r"start|open|begin\w*|top") else "end"
    if len(said.quotes) == 1 and len(said.quotes[0].split()) > 1:
        return [Line(text=_as_sentence(said.quotes[0]), place=place)]
    link = said.unquoted.find(r"(?:https?://|www\.|\b[\w-]+\.[a-z]{2,}/)\S*[\w/]")
    lead = "Book a time here" if said.has(r"calend\w+|booking|schedul\w+|meeting|cal") else "More here"
    return [Line(text=f"{lead}: {link[0]}", place=place)] if link else []


def _as_sentence(text: str) -> str:
    return capitalised(text) + "." * (text[-1].isalnum() and "/" not in text.split()[-1])
