import json

import pytest

from athena.briefs.tasks import kind_of_work
from tests.support.events import artifact, corrections, days_ago, mail
from tests.support.knowledge import add_source, agent_brief, mail_to, shared_rule


def sentences(brief):
    return [rule["rule"] for rule in brief["rules"]]


def statements(brief):
    return [fact["statement"] for fact in brief["facts"]]


async def shared_person(service, address, name, **properties):
    item = {"name": name, "addresses": [address], "properties": properties, "validFrom": days_ago(400)}
    (ref,) = (await service.call("objects.upsert", {"items": [item]}))["refs"]
    return await service.call("objects.share", {"ref": ref, "visibility": "derived"})


@pytest.mark.parametrize(
    ("task", "domain", "basis"),
    [
        ("Reply to Dana about the deal stage", "email", "stated"),
        ("Write a thank-you note to Dana", "email", "stated"),
        ("Email Omar that the bug in our script is fixed", "email", "stated"),
        ("田中さんにメールを書く", "email", "stated"),
        ("Draft a reply listing each task", "email", "stated"),
        ("Write an email about the bug", "email", "stated"),
        ("Fix the email validation bug", "general", "unknown"),
        ("Add a note to the Acme deal", "crm.note", "stated"),
        ("Log my call about the email outage", "crm.call", "stated"),
        ("Turn these call notes into a follow-up email", "email", "stated"),
        ("Summarise the call in an email to Dana", "email", "stated"),
        ("Log a call: she asked for it in an email", "crm.call", "stated"),
        ("Create a follow-up task for Friday", "crm.task", "stated"),
        ("Move the Acme deal to negotiation", "crm.deal_update", "stated"),
        ("Update Dana's job title", "crm.contact_update", "stated"),
        ("Answer this support ticket", "support.tickets", "stated"),
        ("Tell them that we are late", "email", "assumed"),
        ("Write a Python function that sends email", "general", "unknown"),
        ("Plan the menu for the offsite", "general", "unknown"),
    ],
)
def test_the_kind_of_work_is_read_from_the_task(task, domain, basis):
    assert kind_of_work(task, ["email", "support.tickets"], has_addressee=False) == (domain, basis)


@pytest.mark.parametrize("known", ["crm.call", "crm.note"])
def test_call_notes_are_of_the_kind_that_has_rules(known):
    assert kind_of_work("Write call notes for today", ["email", known], has_addressee=False).domain == known


def test_a_note_with_recipients_is_mail_unless_the_task_names_the_crm():
    tasks = ("Write a quick note", "Write a note in HubSpot")
    assert [kind_of_work(task, [], has_addressee=True).domain for task in tasks] == ["email", "crm.note"]


async def test_readiness_follows_from_what_is_known(service):
    empty = await agent_brief(service, "Email the customer")
    assert (empty["readiness"], len(empty["doNotAssume"])) == ("inspect_first", 1)
    await shared_rule(service, "Keep it short.")
    assert (await agent_brief(service, "Email the customer"))["readiness"] == "act"

    guessed = await agent_brief(service, "Tell them that we are late")
    assert (guessed["readiness"], sentences(guessed)) == ("act_with_caveats", ["Keep it short."])
    other = await agent_brief(service, "Plan the menu for the offsite")
    assert (other["readiness"], other["rules"]) == ("inspect_first", [])
    assert "one of email" in other["doNotAssume"][0]


async def test_a_rule_for_one_company_is_served_only_when_the_request_names_it(service):
    rule = await shared_rule(service, "Quote the PO number.", when=[{"on": "company", "value": "acme.example"}])
    naming = [
        {"task": "Email Acme about the delay"},
        {"task": "Email dana@acme.example."},
        *({"task": "Email them", "to": to} for to in ("d@acme.example", ["D <d@acme.example>"], "Acme")),
        {"task": "Email them", "to": [{"address": "d@acme.example", "name": "D"}]},
    ]
    for request in naming:
        assert (await agent_brief(service, **request))["refs"] == [rule["ref"]], request

    assert "acme" not in json.dumps(await agent_brief(service, "Email Globex"))
    assert sentences(await agent_brief(service, "Email about Acme", to="kim@globex.example")) == []
    assert await service.items("search", {"query": "PO number"}, "agent") == []


async def test_rules_that_depend_on_what_the_task_leaves_open_are_held_back_and_said_so(service):
    await service.call("record", mail_to("dana@acme.example"))
    await shared_rule(service, "Skip the greeting.", when=[{"on": "facet:reply", "value": "true"}])
    await shared_rule(service, "Use first names.", when=[{"on": "internal", "value": "true"}])

    unsure = await agent_brief(service, "Email about the plan")
    assert (unsure["rules"], len(unsure["doNotAssume"])) == ([], 2)
    sure = await agent_brief(service, "Reply about the plan", to="kim@ours.example")
    assert (sorted(sentences(sure)), sure["doNotAssume"]) == (["Skip the greeting.", "Use first names."], [])


async def test_facts_are_cited_hold_at_their_time_and_are_never_preferences(service):
    await shared_rule(service, "Never promise a refund.")
    dana = await shared_person(service, "dana@acme.example", "Dana Cole", jobtitle="Buyer")
    await service.call(
        "facts.add", {"ref": dana["ref"], "attribute": "jobtitle", "value": "CFO", "validFrom": days_ago(30)}
    )
    text = "# Terms\n\nRefunds are paid\nwithin 30 days.\n\nWe ship by sea.\n\nI prefer to refuse a refund."
    source = await add_source(service, text, shared=True)

    brief = await agent_brief(service, "Email Dana about her refund")
    assert [(fact["statement"], fact["ref"]) for fact in brief["facts"]] == [
        ("Dana Cole's job title: CFO", dana["ref"]),
        ("Refunds are paid\nwithin 30 days.", f"{source['ref']}#L3-4"),
    ]
    assert (await service.call("open", {"ref": brief["facts"][1]["ref"]}, "agent"))["content"] == statements(brief)[1]
    ended, preference = brief["doNotAssume"]
    assert "No longer true" in ended
    assert "Buyer" in ended
    assert "not a fact" in preference
    earlier = await service.call("brief", {"task": "Email Dana", "at": days_ago(60)})
    assert "Dana Cole's job title: Buyer" in statements(earlier)


async def test_a_name_that_fits_two_people_is_a_question(service):
    await shared_person(service, "dana@acme.example", "Dana Cole", jobtitle="CFO")
    await shared_person(service, "dana@globex.example", "Dana Wu", jobtitle="Buyer")

    brief = await agent_brief(service, "Email Dana")
    assert (brief["readiness"], brief["facts"]) == ("ask_human", [])
    assert brief["openQuestions"] == ["Who is meant: Dana Cole <dana@acme.example> or Dana Wu <dana@globex.example>?"]
    assert statements(await agent_brief(service, "email dana wu")) == ["Dana Wu's job title: Buyer"]


async def test_a_brief_is_bounded_puts_the_topic_first_and_counts_what_it_left_out(service):
    await shared_rule(service, "Name the invoice number.")
    for number in range(30):
        await shared_rule(service, f"Habit {number}: " + "be very clear " * 40)
    await add_source(service, "\n\n".join(f"Invoice fact {number}." for number in range(12)), shared=True)

    brief = await agent_brief(service, "Email about the invoice " + "x" * 50_000)
    assert sentences(brief)[0] == "Name the invoice number."
    assert brief["truncated"]
    assert (len(brief["rules"]) + brief["omitted"]["rules"], len(brief["facts"]) + brief["omitted"]["facts"]) == (
        31,
        12,
    )
    assert len(json.dumps(brief)) < 20_000


async def test_private_records_change_nothing_in_an_agents_brief(service):
    async def briefs():
        tasks = ("Email Dana at Acme about the refund", "Review the lease", "Tell Ines")
        given = [await agent_brief(service, task, draft=mail()) for task in tasks]
        return [{**brief, "id": None, "compiledAt": None} for brief in given]

    await shared_rule(service, "Keep it short.")
    await shared_person(service, "dana@acme.example", "Dana Cole", jobtitle="CFO")
    await add_source(service, "Refunds take a week.", shared=True)
    before = await briefs()

    await service.learn([*corrections(6), mail_to("dana@globex.example", "Dana Wu")])
    await service.call("objects.upsert", {"items": [{"kind": "org", "name": "Acme", "domains": ["acme.example"]}]})
    await service.call("rules.write", {"rule": "Be firm.", "domain": "lease.review"})
    await service.call("rules.write", {"rule": "No greeting.", "when": [{"on": "facet:reply", "value": "true"}]})
    await add_source(service, "\n\n".join(["Dana Cole of Acme gets no refund."] * 9))
    assert await briefs() == before


async def test_a_page_gets_facts_on_its_recipients_and_on_nobody_that_it_merely_names(service):
    await service.call(
        "objects.upsert",
        {"items": [{"name": "Dana Cole", "addresses": ["dana@acme.example"], "properties": {"city": "Oslo"}}]},
    )
    about = {"summary": "", "domain": "email", "to": [{"address": "dana@acme.example"}]}

    assert statements(await service.call("brief", {"task": "x", "situation": about}, "page")) == [
        "Dana Cole's city: Oslo"
    ]
    assert statements(await service.call("brief", {"task": "Email Dana Cole"}, "page")) == []


async def test_briefs_for_other_times_each_see_the_rule_as_it_stands_then(service):
    await service.learn_sign_off()
    seen = []
    for days in (0, -200, 0, -5_000, -200, 0):
        brief = await service.call("brief", {"task": "Email them", "at": days_ago(days)})
        seen.append((len(brief["rules"]), len(brief["doNotAssume"])))
    assert seen == [(1, 0), (0, 1), (1, 0), (0, 0), (0, 1), (1, 0)]


async def test_a_date_that_a_fix_has_moved_is_not_moved_again(service):
    check = {"kind": "date", "params": {"field": "closedate", "days": 7}}
    await service.call("rules.write", {"domain": "crm.deal_update", "check": check})
    brief = await service.call("brief", {"task": "Update the deal", "draft": artifact("", closedate="2027-03-01")})
    (fix,) = brief["fixes"]
    moved = "2027-03-01"[: fix["start"]] + fix["text"] + "2027-03-01"[fix["end"] :]

    async def fixes(value):
        return (await service.call("check", {"briefId": brief["id"], "draft": artifact("", closedate=value)}))["fixes"]

    assert (moved, await fixes(moved), await fixes("2027-03-01")) == ("2027-03-08", [], [fix])
