"""`record` takes over a brief's reading of its draft, which is kept no longer than the person allows."""

from athena.briefs import open_drafts
from athena.checks.draft import Draft
from athena.checks.reading import context_of
from athena.learner.sightings import sighted_in
from athena.learner.trials import instance_of
from athena.store.schema import open_store
from tests.support.desk import Desk, as_read, mail_to

DRAFT = "Dear Ada,\n\nI hope this email finds you well. We will utilize the ramp.\n\nBest,\nNoor"
SENT = "Hi Ada,\n\nWe will use the ramp.\n\nBest,\nNoor"


def briefed(content):
    return Draft({"content": content}, context_of(as_read(mail_to(0)), 0))


def test_an_edit_reads_the_same_with_the_brief_of_its_own_draft_of_another_or_of_none():
    evidence = Desk().evidence(DRAFT, SENT, mail_to(0))
    own = briefed(DRAFT)
    edits = [instance_of(evidence, draft) for draft in (None, own, briefed(SENT))]
    plain, *others = (sighted_in(edit, (), lambda _: True) for edit in edits)
    assert len(plain) == 3
    assert others == [plain, plain]
    assert edits[1].revision.before.sentences is own.sentences


def test_only_the_latest_drafts_are_kept_and_an_erasure_drops_them(tmp_path):
    store = open_store(str(tmp_path / "athena.db"), bytes(32))
    for number in range(9):
        open_drafts.keep(store, str(number), briefed(DRAFT))
    assert [open_drafts.take(store, brief_id) is None for brief_id in "011"] == [True, False, True]
    store.drop_caches_after_erasure()
    assert open_drafts.take(store, "8") is None
    store.close()
