"""Conditions that people really have, each taught beside the mails where the habit does not hold."""

import pytest

from athena.checks.describe import condition_text
from athena.checks.draft import Draft
from athena.checks.values import Condition, Context
from tests.support.desk import Desk, deal, mail_to, news
from tests.support.lessons import assert_fixes, taught, versions

pytestmark = pytest.mark.usefixtures("meaning")

OPENINGS = [
    "I hope your week is off to a good start.",
    "Trust you had a restful weekend.",
    "Hoping this note finds you well.",
    "I hope all is well with you.",
    "Hope you're having a lovely day.",
    "I hope things are going well on your side.",
    "I trust you are keeping well.",
]
CUT = [f"⟦{opening} ⟧{{news}} {{other}}" for opening in OPENINGS]
UNSEEN = "⟦I hope you are doing great. ⟧{news}"


def kept(lesson):
    return versions(lesson)[0]


def test_first_contact_or_known():
    desk = Desk()
    for number, lesson in enumerate(CUT):
        for body in (kept(lesson), lesson):
            taught([body], desk, lambda _, number=number: mail_to(number))
    assert_fixes(desk, UNSEEN, mail_to(2))
    assert_fixes(desk, kept(UNSEEN), mail_to(60))


@pytest.mark.parametrize(
    ("holds", "fails"),
    [
        ({"facets": {"reply": "true"}}, {"facets": {"reply": "false"}}),
        ({"incoming": "Thanks, the parcel came today."}, {}),
        ({"incoming": "This is unacceptable. It is broken again."}, {"incoming": "Thanks, the parcel came today."}),
        ({"incoming": "When does the yard open?"}, {"incoming": "Here are the drawings."}),
    ],
)
def test_what_the_other_side_wrote(holds, fails):
    desk = Desk()
    for lesson in CUT:
        taught([lesson], desk, lambda number: mail_to(number) | holds)
        taught([kept(lesson)], desk, lambda number: mail_to(number) | fails)
    assert_fixes(desk, UNSEEN, mail_to(98) | holds)
    assert_fixes(desk, kept(UNSEEN), mail_to(98) | fails)


def test_except_when_apologising_is_not_learned_as_except_to_this_company():
    desk, sign_off = Desk(), lambda body, number: f"Hi,\n\n{body}\n\n⟦Best regards→Cheers⟧,\nNoor"
    apologies = ["I'm so sorry for the delay.", "We apologize for the error.", "My apologies for the mix-up."]
    for apology in apologies:
        taught(["The yard is open.", "The van has left.", "It is paid."], desk, frame=sign_off)
        draft = kept(sign_off(apology, 0))
        desk.send(draft, draft, mail_to(desk.count, "acme"), card_opened=True)
    assert_fixes(desk, "The roof is done.", mail_to(98, "acme"), sign_off)
    assert_fixes(desk, "Sorry about the wait.", mail_to(98), lambda *args: kept(sign_off(*args)))


def test_a_sentence_that_names_a_customer():
    desk = taught(
        [
            "{news} ⟦Harlow Freight cut its fuel bill with us. ⟧{other}",
            "{news} ⟦Teams at Pinewood Dental rely on it daily. ⟧{other}",
            "{news} ⟦We did the same for Okafor & Sons last year. ⟧{other}",
            "{news} ⟦Our client Brightside Foods halved its waste. ⟧{other}",
            "{news} ⟦Companies like Norvik Steel already use it. ⟧{other}",
        ]
    )
    assert_fixes(desk, "{news} ⟦Customers such as Tallis Marine saw the same gains. ⟧{other}")
    assert_fixes(desk, "{news} Maria Lopez will call you on Monday. {other}")


@pytest.mark.parametrize("as_facet", [False, True])
def test_a_numeric_field_above_a_value(as_facet):
    def record(amount, priority):
        fields = {"priority": priority} | ({} if as_facet else {"amount": str(amount)})
        return fields, deal(amount=str(amount)) if as_facet else deal()

    desk = Desk()
    for amount in (80000, 9000, 62000, 31000, 120000, 4500, 55000, 42000, 97000, 18000, 71000, 26000, 58000, 12000):
        draft, situation = record(amount, "Normal")
        desk.send(draft, record(amount, "High" if amount > 50000 else "Normal")[0], situation)
    assert [desk.fixed(*record(amount, "Normal"))["priority"] for amount in (88000, 7000)] == ["High", "Normal"]


def test_a_personal_address_or_a_company():
    providers = ["gmail.com", "outlook.com", "yahoo.com", "icloud.com", "gmx.de", "aol.com", "proton.me"]

    def at_home(number):
        return mail_to(number) | {"to": [{"address": f"p{number}@{providers[number % 7]}"}]}

    desk = Desk()
    for number, lesson in enumerate(CUT):
        taught([lesson], desk, lambda _, number=number: at_home(number))
        taught([kept(lesson)], desk, lambda _, number=number: mail_to(number))
    assert "Leave out opening pleasantries when writing to a personal address." in desk.sentences
    assert_fixes(desk, UNSEEN, at_home(98))
    assert_fixes(desk, kept(UNSEEN), mail_to(98))


def test_written_back_is_not_learned_as_no_complaint():
    desk = Desk()
    for lesson in CUT:
        taught([lesson], desk, lambda number: mail_to(number, reply="true") | {"incoming": "That suits us."})
        taught([kept(lesson)], desk, lambda number: mail_to(number, reply="true"))
    assert "Leave out opening pleasantries once they have written back." in desk.sentences
    assert_fixes(desk, UNSEEN, mail_to(98, reply="true") | {"incoming": "This is unacceptable."})


def test_a_habit_for_answers_in_other_languages_stays_out_of_new_mail():
    desk, greeting = Desk(), lambda body, _: f"⟦Hi→Dear⟧ Ada,\n\n{body}\n\nBest,\nNoor"
    foreign = ["Das passt uns sehr gut, danke.", "Cela nous convient, merci beaucoup.", "Nos parece bien, gracias."]
    for number in range(12):
        taught([news(number)], desk, lambda n, said=foreign[number % 3]: mail_to(n) | {"incoming": said}, greeting)
        draft = kept(greeting(news(number + 1), 0))
        desk.send(draft, draft, mail_to(desk.count) | {"incoming": "That suits us very well, thank you."})
    assert_fixes(desk, news(3), mail_to(98) | {"incoming": "Het past ons goed, dank u wel."}, greeting)
    assert_fixes(desk, news(3), mail_to(98), lambda *args: kept(greeting(*args)))


def test_a_count_gets_a_whole_number_for_its_bound():
    desk = Desk()
    for seats in (26, 25, 40, 12, 31, 8, 90, 20, 27, 24, 55, 3, 33, 19):
        before = {"seats": str(seats), "owner": "Inside", "content": "Signed."}
        desk.send(before, before | ({"owner": "Field"} if seats > 25 else {"content": f"Signed {seats}."}), deal())
    assert [each for each in desk.sentences if "owner" in each] == [
        "Change owner from “Inside” to “Field” when seats is above 25."
    ]


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("For example, Tallis trimmed its fuel bill by 12%.", True),
        ("Norvik uses this in two hubs.", True),
        ("DKN chose us last spring.", True),
        ("Nobody uses the old form.", False),
        ("The reports open in Excel.", False),
    ],
)
def test_a_customer_is_told_by_what_they_did(sentence, expected):
    assert ("named_customer" in Draft({"content": sentence}, Context("email")).says) == expected


def test_no_complaint_is_named_apart_from_the_exception_that_also_holds_in_new_mail():
    conditions = Condition("facet:complaint", "false"), Condition("facet:complaint", "true", negated=True)
    assert list(map(condition_text, conditions)) == [
        "when answering mail that is not a complaint",
        "except when answering a complaint",
    ]


def test_edits_that_do_not_say_whether_they_were_replies_teach_no_rule_for_replies():
    desk = taught(["{news} It ships ⟦prior to→before⟧ the fair."] * 8)
    taught(["{news} It ships prior to the fair.⟦ {other}⟧"] * 4, desk, lambda number: mail_to(number, reply="false"))
    assert [sentence for sentence in desk.sentences if "replies" in sentence] == []
