import pytest

from athena.model.probes import Option
from athena.questions.yes_or_no import option_meant

OPTIONS = [Option(id=name, label=name, effect="approve") for name in ("always", "company", "once")]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("yes", "always"),
        ("Yes, always cut these", "always"),
        ("no, never do that", "once"),
        ("No, keep reassurances", "once"),
        ("Yes, but only when it means cold air", None),
        ("Yes, never say that", "always"),
        ("not really", "once"),
        ("Yes but only this time", "once"),
        ("No, only for this customer", "company"),
        ("no, always", None),
        ("No jargon please", None),
        ("Always sign off with Cheers", None),
        ("Yes, never say leverage", None),
    ],
)
def test_a_plain_yes_or_no_is_its_button(typed, meant):
    option = option_meant(typed, OPTIONS)
    assert (option and option.id) == meant
