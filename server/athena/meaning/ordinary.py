"""The words that are surely no names."""

from __future__ import annotations

import re
from functools import cache
from itertools import pairwise

from athena.meaning.classifier import stock
from athena.text.grammar import FUNCTION_WORDS
from athena.text.lexicon import ANY_COMMON_WORD, CLOSINGS, OPENERS, words_in

FRAME_WORDS = words_in(" ".join(OPENERS | CLOSINGS))
_GERMAN_ARTICLES = words_in("der die das den dem ein eine einen ihr ihre ihren unser unsere")


@cache
def ordinary_words() -> frozenset[str]:
    """Those that Athena's stock of sentences has in lower case, or in German after an article."""
    lines = [re.findall(r"[\w'’]+", re.sub(r"\S*[@/]\S*", "", line.replace("’", "'"))) for line, _ in stock()]
    small = {word for words in lines for word in words if word.islower()}
    nouns = {word.lower() for words in lines for left, word in pairwise(words) if left.lower() in _GERMAN_ARTICLES}
    return frozenset(small | nouns | ANY_COMMON_WORD | FUNCTION_WORDS | FRAME_WORDS)
