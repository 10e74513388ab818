"""What rules may know of the mail being answered, whose text is never kept."""

from __future__ import annotations

import re

from athena.text.language import language_of

FACETS = ("writtenBack", "complaint", "question", "language")

_READ = 3000
_QUOTED = re.compile(r"(?m)^\s*>.*|https?://\S+")
_ANGER = re.compile(
    r"unacceptable|not acceptable|disappoint|frustrat|annoy|unhappy|not happy|upset|furious|angry|fed up|complain"
    r"|ridiculous|appalling|terrible|awful|not good enough|not impressed|unimpressed|not ok|let (?:me|us) down|a joke"
    r"|(?:second|third|fourth|fifth) time|yet again|still (?:no|not|waiting|ha\w+n't|\w+n't)|money back|overcharg"
    r"|(?:charged|billed) (?:\w+ ){0,2}twice|double.(?:charg|bill)|\brude\b|not what (?:we|i) (?:agreed|ordered)"
    r"|(?:nobody|no one) (?:has|came|called|told|turned|showed|joined)"
    r"|you (?:promised|said|told)|(?:was|were) (?:promised|told)|!!|\?!"
    r"|inakzeptab|enttäusch|ärger|beschwer|unzufrieden|frechheit|zumutung|immer noch (?:nicht|kein)|schon wieder"
    r"|reklam|zum \w+ten mal|doppelt|inacceptable|inadmissible|déçu|mécontent|réclamation|plainte|toujours pas"
    r"|inaceptable|decepcion|queja|reclamaci|molest[oa]\b|indignad|todavía no|sigo sin"
)
_TROUBLE = re.compile(
    r"broken|damaged|faulty|defective|wrong|missing|\blate\b|failed|cracked|\bdead\b|useless|refund|cancel|\blost\b"
    r"|ruined|cost (?:me|us)|never (?:arrived|came|got|received)|(?:n't|not|stopped) work|\bagain\b|\bwhy\b|\bstill\b"
    r"|defekt|falsch|fehler|kaputt|funktioniert nicht|kündig|cassé|erreur|retard|rembours|roto|error|retraso|reembols"
)
_CALM = re.compile(r"no complaints?|not a complaint|can't complain|no (?:rush|hurry|worries)|keine eile")


def facets_of(incoming: str) -> dict[str, str]:
    text = _QUOTED.sub("", incoming[:_READ]).lower().replace("’", "'")
    said = _CALM.sub("", text)
    is_complaint = _ANGER.search(said) or (said == text and len(set(_TROUBLE.findall(said))) >= 2)
    facets = {
        "writtenBack": "true",
        "complaint": "true" if is_complaint else "false",
        "question": "true" if re.search("[?？؟]", text) else "false",
    }
    return facets | ({"language": language} if (language := language_of(text)) else {})
