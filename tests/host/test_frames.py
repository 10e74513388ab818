"""The frame reader and the relay, fed with streams of bytes. A stand-in echoes what would reach the service."""

import io
import json
import sys
import threading
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from athena_host.errors import ServiceError
from athena_host.frames import FrameReader, frame
from athena_host.limits import MAX_DEPTH, MAX_REPLY_BYTES, MAX_REQUEST_BYTES
from athena_host.relay import MAX_IN_FLIGHT, Relay
from tests.support.workspace import wait_until

LAST = frame(b'{"id":"last","op":"echo"}')
fuzz = settings(deadline=None, max_examples=200)


class Echo:
    def send(self, op, body, audience):
        return b'{"ok":true,"result":{"audience":"%s","params":%s}}' % (audience.encode(), body)


class Trickle(io.RawIOBase):
    """Gives its bytes a few at a time, as a pipe may."""

    def __init__(self, data, size):
        self._data, self._size = io.BytesIO(data), size

    def readable(self):
        return True

    def readinto(self, buffer):
        return self._data.readinto(memoryview(buffer)[: self._size])


def replies_to(data, service=None):
    sink = io.BytesIO()
    Relay(io.BytesIO(data), sink, service or Echo()).serve()
    sink.seek(0)
    bodies = list(iter(FrameReader(sink).read, None))
    assert b"".join(map(frame, bodies)) == sink.getvalue(), "something other than frames was written"
    assert all(len(body) <= MAX_REPLY_BYTES for body in bodies)
    return [json.loads(body.decode(), parse_constant=pytest.fail) for body in bodies]


def reply_to(body, service=None):
    """The reply to one frame, after which the host must still answer another."""
    replies = replies_to(frame(body) + LAST, service)
    (reply,) = [reply for reply in replies if reply["id"] != "last"]
    assert len(replies) == 2
    return reply


def nested(levels):
    return b'{"id":1,"op":"echo","params":' + b'{"a":' * (levels - 1) + b"0" + b"}" * levels


@fuzz
@given(st.lists(st.binary(max_size=300), max_size=8), st.integers(1, 9))
def test_frames_are_read_whole_however_the_pipe_splits_them(bodies, size):
    reader = FrameReader(io.BufferedReader(Trickle(b"".join(map(frame, bodies)), size)))
    assert list(iter(reader.read, None)) == bodies


@pytest.mark.parametrize("cut", range(1, len(LAST)))
def test_a_frame_that_is_cut_short_is_never_acted_on(cut):
    assert [reply["id"] for reply in replies_to(LAST + LAST[:cut])] == ["last"]


@fuzz
@given(st.binary(max_size=200))
def test_any_stream_of_bytes_gets_only_refusals(data):
    assert all(reply["error"]["code"] in ("bad_request", "too_large") for reply in replies_to(data))


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=10),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=8,
)
requests = st.fixed_dictionaries(
    {},
    optional={
        "id": json_values.filter(lambda value: value != "last"),
        "op": st.just("echo") | json_values,
        "params": st.dictionaries(st.text(max_size=3), json_values, max_size=3) | json_values,
        "audience": st.just("page") | json_values,
    },
)


@fuzz
@given(requests, st.integers(0, 400), st.binary(max_size=2))
def test_any_request_however_mangled_gets_one_reply_and_the_host_lives_on(request, offset, noise):
    body = json.dumps(request).encode()
    reply = reply_to(body[:offset] + noise + body[offset:])
    assert reply["ok"] or reply["error"]["code"] == "bad_request"


@pytest.mark.parametrize(
    ("body", "request_id"),
    [
        (b"", None),
        (b"\xff\xfe{}", None),
        (b"[1]", None),
        (b'{"id":1,"op":"echo"', None),
        (b'{"id":{},"op":"echo"}', None),
        (b'{"id":NaN,"op":"echo"}', None),
        (b'{"id":"' + b"x" * 2_000_000 + b'","op":"echo"}', None),
        (b'{"id":' + b"9" * 100_000 + b',"op":"echo"}', None),
        (b'{"id":1}', 1),
        (b'{"id":1,"op":7}', 1),
        (b'{"id":1,"op":"echo","params":[]}', 1),
        (b'{"id":1,"op":"echo","params":{"a":1e999}}', 1),
        (b'{"id":1,"op":"echo","audience":"agent"}', 1),
        (b'{"id":1,"op":"echo","audience":null}', 1),
        (b'{"id":1,"op":"echo","audience":"page\\r\\nAthena-Audience: owner"}', 1),
    ],
    ids=lambda value: repr(value)[:50],
)
def test_a_bad_request_is_refused_with_its_id_if_that_can_be_read(body, request_id):
    reply = reply_to(body)
    assert (reply["id"], reply["ok"], reply["error"]["code"]) == (request_id, False, "bad_request")


def test_the_caller_is_the_owner_unless_it_says_page():
    assert reply_to(b'{"id":1,"op":"echo"}')["result"]["audience"] == "owner"
    assert reply_to(b'{"id":1,"op":"echo","audience":"page"}')["result"]["audience"] == "page"


def test_nesting_is_accepted_up_to_the_limit_and_no_further():
    assert reply_to(nested(MAX_DEPTH + 1))["ok"]
    for levels in (MAX_DEPTH + 2, 500_000):
        error = reply_to(nested(levels))["error"]
        assert (error["code"], str(MAX_DEPTH) in error["message"]) == ("too_large", True)


def test_lone_surrogates_become_the_replacement_character_and_pairs_survive():
    reply = reply_to(rb'{"id":"\udc00","op":"echo","params":{"\ud800":"a\ud83d \ud83d\ude00\u0000"}}')
    assert (reply["id"], reply["result"]["params"]) == ("\ufffd", {"\ufffd": "a\ufffd \U0001f600\x00"})


def test_a_request_of_exactly_the_limit_is_accepted():
    assert reply_to(b'{"id":1,"op":"echo"}'.ljust(MAX_REQUEST_BYTES))["ok"]


def test_an_oversize_frame_is_skipped_without_being_held_in_memory():
    data = frame(bytes(MAX_REQUEST_BYTES + 1)) + LAST
    tracemalloc.start()
    refusal, last = replies_to(data)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (refusal["id"], refusal["error"]["code"], last["ok"]) == (None, "too_large", True)
    assert peak < MAX_REQUEST_BYTES / 8


def test_an_oversize_frame_is_refused_before_its_body_arrives():
    with pytest.raises(ServiceError, match="at most 8,388,608 bytes"):
        FrameReader(io.BytesIO((2**32 - 1).to_bytes(4, sys.byteorder))).read()


@pytest.mark.parametrize(("excess", "ok"), [(0, True), (1, False)])
def test_a_reply_over_chromes_limit_becomes_an_error(excess, ok):
    empty = len(json.dumps(reply_to(b'{"id":1,"op":"echo","params":{"a":""}}'), separators=(",", ":")))
    reply = reply_to(b'{"id":1,"op":"echo","params":{"a":"%s"}}' % (b"x" * (MAX_REPLY_BYTES - empty + excess)))
    assert (reply["id"], reply["ok"]) == (1, ok)
    assert ok or reply["error"]["code"] == "too_large"


def test_an_unforeseen_failure_is_answered_without_quoting_the_request():
    class Broken:
        def send(self, op, body, audience):
            raise KeyError(body)

    reply = reply_to(b'{"id":1,"op":"echo","params":{"a":"confidential"}}', Broken())
    assert reply["error"] == {"code": "unavailable", "message": "The host failed with KeyError."}


def test_a_slow_request_does_not_hold_up_a_later_one():
    later_arrived = threading.Event()

    class Slow(Echo):
        def send(self, op, body, audience):
            assert later_arrived.wait(30) if op == "slow" else not later_arrived.set()
            return super().send(op, body, audience)

    assert reply_to(b'{"id":1,"op":"slow"}', Slow())["ok"]


def test_a_flood_is_all_answered_by_a_bounded_number_of_threads():
    waiting, most, release = [], [], threading.Event()

    class Counting(Echo):
        def send(self, op, body, audience):
            waiting.append(body)
            most.append(len(waiting))
            release.wait(30)
            waiting.pop()
            return super().send(op, body, audience)

    threading.Thread(target=lambda: wait_until(lambda: len(waiting) >= MAX_IN_FLIGHT) and release.set()).start()
    replies = replies_to(b"".join(frame(b'{"id":%d,"op":"echo"}' % number) for number in range(300)), Counting())
    assert sorted(reply["id"] for reply in replies) == list(range(300))
    assert max(most) == MAX_IN_FLIGHT


def test_reading_pauses_while_too_many_bytes_wait_for_an_answer(monkeypatch):
    monkeypatch.setattr("athena_host.relay._MAX_UNANSWERED_BYTES", 1)
    source, read_when_sent = io.BytesIO(LAST * 50), []

    class Watching(Echo):
        def send(self, op, body, audience):
            read_when_sent.append(source.tell() // len(LAST))
            return super().send(op, body, audience)

    Relay(source, io.BytesIO(), Watching()).serve()
    assert len(read_when_sent) == 50
    assert all(read <= number + 2 for number, read in enumerate(read_when_sent))
