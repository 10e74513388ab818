"""“Make it mine”. A page has no part in it, so none can cause a transfer."""

from __future__ import annotations

import asyncio
from typing import TYPE_CHECKING, Any

from pydantic import Field, model_validator

from athena.briefs.served import served_brief
from athena.model.base import Identifier, Line, Nothing, Record
from athena.model.briefs import Corrections
from athena.model.endpoint import Endpoint, Prompt
from athena.model.errors import AthenaError
from athena.model.evidence import Artifact, Situation
from athena.model.paging import Page
from athena.rules.book import rule_book
from athena.service.table import OWNER, Call, operation
from athena.store import briefs, model_runs, rewrite_offers
from athena.store.connection import Store

if TYPE_CHECKING:
    from athena.llm.rewriting import Rewrite

_BROWSER = "Chrome's built-in model"
_under_way: dict[str, asyncio.Task[Corrections]] = {}


class RewriteName(Record):
    brief_id: Identifier


class RewriteQuery(RewriteName):
    draft: Artifact
    situation: Situation | None = None
    instruction: Line = ""
    incoming: str = Field(default="", repr=False)
    """Taken from `situation.incoming`, which a situation does not keep."""

    @model_validator(mode="before")
    @classmethod
    def _keep_incoming(cls, given: Any) -> Any:
        situation = given.get("situation") if isinstance(given, dict) else None
        incoming = situation.get("incoming") if isinstance(situation, dict) else None
        return given | {"incoming": incoming} if incoming else given


class BrowserQuery(RewriteQuery):
    context_tokens: int = Field(default=4_096, ge=1_024, le=1_000_000)


class BrowserReply(BrowserQuery):
    reply: str


class Sample(Record):
    draft: Artifact
    situation: Situation


class KeptShare(Record):
    source: str
    offered: int
    kept: int


def _rewrite(call: Call, params: RewriteQuery, where: Endpoint | BrowserQuery) -> Rewrite:
    from athena.llm.rewriting import Rewrite

    served = served_brief(call.reader(), params.brief_id, unsaved_too=True)
    if not params.draft.content.strip():
        raise AthenaError("bad_request", "The draft is empty, so there is nothing to rewrite.")
    situation = params.situation or briefs.situation_of(call.store, served)
    is_remote = isinstance(where, Endpoint) and where.is_remote
    asked = params.draft, params.incoming, params.instruction
    return Rewrite(call.store, situation, *asked, where.context_tokens, is_remote, call.now)


def _note_offer(store: Store, brief_id: str, source: str, corrections: Corrections, now: float) -> Corrections:
    from athena.llm.rewriting import offered_kinds

    with store.transaction(durable=False):
        rewrite_offers.add(store, brief_id, source, offered_kinds(corrections), now)
    return corrections


@operation("rewrite", OWNER, "notes")
async def rewrite(call: Call, params: RewriteQuery) -> Corrections:
    """Has the model that is set up rewrite a draft as the person would, and gives its changes as fixes."""
    from athena.llm.asking import Asker, Rewritten

    asker = await Asker.of(call.store, call.runtime.home)
    asked = _rewrite(call, params, asker.endpoint)
    cancel(call, params)
    asking = asyncio.create_task(asker.ask(asked.prompt, Rewritten.model_json_schema(), asked.corrections))
    _under_way[params.brief_id] = asking
    try:
        await asyncio.wait([asking])
    finally:
        asking.cancel()
        if _under_way.get(params.brief_id) is asking:
            del _under_way[params.brief_id]
    if asking.cancelled():
        raise AthenaError("conflict", "The rewrite was cancelled.")
    return _note_offer(call.store, params.brief_id, asker.endpoint.model, asking.result(), call.now)


@operation("rewrite.cancel", OWNER, "reads")
def cancel(call: Call, params: RewriteName) -> Nothing:
    """Stops waiting for the model, if it is at work on this brief's draft."""
    if asking := _under_way.get(params.brief_id):
        asking.cancel()
    return Nothing()


@operation("rewrite.prompt", OWNER, "reads")
def prompt(call: Call, params: BrowserQuery) -> Prompt:
    """What to ask the browser's own model for a rewrite. It sends nothing."""
    return _rewrite(call, params, params).prompt


@operation("rewrite.preview", OWNER, "reads")
def preview(call: Call, params: Sample) -> Prompt:
    """What `rewrite` would send for a draft to the model that is set up. It sends nothing."""
    from athena.llm.rewriting import Rewrite

    endpoint = model_runs.require_endpoint(call.store)
    asked = params.situation, params.draft, "", ""
    return Rewrite(call.store, *asked, endpoint.context_tokens, endpoint.is_remote, call.now).prompt


@operation("rewrite.finish", OWNER, "notes")
async def finish(call: Call, params: BrowserReply) -> Corrections:
    """Turns the reply of the browser's own model, JSON with a `text`, into fixes as `rewrite` does."""
    from athena.llm.providers import UnusableReplyError

    try:
        corrections = _rewrite(call, params, params).corrections(params.reply)
    except (ValueError, UnusableReplyError):
        raise AthenaError("unavailable", "The model's reply was not a rewrite of this draft. Try again.") from None
    return _note_offer(call.store, params.brief_id, _BROWSER, corrections, call.now)


@operation("rewrite.kept", OWNER, "reads")
def kept(call: Call, params: Nothing) -> Page[KeptShare]:
    """For the rules, and for each model in the last 90 days, how much of what was offered stayed in the sent mail."""
    found = {rule.stored.key: rule.finding for rule in rule_book(call.store).all() if rule.finding}.values()
    by_rules = "Your rules", sum(each.fires for each in found), sum(each.upheld for each in found)
    shares = [by_rules, *rewrite_offers.by_source(call.store)]
    return Page(items=[KeptShare(source=name, offered=offered, kept=kept) for name, offered, kept in shares if offered])
