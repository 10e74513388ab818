"""File locks that the system releases when their holder dies, however it dies."""

import os
import sys

if sys.platform == "win32":
    import msvcrt

    # Windows locks also bar reading, so lock a byte beyond the process id.
    _LOCKED_BYTE = 64

    def _lock(fd: int, shared: bool = False) -> bool:
        os.lseek(fd, _LOCKED_BYTE, os.SEEK_SET)
        try:
            msvcrt.locking(fd, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        os.lseek(fd, 0, os.SEEK_SET)
        return True

else:
    import fcntl

    def _lock(fd: int, shared: bool = False) -> bool:
        try:
            fcntl.flock(fd, (fcntl.LOCK_SH if shared else fcntl.LOCK_EX) | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True


def try_lock(path: str) -> int | None:
    """Return a descriptor that holds the lock until it is closed, or None if the lock is taken."""
    fd = os.open(path, os.O_RDWR | os.O_CREAT, 0o600)
    if not _lock(fd):
        os.close(fd)
        return None
    try:
        os.write(fd, b"%-20d" % os.getpid())
    except OSError:
        # On a full disk the lock still works; only its holder goes unnamed.
        os.ftruncate(fd, 0)
    return fd


def is_locked(path: str) -> bool:
    """Whether some process holds the lock. Nothing is created or written."""
    try:
        with open(path, "rb", buffering=0) as file:
            return not _lock(file.fileno(), shared=True)
    except OSError:
        return False


def last_holder(path: str) -> int | None:
    """The id of the process that holds the lock, or that held it last."""
    try:
        with open(path, "rb") as file:
            return int(file.read(20))
    except (OSError, ValueError):
        return None
