"""Where the store's key is kept: the OS keyring, or a private file when there is no keyring at all."""

from __future__ import annotations

import os
import queue
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from athena.model.errors import AthenaError
from athena.store.connection import KEY_BYTES
from athena.store.workspace import Workspace, write_private
from athena_host.home import Home

_SERVICE = "athena"
_KEY_FILE = "store.key"
_BUS = "DBUS_SESSION_BUS_ADDRESS"
_READ_PATIENCE = 4.0
_PROMPT_PATIENCE = 20.0

_Result = TypeVar("_Result")


def keep_in_keyring(workspace_id: str, key: bytes) -> bool:
    """False when this computer has no keyring."""

    def keep() -> bool:
        import keyring
        from keyring.errors import NoKeyringError

        try:
            keyring.set_password(_SERVICE, workspace_id, key.hex())
        except NoKeyringError:
            return False
        # The null backend discards what it is given.
        return keyring.get_password(_SERVICE, workspace_id) == key.hex()

    _find_session_bus(None)
    return _ask_keyring(keep, _PROMPT_PATIENCE)


def keep_in_file(home: Home, key: bytes) -> None:
    write_private(home.file(_KEY_FILE), key.hex())


def read_key(home: Home, workspace: Workspace) -> bytes:
    if workspace.key_storage == "file":
        place = f"The key file {home.file(_KEY_FILE)}"
        try:
            text: str | None = Path(home.file(_KEY_FILE)).read_text(encoding="ascii", errors="replace")
        except OSError as error:
            raise AthenaError("locked", f"{place} cannot be read: {error.strerror}. Put it back.") from error
    else:
        place = "The keyring's entry for Athena"
        _find_session_bus(workspace.session_bus)
        text = _ask_keyring(lambda: _get_password(workspace.id), _READ_PATIENCE)
    try:
        key = bytes.fromhex(text or "")
    except ValueError:
        key = b""
    if len(key) != KEY_BYTES:
        raise AthenaError("locked", f"{place} is missing or damaged. Put it back, or use `athena restore`.")
    return key


def session_bus() -> str | None:
    return os.environ.get(_BUS)


def _get_password(workspace_id: str) -> str | None:
    import keyring

    return keyring.get_password(_SERVICE, workspace_id)


def _find_session_bus(address_at_setup: str | None) -> None:
    """Browsers and MCP clients may start us without the address."""
    if sys.platform != "linux" or session_bus():
        return
    usual = Path(f"/run/user/{os.getuid()}/bus")
    if address := f"unix:path={usual}" if usual.exists() else address_at_setup:
        os.environ[_BUS] = address


def _ask_keyring(ask: Callable[[], _Result], patience: float) -> _Result:
    """A locked keyring may wait for ever on its prompt, so it is asked from a thread that can be left behind."""
    answers: queue.SimpleQueue[tuple[_Result] | None] = queue.SimpleQueue()

    def run() -> None:
        try:
            answers.put((ask(),))
        except Exception:
            answers.put(None)

    threading.Thread(target=run, daemon=True).start()
    try:
        answer = answers.get(timeout=patience)
    except queue.Empty:
        answer = None
    if answer is None:
        raise AthenaError("locked", "The keyring is locked or cannot be reached. Unlock it, then try again.")
    return answer[0]
