"""A short before and after for a check. The stock sentences are model-written, and hold nothing of the person's."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from rapidfuzz.distance import Prefix

from athena.checks.base import Check, Match
from athena.checks.draft import Draft
from athena.checks.kinds.rephrase import SET_PHRASES, Rephrased
from athena.checks.spots import SPOTS
from athena.checks.values import CONTENT, Contact, Context
from athena.meaning.kinds import kind_ids, sentence_kind
from athena.model.base import Record
from athena.text.patterns import SLOT
from athena.text.splice import Splice, capitalised

_PLAIN = "The quote is ready."
_SLOTS = {"name": "Alex", "company": "Acme", "date": "3 May", "number": "12", "any": "…"}
_STOCK = {
    "american_spelling": "We will organise the colour samples.",
    "british_spelling": "We will organize the color samples.",
    "british_words": "The parking lot is next to the elevator.",
    "lay_terms": "The edema around your patella is going down.",
    "benefit_clauses": "The new plan adds two seats, ensuring your team can grow.",
    "connectives": "Additionally, the quote is ready.",
    "digits": "The plan has three parts.",
    "number_words": "The plan has 3 parts.",
    "hedges": "I think the plan is perhaps too big for you.",
    "intensifiers": "The plan is really very simple.",
    "i_for_we": "We have sent the form.",
    "we_for_i": "I have sent the form.",
    "my_for_our": "Here is our plan.",
    "our_for_my": "Here is my plan.",
    "plain_words": "We will utilize the data prior to the launch.",
    "run_ups": "I just wanted to let you know that the quote is ready for you.",
    "wrapped_advice": "I would recommend booking a seat today.",
    "sales_adjectives": "Our robust platform runs on any phone.",
    "sales_adverbs": "It syncs seamlessly with your calendar.",
    "dashes": "The quote is ready — it covers both sites.",
    "serial_comma": "It covers the roof, the gate, and the yard. It omits the doors, the drive and the wall.",
    "exclamation": "It works! The quote is ready!",
    "emoji": "The quote is ready 🎉",
    "bold": "The quote is **ready**.",
    "bullets": "Two things:\n• The quote\n• The plan",
    "contractions": "We do not have it, but it's on the way.",
    "date_order": "It runs from March 14 to 2 April.",
    "reasoning_words": "However, the quote is ready.",
    "regrets": "Unfortunately, the quote is late.",
    "clock": "We open at 9:00 AM, and close at 17:30.",
    "thousands": "The plan costs $48,000, or $52K with support.",
    "whole_sums": "The part costs $40.00.",
    "tag": "The quote for $400 holds until 3pm on Friday.",
    "mask": "The money went to account 48213907.",
    "acronym": "The Service Level Agreement (SLA) is ready.",
    "labels": "Two points.\n\n- **Speed:** It loads in a second.\n- **Cost:** It is the same as before.",
    "headings": "The proof is ready.\n\nNext Steps\n- Check the colours\n- Sign the form",
    "brackets": "The proof (a test print of one page) is ready.",
    "steps": "First, open the quote. Next, sign it. Finally, send it back.",
}
_FRAMES = ("We can {} the data for you.", "The plan is {} ready for you.", "Our {} platform runs on any phone.")
_NEARBY = 300


class RuleExample(Record):
    before: str
    after: str | None
    """Null where the words are only pointed out."""


@lru_cache(maxsize=512)
def stock_example(check: Check) -> RuleExample | None:
    params: dict[str, Any] = {
        name: SLOT.sub(lambda slot: _SLOTS[slot[1].rstrip("0123456789")], value) if isinstance(value, str) else value
        for name, value in vars(check).items()
    }
    kind = params.get("kind") or params.get("what")
    if kind in kind_ids() and not params.get("keep"):
        line = sentence_kind(kind).sentences("examples")[0]
        after = f"{params.get('to', '')} {_PLAIN}".strip()
        return (
            RuleExample(before=line, after=None)
            if check.is_flag
            else RuleExample(before=f"{line} {_PLAIN}", after=after)
        )
    if kind in SPOTS:
        about = f"As for {params['about']}: " * bool(params["about"])
        return RuleExample(before=about + SPOTS[kind].example, after=None)
    if check.name == "clause":
        opened, closed = f"{capitalised(params['like'])}, the quote is ready.", f"Send the quote {params['like']}."
        return (
            RuleExample(before=opened, after=_PLAIN)
            if params["place"] == "start"
            else RuleExample(before=closed, after="Send the quote.")
        )
    if words := params.get("phrase") or params.get("term") or params.get("like"):
        words = " ".join(filter(None, [params.get("after"), words, params.get("before")]))
        new = " ".join(filter(None, [params.get("after"), params.get("to"), params.get("before")]))
        if check.name == "avoid":
            return RuleExample(before=f"… {words} …", after=_without(check, words))
        if check.is_flag:
            return RuleExample(before=f"… {words} …", after=None)
        is_whole = params.get("whole") or "like" in params
        before, after = (
            (f"{words.rstrip('.')}. {_PLAIN}", f"{new} {_PLAIN}") if is_whole else (f"… {words} …", f"… {new} …")
        )
        return RuleExample(before=before, after=" ".join(after.split()).replace("… …", "…"))
    return next((each for text in _stock_mails(check, params) for each in examples_in(check, _draft(text))), None)


def _without(check: Check, words: str) -> str | None:
    """What becomes of banned words inside a sentence, if they can be fixed there."""
    matches = (match for frame in _FRAMES for match in check.matches(_draft(frame.format(words))))
    fix = next((match.text for match in matches if match.text is not None and not match.whole_sentence), None)
    return None if fix is None else f"… {fix.strip()} …" if fix.strip() else "…"


def _stock_mails(check: Check, params: dict[str, Any]) -> Iterator[str]:
    body = _STOCK.get(params.get("family", check.name), _PLAIN)
    if isinstance(check, Rephrased):
        body = SET_PHRASES[check.phrases]["example"]
    if check.name == "limit":
        value = params["value"] // 2 if params["bound"] == "min" else params["value"] * 2 or 5
        unit = params["unit"]
        figure = f"{unit}{value}" if unit in ("$", "€", "£") else f"{value}{' ' * unit.isalpha()}{unit}"
        body = f"The {params['near'] or 'figure'} is {figure}."
    for opener, closing in (("Dear", "Best regards,"), ("Hello", "Thanks,")):
        other = params.get("replaces")
        opener, closing = (other or opener, closing) if check.name == "greeting" else (opener, other or closing)
        name = "Ms Alex Kim" if "{title}" in params.get("form", "") else "Alex"
        yield f"{opener} {name},\n\n{body}\n\n{closing}\nSam"


def _draft(text: str) -> Draft:
    draft = Draft({CONTENT: text}, Context("email", to=(Contact("alex@acme.example", "Alex Kim"),)))
    draft.language = ""  # So that a rule of any language shows what it does.
    return draft


def examples_in(check: Check, draft: Draft) -> Iterator[RuleExample]:
    """For each sentence or line of a draft that the check would change or flag."""
    raw, places = draft.value(check.field), dict[tuple[int, int], list[Match]]()
    for match in check.matches(draft):
        if match.text is not None or match.message or check.shows:
            places.setdefault(_around(draft, check, match), []).append(match)
    for (start, end), matches in places.items():
        after = raw[start:end]
        for splice in sorted((Splice(m.start, m.end, m.text) for m in matches if m.text is not None), reverse=True):
            after = after[: splice.start - start] + splice.text + after[splice.end - start :]
        before, after = raw[start:end].strip(), after.strip()
        skipped = max(Prefix.similarity(before, after) - _NEARBY // 2, 0) if before != after else 0
        yield RuleExample(before=_clipped(before, skipped), after=None if before == after else _clipped(after, skipped))


def _around(draft: Draft, check: Check, match: Match) -> tuple[int, int]:
    raw, text = draft.value(check.field), draft.text(check.field)
    if check.area == check.field and len(text):
        last = min(max(match.stop - 1, match.first), len(text) - 1)
        first, stop = text.sentence_around(min(match.first, last))[0], text.sentence_around(last)[1]
        return min(match.start, text.starts[first]), max(match.end, text.ends[stop - 1])
    end = raw.find("\n", match.end)
    return raw.rfind("\n", 0, match.start) + 1, len(raw) if end < 0 else end


def _clipped(text: str, skipped: int) -> str:
    return "…" * bool(skipped) + text[skipped : skipped + _NEARBY] + "…" * (len(text) > skipped + _NEARBY)
