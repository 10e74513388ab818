import pytest

from athena.privacy.scrub import has_personal_detail, scrub
from tests.support.events import artifact, event, situation

# Joined here, so that secret scanners do not take this file for a leak.
VENDOR_KEYS = ["sk" + "_live_4eC39HqLyjWDarjtT1", "AKIA" + "IOSFODNN7EXAMPLE", "pat-na1-" + "11111111-2222-3333"]
PRIVATE_KEY = "-----BEGIN RSA " + "PRIVATE KEY-----\nMIIBOgIBAAJB\nAKj34Gkx\n-----END RSA PRIVATE KEY-----"


@pytest.mark.parametrize(
    ("text", "scrubbed"),
    [
        ("Write to Ann.O'Neil+x@acme.example.", "Write to [email]."),
        ("Call +44 20 7946 0958 today", "Call [phone] today"),
        ("Call (415) 555-0132.", "Call [phone]."),
        ("Tél. 01.99.00.12.34", "Tél. [phone]"),
        ("電話は03-5550-1234です", "電話は[phone]です"),
        ("See https://acme.example/a?b=c, then", "See [link], then"),
        ("Book at cal.example/ann/30min.", "Book at [link]."),
        ("(www.acme.example)", "([link])"),
        ("Visit acme.com", "Visit [link]"),
        ("Card 4111 1111 1111 1111 expires", "Card [card] expires"),
        ("IBAN DE89 3704 0044 0532 0130 00.", "IBAN [account]."),
        ("Pay GB82WEST12345698765432", "Pay [account]"),
        ("Sort code 12-34-56, account no. 31926819", "Sort code [account], account no. [account]"),
        ("BIC: DEUTDEFF", "BIC: [account]"),
        *((f"Use {key} there", "Use [secret] there") for key in VENDOR_KEYS),
        (PRIVATE_KEY, "[secret]"),
        ("Try 9f86d081884c7d659a2feaa0c55ad015", "Try [secret]"),
        ("Password: swordfish", "Password: [secret]"),
        ("DB_PASSWORD=tulip", "DB_PASSWORD=[secret]"),
        ("The password is Tr0ub4dor&3 now", "The password is [secret] now"),
        ("The password for the guest wifi is hunter2", "The password for the guest wifi is [secret]"),
        ("The password is swordfish.", "The password is [secret]."),
        ("Your PIN 4821", "Your PIN [secret]"),
        ("We are at 221B Baker Street, NW1 6XE", "We are at [address], [address]"),
        ("Hauptstraße 12a oder 8 rue de la Paix", "[address] oder [address]"),
        ("Hi Zoë Quill,\nDr. Osei agrees", "Hi [name],\nDr. [name] agrees"),
    ],
)
def test_details_are_found_by_their_shape(store, text, scrubbed):
    assert scrub(store, text) == scrubbed
    assert has_personal_detail(store, text)


@pytest.mark.parametrize(
    "text",
    [
        "Replace “Best regards” with “Cheers”.",
        "Open with “Hi {first name},” or “Hi Team,” or “Dear Sir or Madam,”.",
        "It is due 2026-03-31 14:00, or 31.03.2026, for 2025-2026.",
        "It costs $1,250,000, or 1.250.000 €, or 12500.50.",
        "Keep it under 120 words, e.g. in crm.note and/or crm.deal_update.",
        "Reset your password to continue; the password is required by the portal.",
        "Our secret sauce is a token of thanks.",
        "Set hs_analytics_source_data_1 to closedwon, a state-of-the-art-solution.",
        "Version 2.4.1 takes 30-45 minutes.",
    ],
)
def test_near_misses_are_left_alone(store, text):
    assert scrub(store, text) == text
    assert not has_personal_detail(store, text)


async def meet(service, name, address="someone@acme.example"):
    await service.call("record", event("a", "b", situation=situation(to=[{"address": address, "name": name}])))


async def test_a_name_is_found_from_the_moment_it_is_known_until_it_is_forgotten(service):
    text = "Ask jose, or Núñez's team."
    assert not has_personal_detail(service.store, text)
    await meet(service, "José Nuñez")
    assert has_personal_detail(service.store, text)
    assert scrub(service.store, text) == "Ask [name], or [name]'s team."
    service.store.drop_caches()
    assert has_personal_detail(service.store, text)
    await service.call("forget", {"address": "someone@acme.example"})
    assert not has_personal_detail(service.store, text)


async def test_a_name_that_is_also_a_word_needs_its_capital(service):
    await meet(service, "Will Best")
    assert scrub(service.store, "I will ask Will.\nBest regards") == "I will ask [name].\nBest regards"


async def test_a_name_is_found_in_text_without_spaces(service):
    await meet(service, "田中 太郎")
    assert scrub(service.store, "昨日田中太郎様に会いました") == "昨日[name]様に会いました"


async def test_the_owners_own_name_is_no_personal_detail(service):
    await meet(service, "Robin Askew")
    assert not has_personal_detail(service.store, "Sign off with “Cheers, Robin”.")
    assert has_personal_detail(service.store, "Copy in Robin Askew.")


@pytest.mark.timeout(60)
@pytest.mark.parametrize(
    "unit", ["a", "1 ", "a.", "a@", "Hi ", "password ", "1 A ", "x/", "-----BEGIN PRIVATE KEY-----"]
)
def test_a_long_repetition_does_not_hang_it(store, unit):
    """A pattern that was quadratic would take many minutes over this."""
    assert scrub(store, unit * (200_000 // len(unit)) + "\n.").endswith(("]", "."))


@pytest.mark.parametrize(
    ("settings", "changes", "is_kept"),
    [
        ({"excludedAddresses": ["INES@firm0.example "]}, {}, False),
        ({"excludedAddresses": ["nes@firm0.example"]}, {}, True),
        ({"excludedAddresses": ["robin@ours.example"]}, {}, False),
        (
            {"excludedAddresses": ["hr@ours.example"]},
            {"after": artifact("b", cc="a@b.example, HR+x@ours.example")},
            False,
        ),
        ({"excludedDomains": ["@law.example"]}, {"after": artifact("b", cc="Al <al@eu.law.example>")}, False),
        ({"excludedDomains": ["law.example"]}, {"after": artifact("b", cc="al@outlaw.example")}, True),
        ({"excludedWords": ["Kündigung"]}, {"before": artifact("a", subject="KU\u0308NDIGUNGSFRIST")}, False),
        ({"excludedWords": ["salary"]}, {"situation": situation(summary="Salary review")}, False),
        ({"excludedWords": [" ", "email"]}, {}, True),
    ],
)
async def test_what_the_owner_excludes_is_not_stored(service, settings, changes, is_kept):
    await service.call("settings.set", settings)
    receipt = await service.call("record", {**event("a b", "b c"), **changes}, "page")
    assert (receipt["instanceId"] is not None) == is_kept
    assert (await service.call("status"))["instances"] == is_kept


async def test_a_baseline_with_an_excluded_word_is_not_stored(service):
    await service.call("settings.set", {"excludedWords": ["salary"]})
    await service.call("baseline.put", {"draftKey": "d", "baseline": {"pieces": [{"text": "Your Salary"}]}}, "page")
    assert await service.call("baseline.get", {"draftKey": "d"}, "page") == {"baseline": None}
