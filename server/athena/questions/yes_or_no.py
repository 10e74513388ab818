"""A typed answer that only says what a button does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from athena.model.probes import Option
from athena.plain.understanding import understand

_THEM = r"(?:it|this|that|these|those|them)"
_YES = re.compile(rf"(?:yes|yep|yeah|sure|ok|okay|always)(?: please)?(?:[,.!]|\Z)|.*\balways \w+ {_THEM}(?: out)?\W*\Z")
_NO = re.compile(rf"(?:no|nope|never)(?: thanks)?(?:[,.!]|\Z)|just (?:this )?once|(?:never|don't) do {_THEM}\W*\Z")
_QUALIFIED = re.compile(r"\b(?:but|only|unless|except|if|when|for|to|with|because|depends|sometimes|usually)\b")


def option_meant(text: str, options: Sequence[Option]) -> Option | None:
    said = text.strip().lower().replace("’", "'")
    ids: tuple[str, ...] = ("always", "yes") if _YES.match(said) else ("no", "once") if _NO.match(said) else ()
    if not ids or _QUALIFIED.search(said) or understand(text).definitions:
        return None
    if "yes" in ids and any(condition.negated for option in options for condition in option.when):
        ids = ("once",)  # The question was why a rule did not hold this time.
    # An option with a check of its own is one of several readings, which a yes does not choose among.
    return next((option for wanted in ids for option in options if option.id == wanted and not option.check), None)
