"""One writer to a save, by a lock on the open file that dies with its process.

The filelock package would add a seventh to the launch time, and locks a second file instead of the save.
"""

import os
import sys
from contextlib import suppress
from pathlib import Path

from nova_tui.core.errors import SaveError
from nova_tui.core.text import clean
from nova_tui.storage.decoding import cause

if sys.platform == "win32":
    import msvcrt

    def try_lock(descriptor: int) -> None:
        # Windows keeps readers out of a locked range, so lock a byte far past the end.
        os.lseek(descriptor, 2**31 - 2, os.SEEK_SET)
        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)

else:
    import fcntl

    def try_lock(descriptor: int) -> None:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)


def acquire(path: Path, descriptor: int) -> None:
    try:
        try_lock(descriptor)
    except (BlockingIOError, PermissionError):
        raise SaveError(
            f"{path} is already open in {_holder(path)}; close it there, or follow it with `nova-tui watch`"
        ) from None
    except OSError as error:
        raise SaveError(f"{path} cannot be locked ({cause(error)}); keep your saves on a local disk") from None
    with suppress(OSError):
        _holder_note(path).write_text(str(os.getpid()), encoding="ascii")


def release(path: Path) -> None:
    """Removes the note of who holds the lock. The lock itself is freed by closing the save."""
    with suppress(OSError):
        _holder_note(path).unlink()


def _holder(path: Path) -> str:
    try:
        return f"another nova-tui (process {clean(_holder_note(path).read_text(encoding='ascii'))[:20]})"
    except (OSError, ValueError):
        return "another nova-tui"


def _holder_note(path: Path) -> Path:
    path = path.resolve()
    return path.with_name(f".{path.name}.pid")
