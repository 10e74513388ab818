"""The loop between an agent and the person, through the real MCP client, extension, host and service."""

from tests.browser.gmail_page import Gmail
from tests.support.agent import agent_of

MARKER = "zanzibarquokka"
BODIES = [
    "The quote is attached.",
    "Our lawyers have the contract.",
    "We moved the workshop upstairs.",
    "Your invoice went out this morning.",
    "Shipping takes about a week.",
    "Both licences renew together.",
]


def draft_of(body):
    return f"Dear Dana,\n\n{body}\n\nBest regards,\nSam"


def test_corrections_to_an_agents_drafts_reach_its_briefs_and_become_a_rule_that_it_gets_once_shared(
    browser, workspace
):
    gmail = Gmail(browser).turned_on()
    with agent_of(workspace) as agent:
        for number, body in enumerate(BODIES):
            to = f"dana@buyer{number}.example"
            brief = agent.call("athena_brief", task="Write to Dana about her order", to=to)
            assert brief["rules"] == []
            agent.call("athena_record", event={"type": "draft", "briefId": brief["id"], "draft": draft_of(body)})

            compose = gmail.compose(draft_of(body), to=[to])
            compose.replace("Best regards", "Cheers")
            if number == 0:
                compose.type_after(body, f" The code is {MARKER}.")
            compose.send()

            instance = gmail.only_record()
            (outcome,) = workspace.items("outcomes.list", {"briefId": brief["id"]})
            assert (outcome["result"], outcome["correctionInstanceId"]) == ("corrected", instance["id"])

        workspace.call("learning.wait")
        (rule,) = workspace.items("rules.list", {"status": ["validated", "active"]})
        asking = {"task": "Write to Dana with the code", "to": "dana@buyer0.example", "draft": draft_of("All is well.")}
        unshared = agent.call("athena_brief", **asking)
        assert (unshared["rules"], unshared["fixes"]) == ([], [])

        workspace.call("rules.share", {"ref": rule["ref"], "visibility": "derived"})
        shared = agent.call("athena_brief", **asking)
        assert ([each["ref"] for each in shared["rules"]], [fix["text"] for fix in shared["fixes"]]) == (
            [rule["ref"]],
            ["Cheers"],
        )

        (marked,) = workspace.items("search", {"query": MARKER, "lane": "instance"})
        agent.call("athena_open", ref=rule["ref"])
        agent.refusal("athena_open", ref=marked["ref"])
        for lane in (None, "instance", "hypothesis", "source", "object"):
            agent.call("athena_search", query=f"{MARKER} code Cheers Dana", lane=lane)
        assert not any(MARKER in reply for reply in agent.heard)
