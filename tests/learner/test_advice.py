"""Conflicts, built-in checks, the wording of rules, and what one edit suggests."""

from random import Random

import pytest

from athena.checks.builtin import BUILTIN_CHECKS
from athena.checks.conditions import company_of
from athena.checks.describe import check_schemas, clashes, quotes_mail, sentence, validate
from athena.checks.draft import Draft
from athena.checks.reading import context_of
from athena.checks.ruleset import RuleSet
from athena.checks.values import CheckSpec, Definition
from athena.learner.sightings import called_name
from tests.support.desk import Desk, advise, as_read, fixed_by, flagged, mail_to, rule, sightings

DRAFT = "We utilise vans."
USE = rule("replace", phrase="utilise", to="use")
EMPLOY = rule("replace", phrase="utilise", to="employ")
AT_FIRM = rule("replace", ("company", "firm0.example"), phrase="utilise", to="run")


def test_the_more_specific_of_two_conflicting_rules_wins():
    advice = advise([USE, AT_FIRM], DRAFT)
    assert (advice.applicable, [edit.text for edit in advice.edits], advice.conflicts) == ((AT_FIRM.key,), ["run"], ())


@pytest.mark.parametrize(
    ("one", "other", "draft"),
    [
        (USE, EMPLOY, DRAFT),
        (USE, EMPLOY, None),
        (USE, rule("replace", phrase="use", to="utilise"), DRAFT),
        (rule("greeting", form="Hey {first},"), rule("greeting", form="", replaces="Dear"), "Dear Ada,\n\nYes."),
    ],
)
def test_neither_of_two_equal_rivals_fires_and_the_advice_says_so(one, other, draft):
    advice = advise([one, other], draft)
    assert (advice.applicable, advice.edits, advice.conflicts) == ((), (), (tuple(sorted([one.key, other.key])),))


def test_a_hidden_rule_wins_no_conflict():
    assert fixed_by([USE, AT_FIRM], DRAFT, allowed=lambda key: key == USE.key) == "We use vans."


def test_a_fix_inside_a_dropped_sentence_gives_way_without_a_conflict():
    advice = advise([USE, rule("drop", phrase="we utilise vans", whole=True)], f"Yes. {DRAFT}")
    assert (len(advice.applicable), len(advice.edits), advice.conflicts) == (2, 1, ())


@pytest.mark.parametrize(
    ("draft", "name", "marked"),
    [
        ("Hi [First Name],\n\nYes.", "placeholder", "[First Name]"),
        ("[会社名]の件です。", "placeholder", "[会社名]"),
        ({"subject": "Plan for {{ company }}"}, "merge_tag", "{{ company }}"),
        ("Hi {{contact.firstname}},\n\nYes.", "merge_tag", "{{contact.firstname}}"),
        ("It is **due** now.", "markdown", "**due**"),
        ("Subject: The plan\n\nHi Ada,\n\nYes.", "subject_line", "Subject: The plan"),
        ("Dear Ravi,\n\nYes.", "wrong_name", "Ravi"),
        ("Dear Mr. Menon,\n\nYes.", "wrong_name", "Menon"),
        ("Hi Ravi, the plan is ready.", "wrong_name", "Ravi"),
        ("Subject: The plan\n\nHi Ravi,\n\nYes.", "wrong_name", "Ravi"),
    ],
)
def test_a_built_in_check_flags_from_the_first_draft_and_can_be_switched_off(draft, name, marked):
    advice = advise([], draft, builtins=[name])
    assert flagged(draft, advice) == [marked]
    assert advice.marks[0].message.startswith("Built-in check")
    assert marked not in flagged(draft, advise([], draft, builtins=BUILTIN_CHECKS.keys() - {name}))


@pytest.mark.parametrize(
    "draft",
    [
        "See note [1], rows[index], [sic] and [the plan](https://x.example).",
        {"subject": "[Castellan] The plan"},
        "Use `{{name}}` or `**kwargs`; 2**8 is 256.",
        "The subject: money. It is a hard subject.",
        *(f"{greeting}\n\nYes." for greeting in ("Hi Ada,", "Dear Ms Brandt,", "Hi all,", "Hi AB,", "Good Morning,")),
        "Sehr geehrte Damen und Herren,\n\nja.",
    ],
)
def test_built_in_checks_leave_near_misses_alone(draft):
    assert not advise([], draft, builtins=BUILTIN_CHECKS).marks


@pytest.mark.parametrize("name", ["Al", "Di", "Van"])
def test_a_name_that_is_also_a_particle_is_checked_like_any_other(name):
    own = mail_to(0) | {"to": [{"address": f"{name}@firm.example", "name": f"{name} Moreno"}]}
    assert not advise([], f"Hi {name},\n\nYes.", own, builtins=BUILTIN_CHECKS).marks


def test_a_name_is_not_called_wrong_on_the_strength_of_an_address_or_against_the_persons_own_usage():
    nameless = mail_to(0) | {"to": [{"address": "sales@firm.example"}]}
    assert not advise([], "Hi Ravi,\n\nYes.", nameless, builtins=BUILTIN_CHECKS).marks
    assert not advise([], "Hi Pip,\n\nYes.", builtins=BUILTIN_CHECKS, called={"p0@firm0.example": "Pip"}).marks


@pytest.mark.parametrize("kind", check_schemas())
def test_the_example_of_each_kind_is_valid_and_reads_as_a_sentence(kind):
    text = sentence(rule(kind, **check_schemas()[kind]["example"]))
    assert text[0].isupper()
    assert "{" not in text


@pytest.mark.parametrize(
    ("check", "cause"),
    [
        (CheckSpec("astrology", 1, {}), "unknown kind"),
        (CheckSpec("drop", 2, {"phrase": "x"}), "unknown version"),
        (CheckSpec("drop", 1, {}), "phrase: Field required"),
        (CheckSpec("drop", 1, {"phrase": ["x"]}), "phrase: Input should be a valid string"),
        (CheckSpec("drop", 1, {"phrase": "{any}"}), "besides slots"),
        (CheckSpec("drop", 1, {"phrase": "x", "regex": ".*"}), "regex: Extra inputs are not permitted"),
        (CheckSpec("replace", 1, {"phrase": "x", "to": "{number}"}), "slots that phrase lacks"),
        (CheckSpec("round", 1, {"field": "amount", "step": 0}), "step must be above 0"),
        (
            CheckSpec("limit", 1, {"bound": "max", "value": float("nan"), "unit": "%"}),
            "value: Input should be a finite number",
        ),
    ],
)
def test_a_bad_check_is_refused_with_its_cause(check, cause):
    with pytest.raises(ValueError, match=cause):
        validate(Definition("email", check))


def test_only_rules_without_the_persons_words_count_as_quoting_no_mail():
    assert [quotes_mail(r) for r in (rule("emoji"), USE, rule("emoji", ("company", "a.example")))] == [
        False,
        True,
        True,
    ]


def test_only_rules_that_want_different_things_of_the_same_words_clash():
    assert (clashes(USE, EMPLOY), clashes(USE, rule("emoji"))) == (True, False)


@pytest.mark.parametrize(
    ("address", "company"),
    [("A@Acme.example", "acme.example"), ("a@gmail.com", None), ("a@yahoo.co.jp", None), ("nobody", None)],
)
def test_public_mail_domains_are_not_companies(address, company):
    assert company_of(address) == company


def test_sightings_have_the_keys_that_the_learner_gives_its_rules():
    before = "Dear {full},\n\nI trust all is well. {news} We utilise vans!\n\nRegards,\nNoor"
    desk = Desk().teach(before, "Hi {first},\n\n{news} We use vans.\n\nBook me any time.\n\nCheers,\nNoor")
    evidence = desk.evidence(
        before.format(full="Ada Brandt", news="It is late for the van."),
        "Hi Ada,\n\nIt is late for the van. We use vans.\n\nBook me any time.\n\nCheers,\nNoor",
    )
    assert {s.definition.key for s in sightings(evidence)} == {finding.definition.key for finding in desk.live}
    assert len(desk.live) == 6


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("We recieved it.", "We received it."),
        ("See you on Monday then.", "See you on Friday then."),
        ("See you on June 3 then.", "See you on June 5 then."),
        ("See you tomorrow then.", "See you on Friday then."),
        ("It is for [Company] now.", "It is for Acme now."),
        ("One thing here. Two things there.", "Two things there. One thing here."),
        ("The plan is here.", "The plan is here. https://x.example/1"),
        ("We sent the the plan.", "We sent the plan."),
    ],
)
def test_incidental_edits_are_no_sightings(before, after):
    assert sightings(Desk().evidence(before, after)) == []


def test_an_applied_fix_is_no_sighting():
    evidence = Desk().evidence("We utilise vans!", "We run vans.", applied=frozenset({AT_FIRM.key}))
    assert [s.definition.check.kind for s in sightings(evidence, [AT_FIRM])] == ["exclamation"]


def test_the_name_in_the_sent_greeting_is_what_the_person_calls_the_recipient():
    assert called_name(Desk().evidence("Dear Ada,\n\nYes.", "Hi Pip,\n\nYes.")) == ("p0@firm0.example", "Pip")
    assert called_name(Desk().evidence("Dear Ada,\n\nYes.", "Hi all,\n\nYes.")) is None


def test_one_rule_set_gives_each_situation_and_edition_its_own_rules():
    rules = RuleSet([USE, AT_FIRM])

    def applicable(number, allowed, edition):
        context = context_of(as_read(mail_to(number)), 0)
        return rules.advise_on(
            Draft({}, context), allowed=allowed.__contains__, builtins=(), edition=edition
        ).applicable

    both = {USE.key, AT_FIRM.key}
    winners = [AT_FIRM, AT_FIRM, USE, AT_FIRM]
    assert [applicable(number, both, 1) for number in (0, 0, 1, 0)] == [(each.key,) for each in winners]
    assert applicable(0, {USE.key}, 2) == (USE.key,)
    assert [applicable(0, allowed, None) for allowed in (both, set())] == [(AT_FIRM.key,), ()]


def test_a_rule_set_that_rules_come_to_and_leave_advises_as_one_made_afresh():
    back, sorry = rule("replace", phrase="use", to="utilise"), rule("drop", ("says", "apology"), phrase="vans")
    rules, present, random = RuleSet(), {}, Random(1)
    context, draft = context_of(as_read(mail_to(0)), 0), {"content": "Sorry. We utilise vans and use bikes."}
    for each in random.choices([USE, EMPLOY, AT_FIRM, back, sorry], k=200):
        if present.pop(each.key, None):
            rules.discard(each.key)
        else:
            rules.add(present.setdefault(each.key, each))
        for fields in (draft, None):
            mended, fresh = (
                one.advise(context, fields, allowed=bool, builtins=()) for one in (rules, RuleSet(present.values()))
            )
            assert (mended.applicable_set, mended.edits, mended.conflicts) == (
                fresh.applicable_set,
                fresh.edits,
                fresh.conflicts,
            )


def test_terms_that_undo_each_other_are_a_conflict():
    advice = advise(
        [rule("term", term="client", to="customer"), rule("term", term="customer", to="client")], "Clients pay."
    )
    assert (advice.edits, len(advice.conflicts)) == ((), 1)
