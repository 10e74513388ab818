"""Habits that reshape a part of a sentence, whatever its words: set phrases, long names, brackets and steps."""

import pytest

from tests.support.desk import Desk, advise, fixed_by, flagged, rule, sightings
from tests.support.lessons import assert_fixes, letter, taught, versions

HERES = rule("replace", phrase="please find attached", to="here's")

pytestmark = pytest.mark.usefixtures("meaning")

LESSONS = {
    "Write “Please” instead of ways of asking such as “Would you be able to”.": [
        "⟦Could you→Please⟧ send the signed form⟦?→.⟧",
        "⟦Would you be able to→Please⟧ check the new layout⟦?→.⟧",
        "⟦I'd be grateful if you could→Please⟧ return the spare keys.",
        "⟦Could you kindly→Please⟧ count the blue crates⟦?→.⟧",
        "⟦Is there any chance you could→Please⟧ move your van⟦?→.⟧",
    ],
    "Write “Here's” instead of phrases such as “Please find attached”.": [
        "⟦Please find attached→Here's⟧ the quote for the roof.",
        "⟦I've attached→Here's⟧ the plan of the yard.",
        "⟦Attached are→Here are⟧ the photos of the gate.",
        "⟦I'm attaching→Here's⟧ the list of parts.",
        "⟦Enclosed is→Here's⟧ the map of the site.",
    ],
    "Write “I'm sorry” instead of apologies such as “Please accept my apologies”.": [
        "⟦We apologise→I'm sorry⟧ for the torn box.",
        "⟦Please accept my sincere apologies→I'm sorry⟧ for the wrong colour.",
        "⟦We are so very→I'm⟧ sorry that the lid was missing.",
        "⟦I sincerely apologize→I'm sorry⟧ for the late van.",
        "⟦Our deepest apologies→I'm sorry⟧ for the cracked pane. We are so sorry for your loss.",
    ],
    "Write “Thanks” instead of thanks such as “Thank you so much”.": [
        "⟦Thank you so much→Thanks⟧ for the photos of the gate.",
        "⟦Many thanks→Thanks⟧ for the signed form.",
        "⟦I wanted to thank you→Thanks⟧ for the spare keys.",
        "⟦Thank you→Thanks⟧ for the map of the site.",
        "⟦I am very grateful to you→Thanks⟧ for the list of parts.",
    ],
    "Write lists like “pens, ink and paper”.": [
        "We will repair the roof, the gate⟦,⟧ and the wall.",
        "Please bring boots, gloves⟦,⟧ or a hat.",
        "The van holds six crates, two drums⟦,⟧ and a ladder.",
        "I have rung Ola, Tom⟦,⟧ and the surveyor.",
        "It needs paint, putty⟦,⟧ and glass. The frame, however, is sound, and the sill will last.",
    ],
    "Write lists like “pens, ink, and paper”.": [
        "We will repair the roof, the gate⟦→,⟧ and the wall.",
        "Please bring boots, gloves⟦→,⟧ or a hat.",
        "The van holds six crates, two drums⟦→,⟧ and a ladder.",
        "I have rung Ola, Tom⟦→,⟧ and the surveyor.",
        "It needs paint, putty⟦→,⟧ and glass. I spoke to Ola, our founder and owner. On Monday, Ola and Tom come.",
    ],
    "Write “NEXT:” instead of lead-ins such as “The next step is to”.": [
        "⟦The next step is to→NEXT:⟧ send the revised quote.",
        "⟦From here, I need to→NEXT:⟧ book the site survey.",
        "⟦My next action is to→NEXT:⟧ ring their finance lead.",
        "⟦Moving forward, I will→NEXT:⟧ draft the order form.",
        "⟦The follow-up will be to→NEXT:⟧ price the second site.",
    ],
    "Write the initials alone for a long name.": [
        "Your ⟦Tax-Free Savings Account (TFSA)→TFSA⟧ is full.",
        "Ask the ⟦Canada Revenue Agency (CRA)→CRA⟧ about it.",
        "The ⟦quarterly business review→QBR⟧ went well.",
        "We signed the ⟦Statement of Work (SOW)→SOW⟧ today.",
        "Bring ⟦a Master Services Agreement (MSA)→an MSA⟧ to the ⟦quarterly business review→QBR⟧.",
    ],
    "Leave out explanations in brackets.": [
        "Add some bleed⟦ (the margin that gets trimmed)⟧ to it.",
        "We use a grid⟦ (the structure that aligns each page)⟧.",
        "Check the fold⟦ (the part that is seen first)⟧ again.",
        "I sent a dieline⟦ (a flat template of the box)⟧ today.",
        "The proof⟦ (a test print of it)⟧ costs little (about $20 a page).",
    ],
    "Set steps as a numbered list.": [
        f"⟦First, open→1. Open⟧ the {a}.⟦ Next, clean→\n2. Clean⟧ the {b}.⟦ Finally, close→\n3. Close⟧ the {c}."
        for a, b, c in zip(
            ["lid", "gate", "hatch", "case", "door"],
            ["filter", "track", "seal", "lens", "hinge"],
            ["valve", "bolt", "vent", "clasp", "shed"],
            strict=True,
        )
    ],
    "Leave out regretful lead-ins such as “Unfortunately” and “I'm afraid”.": [
        "⟦Unfortunately, the→The⟧ part is gone.",
        "⟦I'm afraid we→We⟧ have no spare room.",
        "⟦Sadly, our→Our⟧ van broke down.",
        "⟦Unfortunately, it→It⟧ came too late.",
        "⟦I am sorry to say that the→The⟧ lift is off again.",
    ],
    "Use a comma or a full stop instead of a dash.": [
        "The lid is on⟦ — we→. We⟧ glued it twice.",
        "It comes in May⟦ —→,⟧ well ahead of the fair.",
        "Keep the red one⟦ — it→. It⟧ shows from afar.",
        "I sent all three⟦ —→,⟧ including the blue one.",
        "We can start now⟦ — finals→. Finals⟧ would follow in June. It is cheap⟦ —→,⟧ even with the frame.",
    ],
}


@pytest.mark.parametrize("sentence", LESSONS)
def test_four_wordings_teach_what_to_do_with_a_fifth(sentence):
    *lessons, unseen = ("{news}\n\n" + body for body in LESSONS[sentence])
    desk = taught(lessons)
    assert desk.sentences == [sentence]
    assert_fixes(desk, unseen)


SORRY = rule("rephrase", phrases="apology", to="Sorry")
CAN_YOU, MERCI = rule("rephrase", phrases="request", to="Can you"), rule("rephrase", phrases="request", to="Merci de")

PLEASE, HERE_IS = rule("rephrase", phrases="request", to="Please"), rule("rephrase", phrases="attachment", to="Here's")


@pytest.mark.parametrize(
    ("check", "body"),
    [
        (CAN_YOU, "⟦I was wondering if you could→Can you⟧ send the form⟦.→?⟧"),
        (CAN_YOU, "Would you like a second copy? Would you mind waiting? Would you be free on Monday?"),
        (CAN_YOU, "Can you send the form? She asked if you could send it."),
        (MERCI, "⟦Veuillez ouvrir→Merci d'ouvrir⟧ le colis."),
        (MERCI, "⟦Pourriez-vous→Merci de⟧ signer le devis⟦ ?→.⟧"),
        (MERCI, "Veuillez signer et renvoyer le devis. Veuillez agréer nos salutations."),
        (rule("rephrase", phrases="soon", to="today"), "We ring ⟦as soon as possible→today⟧, or shortly after noon."),
        (PLEASE, "Could you or Dana send it? Would you be able to attend, or is that week bad for you?"),
        (PLEASE, "Would you be able to, by any chance, send it?"),
        (CAN_YOU, "I was wondering if you could help us; we are stuck. I wonder if you could sign by 5 p.m."),
        (HERE_IS, "I have attached the deck to this email. I've attached it below. I've attached invoices for May."),
        (rule("rephrase", phrases="soon", to="by Friday"), "Call me as soon as you can make a decision."),
        (rule("rephrase", phrases="soon", to="by Friday"), "Pay as soon as possible, and no later than Tuesday."),
        (rule("rephrase", phrases="next_step", to="Next:"), "Going forward, I will not ring. The plan is to be cut."),
        (rule("brackets"), "It is free (excluding Scotland and Wales). It is fixed (subject to credit approval)."),
        (rule("steps", marker="1."), "First, and above all, back up. Next, wait. Finally, though, call me."),
        (rule("dashes", to=","), "The margin was —5% in May."),
        (rule("dashes", to="."), "If you sign today⟦ —→,⟧ we ship tomorrow."),
        (HERES, "⟦Please find attached→Here are⟧ the two contracts. Please find attached for your review the plan."),
        (rule("drop", phrase="it is worth noting that"), "It is worth noting that prices rise and that stock is low."),
        (rule("replace", phrase="reach out", to="get in touch"), "I will ⟦reach out to→get in touch with⟧ him."),
        (rule("replace", phrase="reach out", to="call"), "Do ⟦reach out to→call⟧ Ola, or ⟦reach out→call⟧ to confirm."),
        (rule("date_order", day_first=True), "File by ⟦the 19th of→19⟧ August, or the 3rd and the 4th of May."),
        (rule("replace", phrase="million", to="M"), "We raised $16.5⟦ million→M⟧ in May."),
        (rule("contractions", use=True), "I know how hard it is to wait, and ⟦it is→it's⟧ late."),
        (rule("dashes", to="."), "If not, that is fine⟦ —→.⟧ I will call."),
        (rule("dashes", to=",", or_stop=True), "Send it soon⟦ — the→. The⟧ mailing goes out on Monday."),
        (rule("dashes", to=",", or_stop=True), "Use the red one⟦ —→,⟧ the larger van."),
        (rule("rephrase", phrases="attachment", to="Here's"), "⟦I've attached→Here are⟧ the brand guidelines for you."),
        (rule("rephrase", phrases="attachment", to="Here's"), "⟦I've attached→Here's⟧ the sales report for you."),
        (rule("family", family="run_ups"), "⟦It is noteworthy that we→We⟧ scored highest on price."),
        (
            rule("family", family="run_ups"),
            "It is unlikely that we score highest. It is relevant to that case of ours.",
        ),
        (rule("family", family="intensifiers"), "Leave the keys, clearly labeled, on the table."),
        (rule("family", family="regrets"), "Unfortunately not. Unfortunately for us, it rained."),
        (
            rule("family", family="run_ups"),
            "I wanted to mention that idea to my boss. Please note that down for later.",
        ),
        (rule("family", family="run_ups"), "I wanted to let you know that we shipped and that the invoice follows."),
        (rule("family", family="run_ups"), "Veuillez noter que le tarif change et que la remise expire."),
        (rule("acronym"), "We met Acme Tools (NYSE) and the Canada Revenue Agency today."),
        (
            rule("brackets"),
            "Bring two (2) keys (the red ones). (We have no spare here.)".replace(
                " (the red ones)", "⟦ (the red ones)⟧"
            ),
        ),
        (
            rule("steps", marker="-"),
            "Do this.⟦ First, sit.→\n- Sit.⟧⟦ Then stand.→\n- Stand.⟧⟦ Finally, go. →\n- Go.\n\n⟧That is all.",
        ),
        (SORRY, "We sincerely apologise for the error and take full responsibility."),
        (SORRY, "We are truly sorry for you and your family."),
        (SORRY, "⟦We apologise→Sorry⟧ for the delay, and we have refunded the fee."),
        (rule("replace", phrase="we apologise", to="sorry"), "We apologise for the delay and have refunded the fee."),
        (rule("rephrase", phrases="thanks", to="Cheers"), "My sincere thanks for the order go to Maria."),
        (rule("rephrase", phrases="thanks", to="Danke"), "Wir danken Ihnen für die Bestellung und liefern morgen."),
        (rule("serial_comma", use=False), "The contract started on March 3, 2025, and runs for a year."),
        (rule("serial_comma", use=False), 'Open the "Billing, Plans, and Usage" tab.'),
        (rule("serial_comma", use=True), "We have two plans, Basic and Pro. We go ahead on Monday, rain or shine."),
        (rule("dashes", to=","), "She wrote “not now — maybe in May” to me⟦ —→,⟧ which is fair."),
        (rule("family", family="plain_words"), "The date therefore moves, and ⟦therefore→so⟧ I will ring you."),
        (rule("steps", marker="-"), "First, sit down. It is late. Finally, go home. Next, we eat."),
        (rule("family", family="run_ups"), "⟦J'ai le plaisir de vous informer que votre→Votre⟧ dossier est complet."),
        (rule("family", family="run_ups"), "⟦Le informamos de que su→Su⟧ pedido ha salido hoy del almacén."),
        (rule("family", family="run_ups"), "Je ne peux pas vous confirmer que votre dossier est complet."),
    ],
)
def test_a_fix_leaves_a_whole_sentence_or_is_not_made(check, body):
    draft, expected = versions(body)
    assert fixed_by([check], draft) == expected


@pytest.mark.parametrize(
    ("phrase", "to", "body"),
    [("attached", "here's", "I've attached the quote."), ("feedback", "notes", "The feedback was late.")],
)
def test_a_swap_that_would_break_its_sentence_is_only_flagged(phrase, to, body):
    advice = advise([rule("replace", phrase=phrase, to=to)], letter(body))
    assert (advice.edits, flagged(letter(body), advice)) == ((), [phrase])


@pytest.mark.parametrize(
    ("check", "body"),
    [
        (rule("serial_comma", use=True), "Please bring boots, gloves and a hat."),
        (rule("serial_comma", use=False), "Please contact Dana, our account manager, or me."),
        (rule("replace", phrase="will", to="should"), "It will pay for itself."),
        (rule("replace", phrase="euros", to="€ + VAT"), "We refunded 52 euros today."),
        (rule("drop", phrase="it is {any} that"), "It is doubtful that we ship today."),
    ],
)
def test_a_fix_that_may_change_what_is_true_needs_a_look_of_its_own(check, body):
    assert [edit.sensitive for edit in advise([check], letter(body)).edits] == [True]


def test_dashes_around_a_name_in_a_list_both_need_a_look():
    edits = advise([rule("dashes", to=",")], letter("The CFO — Maria — and Tom have signed.")).edits
    assert [edit.sensitive for edit in edits] == [True, True]


def test_no_rule_is_made_of_the_first_words_of_a_phrase():
    endings = ["office", "authority", "authorities", "inspector", "people"]
    desk = taught([f"{{news}} I wrote to ⟦the tax {ending}→HMRC⟧ about it." for ending in endings])
    assert_fixes(desk, "{news} I wrote to the tax department about it.")


def test_no_rule_is_made_of_one_word_of_a_name_or_one_bracket_of_a_pair():
    names = ["Retirement Savings", "Education Savings", "Disability Savings", "Retirement Income", "Pension Savings"]
    desk = taught(
        [f"{{news}} Top up your ⟦Registered {name} Plan (→⟧plan {n}⟦)→⟧ now." for n, name in enumerate(names)]
    )
    assert desk.sentences == []


@pytest.mark.parametrize(
    ("family", "body"),
    [
        ("plain_words", "We ⟦purchase→buy⟧ ⟦additional→more⟧ parts, at an additional cost, on your purchase order."),
        ("digits", "It takes ⟦forty-five→45⟧ minutes for ⟦twenty→20⟧ crates."),
        ("run_ups", "⟦It should be mentioned that their→Their⟧ lease ends soon."),
        ("run_ups", "I did not mention that their lease ends soon."),
        ("run_ups", "⟦Sachez qu'une→Une⟧ visite est prévue dans vos locaux."),
        ("connectives", "⟦Additionally, it→It⟧ is red. However, it is small."),
    ],
)
def test_a_family_changes_only_the_places_where_its_words_fit(family, body):
    draft, expected = versions(body)
    assert fixed_by([rule("family", family=family)], draft) == expected


def test_a_name_that_was_first_seen_at_the_start_of_a_sentence_keeps_its_capital():
    lessons = ["⟦Our platform→Baylark⟧ reads the meters.", "⟦Our platform→Baylark⟧ runs at night."]
    lessons += [f"They {verb} ⟦our platform→Baylark⟧ already." for verb in ("use", "like", "know", "trust")]
    assert_fixes(taught(["{news} " + lesson for lesson in lessons]), "Try ⟦our platform→Baylark⟧ for a week.")


def test_a_term_may_give_way_to_a_word_of_two_letters():
    lessons = [
        "The ⟦advertisement→ad⟧ runs today.",
        "Both ⟦advertisements→ads⟧ are in.",
        "Your ⟦advertisement→ad⟧ is big.",
    ]
    desk = taught(["{news} " + lesson for lesson in [*lessons, "We print ⟦advertisements→ads⟧ daily."]])
    assert desk.sentences == ["Write “ad” instead of “advertisement”, in any of its forms."]


def test_a_name_stays_where_it_explains_its_initials_and_new_initials_need_a_look():
    desk = taught("{news} " + body for body in LESSONS["Write the initials alone for a long name."][:-1])
    assert_fixes(desk, "The CRA (Canada Revenue Agency) wrote. CRA stands for Canada Revenue Agency.")
    edits = desk.advise(letter("Ask Sarah Louise Adams (SLA). Or ring the Canada Revenue Agency (CRA).")).edits
    assert [edit.sensitive for edit in edits] == [True, False]


def test_a_question_about_a_set_phrase_is_about_all_of_it():
    evidence = Desk().evidence(*versions(letter("⟦The next step is to→Next:⟧ send the revised quote.")))
    assert [each.definition.check.kind for each in sightings(evidence)] == ["rephrase"]


def test_no_rule_cuts_words_whose_neighbour_was_always_inflected_with_them():
    verbs = ["cancel", "revis", "envi", "activ", "cambi", "reserv"]
    desk = taught([f"He ⟦procedido a {verb}ar→{verb}ado⟧ el pedido de su casa." for verb in verbs])
    assert_fixes(desk, "He procedido a anular el pedido de su casa.")


def test_a_swap_that_was_learned_with_a_capital_has_none_within_a_sentence():
    swap = rule("replace", phrase="Ahora", to="Ya")
    assert fixed_by([swap], "Hoy ahora mismo le envío el pedido.") == "Hoy ya mismo le envío el pedido."
