from pathlib import Path

import pytest

from athena.text.fixes import applied
from tests.support.events import artifact, corrections, event, mail, situation
from tests.support.inbox import listed
from tests.support.phrasings import tried
from tests.support.questions import probe_for, respond, sign_off_edit

DRAFT = """Dear Ines,

I hope you're having a great week. We are leveraging Dockflow to organize the rollout. I can offer 25% off. \
SSO is on our roadmap for Q3.

Best regards,
Robin"""
GUIDE = """# Northwind style guide
Version: 3

We sell routing software to freight firms. Our readers are busy.

1. Tone
Be warm but direct. Do not use exclamation marks.

## Words to avoid
- synergy, deep dive
- utilize (use "use")

| Don't say | Say |
|---|---|
| customers | clients |

**Never:**
1. Promise a delivery date
2. Emojis

Sign-off: Kind regards
Example: "Great to meet you!"
"""


HANDBOOK = """SUPPORT VOICE & TONE (v2.4)
How would you like the assistant to respond?

1. DON’T
• Apologize more than once
• Blame other teams

2. TERMINOLOGY
Brightdesk is one word, capital B.
Subject lines: lowercase, max 5 words
Emojis are fine with colleagues but never with clients.

Banned:
ninja, "fast-paced", semicolons

3. EXAMPLES
❌ We apologize for any inconvenience.
"""


class Fix:
    def __init__(self, fix):
        vars(self).update(fix)


async def fixed(service, draft=DRAFT, audience="page", **more):
    query = {"task": "edit", "situation": situation(**more), "draft": artifact(draft)}
    brief = await service.call("brief", query, audience)
    return applied(draft, map(Fix, brief["fixes"])), [draft[flag["start"] : flag["end"]] for flag in brief["flags"]]


async def write(service, *rules, **more):
    return [await service.call("rules.write", {"rule": rule, **more}) for rule in rules]


@pytest.mark.parametrize("name", ["phrasings.toml", "hurried.toml", "everyday.toml"])
def test_typed_rules_give_the_right_fix_or_flag_and_advice_gives_none(name):
    results = tried(Path(__file__).with_name(name))
    assert [(typed, read) for typed, read, _, is_right in results if not is_right] == []


async def test_shorthand_is_read_and_a_limit_on_a_copy_is_never_dropped(service):
    signing, priced, odd = await write(
        service,
        "sign off w/ Thanks",
        "cc pat@own.example on anything with pricing",
        "cc lee@own.example on mail about cranes",
    )
    assert signing["check"]["params"]["form"].startswith("Thanks,")
    assert [limit["value"] for limit in priced["when"]] == ["price"]
    assert odd["check"] is None


async def test_an_item_under_dont_is_a_ban_whatever_words_it_has(service):
    found = await service.call("rules.extract", {"text": "## Don't\n* Offer more than 12% discount without approval"})
    assert found["offers"][0]["write"]["rule"] == "Never offer more than 12% discount without approval"


async def test_a_draft_that_breaks_the_typed_rules_is_fixed_at_once(service):
    await write(
        service,
        *("don't say leverage", "It's DockFlow, not Dockflow", "no small talk at the start", "British spelling"),
        *("never more than 10% off", "sign off with Cheers", "never give a date for the roadmap", "Hey"),
    )
    assert await fixed(service) == (
        "Hey Ines,\n\nWe are using DockFlow to organise the rollout. I can offer 10% off. "
        "SSO is on our roadmap for Q3.\n\nCheers,\nRobin",
        ["SSO is on our roadmap for Q3."],
    )


async def test_a_role_is_told_by_the_job_title_and_a_known_company_by_its_domain(service):
    person = {"name": "Ines Example", "addresses": ["ines@firm0.example"], "properties": {"jobtitle": "Senior Buyer"}}
    await service.call("objects.upsert", {"items": [person, {"name": "Lee", "addresses": ["lee@initech.example"]}]})
    *_, company = await write(service, "open with Hey", "Hi for procurement", "Hello for Initech")
    assert company["when"] == [{"on": "company", "value": "initech.example", "negated": False}]
    assert (await write(service, "Initech: no discounts"))[0]["when"] == company["when"]
    assert (await fixed(service))[0].startswith("Hi Ines,")
    assert (await fixed(service, to=[{"address": "ines@other.example"}]))[0].startswith("Hey Ines,")


async def test_the_preview_shows_what_would_have_changed_and_stores_nothing(service):
    drafts = [mail(0, body="We leverage it. It is late."), mail(1), mail(2, body="Leveraging it is easy.")]
    await service.learn([event(draft, draft) for draft in drafts])
    offer = await service.call("rules.preview", {"rule": "don't say leverage, and be warm"})
    checked, advice = offer["effects"]
    assert (checked["does"], checked["draftsChanged"], offer["draftsTried"]) == ("fix", 2, 3)
    assert checked["examples"][1] == {"before": "We leverage it.", "after": "We use it."}
    assert (advice["does"], advice["rule"]) == ("advice", "be warm")
    assert "cannot check" in offer["notes"][0]
    assert await service.items("rules.list") == []


async def test_with_no_drafts_the_preview_still_tells_a_fix_from_a_flag(service):
    fix, flag = (await service.call("rules.preview", {"rule": "don't say leverage or synergy"}))["effects"]
    assert (fix["does"], fix["examples"][0]["after"]) == ("fix", "… use …")
    assert (flag["does"], flag["examples"][0]["after"]) == ("flag", None)


async def test_what_cannot_be_checked_says_so_and_reaches_an_agent(service):
    (rule,) = await write(service, "Lead with their problem", share=True)
    assert (rule["check"], "cannot check" in rule["notes"][0]) == (None, True)
    assert "Lead with their problem." in (await service.call("brief", {"task": "write an email"}, "agent"))["guide"]


async def test_a_typed_rule_replaces_a_learned_rival_and_the_owners_own_only_if_asked(service):
    await service.learn_sign_off()
    await write(service, "sign off with Thanks")
    assert (await fixed(service))[0].endswith("Thanks,\nRobin")
    (rival,) = await write(service, "sign off with Best")
    assert "contradicts" in rival["notes"][0]
    await write(service, "sign off with Best", replace=True)
    assert (await fixed(service))[0].endswith("Best,\nRobin")


async def test_a_commitment_that_is_sent_as_flagged_stays_flagged(service):
    await write(service, "flag any promises")
    draft = mail(body="We will refund you in full. It will ship by Friday. We cannot offer a discount.")
    for number in range(6):
        brief = await service.call("brief", {"task": "edit", "situation": situation(number), "draft": artifact(draft)})
        await service.learn([event(draft, draft.replace("Hi", "Hey"), number, briefId=brief["id"], cardOpened=True)])
    assert (await fixed(service, draft))[1] == ["We will refund you in full.", "It will ship by Friday."]


@pytest.mark.parametrize(
    ("words", "ending"), [("sign off with Ta", "Ta,\nRobin"), ("Only for firm0.example", "Cheers,\nRobin")]
)
async def test_a_rule_typed_as_an_answer_fixes_the_next_draft_until_it_is_undone(service, words, ending):
    probe = await probe_for(service, sign_off_edit())
    await respond(service, probe, "answer", text=words)
    assert (await fixed(service))[0].endswith(ending)
    await service.call("probe.undo", {"probeId": probe["id"]})
    assert await fixed(service) == (DRAFT, [])


@pytest.mark.parametrize(
    ("words", "is_served"),
    [
        ("Always name the next step", True),
        ("He's a friend, not a customer", False),
        ("no idea", False),
        ("habit", False),
    ],
)
async def test_an_answer_is_advice_if_it_instructs_and_otherwise_a_reason(service, words, is_served):
    await respond(service, await probe_for(service, sign_off_edit()), "answer", text=words)
    assert [rule["rule"] for rule in await service.served_rules()] == [words] * is_served


async def test_a_pasted_guide_gives_its_rules_to_tick(service):
    offers = (await service.call("rules.extract", {"text": GUIDE}))["offers"]
    assert [effect["rule"] for offer in offers for effect in offer["effects"]] == [
        "Be warm but direct.",
        "Use no exclamation marks.",
        "Do not write “synergy”.",
        "Do not write “deep dive”.",
        "Write “use” instead of “utilize”, in any of its forms.",
        "Write “client” instead of “customer”, in any of its forms.",
        "Watch for promised delivery dates.",
        "Use no emoji.",
        "Sign off with “Kind regards,”.",
    ]
    assert await service.items("rules.list") == []
    await service.call("rules.write", offers[-1]["write"])
    assert (await fixed(service))[0].endswith("Kind regards,\nRobin")
    assert "no instruction" in (await service.refusal("rules.extract", {"text": "We sell boats."}))["message"]


@pytest.mark.parametrize(
    "pair",
    [
        ("Always offer a discount", "Never offer a discount"),
        ("Don't mention our history", "mention our history in every email"),
        ("Always open with small talk", "skip the pleasantries"),
        ("Be formal", "Keep it casual"),
        ("open with Hey", "open with Hi"),
    ],
)
async def test_opposed_rules_go_to_the_inbox_and_lower_readiness(service, pair):
    await write(service, *pair, "Offer a call before a demo", "Be warm", share=True)
    (item,) = [item for item in await listed(service) if "contradict" in item["title"]]
    assert (await service.call("brief", {"task": "write an email"}, "agent"))["readiness"] == "ask_human"
    assert "Not decided" in (await service.call("rules.style"))["text"]
    await service.call("review.decide", {"ref": item["ref"], "decision": "approve"})
    assert (await service.call("brief", {"task": "write an email"}, "agent"))["openQuestions"] == []


async def test_the_guide_is_ordered_with_exceptions_beside_their_rules_and_is_what_is_copied(service):
    rules = ("sign off with Cheers", "Hi for procurement", "no em dashes", "open with Hey", "max 10% off")
    await write(service, *rules, share=True)
    guide = (await service.call("brief", {"task": "write an email"}, "agent"))["guide"]
    assert [line for line in guide.splitlines() if line.startswith("##")] == [
        *("## Figures and promises", "## Opening", "## Punctuation and layout", "## Closing")
    ]
    general, exception = guide.partition("## Opening\n")[2].splitlines()[:2]
    assert general.endswith("Before: “Dear Alex,” After: “Hey Alex,”")
    assert exception.startswith("  - Exception: Open with “Hi ‹first name›,” when writing to procurement.")
    assert guide.count("Before:") == len(rules)
    assert (await service.call("rules.style"))["text"].endswith(guide)


async def test_an_example_is_the_persons_own_only_while_they_share_it(service):
    async def guide():
        return (await service.call("brief", {"task": "write an email"}, "agent"))["guide"]

    edits = [
        event(
            mail(n, body=f"Crate {n} is packed — it leaves soon."),
            mail(n, body=f"Crate {n} is packed, it leaves soon."),
            n,
        )
        for n in range(6)
    ]
    twin = {"ref": (await service.learn(edits))[-1]["instanceId"]}
    assert "The quote is ready — it" in await guide()
    await service.call("twin.share", twin | {"fingerprint": (await service.call("twin.preview", twin))["fingerprint"]})
    assert "is packed — it leaves" in await guide()
    await service.call("twin.withdraw", twin)
    assert "packed" not in await guide()


@pytest.mark.parametrize(
    "words",
    ["“", "never " * 300, "no 9999999999999999999999 words", "say {any} not {name}", "sign off with ,", "for , ;"],
)
async def test_odd_words_are_kept_as_they_are_or_understood(service, words):
    assert (await service.call("rules.write", {"rule": words}))["status"] == "active"


@pytest.mark.parametrize(("who", "is_checked"), [("Sunfield", False), ("Vera Quintrell", False), ("My boss", True)])
async def test_one_customers_dislike_is_no_check_for_everybody(service, who, is_checked):
    rule = await service.call("rules.write", {"rule": f"{who} hates exclamation marks."})
    assert bool(rule["check"]) == is_checked


async def test_the_same_advice_typed_again_is_one_rule(service):
    await write(service, "Don't blame the customer", "Don't blame the customer", "please dont blame the customer.")
    await write(service, "Do not blame the customer!", "Don't blame the carrier")
    assert sorted(rule["rule"] for rule in await service.items("rules.list")) == [
        "Don't blame the carrier",
        "Don't blame the customer",
    ]


async def test_a_handbooks_headings_questions_and_examples_are_no_rules(service):
    offers = (await service.call("rules.extract", {"text": HANDBOOK}))["offers"]
    assert [effect["rule"] for offer in offers for effect in offer["effects"]] == [
        "Keep to one apology, the first.",
        "Never blame other teams",
        "Write “Brightdesk” instead of “brightdesk”.",
        "Write the subject in lower case.",
        "Keep the subject to at most 5 words.",
        "Use no emoji in external mail.",
        "Do not write “ninja”.",
        "Do not write “fast-paced”.",
        "Watch for semicolons.",
    ]


async def test_a_typed_rule_puts_the_subject_in_lower_case(service):
    await write(service, "lowercase subjects")
    draft = {**artifact("It is ready."), "fields": {"subject": "Your Quote"}}
    brief = await service.call("brief", {"task": "edit", "situation": situation(), "draft": draft})
    assert applied("Your Quote", map(Fix, brief["fixes"])) == "your quote"


async def test_a_typed_rule_is_paused_by_later_edits_against_it_but_not_by_earlier_ones(service):
    edits = corrections(9)
    await service.learn(edits[:6])
    await write(service, "sign off with Thanks")
    await service.call("learning.wait")
    assert (await fixed(service))[0].endswith("Thanks,\nRobin")
    await service.learn(edits[6:7])
    assert (await fixed(service))[0].endswith("Thanks,\nRobin")
    await service.learn(edits[7:])
    assert "Thanks," not in (await fixed(service))[0]
