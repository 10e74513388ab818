"""Where a typed rule holds: its conditions, its kind of work and its field."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from athena.checks.readers import READER, ROLES, singular
from athena.checks.values import CONTENT, Condition
from athena.plain.frames import FRAME_WORDS
from athena.plain.said import Said

_MAIL = r"(?:e-?mails?|mails?|messages?|drafts?|notes?|comms|communications?|threads?|outreach)"
_EXCEPT = r"(?P<except>(?:except|unless|until|till|before|but not|other than|apart from|excluding)(?: it'?s| it is)? )"
_WRITING_TO = (
    r"(?:(?:when(?:ever)?|if|while) )?(?:i'?m |i am |i |you |you're |we )?(?:writ\w+ to|e-?mail(?:ing)?|mailing"
    r"|talking to"
    rf"|replying to|dealing with|messaging|contacting)|(?:(?:in|on|for) )?(?:all |any )?(?:{_MAIL}|anything) "
    r"(?:going )?(?:to|for)"
)
_LEAD = (
    rf"(?:{_WRITING_TO}|(?:when|if) (?:i'?m|i am|it goes|it'?s(?: going)?|they'?re|they are|they work|s?he'?s)(?: to"
    r"| for| in"
    r"| from| at)?|(?:when|if|once) (?:we'?re|we are|i'?m|it'?s)(?: already)? (?:in|on)|for|to"
    r"|with|in|on|when|if|once|after)"
)
_SOME = (
    r"(?:(?:the|a|an|my|our|all|any|own|(?:any|every)(?:one|body)(?: at| in| from|(?= @))|(?:people|folks|contacts) "
    r"(?:at|in"
    r"|from)) )*"
)
_ABOUT = (
    rf"(?:in|on|for) (?:all |any |every )?(?:{_MAIL}|anything|everything) "
    r"(?:about|with|involving|mentioning|that (?:has|mentions))"
)
_CLAUSE = r"(?:\b[\w']+ ){0,6}?"
_KNOWN = (
    (
        rf"repl(?:y|ies|ying)(?: {_MAIL})?|(?:ongoing |existing )?threads?|responses?|responding|i (?:reply|respond"
        r"|answer)",
        "facet:reply",
        "true",
    ),
    (rf"(?:new|fresh) {_MAIL}", "facet:reply", "false"),
    (rf"(?:personal|private) (?:{_MAIL} )?address(?:es)?", "facet:personal", "true"),
    (r"forwards?|forwarding", "facet:forward", "true"),
    (
        rf"(?:cold|first|intro|initial|first.touch) (?:{_MAIL}|contact|touch)(?: to (?:some|any)(?:one|body))?"
        r"|strangers|some(?:one|body) (?:new"
        r"|for the first time)"
        r"|new (?:prospect|lead|contact|customer|client|people|person)s?|people i (?:don'?t know|haven'?t \w+)",
        "facet:firstContact",
        "true",
    ),
    (
        r"(?:people|some(?:one|body)) (?:i|we)(?:'?ve| have)? (?:already )?(?:know|met)(?: well)?|(?:existing"
        r"|known|current) (?:contact|customer|client)s|follow.?ups"
        r"|(?:we|i)(?:'?ve| have)? (?:already |actually )?(?:met|spoken|talked|know)(?: (?:to |with )?them"
        r"| each other)?",
        "facet:firstContact",
        "false",
    ),
    (
        r"(?:they|s?he)(?:'?ve|'s| have| has)? (?:already )?(?:repl(?:y|ied|ies)|respond\w*|answer\w*|(?:writ"
        r"|wrot)\w+ back)",
        "facet:writtenBack",
        "true",
    ),
    (
        rf"internal(?:ly)?(?: {_MAIL}| people| stuff)?|colleagues?|co-?workers?|team(?:mates?)?|staff|in-house",
        "internal",
        "true",
    ),
    (
        rf"(?:external(?:ly)?|outside(?:rs)?|(?:customer|client|prospect|lead)s?(?:.facing)?)(?: {_MAIL}| people"
        r"| contacts| the company)?",
        "internal",
        "false",
    ),
    (
        rf"{_CLAUSE}(?:complain\w*|angry|mad|pissed(?: off)?|furious|upset|unhappy|annoyed|frustrated)(?: customers?"
        r"| clients?)?",
        "facet:complaint",
        "true",
    ),
    (r"gmail", "app", "gmail"),
    (r"hubspot", "app", "hubspot"),
)
_SAYS = {
    "call": r"(?:propos|suggest|ask|offer|book)\w* (?:for )?an? (?:call|demo)",
    "meeting": r"(?:propos|suggest|ask|offer|book)\w* (?:for )?a meeting",
    "price": r"prices?|pricing|quot(?:e|es|ing)(?: a price)?",
    "attachment": r"attach\w+(?: something| a file)?",
    "bad_news": r"bad news|rejections?|saying no",
    "payment": r"invoices?|payments?|billing",
    "contract": r"contracts?|agreements?|renewals?",
}
_DOMAINS = {
    "crm.call": r"call (?:notes?|logs?)",
    "crm.note": r"(?:crm |hubspot )?notes?",
    "crm.task": r"(?:crm )?tasks?",
}
_ROLE_OF = {word: role for role, words in ROLES.items() for word in (*words.split(), role)}
_ROLE_OF |= {"c-level": "executive", "c-suite": "executive", "human": "hr"}
_ONE_POST = ("ceo", "cfo", "coo", "cto", "cio", "cmo", "cro", "ciso", "vp", "founder")
_PEOPLE = (
    rf"(?:{'|'.join(_ROLE_OF)}|investor|candidate|partner|vendor|supplier|reseller|director|manager|doctor|professor"
    r"|student"
    r"|board|press|journalist|support|sales|compliance|(?-i:IT))s?"
)
_GROUP = (
    r"(?: (?:people|folks|teams?|departments?|dept|contacts?|guys|members?|resources|types|managers?|tickets"
    r"|e-?mails))?"
)
_NAME = r"(?-i:[A-ZÀ-Þ][\w&'-]+(?: [A-ZÀ-Þ&][\w.-]*){0,2})"
_ADDRESS = r"[\w.+-]*@?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}"
_COMMAND = r"(?:keep|don'?t|do not|never|no|use|always|skip|avoid|sign|say|cut|drop)"
_SOMEONE_WHO = (
    r"(?:(?:some|any)(?:one|body)|people|folks|(?:an? )?(?:customer|client|candidate|prospect|lead|person)s?)"
    r" (?:who(?:'?s|'re)?|that(?:'?s| is| are| ha\w+))\b"
)
# A place, a day or a sort of reader that is left over when every limit that can be told is gone.
_SOME_OF_THEM = (
    r"(?<=\S) (?:(?:in|on) (?:the )?(?:(?-i:[A-Z]\w+)(?<!English)(?<!CAPS)|weekends?|\w+days)"
    r"|(?:for|to|with) (?:(?!(?:all|any|my|our|the|other|of|to|for|with)\b)[\w-]+ ){1,2}"
    r"(?:clients|customers|prospects|people|folks|accounts|deals|leads|candidates|companies|firms)"
    r"|(?<=, )in (?!all |any )(?:[a-z-]+ ){0,2}(?!e?-?mails)[a-z]+s)$"
)
_TAKES_AN_OBJECT = (
    r"\b(?:replace|swap|change|switch|refer|dates?|prices?|timelines?|etas?|capital|letter|space|hyphen|b?cc)\b"
)
_UNTOLD = (
    r"(?<!know )(?<!promise )(?<!promising )(?<!guess )(?<!me )(?<!say )(?<!worries )(?<!them )(?<!reach out )\b"
    r"(?!(?:if|when) \S+ (?:will do|would do|works)$)"
    r"(?:unless|except|(?:only )?(?:when(?:ever)?"
    r"|if)|for (?:things"
    r"|anything|stuff) (?:that|we|i)|until|provided|(?:only )?(?:once|after|before)(?= (?:we|i|they|s?he)\b)"
    rf"|as long as|during|(?:to|for|with) (?={_SOMEONE_WHO})\w+|{_ABOUT})\b"
)


@dataclass(frozen=True)
class Scope:
    when: tuple[Condition, ...] = ()
    domain: str | None = None
    field: str = CONTENT
    untold: str = ""
    """A limit that Athena has no way to tell."""
    others: tuple[Condition, ...] = ()
    """Further readers, as in "for legal and finance". Each gets a rule."""


def scoped(said: Said, scope: Scope) -> tuple[Said, Scope]:
    """Takes the limits off either end."""
    # In "never emoji someone who is upset", the reader has no preposition.
    if (match := said.find(rf"(?<=\w)(?<! to)(?<! for)(?<! with)(?<! if)(?<! when) (?={_SOMEONE_WHO})")) and not (
        said.find(rf"^(?:\w+ ){{0,3}}{_SOMEONE_WHO}.* {_COMMAND} ")
    ):
        said = Said(f"{said.text[: match.start()]} to {said.text[match.end() :]}")
    while found := _next_limit(said.bare, scope):
        said, scope = found
    said = said.bare
    match = said.find(r" (?:on|for) (?!all\b|every|each|any)(?P<what>[\w ]+)$")
    if match and said.find(r"\bb?cc\b.*@") and not said.has("about"):
        return scoped(Said(f"{said.less(match).text} on anything about {match['what']}"), scope)
    if match := said.find(
        rf"(?<=\S) (?:in|on|for) (?!the |an? |my |our |your |all |any |every |each )[\w-]+ {_MAIL}(?<=s)$"
    ):
        return said.less(match).bare, replace(scope, untold=said.part(match).text)
    if not said.find(_TAKES_AN_OBJECT) and (match := said.find(_SOME_OF_THEM)):
        return said.less(match).bare, replace(scope, untold=said.part(match).text)
    if match := said.find(
        r"^(?:(?:when|if)(?! (?:it|you|i see) )|to|for|with|once|after|until|during"
        rf"|while) [\w' ]{{3,40}}?,? (?={_COMMAND} )"
    ):
        return said.less(match).bare, replace(scope, untold=said.part(match).text.strip(", "))
    if match := said.find(rf"^(?!when\w* (?:it|you) (?:says?|writes?) ){_UNTOLD}[^,]+,|(?<=\S) \(?{_UNTOLD} .+$"):
        return said.less(match).bare, replace(scope, untold=said.part(match).text.strip(",() "))
    return said, scope


def _at_an_end(said: Said, lead: str, what: str) -> re.Match[str] | None:
    phrase = rf"(?:only )?(?:{_EXCEPT}(?:{lead} )?|{lead} ){_SOME}(?P<what>{what})"
    # Any capitalised word may be a label, as in "Tone: warm".
    verb = (
        " gets?"
        if _NAME in what
        else ":| ?=| [–—-]| gets?| should(?: get)?| must| (?:prefer|like|want)s(?! .* (?:changed|swapped|replaced))"
    )
    return (
        said.find(rf"(?<=\S),? \(?{phrase}(?: only)?\)?$")
        or said.find(rf"^{phrase}(?: ?[,:]| -| should| must|(?= \w))")
        or said.find(
            rf"^{_EXCEPT}?{_SOME}(?P<what>{what})(?: {_MAIL})?(?:{verb})(?= )(?!(?<==) (?!(?:{FRAME_WORDS})$)\w+$)"
        )
        or said.find(
            rf"^{_EXCEPT}?(?=.*?\b(?:{_MAIL}|replies|forwards) )(?P<what>{what})(?: {_MAIL})?(?= (?:no|never|\w+n'?t) )"
        )
    )


def _next_limit(said: Said, scope: Scope) -> tuple[Said, Scope] | None:
    if said.find(r"\b(?:(?:capital|(?:upper|lower).?case|small|big) [a-z]|hyphen|space) in [\w-]+$"):
        return None
    # In "change users to customers", the last words name nobody.
    is_swap = said.find(r"^(?:replace|swap|change|switch|turn|substitute|refer|fix|correct)\b") or said.find(
        r"\b(?:replace|swap|change|switch|renamed)(?: it| that| them)? (?:to|with|for) (?!.* (?:to|with|for) )"
    )
    lead = (
        _LEAD
        if not is_swap or len(said.find_all(r" (?:to|with|for) ")) > 1
        else rf"(?:{_WRITING_TO}|in|when|if|once|after)"
    )
    if match := _at_an_end(said, "(?:in|on|from|for)", r"subject(?: line)?s?"):
        return said.less(match), replace(scope, field="subject")
    for domain, pattern in _DOMAINS.items():
        if (match := _at_an_end(said, "(?:in|on|for|from)", pattern)) and not match["except"]:
            return said.less(match), replace(scope, domain=domain)
    for pattern, on, value in _KNOWN:
        adverb = on == "internal" and said.find(rf"(?:^| ){_EXCEPT}?{'in' if value == 'true' else 'ex'}ternally\b,?")
        if match := _at_an_end(said, lead, pattern) or adverb or None:
            # Mail whose sender is unknown counts as external.
            flipped = (on, value) == ("internal", "false")
            condition = Condition(on, "true" if flipped else value, bool(match["except"]) != flipped)
            return said.less(match), replace(scope, when=(*scope.when, condition))
    for topic, pattern in _SAYS.items():
        if match := _at_an_end(said, rf"(?:when(?:ever)?|if|{_ABOUT})", rf"{_CLAUSE}(?:{pattern})"):
            return said.less(match), replace(scope, when=(*scope.when, Condition("says", topic, bool(match["except"]))))
    return _readers(said, scope, lead)


def _readers(said: Said, scope: Scope, lead: str) -> tuple[Said, Scope] | None:
    is_of_copies = said.has(r"b?cc\S*|copy\w*|links?|point|send|refer|direct|loop")
    to_address = lead if "@" in said.text and not is_of_copies else rf"(?:{_WRITING_TO}|for)"
    people = rf"{_PEOPLE}{_GROUP}(?:(?:,| and| or|/) ?{_PEOPLE}{_GROUP})*"
    match = _at_an_end(said, lead, people) or _at_an_end(said, to_address, _ADDRESS)
    match = match or said.find(rf"(?<=^greet ){_EXCEPT}?{_SOME}(?P<what>{people}|{_NAME})(?= with)")
    match = match or _at_an_end(said, rf"(?:{_WRITING_TO})", rf"{_NAME}{_GROUP}")
    if not match and not said.has(r"dates?|prices?|timelines?|etas?|short|stands|word|name"):
        match = _at_an_end(said, "(?:for|to)" if lead == _LEAD else "for", rf"(?!(?:{FRAME_WORDS})\b){_NAME}{_GROUP}")
    match = match or said.find(rf"^{_EXCEPT}?with (?P<what>(?!(?:{FRAME_WORDS})\b){_NAME}),?(?= \w)")
    if not match and said.unquoted.has(FRAME_WORDS):
        match = said.find(
            rf"(?<=\S) {_EXCEPT}?for {_SOME}(?P<what>(?!greeting|sign|clos|open|(?:her|him|them|me)$"
            rf"|(?:{FRAME_WORDS})$)[\w-]+{_GROUP})$"
        )
    if not match:
        return None
    is_except = bool(match["except"])
    first, *others = (_reader(name.text, is_except) for name in said.part(match, "what").split(r",| and | or |/"))
    if is_except:
        return said.less(match), replace(scope, when=(*scope.when, first, *others))
    return said.less(match), replace(scope, when=(*scope.when, first), others=tuple(others))


def _reader(name: str, negated: bool) -> Condition:
    if re.fullmatch(_ADDRESS, name, re.IGNORECASE):
        return Condition("recipient" if "@" in name[1:] else "company", name.lower().lstrip("@"), negated)
    word = name.split()[0].lower().removesuffix("'s")
    role = singular(word)
    is_plural = name.islower() or role in _ROLE_OF
    return Condition(READER, role if role in _ONE_POST else _ROLE_OF.get(role, role if is_plural else word), negated)
