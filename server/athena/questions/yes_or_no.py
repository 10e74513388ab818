"""A typed answer that only says what a button does."""

from __future__ import annotations

import re
from collections.abc import Sequence

from athena.model.probes import Option
from athena.plain.understanding import understand

_THEM = r"(?:it|this|that|these|those|them)"
_OF_THIS_EDIT = re.compile(rf"\b(?:always \w+|(?:never|don't) (?:say|write|use)) {_THEM}(?: out| again)?\W*\Z")
_YES = re.compile(r"(?:yes|yep|yeah|sure|ok|okay|always)(?: please)?(?:[,.!]|\Z)")
_NO = re.compile(rf"(?:no|nope|never|not really)(?: thanks)?(?:[,.!]|\Z)|(?:never|don't) do {_THEM}\W*\Z")
_ONLY = re.compile(r"(?:(?:yes|no|but)\W+)*(?:only|just) (?:for |to |with )?(?:this )?(\w+)\W*")
_OPTIONS_FOR = {"once": "once", "time": "once", "person": "recipient", "contact": "recipient"}
_OPTIONS_FOR |= dict.fromkeys(("customer", "client", "company"), "company")
_QUALIFIED = re.compile(r"\b(?:but|only|unless|except|if|when|for|to|with|because|depends|sometimes|usually)\b")


def option_meant(text: str, options: Sequence[Option]) -> Option | None:
    ids = _ids_meant(text.strip().lower().replace("’", "'"))
    if any(condition.negated for option in options for condition in option.when):
        ids = ("once",) if {"yes", "once"} & {*ids} else ()  # The question was why a rule did not hold this time.
    # An option with a check of its own is one of several readings, which a yes does not choose among.
    return next((option for wanted in ids for option in options if option.id == wanted and not option.check), None)


def _ids_meant(said: str) -> tuple[str, ...]:
    if only := _ONLY.fullmatch(said):
        return (_OPTIONS_FOR.get(only[1], ""),)
    rest = _OF_THIS_EDIT.sub("", said)
    if _QUALIFIED.search(rest) or understand(rest).definitions:
        return ()
    if _NO.match(said):
        return () if "always" in said else ("no", "once")
    return ("always", "yes") if _YES.match(said) or rest != said else ()
