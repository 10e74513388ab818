import pytest

from athena.text.incoming import facets_of

QUOTED = (
    "\n\nFrom: Noor <noor@home.example>\nSent: Monday\nTo: Ada\nSubject: Pilot\n\nShall we talk? It is broken again."
)


@pytest.mark.parametrize(
    ("incoming", "expected"),
    [
        ("I am extremely dissatisfied with the service.", "true"),
        ("This is a disgrace. I want to speak to your manager.", "true"),
        ("The van is late and the lid is cracked.", "true"),
        ("Not disappointed at all, the team loves it.", "false"),
        ("We are frustrated with our current vendor.", "false"),
        (f"Sounds good.{QUOTED}", "false"),
    ],
)
def test_a_complaint(incoming, expected):
    assert facets_of(incoming)["complaint"] == expected


@pytest.mark.parametrize(
    ("incoming", "expected"),
    [
        ("Does it run on a tablet?", "true"),
        ("Can you confirm the start date.", "true"),
        ("Please let me know how long setup takes.", "true"),
        ("Let me know if you need anything else.", "false"),
        ("Hi Noor, how are you? We have signed.", "false"),
        ("Signed, thanks.\n\nDo you really need to print this email?", "false"),
        (f"Sounds good.{QUOTED}", "false"),
    ],
)
def test_a_question(incoming, expected):
    assert facets_of(incoming)["question"] == expected


def test_a_quote_in_another_language_is_not_read():
    assert facets_of(f"Das passt uns gut, wir melden uns am Montag.{QUOTED * 3}")["language"] == "de"
