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
    """A value that differs once the file has changed. It is empty while there is no file."""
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
    """Syncs a folder, which makes a new file's name safe. Windows and some file systems do not allow this."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            sync_file(descriptor)
        finally:
            os.close(descriptor)


def replace_file(source: Path, target: Path) -> None:
    """Renames over the target.

    On Windows it retries, as a virus scanner or a sync tool may briefly hold either file.
    """
    for pause in _RETRY_PAUSES if sys.platform == "win32" else ():
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)
    sync_folder(target.parent)
