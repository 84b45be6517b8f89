"""What each operating system needs for a write to reach the disk, and how to tell that a file has changed."""

import os
import sys
import time
from contextlib import suppress
from pathlib import Path

#: Seconds to wait before each new try at a file that another program has open; a little over a second in all.
_RETRY_PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.5)

Stamp = tuple[int, ...]


def stamp_of(path: Path) -> Stamp:
    """It differs once the file has changed, and is empty while there is none."""
    try:
        status = os.stat(path)
    except (OSError, ValueError):
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def sync_file(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # A Mac's fsync stops at the drive's cache. Network and FAT volumes refuse the full one.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """A new name is only safe once its folder is synced, which Windows and some file systems do not allow."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


def replace_file(source: Path, target: Path) -> None:
    """Windows refuses while a virus scanner or a sync tool has either file open, which is seldom for long."""
    for pause in _RETRY_PAUSES if sys.platform == "win32" else ():
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)
    sync_folder(target.parent)
