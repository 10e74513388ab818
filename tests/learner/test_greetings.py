import pytest

from athena.checks.builtin import BUILTIN_CHECKS
from tests.support.desk import Desk, advise, fixed_by, mail_to, rule, written

BODY = "\n\n{news}\n\nBest,\nNoor"
FIRST = rule("greeting", form="Hey {first},", language="en")
REST = "\n\nThe plan is ready for you."


def to(*people):
    return mail_to(0) | {"to": [{"address": address, "name": name} for address, name in people]}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Dear {full},", "Hi {first},"),
        ("Hi {first},", "Dear {full},"),
        ("Hello {first},", "{first},"),
        ("Hello {first},", "{first} –"),
        ("Hi {first},", "Hi {first}!"),
        ("Hi {first},", "Hello there,"),
        ("Hi {first},", "Hi {first} and team,"),
        ("Hi {first},", "Hi {first}…"),
        ("Hi {first},", "Thanks, {first}."),
        ("Dear {first},", "Ahoy {first}"),
        ("Dear Dr. {last},", "Good morning Dr. {last},"),
        ("Dear Ms {last},", "Hi {first},"),
        ("Hello {first},", "Hi, {first}."),
        ("Dear {first},", "hi {first} 👋"),
    ],
)
def test_a_greeting_form_is_learned_with_its_name_slot(before, after):
    desk = Desk().teach(before + BODY, after + BODY)
    assert len(desk.live) == 1
    assert desk.fixed(written(before + BODY, 98)) == written(after + BODY, 98)


def test_a_form_learned_from_one_opener_replaces_others():
    desk = Desk().teach("Dear {full}," + BODY, "Hi {first}," + BODY)
    assert desk.sentences == ["Open with “Hi ‹first name›,”."]
    assert desk.fixed("Good afternoon Zoë Quist," + REST, to(("z@q.example", None))) == "Hi Zoë," + REST


def test_an_opener_that_the_person_leaves_alone_is_left_alone():
    desk = Desk()
    for _ in range(6):
        desk.teach("Dear {first}," + BODY, "Hi {first}," + BODY, 1)
        desk.teach("Hello {first}," + BODY, "Hello {first}," + BODY + "\n\nP.S. {other}", 1)
    assert desk.fixed("Dear Ada," + REST) == "Hi Ada," + REST
    assert desk.fixed("Hello Ada," + REST) == "Hello Ada," + REST


def test_a_greeting_on_the_first_line_of_the_text_is_learned():
    desk = Desk().teach("Dear {first}, here is the news. {news}", "Hi {first}, here is the news. {news}")
    assert desk.fixed("Dear Ada, the plan is ready.") == "Hi Ada, the plan is ready."


@pytest.mark.parametrize(
    "after", ["hey {first} — The plan is ready.", "Hi {first}, the plan is ready.", "Hi {first},\nThe plan is ready."]
)
def test_a_greeting_that_the_person_runs_on_into_the_text_is_learned(after):
    desk = Desk().teach("Hi {first},\n\nThe plan is ready. {news}", after + " {news}")
    assert len(desk.live) == 1
    assert desk.fixed("Hi Ada,\n\nThe plan is ready.") == after.format(first="Ada")


def test_leaving_the_greeting_out_capitalises_what_follows():
    desk = Desk().teach("Hi {first}," + BODY, BODY.lstrip())
    assert desk.sentences == ["Use no greeting."]
    assert desk.fixed("Hi Ada,\n\nthanks for the plan.") == "Thanks for the plan."


def test_a_missing_greeting_is_added_only_for_someone_whom_the_person_has_named():
    desk = Desk().teach(BODY.lstrip(), "Hi {first}," + BODY)
    assert desk.fixed("The plan is ready.", mail_to(1)) == "Hi Ravi,\n\nThe plan is ready."
    assert desk.fixed("The plan is ready.", mail_to(50)) == "The plan is ready."


@pytest.mark.parametrize(
    ("greeting", "people"),
    [
        ("Hello,", [("ada.brandt@firm.example", None)]),
        ("Hi there,", [("ada@firm.example", "ada@firm.example")]),
        ("Dear Mr. Brandt,", [("ada.brandt@firm.example", None)]),
        ("Dear Sir or Madam,", [("info@firm.example", None)]),
        ("Dear Hiring Manager,", [("jobs@firm.example", None)]),
        ("Hi team,", [("a@firm.example", "Ada Brandt"), ("r@firm.example", "Ravi Menon")]),
        ("Dear Brightwell Inc.,", [("ada@firm.example", None)]),
        ("Dear A. Brandt,", [("ada@firm.example", None)]),
        ("Dear [First Name],", [("ada@firm.example", None)]),
        ("Dear Brightwell Team,", [("ada@brightwell.example", None)]),
    ],
)
def test_no_name_is_guessed(greeting, people):
    assert fixed_by([FIRST], greeting + REST, to(*people)) == greeting + REST


def test_the_name_that_the_person_used_before_is_used_again():
    robert = to(("rk@firm.example", "Robert Kane"))
    for greeting in ("Hello,", "Dear Robert Kane,"):
        assert fixed_by([FIRST], greeting + REST, robert, called={"rk@firm.example": "Bob"}) == "Hey Bob," + REST


def test_two_people_keep_both_their_names():
    both = to(("a@firm.example", "Ada Brandt"), ("r@firm.example", "Ravi Menon"))
    assert fixed_by([FIRST], "Dear Ada and Ravi," + REST, both) == "Hey Ada and Ravi," + REST


@pytest.mark.parametrize(
    "draft",
    [
        "Sehr geehrte Frau Brandt,\n\nvielen Dank für Ihre Nachricht.\n\nMit freundlichen Grüßen\nNoor",
        "Bonjour Ada,\n\nMerci pour votre message.\n\nCordialement,\nNoor",
        "Hola Ada,\n\nGracias por el mensaje.\n\nSaludos,\nNoor",
        "Hej Ada,\n\nTack för ditt meddelande. Vi återkommer snart med ett nytt förslag till er.\n\nHälsningar,\nNoor",
        "田中様\n\nご連絡ありがとうございます。\n\n森川",
    ],
)
def test_english_forms_stay_out_of_other_languages(draft):
    desk = Desk().teach("Dear {full},\n\n{news}\n\nKind regards,\nNoor", "Hey {first},\n\n{news}\n\nCheers,\nNoor")
    assert len(desk.live) == 2
    assert desk.fixed(draft) == draft


def test_an_opener_that_agrees_with_the_title_is_not_used_for_another_title():
    text = "\n\nwir haben das Angebot für Sie geprüft."
    desk = Desk().teach("Guten Tag Herr {last}," + text, "Lieber Herr {last}," + text)
    assert desk.fixed("Guten Tag Herr Brandt," + text) == "Lieber Herr Brandt," + text
    assert desk.fixed("Guten Tag Frau Brandt," + text) == "Guten Tag Frau Brandt," + text


@pytest.mark.parametrize("before", ["Hi [First Name],", "Hi {{{{first_name}}}},", "Hi Sam,"])
def test_putting_the_name_right_teaches_no_form(before):
    assert not Desk().teach(before + BODY, "Hi {first}," + BODY).live


@pytest.mark.parametrize("line", ["Thanks Ada!", "Summary:", "Ada sent the forms.", "Good news, Ada: it works."])
def test_a_first_line_that_is_no_greeting_is_left_alone(line):
    assert fixed_by([FIRST, rule("greeting", ("app", "x"), form="")], line + REST) == line + REST
    assert fixed_by([rule("greeting", form="")], line + REST) == line + REST


def test_a_greeting_with_a_title_and_no_name_follows_the_title():
    desk = Desk()
    for opening in ["Chère Madame", "Cher Monsieur"] * 2:
        desk.teach(opening + " {last},\n\n{news}", f"Bonjour {opening.split()[1]},\n\n{{news}}", 1)
    for opening, title in (("Chère", "Madame"), ("Cher", "Monsieur")):
        draft = written(f"{opening} {title} {{last}},\n\n{{news}}", 98)
        assert desk.fixed(draft) == written(f"Bonjour {title},\n\n{{news}}", 98)


def test_two_greetings_that_follow_the_reader_are_each_kept_to_their_own_companies():
    desk, forms = Desk(), {"north": "Moin", "south": "Hi", "east": "Hi", "coast": "Moin", "west": "Hi", "isle": "Moin"}
    for company in [*forms] * 2:
        sent = f"{forms[company]} {{first}},\n\n{{news}}"
        desk.teach("Dear {first},\n\n{news}", sent, 1, lambda number, company=company: mail_to(number, company))
    for company, form in forms.items():
        assert desk.fixed("Dear Ada,\n\nIt is here.", mail_to(98, company)) == f"{form} Ada,\n\nIt is here."
    assert not [sentence for sentence in desk.sentences if "the draft" in sentence]


@pytest.mark.parametrize(
    ("display", "drafted", "greeted"),
    [
        ("Anne Le Moal", "Ms Le Moal", "Ms Le Moal"),
        ("Anne Le Moal", "Ms Anne Le Moal", "Ms Le Moal"),
        ("Eva Ruiz Vega", "Ms Ruiz Vega", "Ms Ruiz Vega"),
        ("Joan E Smith", "Ms Joan E Smith", "Ms Smith"),
        ("Mai Le", "Ms Mai Le", "Ms Le"),
        ("Martin King Jr.", "Mr King Jr.", "Mr King"),
        ("Bonham Carter, Emma", "Ms Emma Bonham Carter", "Ms Bonham Carter"),
        ("Jan van der Berg", "Mr van der Berg", "Mr van der Berg"),
        (None, "Mr van der Berg", "Mr van der Berg"),
        (None, "Ms García López", "Ms García López"),
        ("Rita dos Santos", "Ms Rita dos Santos", "Ms dos Santos"),
    ],
)
def test_a_surname_of_several_words_stays_whole(display, drafted, greeted):
    formal = rule("greeting", form="Hello {title} {last},", language="en")
    assert fixed_by([formal], f"Dear {drafted},{REST}", to(("a@b.example", display))) == f"Hello {greeted},{REST}"


@pytest.mark.parametrize("display", ["Al Green", "Van Nguyen"])
def test_a_first_name_that_is_also_a_particle_is_the_recipients(display):
    draft, situation = f"Hi {display.split()[0]},{REST}", to(("a@b.example", display))
    advice = advise([FIRST], draft, situation, builtins=BUILTIN_CHECKS)
    assert (advice.marks, fixed_by([FIRST], draft, situation)) == ((), draft.replace("Hi", "Hey"))


@pytest.mark.parametrize("body", ["Provider Services", "Appeals Department", "Accounts Payable"])
def test_a_department_has_no_first_name(body):
    draft = f"Dear {body},{REST}"
    assert fixed_by([FIRST], draft, to(("a@b.example", body))) == draft


def test_a_surname_is_not_guessed_among_three_names():
    formal, draft = rule("greeting", form="Dear {title} {last},", language="en"), f"Dear Ms Eva Ruiz Vega,{REST}"
    assert fixed_by([formal], draft, to(("a@b.example", "Eva Ruiz Vega"))) == draft
