"""Whether a sentence that reads as filler does more: brings news, asks for something, or holds up the next one."""

from __future__ import annotations

import re
from collections.abc import Iterator

from athena.checks import cautions
from athena.checks.draft import Draft
from athena.checks.only_mention import is_the_only_mention
from athena.meaning.kinds import sentence_kind
from athena.meaning.sentences import Sentences, Span
from athena.text.grammar import AUXILIARIES, CLAUSE_OPENERS
from athena.text.lexicon import words_in
from athena.text.pointing_back import contrasts, points_back
from athena.text.tokens import Text, needle_of
from athena.text.weight import weights

_LIKELY_NEWS, _SHORTEST_CLAUSE = 0.3, 3
_SURE_CUT = 0.6
"""Below this score, a sentence of no kind may be foreseen by its place alone, and one in ten is kept."""
_TELLING = words_in("know note noting mention mentioning you remember mind aware advised say confirm")
_PAUSES, _LINKS = words_in(", : ; — –"), words_in("and but so which")
_LINKS_ABROAD = words_in(", und aber et mais y pero")
_OPENERS_ABROAD = words_in("ich wir habe haben möchte möchten werde werden je j'ai nous vous que ya he hemos te le voy")
OF_DEEDS = words_in("promise_of_date promise_of_money attachment_notice")
_SUBORDINATING = words_in("as once")
_OF_A_CONDITION = words_in("if should whenever when falls sollten wenn bei si pour para")
_DOES_MORE = re.compile(
    r" (?:(?:and|but) (?:(?:i|we) )?(?:have|had|would|can|that|wanted|apologi[sz]e|(?:am|are) (?!looking)\w+ing)"
    r"|(?:and|but) (?:(?:i|we|it|you|they)(?:'ll| will)|will)(?! be (?:\w+ )?(?:happy|glad) to (?:help|assist))"
    r"|(?:and|but) (?:i|we)'ve|regret to"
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
    r"| (?:agree(?:d|ing) to|describ(?:ed|ing)|explain(?:ed|ing) that|at risk|although) |^ (?:yes|ja|oui|sí) , "
    r"|^ (?:i|we)(?:'ll| will) .* and "
)
_LABELS_SOMETHING = re.compile(r" : (?:\*+ )?\w")
_CONDITION = re.compile(r" (?:if|should|falls|wenn|sollten?|si) ")
_ANY_NEED = re.compile(
    r"[ '](?:question|quer|anything|something|else|further|more|other|help|assist|support|guidance|advice|hand|clari"
    r"|unclear|unsure|expla|info|detail|concern|doubt|trouble|issue|problem|snag|stuck|difficult|use|service|needed"
    r"|need (?:me|us)|chat|talk|discuss|(?:rück)?frage|etwas|(?:be)?hilf|helf|unterstütz|unklar|weiter|anliegen"
    r"|aide|besoin \W|nécessaire|précision|renseign|autre|quoi|quelque|moindre|davantage|utile"
    r"|duda|pregunta|consulta|algo|ayud|cualquier|aclara|más|útil)"
)
"""An offer whose condition names none of these is for one case, such as an allergy or pain that gets worse."""
_SOMEONE_ELSE = re.compile(
    r"\b(?:Herrn?|Frau|Mr|Mrs|Ms|Dr|Mme|Madame|Monsieur|Sra?|[Ss]eñora?|colleague|Kolleg\w+|collègue|compañer[oa]"
    r"|ask|call|contact|email|out to|touch with)\.? [A-ZÀ-Ý][a-zà-ÿ]"
)
_OFFER = re.compile(r" (?:please |just |do )?(?:let (?:me|us) know|feel free|reach out|don't hesitate|get in touch) ")
_OF_GOOD_WISHES = words_in("thanks opening_pleasantry closing_wish empathy apology")
_OF_THEIR_LIFE = re.compile(
    r" (?:your (?:\w+ )?(?:father|mother|dad|mum|mom|wife|husband|son|daughter|baby|loss|surgery|operation|recovery"
    r"|accident|wedding)|funeral|hospital|condolences|feeling better|beileid|condoléances|pésame) "
)
"""Leaving such a wish out would be noticed."""


def at_stake(draft: Draft, number: int) -> str:
    """The caution for cutting a sentence, if it needs one."""
    sentences, leaning = draft.sentences, draft.leanings[number]
    kind = sentences.kinds[number]
    if kind and sentence_kind(kind).is_like_news:
        return cautions.MAY_SAY_MORE
    if all(sentences.layout[number][:3]):
        return "This takes out a whole item of a list."
    if leaning.is_cut and leaning.score < _SURE_CUT and not kind:
        return cautions.UNLIKE_YOUR_CUTS
    if _holds_up_the_next(draft, number):
        return cautions.HOLDS_UP_THE_NEXT
    if _is_out_of_place(sentences, number, kind or leaning.kind):
        return cautions.MAY_SAY_MORE
    if _is_personal(sentences, number):
        return "This is about something personal, and would be missed."
    if does_more(sentences, number):
        return cautions.ASKS_OR_TELLS
    return "This names something that the rest of the mail does not." * is_the_only_mention(draft, number, kind)


def _is_out_of_place(sentences: Sentences, number: int, kind: str) -> bool:
    """An opening that follows news, or an offer of help with something that comes before any."""
    is_after_news = "" in sentences.kinds[:number]
    if kind == "opening_pleasantry":
        return is_after_news or any("\n" in sentences.text.gap(first) for first, _ in sentences.spans[2 : number + 1])
    names_its_matter = kind == "closing_offer" and "your" in sentences.text.keys[slice(*sentences.spans[number])]
    return names_its_matter and not is_after_news and "" in sentences.kinds[number:]


def _is_personal(sentences: Sentences, number: int) -> bool:
    words = sentences.text.keys[slice(*sentences.spans[number])]
    return sentences.kinds[number] in _OF_GOOD_WISHES and _OF_THEIR_LIFE.search(needle_of(words)) is not None


def does_more(sentences: Sentences, number: int) -> bool:
    text, span, kind = sentences.text, sentences.spans[number], sentences.kinds[number]
    said = needle_of(text.keys[slice(*span)])
    if _DOES_MORE.search(said) or _is_personal(sentences, number):
        return True
    if kind == "signpost" and _LABELS_SOMETHING.search(said):
        return True
    if kind == "closing_offer" and _CONDITION.search(said) and not _ANY_NEED.search(said):
        return True
    if kind == "closing_offer" and _SOMEONE_ELSE.search(sentences.quote(number)):
        return True
    if "" in Sentences(text, list(_what_is_told(text, *span))).kinds:
        return True
    others = Sentences(text, [*_later_clauses(text, *span), *_clause_before_an_offer(text, *span)])
    return bool(others) and (max(others.news) >= _LIKELY_NEWS or not OF_DEEDS.isdisjoint(set(others.kinds) - {kind}))


def _what_is_told(text: Text, first: int, stop: int) -> Iterator[Span]:
    """As in "I wanted to let you know that your quote is ready"."""
    for index in range(first + 1, stop - _SHORTEST_CLAUSE):
        if text.keys[index] == "that" and text.keys[index - 1] in _TELLING and text.keys[index + 1] in CLAUSE_OPENERS:
            yield index + 1, stop


def _clause_before_an_offer(text: Text, first: int, stop: int) -> Iterator[Span]:
    """As in "The contract is attached, so let me know if you have questions"."""
    for index in range(first + _SHORTEST_CLAUSE + 1, stop) if text.keys[first] not in _OF_A_CONDITION else ():
        if text.keys[index] in _LINKS and _OFFER.match(needle_of(text.keys[index + 1 : index + 5])):
            yield first, index - (text.keys[index - 1] in _PAUSES)


def _later_clauses(text: Text, first: int, stop: int) -> Iterator[Span]:
    """As in "Sorry, the price was wrong". What follows a condition, as in "If it sticks, I can help", is no news."""
    keys = text.keys
    for index in range(first + 1, stop - _SHORTEST_CLAUSE) if keys[first] not in _OF_A_CONDITION | AUXILIARIES else ():
        has_a_subject = keys[index + 1] in CLAUSE_OPENERS | AUXILIARIES or keys[index + 2] in AUXILIARIES
        is_linked = keys[index] in _LINKS and keys[index - 1] in _PAUSES
        is_hung_on = keys[index] in _SUBORDINATING and keys[index + 1] in ("we", "i", "your")
        is_relative = keys[index] == "which" and keys[index - 1] == "," and keys[index + 1].endswith("ed")
        is_abroad = keys[index] in _LINKS_ABROAD and keys[index + 1] in _OPENERS_ABROAD
        if (has_a_subject and (keys[index] in _PAUSES or is_linked)) or is_hung_on or is_relative or is_abroad:
            yield index + 1, stop


def _holds_up_the_next(draft: Draft, number: int) -> bool:
    sentences = draft.sentences
    if number + 1 >= len(sentences):
        return False
    text, own, following = sentences.text, *sentences.spans[number : number + 2]
    opens = all(each.is_cut for each in draft.leanings[:number])
    if points_back(text, own, *following) or contrasts(text, *following):
        is_cut_at_once = draft.leanings[number + 1].is_cut and not weights(text, *following)
        if not is_cut_at_once or at_stake(draft, number + 1):
            return True
    return not opens and _parts_two_sections(sentences, number)


def _parts_two_sections(sentences: Sentences, number: int) -> bool:
    """Without its heading or lead-in, what follows would read as more of what stands above."""
    (was_item, *_), (is_item, opens_line, closes_line, _), (will_be_item, *_) = sentences.layout[
        number - 1 : number + 2
    ]
    if not (opens_line and closes_line) or is_item:
        return False
    return was_item if will_be_item else sentences.quote(number).startswith("#")
