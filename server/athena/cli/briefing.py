"""Shows a brief, and a draft with its fixes, in the terminal."""

from types import SimpleNamespace
from typing import Any

from athena.cli.output import say
from athena.cli.wording import count
from athena.text.fixes import applied

_LONGEST_QUOTE = 160


def fixed(text: str, fixes: list[dict[str, Any]], field: str = "content") -> str:
    """The field's text with every fix applied. Insertions at one offset read in the order listed."""
    return applied(text, (SimpleNamespace(**fix) for fix in fixes if fix["field"] == field))


def show_text(heading: str, text: str, color: str | None = None) -> None:
    say(f"\n{heading}", bold=True)
    for line in text.split("\n"):
        say(f"  | {line}".rstrip(), color=color)


def show_brief(brief: dict[str, Any], draft: str = "") -> None:
    say(
        "Rules" if brief["rules"] else "No rule applies yet. Athena learns from the drafts that you correct.", bold=True
    )
    for rule in brief["rules"]:
        say(f"  - {rule['rule']}")
        source = "written by you" if rule["onlyWritten"] else f"from {count(rule['supportCount'], 'edit')}"
        say(f"    {rule['status']}, {source}. {rule['appliesBecause']}")
    _show_list("Facts", [_describe_fact(fact) for fact in brief["facts"]])
    _show_list("Do not assume", brief["doNotAssume"])
    _show_list("Open questions", brief["openQuestions"])
    _show_list("Check by hand", [_describe_flag(flag, draft) for flag in brief["flags"]])
    _show_list("Fixes to read first", [_describe_caution(fix, draft) for fix in brief["fixes"] if fix.get("caution")])
    say(f"\nReadiness: {brief['readiness'].replace('_', ' ')}")
    if brief["truncated"]:
        say("The brief was too long, and some of it was left out.")


def _describe_flag(flag: dict[str, Any], draft: str) -> str:
    words = " ".join(draft[flag["start"] : flag["end"]].split()) if flag["field"] == "content" else ""
    is_news = 0 < len(words) <= _LONGEST_QUOTE and words not in flag["message"]
    return f"{flag['message']} Here: “{words}”" if is_news else str(flag["message"])


def _describe_caution(fix: dict[str, Any], draft: str) -> str:
    words = draft[fix["start"] : fix["end"]].strip() if fix["field"] == "content" else ""
    return f"“{' '.join((words or fix['text']).split())}”: {fix['caution']}"


def _describe_fact(fact: dict[str, Any]) -> str:
    return f"{fact['statement']} ({'may be out of date; ' if fact['stale'] else ''}{fact['ref']})"


def _show_list(heading: str, lines: list[str]) -> None:
    if lines:
        say(f"\n{heading}", bold=True)
    for line in lines:
        say(f"  - {line}")
