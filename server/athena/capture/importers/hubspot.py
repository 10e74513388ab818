"""HubSpot's exports of contacts, companies and deals."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from athena.capture.importers.entries import Entry, Options, Skipped
from athena.capture.importers.table import Row, Synonyms, Table, columns_for

_COLUMNS: Synonyms = {
    "email": ("email", "emailaddress"),
    "first_name": ("firstname",),
    "last_name": ("lastname",),
    "full_name": ("contactname", "fullname", "name"),
    "title": ("jobtitle",),
    "company": ("companyname", "associatedcompanyprimary", "primaryassociatedcompany", "associatedcompany", "company"),
    "associated_company": ("associatedcompanyprimary", "associatedcompany"),
    "domain": ("companydomainname", "companydomain", "domain"),
    "website": ("websiteurl", "website"),
    "deal": ("dealname",),
    "stage": ("dealstage",),
    "pipeline": ("pipeline",),
    "contact": ("associatedcontact", "associatedcontacts"),
    "record_id": ("recordid", "hsobjectid", "recordidcontact", "recordidcompany", "recordiddeal"),
    "lifecycle": ("lifecyclestage",),
    "industry": ("industry",),
    "city": ("city",),
    "country": ("countryregion", "country"),
}
_PROPERTIES = ("title", "stage", "pipeline", "lifecycle", "industry", "city", "country")
_ADDRESS = re.compile(r"[^\s@<>(),;]+@[^\s@<>(),;]+\.[^\s@<>(),;.]+")
_HOST = re.compile(r"(?:[a-z]+://)?(?:www\.)?([^\s/:?#@]+\.[^\s/:?#@.]+)")
_NO_VALUE = ("(no value)", "--")


def is_export(names: list[str]) -> bool:
    return _kind(columns_for(_COLUMNS, names)) is not None


def _kind(columns: dict[str, str]) -> str | None:
    if "deal" in columns:
        return "deal"
    if columns.keys() & {"first_name", "last_name"} or ("email" in columns and len(columns) > 1):
        return "contact"
    is_company = columns.keys() & {"company", "full_name"} and columns.keys() & {"domain", "website", "record_id"}
    return "company" if is_company else None


def read_export(table: Table, _options: Options) -> Iterator[Entry | Skipped]:
    columns = columns_for(_COLUMNS, table.names)
    read = {"contact": _contact, "company": _company, "deal": _deal}[_kind(columns) or "contact"]
    for row in table.rows():
        if not isinstance(row, Row):
            yield row
            continue
        cells = dict.fromkeys(_COLUMNS, "") | {meaning: _cell(row, name) for meaning, name in columns.items()}
        properties = {name: cells[name] for name in _PROPERTIES if cells[name]}
        try:
            yield Entry(row.line, "crm", read(cells) | {"properties": properties})
        except ValueError as error:
            yield Skipped(row.line, str(error))


def _cell(row: Row, name: str) -> str:
    text = " ".join(row.cells.get(name, "").split())
    return "" if text.casefold() in _NO_VALUE else text


def _contact(cells: dict[str, str]) -> dict[str, Any]:
    name = f"{cells['first_name']} {cells['last_name']}".strip() or cells["full_name"]
    address = _ADDRESS.search(cells["email"].lower())
    if cells["email"] and not address:
        raise ValueError(f"{cells['email'][:60]!r} is not an email address.")
    if not name and not address:
        raise ValueError("The contact has neither a name nor an email address.")
    company = cells["company"] or _first(cells["associated_company"])
    return {"kind": "contact", "name": name, "email": address[0] if address else "", "company": company}


def _company(cells: dict[str, str]) -> dict[str, Any]:
    name = cells["company"] or cells["full_name"]
    host = _HOST.match((cells["domain"] or cells["website"]).lower())
    if not name and not host:
        raise ValueError("The company has neither a name nor a domain.")
    return {"kind": "company", "name": name, "domain": host[1] if host else ""}


def _deal(cells: dict[str, str]) -> dict[str, Any]:
    if not cells["deal"]:
        raise ValueError("The deal has no name.")
    contacts = [_named_contact(text) for text in cells["contact"].split(";") if text.strip()]
    return {"kind": "deal", "name": cells["deal"], "company": _first(cells["company"]), "contacts": contacts}


def _named_contact(text: str) -> dict[str, str]:
    """HubSpot writes an associated contact as `Ana Ruiz (ana@client.example)`."""
    address = _ADDRESS.search(text)
    name = text[: address.start()] if address else text
    return {"name": name.strip(" (<"), "email": address[0].lower() if address else ""}


def _first(associated: str) -> str:
    return associated.partition(";")[0].strip()
