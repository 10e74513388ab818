"""What the owner has excluded from capture."""

from __future__ import annotations

from collections.abc import Iterable

from athena.model.evidence import Artifact, Situation
from athena.model.settings import Settings


def is_excluded(settings: Settings, situation: Situation, artifacts: Iterable[Artifact | None] = ()) -> bool:
    addresses = {address.casefold() for address in (situation.sender or "", *(to.address for to in situation.to))}
    if any(address.casefold() in addresses for address in settings.excluded_addresses):
        return True
    domains = [domain.casefold() for domain in settings.excluded_domains]
    if any(address.endswith((f"@{domain}", f".{domain}")) for domain in domains for address in addresses):
        return True
    texts = [text for artifact in artifacts if artifact for text in (artifact.content, *artifact.fields.values())]
    return any(word.casefold() in text.casefold() for word in settings.excluded_words for text in texts)
