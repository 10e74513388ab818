import pytest

from tests.support.desk import Desk, fixed_by, rule, written

BODY = "Hi {first},\n\n{news}"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("\n\nBest regards,\nNoor", "\n\nThanks,\nNoor"),
        ("\n\nBest regards,\n\nNoor", "\n\nCheers,\n\nNoor"),
        ("\n\nBest regards,", "\n\nThanks!"),
        ("\n\nBest regards,\nNoor", "\n\nNoor"),
        ("\n\nBest regards,\nNoor", "\n\n-N"),
        ("\n\nBest regards,\nNoor", ""),
        ("\n\nBest regards,\nNoor", "\n\nOnwards and upwards\nNoor"),
        ("\n\nBest regards,\nNoor", "\n\nStay curious."),
        ("\n\nBest regards,\nNoor", "\n\nThanks, Noor"),
        ("\nBest regards,\nNoor", "\nThanks,\nNoor"),
        ("\n\nSincerely,\n[Your Name]", "\n\nSincerely,\nNoor"),
        ("\n\nSincerely,\nNoor Castellan\nHead of Sales", "\n\nBest,\nNoor"),
        ("\n\nSincerely,\nNoor", "\n\nSincerely,\nNoor\nCastellan Freight"),
        ("\n\nSincerely,\nNoor\n\nP.S. {other}", "\n\nBest,\nNoor\n\nP.S. {other}"),
        ("\n\nSaludos,\nNoor\n\nP. D.: {other}", "\n\nUn abrazo,\nNoor\n\nP. D.: {other}"),
        ("\n\nSincerely,\nNoor Castellan", "\n\nNoor\nFreight Desk, ext. 210"),
        ("\n\nSincerely,\nNoor Castellan", "\n\nNoor C.\nTier 2 Support"),
        ("\n\nSincerely,\nNoor Castellan", "\n\nNoor Castellan, Esq.\nCastellan & Roe LLP"),
        ("\n\nSincerely,\nNoor", "\n\nNoor and the Acme team"),
        ("\n\nSincerely,\nNoor", "\n\nBest,\nNoor\nHead of Sales, Acme Freight Services Ltd."),
        ("\n\nSincerely,\nNoor", "\n\nWith gratitude and warm wishes from all of us here,\nNoor"),
        ("\n\nSincerely,\nNoor", "\n\nKind regards\n\nNoor Castellan\nSales\nAcme\nT: 020 7946\nM: 07700\nLeeds"),
        ("", "\n\nThanks,\nNoor"),
        ("\n\nNoor", "\n\nThanks,\nNoor"),
    ],
)
def test_a_sign_off_is_learned_and_not_offered_twice(before, after):
    desk = Desk().teach(BODY + before, BODY + after)
    assert len(desk.live) == 1
    assert desk.fixed(written(BODY + before, 98)) == written(BODY + after, 98)
    assert not desk.advise(written(BODY + after, 98)).edits


def test_the_fix_changes_only_the_closing_and_keeps_any_signature():
    desk = Desk().teach(BODY + "\n\nBest regards,\nNoor", BODY + "\n\nThanks,\nNoor")
    draft = "The plan is ready.\n\nWarm wishes,\nN. Castellan\nnoor@home.example"
    assert desk.sentences == ["Sign off with “Thanks,”."]
    assert [(draft[edit.start : edit.end], edit.text) for edit in desk.advise(draft).edits] == [
        ("Warm wishes", "Thanks")
    ]


def test_a_shorter_signature_is_learned_whatever_the_closing():
    desk = Desk()
    for closing in ("Best,", "Cheers,", "Regards,") * 2:
        desk.teach(f"{BODY}\n\n{closing}\nNoor Castellan", f"{BODY}\n\n{closing}\nNoor", 1)
    assert desk.fixed("It is ready.\n\nWarmly,\nNoor Castellan") == "It is ready.\n\nWarmly,\nNoor"


@pytest.mark.parametrize(
    "draft",
    [
        "Hi Ada,\n\nPlease give my best regards to Ravi.",
        "Hi Ada,\n\nWe still need:\n- Photos\n- Two References",
        "Hi Ada,\n\nThe plan is ready.\n\nDoes Friday work?",
        "Hi Ada,\n\nThe plan is here:\n\nhttps://plans.example/1",
        "Hi Ada,\n\nThanks!",
    ],
)
def test_an_ending_that_is_no_sign_off_is_left_alone(draft):
    for form in ("Cheers,\n{me}", ""):
        assert fixed_by([rule("sign_off", form=form)], draft) == draft


def test_windows_line_breaks_are_kept():
    draft = "Hi Ada,\r\n\r\nIt is ready.\r\n\r\nRegards,\r\nNoor"
    assert fixed_by([rule("sign_off", form="Cheers,\n{me}")], draft) == draft.replace("Regards", "Cheers")
