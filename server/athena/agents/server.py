"""The MCP server. It calls the service as the `agent` audience, so what it may see is decided there."""

from __future__ import annotations

import asyncio
import json
from typing import Any

from mcp import MCPError, types
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server

from athena.agents.tools import INSTRUCTIONS, TOOLS
from athena_host import __version__
from athena_host.client import Client
from athena_host.errors import ServiceError
from athena_host.home import Home


def serve(home: Home) -> None:
    async def run(server: Server[Any]) -> None:
        async with stdio_server() as (reading, writing):
            await server.run(reading, writing, server.create_initialization_options())

    with Client(home, "agent") as client:
        asyncio.run(run(_server(client)))


def _server(client: Client) -> Server[Any]:
    async def list_tools(_context: Any, _params: Any) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_described(name) for name in TOOLS])

    async def call_tool(_context: Any, params: types.CallToolRequestParams) -> types.CallToolResult:
        if params.name not in TOOLS:
            raise MCPError(types.INVALID_PARAMS, f"There is no such tool. The tools are {', '.join(TOOLS)}.")
        tool = TOOLS[params.name]
        # The operation takes more than the tool offers, such as a time to answer as of.
        offered = {name: value for name, value in (params.arguments or {}).items() if name in tool.params.model_fields}
        try:
            result = await asyncio.to_thread(client.call, tool.op, offered)
        except ServiceError as error:
            return _refusal(error.code, error.message)
        except OSError as error:
            return _refusal("unavailable", f"Athena cannot be reached: {error.strerror or error}.")
        text = types.TextContent(text=json.dumps(result, ensure_ascii=False))
        return types.CallToolResult(content=[text], structured_content=result)

    return Server(
        "athena", version=__version__, instructions=INSTRUCTIONS, on_list_tools=list_tools, on_call_tool=call_tool
    )


def _described(name: str) -> types.Tool:
    tool = TOOLS[name]
    return types.Tool(
        name=name,
        title=tool.title,
        description=tool.description,
        input_schema=tool.input_schema(),
        output_schema=tool.output_schema(),
        annotations=types.ToolAnnotations(read_only_hint=tool.read_only, destructive_hint=False, open_world_hint=False),
    )


def _refusal(code: str, message: str) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=f"{code}: {message}")], is_error=True)
