"""Kinds of sentence, each worded afresh."""

import pytest

from athena.checks.kinds.drop import Dropped
from athena.learner.learner import Learner
from athena.learner.nominating import yield_to_rivals
from tests.support.desk import Desk, advise, applied, flagged, rule
from tests.support.lessons import assert_fixes, letter, taught, versions

pytestmark = pytest.mark.usefixtures("meaning")

OPENINGS = [
    "⟦I hope your week is off to a good start. ⟧{news} {other}",
    "⟦Trust you had a restful weekend! ⟧{news} {other}",
    "⟦Hoping this note finds you and the team well.\n\n⟧{news} {other}",
]
OFFERS = [
    "{news} {other}⟦ Should anything be unclear, just let me know.⟧",
    "{news} {other}⟦\n\nPlease don't hesitate to get in touch with any questions.⟧",
    "{news} {other}⟦ I'm here if you need anything further.⟧",
]
EMPATHY = [
    "⟦I completely understand how frustrating this must be. ⟧{news} {other}",
    "{news} ⟦I can imagine how stressful the wait has been. ⟧{other}",
    "⟦That sounds really upsetting. ⟧{news} {other}",
]
APOLOGIES = [
    "I'm sorry for the delay. {news}⟦ Again, my apologies for the trouble.⟧",
    "Apologies for the mix-up. {news} ⟦We are truly sorry for any inconvenience. ⟧{other}",
    "Sorry about the late reply. {news}⟦ Please accept our sincere apologies.⟧",
    "I apologize for the confusion. {news}⟦ Sorry once more for the hassle.⟧",
]


@pytest.mark.parametrize(
    ("lessons", "unseen"),
    [
        (OPENINGS, "⟦I hope the autumn has been kind to you so far. ⟧The pallets arrive at noon."),
        (OFFERS, "The pallets arrive at noon.⟦ Feel free to reach out if I can help with anything else.⟧"),
        (EMPATHY, "⟦I know how disappointing this is for you. ⟧The pallets arrive at noon."),
        (APOLOGIES, "I'm sorry we missed you. The pallets arrive at noon.⟦ I do apologize for the bother.⟧"),
    ],
)
def test_a_few_cuts_in_any_wording_give_one_rule(lessons, unseen):
    desk = taught(lessons)
    assert len(desk.live) == 1, desk.sentences
    assert_fixes(desk, unseen)


def test_a_kind_does_not_give_way_to_a_wording_that_covers_its_latest_hits():
    desk = taught([*OPENINGS, *["⟦I hope you are doing well. ⟧{news} {other}"] * 15])
    pool = desk.learner._pool
    (kind,) = pool.rules([desk.live[0].definition.key])
    wording = pool.replayed("email", Dropped(phrase="I hope you are doing well", whole=True), [])
    wording.rule_for(()).pass_from(0)
    pool.admit(wording)
    yield_to_rivals(pool, kind, kind.trials[-1])
    yield_to_rivals(pool, wording, wording.trials[-1])
    assert (len(kind.live_rules), wording.live_rules) == (1, [])


def test_three_cuts_name_the_kind_and_two_are_not_enough():
    assert taught(OPENINGS[:2]).sentences == []
    assert taught(OPENINGS).sentences == ["Leave out opening pleasantries."]


@pytest.mark.parametrize(
    "lessons",
    [
        [
            "⟦Ich hoffe, Sie hatten ein schönes Wochenende. ⟧Die Ware ist heute bei uns eingetroffen.",
            "⟦Ich hoffe, es geht Ihnen gut. ⟧Der Vertrag liegt noch bei der Rechtsabteilung.",
            "⟦Hoffentlich sind Sie gut in die Woche gestartet. ⟧Wir haben die Rechnung korrigiert.",
            "⟦Ich hoffe, bei Ihnen ist alles in Ordnung. ⟧Das Lager ist ab morgen wieder geöffnet.",
        ],
        [
            "La commande est partie ce matin.⟦ N'hésitez pas à me contacter pour toute question.⟧",
            "Le devis est chez notre comptable.⟦ Je reste à votre disposition pour toute autre question.⟧",
            "Nous avons changé de transporteur.⟦ Si vous avez besoin d'aide, écrivez-moi.⟧",
            "La salle est réservée pour vous.⟦ Je reste disponible pour tout complément d'information.⟧",
        ],
        [
            "⟦Espero que se encuentre muy bien. ⟧El pedido salió del almacén esta mañana.",
            "⟦¡Espero que haya tenido un buen fin de semana! ⟧La factura ya está corregida.",
            "⟦Confío en que todo vaya bien por allí. ⟧Hemos cambiado de transportista.",
            "⟦Espero que su semana vaya de maravilla. ⟧La sala está reservada para ustedes.",
        ],
    ],
)
def test_the_commonest_kinds_are_known_in_other_languages(lessons):
    assert_fixes(taught(lessons[:3]), lessons[3])


@pytest.mark.parametrize(
    "body",
    [
        "I hope to have the figures by noon. {news}",
        "{news} Let me know if you can come on Friday.",
        "{news} Let me know which colour you want.",
        "{news} Please call the depot before you set off.",
        "Thanks for sending the drawings. {news}",
        "I understand that the invoice was paid twice. {news}",
    ],
)
def test_a_near_miss_stays(body):
    assert_fixes(taught(OPENINGS + OFFERS + EMPATHY), body)


def test_a_lone_apology_stays():
    assert_fixes(taught(APOLOGIES), "{news} I'm very sorry for the wait.")


def test_a_kind_that_the_person_keeps_is_never_cut():
    thanks = ["Thanks for your note.", "Thank you for getting back to me.", "Many thanks for the update."]
    desk = taught(lesson.replace("{news}", f"{line} {{news}}") for lesson, line in zip(OPENINGS, thanks, strict=True))
    assert_fixes(desk, "⟦I hope all is well with you. ⟧Thank you for your patience. {news}")


def test_a_kind_that_is_kept_as_often_as_cut_gives_no_fix():
    assert_fixes(
        taught(body for lesson in OPENINGS * 2 for body in (versions(lesson)[0], lesson)), "Hope you're well. {news}"
    )


@pytest.mark.parametrize(
    ("sentence", "fact"),
    [
        ("I hope you're well, and the invoice for $4,200 is attached.", "$4,200"),
        ("I hope you are doing well and can send the signed form by Friday.", "Friday"),
        ("Hope you had a great weekend, but we cannot ship the order.", "cannot ship"),
        ("If you have any questions, see https://help.example/returns.", "https://help.example/returns"),
        ("Feel free to call me on 555-0142 with any questions.", "555-0142"),
        ("Let me know if you have questions, and please return the keys.", "return the keys"),
        ("I understand how frustrating this is, but we don't offer refunds.", "don't offer refunds"),
        ("I hope you're well; could you resend the contract?", "resend the contract"),
    ],
)
@pytest.mark.parametrize("place", ["{} The yard is open.", "The yard is open. {}"])
def test_apply_all_never_takes_a_figure_date_link_request_or_negation(sentence, fact, place):
    draft = letter(place.format(sentence))
    edits = taught(OPENINGS + OFFERS + EMPATHY).advise(draft).edits
    assert fact in applied(draft, [edit for edit in edits if not edit.sensitive])


def test_a_cut_is_narrowed_to_its_filler_clause():
    assert_fixes(taught(OPENINGS), "⟦I hope you're doing well, and the→The⟧ invoice for $4,200 is attached. {news}")


def test_a_mail_of_filler_alone_is_not_emptied():
    draft = letter("I hope you are keeping well. Let me know if you need anything.")
    assert taught(OPENINGS + OFFERS).fixed(draft).split() != letter("").split()


def test_no_flag_is_raised_on_what_the_person_never_touched():
    draft = letter("Thanks for your note. {news} I look forward to hearing from you.")
    assert flagged(draft, taught(OPENINGS + OFFERS).advise(draft)) == []


def test_learning_goes_on_alike_from_a_snapshot():
    whole, resumed = taught(OPENINGS + APOLOGIES + OFFERS), taught(OPENINGS + APOLOGIES[:2])
    resumed.learner = Learner.load(resumed.learner.dump())
    assert taught(APOLOGIES[2:] + OFFERS, resumed).findings == whole.findings


@pytest.mark.parametrize(
    ("body", "is_sensitive"),
    [
        ("Sorry, the price was wrong. The van is blue.", True),
        ("I apologize for the delay, and have attached the invoice. The van is blue.", True),
        ("I'm sorry for the outage. It was caused by a bad cable.", True),
        ("I apologize for the delay. That said, the invoice is overdue.", True),
        ("Again, I apologize for the delay. The van is blue.", False),
    ],
)
def test_a_cut_that_takes_news_or_strands_the_next_sentence_needs_a_look(body, is_sensitive):
    assert [edit.sensitive for edit in advise([rule("cut", kind="apology")], body).edits] == [is_sensitive]


def test_a_sentence_that_made_way_for_the_persons_own_words_does_not_count_against_cutting_it():
    own = "⟦I hope you are doing well.→Dale sends word from the Leeds depot.⟧ {news} {other}"
    (finding,) = taught([OPENINGS[0], own, *OPENINGS[1:]]).live
    assert (finding.support_count, finding.counter_count) == (3, 0)


def test_no_group_goes_on_cutting_a_kind_that_the_person_has_come_to_keep():
    kept = [versions(lesson)[0] + " We open at ⟦nine→ten⟧." for lesson in OPENINGS]
    desk = taught(OPENINGS * 6 + kept)
    assert_fixes(desk, "I hope you had a good weekend. {news}")
    assert desk.learner.taste.kinds == {"opening_pleasantry": True}


@pytest.mark.parametrize(("made_from", "is_offered"), [(["ins0"], False), ([], True)])
def test_a_sign_off_from_an_answer_is_let_pass_in_a_sound_draft_but_not_a_typed_one(made_from, is_offered):
    desk, sign_off = Desk(), rule("sign_off", form="Cheers,\n{me}")
    desk.learner.track(sign_off, made_from)
    for lesson in OPENINGS * 2:
        draft, sent = versions(letter(lesson, desk.count))
        desk.send(draft, sent.replace("Best,", "Cheers,"), served=frozenset([sign_off.key]))
    sound = letter("{news} {other}")
    desk.send(sound, sound, served=frozenset([sign_off.key]))
    assert bool(advise([sign_off], sound, taste=desk.learner.taste).edits) == is_offered


def test_a_kind_that_reads_like_news_is_never_part_of_apply_all():
    draft = letter("{news} Dark mode is on our roadmap.")
    assert [edit.sensitive for edit in advise([rule("cut", kind="roadmap_promise")], draft).edits] == [True]


@pytest.mark.parametrize(
    ("body", "why"),
    [
        ("I apologize for the 3 delays. The van is blue.", "takes out a number: “3”."),
        ("I apologize for the delay on 9 July. The van is blue.", "takes out a date"),
        ("Sorry, the price was wrong. The van is blue.", "may also bring news"),
        ("I'm sorry for the outage. It was caused by a bad cable.", "What comes next"),
    ],
)
def test_a_cut_that_needs_a_look_says_why(body, why):
    (edit,) = advise([rule("cut", kind="apology")], body).edits
    assert why in edit.caution


@pytest.mark.parametrize(("trouble", "are_sensitive"), [("the 3 days of inconvenience", True), ("the trouble", False)])
def test_a_sentence_stays_as_long_as_the_one_that_points_back_to_it(trouble, are_sensitive):
    desk = taught(["⟦" + lesson.replace("{news}", "⟧{news}") for lesson in APOLOGIES * 2])
    draft = letter(f"I apologize for the delay. That said, I am truly sorry for {trouble}. {{news}}")
    assert [edit.sensitive for edit in desk.advise(draft).edits] == [are_sensitive] * 2
