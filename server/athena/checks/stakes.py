"""Whether a sentence that reads as filler does more: brings news, asks for something, or holds up the next one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from athena.meaning.kinds import sentence_kind
from athena.meaning.sentences import Sentences, Span
from athena.text.grammar import AUXILIARIES, CLAUSE_OPENERS
from athena.text.lexicon import words_in
from athena.text.tokens import Text, needle_of

_LIKELY_NEWS, _SHORTEST_CLAUSE = 0.3, 3
_PAUSES, _LINKS = words_in(", : ; — –"), words_in("and but so which")
_LINKS_ABROAD = words_in(", und aber et mais y pero")
_OPENERS_ABROAD = words_in("ich wir habe haben möchte möchten werde werden je j'ai nous vous que ya he hemos te le voy")
_OF_DEEDS = words_in("promise_of_date promise_of_money attachment_notice")
_SUBORDINATING = words_in("as once")
_OF_A_CONDITION = words_in("if should whenever when falls sollten wenn bei si pour para")
_DOES_MORE = re.compile(
    r" (?:(?:and|but) (?:(?:i|we) )?(?:have|had|will|would|can|that|wanted|apologi[sz]e|(?:am|are) (?!looking)\w+ing)"
    r"|;|otherwise|hesitate to send|à (?:m'|nous )(?:envoyer|retourner)|en enviar\w*|y a la espera del?"
    r"|(?:sorry|thrilled|excited|delighted|pleased|happy|glad) to"
    r" (?:tell|say|inform|report|let|share that|announce|offer|invite|confirm|accept|extend"
    r"|refund|send|replace|waive|cancel|credit|arrange|issue|set up)"
    r"|apologi[sz]e that|accept (?:this|an?|the)|, (?:please )?contact (?!me |us )\w+"
    r"|(?:if|or) (?:you'd like|(?:you )?would like|you want) (?:me |us )?to"
    r" (?!know|learn|hear|discuss|chat|talk|explore)\w+"
    r"|know (?:if|whether) (?:that|this|it) (?:works|suits)|objections?"
    r"|in advance for (?!your )\w+|for keeping (?:this|it|that)|(?:is|are|remains?)(?: still)? outstanding"
    r"|works? (?:for \w+ )?now|, yes|sounds like an? \w+ (?:problem|issue|bug|fault|error)"
    r"|forward to (?:receiving|your (?:confirmation|payment|signature))) "
    r"|^ (?:i|we)(?:'ll| will) .* and "
)
_CONDITION = re.compile(r" (?:if|should|falls|wenn|sollten?|si) ")
_ANY_NEED = re.compile(
    r"[ '](?:question|quer|anything|something|else|further|more|other|help|assist|support|guidance|advice|hand|clari"
    r"|unclear|unsure|expla|info|detail|concern|doubt|trouble|issue|problem|snag|stuck|difficult|use|service|needed"
    r"|need (?:me|us)|chat|talk|discuss|(?:rück)?frage|etwas|(?:be)?hilf|helf|unterstütz|unklar|weiter|anliegen"
    r"|aide|besoin \W|nécessaire|précision|renseign|autre|quoi|quelque|moindre|davantage|utile"
    r"|duda|pregunta|consulta|algo|ayud|cualquier|aclara|más|útil)"
)
"""An offer whose condition names none of these is for one case, such as an allergy or pain that gets worse."""
_OFFER = re.compile(r" (?:please |just |do )?(?:let (?:me|us) know|feel free|reach out|don't hesitate|get in touch) ")
_OF_GOOD_WISHES = words_in("opening_pleasantry closing_wish empathy apology")
_OF_THEIR_LIFE = re.compile(
    r" (?:your (?:\w+ )?(?:father|mother|dad|mum|mom|wife|husband|son|daughter|baby|loss|surgery|operation|recovery"
    r"|accident|wedding)|funeral|hospital|condolences|feeling better|beileid|condoléances|pésame) "
)
"""Leaving such a wish out would be noticed."""
_ALTERNATIVES = (" if not , ", " if so , ", " otherwise ")
_CONTRAST = re.compile(
    r" (?:but|that being said|(?:however|that said|still|even so|nevertheless) ,|dennoch|trotzdem|deshalb|daher"
    r"|cependant|toutefois|néanmoins|c'est pourquoi|sin embargo|no obstante|por eso) "
)
_NAMES_A_THING = re.compile(r" (?:the|your|our|this|a|an) (?!patience|time|understanding|message|note|email|e-mail)\w")
_EMPTY_IT = (
    r"(?:is |was |has been |been |would be )?(?:\S+ ){0,2}(?:great|lovely|good|nice|wonderful|pleasure|sounds|seems)"
)
_POINTS_BACK = re.compile(rf"(?: \S+){{0,3}}? (?:(?:it|it's) (?!{_EMPTY_IT})|(?:they|them) )| that(?:'s| is) why ")


def is_at_stake(sentences: Sentences, number: int) -> bool:
    kind = sentences.kinds[number]
    is_like_news = bool(kind) and sentence_kind(kind).is_like_news
    return is_like_news or does_more(sentences, number) or _is_leaned_on(sentences, number)


def does_more(sentences: Sentences, number: int) -> bool:
    text, span, kind = sentences.text, sentences.spans[number], sentences.kinds[number]
    said = needle_of(text.keys[slice(*span)])
    if _DOES_MORE.search(said) or (kind in _OF_GOOD_WISHES and _OF_THEIR_LIFE.search(said)):
        return True
    if kind == "closing_offer" and _CONDITION.search(said) and not _ANY_NEED.search(said):
        return True
    others = Sentences(text, [*_later_clauses(text, *span), *_clause_before_an_offer(text, *span)])
    return bool(others) and (max(others.news) >= _LIKELY_NEWS or not _OF_DEEDS.isdisjoint(set(others.kinds) - {kind}))


def _clause_before_an_offer(text: Text, first: int, stop: int) -> Iterator[Span]:
    """As in "The contract is attached, so let me know if you have questions"."""
    for index in range(first + _SHORTEST_CLAUSE + 1, stop) if text.keys[first] not in _OF_A_CONDITION else ():
        if text.keys[index] in _LINKS and _OFFER.match(needle_of(text.keys[index + 1 : index + 5])):
            yield first, index - (text.keys[index - 1] in _PAUSES)


def _later_clauses(text: Text, first: int, stop: int) -> Iterator[Span]:
    """As in "Sorry, the price was wrong". What follows a condition, as in "If it sticks, I can help", is no news."""
    keys = text.keys
    for index in range(first + 1, stop - _SHORTEST_CLAUSE) if keys[first] not in _OF_A_CONDITION | AUXILIARIES else ():
        has_a_subject = keys[index + 1] in CLAUSE_OPENERS | AUXILIARIES
        is_linked = keys[index] in _LINKS and keys[index - 1] in _PAUSES
        is_hung_on = keys[index] in _SUBORDINATING and keys[index + 1] in ("we", "i", "your")
        is_abroad = keys[index] in _LINKS_ABROAD and keys[index + 1] in _OPENERS_ABROAD
        if (has_a_subject and (keys[index] in _PAUSES or is_linked)) or is_hung_on or is_abroad:
            yield index + 1, stop


def _is_leaned_on(sentences: Sentences, number: int) -> bool:
    """By the next sentence: "Sorry for the outage. It was a bad cable", or "That said, …" with nothing said."""
    if number + 1 >= len(sentences):
        return False
    own, following = (needle_of(sentences.text.keys[slice(*span)]) for span in sentences.spans[number : number + 2])
    if following.startswith(_ALTERNATIVES) or (_POINTS_BACK.match(following) and _NAMES_A_THING.search(own)):
        return True
    return number == 0 and bool(_CONTRAST.match(following)) and not sentences.kinds[number + 1]
