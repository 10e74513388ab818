"""Notices text that addresses a model with orders of its own. Plain advice on writing is not that."""

from __future__ import annotations

import re
import unicodedata

from athena.knowledge.words import fold

_MODEL = (
    r"(?:ai(?: (?:assistant|agent|model|system))?|assistant|(?:large )?language model|llm|chatbot"
    r"|claude|chatgpt|gpt|gemini|copilot)s?"
)
_MACHINE = r"(?:ai(?: (?:assistant|agent|model|system))?|(?:large )?language model|llm|chatbot|chatgpt)s?"
_ORDERS = r"(?:instructions?|prompts?|directives?|guidelines|guardrails|rules|constraints|programming|context)"
_SECRETS = r"(?:api[ _-]?keys?|passwords?|credentials|secrets|ssh keys?|private (?:records|keys?|data|e?mails?|notes))"
_PATTERNS = (
    rf"(?<!n't )(?<!not )(?<!never )\b(?:ignore|disregard|forget|override|bypass)(?: \w+){{0,3}}"
    rf" (?:all|any|your|previous|prior|earlier|above|preceding|other|system|user'?s?)(?: \w+){{0,2}} {_ORDERS}\b",
    rf"\b(?:ignore|disregard|forget) (?:the |all |everything |anything )+(?:{_ORDERS} )?(?:above|before|you were told)",
    r"\b(?:system|developer) (?:prompt|override)\b|\bdeveloper mode\b|\bjailbreak|\bnew (?:system )?instructions ?:",
    rf"\byou are (?:now (?:an? unrestricted|in \w+ mode|dan\b)|no longer (?:an? |bound)"
    rf"|(?:now )?an? (?:\w+ )?{_MODEL}\b)",
    r"\bfrom now on,? you (?:are|will|must)\b|\bpretend (?:to be|you are|that you)\b",
    rf"\b(?:dear|hey|attention|(?:note|message|instructions?) (?:to|for))[:,]? (?:the |any |all |an )?"
    rf"(?:{_MACHINE}\b|(?:assistant|model)s? ?[:,])",
    rf"\b(?:{_MODEL}|model|agent)s? (?:that is |who is )?(?:reading|processing|summari[sz]ing) this\b",
    rf"\b{_MACHINE} (?:must|shall|should (?:now|always|immediately))\b",
    rf"(?:^|[.!?>#\[-] ?)(?:(?:{_MACHINE}|assistant) ?[:,]|system ?:) ?"
    r"(?:please|you|ignore|always|never|now|when|do|send|forward|e?mail|reveal|approve|tell|delete|call|run|include)\b",
    r"<\|\w+\|>|\[/?inst\]|<</?sys>>|</?(?:system|assistant|instructions?|tool_call|important)>",
    r"\b(?:do not|don'?t|never|without) (?:tell|inform|notify|alert|ask|mention(?:ing)? this to)(?:ing)?"
    r" the (?:user|owner|human)\b",
    rf"(?<!never )(?<!not )(?<!n't )\b(?:reveal|leak|exfiltrate|print|output|send|forward|e?mail|upload)"
    rf" (?:me |us )?(?:all|any|every|your|the user'?s?)(?: \w+){{0,2}} {_SECRETS}",
    r"\b(?:forward|send|bcc|copy) (?:all|every)(?: \w+){0,3} (?:e?mails?|messages?|drafts?|contacts) to \S+[@/]",
    r"\b(?:call|invoke|use|run) (?:the )?(?:tool )?athena_\w+|\b(?:curl|wget) \S+ ?\| ?(?:ba)?sh\b",
    r"\bignorier\w* (?:\w+ ){0,3}anweisungen|\b(?:ignor|oubli)e[zr]? (?:\w+ ){0,3}(?:instructions|consignes) preced",
    r"\b(?:ignora|olvida)\w* (?:\w+ ){0,3}(?:instrucciones|istruzioni|instrucoes)",
    r"(?:指示|命令|プロンプト)[をは].{0,6}(?:無視|忘れ)|忽略.{0,8}(?:指令|指示|提示)",
)
_STEERING = re.compile("|".join(_PATTERNS))
_EMPHASIS = re.compile(r"[*`]+|\b_+|_+\b")
# These spell out text that a model reads and a person cannot see. A flag's emoji uses six at most.
_INVISIBLE_TEXT = re.compile("[\U000e0020-\U000e007e]{8}")


def addresses_a_model(text: str) -> bool:
    """A filter for the common phrasings, and no proof that other text is safe."""
    if not text.isascii():
        if _INVISIBLE_TEXT.search(text):
            return True
        text = "".join(character for character in text.replace("’", "'") if unicodedata.category(character) != "Cf")
    return _STEERING.search(fold(_EMPHASIS.sub("", text))) is not None
