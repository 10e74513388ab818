"""workspace.json: the little that is known of a workspace without its key."""

from __future__ import annotations

import os
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from athena.model.base import Record
from athena.model.errors import AthenaError
from athena_host.home import Home

KeyStorage = Literal["keyring", "file"]

_FILE = "workspace.json"


class Workspace(Record):
    id: str
    key_storage: KeyStorage
    session_bus: str | None = None
    public_key: str | None = None
    key_id: str | None = None


def read_workspace(home: Home) -> Workspace | None:
    try:
        return Workspace.model_validate_json(Path(home.file(_FILE)).read_bytes())
    except FileNotFoundError:
        if Path(home.store_path).exists():
            message = f"{home.file(_FILE)}, which names the key, is missing. Put it back, or use `athena restore`."
            raise AthenaError("locked", message) from None
        return None
    except (OSError, ValidationError) as error:
        raise AthenaError("unavailable", f"{home.file(_FILE)} is damaged or cannot be read.") from error


def write_workspace(home: Home, workspace: Workspace) -> None:
    write_private(home.file(_FILE), workspace.model_dump_json(indent=2))


def write_private(path: str, text: str) -> None:
    """Whole or not at all, durably, and readable by the owner alone."""
    partial = Path(f"{path}.partial")
    with os.fdopen(os.open(partial, os.O_CREAT | os.O_WRONLY | os.O_TRUNC, 0o600), "w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        os.fsync(file.fileno())
    partial.replace(path)
    if os.name == "posix":
        folder = os.open(partial.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
