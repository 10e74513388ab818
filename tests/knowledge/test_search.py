import pytest

from athena.knowledge.words import tokens_of
from tests.support.events import corrections
from tests.support.knowledge import add_source, erase, mail_to


async def note(service, text):
    return await service.call("record", mail_to("kim@gmail.com", text=text))


async def notes(service, texts):
    await service.call("events.import", {"events": [mail_to("kim@gmail.com", text=text) for text in texts]})


async def snippets(service, query, audience="owner", **more):
    return [hit["snippet"] for hit in (await service.call("search", {"query": query, **more}, audience))["items"]]


async def test_every_lane_is_searched_and_every_hit_opens(service):
    await service.learn(corrections(6))
    await add_source(service, "First line.\n\nWe say cheers in Leeds.")
    await service.call("objects.upsert", {"items": [{"kind": "org", "name": "Cheers Ltd"}]})

    hits = await service.items("search", {"query": "cheers"})
    assert {hit["lane"] for hit in hits} == {"instance", "hypothesis", "source", "object"}
    for hit in hits:
        assert hit["ref"].split("#")[0].endswith((await service.call("open", {"ref": hit["ref"]}))["id"])
    (passage,) = await service.items("search", {"query": "cheers", "lane": "source"})
    assert passage["ref"].endswith("#L3-3")


@pytest.mark.parametrize(
    ("text", "query"),
    [
        ("Two invoices were refunded.", "refunding an invoice"),
        ("Our policies changed.", "policy change"),
        ("Café Müller", "cafe MULLER"),
        ("Cafe\u0301", "café"),
        ("Die Straße", "STRASSE"),
        ("来週までに御見積書をお送りします。", "見積"),
        ("来週までに御見積書をお送りします。", "見積書はいつ届きますか"),
        ("新しいプロジェクト管理ツールです", "ﾌﾟﾛｼﾞｪｸﾄ"),
        ("猫舌です", "猫"),
        ("Счёт отправлен", "счёт"),
        ("See INV-2024-0042.", "inv-2024-0042"),
        ("To be or not to be", "to be"),
        ("The zebra crossed.", 'zebra" OR NEAR(a* ^b: -c) {d} AND NOT (\x00'),
        ("The zebra crossed.", " ".join(f"w{n}" for n in range(1500)) + " zebra"),
    ],
    ids=lambda value: ascii(value[:24]),
)
async def test_a_record_is_found_by_its_words(service, text, query):
    await notes(service, [text, "Something else, numbered 2024."])
    assert len(await snippets(service, query, lane="instance")) == 1


@pytest.mark.parametrize("query", ["", "   ", '"', "*", "()", "😀", "\ud800"])
async def test_a_query_without_words_finds_nothing(service, query):
    await note(service, "Hello.")
    assert await snippets(service, query) == []


async def test_an_old_record_comes_first_by_its_rare_word_or_its_mix_of_common_ones(service):
    await notes(service, ["The quokka invoice.", "An invoice for the meeting."])
    await notes(service, [f"{word} number {n}." for n in range(220) for word in ("Invoice", "Meeting")])

    assert "quokka" in (await snippets(service, "invoice meeting number quokka"))[0]
    assert (await snippets(service, "invoice meeting"))[0].startswith("An invoice for the meeting.")
    everything = await service.items("search", {"query": "invoice", "limit": 70})
    assert len(everything) == len({hit["ref"] for hit in everything}) == 222


async def test_a_snippet_shows_the_word_even_past_the_part_kept_inline(service):
    await note(service, "Filler words here. " * 4_000 + "A quokka appears. " + "More filler. " * 50)
    (snippet,) = await snippets(service, "quokka")
    assert "A quokka appears." in snippet
    assert len(snippet) < 210


@pytest.mark.parametrize(("word", "query"), [("Müller’s", "muller"), ("prices", "pricing"), ("御見積書", "見積")])
async def test_a_snippet_is_taken_from_where_the_word_is(service, word, query):
    await note(service, "A priceless caprice, İ ß. " * 30 + f"Here: {word}. " + "More filler. " * 30)
    assert f"Here: {word}." in (await snippets(service, query))[0]


async def test_a_rebuild_makes_every_index_again(service):
    await service.call("record", mail_to("kim@gmail.com", "Kim Quokka"))
    await service.call("objects.upsert", {"items": [{"name": "Lee", "properties": {"pet": "quokka"}}]})
    await add_source(service, "A quokka.")
    before = await service.items("search", {"query": "quokka"})
    for index in ("instance", "passage", "alias", "fact"):
        service.store.execute(f"DELETE FROM {index}_words")

    await service.call("rebuild")
    assert (await service.items("search", {"query": "quokka"}), len(before)) == (before, 4)


async def test_erasure_leaves_no_token_in_the_index(service):
    await notes(service, [f"Other mail {n}" for n in range(30)])
    receipt = await note(service, "quokka")
    (token,) = tokens_of("quokka")
    assert service.store.value("SELECT count(*) FROM instance_words_content WHERE instr(c0, ?)", (token,)) == 1

    erase(service, receipt)
    assert await snippets(service, "quokka") == []
    blocks = service.store.column("SELECT block FROM instance_words_data")
    assert not any(token[3:].encode() in block for block in blocks)


async def test_private_records_change_nothing_that_an_agent_sees(service):
    for number in range(30):
        await add_source(service, f"Refund {'policy' if number % 3 else 'window'} number {number}.", shared=True)
    query = {"query": "refund policy window", "limit": 7}
    before = await service.call("search", query, "agent"), await service.items("search", query, "agent")

    await notes(service, ["The refund window."] * 5)
    await add_source(service, "\n\n".join(f"Secret window {n}" for n in range(250)))
    await service.call("objects.upsert", {"items": [{"kind": "org", "name": "Window Refund Ltd"}]})
    await service.call("rules.write", {"rule": "Never mention the refund window."})

    assert (await service.call("search", query, "agent"), await service.items("search", query, "agent")) == before
    assert len(before[1]) == 30
    assert await snippets(service, "refund", "agent", lane="instance") == []
