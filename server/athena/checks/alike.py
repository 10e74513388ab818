"""Whether two wordings are the same line, and what the person wrote in a sentence's place."""

from __future__ import annotations

from functools import lru_cache

from rapidfuzz.distance import Indel

from athena.checks.draft import Revision
from athena.checks.values import CONTENT
from athena.meaning.current import table
from athena.meaning.sentences import Sentences, as_one
from athena.meaning.table import Vectors
from athena.text.grammar import FUNCTION_WORDS
from athena.text.language import language_of
from athena.text.lexicon import ANY_COMMON_WORD, DATE_WORDS, words_in
from athena.text.patterns import SLOT
from athena.text.tokens import Text, is_word
from athena.text.weight import weights

_ALIKE, _SURELY_ALIKE = 0.55, 0.7
_NEARLY = 0.75
_BEFORE_ANY_CAPITAL = words_in('. : " “ ¿ ¡ - •')
_BEFORE_A_GERMAN_NAME = words_in("bei herr herrn frau")
_NO_NAMES = ANY_COMMON_WORD | DATE_WORDS | words_in("i march may ihnen fragen rückfragen bedarf interesse problemen")


@lru_cache(maxsize=256)
def _read(wording: str, _table: str) -> tuple[Vectors, set[str], set[str]]:
    line = as_one(SLOT.sub("", wording))
    return line.vectors[0], particulars(line, 0), _telling_words(line, 0)


def says_the_same(wording: str, sentences: Sentences, number: int, *, surely: bool = False) -> bool:
    """Vectors are blind to figures, dates, negations and names, so those must agree. One link makes lines the same."""
    vector, own, words = _read(wording, table().name)
    if not any("/" in key[1:] for key in own):
        if float(vector @ sentences.vectors[number]) < (_SURELY_ALIKE if surely else _ALIKE):
            return False
        others = _telling_words(sentences, number)
        if 3 * len(words & others) < max(min(len(words), len(others)), len(words | others) / 2, 1):
            return False
    keys = sentences.text.keys[slice(*sentences.spans[number])]
    return own == particulars(sentences, number) and names_in(wording).issubset(keys)


def is_nearly(one: str, other: str) -> bool:
    """Whether two lines differ in few words, if at all, as with another figure or address."""
    return Indel.normalized_similarity(one.lower().split(), other.lower().split()) >= _NEARLY


@lru_cache(maxsize=256)
def names_in(wording: str) -> frozenset[str]:
    """In lower case. A line that names a person or a firm is no wording of one that names another."""
    text = Text(SLOT.sub("_", wording))
    capitals = [
        i
        for i in range(1, len(text))
        if text.word(i).istitle() and text.keys[i - 1] not in _BEFORE_ANY_CAPITAL and not text.opens_sentence(i)
    ]
    if capitals and language_of(wording) == "de":
        capitals = [index for index in capitals if text.keys[index - 1] in _BEFORE_A_GERMAN_NAME]
    return frozenset(text.keys[index] for index in capitals if text.keys[index].partition("'")[0] not in _NO_NAMES)


def _telling_words(sentences: Sentences, number: int) -> set[str]:
    """By their first letters, which their inflections share. Short common words make any two vectors alike."""
    keys = sentences.text.keys[slice(*sentences.spans[number])]
    return {key[:5] for key in keys if is_word(key) and key not in FUNCTION_WORDS and key not in ANY_COMMON_WORD}


def particulars(sentences: Sentences, number: int) -> set[str]:
    text, (first, stop) = sentences.text, sentences.spans[number]
    indexes = range(first, stop)
    keys = {text.keys[i] for i in indexes if i in text.protected or text.keys[i][0].isdecimal()}
    return keys | DATE_WORDS.intersection(text.keys[first:stop]) | (weights(text, first, stop) & {"negation"})


def new_sentences(revision: Revision) -> list[int]:
    """The numbers of the sentences of what was sent that have no like in the draft."""
    passages, count = revision.alignment(CONTENT).passages, len(revision.after.sentences)
    return [number for passage in passages if not passage.edited for number in passage.new if number < count]


def successors(revision: Revision, number: int) -> list[int]:
    """The sentences that stand where one of the draft did, if little of it is left."""
    alignment, (first, stop) = revision.alignment(CONTENT), revision.before.sentences.spans[number]
    passage = alignment.passage_at(first)
    if passage is None or passage.expected == len(passage.new) or 3 * alignment.lost(first, stop) < stop - first:
        return []
    return [new for new in passage.new[:4] if new < len(revision.after.sentences)]


def made_particular(revision: Revision, number: int) -> int | None:
    """The sentence that says what one of the draft said, but with a figure or a date that the draft lacks."""
    draft, sent = revision.before, revision.after.sentences
    for new in successors(revision, number):
        added = particulars(sent, new) - {"negation"} - set(draft.text(CONTENT).keys)
        if any(key[0].isdecimal() or key in DATE_WORDS for key in added):
            return new
    return None
