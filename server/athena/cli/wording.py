"""Phrases that several commands share."""

from datetime import datetime


def describe_key(storage: str | None) -> str:
    if storage == "file":
        return "in a key file that only you can read, beside the data, because no OS keyring is in use"
    return "in the OS keyring" if storage == "keyring" else "not available"


def count(number: int, noun: str) -> str:
    """The number with its noun: 1 rule, 2,000 rules."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def local_time(time: str | None, *, clock: bool = True) -> str:
    if time is None:
        return ""
    return datetime.fromisoformat(time).astimezone().strftime("%Y-%m-%d %H:%M" if clock else "%Y-%m-%d")
