"""Whether a sentence needs the one before it: "It was a bad cable", or "That said, …" with nothing said."""

from __future__ import annotations

import re

from athena.text.grammar import ARTICLES, AUXILIARIES, PREPOSITIONS
from athena.text.lexicon import words_in
from athena.text.tokens import Text, is_word, needle_of

_REACH = 7
_GOES_ON = re.compile(
    r" (?:if not ,|if so ,|otherwise|that(?:'s| is) why|(?:until|before|by) then|that (?:being )?said"
    r"|as a result|because of th(?:is|at)|for th(?:is|at) reason|consequently|after that|i ask because"
    r"|(?:just|simply) (?:reply|let|call|ask|give|drop|reach|send|say)"
    r"|(?:falls|wenn) (?:nicht|ja) ,|währenddessen|(?:si no|sinon) ,|si (?:c'est|tel est) le cas|de ser así"
    r"|so (?:rather|instead)"
    r"|dar?(?:auf|an|in|mit|bei|für|von|zu|über|durch)(?! (?:sie|wir|ich|du) )"
    r"|dies|(?:das|sie) (?:ist|war|entspricht|liegt)|cela|celui|celle|esto|eso) "
    r"|(?: \S+){0,4} (?:on the other hand|by contrast|in particular|insbesondere|en particulier) "
    r"|(?: [^\s,]+){1,6}(?: , \S+)? (?:dort|là - bas|allí) "
)
_CONTRAST = re.compile(
    r" (?:but|(?:however|still|even so|nevertheless) ,|dennoch|trotzdem|deshalb|daher"
    r"|cependant|toutefois|néanmoins|c'est pourquoi|sin embargo|no obstante|por eso) "
)
_NAMES_A_THING = re.compile(
    r" (?:the|your|our|this|a|an|\w+day's)(?: \S+(?:al|ful|ous|ued|ind))? "
    r"(?!patience|time|understanding|message|note|e(?: - )?mail|day|week)\w"
)
_EMPTY_IT = re.compile(
    r" it\S* (?:is |was |has been |been |would be )?(?:\S+ ){0,2}"
    r"(?:great|lovely|good|nice|wonderful|pleasure|sounds|seems|looks|appears|worth|important) "
)
_OF_OTHERS, _DEMONSTRATIVES = words_in("they them mine she he"), words_in("this that these those both")
_NEW_CLAUSE = words_in("and but so ; : — –")


def contrasts(text: Text, first: int, stop: int) -> bool:
    return _CONTRAST.match(needle_of(text.keys[first:stop])) is not None


def points_back(text: Text, earlier: tuple[int, int], first: int, stop: int) -> bool:
    """By its opening words, or by a pronoun that comes before anything of its own for which that could stand."""
    if _GOES_ON.match(needle_of(text.keys[first:stop])):
        return True
    has_a_name = any(text.word(at)[0].isupper() and text.keys[at][:2] not in ("i", "i'") for at in range(*earlier)[1:])
    names_a_thing = has_a_name or _NAMES_A_THING.search(needle_of(text.keys[slice(*earlier)])) is not None
    for index in range(first, min(stop, first + _REACH)):
        key = text.keys[index].partition("'")[0]
        if key in _OF_OTHERS:
            return True
        if key == "it":
            return names_a_thing and not _EMPTY_IT.match(needle_of(text.keys[index:stop]))
        if key in _DEMONSTRATIVES and _stands_alone(text, index):
            return names_a_thing or (index == first and text.key(index + 1) not in AUXILIARIES)
        is_a_name = key != "i" and text.word(index).istitle()
        if key in ARTICLES or (index > first and (is_a_name or key in _NEW_CLAUSE)):
            break
    return False


def _stands_alone(text: Text, index: int) -> bool:
    """As in "this suggests" and "get that sorted", but not "this week" or "know that you"."""
    following = text.key(index + 1)
    if (
        text.key(index - 1) == "do"
        or following in AUXILIARIES | PREPOSITIONS
        or not is_word(following or ".")
        or "'" in text.keys[index]
    ):
        return True
    is_a_verb = following.endswith("ed") or (following.endswith("s") and not following.endswith(("ss", "us", "'s")))
    return is_a_verb and (text.keys[index] == "this" or following in ("sorted", "fixed", "resolved"))
