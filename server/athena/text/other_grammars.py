"""The little German, French and Spanish grammar that keeps a change from breaking a sentence."""

from __future__ import annotations

import re
from collections.abc import Sequence

from athena.text.german_clauses import main_clause
from athena.text.lexicon import words_in
from athena.text.splice import Splice, capitalised, removal
from athena.text.tokens import Text

_CLASHES = {
    "fr": re.compile(r"(?:\w*que|[cdjlmnst]e|[lmst]a|du|au|nouveau|beau) [aeiouhàâéèê]|si ils?$|(?:de|à) les? "),
    "es": re.compile(r"y h?i|o h?o|e (?!h?i)|u (?!h?o)|(?:de|a) el\b"),
}
_BEFORE_A_GERMAN_CLAUSE = words_in(", ; – — und aber doch denn")
_GERMAN_VERB = re.compile(r"\w{2,}(?:e|e[lr]?n|t)|bin|sind|kann|muss|will|darf|soll|war|mag|wird|gab|kam|ging|lag|weiß")
_NO_GERMAN_VERBS = words_in(
    "die den eine einen keine keinen meine meinen unsere unseren ihre ihren ihnen diese diesen alle allen mit seit ohne"
    " nicht erst jetzt heute morgen gerne bitte gegen wegen zwischen neben"
)
_GERMAN_DETERMINER = re.compile(r"d(?:er|ie|as|e[nms])|(?:unser|ihr|[mdsk]?ein|dies)(?:e[nmrs]?)?")
_GERMAN_SUBJECTS = words_in("ich du er sie es wir man")
_GERMAN_NON_NOUNS = (_NO_GERMAN_VERBS | _GERMAN_SUBJECTS) - words_in("sie ihre ihren ihnen") | words_in(
    "der das dem ein einem mein unser dieser dieses nach in im am an ab auf aus bei beim für zu zum zur von vom vor bis"
    " über um wie was wenn da dass damit weil sobald falls so ja nein leider hier anbei gern dazu dafür dann aktuell"
    " vielen herzlichen besten danke mir uns währenddessen inzwischen seit kurz gerade nun heute gestern schön"
)
_FORMS_OF_ADDRESS = {
    "de": (words_in("sie ihnen ihr ihre ihren ihrem ihrer"), words_in("du dir dich dein deine deinen deinem deiner")),
    "es": (words_in("usted le les su sus suyo suya"), words_in("tú ti te tu tus tuyo tuya")),
    "fr": (words_in("vous votre vos"), words_in("tu te toi ton ta tes")),
}
_PREPOSITIONS = words_in(
    "am an auf bei für im in mit um vom von zum zur à au avec chez dans de du pour sur con del en para por met op van"
)
_SPANISH_DETERMINERS = words_in("el la los las un una unos unas del al este esta estos estas ese esa esos esas")


def goes_on_from_a_greeting(word: str) -> bool:
    """Whether a word that opens a German sentence is written small after "Hallo Frau Roth,"."""
    return word.istitle() and word.lower() in _GERMAN_NON_NOUNS


def jars_with_its_lead(language: str, text: Text, first: int, stop: int, new: str) -> bool:
    """As in Spanish "los mesas" for "escritorios", or French "ce article" for "produit"."""
    lead, old, new = text.key(first - 1), text.keys[first], new.lower()
    if new and clash(language, lead, new) and not clash(language, lead, old):
        return True
    endings = {word.removesuffix("s")[-1:] for word in (old, new)}
    return language == "es" and stop == first + 1 and endings == {"o", "a"} and lead in _SPANISH_DETERMINERS


def nothing_agrees(text: Text, first: int, stop: int) -> bool:
    """Whether a noun is plainly no subject, and has no adjective or relative clause after it."""
    low, high = text.sentence_around(first)
    is_followed = stop < text.without_stop(low, high) and text.keys[stop] not in _PREPOSITIONS
    return first - low > 1 and not is_followed


def changes_address(language: str, old: Sequence[str], new: Sequence[str]) -> bool:
    """Whether a word or two would turn "usted" into "tú", or the other way, and leave the verbs as they are."""
    formal, familiar = _FORMS_OF_ADDRESS.get(language, (frozenset(), frozenset()))
    sides = ((formal, familiar), (familiar, formal))
    return len(old) <= 2 and any(not one.isdisjoint(old) and not other.isdisjoint(new) for one, other in sides)


def removal_in(language: str, text: Text, first: int, stop: int) -> Splice | None:
    """None where the words that stay would have to change too."""
    if language == "de":
        return _german_removal(text, first, stop)
    return None if _words_clash(text, first, stop, language) else removal(text, first, stop)


def _german_removal(text: Text, first: int, stop: int) -> Splice | None:
    if text.key(stop) == "," and _GERMAN_DETERMINER.fullmatch(text.key(first - 1)):
        stop += 1  # As in "unsere [innovative,] schnelle Lösung".
    """The verb stays second, as in "Leider habe ich" and "Ich habe". None if its subject is not plain to see."""
    if text.keys[stop - 1] == "dass":
        return without_dass(text, first, stop)
    if not _leads_a_verb(text, first, stop):
        return removal(text, first, stop)
    if text.key(stop + 1) not in _GERMAN_SUBJECTS or text.key(stop + 2) in _GERMAN_SUBJECTS - {"es", "sie"}:
        return None
    subject = capitalised(text.word(stop + 1)) if text.word(first)[0].isupper() else text.word(stop + 1)
    return Splice(text.starts[first], text.ends[stop + 1], f"{subject} {text.word(stop)}")


def without_dass(text: Text, first: int, stop: int, label: str = "") -> Splice | None:
    """Takes out the words that open a sentence up to its "dass", or puts a label such as "Wichtig:" for them."""
    if not text.opens_sentence(first) or stop == len(text) or not (clause := main_clause(text, stop)):
        return None
    end, words = clause
    words = capitalised(words) if label or text.word(first)[0].isupper() else words
    return Splice(text.starts[first], text.ends[end - 1], f"{capitalised(label)} {words}".lstrip())


def _leads_a_verb(text: Text, first: int, stop: int) -> bool:
    """In German, whether some words are all that stands before a verb, which without them would open a question."""
    is_first = text.opens_sentence(first) or text.key(first - 1) in _BEFORE_A_GERMAN_CLAUSE
    verb = text.word(stop) if stop < text.sentence_around(first)[1] else ""
    is_verb = verb.islower() and verb not in _NO_GERMAN_VERBS and _GERMAN_VERB.fullmatch(verb) is not None
    return is_first and is_verb and text.keys[stop - 1] not in ("bitte", ",", ":")


def _words_clash(text: Text, first: int, stop: int, language: str) -> bool:
    """Whether a cut would bring together two words that French or Spanish writes otherwise, as "que il" or "y hizo"."""
    left, right = (text.key(at + step * (text.key(at) == ",")) for at, step in ((first - 1, -1), (stop, 1)))
    return clash(language, left, right)


def clash(language: str, left: str, right: str) -> bool:
    return language in _CLASHES and _CLASHES[language].match(f"{left} {right}") is not None
