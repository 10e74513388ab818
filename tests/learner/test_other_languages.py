"""Fixes in German, French and Spanish, where little grammar stands behind them."""

import pytest

from athena.checks.base import Result
from athena.checks.catalogue import compiled
from athena.learner.trials import instance_of, try_on
from athena.text.tokens import Text
from athena.text.weight import weights
from tests.support.desk import Desk, advise, fixed_by, flagged, rule, written
from tests.support.lessons import assert_fixes, taught, versions

REGRETS, FILLERS = rule("family", family="regrets"), rule("family", family="intensifiers")
RUN_UPS, ANBEI = rule("family", family="run_ups"), rule("replace", phrase="im Anhang finden Sie", to="anbei")
THANKS = rule("drop", phrase="vielen Dank dafür", whole=True)
GOODS = ["Die Ware ist heute bei uns eingetroffen.", "Der Vertrag liegt noch bei der Rechtsabteilung."]
NEWS = "La commande est partie ce matin de notre entrepôt."


def as_it_is(body, _number):
    return body


@pytest.mark.parametrize(
    ("check", "marked"),
    [
        (REGRETS, "Wir können die Ware ⟦leider ⟧erst im Juni liefern."),
        (REGRETS, "⟦Leider habe ich→Ich habe⟧ die Rechnung noch nicht erhalten."),
        (REGRETS, "⟦Leider gibt es→Es gibt⟧ dafür keinen Ersatz mehr."),
        (REGRETS, "Die Ware ist da, aber ⟦leider können wir→wir können⟧ sie noch nicht verschicken."),
        (REGRETS, "Leider fehlt auf der Zeichnung die Toleranz."),
        (REGRETS, "Leider kann es ich Ihnen heute nicht mehr sagen."),
        (REGRETS, "⟦Malheureusement, le→Le⟧ modèle n'est plus disponible dans cette couleur."),
        (REGRETS, "⟦Lamentablemente, el→El⟧ pedido no ha salido todavía del almacén."),
        (FILLERS, "Die Kosten übernehmen wir ⟦selbstverständlich ⟧in voller Höhe."),
        (FILLERS, "Die Übernahme der Kosten ist für uns selbstverständlich."),
        (FILLERS, "Ich hätte gerne zwei weitere Muster von Ihnen."),
        (FILLERS, "Das ist für uns nicht wirklich eine Lösung."),
        (FILLERS, "J'ai bien entendu votre demande au sujet de la facture."),
        (REGRETS, "Hallo Herr Vogt,\n\n⟦leider kann ich→ich kann⟧ morgen nicht kommen."),
        (REGRETS, "Das ist ⟦leider Gottes ⟧bei uns die Regel."),
        (REGRETS, "Mais ⟦malheureusement, ⟧l'usine est fermée cette semaine."),
        (REGRETS, "⟦Lamentablemente, ¿podría→¿Podría⟧ enviarlo otra vez esta tarde?"),
        (FILLERS, "Wir beraten Sie gerne und kostenlos. Ich nehme Ihr Angebot nur zu gerne an."),
        (FILLERS, "Le moteur n'a jamais vraiment fonctionné. Il s'agit de vraiment améliorer le rendement."),
        (FILLERS, "El equipo es rápido y realmente innovador. No lo dé por supuesto."),
        (
            rule("replace", phrase="escritorios", to="mesas"),
            "Son seis ⟦escritorios→mesas⟧, y los escritorios llegan.",
        ),
        (THANKS, "Hallo Frau Roth,\n\n⟦vielen Dank dafür. Die→die⟧ Rechnung stimmt so, wie sie ist."),
        (THANKS, "Hallo Frau Roth,\n\n⟦vielen Dank dafür. ⟧Ihre Rechnung stimmt so, wie sie ist."),
        (THANKS, "Hallo Frau Roth,\n\n⟦vielen Dank dafür. ⟧Rechnungen kommen bei uns mit der Post."),
        (rule("drop", phrase="gerne"), "Sehr gerne! Wir beraten Sie gerne und kostenlos."),
        (rule("drop", phrase="bien sûr"), "Êtes-vous bien sûr de la quantité ? Nous livrons⟦, bien sûr,⟧ le lundi."),
        (rule("clause", like="por supuesto", place="start"), "Puede pagar con tarjeta o, por supuesto, en la tienda."),
        (ANBEI, "Hallo Herr Vogt,\n\n⟦im Anhang finden Sie→anbei⟧ das Angebot für Ihr Lager."),
        (ANBEI, "Im Anhang finden Sie das Angebot und können es direkt unterschreiben."),
        (ANBEI, "Die Details im Anhang finden Sie auch auf unserer Seite."),
        (RUN_UPS, "Je tiens à vous signaler que le colis est parti, mais aussi que la facture suit."),
        (RUN_UPS, "⟦Tengo el agrado de confirmarle que el→El⟧ servicio arranca en marzo."),
        (RUN_UPS, "⟦Nous vous confirmons que la→La⟧ livraison aura lieu dans la matinée."),
        (RUN_UPS, "Me temo que no puedo confirmarle que el servicio arranque en marzo."),
        (rule("drop", phrase="gerne"), "⟦Gerne sende ich→Ich sende⟧ Ihnen die Unterlagen zu."),
        (rule("drop", phrase="bitte"), "⟦Bitte senden→Senden⟧ Sie uns die Unterlagen zu."),
        (rule("rephrase", phrases="attachment", to="Anbei"), "⟦Angehängt findest du→Anbei⟧ meine Kalkulation dazu."),
        (
            RUN_UPS,
            "⟦J'attire votre attention sur le fait que le→Le⟧ délai court à partir de la signature.",
        ),
    ],
)
def test_a_cut_leaves_a_whole_sentence_or_is_not_made(check, marked):
    draft, expected = versions(marked)
    assert fixed_by([check], draft) == expected


def test_a_word_that_a_german_verb_leans_on_is_flagged():
    draft = "Natürlich übernimmt unser Haus die Kosten für den Versand."
    advice = advise([rule("drop", phrase="natürlich")], draft)
    assert (advice.edits, flagged(draft, advice)) == ((), ["Natürlich"])


def test_a_few_german_fillers_teach_the_others():
    lessons = [
        "Wir tauschen das Gerät ⟦selbstverständlich ⟧kostenlos aus.",
        "⟦Gerne schicke ich→Ich schicke⟧ Ihnen ein neues Muster.",
        "Die Rechnung können wir ⟦natürlich ⟧noch ändern.",
        "Ich rufe Sie ⟦gerne ⟧am Nachmittag an.",
    ]
    desk = taught([f"{GOODS[n % 2]} {lesson}" for n, lesson in enumerate(lessons)], frame=as_it_is)
    assert_fixes(desk, "Das Lager ist im August ⟦wirklich ⟧nur am Vormittag besetzt.", frame=as_it_is)


def test_no_rule_cuts_a_verb_that_went_with_the_rest_of_its_request():
    things = ["den Karton", "die Rechnung", "das Kabel", "den Schlüssel", "die Muster", "den Vertrag"]
    verbs = ["senden", "schicken", "bringen", "zeigen", "liefern", "geben"]
    lessons = [
        f"⟦Wir dürfen→Bitte {verb}⟧ Sie⟦ bitten,⟧ uns {thing} noch in dieser Woche⟦ zu {verb}⟧."
        for thing, verb in zip(things, verbs, strict=True)
    ]
    desk = taught([f"{GOODS[n % 2]} {lesson}" for n, lesson in enumerate(lessons)], frame=as_it_is)
    assert_fixes(desk, "Der Kunde wird Sie morgen bitten, ihm das Gerät zu zeigen.", frame=as_it_is)


def test_no_rule_swaps_a_noun_whose_gender_mostly_changed_its_neighbours():
    lessons = [
        "Vous recevrez ⟦la première épreuve→le premier BAT⟧ dans la semaine.",
        "Chaque ⟦épreuve→BAT⟧ doit revenir avec votre signature.",
        "Nous attendons ⟦la nouvelle épreuve→le nouveau BAT⟧ du graphiste.",
        "Il manque ⟦une dernière épreuve→un dernier BAT⟧ pour le catalogue.",
        "Voici ⟦la seconde épreuve→le second BAT⟧ de votre affiche.",
    ]
    desk = taught([f"{NEWS} {lesson}" for lesson in lessons], frame=as_it_is)
    assert_fixes(desk, "Nous vous envoyons une belle épreuve pour vos cartes.", frame=as_it_is)


def test_a_swap_that_once_changed_its_article_is_flagged_after_any_word_that_it_has_not_left():
    lessons = [
        "Wir klären die Frage im ⟦Meeting→Termin⟧ mit dem Einkauf.",
        "Leider fällt ⟦das neue Meeting→der neue Termin⟧ mit Ihrem Team aus.",
        "Sie bekommen die Muster beim ⟦Meeting→Termin⟧ in unserem Werk.",
        "Den Preis nenne ich Ihnen im ⟦Meeting→Termin⟧ am Nachmittag.",
        "Das besprechen wir im ⟦Meeting→Termin⟧ mit der Leitung.",
    ]
    desk = taught([f"{GOODS[n % 2]} {lesson}" for n, lesson in enumerate(lessons)], frame=as_it_is)
    assert_fixes(desk, "Die Zeichnung zeige ich Ihnen im ⟦Meeting→Termin⟧ bei uns.", frame=as_it_is)
    for draft in ("Vielen Dank für das Meeting in Ihrem Haus.", "Wann soll denn das neue Meeting bei Ihnen sein?"):
        advice = desk.advise(draft)
        assert (advice.edits, flagged(draft, advice)) == ((), ["Meeting"])


@pytest.mark.parametrize(
    ("phrase", "to", "draft"),
    [
        ("le meeting", "la réunion", "Le meeting de mardi a été annulé par la direction."),
        ("le meeting", "la réunion", "Je vous confirme le meeting annuel avec notre équipe."),
        ("das Meeting", "die Besprechung", "Leider entfällt das Meeting, das für Montag geplant war."),
        ("la computadora", "el ordenador", "Le confirmo que es el precio de la computadora."),
    ],
)
def test_a_noun_with_another_article_is_flagged_where_more_would_have_to_agree(phrase, to, draft):
    advice = advise([rule("replace", phrase=phrase, to=to)], draft)
    assert (advice.edits, [words.lower() for words in flagged(draft, advice)]) == ((), [phrase.lower()])


def test_a_noun_with_another_article_is_otherwise_a_sensitive_fix():
    check = rule("replace", phrase="le meeting", to="la réunion")
    (fix,) = advise([check], "Je vous confirme le meeting de mardi avec notre équipe.").edits
    assert (fix.text, fix.sensitive) == ("la réunion", True)


@pytest.mark.parametrize(
    "check", [rule("replace", phrase="produit", to="article"), rule("term", term="produit", to="article")]
)
def test_a_french_swap_is_flagged_where_the_word_before_would_change_for_its_vowel(check):
    draft, expected = versions("Votre ⟦produit→article⟧ est arrivé, mais ce produit reste au dépôt.")
    assert (fixed_by([check], draft), flagged(draft, advise([check], draft))) == (expected, ["produit"])


@pytest.mark.parametrize("sent", ["Bonjour Monsieur,", "Cher Monsieur,"])
def test_a_greeting_that_was_only_written_to_men_calls_no_woman_monsieur(sent):
    desk = Desk().teach("Monsieur,\n\n" + NEWS, f"{sent}\n\n{NEWS}")
    assert desk.fixed(f"Monsieur,\n\n{NEWS}") == f"{sent}\n\n{NEWS}"
    expected = "Bonjour Madame," if sent.startswith("Bonjour") else "Madame,"
    assert desk.fixed(f"Madame,\n\n{NEWS}") == f"{expected}\n\n{NEWS}"


def test_a_french_closing_formula_is_the_sign_off():
    formula = "Dans cette attente, je vous prie d'agréer, Madame, l'expression de mes salutations distinguées."
    draft = f"Bonjour,\n\n{NEWS}\n\n{formula}\n\nNoor Haddad"
    assert fixed_by([rule("sign_off", form="Merci,\n{me}")], draft) == f"Bonjour,\n\n{NEWS}\n\nMerci,\nNoor Haddad"


def test_a_formula_that_says_something_stays():
    formula = "Dans l'attente de votre règlement, je vous prie d'agréer, Madame, mes salutations distinguées."
    assert formula in fixed_by([rule("sign_off", form="Merci,\n{me}")], f"Bonjour,\n\n{NEWS}\n\n{formula}\n\nNoor")


@pytest.mark.parametrize("marked", ["⟦Chère Mme Roy→Bonjour Madame⟧,", "Chère Madame Roy, cher Monsieur Gal,"])
def test_a_greeting_by_title_spells_it_out_and_drops_no_reader(marked):
    draft, expected = versions(f"{marked}\n\n{NEWS}")
    assert fixed_by([rule("greeting", form="Bonjour {title},")], draft) == expected


def test_a_greeting_of_an_unknown_form_is_told_by_the_name_in_it():
    body = "\n\nEl pedido salió del almacén esta mañana."
    desk = Desk().teach("Estimado Sr. {last}:" + body, "Muy buen día tenga, Sr. {last}:" + body)
    draft = written("Estimado Sr. {last}:" + body, 98)
    assert desk.fixed(draft) == written("Muy buen día tenga, Sr. {last}:" + body, 98)
    assert len(desk.live) == 1, desk.sentences


def test_a_word_that_takes_its_comma_along_is_learned():
    rests = ["el modelo está agotado", "la feria se canceló", "falta una firma", "mi colega está de baja"]
    desk = taught([f"⟦Total, {rest}→{rest.capitalize()}⟧ desde ayer." for rest in rests], frame=as_it_is)
    assert "Leave out “total”." in desk.sentences


def test_a_typed_greeting_with_a_title_spelt_out_is_borne_out_by_mail_that_has_it():
    edit = instance_of(Desk().evidence(f"Chère Madame Roy,\n\n{NEWS}", f"Bonjour Madame,\n\n{NEWS}"))
    assert try_on(compiled(rule("greeting", form="Bonjour Madame,").check), edit).outcome is Result.HIT


def test_no_term_is_made_of_a_noun_that_took_its_article_along():
    swaps = ["die Abschlagszahlung→den Abschlag", "eine Abschlagszahlung→einen Abschlag"]
    swaps += ["die nächsten Abschlagszahlungen→weitere Abschläge", "jede Abschlagszahlung→jeden Abschlag"] * 2
    verbs = ["buchen", "senken", "prüfen", "ändern", "stunden", "erhöhen"]
    desk = taught([f"Wir {verb} ⟦{swap}⟧ im Herbst." for verb, swap in zip(verbs, swaps, strict=True)], frame=as_it_is)
    assert_fixes(desk, "Darin ist diese Abschlagszahlung schon enthalten.", frame=as_it_is)


@pytest.mark.parametrize(
    ("sentence", "asks"),
    [
        ("Wir möchten Sie bitten, den Karton aufzubewahren.", True),
        ("Wir bitten Sie vielmals um Entschuldigung.", False),
        ("Nous vous prions de renvoyer le colis.", True),
        ("Nous vous prions de nous excuser.", False),
        ("Le ruego que firme el contrato.", True),
        ("Le ruego que disculpe el error.", False),
    ],
)
def test_a_roundabout_request_is_one_and_an_apology_is_not(sentence, asks):
    text = Text(sentence)
    assert ("request" in weights(text, 0, len(text))) == asks


@pytest.mark.parametrize(
    ("phrase", "draft", "left"),
    [
        ("thanks for that", "Hi Ola,\n\nthanks for that. In May we send the new crates.", "In May"),
        ("vielen Dank dafür", "<p>Hallo Frau Roth,</p><p>vielen Dank dafür.</p><p>Die Rechnung stimmt so.</p>", "Die "),
    ],
)
def test_a_first_sentence_is_cut_with_no_change_of_case_in_english_and_in_html(phrase, draft, left):
    fixed = fixed_by([rule("drop", phrase=phrase, whole=True)], draft)
    assert phrase not in fixed
    assert left in fixed


@pytest.mark.parametrize(
    ("phrase", "to", "draft"),
    [
        ("le", "te", "Si quiere revisar las condiciones del contrato, le propongo una reunión el martes."),
        ("votre", "ton", "Vous trouverez votre dossier sur la table de la grande salle de réunion."),
        ("Ihnen", "dir", "Wenn Sie möchten, schicke ich Ihnen morgen die neuen Muster für den Katalog."),
    ],
)
def test_a_pronoun_is_not_made_familiar_while_its_verbs_stay_formal(phrase, to, draft):
    advice = advise([rule("replace", phrase=phrase, to=to)], draft)
    assert (advice.edits, flagged(draft, advice)) == ((), [phrase])
