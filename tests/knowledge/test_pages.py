import pytest

from tests.support.knowledge import mail_to, shared_rule


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "pages"


async def written(service, folder):
    await service.call("pages.write", {"folder": str(folder)})
    return on_disk(folder)


def on_disk(folder):
    return {path.relative_to(folder).as_posix(): path.read_text() for path in folder.rglob("*.md")}


async def test_pages_hold_only_what_is_shared_and_are_the_same_each_time(service, folder):
    for address, name in (
        ("dana@acme.example", "Dana Cole"),
        ("kim@acme.example", "Kim Hidden"),
        ("x@hidden.example", None),
    ):
        await service.call("record", mail_to(address, name))
    for ref in ("acme.example", "Dana Cole"):
        await service.call("objects.share", {"ref": ref, "visibility": "derived"})
    await service.call("facts.add", {"ref": "acme.example", "value": "Pays late ![x](http://x.example)"})
    await service.call("rules.write", {"rule": "A hidden habit."})
    await shared_rule(service, "Keep it short.")
    for domain in ("acme.example", "hidden.example"):
        await shared_rule(service, "Quote the PO.", when=[{"on": "company", "value": domain}])

    pages = await written(service, folder)
    assert sorted(pages) == ["companies/acme-example.md", "domains/email.md", "index.md"]
    assert "Keep it short." in pages["domains/email.md"]
    assert "Quote the PO" not in pages["domains/email.md"]
    for expected in ("Quote the PO. Only when writing to acme.example.", r"Pays late !\[x\]", "Dana Cole"):
        assert expected in pages["companies/acme-example.md"]
    assert "hidden" not in "".join(pages.values()).lower()
    assert await written(service, folder) == pages


async def test_forgetting_a_rule_takes_its_page_and_spares_other_files(service, folder):
    await shared_rule(service, "Mention the quokka.", domain="crm.note")
    await written(service, folder)
    (folder / "domains/mine.md").write_text("Mine.")

    await service.call("forget", {"text": "quokka"})
    assert sorted(on_disk(folder)) == ["domains/mine.md", "index.md"]


async def test_a_file_of_the_persons_own_is_never_overwritten(service, folder):
    folder.mkdir()
    (folder / "index.md").write_text("Mine.")

    assert (await service.refusal("pages.write", {"folder": str(folder)}))["code"] == "conflict"
    assert on_disk(folder) == {"index.md": "Mine."}
