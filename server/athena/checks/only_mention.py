"""Whether a courtesy is the only place where a mail says what it is about: "Sorry that your emails keep bouncing"."""

from __future__ import annotations

from collections import Counter
from functools import cache

from athena.checks.draft import SUBJECT, Draft
from athena.checks.values import CONTENT
from athena.meaning.kinds import sentence_kind
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import ANY_COMMON_WORD, words_in
from athena.text.tokens import keys_of

_OPENING_WITH_A_SUBJECT = words_in("thanks apology empathy valued_customer")
_STEM_LETTERS, _TIMES_IF_STOCK, _WORDS_OF_A_SUBJECT = 5, 2, 2


def is_the_only_mention(draft: Draft, number: int, kind: str) -> bool:
    """Of a name, or of a subject before any news. Its words are neither usual for the kind nor found elsewhere."""
    sentences, text = draft.sentences, draft.text(CONTENT)
    opens = kind in _OPENING_WITH_A_SUBJECT and "" not in sentences.kinds[:number]
    if not (draft.is_english and (opens or kind == "closing_offer")):
        return False
    first, stop = sentences.spans[number]
    others = (*text.keys[:first], *text.keys[stop:], *draft.variable_words, *keys_of(draft.value(SUBJECT)[:200]))
    known = _stock_stems(kind) | {key[:_STEM_LETTERS] for key in others}
    own = [
        at for at in range(first + 1, stop) if _is_telling(text.keys[at]) and text.keys[at][:_STEM_LETTERS] not in known
    ]
    return any(text.word(at).istitle() for at in own) or (opens and len(own) >= _WORDS_OF_A_SUBJECT)


def _is_telling(key: str) -> bool:
    return key.isalpha() and key not in FUNCTION_WORDS and key not in ANY_COMMON_WORD


@cache
def _stock_stems(kind: str) -> frozenset[str]:
    words = keys_of(" ".join(sentence_kind(kind).sentences("examples")))
    return frozenset(
        stem for stem, count in Counter(w[:_STEM_LETTERS] for w in words).items() if count >= _TIMES_IF_STOCK
    )
