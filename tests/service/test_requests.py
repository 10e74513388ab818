import json
import logging

import pytest

from athena.service.app import create_app
from athena.service.logs import _WithoutText
from tests.support.events import event, situation


@pytest.mark.parametrize(
    ("op", "body", "code", "cause"),
    [
        ("nonsense", "{}", "unknown_op", "nonsense"),
        ("record", "{", "bad_request", "JSON"),
        ("record", b'{"a": "\xff"}', "bad_request", "UTF-8"),
        ("record", "[]", "bad_request", "params"),
        ("record", '{"raw": NaN}', "bad_request", "JSON"),
        ("record", "{}", "bad_request", "eventId"),
        ("record", json.dumps(event("a", "b", emittedAt="2026-01-01T10:00")), "bad_request", "emittedAt"),
        ("record", json.dumps(event("a", "b", emittedAt="0001-01-01T00:00+10:00")), "bad_request", "year"),
        ("record", json.dumps(event("a", "b", situation=situation(to=[{"address": "a"}] * 501))), "too_large", "500"),
        ("record", "[" * 33 + "]" * 33, "too_large", "32 levels"),
        ("record", "[" * 100_000, "too_large", "32 levels"),
        ("instances.list", '{"cursor": "x"}', "bad_request", "cursor"),
        ("open", '{"ref": "file:///x"}', "bad_request", "athena://"),
        ("settings.set", '{"shareValidated": true}', "bad_request", "shareValidated"),
    ],
    ids=lambda value: str(value)[:20],
)
async def test_a_bad_request_is_refused_with_its_cause(service, op, body, code, cause):
    error = (await service.post(op, body))["error"]
    assert error["code"] == code
    assert cause in error["message"]


async def test_a_lone_surrogate_becomes_the_replacement_character(service):
    await service.call("record", event("a\ud800b 😀", "c"))
    (instance,) = await service.items("instances.list")
    assert instance["before"]["content"] == "a\ufffdb 😀"


async def test_a_loopback_port_needs_its_token(service, aiohttp_client):
    client = await aiohttp_client(create_app(service.runtime, token="secret"))
    for token, status in (("wrong", 403), ("secret", 200)):
        headers = {"Athena-Audience": "owner", "Authorization": f"Bearer {token}"}
        assert (await client.post("/v1/hello", headers=headers)).status == status


async def test_settings_change_only_what_is_given(service):
    await service.call("settings.set", {"probeCap": 2})
    settings = await service.call("settings.set", {"shareValidatedRules": True})
    assert (settings["probeCap"], settings["shareValidatedRules"]) == (2, True)
    assert await service.call("settings.get") == settings


@pytest.mark.parametrize("logger", ["athena", "some.library"])
def test_the_log_keeps_an_errors_type_but_not_its_text(logger):
    word = "zebra" + "finch"
    try:
        int(word)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    message = "record failed" if logger == "athena" else word
    line = _WithoutText().format(logging.LogRecord(logger, logging.ERROR, "", 1, message, None, failure))
    assert "ValueError" in line
    assert word not in line
