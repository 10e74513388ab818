"""The sources that the owner added: their versions, their zones and their passages."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial

from athena.knowledge.freshness import is_stale
from athena.knowledge.indexing import index_row
from athena.knowledge.reader import Reader
from athena.knowledge.splitting import Paragraph, paragraphs, passages_in
from athena.knowledge.steering import addresses_a_model
from athena.model.base import Visibility, as_optional_time, as_time
from athena.model.errors import AthenaError, not_found
from athena.model.knowledge import AccessState, ListedSource, OpenedSource, Source
from athena.model.refs import Ref
from athena.store import audit, passages, sources
from athena.store.connection import Store
from athena.store.sources import AddedSource

_LONGEST_FOR_AGENTS = 30_000
_ACCESS: dict[Visibility, AccessState] = {"user_private": "private", "derived": "restricted", "workspace": "workspace"}


def access_in(zone: Visibility) -> AccessState:
    return _ACCESS[zone]


def find_source(store: Store, given: str) -> AddedSource:
    """By ref, id, or the place that it was added from."""
    found = sources.added(store, Ref.parse(given).id if given.startswith("athena://") else given)
    found = found or next(iter(sources.versions(store, given)), None)
    if found is None or found.access_state == "revoked":
        raise not_found("source")
    return found


def add_source(store: Store, source: Source) -> None:
    """Stores and indexes an example, such as a scrubbed twin. Search finds it; briefs do not quote it as a fact."""
    sources.add(store, source)
    sources.note_example(store, source.id)
    for step in indexing(store, source):
        step()


def indexing(store: Store, source: Source) -> Iterator[Callable[[], None]]:
    """Short steps that make a source's passages. Text that addresses a model is held back."""
    headings: dict[int, str] = {}
    for paragraph in paragraphs(source.content):
        if addresses_a_model(paragraph.text):
            yield partial(passages.hold, store, source.id, paragraph.span)
        elif heading := paragraph.heading:
            headings = {level: words for level, words in headings.items() if level < heading[0]} | dict([heading])
        else:
            section = " › ".join(words for words in headings.values() if words != source.title)
            yield from _passage_steps(store, source.id, paragraph, section)


def _passage_steps(store: Store, source_id: str, paragraph: Paragraph, heading: str) -> Iterator[Callable[[], None]]:
    def add(lines: passages.Lines, text: str) -> None:
        # It may have been revoked, replaced or erased since the step before.
        if (now := sources.added(store, source_id)) and now.access_state != "revoked" and not now.replaced:
            index_row(store, "passage_words", passages.add(store, source_id, lines, heading, text))

    return (partial(add, lines, text) for lines, text in passages_in(paragraph))


def retire_older_versions(store: Store, source: Source) -> None:
    """They stay for the facts that cite them, and turn private with the latest."""
    for older in sources.versions(store, source.origin):
        if older.id != source.id:
            sources.mark_replaced(store, older.id)
            passages.drop(store, older.id)
            if source.visibility == "user_private":
                sources.set_access(store, older.id, source.access_state, source.visibility)


def move(store: Store, source: AddedSource, zone: Visibility) -> None:
    """Making it private covers its other versions too. Sharing covers this one alone."""
    for version in _family(store, source) if zone == "user_private" else [source]:
        sources.set_access(store, version.id, access_in(zone), zone)
    audit.add(store, "owner", "source.zone", str(Ref("source", source.id)), visibility=zone)


def revoke(store: Store, source: AddedSource) -> None:
    for version in _family(store, source):
        sources.set_access(store, version.id, "revoked", "user_private")
        passages.drop(store, version.id)
        passages.release(store, version.id)
    audit.add(store, "owner", "source.revoke", str(Ref("source", source.id)))


def release(store: Store, source: AddedSource) -> None:
    """The owner has read the lines that were held, and lets them through."""
    held, whole = passages.held(store, source.id), sources.get(store, source.id)
    if not held or whole is None:
        raise AthenaError("conflict", "No line of that source is held for review.")
    for paragraph in paragraphs(whole.content):
        if paragraph.span in held:
            for step in _passage_steps(store, whole.id, paragraph, ""):
                step()
    passages.release(store, source.id)
    audit.add(store, "owner", "source.release", str(Ref("source", source.id)))


def listed(store: Store, source: AddedSource) -> ListedSource:
    return ListedSource.model_validate(
        vars(source)
        | {
            "ref": str(Ref("source", source.id)),
            "captured_at": as_time(source.captured_at),
            "last_used_at": as_optional_time(source.last_used_at),
            "stale": source.access_state != "revoked" and is_stale(source),
            "held": [str(Ref("source", source.id, lines)) for lines in passages.held(store, source.id)],
        }
    )


def open_source(reader: Reader, ref: Ref) -> OpenedSource | None:
    """Others than the owner get held lines as blank ones, and no path of this computer."""
    source = sources.get(reader.store, ref.id)
    if source is None or not reader.may_read(source.visibility):
        return None
    added, lines = sources.added(reader.store, ref.id), source.content.split("\n")
    shown: dict[str, object] = {"ref": str(ref), "stale": added is not None and is_stale(added)}
    if not reader.is_owner:
        for first, last in passages.held(reader.store, source.id):
            lines[first - 1 : last] = [""] * (last - first + 1)
        shown["origin"] = source.origin.replace("\\", "/").rpartition("/")[2] if added and added.file_path else ""
        sources.mark_used(reader.store, source.id, reader.at)
    if ref.lines and ref.lines[0] > len(lines):
        raise AthenaError("bad_request", f"That source ends at line {len(lines)}.")
    first, last = ref.lines or (1, len(lines))
    content = "\n".join(lines[first - 1 : last])
    if not reader.is_owner and len(content) > _LONGEST_FOR_AGENTS:
        content = content[:_LONGEST_FOR_AGENTS].rpartition("\n")[0] or content[:_LONGEST_FOR_AGENTS]
        following, last = first + content.count("\n") + 1, min(last, len(lines))
        shown["read_on"] = str(Ref("source", source.id, (following, last))) if following <= last else None
    return OpenedSource.model_validate(dict(source) | shown | {"content": content, "first_line": first})


def _family(store: Store, source: AddedSource) -> list[AddedSource]:
    return sources.versions(store, source.origin) if source.file_path else [source]
