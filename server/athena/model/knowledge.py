"""Sources, people and companies, and the relations between them."""

from __future__ import annotations

from typing import Literal

from athena.model.base import Record, Time, Visibility

SourceKind = Literal["document", "email", "thread", "page", "repo_doc", "transcript", "manual"]
AccessState = Literal["private", "workspace", "restricted", "revoked"]
ObjectKind = Literal["person", "org", "project", "repo", "process", "custom"]


class Source(Record):
    id: str
    kind: SourceKind
    title: str
    content: str
    content_hash: str
    origin: str
    captured_at: Time
    access_state: AccessState
    visibility: Visibility


class Object(Record):
    id: str
    kind: ObjectKind
    name: str
    aliases: list[str]
    properties: dict[str, str]
    valid_from: Time
    valid_until: Time | None = None
    visibility: Visibility


class Relation(Record):
    from_id: str
    to_id: str
    kind: str
    source_refs: list[str]
    valid_from: Time
    valid_until: Time | None = None
    visibility: Visibility
