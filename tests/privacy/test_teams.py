import json

import pytest

from athena.transfer.teams import members, signing
from tests.support.events import brief_query, corrections


class Pair:
    """An author with one promoted rule, and a reader who has accepted their key."""

    def __init__(self, author, reader, rule, fingerprint):
        self.author, self.reader, self.rule, self.fingerprint = author, reader, rule, fingerprint

    async def export(self):
        return (await self.author.call("team.export", {"author": "Robin"}))["pack"]

    async def send(self, pack=None):
        report = await self.reader.call("team.import", {"pack": pack or await self.export()})
        return {name: report[name] for name in ("added", "known", "withdrawn", "skipped") if report[name]}

    async def move(self, zone):
        await self.author.call("rules.share", {"ref": self.rule["ref"], "visibility": zone})

    async def received(self):
        (rule,) = [rule for rule in await self.reader.items("rules.list") if rule["origin"] == "team"]
        return rule

    async def decide(self, decision):
        await self.reader.call("rules.decide", {"ref": (await self.received())["ref"], "decision": decision})

    async def resigned(self, rules):
        return signing.sign(
            members.signing_key(self.author.store), {**(await self.export())["body"], "rules": rules}
        ).model_dump()


@pytest.fixture
async def pair(service, another_service):
    rule, fingerprint = await service.learn_sign_off(), (await service.call("team.keys"))["fingerprint"]
    made = Pair(service, await another_service(), rule, fingerprint)
    await made.move("workspace")
    await made.reader.call("team.accept", {"fingerprint": fingerprint.upper().replace("-", " "), "name": "Robin"})
    return made


async def test_a_pack_holds_the_workspace_rules_and_no_evidence(pair):
    for sentence, zone in (("Only for me.", "user_private"), ("Only for my agents.", "derived")):
        written = await pair.author.call("rules.write", {"rule": sentence})
        await pair.author.call("rules.share", {"ref": written["ref"], "visibility": zone})
    pack = await pair.export()
    assert pack["body"]["rules"] == [{name: pair.rule[name] for name in ("domain", "rule", "check", "when")}]
    assert not any(trace in json.dumps(pack["body"]) for trace in ("ins_", "hyp_", "Ines", ".example"))


async def test_an_imported_rule_is_replayed_but_waits_for_approval(pair):
    assert await pair.send() == {"added": 1}
    assert await pair.send() == {"known": 1}
    await pair.reader.learn(corrections(2))
    received = await pair.received()
    assert (received["status"], received["replay"]["reproduced"]) == ("candidate", 2)
    assert any(received["id"] in json.dumps(item) for item in await pair.reader.items("review.list"))
    assert (await pair.reader.call("brief", brief_query()))["rules"] == []
    await pair.decide("approve")
    assert (await pair.reader.call("brief", brief_query()))["fixes"]


async def test_a_withdrawn_rule_is_withdrawn_at_the_next_import_and_comes_back_unapproved(pair):
    first = await pair.export()
    await pair.send(first)
    await pair.decide("approve")
    await pair.move("user_private")
    assert await pair.send() == {"withdrawn": 1}
    assert (await pair.received())["status"] == "retired"
    assert "older" in (await pair.reader.refusal("team.import", {"pack": first}))["message"]
    await pair.move("workspace")
    assert await pair.send() == {"added": 1}
    assert (await pair.received())["status"] == "candidate"


async def test_a_rejection_outlasts_withdrawal_and_return(pair):
    await pair.send()
    await pair.decide("reject")
    for zone in ("user_private", "workspace"):
        await pair.move(zone)
        await pair.send()
    assert (await pair.received())["review"]["state"] == "rejected"


async def test_a_pack_never_touches_the_readers_own_rule(pair):
    own = await pair.reader.learn_sign_off()
    assert await pair.send() == {"known": 1}
    await pair.move("user_private")
    assert await pair.send() == {}
    assert await pair.reader.served_rules() == [own]


async def test_a_key_that_is_removed_takes_its_rules_and_its_packs_are_refused(pair):
    await pair.send()
    await pair.reader.call("team.remove", {"fingerprint": pair.fingerprint})
    assert (await pair.received())["status"] == "retired"
    refusal = await pair.reader.refusal("team.import", {"pack": await pair.export()})
    assert refusal["code"] == "forbidden"
    assert pair.fingerprint in refusal["message"]


async def test_a_rule_that_was_withdrawn_can_still_be_learned_from_ones_own_edits(pair):
    await pair.send()
    await pair.reader.call("team.remove", {"fingerprint": pair.fingerprint})
    assert (await pair.reader.learn_sign_off())["origin"] == "mined"


async def test_a_pack_that_was_changed_is_refused(pair):
    changed = json.loads(json.dumps(await pair.export()).replace("Cheers", "Pay here"))
    assert "signature" in (await pair.reader.refusal("team.import", {"pack": changed}))["message"]
    assert await pair.reader.items("rules.list") == []


async def test_a_sentence_cannot_disguise_its_check_and_a_bad_rule_holds_back_no_other(pair):
    (packed,) = (await pair.export())["body"]["rules"]
    report = await pair.send(
        await pair.resigned([{**packed, "check": {"kind": "future"}}, 7, {**packed, "rule": "Be nice."}])
    )
    assert (report["added"], len(report["skipped"])) == (1, 2)
    assert (await pair.received())["rule"] == pair.rule["rule"]


async def test_an_export_warns_of_a_sign_off_with_the_authors_name_and_a_line_with_anyones(service):
    await service.learn_sign_off()
    signed, line = {"form": "Onward,\nRobin"}, {"text": "Marcus Webb will look after you."}
    for kind, params in (("sign_off", signed), ("add", line), ("sign_off", {"form": "Onward,\n{me}"})):
        rule = await service.call("rules.write", {"check": {"kind": kind, "params": params}})
        await service.call("rules.share", {"ref": rule["ref"], "visibility": "workspace"})
    warned = (await service.call("team.export", {"author": "Robin"}))["withPersonalDetails"]
    assert sorted(("Robin" in each, "Webb" in each) for each in warned) == [(False, True), (True, False)]
