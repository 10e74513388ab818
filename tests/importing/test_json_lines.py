import json

import pytest

from tests.support.events import corrections

EVENTS = corrections(2)
LINES = "".join(json.dumps(event) + "\n" for event in EVENTS)


@pytest.mark.parametrize(
    "content",
    [
        LINES,
        LINES.encode("utf-16"),
        "\ufeff" + LINES.replace("\n", "\r\n\r\n"),
        "// exported today\n" + LINES.rstrip(),
        json.dumps(EVENTS),
        json.dumps(EVENTS, indent=2),
        "".join(json.dumps(event, indent=2) for event in EVENTS),
    ],
    ids=["plain", "UTF-16", "blank lines", "a comment", "an array", "an indented array", "indented objects"],
)
def test_events_are_read_however_the_json_is_laid_out(read, content):
    assert read(content) == (EVENTS, {})


def test_each_bad_line_is_skipped_with_its_cause(read):
    bad = ['{"eventId": ', "[1]", '{"eventId": NaN}', '{"eventId": 1e999}', "[" * 100_000, '{"other": 1}']
    events, skipped = read(LINES + "\n".join(bad) + "\n" + LINES)
    assert events == EVENTS * 2
    causes = ["not valid JSON", "not a JSON object", "NaN", "1e999", "too deeply", "neither an event"]
    assert list(skipped) == [3, 4, 5, 6, 7, 8]
    assert all(cause in skipped[line] for line, cause in enumerate(causes, 3))


def test_a_line_separator_inside_a_text_does_not_end_the_line(read):
    (event,), _ = read('{"before": "a\u2028b\x85c", "after": "d"}\n')
    assert event["before"]["content"] == "a\u2028b\x85c"


def test_a_pair_may_hold_text_or_fields(read):
    pairs = [
        {"Before": "Best regards", "After": "Cheers", "to": ["zoe@client.example"], "reply": True},
        {"before": {"amount": 1234}, "after": {"amount": "1200"}, "situation": {"domain": "crm.deal_update"}},
        {"before": {"content": "a", "fields": {"subject": "s"}}, "after": {"content": "b", "subject": "t"}},
    ]
    (text, record, mail), _ = read("\n".join(map(json.dumps, pairs)))
    assert (text["situation"]["to"], text["situation"]["facets"]) == (
        [{"address": "zoe@client.example"}],
        {"reply": "true"},
    )
    assert (record["situation"]["domain"], record["before"]["fields"]) == ("crm.deal_update", {"amount": "1234"})
    assert (mail["before"]["fields"], mail["after"]["fields"]) == ({"subject": "s"}, {"subject": "t"})
