"""Whether a source has changed since it was added."""

from __future__ import annotations

import hashlib
import stat
from functools import lru_cache
from pathlib import Path

from athena.model.knowledge import LARGEST_SOURCE_FILE
from athena.store.sources import AddedSource


def is_stale(source: AddedSource) -> bool:
    """It was replaced, or its file differs or is gone. A file that the service may not read counts as unchanged."""
    if source.replaced or source.file_path is None:
        return bool(source.replaced)
    try:
        found = Path(source.file_path).stat()
        if not stat.S_ISREG(found.st_mode) or found.st_size > LARGEST_SOURCE_FILE:
            return True
        return _hash_of(source.file_path, (found.st_size, found.st_mtime_ns, found.st_ctime_ns)) != source.file_hash
    except (FileNotFoundError, NotADirectoryError):
        return True
    except (OSError, ValueError):
        return False


@lru_cache(maxsize=4_096)
def _hash_of(path: str, _version: tuple[int, ...]) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
