"""What a sentence is for or against, and whether it is an instruction at all."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import NamedTuple

from athena.checks.catalogue import compiled
from athena.checks.values import Condition
from athena.plain.said import AGAINST, SAYING, Said
from athena.plain.scope import Scope, scoped
from athena.plain.understanding import understand
from athena.text.grammar import FUNCTION_WORDS, stem
from athena.text.lexicon import words_in
from athena.text.tokens import keys_of

_EMPTY = FUNCTION_WORDS | words_in(
    "always ever please use using add include put give offer mention make keep say write be sound email emails mail"
    " mails message messages draft drafts tone them lots plenty lot"
)
_ANTONYMS = {"casual": "formal", "informal": "formal", "long": "short", "detailed": "short", "indirect": "direct"}
_SYNONYMS = {"brief": "short", "concise": "short", "apologize": "apologise", "sorry": "apologise"}
_VERBS = (
    "use|write|say|keep|be|sign|open|start|begin|end|close|finish|spell|call|refer|greet|address|add|include|put"
    "|mention|offer"
    "|ask|lead|get|stick|prefer|make|give|match|sound|replace|change|swap|limit|cap|cc|bcc|copy|quote|state|explain"
    "|focus|aim|try|treat|assume|reply|respond|answer|provide|break|format|capitali[sz]e|suggest|propose|thank|max"
    "|leave"
)
_A_REASON = r"(?:idea|reason|particular|special|know|remember|need|one|time)\b"
_ABOUT_THIS_EDIT = r"^(?:(?:yes|no|never|always|do|it|this|that|so|i)\b\W*)*$"
_OF_SOMEONE = r"^(?:s?he|they|it|this|that|because|the (?:customer|client|draft))\b"
_MOST_WORDS_TO_TURN = 3


class Stance(NamedTuple):
    side: Hashable
    """Whether it is against, and the stems of what."""
    opposites: tuple[Hashable, ...]
    """The other side, and the checks that would forbid what it asks for."""


@lru_cache(maxsize=4096)
def stance_of(sentence: str) -> Stance:
    said = Said.typed(sentence).bare
    keys = [key for key in keys_of(said.without(rf"\b(?:{AGAINST})\b").text) if key.isalnum() and key not in _EMPTY]
    is_against = said.is_against != any(key in _ANTONYMS for key in keys)
    stems = frozenset(stem((_ANTONYMS | _SYNONYMS).get(key, key)) for key in keys)
    # "Always open with small talk" is opposed by whatever "never open with small talk" comes to.
    may_turn = not said.is_against and len(stems) <= _MOST_WORDS_TO_TURN
    turned = understand(f"never {said.text}") if may_turn else None
    checks = (
        [compiled(each.check) for each in turned.definitions if not each.when] if turned and not turned.untold else []
    )
    return Stance((is_against, stems), ((not is_against, stems), *checks) if stems else ())


def is_instruction(sentence: str) -> bool:
    """As against a reason, or a remark about the writer."""
    said, _ = scoped(Said.typed(sentence), Scope())
    if said.find(_ABOUT_THIS_EDIT):
        return False
    is_command = said.find(
        rf"^(?:{_VERBS}|don'?t|do not|never|no|avoid|stop|skip|drop|cut|remove|leave out) (?!{_A_REASON})"
    )
    is_correction = said.find(rf"^{SAYING} \S+(?: \S+)?,? not \S+(?: \S+)?$") and said.find(r"(?-i:.[A-Z])|“")
    is_general = Said.typed(sentence).has(r"always|never|should|must") and not said.find(_OF_SOMEONE)
    return bool(is_command or is_correction or is_general)


def is_rule(answer: str) -> bool:
    """Whether the typed answer to a question tells Athena what to do."""
    if Said.typed(answer).find(rf"^\w+(?:'t)? {_A_REASON}"):
        return False
    return is_instruction(answer) or (not Said.typed(answer).find(_OF_SOMEONE) and bool(understand(answer).definitions))


def limits_in(answer: str) -> tuple[Condition, ...]:
    """Those of an answer that says nothing but where a rule holds, as "only in replies" does."""
    said = Said.typed(answer).without(r"^(?:(?:yes|no|always|but(?! not)|just)\W+)+")
    rest, scope = scoped(Said.typed(f"do it {said.text}"), Scope())
    return scope.when if rest.text == "do it" and not (scope.untold or scope.others) else ()
