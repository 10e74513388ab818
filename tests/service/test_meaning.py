"""Learning by meaning through the real service, with the real word table."""

import shutil
import time

import pytest

from athena.checks.values import RuleStats
from athena.install.word_table import table_folder
from athena.meaning import current
from athena.rules.findings import save_finding
from athena.store import learning_log, meta
from athena.vault.provision import provision
from athena_host.home import Home
from tests.support.desk import rule
from tests.support.events import artifact, brief_query, days_ago, event, situation
from tests.support.forensics import assert_gone, decrypted
from tests.support.lessons import letter, versions
from tests.support.world import running

OPENINGS = [
    "⟦I hope your week is off to a good start. ⟧Thanks for the drawings. {news}",
    "⟦Trust you had a restful weekend! ⟧I hope to have the figures soon. {news}",
    "⟦Hoping this note finds you and the team well. ⟧{news} {other}",
    "⟦I hope all is well at your end. ⟧{news} {other}",
]
FINNISH = [
    "⟦Hei→Moikka⟧ Aino,\n\nLasku on nyt maksettu, ja tavara lähtee huomenna varastolta.",
    "⟦Hei→Moikka⟧ Eero,\n\nKokous siirtyy ensi viikolle, koska neuvotteluhuone on varattu.",
    "⟦Hei→Moikka⟧ Saara,\n\nTilinpäätös on valmis, ja lähetän sen sinulle allekirjoitettavaksi.",
    "⟦Hei→Moikka⟧ Ville,\n\nPalkat maksetaan tässä kuussa tavallista aikaisemmin.",
    "⟦Hei→Moikka⟧ Liisa,\n\nVeroilmoitus on jätetty, eikä sinun tarvitse tehdä mitään.",
]
FINNISH_GREETING = rule("greeting", form="Moikka {first},", language="other")
SAME_OPENING = ["⟦I trust all is well. ⟧{news} {other}"] * 4 + OPENINGS
SET_SENTENCE = rule("drop", phrase="I trust all is well", whole=True)


@pytest.fixture
def home(word_table):
    provision(Home.current(), use_keyring=False)
    shutil.copytree(word_table, table_folder(Home.current()))
    yield Home.current().path
    current.use_table(None)


def events(lessons, frame=letter):
    return [event(*versions(frame(lesson, number)), number) for number, lesson in enumerate(lessons)]


async def fixed(service, draft, **more):
    for fix in reversed((await service.call("brief", brief_query(draft=artifact(draft), **more)))["fixes"]):
        draft = draft[: fix["start"]] + fix["text"] + draft[fix["end"] :]
    return draft


async def test_a_rule_by_meaning_has_a_name_evidence_and_sentences_that_it_leaves_alone(home):
    draft, expected = versions(letter("⟦I hope the autumn has been kind to you. ⟧{news}"))
    async with running(home) as service:
        await service.learn(events(OPENINGS))
        (served,) = await service.served_rules()
        opened = await service.call("open", {"ref": served["ref"]})
        assert (opened["rule"], len(opened["supportingInstanceIds"])) == ("Leave out opening pleasantries.", 4)
        assert "I hope to have the figures soon." in opened["leavesAlone"]
    async with running(home) as service:
        assert await fixed(service, draft) == expected


async def test_forget_erases_the_vectors(home):
    async with running(home) as service:
        await service.learn(events(OPENINGS))
        taste = learning_log.taste(service.store)
        vector = taste[len(taste) // 8 :][:64]
        assert vector in decrypted(service.runtime.home)
        await service.call("forget", {"since": days_ago(1), "until": days_ago(-1)})
        assert vector not in decrypted(service.runtime.home)
        await service.call("learning.wait")
        assert_gone(service, "restful weekend")
        assert await service.served_rules() == []


async def test_the_mail_being_answered_gives_facets_and_is_stored_nowhere(home):
    answering = situation(incoming="This is unacceptable. Why is my zanzibarite still not here?")
    async with running(home) as service:
        brief = await service.call("brief", brief_query(situation=answering))
        await service.call("check", {"briefId": brief["id"], "draft": artifact("Sorry."), "situation": answering})
        (receipt,) = await service.learn([event("Sorry.", "So sorry.", situation=answering, briefId=brief["id"])])
        (instance,) = await service.items("instances.list")
        assert instance["id"] == receipt["instanceId"]
        assert {"complaint": "true", "question": "true", "language": "en"}.items() <= instance["situation"][
            "facets"
        ].items()
        assert_gone(service, "zanzibarite")


async def decided_in_the_last_release(home, lessons, definition, decision):
    """Leaves a store whose one decided rule has the key that 0.1.0 gave it, and that is yet to be learned again."""
    async with running(home) as service:
        cited = tuple(receipt["instanceId"] for receipt in await service.learn(lessons))
        now, store = time.time(), service.store
        with store.transaction():
            for learned in await service.items("rules.list"):
                store.execute("DELETE FROM rules WHERE id = ?", (learned["id"],))
            save_finding(store, RuleStats(definition, "passed", 0.8, cited, (), 4, 0, 3, 3, now, now, now, None), now)
        (old,) = await service.served_rules()
        await service.call("rules.decide", {"ref": old["ref"], "decision": decision})
        with store.transaction():
            meta.put(store, "learned_with", "0.1.0")
    return old


@pytest.mark.parametrize(
    ("lessons", "frame", "definition"),
    [(FINNISH, lambda text, _: text, FINNISH_GREETING), (SAME_OPENING, letter, SET_SENTENCE)],
)
@pytest.mark.parametrize("decision", ["approve", "reject"])
async def test_a_decision_holds_when_its_habit_is_learned_under_another_key(home, lessons, frame, definition, decision):
    old = await decided_in_the_last_release(home, events(lessons, frame), definition, decision)
    draft, sent = versions(frame(lessons[0], 9))
    async with running(home) as service:
        await service.call("learning.wait")
        assert await fixed(service, draft) == (sent if decision == "approve" else draft)
        same = [each for each in await service.served_rules() if each["rule"] == old["rule"]]
        assert [(each["id"], each["status"]) for each in same] == [(old["id"], "active")] * (decision == "approve")
        assert all(each["lastConfirmedAt"] for each in same)


async def test_no_rule_by_meaning_gets_round_an_exception_that_the_owner_made(home):
    draft, sent = versions(letter(SAME_OPENING[0], 9))
    async with running(home) as service:
        await service.learn(events(OPENINGS))
        check = {"kind": "drop", "version": 1, "params": SET_SENTENCE.check.params}
        exception = {"on": "company", "value": "firm0.example", "negated": True}
        await service.call("rules.write", {"check": check, "when": [exception]})
        await service.call("learning.wait")
        assert "Leave out opening pleasantries." in [each["rule"] for each in await service.served_rules()]
        assert await fixed(service, draft, situation=situation(0)) == draft
        assert await fixed(service, draft, situation=situation(1)) == sent


async def test_a_store_is_learned_again_when_the_kinds_of_sentence_change(home, monkeypatch):
    async with running(home) as service:
        await service.learn(events(SAME_OPENING, letter))
    restarts = []
    monkeypatch.setattr("athena.store.learning_log.start_over", restarts.append)
    async with running(home):
        assert not restarts
    monkeypatch.setattr("athena.service.learning.kind_ids", lambda: ("opening_pleasantry",))
    async with running(home):
        assert len(restarts) == 1
