"""The gate, conditions, changes of habit, and what does and does not count as evidence."""

from dataclasses import replace

import pytest

from tests.support.desk import START, Desk, deal, mail_to, news, rule, written

DRAFT, EDITED, KEPT = "{news} We utilise vans.", "{news} We use vans.", "We utilise vans."
USE = rule("replace", phrase="utilise", to="use")
SENTENCE = "Write “use” instead of “utilise”"


def internal(number):
    return mail_to(number, "home")


def test_a_rule_passes_on_its_third_sighting_and_is_not_tested_on_its_first():
    desk = Desk().teach(DRAFT, EDITED, 2)
    assert desk.findings[USE.key].verdict == "pending"
    finding = desk.teach(DRAFT, EDITED, 1).findings[USE.key]
    assert (finding.verdict, finding.supporting, finding.tested) == ("passed", ("ins0", "ins1", "ins2"), 2)


def test_a_thread_counts_once():
    assert not Desk().teach(DRAFT, EDITED, 8, thread="one").findings


def test_a_habit_of_a_threads_first_mail_stays_out_of_its_replies():
    desk = Desk()
    for number in range(7):
        for sent, reply in ((EDITED, "false"), (DRAFT, "true")):
            desk.send(written(DRAFT, number), written(sent, number), mail_to(number, reply=reply), thread=f"t{number}")
    assert desk.fixed(KEPT, mail_to(98, reply="false")) == "We use vans."
    assert desk.fixed(KEPT, mail_to(98, reply="true")) == KEPT


def test_drafts_where_the_rule_could_not_have_fired_do_not_count():
    desk = Desk().teach(DRAFT, EDITED, 3).teach("{news} {other}", "{other}", 10)
    assert (desk.findings[USE.key].verdict, desk.findings[USE.key].tested) == ("passed", 2)


def test_an_edit_made_one_time_in_three_never_passes():
    desk = Desk()
    for _ in range(15):
        assert not desk.teach(DRAFT, EDITED, 1).teach(DRAFT, DRAFT, 2).live


def test_confidence_follows_the_share_of_drafts_on_which_the_rule_was_right():
    steady, lapsing = Desk().teach(DRAFT, EDITED, 30), Desk()
    for _ in range(8):
        lapsing.teach(DRAFT, EDITED, 3).teach(DRAFT, KEPT, 1)
    assert steady.findings[USE.key].confidence > 0.95
    assert lapsing.findings[USE.key].confidence == pytest.approx(0.75, abs=0.05)


@pytest.mark.parametrize(
    ("inside", "outside", "condition"),
    [
        (internal, mail_to, "in internal mail"),
        (mail_to, internal, "in external mail"),
        (lambda n: mail_to(n, reply="true"), lambda n: mail_to(n, reply="false"), "in replies"),
        (lambda n: mail_to(n, "acme"), mail_to, "when writing to acme.example"),
        (lambda n: mail_to(3, "acme"), lambda n: mail_to(n + 9, "acme"), "when writing to p3@acme.example"),
        (lambda n: mail_to(n) | {"app": "hubspot"}, mail_to, "in HubSpot"),
        (lambda n: mail_to(n, template="intro"), mail_to, "when template is “intro”"),
    ],
)
def test_the_simplest_condition_that_fits_is_found(inside, outside, condition):
    desk = Desk()
    for _ in range(6):
        desk.teach(DRAFT, EDITED, 1, inside).teach(DRAFT, KEPT, 1, outside)
    assert [s for s in desk.sentences if "utilise" in s] == [f"{SENTENCE} {condition}."]


def test_two_conditions_are_found_together():
    desk = Desk()
    for _ in range(8):
        for company, reply in (("home", "true"), ("home", "false"), (None, "true"), (None, "false")):
            edited = EDITED if (company, reply) == (None, "false") else DRAFT + " Bye."
            desk.teach(DRAFT, edited, 1, lambda n, c=company, r=reply: mail_to(n, c, reply=r))
    assert [s for s in desk.sentences if "utilise" in s] == [f"{SENTENCE} in new mail and in external mail."]


def test_counterexamples_that_a_condition_explains_narrow_the_rule_by_supersession():
    desk = Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 3, lambda n: mail_to(n, "acme"))
    (narrowed,) = desk.live
    assert desk.sentences == [f"{SENTENCE}, except when writing to acme.example."]
    assert desk.findings[USE.key].superseded_by == narrowed.definition.key


def test_a_lapse_narrows_nothing():
    desk = Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 1, internal).teach(DRAFT, EDITED, 2)
    assert desk.sentences == [f"{SENTENCE}."]
    assert desk.findings[USE.key].counterexamples == ("ins6",)


@pytest.mark.parametrize("history", [4, 40, 250])
def test_a_changed_habit_stops_its_rule_and_no_other_and_the_new_one_takes_over(history):
    before = DRAFT + "\n\nRegards,\nNoor"
    desk = Desk().teach(before, EDITED + "\n\nCheers,\nNoor", history)
    assert desk.teach(before, EDITED + "\n\nThanks,\nNoor", 3).sentences == [f"{SENTENCE}."]
    assert desk.teach(before, EDITED + "\n\nThanks,\nNoor", 3).sentences == ["Sign off with “Thanks,”.", f"{SENTENCE}."]


def test_a_change_of_habit_that_looks_like_an_exception_at_first_still_stops_the_rule_in_time():
    desk = Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 3, internal).teach(DRAFT, KEPT, 1)
    assert not [sentence for sentence in desk.sentences if "utilise" in sentence]


def test_a_habit_taken_up_again_brings_its_rule_back():
    desk = Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 5)
    assert desk.findings[USE.key].verdict == "changed"
    assert desk.teach(DRAFT, EDITED).findings[USE.key].verdict == "passed"


def test_one_relapse_does_not_bring_back_a_rule_with_a_long_history():
    assert (
        not Desk().teach(DRAFT, EDITED, 40).teach(DRAFT, DRAFT + " Bye.", 3).teach(DRAFT, EDITED, 1).advise(KEPT).edits
    )


def test_an_edit_that_begins_with_a_new_company_is_not_taken_for_a_new_habit_everywhere():
    desk = Desk().teach(DRAFT, DRAFT, 15).teach(DRAFT, EDITED, 6, lambda n: mail_to(n, "acme"))
    assert desk.sentences == [f"{SENTENCE} when writing to acme.example."]


def test_untouched_drafts_are_weak_evidence_unless_the_card_was_opened():
    assert Desk().teach(DRAFT, EDITED).teach(DRAFT, DRAFT, 4).live
    assert not Desk().teach(DRAFT, EDITED).teach(DRAFT, DRAFT, 3, card_opened=True).live


def test_an_accepted_fix_is_upheld_and_keeps_the_rule_fresh_but_is_no_support():
    keys = frozenset({USE.key})
    desk = Desk().teach(DRAFT, EDITED, 3).teach(DRAFT, EDITED, 9, served=keys, applied=keys)
    finding = desk.findings[USE.key]
    assert (finding.support_count, finding.tested, finding.fires, finding.upheld) == (3, 2, 9, 9)
    assert (finding.last_confirmed_at, list(desk.findings)) == (START + 11 * 3600, [USE.key])


def test_a_fix_that_was_applied_and_undone_is_overridden():
    keys = frozenset({USE.key})
    finding = Desk().teach(DRAFT, EDITED, 3).teach(DRAFT, DRAFT, 1, served=keys, applied=keys).findings[USE.key]
    assert (finding.upheld, finding.overridden, finding.counter_count) == (0, 1, 1)


def test_a_draft_that_already_obeys_keeps_the_rule_fresh():
    later = START + 50 * 86_400
    finding = Desk().teach(DRAFT, EDITED, 3).teach(EDITED, EDITED, 1, at=later, served={USE.key}).findings[USE.key]
    assert (finding.support_count, finding.last_confirmed_at) == (3, later)


def test_not_here_counts_against_that_rule_only():
    desk = (
        Desk()
        .teach(DRAFT + " Go!", EDITED + " Go.")
        .teach(DRAFT + " Go!", DRAFT + " Go!", 1, kind="override", served={USE.key})
    )
    assert sorted((f.counter_count, f.definition == USE) for f in desk.live) == [(0, False), (1, True)]


def test_not_here_and_then_sending_the_new_mail_count_as_one_draft():
    desk = Desk().teach(DRAFT, EDITED)
    for brief in ("brf1", "brf2"):
        for kind in ("override", "approval"):
            desk.teach(DRAFT, DRAFT, 1, kind=kind, served={USE.key}, brief=brief, card_opened=True)
    assert [(finding.definition, finding.counter_count) for finding in desk.live] == [(USE, 2)]


def test_forwards_teach_nothing_about_other_mail():
    def forward(number):
        return mail_to(number, reply="false", forward="true")

    assert Desk().teach(DRAFT, EDITED, 6, forward).sentences == [f"{SENTENCE} in forwards."]
    assert Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 6, forward).advise(KEPT, mail_to(1, reply="true")).edits


@pytest.mark.parametrize("kind", ["approval", "manual_note", "escalation", "decision"])
def test_only_corrections_teach_wording(kind):
    assert not Desk().teach(DRAFT, EDITED, kind=kind).findings


def test_sent_mail_gives_candidates_that_never_pass():
    desk = Desk()
    for number in range(12):
        desk.send(None, written("Hey {first},\n\n{news}\n\nCheers,\nNoor", number), kind="decision")
    found = {(f.definition.check.kind, f.verdict, f.support_count) for f in desk.findings.values()}
    assert found == {(kind, "pending", 12) for kind in ("greeting", "sign_off", "length")}


def test_a_rule_serves_its_domain_and_those_below_it():
    desk = Desk().teach(DRAFT, EDITED, 3, lambda _: {"domain": "crm.note"})
    served = [bool(desk.advise(KEPT, {"domain": d}).edits) for d in ("crm.note", "crm.note.x", "crm.task", "crm.notes")]
    assert served == [True, True, False, False]


@pytest.mark.parametrize("key", [None, USE.key])
def test_a_retracted_instance_stops_counting(key):
    desk = Desk().teach(DRAFT, EDITED, 3)
    desk.learner.retract("ins1", key)
    desk.collect()
    assert (desk.findings[USE.key].verdict, desk.findings[USE.key].supporting) == ("pending", ("ins0", "ins2"))


def test_an_edit_meant_just_once_does_not_support_a_rule_found_later():
    desk = Desk().teach(DRAFT, EDITED, 1)
    desk.learner.retract("ins0", USE.key)
    assert desk.teach(DRAFT, EDITED, 3).findings[USE.key].supporting == ("ins1", "ins2", "ins3")


def test_late_evidence_takes_its_place_in_time():
    desk = Desk().teach(DRAFT, EDITED).teach(DRAFT, KEPT, 3, at=START - 86_400)
    assert desk.findings[USE.key].verdict == "passed"


def test_a_proposed_rule_is_replayed_on_other_instances_than_those_it_was_made_from():
    wide = replace(USE, domain="crm")
    desk = Desk().teach(DRAFT, EDITED, 3, lambda _: deal())
    desk.learner.track(wide, ["ins0", "ins1"])
    desk.collect()
    assert (desk.findings[wide.key].verdict, desk.findings[wide.key].tested) == ("pending", 1)
    assert desk.teach(DRAFT, EDITED, 1, lambda _: deal()).findings[wide.key].verdict == "passed"


def test_a_wrong_proposal_fails_and_changes_no_other_rule():
    wrong = rule("replace", phrase="utilise", to="employ")
    desk = Desk().teach(DRAFT, EDITED)
    before = dict(desk.findings)
    desk.learner.track(wrong, ["ins0"])
    desk.collect()
    assert desk.findings.pop(wrong.key).verdict == "failed"
    assert desk.findings == before


def test_a_rare_habit_is_learned_across_more_mail_than_is_kept_whole():
    desk = Desk()
    for number in range(3):
        desk.teach(DRAFT, EDITED, 1).teach(news(number), news(number), 210)
    assert desk.findings[USE.key].verdict == "passed"


def test_a_rule_approved_at_first_sight_outlives_its_lapses_while_its_fixes_are_kept():
    keys = frozenset({USE.key})
    desk = Desk().teach(DRAFT, EDITED, 1)
    desk.learner.track(USE, ["ins0"])
    for _ in range(8):
        desk.teach(DRAFT, EDITED, 9, served=keys, applied=keys).teach(DRAFT, KEPT, 1, served=keys)
        assert desk.findings[USE.key].verdict == "pending"
    assert desk.teach(DRAFT, KEPT, 2, served=keys).findings[USE.key].verdict == "changed"


def test_totals_and_the_latest_evidence_outlast_the_trials_that_are_kept():
    keys = frozenset({USE.key})
    desk = Desk().teach(DRAFT, EDITED, 120).teach(DRAFT, EDITED, 200, served=keys, applied=keys)
    finding = desk.findings[USE.key]
    assert (finding.support_count, finding.tested, finding.upheld) == (120, 119, 200)
    assert finding.supporting == tuple(f"ins{number}" for number in range(20, 120))


def test_a_rule_for_a_rare_company_still_notices_that_the_habit_has_changed():
    def acme(number):
        return mail_to(number, "acme")

    desk = Desk().teach(DRAFT, DRAFT, 5).teach(DRAFT, EDITED, 6, acme)
    assert desk.live
    for _ in range(3):
        desk.teach(DRAFT, DRAFT, 150).teach(DRAFT, DRAFT, 1, acme, card_opened=True)
    assert not desk.live
