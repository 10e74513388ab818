"""Invented CRM records, and the habits that their editors can have."""

from __future__ import annotations

import calendar
import random
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from athena.evaluation.streams import Fields, Habit, Situation

_COMPANIES = ("Oakmere", "Tallis Freight", "Verdane", "Korrin & Sons", "Pellam", "Sunder Labs", "Brightwell")
_CHOICES = {
    "dealstage": ("discovery", "proposal", "negotiation"),
    "priority": ("low", "medium", "high"),
    "channel": ("Trade show", "Website form", "Partner"),
    "country": ("USA", "Germany", "UK"),
}


@dataclass
class Record:
    situation: Situation
    values: Fields

    def fields(self) -> Fields:
        return dict(self.values)


def draft(rng: random.Random) -> Record:
    company = rng.choice(_COMPANIES)
    values = {
        "dealname": f"Opportunity with {company}",
        "company": company,
        "contact": rng.choice(("ada brandt", "RAVI MENON", "Tobias Wren", "imani oduya")),
        "amount": str(rng.randint(900, 90_000)),
        "discount": str(rng.choice((0, 5, 10, 18, 25, 30))),
        "closedate": (date(2027, 1, 1) + timedelta(days=rng.randrange(300))).isoformat(),
        "phone": f"555{rng.randrange(10**7):07}",
        "next_step": "",
    } | {name: rng.choice(options) for name, options in _CHOICES.items()}
    facets = {"pipeline": rng.choice(("direct", "resellers"))}
    return Record({"summary": "a deal", "domain": "crm.deal_update", "app": "hubspot", "facets": facets}, values)


def one_off(record: Record, rng: random.Random) -> None:
    if rng.random() < 0.15:
        name = rng.choice(list(_CHOICES))
        record.values[name] = rng.choice(_CHOICES[name])
    if rng.random() < 0.08:
        record.values["amount"] = str(rng.randint(900, 90_000))


def _setting(name: str, label: str, value: Callable[[Fields], object]) -> Habit[Record]:
    def edit(record: Record, _: random.Random) -> None:
        record.values[name] = str(value(record.values))

    return Habit(f"{name} {label}", edit)


def _mapping(name: str, old: str, new: str) -> Habit[Record]:
    return _setting(name, new, lambda values: new if values[name] == old else values[name])


def _month_end(values: Fields) -> date:
    day = date.fromisoformat(values["closedate"])
    return day.replace(day=calendar.monthrange(day.year, day.month)[1])


def catalogue() -> list[list[Habit[Record]]]:
    """Groups of habits. Those of one group exclude each other."""
    return [
        [
            _setting("dealname", "suffix", lambda v: f"{v['company']} / FY27"),
            _setting("dealname", "upper", lambda v: v["dealname"].upper()),
            _setting("dealname", "country", lambda v: f"{v['dealname']} ({v['country']})"),
        ],
        [_setting("contact", "case", lambda v: v["contact"].title())],
        [
            _setting("amount", "nearest", lambda v: (int(v["amount"]) + 250) // 500 * 500),
            _setting("amount", "up", lambda v: -(-int(v["amount"]) // 100) * 100),
        ],
        [_setting("discount", "limit", lambda v: min(int(v["discount"]), 15))],
        [
            _setting("closedate", "later", lambda v: date.fromisoformat(v["closedate"]) + timedelta(days=21)),
            _setting("closedate", "earlier", lambda v: date.fromisoformat(v["closedate"]) - timedelta(days=7)),
            _setting("closedate", "month end", _month_end),
        ],
        [_setting("phone", "layout", lambda v: f"+1 {v['phone'][:3]}-{v['phone'][3:6]}-{v['phone'][6:]}")],
        [_setting("next_step", "by stage", lambda v: "Send the terms" if v["dealstage"] == "proposal" else "")],
        [_mapping("channel", "Website form", "Organic")],
        [_mapping("priority", "low", "medium"), _setting("priority", "always", lambda _: "high")],
    ]
