"""Every operation, given spoilt parameters: no crash, no hang, and no `internal` error."""

import asyncio
import contextlib
import json
import os

import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

from athena.service.table import operations
from tests.support.calls import params_for
from tests.support.events import artifact, event, situation
from tests.support.world import MARKERS, copy_of

pytestmark = pytest.mark.usefixtures("quick_passphrases")

EXAMPLES = int(os.environ.get("ATHENA_FUZZ_EXAMPLES", "15"))
AWKWARD = "nul\0 \u202eright to left\u202c \x1b]0;title\x07\x1b[2J שלום 👩‍👩‍👧 e\u0301 '\"\\%_ {0} ${x}"

# These name places outside the test's folder, so they only ever get values that are no place at all.
PLACES = {"path", "folder", "url", "endpoint"}

_TIMES = ["1971-01-01T00:00:00+23:59", "2999-12-31T23:59:59-23:59", "0001-01-01T00:00:00Z", "2024-02-30", "0001-01-01"]
_WORDS = [
    "",
    " ",
    "\n",
    "\0",
    "\ud800",
    AWKWARD,
    "*",
    '"',
    "NEAR(a OR",
    "a@",
    "@",
    "İ",
    "ß" * 999,
    "a " * 1_000,
    "²",
    "-1",
]
_NUMBERS = [0, -1, 1, 2**31, 2**63, 10**30, 0.5, 1e308, "9" * 17, "9" * 5_000]
_REFS = ["athena://", "athena://review/x", "athena://source/src_0#L999999999", "athena://object/1"]


def values(world):
    refs = [ref for zone in MARKERS for ref in world.refs_in(zone)]
    known = [value for value in world.known.values() if isinstance(value, str)]
    leaves = st.one_of(
        st.sampled_from(_WORDS),
        st.sampled_from([*refs, *known, *_REFS]),
        st.sampled_from([*_TIMES, *_NUMBERS, None, True]),
        st.text(max_size=20),
    )
    return st.one_of(
        leaves,
        leaves,
        leaves,
        st.lists(leaves, max_size=3),
        st.dictionaries(st.sampled_from(_WORDS), leaves, max_size=2),
    )


def spots(value, path=()):
    """The path of every value within a value."""
    members = value.items() if isinstance(value, dict) else enumerate(value[:3]) if isinstance(value, list) else ()
    for key, member in members:
        yield (*path, key)
        yield from spots(member, (*path, key))


@st.composite
def spoilt(draw, op, params, value):
    params = json.loads(json.dumps(params))
    unused = [(field.alias,) for field in operations()[op].params.model_fields.values()]
    for _ in range(draw(st.integers(1, 2))):
        *parents, key = draw(st.sampled_from([*spots(params), *unused, ("unknown",)]))
        holder = params
        for parent in parents:
            holder = holder[parent]
        is_place = any(place in str(key).lower() for place in PLACES)
        holder[key] = draw(st.sampled_from(["", "\0", 7, []]) if is_place else value)
    return params


@pytest.fixture
def fuzzed(built_world, tmp_path, monkeypatch):
    """A world, and a function that runs a coroutine beside it. Hypothesis cannot drive an async test."""
    monkeypatch.chdir(tmp_path)
    loop, stack = asyncio.new_event_loop(), contextlib.AsyncExitStack()
    yield loop.run_until_complete(stack.enter_async_context(copy_of(built_world, tmp_path))), loop.run_until_complete
    loop.run_until_complete(stack.aclose())
    loop.close()


@pytest.mark.parametrize("op", [op for op, found in operations().items() if found.params.model_fields])
def test_spoilt_parameters_get_a_result_or_a_refusal(fuzzed, op):
    world, run = fuzzed
    service, valid = world.service, run(params_for(op, world))

    @settings(
        max_examples=EXAMPLES,
        deadline=None,
        database=None,
        derandomize=True,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(spoilt(op, valid, values(world)), st.sampled_from(operations()[op].audiences))
    def holds(params, audience):
        reply = run(asyncio.wait_for(service.post(op, json.dumps(params), audience), 60))
        assert reply["ok"] or reply["error"]["code"] != "internal", reply

    holds()
    # What was accepted must not break what reads it later.
    for reader in ("instances.list", "rules.list", "review.list", "overview", "export.saved", "brief", "search"):
        run(service.call(reader, run(params_for(reader, world))))
    assert run(service.call("store.check"))["ok"]


async def test_awkward_characters_stay_harmless_text(service):
    receipt = await service.call("record", event(AWKWARD, f"{AWKWARD} \ud83d", situation=situation(summary=AWKWARD)))
    await service.call("learning.wait")
    opened = await service.call("open", {"ref": f"athena://instance/{receipt['instanceId']}"})
    assert (opened["before"]["content"], opened["after"]["content"]) == (AWKWARD, f"{AWKWARD} \ufffd")
    assert await service.items("search", {"query": AWKWARD})
    assert (await service.call("forget", {"text": AWKWARD}))["instances"] == 1


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


def recipients(number):
    return situation(to=[{"address": f"person{each}@firm.example"} for each in range(number)])


@pytest.mark.parametrize(
    ("within", "beyond"),
    [
        pytest.param(lambda: {"raw": "x" * (8 * 2**20 - 1_000)}, lambda: {"raw": "x" * 8 * 2**20}, id="8 MiB"),
        pytest.param(lambda: {"raw": nested(30)}, lambda: {"raw": nested(33)}, id="32 levels"),
        pytest.param(
            lambda: {"situation": recipients(500)}, lambda: {"situation": recipients(501)}, id="500 recipients"
        ),
    ],
)
@pytest.mark.filterwarnings("ignore::ResourceWarning")
async def test_a_stated_limit_is_reached_and_then_refused(service, within, beyond):
    assert (await service.call("record", event("a", "b", **within())))["instanceId"]
    assert (await service.refusal("record", event("a", "b", **beyond())))["code"] == "too_large"


async def test_a_request_that_announces_too_much_is_refused_before_its_body_is_sent(service):
    reader, writer = await asyncio.open_connection(service.client.host, service.client.port)
    writer.write(b"POST /v1/record HTTP/1.1\r\nHost: a\r\nAthena-Audience: page\r\nContent-Length: 4000000000\r\n\r\n")
    assert b" 413 " in await reader.readline()
    writer.close()


@pytest.mark.filterwarnings("ignore::ResourceWarning")
async def test_a_megabyte_of_one_word_goes_through_every_stage(service):
    await service.learn_sign_off()
    text = "again " * 175_000
    (receipt,) = await service.learn([event(text, text.replace("again", "once", 1) + "more")])
    ref = f"athena://instance/{receipt['instanceId']}"
    await service.call("brief", {"task": "edit", "situation": situation(), "draft": artifact(text)}, "page")
    for op in ("open", "timeline.show", "twin.preview"):
        await service.call(op, {"ref": ref})
    assert await service.items("search", {"query": text})
    assert (await service.call("forget", {"text": "again more"}))["instances"] == 1
