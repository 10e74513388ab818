"""An invented salesperson's quarter. Each draft gets a brief, its fixes are applied, and the rest is edited by hand."""

import random

from athena.cli.briefing import fixed
from tests.support.events import artifact, days_ago

_PEOPLE = [
    ("Ines Duarte", "harbourline"),
    ("Tomas Berg", "nordfreight"),
    ("Akira Mori", "kitelabs"),
    ("Leila Haddad", "cedarhealth"),
    ("Pavel Novak", "brightmill"),
    ("Greta Lund", "nordfreight"),
    ("Omar Said", "sunfield"),
    ("Chloe Martin", "ateliervert"),
]
_SUBJECTS = ["Renewal quote", "Pilot dates", "Security review", "Next steps", "Seat count", "Onboarding plan"]
_NEWS = [
    "The revised quote covers {n} seats.",
    "Our security team has answered all {n} questions.",
    "The pilot can start with {n} users.",
    "Legal has sent back the contract with {n} comments.",
    "The workshop has room for {n} people.",
    "Your trial has {n} days left.",
    "We have migrated the first {n} accounts.",
]
_ASKS = ["Does Thursday suit you?", "Who else should join?", "Shall I send the order form?", "Is anything missing?"]
# What the machine writes, what the person makes of it, and how often it comes up.
_HABITS = [
    ("I hope this email finds you well. ", "", 0.4),
    ("I wanted to circle back on our call. ", "I wanted to follow up on our call. ", 0.2),
    ("Your team can leverage the new reports. ", "Your team can use the new reports. ", 0.12),
    ("Please do not hesitate to reach out. ", "", 0.1),
    ("We can touch base after the launch. ", "We can talk after the launch. ", 0.08),
]
_TEMPLATE = (
    "Hi {name},\n\nThank you for taking the time to attend our demo. As promised, the recording and the slides "
    "are attached.\n\nOur best-in-class onboarding takes two weeks.\n\nBest regards,\nRobin"
)


def play_quarter(call, drafts=180, days=80):
    """`call(op, params)` reaches the service."""
    chance = random.Random(7)
    for number in range(drafts):
        name, company = chance.choice(_PEOPLE)
        first, at = name.split()[0], days_ago(days * (1 - (number + 1) / drafts))
        address = f"{first.lower()}@{company}.example"
        situation = {
            "summary": f"Email to {address}",
            "domain": "email",
            "app": "gmail",
            "from": "robin@ours.example",
            "to": [{"address": address, "name": name}],
            "facets": {"reply": "false"},
        }
        is_template = number % 45 == 30
        draft = _TEMPLATE.format(name=first) if is_template else _draft(chance, first)
        subject = "Your demo recording" if is_template else chance.choice(_SUBJECTS)
        before = artifact(draft, subject=subject)
        brief = call("brief", {"task": "Write an email", "situation": situation, "draft": before, "at": at})
        sent = _by_hand(chance, draft)
        offered = fixed(draft, brief["fixes"])
        event = {
            "eventId": f"quarter-{number}",
            "sensorId": "sen_gmail",
            "emittedAt": at,
            "kind": "approval" if sent == offered else "correction",
            "situation": situation,
            "before": before,
            "after": artifact(sent, subject=subject),
            "briefId": brief["id"],
            "appliedFixIds": [] if "Best regards" in sent else [fix["id"] for fix in brief["fixes"]],
            "cardOpened": True,
        }
        call("record", event)
        if number % 4 == 0:
            call("learning.wait", {})
    call("learning.wait", {})


def _draft(chance, name):
    stock = [written if chance.random() < often else "" for written, _, often in _HABITS]
    news = chance.choice(_NEWS).format(n=chance.randint(5, 60))
    body = f"{stock[0]}{stock[1]}{news} {stock[2]}{stock[4]}".strip()
    return f"Hi {name},\n\n{body}\n\n{stock[3]}{chance.choice(_ASKS)}\n\nBest regards,\nRobin"


def _by_hand(chance, text):
    for written, wanted, _ in _HABITS:
        text = text.replace(written if not wanted else written.strip(), wanted.strip())
    text = text.replace("Thank you for taking the time to attend", "Thanks for joining").replace("best-in-class ", "")
    if chance.random() < 0.2:
        text = text.replace(".\n\n", f", as of {chance.randint(1, 28)} {chance.choice(['May', 'June'])}.\n\n", 1)
    return text if chance.random() < 0.03 else text.replace("Best regards", "Cheers")
