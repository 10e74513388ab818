"""What a draft says: the kinds of its sentences, and the common topics that they touch."""

from __future__ import annotations

from collections.abc import Collection
from typing import NamedTuple

from athena.meaning.kinds import kind_ids, sentence_kind
from athena.meaning.sentences import Sentences
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import DATE_WORDS, words_in
from athena.text.tokens import Text

NAMED_CUSTOMER = "named_customer"
_NOTHING = frozenset[str]()


class _Topic(NamedTuple):
    """One sentence must have one of the `words`, one of `beside` if there are any, and none of `unless`."""

    wording: str
    words: frozenset[str]
    beside: frozenset[str] = _NOTHING
    unless: frozenset[str] = _NOTHING


_CALLS = words_in(
    "call chat zoom phone talk speak conversation connect demo walkthrough sync catch minutes"
    " anruf telefonat telefonieren gespräch videocall rückruf austausch minuten"
    " appel appeler échange échanger visio discuter llamada videollamada hablar charla charlar conversar minutos"
)
_MEETINGS = words_in(
    "meet meeting coffee lunch appointment visit interview onsite session workshop viewing tour consultation"
    " termin treffen besuch besichtigung rendez rencontre rencontrer réunion visite entretien reunión cita visita"
    " reunirnos vernos entrevista"
)
_PROPOSING = words_in(
    "? schedule arrange book set propose suggest open free available availability let's shall love like happy glad"
    " hop jump grab find keen welcome worth vereinbaren vorschlagen schlage passt gern gerne lassen"
    " propose proposer convenir planifier organiser disponible disponibles propongo agendar programar concertar"
    " gustaría encantaría"
)
_LOOKING_BACK = words_in(
    "thanks thank enjoyed yesterday yesterday's was were discussed mentioned danke dank gestern gestrige merci hier"
    " gracias ayer"
)
_CUSTOMERS = words_in(
    "customer customers client clients companies teams firms businesses helped uses use used switched chose"
    " kunde kunden kundin unternehmen nutzt nutzen entreprises utilise utilisent cliente clientes empresas usa utiliza"
)
_OF_SUCCESS = words_in(
    "uses switched chose adopted relies trusts trusted saved reduced trimmed halved doubled tripled slashed boosted cut"
)
_TOPICS = {
    "call": _Topic("proposes a call", _CALLS, _PROPOSING, _LOOKING_BACK),
    "meeting": _Topic("proposes a call or meeting", _CALLS | _MEETINGS, _PROPOSING, _LOOKING_BACK),
    "price": _Topic(
        "names a price",
        words_in("$ € £ ¥ ₹ 円 usd eur gbp chf aud cad sek nok dkk pln dollars euro euros euroa pounds kr zł dólares"),
    ),
    "attachment": _Topic(
        "mentions an attachment",
        words_in(
            "attached attaching attachment attachments enclosed enclosing anbei anhang angehängt beigefügt beiliegend"
            " joint jointe joints jointes joins adjunto adjunta adjuntos adjuntas adjuntamos"
        ),
    ),
    "question": _Topic("asks a question", words_in("? ？ ؟")),
    "date": _Topic("names a day or month", DATE_WORDS),
    "bad_news": _Topic(
        "gives bad news",
        words_in(
            "unfortunately regret regrettably sadly unable afraid decline declined rejected unsuccessful leider"
            " bedauerlicherweise abgelehnt malheureusement regrettons lamentablemente desafortunadamente"
        ),
    ),
    "payment": _Topic(
        "is about an invoice or payment",
        words_in(
            "invoice invoices invoiced payment payments overdue unpaid billing billed rechnung rechnungen zahlung"
            " mahnung facture factures paiement factura facturas pago pagos"
        ),
    ),
    "apology": _Topic(
        "apologises",
        words_in(
            "sorry apologize apologise apologies apology entschuldigen entschuldigung entschuldige désolé désolée"
            " excuses excuser disculpas disculpe disculpen"
        ),
        unless=words_in("hear learn loss no"),
    ),
    "congratulations": _Topic(
        "congratulates",
        words_in("congratulations congrats congratulate glückwunsch gratuliere félicitations enhorabuena felicidades"),
    ),
    "contract": _Topic(
        "is about a contract",
        words_in("contract contracts agreement nda msa renewal vertrag vertrags vertrages contrat contrato"),
    ),
}
_WORDINGS = {
    **{name: topic.wording for name, topic in _TOPICS.items()},
    "link": "has a link",
    NAMED_CUSTOMER: "names another customer",
    "thanks": "says thank you",
}
_IMPLIED = {"vague_ask_for_time": "meeting", "attachment_notice": "attachment"}
_NO_NAMES = DATE_WORDS | words_in("i i'm i'd i'll i've may march nobody everybody everyone someone")


def sayable() -> list[str]:
    return sorted({*_WORDINGS, *kind_ids()})


def is_topic(name: str) -> bool:
    """As against the kinds of sentence, most of which are filler and seldom anyone's reason."""
    return name in _WORDINGS


def saying(name: str) -> str:
    """The words that follow "when the draft"."""
    if name in _WORDINGS or name not in kind_ids():
        return _WORDINGS.get(name, f"says “{name}”")
    one = sentence_kind(name).one
    return f"has {'an' if one[0] in 'aeiou' else 'a'} {one}"


def said_in(sentences: Sentences, own_names: Collection[str], language: str) -> frozenset[str]:
    """`own_names` are the lower-case words of the names of the writer, the readers and their companies."""
    text, said = sentences.text, set(sentences.kinds) - {""}
    said.update([topic for kind, topic in _IMPLIED.items() if kind in said])
    for (first, stop), kind in zip(sentences.spans, sentences.kinds, strict=True):
        keys = set(text.keys[first:stop])
        said.update(name for name, topic in _TOPICS.items() if _touches(topic, keys))
        # German gives every noun a capital, so there it takes more than a capital to tell a name.
        of_customers = kind == "social_proof" or (language != "de" and not keys.isdisjoint(_CUSTOMERS | _OF_SUCCESS))
        # The capital that opens a sentence tells a name only before such a verb.
        is_led_by_one = text.key(first + 1) in _OF_SUCCESS and text.keys[first] not in FUNCTION_WORDS | _CUSTOMERS
        if of_customers and _has_other_name(text, first + (not is_led_by_one), stop, own_names):
            said.add(NAMED_CUSTOMER)
    if any("/" in text.keys[index] or text.keys[index].startswith("www.") for index in text.protected):
        said.add("link")
    return frozenset(said)


def _touches(topic: _Topic, keys: set[str]) -> bool:
    if keys.isdisjoint(topic.words) or not keys.isdisjoint(topic.unless):
        return False
    return not topic.beside or not keys.isdisjoint(topic.beside)


def _has_other_name(text: Text, first: int, stop: int, own_names: Collection[str]) -> bool:
    own = " ".join(own_names)
    return any(
        (text.word(index).istitle() or (text.word(index).isupper() and text.key(index + 1) in _OF_SUCCESS))
        and text.keys[index] not in _NO_NAMES
        and text.keys[index].partition("'")[0] not in own
        for index in range(first, stop)
    )
