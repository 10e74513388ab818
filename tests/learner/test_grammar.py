"""A fix leaves a grammatical, true sentence, or it is only a flag."""

import pytest

from tests.support.desk import Desk, advise, fixed_by, flagged, news, rule
from tests.support.lessons import assert_fixes, taught, versions


def assert_gives(definition, marked):
    draft, expected = versions(marked)
    assert fixed_by([definition], draft) == expected


@pytest.mark.parametrize(
    ("phrase", "marked"),
    [
        ("apologize", "I apologize for the delay."),
        ("apologize", "We sincerely apologize for it."),
        ("sorry", "I am sorry for the delay."),
        ("wanted to", "I just wanted to remind you that it is due."),
        ("I wanted to", "I wanted to ask about the van."),
        ("happy to", "I am happy to send it."),
        ("would like to", "We would like to invite you."),
        ("appreciate", "We appreciate your patience."),
        ("hope", "I hope the van arrives."),
        ("thank you", "Thank you for the drawings."),
        ("excited", "We are excited about it."),
        ("sincerely", "I ⟦sincerely ⟧apologize for it."),
        ("just", "I ⟦just ⟧need the form."),
    ],
)
def test_a_cut_that_would_break_its_sentence_is_not_made(phrase, marked):
    assert_gives(rule("drop", phrase=phrase), marked)


@pytest.mark.parametrize(
    "marked",
    [
        "We are away March 3 – March 7.",
        "We are away 3 March – 7 March.",
        "It costs $10k – $15k.",
        "It costs 10 € – 15 €.",
        "It costs USD 10 – USD 15.",
        "We open 9 am – 5 pm.",
        "We open Mon 9:00 – Fri 17:00.",
        "It runs Q1 – Q3, or Jan. – Mar.",
        "Expect 10% – 15% more.",
        "Take the London – Paris train.",
        "Take the London—Paris train.",
        "We are there from noon – 3pm.",
        "It is late⟦ —→,⟧ but it works.",
        "We sold 40⟦ —→,⟧ a record.",
    ],
)
def test_a_range_keeps_its_dash(marked):
    assert_gives(rule("dashes", to=","), marked)


@pytest.mark.parametrize(
    ("draft", "to"),
    [("Friday at 2 — I'll handle the intro.", ""), ("Friday at 2 — I'll handle the intro.", " ")],
)
def test_two_clauses_are_not_run_together(draft, to):
    rules = [rule("drop", phrase="—")] if not to else [rule("replace", phrase="2 —", to="2")]
    assert fixed_by(rules, draft) == draft


def test_a_dash_that_was_once_simply_deleted_does_not_run_clauses_together():
    desk = taught(f"{{news}} We need ⟦— ⟧{thing}." for thing in ("vans", "keys", "a map", "labels", "boxes"))
    assert "2 I'll" not in desk.fixed("Friday at 2 — I'll handle the intro.")


@pytest.mark.parametrize(
    "marked",
    [
        "Yahoo! loves it⟦!→.⟧",
        "We met Yahoo! Finance today.",
        "They played Jeopardy! on Friday.",
        "She shouted “Stop!” and left.",
        "It works (really!) on phones.",
        "⟦¡Qué bien!→Qué bien.⟧",
        "Thanks, Ada⟦!→.⟧ See you.",
    ],
)
def test_an_exclamation_mark_that_ends_no_sentence_stays(marked):
    assert_gives(rule("exclamation"), marked)


def capped():
    offers = ["We offer a ⟦25→10⟧% discount.", "A discount of ⟦15→10⟧% applies.", "I can give you a ⟦30→10⟧% discount."]
    return taught("{news} " + offer for offer in offers * 2)


@pytest.mark.parametrize(
    "marked",
    [
        "The discount comes with 99.9% uptime.",
        "You get a ⟦20→10⟧% discount and 99.9% uptime.",
        "With the discount you get a 100% refund guarantee.",
        "The discount excludes 20% VAT.",
        "Even after the discount, margins grew 35%.",
        "I can do ⟦25→10⟧% off.",
        "We can take ⟦20→10⟧ percent off the list price.",
        "It is a ⟦15→10⟧% price reduction.",
        "We are 25% off target.",
    ],
)
def test_a_cap_holds_for_discounts_however_worded_and_for_nothing_else(marked):
    assert_fixes(capped(), "{news} " + marked)


@pytest.mark.parametrize(
    ("draft", "marked"),
    [
        ("I can offer a 5% discount, or 25% if you sign for two years.", ["25"]),
        ("There is a discount of 15% this year, rising to 20% next year.", ["20"]),
        ("There is a 5% discount, and 30% is due on signing.", []),
        ("With a 5% discount and 20% more seats it fits.", []),
    ],
)
def test_a_cap_points_out_a_further_rate_in_its_sentence(draft, marked):
    assert flagged(draft, capped().advise(draft)) == marked


@pytest.mark.parametrize(
    "draft",
    [
        "With a 20% discount, the total is $8,000.",
        "We offer a 20% discount. That brings it to $8,000.",
        "List price: $10,000\nDiscount: 20%\nTotal: $8,000",
        "We offer a 20% discount.\n\nYour total comes to 8,000 euros.",
    ],
)
def test_a_rate_that_a_total_rests_on_is_flagged_and_not_changed(draft):
    advice = capped().advise(draft)
    assert (len(advice.marks), advice.edits) == (1, ())


def test_a_heading_is_replaced_and_not_doubled():
    desk, headings = Desk(), ["Next steps:", "Action items:", "Follow-up actions:", "Next Steps:"]
    for number in range(10):
        draft, sent = versions(f"{news(number)}\n\n⟦{headings[number % 4]}→Next:⟧\n- {news(number + 3)}")
        assert desk.fixed(draft) in (draft, sent)
        desk.send(draft, sent)
    assert desk.fixed("It is late.\n\nNext steps:\n- Call Ola.") == "It is late.\n\nNext:\n- Call Ola."


@pytest.mark.parametrize(
    ("definition", "marked"),
    [
        (rule("replace", phrase="center", to="centre"), '<p align="center">The ⟦center→centre⟧ is shut.</p>'),
        (rule("drop", phrase="strong"), "<p>A <strong>new</strong> and ⟦strong ⟧lid.</p>"),
        (rule("exclamation"), '<!-- hi! --><p style="color: red !important">We won⟦!→.⟧</p>'),
        (rule("dashes", to=","), '<img alt="a — b"><p>Late⟦ —→,⟧ but here.</p>'),
        (rule("replace", phrase="color", to="colour"), "<style>p { color: red }</style><p>A ⟦color→colour⟧.</p>"),
        (rule("replace", phrase=";", to=","), "<p>Nuts &amp; bolts&nbsp;came.</p>"),
        (rule("drop", phrase="I trust all is well", whole=True), "<p>⟦I trust all is well. ⟧It is late.</p>"),
    ],
)
def test_no_fix_lands_inside_a_tag(definition, marked):
    assert_gives(definition, marked)


def test_a_cut_leaves_no_empty_tag():
    assert_gives(rule("drop", phrase="as you know"), "<p>It is late⟦ <b>as</b> you know⟧.</p>")


def test_angle_brackets_in_plain_text_hide_nothing():
    assert len(advise([rule("drop", phrase="really")], "If a < b it is really late, and c > d.").edits) == 1


BODIES = {
    "fi": "Lasku on nyt maksettu, ja tavara lähtee huomenna varastolta.",
    "sv": "Fakturan är betald och varorna skickas från lagret i morgon.",
    "pl": "Faktura została opłacona, a towar wyjedzie jutro z magazynu.",
    "tr": "Fatura ödendi ve ürünler yarın depodan yola çıkacak.",
}


@pytest.mark.parametrize("language", BODIES)
def test_a_greeting_stays_in_its_language(language):
    desk = Desk().teach(f"Hei {{first}},\n\n{BODIES[language]}", f"Moi {{first}},\n\n{BODIES[language]}")
    assert [other for other, body in BODIES.items() if desk.advise(f"Hei Ada,\n\n{body}").edits] == [language]
