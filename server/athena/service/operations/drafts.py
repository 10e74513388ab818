"""Taking back what was stored of a draft."""

from __future__ import annotations

from typing import Annotated

from pydantic import Field

from athena.briefs import open_drafts
from athena.forgetting.requests import Forgetting
from athena.model.base import Identifier, Record
from athena.model.refs import instance_ref
from athena.service.table import OWNER_AND_PAGE, Call, operation
from athena.store import briefs, instances


class Withdrawal(Record):
    draft_key: Identifier
    brief_ids: Annotated[list[Identifier], Field(max_length=100)] = []


class Withdrawn(Record):
    withdrawn: bool


@operation("draft.withdraw", OWNER_AND_PAGE, "changes")
async def withdraw(call: Call, params: Withdrawal) -> Withdrawn:
    """Forgets what a page recorded of a draft, as when its send is undone, and those briefs that nothing cites."""
    if recorded := instances.latest_from_page(call.store, params.draft_key):
        await call.runtime.scheduler.chores.eraser.forget(Forgetting(ref=instance_ref(recorded)), call.audience)
    with call.store.transaction():
        briefs.drop_uncited(call.store, params.brief_ids)
    for brief_id in params.brief_ids:
        open_drafts.take(call.store, brief_id)
    return Withdrawn(withdrawn=recorded is not None)
