"""Rules in words, and the checking of rules that others propose."""

from __future__ import annotations

import dataclasses
from decimal import Decimal
from functools import cache
from typing import Any, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from athena.checks.base import VERSION, closed, require
from athena.checks.catalogue import KINDS, all_kinds, compiled, kind_named
from athena.checks.conditions import SAYS, is_threshold, serves, validate_conditions
from athena.checks.records import label_of
from athena.checks.topics import saying
from athena.checks.values import CONTENT, Condition, Definition

_STRICT = ConfigDict(strict=True, extra="forbid", allow_inf_nan=False, str_max_length=600)
_EITHER_WAY = {
    "internal": ("in internal mail", "in external mail"),
    "facet:reply": ("in replies", "in new mail"),
    "facet:forward": ("in forwards", "except in forwards"),
    "facet:firstContact": ("on first contact", "after first contact"),
    "facet:personal": ("when writing to a personal address", "except when writing to a personal address"),
    "facet:writtenBack": ("once they have written back", "until they have written back"),
    "facet:complaint": ("when answering a complaint", "except when answering a complaint"),
    "facet:question": ("when answering a question", "except when answering a question"),
}
_OF_AN_ANSWER = ("facet:complaint", "facet:question")
_FACET_NAMES = {"dealStage": "deal stage", "dealstage": "deal stage"}
_APPS = {"gmail": "Gmail", "hubspot": "HubSpot"}


def sentence(definition: Definition) -> str:
    rule = compiled(definition.check).sentence()
    texts = [condition_text(condition) for condition in sorted(definition.when)]
    limits, exceptions = ([text for text in texts if text.startswith("except") == each] for each in (False, True))
    return closed(", ".join(filter(None, [f"{rule} {' and '.join(limits)}".strip(), " and ".join(exceptions)])))


def condition_text(condition: Condition) -> str:
    on, value = condition.on, condition.value
    if on in _OF_AN_ANSWER and value == "false":
        # Unlike an exception, this does not hold when nothing is being answered.
        text = f"when answering mail that is not a {on.partition(':')[2]}"
        return f"except {text}" if condition.negated else text
    if on in _EITHER_WAY and value in ("true", "false"):
        return _EITHER_WAY[on][(value == "false") != condition.negated]
    if on in ("recipient", "company", "reader"):
        text = f"when writing to {value}"
    elif on == SAYS:
        text = f"when the draft {saying(value)}"
    elif is_threshold(condition):
        side, _, name = on.partition(":")
        text = f"when {label_of(name)} is {side} {Decimal(value):,}"
    elif on == "facet:language":
        text = f"when answering mail in {language_name(value)}"
    elif on == "app":
        text = f"in {_APPS.get(value, value)}"
    else:
        name = on.partition(":")[2]
        text = f"when {_FACET_NAMES.get(name) or label_of(name)} is {f'“{value}”' if value else 'empty'}"
    return f"except {text}" if condition.negated else text


def language_name(code: str) -> str:
    from babel import Locale  # Slow to load, and seldom needed.

    return str(Locale("en").languages.get(code, code))


def quotes_mail(definition: Definition) -> bool:
    """Whether the rule's wording, or a value in its conditions, was taken from what the person wrote."""
    names_something = any(c.on in ("recipient", "company") or c.on.startswith("field:") for c in definition.when)
    return names_something or compiled(definition.check).quotes_mail


def is_sensitive(definition: Definition) -> bool:
    return bool(compiled(definition.check).caution)


def clashes(one: Definition, other: Definition) -> bool:
    """Whether two rules want different things of one phrase, slot or value, whatever their conditions."""
    first, second = compiled(one.check), compiled(other.check)
    opposed = first.undoes == second.topic and second.undoes == first.topic
    related = serves(one.domain, other.domain) or serves(other.domain, one.domain)
    return related and (opposed or (first.topic == second.topic and not first.agrees(second)))


def validate(definition: Definition) -> None:
    """Raises ValueError, naming the cause, unless the rule can be evaluated."""
    check = definition.check
    require(check.kind in KINDS, f"unknown kind of check {check.kind!r}; the kinds are {', '.join(KINDS)}")
    require(check.version == VERSION, f"unknown version {check.version} of {check.kind}; the version is {VERSION}")
    require(definition.domain, "a rule needs a domain")
    validate_conditions(definition.when)
    try:
        params = _params_of(check.kind).model_validate(dict(check.params))
        require(all(abs(n) < 1e15 for _, n in params if isinstance(n, int | float)), "a number is too large")
        require(check.params.get("field", True), "field must not be empty")
        made = compiled(check)
        require(made.field == CONTENT or not made.is_for_the_body, f'field must be "{CONTENT}"')
        made.check_params()
    except ValidationError as error:
        problem = error.errors()[0]
        raise ValueError(f"bad params for {check.kind}: {problem['loc'][0]}: {problem['msg']}") from None
    except ValueError as error:
        raise ValueError(f"bad params for {check.kind}: {error}") from None


@cache
def _params_of(kind: str) -> type[BaseModel]:
    """Checks stay plain dataclasses, since the learner makes thousands of them and needs none validated."""
    hints = get_type_hints(kind_named(kind))
    fields: dict[str, Any] = {
        spec.name: (hints[spec.name], ... if spec.default is dataclasses.MISSING else spec.default)
        for spec in dataclasses.fields(kind_named(kind))
    }
    return create_model(kind, __config__=_STRICT, **fields)


def check_schemas() -> dict[str, dict[str, Any]]:
    """For each kind: its version, a line of help, an example of its params, and their JSON schema."""
    return {
        kind.name: {
            "version": VERSION,
            "help": kind.help,
            "example": dict(kind.example),
            "params": _params_of(kind.name).model_json_schema()["properties"],
        }
        for kind in all_kinds()
    }
