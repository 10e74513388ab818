"""The names that the scrubber looks for."""

from __future__ import annotations

from collections.abc import Callable

from athena.store.connection import Store

_SENDERS_READ = 200
_NAMES_A_PERSON = "NEW.kind = 'name' AND (SELECT kind FROM objects WHERE seq = NEW.object_seq) = 'person'"
_SENDER = "event ->> '$.situation.from'"


def watch(store: Store, other: Callable[[str], None], sender: Callable[[str], None]) -> None:
    """Calls back with other people's names and the owner's addresses: those stored, and from now on each new one."""
    latest = f"SELECT {_SENDER} FROM instances WHERE audience != 'agent' ORDER BY seq DESC LIMIT {_SENDERS_READ}"
    for address in set(store.column(latest)) - {None}:
        sender(address)
    for name in store.column(
        f"SELECT name FROM called_names UNION SELECT value FROM aliases AS NEW WHERE {_NAMES_A_PERSON}"
    ):
        other(name)
    store.connection.create_function("met_other", 1, other)
    store.connection.create_function("met_sender", 1, sender)
    for table, condition, call in (
        ("instances", f"NEW.audience != 'agent' AND NEW.{_SENDER} IS NOT NULL", f"met_sender(NEW.{_SENDER})"),
        ("aliases", _NAMES_A_PERSON, "met_other(NEW.value)"),
        ("called_names", "true", "met_other(NEW.name)"),
    ):
        store.execute(
            f"""CREATE TEMP TRIGGER IF NOT EXISTS names_in_{table} AFTER INSERT ON main.{table}
            WHEN {condition} BEGIN SELECT {call}; END"""
        )
