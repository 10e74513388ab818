"""The one way out to a model: consent, the daily cap and the log, then a reply that fits its schema."""

from __future__ import annotations

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from athena.llm import providers, transport
from athena.llm.providers import UnusableReplyError
from athena.model.endpoint import Endpoint, Prompt
from athena.model.errors import AthenaError
from athena.model.refs import instance_ref
from athena.store import audit, model_runs
from athena.store.connection import Store
from athena.vault import model_key
from athena.vault.workspace import require_workspace
from athena_host.home import Home

# The second try has more room, in case the first was cut off.
_TOKENS_BY_TRY = (1_024, 4_096)

_Taken = TypeVar("_Taken")


class Reply(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=True)


class Rewritten(Reply):
    text: str


class FailedTwiceError(AthenaError):
    def __init__(self, cause: str, reply: str) -> None:
        super().__init__("unavailable", f"The model's reply could not be used. {cause}")
        self.cause, self.reply = cause, reply


@dataclass
class Asker:
    store: Store
    endpoint: Endpoint
    key: str | None
    requests: int = 0

    @classmethod
    async def of(cls, store: Store, home: Home) -> Asker:
        endpoint = model_runs.require_endpoint(store)
        return cls(store, endpoint, await asyncio.to_thread(model_key.read, home, require_workspace(home)))

    async def test(self) -> None:
        """Asks for one word, and sends no mail. Raises the cause if that fails."""
        task = 'Reply with JSON whose `text` is "ready".'
        prompt = Prompt(purpose="test", system=task, text="Are you ready?", instance_ids=[])
        await self.ask(prompt, Rewritten.model_json_schema(), Rewritten.model_validate_json)

    async def ask(self, prompt: Prompt, schema: dict[str, Any], take: Callable[[str], _Taken]) -> _Taken:
        """`take` reads the reply's text, and raises ValidationError or UnusableReplyError to have it asked again."""
        for tokens in _TOKENS_BY_TRY:
            request = providers.request_for(self.endpoint, self.key, prompt, schema, tokens)
            body = await transport.send(self.endpoint, request, lambda size: self._permit(prompt, size))
            self._require_evidence(prompt)
            try:
                return take(providers.text_of(self.endpoint, body))
            except ValidationError:
                cause = "It does not fit the schema."
            except UnusableReplyError as error:
                cause = str(error)
        raise FailedTwiceError(cause, body.decode(errors="replace"))

    def _permit(self, prompt: Prompt, size: int) -> None:
        """Every transfer passes here, and is in the log before it leaves."""
        store, endpoint, now = self.store, self.endpoint, time.time()
        if model_runs.endpoint(store) != endpoint:
            raise AthenaError("conflict", "The model's settings changed during the run.")
        if endpoint.is_remote and not endpoint.consented and prompt.purpose != "test":
            raise AthenaError(
                "forbidden",
                f"Nothing goes to {endpoint.host} before you agree to it, in Settings or with `athena model consent`.",
            )
        if len(model_runs.recent_transfers(store, now)) >= endpoint.daily_cap:
            cure = "Try again tomorrow, or set the model up again with a higher one."
            raise AthenaError("unavailable", f"The cap of {endpoint.daily_cap} requests a day is reached. {cure}")
        self._require_evidence(prompt)
        with store.transaction():
            model_runs.count_transfer(store, now)
            sent = {"purpose": prompt.purpose, "bytes": size, "refs": list(map(instance_ref, prompt.instance_ids))}
            audit.add(store, "model", "model.transfer", None, host=endpoint.host, scrubbed=endpoint.is_remote, **sent)
        self.requests += 1

    def _require_evidence(self, prompt: Prompt) -> None:
        if not model_runs.all_exist(self.store, prompt.instance_ids):
            raise AthenaError("conflict", "Some of the evidence was erased during the run.")
