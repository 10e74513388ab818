"""What must hold for every writer and every draft."""

import os
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from athena.checks.builtin import BUILTIN_CHECKS
from athena.checks.catalogue import main_proposals, proposals
from athena.checks.describe import check_schemas, sentence, validate
from athena.checks.draft import Revision
from athena.checks.reading import context_of
from athena.evaluation.writers import writers
from athena.learner.learner import Learner
from athena.learner.sightings import called_name
from athena.text.tokens import Text, fold
from tests.support.desk import Desk, advise, applied, as_read, deal, mail_to, rule, sightings

WITH_HABITS = st.tuples(st.sampled_from(["en", "de", "fr", "ja", "crm"]), st.integers(0, 1))
SEEDS = st.integers(1, 10_000)
FLAWS = ("  ", " \n", "\n ", "\n\n\n", " ,", ",,", ",.", " .")
EVERY_KIND = [rule(kind, **schema["example"]) for kind, schema in check_schemas().items()] + [
    rule("drop", phrase="very"),
    rule("drop", phrase="go on", whole=True),
    rule("drop", phrase="go {any} now {any2} on", whole=True),
    rule("replace", phrase="very good", to="fine"),
    rule("replace", phrase="{name} on", to="on {name}"),
    rule("add", text="Start here.", place="start", gap="space"),
]
PIECES = ["Hi Ada,", "Best,", "Noor", "very", "Very", "good", "go on", "Go on.", "now", "we'll", "touch base", "25%"]
PIECES += [
    "discount",
    "**",
    "- ",
    "* ",
    "1. ",
    "—",
    "!",
    ".",
    ",",
    "🎉",
    " ",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "`",
    "\0",
]
PIECES += ["https://x.example/very!", "様", "。", "\u202eשלום", "[Name]", "{{x}}", "{name}", "İ", "ß", "٣", "²"]
JUMBLE = st.lists(st.sampled_from(PIECES), max_size=30).map("".join) | st.text(max_size=60)
quick = settings(deadline=None, derandomize=True, max_examples=120)


@cache
def trained(name, seed):
    desk = Desk()
    desk.play(writers(seed)[name].rows(50, seed))
    return desk


@quick
@given(JUMBLE, st.integers(0, 5))
def test_tokens_lie_where_their_offsets_say_and_leave_out_only_white_space(raw, start):
    text = Text(raw, start)
    words = [text.word(index) for index in range(len(text))]
    assert text.keys == [fold(word) for word in words]
    assert "".join("".join(words).split()) == "".join(raw[start:].split())


@quick
@given(WITH_HABITS, SEEDS)
def test_the_main_proposals_are_the_same_with_or_without_their_variants(writer, seed):
    row = fresh_row(writer, seed)
    revision = Revision(row.before, row.after, context_of(as_read(row.situation), 0))
    assert list(main_proposals(revision)) == [proposal for proposal in proposals(revision) if proposal.main]


def fresh_row(writer, seed):
    name, habits = writer
    return next(writers(habits)[name].rows(1, seed))


def assert_apart(draft, edits):
    for edit in edits:
        assert 0 <= edit.start <= edit.end <= len(draft.get(edit.field, ""))
        assert draft.get(edit.field, "")[edit.start : edit.end] != edit.text
    assert all(one.field != other.field or one.end <= other.start for one, other in pairwise(edits))


@quick
@given(WITH_HABITS, SEEDS)
def test_fixes_never_overlap_and_are_well_formed_singly_and_together(writer, seed):
    row = fresh_row(writer, seed)
    edits = trained(*writer).advise(row.before, row.situation).edits
    assert_apart(row.before, edits)
    for chosen in [edits, *([edit] for edit in edits)]:
        text = applied(row.before, chosen).get("content", "")
        assert text == text.strip()
        assert not [flaw for flaw in FLAWS if flaw in text and flaw not in row.before.get("content", "")]


@quick
@given(WITH_HABITS, SEEDS)
def test_an_applied_fix_is_not_offered_again(writer, seed):
    row, desk = fresh_row(writer, seed), trained(*writer)
    edits = desk.advise(row.before, row.situation).edits
    for key in {edit.key for edit in edits if not edit.repeats}:
        own = desk.advise(row.before, row.situation, only=key).edits
        assert key not in {edit.key for edit in desk.advise(applied(row.before, own), row.situation).edits}


@settings(quick, max_examples=15)
@given(WITH_HABITS, SEEDS)
@example(("en", 1), 2)
@example(("en", 1), 3)
def test_accepting_fixes_never_adds_support_to_any_rule(writer, seed):
    desk, original = Desk(), trained(*writer)
    desk.learner, desk.findings, desk.count = Learner.load(original.learner.dump()), dict(original.findings), 50
    for row in writers(writer[1])[writer[0]].rows(8, seed):
        advice = desk.advise(row.before, row.situation)
        keys = {"served": frozenset(advice.applicable), "applied": frozenset(edit.key for edit in advice.edits)}
        desk.send(row.before, applied(row.before, advice.edits), row.situation, **keys)
    support = [{key: f.support_count for key, f in each.findings.items() if f.supporting} for each in (desk, original)]
    assert support[0].items() <= support[1].items()


@settings(quick, max_examples=400)
@given(JUMBLE, JUMBLE)
def test_any_text_gets_advice_that_fits_it(content, subject):
    draft = {"content": content, "subject": subject, "cc": subject, "amount": subject, "closedate": subject}
    advice = advise(EVERY_KIND, draft, builtins=BUILTIN_CHECKS)
    assert_apart(draft, advice.edits)
    assert all(0 <= mark.start <= mark.end <= len(draft.get(mark.field, "")) for mark in advice.marks)


@settings(quick, max_examples=300)
@given(JUMBLE, JUMBLE, JUMBLE, st.sampled_from([mail_to(0), deal()]))
def test_any_edit_gives_only_valid_rules(shared, before, after, situation):
    desk = Desk()
    drafts = [{"content": f"{shared} {text} {shared}", "subject": text, "cc": text} for text in (before, after)]
    for _ in range(4):
        evidence = desk.send(*drafts, situation)
    for definition in [f.definition for f in desk.findings.values()] + [s.definition for s in sightings(evidence)]:
        validate(definition)
        assert sentence(definition)


@pytest.mark.parametrize(
    "unit", ["very ", "go on. ", "x", "\0", "!", "a.", "- x\n", "**", "様", "1,", "שלום ", "`", "\n", " "]
)
def test_a_huge_repetitive_draft_is_handled(unit):
    huge = unit * (64_000 // len(unit))
    draft = {"content": huge, "subject": huge, "cc": huge}
    assert_apart(draft, advise(EVERY_KIND, draft, builtins=BUILTIN_CHECKS).edits)
    evidence = Desk().send(draft, {name: f"So {huge[: len(huge) // 2]} it ends." for name in draft})
    assert called_name(evidence) is None


def observed(name, *, restart_every=None, drain_every=1):
    """The last finding of each rule after a stream with applied fixes, retractions and a proposal in it."""
    desk, found = Desk(), {}
    for number, row in enumerate(writers(2)[name].rows(90, 2)):
        evidence = desk.evidence(row.before, row.after, row.situation)
        keys = frozenset(sighting.definition.key for sighting in sightings(evidence))
        desk.learner.observe(replace(evidence, served=keys, applied=keys if number % 9 == 8 else frozenset()))
        if number % 20 == 10:
            desk.learner.retract(f"ins{number - 3}", min(keys, default=None))
            desk.learner.track(EVERY_KIND[number // 10], [evidence.id])
        if restart_every and not number % restart_every:
            desk.learner = Learner.load(desk.learner.dump())
        if not number % drain_every or number == 89:
            found |= {finding.definition.key: finding for finding in desk.learner.drain()}
    return sorted((key, repr(finding)) for key, finding in found.items())


@pytest.mark.parametrize("name", ["en", "changing", "crm-conditional"])
def test_neither_snapshots_nor_the_timing_of_drains_change_what_is_learned(name):
    assert observed(name, restart_every=7, drain_every=1000) == observed(name) != []


def test_the_hash_seed_does_not_change_what_is_learned():
    program = f"from {__name__} import observed; print(ascii(observed('restless')))"
    outputs = [
        subprocess.run(
            [sys.executable, "-c", program],
            env=os.environ | {"PYTHONHASHSEED": seed, "PYTHONPATH": os.pathsep.join(sys.path)},
            capture_output=True,
            check=True,
        ).stdout
        for seed in "12"
    ]
    assert outputs[0] == outputs[1] != b"[]\n"


def test_a_damaged_snapshot_is_refused():
    with pytest.raises(ValueError, match="damaged"):
        Learner.load(Learner().dump()[:-5])
