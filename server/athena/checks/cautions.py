"""Why a fix needs a look of its own, in the words that the card shows. A fix with a caution is `sensitive`."""

from __future__ import annotations

from athena.text.tokens import Text
from athena.text.weight import Weight, weights

MAY_SAY_MORE = "These words may tell the reader something that they need."
ASKS_OR_TELLS = "This sentence may also bring news, or ask for something."
UNLIKE_YOUR_CUTS = "These words are not much like those that you have cut before."
HOLDS_UP_THE_NEXT = "What comes next may not make sense without it."
SOUNDS_SURER = "Without this, the sentence sounds more certain."
CHANGES_MEANING = "This may change what the sentence says."
OTHER_SENSE = "The word may mean something else here, or be part of a name."
ADDS_A_LINE = "Check that this line is true of this mail."

_NAMES: dict[Weight, str] = {
    "date": "a date",
    "figure": "a number",
    "link": "a link or an address",
    "request": "a question or a request",
    "negation": "a negative word",
}
_QUOTED = ("date", "figure", "negation")


def of_losing(text: Text, first: int, stop: int, *among: Weight) -> str:
    """Names the first thing that a reader would miss in these tokens, of those listed or of any."""
    lost = weights(text, first, stop)
    for weight in (each for each in among or _NAMES if each in lost):
        words = (
            text.word(at) for at in range(first, stop) if weight in _QUOTED and weight in weights(text, at, at + 1)
        )
        return f"This takes out {_NAMES[weight]}" + next((f": “{word}”." for word in words), ".")
    return ""


def of_quoting(text: Text, first: int, stop: int) -> str:
    is_quoted = stop > first and (text.is_quoted(first) or text.is_quoted(stop - 1))
    return "These words are part of a quotation." * is_quoted
