"""One writer at a time to a content folder, so that no change is made to a file that is about to be replaced."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nova_tui.core.errors import Refusal
from nova_tui.storage.decoding import cause
from nova_tui.storage.saves.lock import try_lock

LOCK_FILE = ".nova-tui.lock"
_PATIENCE_SECONDS = 20.0
_RETRY_SECONDS = 0.01

#: The lock files that each thread holds, since one write may be part of a larger one.
_held: set[tuple[int, Path]] = set()


@contextmanager
def locked(folder: Path | None) -> Iterator[None]:
    """Holds the folder's lock, waiting for it if need be. The lock dies with its process; its file goes on release."""
    if folder is None or _is_read_only(folder):
        yield
        return
    path = Path(os.path.realpath(folder), LOCK_FILE)
    holder = (threading.get_ident(), path)
    if holder in _held:
        yield
        return
    descriptor = _wait_for(path)
    _held.add(holder)
    try:
        yield
    finally:
        _held.remove(holder)
        _release(path, descriptor)


def _is_read_only(folder: Path) -> bool:
    """Whether the folder cannot be written, and so needs no lock. A file outside it may still be written by path."""
    return os.path.isdir(folder) and not os.access(folder, os.W_OK)


def _wait_for(path: Path) -> int:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        while (descriptor := _take(path)) is None:
            if time.monotonic() > deadline:
                raise Refusal(f"another nova-tui is still writing in {path.parent}; try again")
            time.sleep(_RETRY_SECONDS)
    except (OSError, ValueError) as error:
        raise Refusal(f"cannot write in {path.parent}: {cause(error)}") from None
    return descriptor


def _take(path: Path) -> int | None:
    try:
        descriptor = os.open(path, os.O_RDWR | os.O_CREAT, 0o666)
    except PermissionError:
        # Windows denies access to a lock file that the last holder is just deleting.
        if sys.platform == "win32":
            return None
        raise
    taken = False
    try:
        with suppress(BlockingIOError, PermissionError, FileNotFoundError):
            try_lock(descriptor)
            # The last holder may have deleted the file after it was opened here, and then it locks nobody out.
            taken = sys.platform == "win32" or os.path.samestat(os.fstat(descriptor), path.stat())
    finally:
        if not taken:
            os.close(descriptor)
    return descriptor if taken else None


def _release(path: Path, descriptor: int) -> None:
    """Closes and deletes the lock file. Windows deletes only a closed file; elsewhere it must go while still locked."""
    if sys.platform == "win32":
        os.close(descriptor)
    with suppress(OSError):
        path.unlink()
    if sys.platform != "win32":
        os.close(descriptor)
