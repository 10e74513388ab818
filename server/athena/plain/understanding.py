"""Turns what a person typed into checks with their conditions, and says what is left that no check covers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace

from athena.checks import describe
from athena.checks.base import Check
from athena.checks.kinds.cut import Cut
from athena.checks.kinds.flag import Flagged
from athena.checks.values import CONTENT, Condition, Definition
from athena.plain import figures, frames, letters, loose, named, phrases
from athena.plain.order import in_the_usual_order
from athena.plain.said import AGAINST, SAYING, Said
from athena.plain.scope import Scope, scoped

_DIRECTIVE = (
    rf"(?:{AGAINST}|do not|always|use|keep|say|write|sign|open|start|end|close|be|spell|it'?s|only|max|british"
    r"|american|uk|us"
    r"|short|plain|just|call|cc|prefer|greet|get|otherwise|under|(?:offer|suggest|give|tell)(?= (?:an?|them) )|“?"
    rf"(?:{frames.FRAME_WORDS})\b.*\b(?:for|to|with))\b"
)
_SENTENCES = (
    r"(?<!e\.g)(?<!i\.e)(?<!\bu\.s)(?<!\bu\.k)(?<!\bmr)(?<!\bms)(?<=[\w”)%])[.!?]+ |; |(?<=[.!]”) (?=(?-i:[A-Z]))"
)
_PARTS = (
    rf"(?:,? (?:and|but|also|plus|[&+])|,| [–—-]|(?<=\w)—) ?(?:(?:please|i|we) )?(?={_DIRECTIVE})(?!not (?:for|to|with"
    r"|in|when|\d+)\b)"
)
_REASON = (
    r"(?<=\S)(?:,? \(?(?:because|cause|coz|since|so that|as (?:it|they))\b|(?:,| [–—-]|—) ?(?:it|that|they|this"
    r"|people|nobody|i)"
    r"(?:'s|'re| is| are)? (?:sounds?|makes?|looks?|feels?|comes?|reads?|hates?|so|too|annoying|cringe\w*"
    r"|unprofessional)\b).*$"
)
# "Acme hates jargon" bans it for Acme alone. As a check it would hold for everybody.
_SOMEBODYS_TASTE = (
    r"^(?!(?:my|our|the|boss|every\w*|no\w*body|no one)\b)(?:[\w.@&'-]+ ){1,3}(?:hates|dislikes|detests|loathes)\b"
)
_REMARK = (
    r"^(?:never|not) (?:with|for|to) \w+$|^(?!.*\b(?:should|must|want|prefer|always|never \w|don'?t \w+ (?!me\b))\b)"
    r"(?:(?:it|that|they|this|those|these"
    r"|people|nobody|we'?re|i'?m|its|sounds?|makes?|looks?|feels?|too|so)\b|(?:use|do|hate) (?:it|that|them)\b"
    r"|i (?:hate|mean) (?:it|that|them)$|(?:ever|never|don'?t|seriously|thanks|please|ugh|yuck|period|full stop|yes)$)"
)
_SETS_THE_SCENE = r"^(?:for|with|to|in|on|when|if) |^[\w -]+:|^(?:be|stay|keep it) (?:more )?\w+ (?:with|for|when) "
_ONCE = r"\b(?:more than once|twice|once(?: is enough| per \w+| at most| max| only)?)$"
_JOINTS = r",? (?:and(?: also)?|plus|also|[&+/|–—-]) |, | (?=(?:no|never|don'?t) )"
_SOME_GOODS = r" (?:for|on) (?!(?:all|any|every|the|my|our) )(?:[a-z-]+ )?(?!e?-?mails|quotes|deals|discounts)[a-z]+s$"
_SOME_PAPERS = (
    r" in (?!(?:all|any|every) )(?:(?:the|my|our) )?(?:[a-z-]+ )?"
    r"(?!(?:e-?)?mails|drafts|messages|texts|sentences|paragraphs|words|lists|dates|numbers|prices)[a-z]+[^s]s$"
)
_MOST_PARTS = 20


@dataclass(frozen=True)
class Understood:
    definitions: tuple[Definition, ...] = ()
    advice: tuple[str, ...] = ()
    """The parts that no check covers."""
    untold: tuple[str, ...] = ()
    """Limits that Athena cannot tell. A rule with one only flags, or is advice."""


def understand(words: str, domain: str = "email", when: tuple[Condition, ...] = ()) -> Understood:
    definitions: list[Definition] = []
    advice: list[str] = []
    untold = []
    parts = list(_read(Said.typed(words), Scope(when)))
    for part, checks, scope in parts:
        if not checks and part.bare.find(_REMARK) and any(others for _, others, _ in parts):
            continue
        found = [each for check in checks for each in _definitions(check, scope, domain)]
        definitions += found
        if advice and not found and part.find(r"^not "):
            advice[-1] += f", {part.text}"
        elif not found or scope.untold:
            advice.append(part.text)
        untold += [scope.untold] * bool(checks and scope.untold)
    return Understood(tuple({each.key: each for each in definitions}.values()), tuple(advice), tuple(untold))


def _read(said: Said, outer: Scope) -> Iterator[tuple[Said, list[Check], Scope]]:
    parts: list[tuple[Said, Scope]] = []
    if verdict := said.find(r"^(?P<what>[\w “”¤'-]+)(?:[.!?,]+ (?:never|nope|no|nah|ever|just no|stop))+\W*$"):
        said = said if said.part(verdict, "what").is_against else Said(f"{said.part(verdict, 'what').text}: no")
    for sentence in said.split(_SENTENCES)[:_MOST_PARTS]:
        sentence = in_the_usual_order(sentence)
        first, *rest = sentence.without(_REASON).split(_PARTS)[:_MOST_PARTS] or [sentence]
        # "For procurement, use Hi and no emoji": a limit that stands first holds for all that follows.
        marks = "" if not rest else "," if _as_pair(sentence.bare) else ",:"
        leads = [scoped(Said(f"{first.text}{mark} do it"), outer) for mark in marks]
        if lead := next((scope for left, scope in leads if left.text == "do it"), None):
            parts += [(part, lead) for part in rest]
            continue
        lead = scoped(first, outer)[1] if first.find(_SETS_THE_SCENE) else outer
        parts += [(first, outer), *((part, outer if _has_own_limit(part) else lead) for part in rest)]
    while parts:
        (part, scope), *parts = parts
        if parts and not _are_two_rules(said, part, parts[0][0]):
            joined = Said(f"{part.text}, {parts[0][0].text}")
            whole, both = scoped(joined, scope)
            if checks := _as_pair(whole) or letters.read(whole):
                yield joined, checks, both
                parts.pop(0)
                continue
        rest_of_it, scope = scoped(part, scope)
        if part.has("only") or rest_of_it.find(r" (?:is|are) (?:ok|okay|fine|allowed)$"):
            rest_of_it, scope = _turned_round(rest_of_it, scope)
        if rest_of_it.text:
            is_somebodys = rest_of_it.find(_SOMEBODYS_TASTE) and not scope.when
            checks = [] if is_somebodys else _checks(rest_of_it)
            yield part, checks, replace(scope, untold=scope.untold or _limit_passed_over(rest_of_it, checks))


def _limit_passed_over(said: Said, checks: list[Check]) -> str:
    """Last words that made no difference to the checks, as "for annual plans" or "in proposals"."""
    is_a_cap = any(check.name == "limit" for check in checks)
    limit = said.find(_SOME_GOODS if is_a_cap else _SOME_PAPERS) if checks else None
    return said.part(limit).text.strip() if limit and _checks(said.less(limit).bare) == checks else ""


def _are_two_rules(whole: Said, first: Said, second: Said) -> bool:
    """ "Say client, don't say customer" is one swap. With "and" between them, the ban may be of anything."""
    is_added = any(f" {joint} {second.text}" in whole.text for joint in ("and", "also", "plus", "&", "+"))
    is_a_ban = second.find(rf"^(?:{AGAINST}|do not) {SAYING} ") and not first.is_against
    is_unrelated = is_added and is_a_ban and not second.unquoted.has(f"{frames.FRAME_WORDS}|i|we|my|our")
    return bool(is_unrelated or (second.is_against and len(second.text.split()) > 2 and _as_pair(first.bare)))


def _has_own_limit(said: Said) -> bool:
    return said.has(r"otherwise|else|every\w+|normally|usually|default") or scoped(said, Scope())[1] != Scope()


def _checks(said: Said) -> list[Check]:
    if checks := _as_pair(said):
        return checks
    whole = _alone(named.respelt(said))
    if checks := _side_by_side(said, whole) or whole:
        return checks
    # As in "Punctuation: no dashes".
    label = said.find(r"^[\w&/ -]{1,30}: (?=\S)")
    if checks := _checks(said.less(label).bare) if label else []:
        return checks
    bans = [check for ban in loose.bans(said) for check in _alone(named.respelt(ban))]
    return bans or letters.respelling(said) or phrases.brought_up(said)


def _side_by_side(said: Said, whole: list[Check]) -> list[Check]:
    """Of rules with only a joint between them, or a rule and a remark, if that finds what the whole does not."""
    pieces = [piece.bare for piece in said.split(_JOINTS)]
    found: list[Check] = []
    is_banning = False
    for piece in pieces if 1 < len(pieces) <= _MOST_PARTS else ():
        pair = _as_pair(piece)
        # In "no emoji and contractions", the ban goes on.
        stands_alone = not is_banning or piece.is_against or piece.has(r"spelling|english|max|sign")
        checks = pair or (_alone(named.respelt(piece)) if stands_alone else [])
        if not checks and not piece.find(_REMARK):
            return []
        found += [check for check in checks if all(check.topic != other.topic for other in found)]
        is_banning = piece.is_against and not pair
    return found if set(found) - set(whole) else []


def _turned_round(said: Said, scope: Scope) -> tuple[Said, Scope]:
    """ "Only apologise for complaints" bans apologies everywhere else."""
    if (
        not (len(set(scope.when)) == 1 or scope.untold)
        or said.is_against
        or not named.unwanted(said)
        or said.has("spelling|english")
    ):
        return said, scope
    return Said(f"never {said.without(r'^only ').text}"), replace(
        scope, when=tuple(replace(c, negated=not c.negated) for c in scope.when)
    )


def _as_pair(said: Said) -> list[Check]:
    if checks := named.contractions_by_example(said):
        return checks
    is_one_frame = not (said.is_against or said.find(r"[>→➡]")) and frames.read(said, None)
    for new, old in () if is_one_frame else phrases.pairs(said):
        if checks := frames.read(new, old) or named.mark_for_dashes(new, old):
            return checks
        if said.find(r"\d") and (checks := figures.read(said)):
            return checks
        wanted, unwanted = named.wanted(new) or named.wanted(said), named.unwanted(old)
        if wanted and (wanted == unwanted or not unwanted) and not new.quotes:
            return wanted + (phrases.banned(old) if old.is_against and not unwanted else [])
        if checks := phrases.swapped(new, old):
            return checks
    return []


def _alone(said: Said) -> list[Check]:
    if checks := phrases.copied(said) or letters.read(said) or figures.read(said):
        return checks + (named.unwanted(said) if said.is_against and checks[0].name == "length" else [])
    if said.find(_ONCE) and (cuts := [each for each in named.unwanted(said) if isinstance(each, Cut)]):
        return [replace(cut, keep="first") for cut in cuts]
    if not said.is_against:
        asked_for = frames.read(said, None) or named.wanted(said) or phrases.added(said)
        return asked_for or named.grumbled_at(said)
    said = said.from_its_ban
    if checks := frames.read(None, said) or phrases.off_limits(said):
        return checks
    words = phrases.banned(said)
    # Words that follow "say" are meant as they stand, even where one is also the name of something.
    names = [] if words and said.target.find(r"^say\b") else named.unwanted(said.target) or named.unwanted(said)
    return list(dict.fromkeys(names + words)) or phrases.unmentionable(said) or phrases.bare_words(said)


def _definitions(check: Check, scope: Scope, domain: str) -> Iterator[Definition]:
    if scope.untold and not check.is_flag:
        if not isinstance(check, Cut):
            return
        check = Flagged(what=check.kind)
    if scope.field != CONTENT:
        check = replace(check, field=scope.field)
    for when in (scope.when, *((*scope.when[:-1], other) for other in scope.others)):
        definition = Definition(scope.domain or domain, check.as_check(), tuple(dict.fromkeys(when)))
        try:
            describe.validate(definition)
        except ValueError:
            continue
        yield definition
