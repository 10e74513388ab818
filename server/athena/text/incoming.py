"""What rules may know of the mail being answered, whose text is never kept."""

from __future__ import annotations

import re

from athena.text.language import language_of
from athena.text.sentences import sentences_in

FACETS = ("writtenBack", "complaint", "question", "language")

_READ = 3000
_LINK = re.compile(r"https?://\S+")
_ANGER = re.compile(
    r"unacceptable|not acceptable|disappoint|frustrat|annoy|unhappy|not happy|upset|furious|angry|fed up|complain"
    r"|ridiculous|appalling|terrible|awful|not good enough|not impressed|unimpressed|not ok|let (?:me|us) down|a joke"
    r"|dissatisf|not satisfied|disgrace|appalled|nightmare|useless|worst|outrage|unprofessional|incompeten|shambles"
    r"|(?:speak|talk) to (?:your|a) (?:manager|supervisor)|nothing (?:has )?work|expected better|go elsewhere|wasted"
    r"|never (?:showed|turned up|called)|driving (?:\w+ ){1,2}(?:mad|crazy|nuts)|keeps? (?:crash|fail|break|freez)"
    r"|(?:second|third|fourth|fifth) time|yet again|still (?:no|not|waiting|ha\w+n't|\w+n't)|money back|overcharg"
    r"|(?:charged|billed) (?:\w+ ){0,2}twice|double.(?:charg|bill)|\brude\b|not what (?:we|i) (?:agreed|ordered)"
    r"|(?:nobody|no one) (?:has|came|called|told|turned|showed|joined)"
    r"|you (?:promised|said|told)|(?:was|were) (?:promised|told)|!!|\?!"
    r"|inakzeptab|enttäusch|ärger|beschwer|unzufrieden|frechheit|zumutung|immer noch (?:nicht|kein)|schon wieder"
    r"|reklam|zum \w+ten mal|doppelt|inacceptable|inadmissible|déçu|mécontent|réclamation|plainte|toujours pas"
    r"|inaceptable|decepcion|queja|reclamaci|molest[oa]\b|indignad|todavía no|sigo sin"
)
_TROUBLE = re.compile(
    r"broken|damaged|faulty|defective|wrong|missing|\blate\b|failed|cracked|\bdead\b|refund|cancel|\blost\b"
    r"|ruined|cost (?:me|us)|never (?:arrived|came|got|received)|(?:n't|not|stopped) work|\bagain\b|\bwhy\b|\bstill\b"
    r"|defekt|falsch|fehler|kaputt|funktioniert nicht|kündig|cassé|erreur|retard|rembours|roto|error|retraso|reembols"
)
_CALM = re.compile(
    r"no complaints?|not a complaint|can't complain|no (?:rush|hurry|worries)|keine eile"
    r"|(?:not|n't|never) (?:at all |been )?(?:disappoint|frustrat|annoy|upset|angry|unhappy)"
)
_OF_OTHERS = re.compile(
    r"weather|traffic|(?:current|old|previous|last) (?:vendor|provider|supplier|agency|tool|system)"
)
_ASKS = re.compile(
    r"[?？؟]|wonder\w* (?:if|whether|what|when|how)|(?:know|tell me|confirm) (?:if|whether|what|when|how|which|where)\b"
    r"(?! (?:you|there)\b)"
    r"|^\W*(?:(?:can|could|would) you|(?:how|what|when|where|why) (?:do|does|is|are|can|much|long))\b"
)
_ONLY_POLITE = re.compile(r"how are (?:you|things)(?: doing)?\?|how's it going\?|wie geht(?:'s| es \w+)\?|print this")


def facets_of(incoming: str) -> dict[str, str]:
    # Their many patterns are slow to compile, and most commands need none.
    from athena.text.quotes import Parties, without_quotes
    from athena.text.signatures import without_signature

    own = without_signature(without_quotes(incoming[:_READ], Parties()), ())
    whole = _LINK.sub("", own).replace("’", "'")
    sentences = [sentence.lower() for sentence in sentences_in(whole)]
    text = " ".join(sentence for sentence in sentences if not _OF_OTHERS.search(sentence))
    said = _CALM.sub("", text)
    asks = any(_ASKS.search(sentence) and not _ONLY_POLITE.search(sentence) for sentence in sentences)
    is_complaint = _ANGER.search(said) or (said == text and len(set(_TROUBLE.findall(said))) >= 2)
    facets = {
        "writtenBack": "true",
        "complaint": "true" if is_complaint else "false",
        "question": "true" if asks else "false",
    }
    return facets | ({"language": language} if (language := language_of(whole.lower())) else {})
