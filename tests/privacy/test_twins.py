import pytest

from tests.support.events import artifact, event, situation
from tests.support.forensics import assert_gone


@pytest.fixture
async def ref(service):
    """An instance with personal details."""
    to = [{"address": "marit@acme.example", "name": "Marit Olsen"}]
    before = artifact("Marit, we guarantee koalafied delivery.", subject="For Olsen", cc="boss@acme.example")
    after = artifact("Marit, we aim for koalafied delivery. Call +1 415 555 0132.", **before["fields"], zip="0150")
    receipt = await service.call(
        "record", {**event("", ""), "before": before, "after": after, "situation": situation(to=to)}
    )
    return f"athena://instance/{receipt['instanceId']}"


async def share(service, ref, **more):
    preview = await service.call("twin.preview", {"ref": ref})
    return await service.call("twin.share", {"ref": ref, "fingerprint": preview["fingerprint"], **more})


async def found_by_agent(service):
    return await service.items("search", {"query": "koalafied"}, "agent")


async def test_an_agent_gets_the_previewed_twin_and_never_the_instance(service, ref):
    preview = await service.call("twin.preview", {"ref": ref})
    assert preview["content"] == (
        "## Before\n\nsubject: For [name]\n\n[name], we guarantee koalafied delivery.\n\n"
        "## After\n\nsubject: For [name]\nzip: [address]\n\n[name], we aim for koalafied delivery. Call [phone]."
    )
    assert preview["removed"] == {"name": 4, "phone": 1, "address": 1}
    assert await found_by_agent(service) == []

    twin = await share(service, ref)
    opened = await service.call("open", twin, "agent")
    assert opened["content"] == preview["content"]
    assert "ins_" not in str(opened)
    assert {hit["ref"].partition("#")[0] for hit in await found_by_agent(service)} == {twin["ref"]}
    assert (await service.refusal("open", {"ref": ref}, "agent"))["code"] == "not_found"
    assert (await service.call("twin.preview", {"ref": ref}))["sharedAs"] == twin["ref"]


async def test_nothing_is_shared_that_was_not_previewed(service, ref):
    assert (await service.refusal("twin.share", {"ref": ref, "fingerprint": "unseen"}))["code"] == "conflict"
    assert await found_by_agent(service) == []


async def test_the_owners_edit_replaces_the_twin_and_withdrawal_erases_it(service, ref):
    first, edited = await share(service, ref), await share(service, ref, content="Aim, never guarantee.")
    assert (await service.refusal("open", first, "agent"))["code"] == "not_found"
    assert (await service.call("open", edited, "agent"))["content"] == "Aim, never guarantee."
    await service.call("twin.withdraw", {"ref": ref})
    assert (await service.refusal("open", edited))["code"] == "not_found"


async def test_a_twin_is_forgotten_with_its_instance(service, ref):
    await share(service, ref)
    await service.call("forget", {"address": "marit@acme.example"})
    assert await found_by_agent(service) == []
    assert_gone(service, "koalafied")
