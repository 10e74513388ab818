"""English sentences that a common habit's fix would break or make untrue."""

import pytest

from tests.support.desk import fixed_by, mail_to, rule
from tests.support.lessons import assert_fixes, taught, versions


def family(name):
    return rule("family", family=name)


CASES = {
    "one intensifier": (
        rule("drop", phrase="simply"),
        [
            "You can ⟦simply ⟧delete the app.",
            "You cannot simply delete the app.",
            "Put simply, you must cancel online.",
            "The Simply Fresh filter will not fit.",
        ],
    ),
    "a noun that a verb completes": (
        rule("replace", phrase="opportunity", to="role"),
        ["We value the opportunity to learn more.", "We offered the ⟦opportunity→role⟧ to her sister."],
    ),
    "a hedge that does a job": (
        family("hedges"),
        ["Maybe we could meet next week?", "They see just the projects that they work on."],
    ),
    "a link that comes again": (
        rule("drop", phrase="I'm writing because"),
        ["⟦I'm writing because the→The⟧ law changes.", "I'm writing because it changes, and because firms lag."],
    ),
    "a French link that comes again": (
        rule("replace", phrase="afin de", to="pour"),
        [
            "Je vous appelle demain ⟦afin de→pour⟧ préparer la démonstration et la réunion.",
            "Je vous appelle demain afin de préparer la démonstration et de l'adapter.",
        ],
    ),
    "one contraction": (
        rule("replace", phrase="I have", to="I've"),
        ["⟦I have→I've⟧ sent it.", "The list I have only mentions Sales."],
    ),
    "a German adjective before another": (
        rule("drop", phrase="innovative"),
        ["Wir zeigen Ihnen unsere ⟦innovative, ⟧schnelle Lösung für das Lager."],
    ),
    "a German wish": (
        family("intensifiers"),
        ["Deshalb würde ich Sie gerne persönlich kennenlernen.", "Ich sende Ihnen ⟦gerne ⟧das neue Angebot."],
    ),
    "what is owed": (family("sales_adjectives"), ["The outstanding amount is due."]),
    "what was heard": (family("run_ups"), ["I have noted that you are looking for a plot."]),
    "an adjective that is half the sentence": (family("sales_adjectives"), ["Exciting news! The plots are out."]),
    "a comma that would blur": (
        rule("dashes", to=","),
        ["We cover what it misses⟦ —→:⟧ apps, grants, and extensions.", "It is here⟦ —→,⟧ with maps, keys, and pens."],
    ),
    "a dash before less than a sentence": (
        rule("dashes", to="."),
        [
            "We moved 412 loads in Q2⟦ —→,⟧ up 14% on Q1.",
            "Rates will rise in spring⟦ —→:⟧ a result of higher costs.",
            "It may qualify⟦ —→,⟧ though you should ask.",
            "The price is fixed⟦ — onboarding→. Onboarding⟧ is included.",
            "It is too heavy⟦ — we→. We⟧ will refuse it.",
        ],
    ),
    "one hedge": (
        rule("drop", phrase="just"),
        ["I ⟦just ⟧tested it.", "This is not just a billing issue.", "The update doesn't just fix the crash."],
    ),
    "one adjective": (
        rule("drop", phrase="powerful"),
        [
            "It is a ⟦powerful, ⟧cheap tool.",
            "Our platform is powerful and easy to use.",
            "This is one of our most powerful features.",
            "It is a simple yet powerful tool.",
        ],
    ),
    "adjectives": (
        family("sales_adjectives"),
        [
            "It is a fast, secure⟦, and robust⟧ platform.",
            "We provide a secure⟦, seamless, and reliable⟧ service.",
            "We provide secure and robust hosting.",
            "This is not a comprehensive list.",
            "We offer ⟦robust, scalable ⟧tools.",
            "- ⟦Robust, enterprise-grade security→Security⟧",
        ],
    ),
    "hedges": (
        family("hedges"),
        [
            "My manager and I think this is fair.",
            "It may take a bit to sync.",
            "I think that works for us.",
            "⟦I think that customers→Customers⟧ are happy.",
            "I think it left on Monday, but I need to confirm.",
        ],
    ),
    "benefits": (
        family("benefit_clauses"),
        [
            "We pack on site⟦, ensuring speed, care, and order⟧.",
            "We moved you to Pro, allowing you to add users, but the old reports will go.",
            "I've escalated this, ensuring it gets priority, and will update you soon.",
            "The new rule, allowing guests to comment, goes live soon.",
            "Our priorities are reducing costs, ensuring compliance, and improving speed.",
            "Fill in the form, making sure to sign the last page.",
            "We will renew it, ensuring continuity unless you cancel.",
            "It syncs with your CRM, eliminating manual entry, and sends invoices.",
        ],
    ),
    "linking words": (
        family("connectives"),
        ["⟦Furthermore, **legal→**Legal⟧ is slow**.", "<p>⟦Additionally, <em>legal→<em>Legal⟧</em> is slow.</p>"],
    ),
    "requests": (
        rule("rephrase", phrases="request", to="Please"),
        ["Can you see the Export button?", "⟦Can you make sure it is signed?→Please make sure it is signed.⟧"],
    ),
    "dashes in a layout": (
        rule("dashes", to=","),
        ["- **Pricing**⟦ —→:⟧ $45 a seat", "- Goal⟦ —→:⟧ less fuel", "1. Yes⟦ —→,⟧ by May", "| Starter | — | none |"],
    ),
    "a sign between words": (rule("replace", phrase=", then", to=">"), ["Open Settings⟦, then→ >⟧ Billing."]),
    "a note's subject": (rule("drop", phrase="he"), ["⟦He reports→Reports⟧ less pain.", "His wife says he fell."]),
    "a run-up with an aside": (family("run_ups"), ["Please note, however, that the lift is out of order."]),
    "a verb that needs its object": (
        rule("replace", phrase="reach out to", to="contact"),
        ["I wanted to reach out to see how it went.", "Please ⟦reach out to→contact⟧ billing."],
    ),
    "a request in two clauses": (
        rule("replace", phrase="we ask that you", to="please"),
        ["We ask that you pay it and that you upload proof.", "⟦We ask that you→Please⟧ pay it."],
    ),
    "a term in a title": (
        rule("term", term="tenant", to="resident"),
        ["The ⟦tenant→resident⟧ may cite the Landlord and Tenant Act."],
    ),
    "a button's label": (
        rule("contractions", use=True),
        ["Turn on **Do not track**, and ⟦do not→don't⟧ restart."],
    ),
    "a sign-off in HTML": (
        rule("sign_off", form="Cheers,\nNoor"),
        [
            "<p>Hi Ada,</p><p>It is here.</p><p>⟦Best regards→Cheers⟧,<br>\nNoor</p>",
            "<p>Hi Ada,</p><p>It is here.</p><div>⟦Best regards→Cheers⟧,</div><div><b>⟦The Team→Noor⟧</b></div>",
        ],
    ),
    "a compound with a number": (family("digits"), ["Turn on two-factor login for ⟦three→3⟧ users."]),
    "run-ups": (
        family("run_ups"),
        [
            "I wanted to let you know personally that Sam is leaving.",
            "I wanted to let you know that the build is ready and ask whether you can test it.",
            "I wanted to mention that feature because it saves time.",
        ],
    ),
    "I for we": (
        family("i_for_we"),
        [
            "⟦We→I⟧ have sent the form.",
            "Can we meet on Tuesday?",
            "Are we still on for Friday?",
            "As we discussed, the price is fixed.",
            "We were founded in 2012.",
            "We have received your request and are reviewing it.",
            'You wrote, "we need this by Friday."',
        ],
    ),
    "one word for we": (rule("replace", phrase="we", to="I"), ["⟦We→I⟧ sent it.", "When we spoke, you had a budget."]),
    "digits": (
        family("digits"),
        ["We offer two 30-minute sessions.", "It will take a day or two.", "We serve two hundred and fifty clients."],
    ),
    "words": (
        family("number_words"),
        ["We have SOC 2 reports.", "It runs June 3 and 4 this year.", "I am in UTC+2 this week."],
    ),
    "plain words": (
        family("plain_words"),
        [
            "A signature is ⟦required→needed⟧.",
            "You are required to sign the form.",
            "We require that you sign the form.",
            "In-app purchases are disabled.",
        ],
    ),
    "spelling": (family("british_spelling"), ['Set the status to "canceled" in the request.']),
    "short forms": (
        rule("contractions", use=True),
        [
            "I think ⟦it is→it's⟧ ready.",
            "⟦We have→We've⟧ already agreed.",
            "The easiest way to do it is through the portal.",
            "The link I sent you will expire soon.",
            "Leave it as it is for now.",
            "We have limited stock.",
            "Our IT is outsourced.",
        ],
    ),
    "long forms": (
        rule("contractions", use=False),
        [
            "⟦It's→It has⟧ already been shipped.",
            "⟦It's→It has⟧ taken longer than expected.",
            "⟦It's→It is⟧ fixed now.",
            "⟦I'd→I had⟧ already sent it.",
            "⟦I'd→I would⟧ proceed with care.",
            "⟦I'd→I would⟧ listen to Ola.",
            "It's called the Pro plan.",
            "Why don't we meet on Friday?",
            'The error reads "Can\'t connect".',
        ],
    ),
    "we for I": (
        family("we_for_i"),
        [
            "⟦I→We⟧ have sent the form.",
            "I'm Robin from Acme Support.",
            "I'll be on vacation until Monday.",
            "I also was at the conference.",
            "Send ⟦me→us⟧ the I-9 form.",
        ],
    ),
    "one word for I": (rule("replace", phrase="I", to="we"), ["Sam and I will join.", 'Click "I agree" to go on.']),
    "my for our": (family("my_for_our"), ["Thanks for your time on our call.", "We'll do our best."]),
    "adverbs": (
        family("sales_adverbs"),
        ["It syncs ⟦seamlessly ⟧at night.", "The move went seamlessly.", "It doesn't work seamlessly with Safari."],
    ),
    "intensifiers": (
        family("intensifiers"),
        ["Absolutely not, your data is never sold.", "It is very, very cheap.", "That is almost definitely the cause."],
    ),
    "regrets": (family("regrets"), ["The plan (unfortunately) has no SSO.", "Sadly enough, the venue is closed."]),
    "exclamation": (
        rule("exclamation"),
        ["See you at the venue⟦!→.⟧", "Your password is Welcome123!", "The cell shows #REF!"],
    ),
    "dates": (
        rule("date_order", day_first=True),
        ["I'm free on June 3, 5, or 9.", "It runs June 3rd to 5th.", "We have ⟦an October 1→a 1 October⟧ start."],
    ),
    "a hedge in HTML": (rule("drop", phrase="just"), ["<p>It isn&rsquo;t just a tool, and I ⟦just ⟧saw that.</p>"]),
    "dashes in HTML": (
        rule("dashes", to=","),
        ["<p>It is late⟦ &mdash;→,⟧ but on its way.</p>", "<p>Our <b>Pro</b>⟦ —→,⟧ which has SSO⟦ —→,⟧ is in.</p>"],
    ),
    "code in HTML": (
        rule("term", term="customer", to="client"),
        ["<p>Each ⟦customer→client⟧ has a <code>customer</code> id.</p><pre>get customer</pre>"],
    ),
    "a paragraph in HTML": (
        rule("drop", phrase="I trust all is well", whole=True),
        [
            "<p>⟦I trust all is well.</p><p>⟧It is late.</p>",
            "<div>It is late.⟦</div><div><br></div><div>I trust all is well.⟧</div>",
            "It is late.⟦<br><br>I trust all is well.⟧",
            "<p>⟦I trust all is well. ⟧<code>ls</code> shows it.</p>",
        ],
    ),
    "a link": (
        rule("drop", phrase="I hope you liked the guide", whole=True),
        ['<p>I hope you liked <a href="https://x.example/g">the guide</a>. The quote is here.</p>'],
    ),
    "a quotation in HTML": (
        rule("term", term="customer", to="client"),
        ["<p>Each ⟦CUSTOMER→CLIENT⟧ pays.</p><blockquote>Is a customer billed?</blockquote>"],
    ),
    "a cap": (
        rule("limit", bound="max", value=10, unit="%", near="discount"),
        [
            "I can offer a ⟦30→10⟧% discount.",
            "As you requested, we offer a ⟦30→10⟧% discount.",
            "I can't approve the 30% discount.",
            "You mentioned that Globex has a 25% discount.",
        ],
    ),
    "dashes": (rule("dashes", to=","), ['"Great service." — Jane Doe, CEO']),
    "get in touch": (
        rule("term", term="reach out", to="get in touch"),
        [
            "I ⟦reached out to→got in touch with⟧ billing.",
            "Who should I ⟦reach out to→get in touch with⟧?",
            "I am ⟦reaching out→getting in touch⟧ to ask about it.",
            "I will reach out directly to your manager.",
            "It is out of reach.",
        ],
    ),
    "contact": (
        rule("term", term="reach out", to="contact"),
        ["She ⟦reaches out to→contacts⟧ us.", "Please reach out with any questions."],
    ),
}


@pytest.mark.parametrize(("name", "marked"), [(name, line) for name, (_, lines) in CASES.items() for line in lines])
def test_only_the_marked_changes_are_made(name, marked):
    draft, expected = versions(marked)
    assert fixed_by([CASES[name][0]], draft) == expected


@pytest.mark.parametrize(
    ("marked", "names"),
    [
        ("⟦Dear→Hi⟧ Mary Jane,", ["Mary Jane Watson"]),
        ("Dear Mr. Wang,", ["Wang Xiaoming"]),
        ("Dear Ann, dear Ben,", ["Ann Lee", "Ben Fox"]),
    ],
)
def test_a_greeting_by_first_name_takes_no_part_of_a_name_and_drops_no_reader(marked, names):
    draft, expected = versions(f"{marked}\n\nThe crates left our depot this morning.")
    situation = mail_to(0) | {"to": [{"address": f"p{n}@firm.example", "name": name} for n, name in enumerate(names)]}
    assert fixed_by([rule("greeting", form="Hi {first},")], draft, situation) == expected


def test_a_verb_with_its_particle_is_learned_across_its_forms():
    lessons = [
        "I will ⟦reach out→get in touch⟧ on Monday.",
        "Thanks for ⟦reaching out→getting in touch⟧.",
        "Please ⟦reach out→get in touch⟧ when ready.",
        "Ola is ⟦reaching out→getting in touch⟧ today.",
    ]
    desk = taught([f"{{news}} {lesson}" for lesson in lessons])
    assert_fixes(desk, "{news} Sam ⟦reached out to→got in touch with⟧ your team.")


def test_a_dash_between_whole_clauses_becomes_a_comma_only_for_one_who_has_put_one_there():
    desk = taught(
        [f"{{news}} It ships on Monday⟦ —→,⟧ {tail}. {{other}}" for tail in ("by van", "at noon", "as agreed") * 2]
    )
    assert_fixes(desk, "The contract is ready⟦ — we→. We⟧ sent it today. It is short⟦ —→,⟧ as agreed.")
    taught(["{news} The form is signed⟦ —→,⟧ we posted it. {other}"], desk)
    assert_fixes(desk, "The contract is ready⟦ —→,⟧ we sent it today.")


def test_run_ups_of_one_type_in_several_wordings_teach_the_family():
    leads = ("Please note that", "Please be advised that", "Please be aware that") * 2
    desk = taught([f"{{news}} ⟦{lead} the→The⟧ gate closes early. {{other}}" for lead in leads])
    assert_fixes(desk, "{news} ⟦Please keep in mind that the→The⟧ lift is out of order.")


@pytest.mark.usefixtures("meaning")
def test_a_closing_purpose_is_learned_as_a_clause():
    purposes = ("everything runs smoothly", "a smooth handover", "a smooth start", "all goes well", "it all runs well")
    deeds = ("checked the import", "briefed Marco", "tested the login", "moved the files", "read the logs")
    desk = taught(
        [f"{{news}} We {deed}⟦ to ensure {aim}⟧. {{other}}" for deed, aim in zip(deeds * 2, purposes * 2, strict=True)]
    )
    assert_fixes(desk, "{news} We copied your settings⟦ to ensure everything goes smoothly⟧. {other}")
    assert_fixes(desk, "{news} Above all we want to ensure everything goes smoothly. {other}")


def test_one_who_asked_for_commas_gets_them_between_whole_clauses_too():
    desk, commas = taught(["{news}⟦ {other}⟧"]), rule("dashes", to=",")
    desk.learner.track(commas, [])
    assert fixed_by([commas], "It is ready — we sent it.", taste=desk.learner.taste) == "It is ready, we sent it."


def test_two_fixes_do_not_leave_a_wrong_article_between_them():
    rules = [family("sales_adjectives"), rule("replace", phrase="opportunity", to="role")]
    once = fixed_by(rules, "They have an exciting opportunity in Leeds, and a fantastic opportunity in York.")
    assert once == "They have an opportunity in Leeds, and an opportunity in York."
    assert fixed_by(rules, once) == "They have a role in Leeds, and a role in York."
    assert fixed_by(rules, "See our exciting opportunity in Leeds.") == "See our role in Leeds."


def test_errands_in_other_words_lose_their_run_up_unless_more_hangs_on_it():
    desk = taught(
        [
            "⟦I just wanted to follow→Following⟧ up on the demo. {news} {other}",
            "⟦I wanted to check→Checking⟧ in on the review. {news} {other}",
            "⟦Just wanted to circle→Circling⟧ back on pricing. {news} {other}",
        ]
    )
    assert_fixes(desk, "⟦I just wanted to reach→Reaching⟧ out about the audit. {news}")
    assert_fixes(desk, "⟦I wanted to quickly flag→Flagging⟧ one risk. {news}")
    assert_fixes(desk, "I wanted to check in and see how the audit went. {news}")
    assert_fixes(desk, "I just wanted to check the totals, but the file would not open. {news}")
