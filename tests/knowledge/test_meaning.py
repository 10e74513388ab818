import os

import pytest

from athena.cli.commands.semantic import download_model
from athena.store import vectors
from tests.support.knowledge import add_source, agent_brief, mail_to, shared_rule

needs_the_model = pytest.mark.skipif(
    not os.environ.get("ATHENA_TEST_SEMANTIC"), reason="install the semantic extra and set ATHENA_TEST_SEMANTIC=1"
)


async def turn_on(service):
    await service.call("semantic.set", {"folder": str(download_model())})
    return await service.call("semantic.wait")


async def test_search_goes_on_by_words_when_the_model_cannot_be_had(service, tmp_path):
    await add_source(service, "Refunds take a week.")
    assert (await service.refusal("semantic.set", {"folder": str(tmp_path)}))["code"] == "unavailable"
    assert (await service.call("semantic.status"))["folder"] is None

    with service.store.transaction():
        vectors.set_model_folder(service.store, str(tmp_path))
    assert len(await service.items("search", {"query": "refund"})) == 1


@needs_the_model
async def test_meaning_finds_what_words_miss_and_no_private_or_revoked_record(service):
    source = await add_source(service, "Parking is free.\n\nYou get your money back within a month.", shared=True)
    query = {"query": "refund policy"}
    assert await service.items("search", query, "agent") == []
    await turn_on(service)
    found = await service.items("search", query, "agent")
    assert [hit["ref"] for hit in found] == [f"{source['ref']}#L3-3"]
    brief = await agent_brief(service, "Can I have a refund after 30 days?")
    assert brief["refs"] == [found[0]["ref"]]

    await add_source(service, "\n\n".join(f"We reimburse returned goods, case {number}." for number in range(30)))
    await service.call("record", mail_to("dana@acme.example", text="We will reimburse you."))
    await service.call("facts.add", {"ref": "acme.example", "value": "Wants their money back."})
    await service.call("rules.write", {"rule": "Never promise a reimbursement."})
    await service.call("semantic.wait")
    assert await service.items("search", query, "agent") == found

    await service.call("sources.revoke", {"ref": source["ref"]})
    assert await service.items("search", query, "agent") == []


@needs_the_model
async def test_vectors_go_with_their_records(service):
    await shared_rule(service, "Mention the quokka.")
    assert (await turn_on(service))["vectors"] == 2

    await service.call("forget", {"text": "quokka"})
    assert (await service.call("semantic.status"))["vectors"] == 0
    assert await service.items("search", {"query": "marsupial"}) == []
