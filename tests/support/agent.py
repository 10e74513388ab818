"""An agent that uses `athena mcp` through the SDK's own client, for tests that are not async."""

import contextlib

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters


class Agent:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client
        self.heard = []

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def call(self, tool, **arguments):
        result = self._ask(tool, arguments)
        assert not result.is_error, result.content[0].text
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self._ask(tool, arguments)
        assert result.is_error, result.structured_content
        return result.content[0].text

    def _ask(self, tool, arguments):
        result = self._portal.call(self._client.call_tool, tool, arguments)
        self.heard.append(result.model_dump_json())
        return result


@contextlib.contextmanager
def agent_of(workspace, entry=None, **options):
    """`entry` is a server's entry in a client's configuration."""
    server = StdioServerParameters(
        **(entry or {"command": str(workspace.athena), "args": ["mcp"], "env": workspace.env})
    )
    with start_blocking_portal() as portal, portal.wrap_async_context_manager(Client(server, **options)) as client:
        yield Agent(portal, client)
