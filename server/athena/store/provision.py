"""Gives a new home its key. Only `athena setup` does this, and only once."""

from __future__ import annotations

import os
import secrets
import time

from athena.model.base import new_id
from athena.store import keys
from athena.store.connection import KEY_BYTES
from athena.store.workspace import Workspace, read_workspace, write_workspace
from athena_host.home import Home
from athena_host.locking import try_lock


def provision(home: Home, use_keyring: bool = True) -> Workspace:
    home.ensure()
    # Two setups at once would each make a key.
    while (lock := try_lock(home.file("provision.lock"))) is None:
        time.sleep(0.05)
    try:
        return read_workspace(home) or _create(home, use_keyring)
    finally:
        os.close(lock)


def _create(home: Home, use_keyring: bool) -> Workspace:
    workspace_id, key = new_id("wsp"), secrets.token_bytes(KEY_BYTES)
    if use_keyring and keys.keep_in_keyring(workspace_id, key):
        workspace = Workspace(id=workspace_id, key_storage="keyring", session_bus=keys.session_bus())
    else:
        keys.keep_in_file(home, key)
        workspace = Workspace(id=workspace_id, key_storage="file")
    write_workspace(home, workspace)
    return workspace
