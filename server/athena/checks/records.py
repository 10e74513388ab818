"""What is known of CRM records in general: which work edits one, and what people call its properties."""

from __future__ import annotations

import re
from collections.abc import Mapping

BULK_EDIT = "bulk edit"
"""The cue of the events, all with one time, that one bulk edit gives."""

STANDARD_LABELS = {
    "amount": "Amount",
    "annualrevenue": "Annual revenue",
    "closedate": "Close date",
    "createdate": "Create date",
    "dealname": "Deal name",
    "dealstage": "Deal stage",
    "dealtype": "Deal type",
    "firstname": "First name",
    "hs_lead_status": "Lead status",
    "hs_next_step": "Next step",
    "hs_pipeline_stage": "Ticket status",
    "hs_priority": "Priority",
    "hs_ticket_priority": "Priority",
    "hubspot_owner_id": "Owner",
    "jobtitle": "Job title",
    "lastname": "Last name",
    "lifecyclestage": "Lifecycle stage",
    "mobilephone": "Mobile phone number",
    "numberofemployees": "Number of employees",
}


def is_record_work(domain: str) -> bool:
    return domain.startswith("crm.") and domain.endswith("_update")


def label_of(name: str) -> str:
    """HubSpot's own label for a standard property. Any other's name was made from its label."""
    return STANDARD_LABELS.get(name) or name.removeprefix("hs_").replace("_", " ")


def with_labels(text: str, labels: Mapping[str, str]) -> str:
    """Puts the labels that a page showed in place of the guessed ones, except within quotes."""
    shown = {label_of(name): label for name, label in labels.items() if label_of(name) and label.strip()}
    if not shown:
        return text
    guessed = "|".join(map(re.escape, sorted(shown, key=len, reverse=True)))
    return re.sub(rf"“[^”]*”|\b(?:{guessed})\b", lambda found: shown.get(found[0], found[0]), text)
