"""Reads the kind of work from a task in plain words."""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from athena.knowledge.words import Term, fold, terms_of, tokens_of, words_of

OTHER_WORK = "general"

_READ_LENGTH = 2_000
_SOON = r"(?: (?!about |regarding |that )\S+){0,4}? "
_CHANGE = rf"\b(?:update|change|move|set|edit|fill|create|add|fix|correct|advance|close|enrich){_SOON}"
_WRITE = rf"\b(?:add|write|log|leave|create|draft|record|save|make|put|set up|summari[sz]e){_SOON}"
_RECORD = r"the(?: \S+)? (?:deal|record|contact|crm|file)\b"
# The match that ends first wins: "log a call about the email" is a call.
_KINDS = {
    "email": r"\b(?:e-?mails?|g?mail|reply|respond|outreach|(?:write|get back|reach out|note|message|letter) to"
    rf"(?! {_RECORD})|follow[- ]?up (?:with|on|to))\b|メール|返信|\b(?:antwort\w*|courriel|correo)\b",
    "crm.note": rf"{_WRITE}(?<!you )(?<!release )notes?\b(?! to (?!{_RECORD}))|\b(?:crm|hubspot) notes?\b",
    "crm.call": rf"\b(?:log|record|summari[sz]e|write up){_SOON}call\b|\bcall (?:log|notes?|summary)\b",
    "crm.task": rf"{_WRITE}(?:task|to-?do|reminder)\b|\b(?:crm|hubspot) task\b",
    "crm.meeting": rf"\b(?:log|describe){_SOON}meeting\b",
    "crm.deal_update": rf"{_CHANGE}(?:deal|opportunity|close date|pipeline)\b|\bdeal (?:stage|update)\b",
    "crm.contact_update": rf"{_CHANGE}(?:contact|lead status|job title|lifecycle stage)\b",
    "crm.company_update": rf"{_CHANGE}company\b",
    "crm.ticket_update": rf"{_CHANGE}ticket\b",
}
_PATTERNS = {domain: re.compile(pattern) for domain, pattern in _KINDS.items()}
_INTO_MAIL = re.compile(r"\b(?:into|in|as|to (?:write|draft|send)) an?(?: \S+){0,2}? (?:e-?mail|reply)\b")
"""What comes before is then only the source, as in "turn these call notes into an email"."""
_WRITING = re.compile(
    r"\b(?:write|draft|compose|send|answer|tell|ask|thank|invite|remind|apologi[sz]e|confirm|decline|message|letter"
    r"|follow[- ]?up|check[- ]in|intro\w*|pitch|quote|renewal|customer|client|prospect|greeting|sign[- ]?off)\b"
)
_PROGRAMMING = re.compile(
    r"```|\w\.(?:py|[jt]sx?|rs|go|java|rb|sql)\b|\b(?:code|function|class|script|refactor|regex|unit tests?|bug"
    r"|endpoint|python|javascript|typescript|sql|repo|commit|pull request|compiler?|parser|stack trace)\b"
)
_LEAD_IN = re.compile(r"(?:(?:please|can you|help me|write|draft|send|compose|an?|short|quick),? )*")
_CRM = re.compile(r"\b(?:crm|hubspot|deal|record|contact|log)\b")
_REPLY = re.compile(r"\b(?:reply|replying|respond|response|answer|get back to|antwort\w*)\b|返信")
_FIRST_CONTACT = re.compile(r"\b(?:cold|first[- ](?:contact|touch)|outreach|introduce (?:myself|us|ourselves))\b")
_NEW_MAIL = re.compile(r"\b(?:new|fresh) (?:e-?mail|mail|message|thread)\b")
# These say that something is to be written, and not what about.
_EMPTY_WORDS = frozenset(
    words_of(
        "add answer ask compose create draft e-mail edit email explain follow help let log mail make message need new"
        " note please prepare quick reply respond send short tell up update want write"
    )
) | {"e-mail", "follow-up"}


class WorkKind(NamedTuple):
    domain: str
    basis: Literal["stated", "assumed", "unknown"]


def kind_of_work(
    task: str, known_domains: Iterable[str], *, has_addressee: bool, is_for_someone: bool = False
) -> WorkKind:
    """`known_domains` are those of the caller's rules. One that the task spells out comes before the usual kinds.

    `has_addressee` is true when recipients were given; `is_for_someone`, when the task names one or has a draft.
    """
    text, tokens = fold(task[:_READ_LENGTH]), tokens_of(task[:_READ_LENGTH])
    known = sorted(known_domains)
    spelt = [name for name in known if name not in _KINDS and _is_spelt_out(name, tokens)]
    if spelt:
        return WorkKind(max(spelt, key=len), "stated")
    matches = ((name, kind.search(text)) for name, kind in _PATTERNS.items())
    # "Call notes" are a call or a note, whichever the person has rules for.
    found = [(match.end(), name not in known, match.start(), name) for name, match in matches if match]
    programming = not has_addressee and _PROGRAMMING.search(text)
    if found:
        _, _, start, domain = min(found)
        if domain != "email" and _INTO_MAIL.search(text) and not _CRM.search(text):
            return WorkKind("email", "stated")
        if domain == "crm.note" and has_addressee and not _CRM.search(text):
            return WorkKind("email", "assumed")
        # "Email Omar about the bug" is mail, and "fix the email bug" is not.
        if not programming or _LEAD_IN.fullmatch(text[:start]):
            return WorkKind(domain, "stated")
    too_short_to_tell = len(text.split()) < 3
    if has_addressee or is_for_someone or (not programming and (too_short_to_tell or _WRITING.search(text))):
        return WorkKind("email", "assumed")
    return WorkKind(OTHER_WORK, "unknown")


def _is_spelt_out(domain: str, tokens: set[str]) -> bool:
    return tokens_of(domain.replace("crm", "").replace("email.", "")) <= tokens and domain != "crm"


def mail_facets(task: str, subject: str) -> dict[str, str]:
    """Only what the words settle: a rule for replies is not served on a guess."""
    text = fold(task[:_READ_LENGTH])
    if subject.lower().startswith(("fw:", "fwd:")) or text.startswith("forward"):
        return {"reply": "false", "forward": "true"}
    if subject.lower().startswith(("re:", "aw:")) or _REPLY.search(text):
        return {"reply": "true", "firstContact": "false"}
    if _FIRST_CONTACT.search(text):
        return {"reply": "false", "firstContact": "true"}
    return {"reply": "false"} if subject or _NEW_MAIL.search(text) else {}


def topic_of(text: str) -> list[Term]:
    return list(terms_of(text[:_READ_LENGTH], _EMPTY_WORDS))[:40]
