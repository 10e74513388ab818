"""How agents reach Athena: the MCP server, its place in their configuration, and the prompt hook."""
