"""The person's own lines, in place of a kind of sentence or added."""

import json

import pytest

from athena.evaluation.writers import writers
from athena.learner.learner import Learner
from athena.learner.messages import Erasure
from tests.support.desk import PEOPLE, Desk, advise, fixed_by, flagged, mail_to, rule
from tests.support.events import artifact, event
from tests.support.lessons import assert_fixes, letter, taught, versions
from tests.support.workspace import REPOSITORY

pytestmark = pytest.mark.usefixtures("meaning")

OFFERS = [
    "Should anything be unclear, just let me know.",
    "Please don't hesitate to get in touch with any questions.",
    "I'm here if you need anything further.",
    "Feel free to reach out if I can help with anything else.",
]
ASKS = [
    ("Would you be open to a quick call sometime?", "Does Tuesday at 10 or Thursday at 3 work?"),
    ("Let me know when you might have time to chat.", "Can you do Monday 2pm or Wednesday 9am?"),
    ("Could we find some time to connect in the coming weeks?", "How about Friday at 11 or Monday at 4?"),
    ("I'd love to set up a call whenever suits you.", "Are you free Wednesday at 1 or Thursday at 10?"),
]
VISITS = [
    "Your site visit is booked for the morning. {news}⟦→ Please wear safety boots.⟧",
    "{news} {other}",
    "{news} We can fit in a site visit after lunch.⟦→ Do wear your safety boots.⟧",
    "{news} The quote is in the post.",
    "The site visit starts at the north gate. {news}⟦→ Please wear safety boots.⟧",
    "{other} The roof is finished.",
    "{news} Mia will lead the site visit.⟦→ You will need to wear safety boots.⟧",
    "{news} Nothing else has changed.",
    "I have moved your site visit forward. {news}⟦→ Please wear safety boots.⟧",
    "{news} A site visit takes about an hour.⟦→ Safety boots are a must, please wear them.⟧",
]


def swapped(line):
    return taught(f"{{news}} {{other}} ⟦{offer}→{line}⟧" for offer in OFFERS)


def test_a_kind_that_is_swapped_gets_the_persons_line_as_its_fix():
    desk = swapped("Shout if you're stuck.")
    assert len(desk.live) == 1, desk.sentences
    assert_fixes(desk, "{news} ⟦If you have more questions, I'm happy to help.→Shout if you're stuck.⟧")
    assert_fixes(desk, "{news} Shout if you're stuck.")
    assert_fixes(desk, "{news} {other}")


def test_two_lines_in_the_place_of_one_sentence_do_not_silence_each_other():
    lines = ["Shout if you're stuck.", "What do you think of it?"]
    desk = taught(f"{{news}} {{other}}\n\n⟦{offer}→{lines[0]}\n\n{lines[1]}⟧" for offer in OFFERS * 2)
    draft = letter("{news}\n\nIf you have more questions, I'm happy to help.")
    assert not desk.advise(draft).conflicts
    assert "happy to help" not in desk.fixed(draft)
    assert any(line in desk.fixed(draft) for line in lines)


def test_the_line_is_not_said_twice():
    desk = swapped("Shout if you're stuck.")
    for body in (f"{OFFERS[0]} {OFFERS[1]}", f"{OFFERS[1]} Shout if you're stuck."):
        assert desk.fixed(letter("{news} " + body)).count("Shout") == 1


def test_a_line_with_a_figure_that_never_changes_is_a_fix():
    assert_fixes(swapped("My desk is 555-0142."), "{news} ⟦Let me know if you have questions.→My desk is 555-0142.⟧")


def test_a_line_is_not_put_into_a_mail_in_another_language():
    draft = letter("Die Ware ist heute bei uns eingetroffen. Bei Fragen stehe ich Ihnen gerne zur Verfügung.")
    assert "Shout" not in swapped("Shout if you're stuck.").fixed(draft)


def test_a_line_that_needs_free_times_is_a_flag_that_shows_the_last_one():
    desk = taught(f"{{news}} {{other}} ⟦{vague}→{exact}⟧" for vague, exact in ASKS)
    ask = "Do you have time for a brief conversation soon?"
    draft = letter("{news} " + ask)
    advice = desk.advise(draft)
    assert (flagged(draft, advice), advice.edits) == ([ask], ())
    assert ASKS[-1][1] in advice.marks[0].message


def test_times_that_recur_are_never_part_of_apply_all():
    asks = [(vague, ASKS[0][1]) for vague, _ in ASKS]
    desk = taught(f"{{news}} {{other}} ⟦{vague}→{exact}⟧" for vague, exact in asks)
    (fix,) = desk.advise(letter("{news} Do you have time for a brief conversation soon?")).edits
    assert fix.sensitive


def test_an_added_line_comes_in_its_commonest_wording_where_its_trigger_holds():
    desk = taught(VISITS)
    assert_fixes(desk, "Ola has confirmed the site visit. {news}⟦→ Please wear safety boots.⟧")
    assert_fixes(desk, "The scaffold is down. {other}")
    assert_fixes(desk, "Ola has confirmed the site visit. Remember to wear your safety boots.")


def test_a_line_is_learned_though_it_mostly_comes_just_where_filler_goes():
    offers = [
        "Please let me know if there is anything else that I can do for you.",
        "",
        "Do not hesitate to contact me.",
    ]
    offers += ["Feel free to reach out with any questions that you may have.", "", "I am here if you need any help."]
    desk = taught([f"{{news}}⟦ {offer}→\n\nPrices exclude tax.⟧".replace("⟦ →", "⟦→") for offer in offers * 3])
    assert_fixes(desk, "{news}⟦→\n\nPrices exclude tax.⟧")
    assert_fixes(desk, "{news}⟦ Let me know if you have any other questions.→\n\nPrices exclude tax.⟧")


def test_a_line_that_names_one_reader_is_not_offered_to_another():
    surnames = [person.split()[1] for person in PEOPLE]
    desk = taught(f"{{news}}⟦→ Please give my warm regards to the whole {name} family.⟧" for name in surnames)
    assert_fixes(desk, "{news}", mail_to(1), lambda body, _: letter(body, 1))


# No one word runs through these, and the line stands right after the sentence that calls for it.
ARRIVES = "⟦→ The money takes five days to arrive.⟧"
REFUNDS = [
    f"The kettle was faulty. I have refunded the payment to your card.{ARRIVES} Keep the lid.",
    "Your new password is on its way. The old one has expired.",
    f"The full amount has been returned to your card.{ARRIVES} Our courier lost the box. Nobody signed for it.",
    "Your parcel has left the warehouse. The driver will ring first.",
    "The manual explains how to clean the filter. Warm water is enough.",
    "You were billed twice. We paid one charge back.⟦→ Expect the money to arrive in five days.⟧ Both are on file.",
    "An engineer will look at the boiler. He needs access to the loft.",
    f"A refund of the whole payment went out today.{ARRIVES} The lamp is yours to keep.",
    "I have changed your address. Letters now go to the new flat.",
    "The blue one is back in stock. It comes in two sizes.",
    f"That fee was our mistake. I have reversed the charge on your card.{ARRIVES} The account stays open.",
    "Our shop is closed for repairs. The website works as usual.",
]
REFUNDED = f"The chair came broken. I have sent a refund of the charge to your card.{ARRIVES} Ola will collect it."


def test_a_line_is_added_to_drafts_on_its_subject_however_they_word_it():
    desk = taught(REFUNDS)
    line = "“The money takes five days to arrive.”"
    assert desk.sentences == [f"Add a line like {line} right after what it is about, only where it fits the subject."]
    assert_fixes(desk, REFUNDED)
    assert_fixes(desk, "The hinge needs a drop of oil. Ola will bring some.")
    assert all(fix.sensitive for fix in desk.advise(versions(letter(REFUNDED))[0]).edits)


def test_a_line_for_one_subject_is_still_offered_once_athena_has_long_been_adding_it():
    desk = taught(REFUNDS)
    for body in REFUNDS * 11:
        draft, sent = versions(letter(body, desk.count))
        keys = frozenset(fix.key for fix in desk.advise(draft, mail_to(desk.count)).edits)
        desk.send(draft, sent, served=keys, applied=keys, card_opened=True)
    assert_fixes(desk, REFUNDED)


@pytest.mark.parametrize(
    "body",
    [
        "Unfortunately we cannot refund the payment to your card. The return window has closed.",
        "I have refunded the payment to your card. The money will take 3 working days.",
        "I have refunded these to your card:\n\n- The lamp\n- The shade⟦→\n\nThe money takes five days to arrive.⟧",
    ],
)
def test_a_line_is_not_put_where_it_is_false_or_said_or_would_split_a_list(body):
    assert_fixes(taught(REFUNDS), body)


def test_a_batch_of_mails_on_one_subject_does_not_spread_its_line_to_all():
    desk = taught(REFUNDS * 2 + [body for body in REFUNDS if "⟦" in body] * 2)
    assert_fixes(desk, "The hinge needs a drop of oil. Ola will bring some.")


def test_a_condition_with_a_name_is_preferred_to_the_subject():
    desk = Desk()
    desk.play(writers(5)["en"].rows(60, 5))
    assert [each for each in desk.sentences if "posted" in each] == [
        "Add “I will keep ‹company› posted.” at the end in external mail."
    ]


def test_a_line_for_before_the_closing_does_not_open_a_mail_that_has_none():
    line = rule("line", text="Prices exclude tax.", place="last_paragraph", leads=True)
    assert fixed_by([line], letter("{news}")) == letter("{news}\n\nPrices exclude tax.")


def test_a_line_is_still_offered_when_its_subject_has_long_not_come_up():
    assert_fixes(taught(REFUNDS + [body + "⟦ Thanks!⟧" for body in REFUNDS if "⟦" not in body] * 19), REFUNDED)


def test_what_calls_for_a_line_survives_a_snapshot():
    desk = taught(REFUNDS)
    desk.learner = Learner.load(desk.learner.dump())
    assert_fixes(desk, REFUNDED)


def test_what_calls_for_a_line_is_erased_with_the_edits_that_taught_it():
    desk = taught(REFUNDS)
    assert desk.learner.taste.usage.occasions
    ids, nothing = frozenset(f"ins{number}" for number in (0, 2, 5)), frozenset()
    desk.learner.erase(Erasure(ids, False, nothing, nothing, nothing, nothing, nothing))
    assert not desk.learner.taste.usage.occasions


def test_two_rules_do_not_add_one_line_in_two_wordings():
    rules = [rule("add", text="Please wear safety boots.", place="start"), rule("line", text="Do wear safety boots.")]
    assert fixed_by(rules, letter("{news}")).count("safety boots") == 1


def test_a_postscript_in_varying_words_comes_in_its_commonest():
    def signed(body, number):
        body, _, postscript = body.partition("|")
        return f"{letter(body, number)}⟦→\n\n{postscript}⟧"

    usual, link = "P.S. Our catalogue is at https://home.example/range", "https://home.example/range"
    wordings = [usual, f"P.S. See the whole range: {link}", usual, f"PS: all of it is at {link}", usual]
    desk = taught((f"{{news}}|{wording}" for wording in wordings), frame=signed)
    assert_fixes(desk, f"{{other}}|{usual}", frame=signed)
    assert_fixes(desk, f"The range is at {link} now.")


PLAIN_OFFERS = [
    "Let me know if you have any questions.",
    "Feel free to reach out if anything is unclear.",
    "Happy to help with any other questions.",
    "Don't hesitate to ask if you need anything.",
    "I'm here if you have further questions.",
    "Please get in touch with any questions.",
]


@pytest.mark.parametrize(
    "marked",
    [
        "{{news}} ⟦{offer}→Ring me if anyone at {name} gets stuck.⟧",
        "{{news}}⟦→ Who else at {name} should see this?⟧",
        "{{news}} ⟦{offer}→Ring your account manager {name} if you get stuck.⟧",
    ],
)
def test_a_name_that_differs_each_time_is_never_offered_to_someone_else(marked):
    names = ["Norvale", "Pellam", "Harbin", "Lumora", "Tessel", "Vantry"]
    desk = taught(marked.format(offer=offer, name=name) for offer, name in zip(PLAIN_OFFERS, names, strict=True))
    assert not any(name in desk.fixed(letter(f"{{other}} {PLAIN_OFFERS[0]}")) for name in names)


def test_a_name_that_is_always_the_same_stays_in_the_line():
    lines = ["Ring Dana if you get stuck.", "Just ring Dana if you get stuck.", "Ring Dana if you get stuck."] * 2
    desk = taught(f"{{news}} ⟦{offer}→{line}⟧" for offer, line in zip(PLAIN_OFFERS, lines, strict=True))
    assert_fixes(desk, f"{{other}} ⟦{PLAIN_OFFERS[0]}→{lines[0]}⟧")


@pytest.mark.parametrize(
    ("said", "is_added"),
    [("These prices are valid for 14 days.", False), ("This offer expires on Friday.", False), ("It is $40.", True)],
)
def test_a_draft_that_gives_its_own_term_gets_no_other(said, is_added):
    assert bool(advise([rule("add", text="This quote is good for 30 days.")], letter(said)).edits) == is_added


def test_no_rule_changes_the_persons_own_line():
    rules = [
        rule("add", text="Hope you're well.", place="start"),
        rule("add", text="See the platform tour."),
        rule("cut", kind="opening_pleasantry"),
        rule("term", term="platform", to="app"),
    ]
    once = fixed_by(rules, letter("The platform is up."))
    assert fixed_by(rules, once) == once == letter("Hope you're well.\n\nThe app is up.\n\nSee the platform tour.")


def test_a_line_is_not_added_beside_itself_with_another_figure():
    draft = letter("{news} Orders over $750 ship free.")
    assert fixed_by([rule("add", text="Orders over $500 ship free.")], draft) == draft


def test_a_swapped_line_that_names_one_customer_stays_with_them():
    line = "Ring me if Priya at the depot gets stuck."
    desk = taught((f"{{news}} ⟦{offer}→{line}⟧" for offer in PLAIN_OFFERS), situation=lambda n: mail_to(n, "norvale"))
    assert_fixes(desk, f"{{other}} ⟦{PLAIN_OFFERS[0]}→{line}⟧", mail_to(98, "norvale"))
    assert line not in desk.fixed(letter(f"{{other}} {PLAIN_OFFERS[0]}"))


def test_a_limit_holds_in_the_persons_own_line_too():
    line = "Sign now for a 15% discount."
    rules = [rule("add", text=line), rule("limit", bound="max", value=10, unit="%", near="discount")]
    assert fixed_by(rules, letter(line)) == letter(line.replace("15", "10"))


async def test_a_line_for_one_subject_comes_in_the_same_drafts_with_its_new_address(service, meaning):
    rows = list(map(json.loads, (REPOSITORY / "tests/months/renewals-manager.jsonl").read_text("utf-8").splitlines()))
    await service.learn(event(row["before"], row["after"], situation=row["situation"]) for row in rows[:16])

    async def drafts_given(words):
        await service.call("learning.wait")
        asked = [{"task": "edit", "situation": row["situation"], "draft": artifact(row["before"])} for row in rows[16:]]
        briefs = [await service.call("brief", each) for each in asked]
        return [number for number, brief in enumerate(briefs) if any(words in fix["text"] for fix in brief["fixes"])]

    before = await drafts_given("orders@")
    line = next(each for each in await service.served_rules() if each["check"]["params"].get("where_apt"))
    await service.call("rules.revise", {"ref": line["ref"], "rule": line["rule"].replace("orders@", "billing@")})
    assert (await drafts_given("billing@"), await drafts_given("orders@")) == (before, [])
    assert before


@pytest.mark.parametrize("place", ["end", "second_paragraph", "last_paragraph"])
@pytest.mark.parametrize(
    "block", ["<ul><li>One van</li><li>Two <b>drivers</b></li></ul>", "<table><tr><td>Vans</td><td>4</td></tr></table>"]
)
def test_a_line_goes_below_a_list_or_table_in_html(block, place):
    above, below = f"<p>Hi Ada,</p><p>Here is the plan:</p>{block}", "<p>Best,<br>Noor</p>"
    line = rule("add", text="Prices hold for 30 days.", place=place)
    assert fixed_by([line], above + below) == f"{above}<p>Prices hold for 30 days.</p>{below}"
