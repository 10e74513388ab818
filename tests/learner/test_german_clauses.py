"""A German run-up goes only if its "dass" clause can be given the word order of a main clause."""

import pytest

from tests.support.desk import advise, fixed_by, flagged, rule
from tests.support.lessons import assert_fixes, taught

RUN_UPS, LABEL = rule("family", family="run_ups"), rule("replace", phrase="bitte beachten Sie, dass", to="Wichtig:")
RUN_UP = "Ich möchte Sie darauf hinweisen, dass"


def with_news(body, number):
    return f"{['Die Ware ist heute bei uns eingetroffen.', 'Der Vertrag liegt noch im Einkauf.'][number % 2]} {body}"


@pytest.mark.parametrize(
    ("clause", "expected"),
    [
        ("wir am Montag liefern.", "Wir liefern am Montag."),
        ("Ihr Vertrag zum 30. April ausläuft.", "Ihr Vertrag läuft zum 30. April aus."),
        ("wir Ihnen beim Preis entgegenkommen.", "Wir kommen Ihnen beim Preis entgegen."),
        ("wir auf jede Frage antworten.", "Wir antworten auf jede Frage."),
        ("wir die Daten noch analysieren.", "Wir analysieren die Daten noch."),
        ("sich Ihre neue Bestellung 45118 etwas verzögert.", "Ihre neue Bestellung 45118 verzögert sich etwas."),
        ("jede E-Mail höchstens 20 MB groß sein darf.", "Jede E-Mail darf höchstens 20 MB groß sein."),
        ("Frau Roth Ihnen nicht geschrieben hat.", "Frau Roth hat Ihnen nicht geschrieben."),
        ("die Ware ruht, bis auf Weiteres.", None),
        ("wir erst liefern, wenn das Geld da ist.", "Wir liefern erst, wenn das Geld da ist."),
        ("der Preis der Kisten steigt.", None),
        ("die Rechnung über 40 Euro offen ist.", None),
        ("der Zugang zum Portal gesperrt ist.", None),
        ("der Termin am Montag auf Dienstag verschoben wurde.", None),
        ("wir den Betrag erstatten bzw. verrechnen.", None),
        ("alle Preise zzgl. MwSt. gelten.", None),
        ("Sie Ihren Ausweis mitbringen.", None),
        ("Sie Ihren Ausweis mitbringen müssen.", "Sie müssen Ihren Ausweis mitbringen."),
        ("wir den Termin haben verschieben müssen.", None),
        ("die Ware hätte geliefert werden sollen.", None),
        ("wir morgen schließen\nund erst am Montag öffnen.", None),
        ("Kunden Rabatt bekommen.", None),
        ("wir liefern und Sie zahlen.", None),
        ("der Preis höher ist als geplant.", None),
        ("er nicht hat kommen können.", None),
        ("wir das Werkzeug morgen fertigstellen.", None),
        ("wir die Anlage morgen umbauen.", None),
        ("die Ware, die Sie bestellt haben, fehlt.", None),
        ("wir rote, blaue und grüne Kisten liefern.", None),
        ("wir am Montag liefern, und dass der Preis steigt.", None),
        ("", None),
    ],
)
def test_the_verb_comes_second_or_the_sentence_stays(clause, expected):
    draft = f"{RUN_UP} {clause}".strip()
    assert fixed_by([RUN_UPS], draft) == (expected or draft)


@pytest.mark.parametrize(
    "draft",
    [
        "Ich möchte Sie bitten, mir zu bestätigen, dass die Ware da ist.",
        "Ich kann Ihnen nicht bestätigen, dass die Ware da ist.",
        "Können Sie mir bestätigen, dass die Ware da ist?",
    ],
)
def test_a_request_or_a_denial_is_no_run_up(draft):
    assert fixed_by([RUN_UPS], draft) == draft


def test_run_ups_in_three_wordings_teach_a_fourth():
    lessons = [
        "⟦Ich möchte Ihnen mitteilen, dass wir im Mai schließen→Wir schließen im Mai⟧.",
        "⟦Ich darf Sie darauf hinweisen, dass die Preise bald steigen→Die Preise steigen bald⟧.",
        "⟦Wir möchten Sie informieren, dass das Lager jetzt voll ist→Das Lager ist jetzt voll⟧.",
        "⟦Ergänzend möchte ich erwähnen, dass ich morgen fehle→Ich fehle morgen⟧.",
    ]
    unseen = "⟦Ich kann Ihnen berichten, dass der Kurier heute losfährt→Der Kurier fährt heute los⟧."
    assert_fixes(taught(lessons, frame=with_news), unseen, frame=with_news)


def test_a_label_in_the_place_of_a_run_up_is_learned_with_its_word_order():
    clauses = [
        "der Link nur einen Tag gilt→Wichtig: Der Link gilt nur einen Tag",
        "wir die Daten danach löschen→Wichtig: Wir löschen die Daten danach",
        "die Frist schon morgen abläuft→Wichtig: Die Frist läuft schon morgen ab",
        "das Lager heute geschlossen ist→Wichtig: Das Lager ist heute geschlossen",
    ]
    desk = taught([f"⟦Bitte beachten Sie, dass {clause}⟧." for clause in clauses], frame=with_news)
    unseen = "⟦Bitte beachten Sie, dass Sie ein Konto brauchen→Wichtig: Sie brauchen ein Konto⟧."
    assert_fixes(desk, unseen, frame=with_news)


def test_a_label_keeps_its_capital_after_a_greeting():
    draft = "Hallo Frau Roth,\n\nbitte beachten Sie, dass die Frist morgen endet."
    assert fixed_by([LABEL], draft) == "Hallo Frau Roth,\n\nWichtig: Die Frist endet morgen."


def test_a_label_is_only_a_flag_where_the_clause_is_not_plain():
    draft = "Bitte beachten Sie, dass der Preis der Kisten im Mai steigt."
    advice = advise([LABEL], draft)
    assert (advice.edits, flagged(draft, advice)) == ((), ["Bitte beachten Sie, dass"])
