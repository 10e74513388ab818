"""Fixes that may change what a draft says, which start skipped."""

import pytest

from tests.support.desk import advise, rule
from tests.support.lessons import letter, taught

REFUNDED = "Ich verstehe Ihre Frustration und habe die Gebühr erstattet."


def family(name):
    return rule("family", family=name)


@pytest.mark.usefixtures("meaning")
@pytest.mark.parametrize(
    ("check", "draft", "is_sensitive"),
    [
        (family("benefit_clauses"), "Upload the file again, ensuring it is in CSV format.", True),
        (family("benefit_clauses"), "We sync it daily, ensuring a smooth start.", False),
        (family("sales_adjectives"), "This ensures a seamless experience.", True),
        (rule("dashes", to=","), "Three people — Sam, Priya, and Tom — will attend.", True),
        (rule("cut", kind="closing_offer"), "The quote is here. Let me know if you have any questions.", False),
        (rule("cut", kind="closing_offer"), "The quote is here. Let me know if you have any objections.", True),
        (rule("cut", kind="closing_offer"), "It is here. If you have any questions, contact Priya in billing.", True),
        (rule("cut", kind="closing_offer"), "The table is booked. Let me know if you have any allergies.", True),
        (rule("cut", kind="closing_offer"), "Take one daily. Don't hesitate to call if the pain gets worse.", True),
        (rule("cut", kind="closing_offer"), "The quote is here. Let me know if you need a purchase order.", True),
        (rule("cut", kind="closing_offer"), "The quote is here. Let me know if you run into any trouble.", False),
        (
            rule("cut", kind="closing_offer"),
            "We sign on site. The plan is attached, so let me know if you have any questions.",
            True,
        ),
        (rule("swap", kind="closing_offer", to="Ring me."), "It is here. Let me know if you have any allergies.", True),
        (rule("cut", kind="opening_pleasantry"), "I hope your knee surgery went well. The quote is here.", True),
        (rule("cut", kind="apology"), "It is late. I apologize for the error and have refunded your card.", True),
        (rule("cut", kind="enthusiasm"), "We're thrilled to offer you the position! The details follow.", True),
        (rule("cut", kind="enthusiasm"), "We're so excited to work with you! The details follow.", False),
        (rule("cut", kind="thanks"), "Thanks for your patience — the issue is resolved. Sam can help.", True),
        (rule("cut", kind="thanks"), "Thanks for sending the contract. I'll review it today.", True),
        (rule("cut", kind="thanks"), "Thanks for the kind words. It was great to meet you.", False),
        (rule("cut", kind="looking_forward"), "The quote is here. I look forward to receiving your payment.", True),
        (rule("like", like=REFUNDED), f"{REFUNDED} Das war es.", True),
        (rule("cut", kind="opening_pleasantry"), "I hope you're well and can sign the form. It is here.", True),
        (family("hedges"), "We will probably ship SSO in June.", True),
        (rule("term", term="customer", to="client"), 'Section 4 defines "customer data".', True),
        (rule("sign_off", form="R"), "Hi Ada,\n\nIt is here.\n\nBest regards,\nNoor Haddad\n+1 555 0100", True),
        (rule("sign_off", form="R"), "Hi Ada,\n\nIt is here.\n\nBest regards,\nNoor Haddad", False),
        (rule("emoji"), "- SSO ❌", True),
        (rule("emoji"), "Click ⚙️ and then Billing.", True),
        (rule("emoji"), "The quote is ready 🎉", False),
        (rule("cut", kind="opening_pleasantry"), "I hope all is well. If not, call me.", True),
        (rule("cut", kind="flattery"), "The panel was so impressed by you. They'd like a final round.", True),
        (rule("cut", kind="thanks"), "Thank you for your CV and letter. I've shared both with Ola.", True),
        (rule("cut", kind="thanks"), "Thank you for your message. This week is full.", False),
        (rule("cut", kind="thanks"), "Thank you so much for your interest, and we'll keep your CV on file. Bye.", True),
        (
            rule("cut", kind="empathy"),
            "I understand your frustration with the rise. While I can't undo it, Ola can.",
            True,
        ),
        (rule("cut", kind="apology"), "We apologize for the outage, which affected logins in Europe. Sam knows.", True),
        (
            rule("cut", kind="announcing"),
            "I wanted to reach out to let you know that your order is ready. Sam has one.",
            True,
        ),
        (rule("cut", kind="general_advice"), "The rash is mild. Remember to take your tablets every morning.", True),
        (rule("cut", kind="signpost"), "- Data residency\n\nHere are the next steps:\n\n- Pilot in Leeds", True),
        (rule("cut", kind="thanks"), "Vielen Dank für die Fotos. Darauf ist der Riss gut zu erkennen.", True),
        (
            rule("cut", kind="apology"),
            "It is shut. We apologize for any inconvenience, and tenants are welcome to use the machines next door.",
            True,
        ),
        (rule("drop", phrase="from"), "It pays from $90,000 a year.", True),
        (family("hedges"), "We can maybe cover relocation.", True),
        (family("hedges"), "Could you maybe send the form?", False),
        (family("sales_adjectives"), "It is a cutting-edge solution.", True),
        (family("sales_adjectives"), "This is a fantastic outcome, and Ola agrees.", True),
        (family("sales_adjectives"), "The Scale plan adds advanced reports for admins.", True),
        (family("sales_adjectives"), "We sell a basic connector and a robust connector for banks.", True),
        (family("sales_adjectives"), "We sell a robust connector for banks.", False),
        (family("hedges"), "I believe the ceiling is £84,000 for this job.", True),
        (family("hedges"), "I believe your experience suits this job.", False),
        (family("hedges"), "I think it would suit all 200 seats.", False),
        (rule("cut", kind="empathy"), "I completely understand your frustration with Acme. It's down.", True),
        (family("hedges"), "I believe no data was lost in the move.", True),
        (family("sales_adjectives"), "The roof is in excellent condition for its age.", True),
        (family("sales_adjectives"), "Try our excellent support for a month.", False),
        (rule("cut", kind="thanks"), "Thank you for reaching out ahead of your trip to Singapore. It is set up.", True),
        (rule("cut", kind="thanks"), "Thank you for reaching out about Singapore. Singapore is set up.", False),
        (rule("cut", kind="closing_offer"), "It is paid. If you have any questions, Karen is here to help.", True),
        (rule("replace", phrase="Meeting", to="Termin"), "Vielen Dank für das angenehme Meeting am Dienstag.", True),
        (rule("replace", phrase="Meeting", to="Termin"), "Wir können das gern im nächsten Meeting besprechen.", False),
        (rule("cut", kind="closing_offer"), "Send us:\n\n- The date\n- Any other questions you have\n\nBye.", True),
        (family("hedges"), "They could maybe add a bonus.", False),
        (rule("exclamation"), "It shows “Warning! Battery low” at night.", True),
        (rule("replace", phrase="shipment", to="load"), 'Ola wrote: "It is late. We reject the shipment."', True),
        (rule("replace", phrase="shipment", to="load"), 'The 27" screen is in the shipment with the 32" one.', False),
        (rule("cut", kind="apology"), 'Ola wrote: "We apologize for any inconvenience. We reject it."', True),
        (rule("cut", kind="apology"), "My apologies for yesterday's missed delivery. It should not recur.", True),
        (rule("cut", kind="flattery"), "It ends soon. Your work has been exceptional. As a result, we extend.", True),
        (rule("cut", kind="flattery"), "Here is why. Your knowledge was outstanding. However, answers ran long.", True),
        (rule("cut", kind="closing_offer"), "I'd be happy to help you update your address. The van is blue.", True),
        (rule("cut", kind="closing_offer"), "It closes. If you still need help, reply and it will stay open.", True),
        (rule("cut", kind="closing_offer"), "Sie ist offen. Bei Fragen hilft Ihnen Frau Albers gerne weiter.", True),
        (
            rule("cut", kind="closing_offer"),
            "It is blue. If there's anything else I can do, please let me know.",
            False,
        ),
        (rule("cut", kind="opening_pleasantry"), "The van is blue.\n\nI hope you are feeling well. It is here.", True),
    ],
)
def test_a_cut_that_may_take_more_than_filler_is_sensitive(check, draft, is_sensitive):
    assert {fix.sensitive for fix in advise([check], draft).edits} == {is_sensitive}


@pytest.mark.usefixtures("meaning")
def test_the_last_of_the_cuts_before_a_contrast_is_sensitive():
    lessons = [
        "⟦Thank you for applying. ⟧⟦Your background is impressive. ⟧{news} {other}",
        "⟦Thanks so much for your time. ⟧⟦You have an exceptional track record. ⟧{news} {other}",
        "⟦Thank you for meeting us. ⟧⟦We were impressed by your skills. ⟧{news} {other}",
    ]
    draft = "Thank you for interviewing. We were impressed by your experience. However, we chose someone else."
    assert [fix.sensitive for fix in taught(lessons * 2).advise(draft).edits] == [False, True]


@pytest.mark.parametrize(
    ("sentence", "is_sensitive"),
    [
        ("The property comes with a garden.", False),
        ("We showed the property today.", False),
        ("Your property manager will call.", True),
        ("We await your Property Information Form.", True),
        ("The property is a second-floor flat.", True),
    ],
)
def test_a_noun_that_was_only_swapped_by_itself_needs_a_look_in_a_compound(sentence, is_sensitive):
    places = ("The {} has a garage.", "We saw the {} on Monday.", "This {} needs paint.", "Keys to the {} are here.")
    desk = taught([f"{{news}} {place.format('⟦property→house⟧')} {{other}}" for place in places])
    assert [fix.sensitive for fix in desk.advise(letter(f"{{news}} {sentence}")).edits] == [is_sensitive]


@pytest.mark.usefixtures("meaning")
def test_only_a_cut_that_starts_skipped_offers_the_fixes_inside_it():
    rules = [rule("cut", kind="apology"), rule("exclamation")]
    draft = "I apologize for the 3 delays! The van is blue. Again, I apologize for the delay!"
    advice = advise(rules, draft)
    assert [edit.sensitive for edit in advice.edits] == [True, False]
    assert [(edit.start, edit.text) for edit in advice.inner_edits] == [(draft.index("!"), ".")]
