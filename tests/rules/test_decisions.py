from tests.support.events import brief_query, corrections, event, mail, situation

AT_FIRM0 = [{"on": "company", "value": "firm0.example"}]


async def served_ids(service, audience="owner", number=20):
    brief = await service.call("brief", brief_query(number), audience)
    return [rule["hypothesisId"] for rule in brief["rules"]]


async def test_a_rejected_rule_stays_rejected_on_new_evidence_until_that_is_undone(service):
    rule = await service.learn_sign_off()
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "reject"})
    await service.learn(corrections(6, start=6))
    assert await served_ids(service) == []
    assert (await service.call("rules.decide", {"ref": rule["id"], "decision": "undo"}))["status"] == "validated"
    assert await served_ids(service) == [rule["id"]]


async def test_rewording_supersedes_and_keeps_evidence_zone_and_fixes(service):
    old = await service.learn_sign_off()
    await service.call("rules.share", {"ref": old["id"], "visibility": "workspace"})
    new = await service.call("rules.revise", {"ref": old["id"], "rule": "End on cheers."})
    assert (new["rule"], new["status"], new["visibility"]) == ("End on cheers.", "active", "workspace")
    assert new["supportingInstanceIds"] == old["supportingInstanceIds"]
    retired = await service.call("open", {"ref": old["ref"]})
    assert (retired["rule"], retired["status"], retired["supersededById"]) == (old["rule"], "retired", new["id"])
    assert [fix["hypothesisId"] for fix in (await service.call("brief", brief_query()))["fixes"]] == [new["id"]]


async def test_a_narrowed_rule_holds_only_where_it_says_until_that_is_undone(service):
    old = await service.learn_sign_off()
    new = await service.call("rules.revise", {"ref": old["id"], "when": AT_FIRM0})
    await service.learn(corrections(6, start=6))
    assert (await served_ids(service, number=20), await served_ids(service, number=21)) == ([new["id"]], [])
    await service.call("rules.decide", {"ref": old["id"], "decision": "undo"})
    assert await served_ids(service) == [old["id"]]


async def test_check_remembers_the_situation_of_its_brief(service):
    await service.call("rules.revise", {"ref": (await service.learn_sign_off())["id"], "when": AT_FIRM0})
    query = {"briefId": (await service.call("brief", brief_query(20)))["id"], "draft": {"content": mail(20)}}
    assert (await service.call("check", query))["fixes"]
    assert not (await service.call("check", query | {"situation": situation(21)}))["fixes"]


async def test_a_written_rule_is_active_in_its_domain_and_those_below_it(service):
    rule = await service.call("rules.write", {"domain": "crm", "rule": "Say who does what next."})
    assert (rule["status"], len(rule["supportingInstanceIds"])) == ("active", 1)
    for domain, count in (("crm.note", 1), ("crmx", 0), ("email", 0)):
        assert len((await service.call("brief", brief_query(situation=situation(domain=domain))))["rules"]) == count


async def test_a_rule_with_a_bad_check_is_refused_and_leaves_nothing(service):
    error = await service.refusal("rules.write", {"check": {"kind": "astrology"}})
    assert error["code"] == "bad_request"
    assert "astrology" in error["message"]
    assert await service.items("instances.list") == []


async def test_the_page_may_judge_only_a_rule_that_it_was_served(service):
    earlier = await service.call("brief", brief_query(), "page")
    rule = await service.learn_sign_off()
    stop = {"hypothesisId": rule["id"], "action": "stop"}
    assert (await service.refusal("rule.feedback", stop | {"briefId": earlier["id"]}, "page"))["code"] == "forbidden"
    brief = await service.call("brief", brief_query(), "page")
    await service.call("rule.feedback", stop | {"briefId": brief["id"]}, "page")
    assert (await service.call("open", {"ref": rule["ref"]}))["review"]["state"] == "rejected"


async def test_not_here_counts_against_that_rule_once(service):
    rule = await service.learn_sign_off()
    query = brief_query()
    brief = await service.call("brief", query, "page")
    feedback = {"briefId": brief["id"], "hypothesisId": rule["id"], "action": "not_here", "draft": query["draft"]}
    for _ in range(2):
        await service.call("rule.feedback", feedback, "page")
    await service.call("learning.wait")
    assert (await service.call("open", {"ref": rule["ref"]}))["counterexampleCount"] == 1


async def test_an_agent_gets_a_rule_that_quotes_mail_only_while_it_is_shared(service):
    rule = await service.learn_sign_off()
    assert await served_ids(service, "agent") == []
    await service.call("settings.set", {"shareValidatedRules": True})
    assert await served_ids(service, "agent") == [rule["id"]]
    assert "ins_" not in str(await service.call("open", {"ref": rule["ref"]}, "agent"))
    await service.call("rules.share", {"ref": rule["id"], "visibility": "user_private"})
    assert await served_ids(service, "agent") == []


async def test_a_rule_for_one_company_reaches_an_agent_only_when_the_request_names_it(service):
    rule = await service.call("rules.write", {"rule": "Quote in euros.", "when": AT_FIRM0})
    await service.call("settings.set", {"shareValidatedRules": True})
    assert (await served_ids(service, "agent", 20), await served_ids(service, "agent", 21)) == ([rule["id"]], [])
    assert (await service.refusal("open", {"ref": rule["ref"]}, "agent"))["code"] == "not_found"


async def test_the_style_changes_its_fingerprint_with_its_rules_and_names_no_company(service):
    empty = await service.call("rules.style")
    rule = await service.learn_sign_off()
    await service.call("rules.write", {"rule": "Quote in euros.", "when": AT_FIRM0})
    style = await service.call("rules.style")
    assert (empty["rules"], style["rules"]) == (0, 1)
    assert rule["rule"] in style["text"]
    assert style["fingerprint"] != empty["fingerprint"]


async def test_a_refused_first_request_does_not_hide_later_rules(service):
    service.store.drop_caches()
    for trigger in service.store.column("SELECT name FROM temp.sqlite_master WHERE type = 'trigger'"):
        service.store.execute(f"DROP TRIGGER {trigger}")
    assert (await service.refusal("rules.decide", {"ref": "hyp_none", "decision": "approve"}))["code"] == "not_found"
    rule = await service.learn_sign_off()
    assert await served_ids(service) == [rule["id"]]


async def test_an_override_counts_only_against_a_rule_that_its_brief_served(service):
    rule = await service.learn_sign_off()
    await service.call("record", event("a", "a", kind="override", overriddenRuleId=rule["id"]), "page")
    await service.call("learning.wait")
    assert (await service.call("open", {"ref": rule["ref"]}))["counterexampleCount"] == 0


async def test_a_brief_gives_a_rule_as_it_stands_now_and_not_as_the_last_brief_did(service):
    async def served():
        (rule,) = (await service.call("brief", brief_query()))["rules"]
        return rule["status"], rule["supportCount"]

    rule = await service.learn_sign_off()
    assert await served() == await served() == ("validated", 6)
    await service.learn(corrections(1, start=6))
    assert await served() == ("validated", 7)
    await service.call("rules.decide", {"ref": rule["ref"], "decision": "approve"})
    assert await served() == ("active", 7)
