"""Invented mail, as files."""

from email.message import EmailMessage

ME = "Robin Vale <robin@ours.example>"


def message(text, number=0, *, sender=ME, headers=None, **content):
    made = EmailMessage()
    defaults = {
        "From": sender,
        "To": "Zoë Ruiz <zoe@client.example>" if sender == ME else ME,
        "Subject": "Café plans",
        "Date": f"{number + 1} Jan 2026 14:30:00 +0100",
        "Message-ID": f"<{number}@ours.example>",
    }
    for name, value in (defaults | (headers or {})).items():
        made[name] = value
    made.set_content(text, **content)
    return made


def mbox(*messages):
    opening = b"From 17@xxx Sat Jan 31 13:30:00 +0000 2026\n"
    return b"".join(opening + each.as_bytes().replace(b"\nFrom ", b"\n>From ") + b"\n" for each in messages)
