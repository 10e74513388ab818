"""Athena's service and commands. Its modules are internal: docs/protocol.md lists what is public."""

from athena_host import __version__

__all__ = ["__version__"]
