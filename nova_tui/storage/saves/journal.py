"""Appends lines to a save, as its only writer."""

import os
import sys
from collections.abc import Iterable
from contextlib import ExitStack, closing, suppress
from io import FileIO
from pathlib import Path

from nova_tui.core.errors import SaveError
from nova_tui.storage.decoding import cause
from nova_tui.storage.disk import sync_file, sync_folder
from nova_tui.storage.file_names import check_path, check_suffix
from nova_tui.storage.saves import lock
from nova_tui.storage.saves.save_file import SaveFile, refuse_special


class Journal:
    def __init__(self, path: Path) -> None:
        """Opens or creates the file and locks it. Nothing in it changes before the first `append`."""
        self.path = path
        self._created = not os.path.lexists(path)
        self._file = _open_locked(path)
        self._encoding, self._length, self._needs_newline = "utf-8", 0, False
        #: Whether the bytes after the last whole line are known to be a torn line, which we may cut off.
        self._torn = False

    def read(self) -> SaveFile:
        """The save so far. Appending goes on from its last whole line, in its encoding."""
        save = SaveFile(self.path)
        self._encoding, self._length, self._needs_newline = save.encoding, save.length, save.needs_newline
        if save.system is None:
            self._encoding, self._length, self._needs_newline = "utf-8", 0, False
        self._torn = save.torn or save.system is None
        return save

    def append(self, line: str, sync: bool = True) -> None:
        """Appends a line. Raises SaveError, with the file as it was, if the line did not reach the disk."""
        data = (("\n" if self._needs_newline else "") + line + "\n").encode(self._encoding)
        try:
            self._follow_name()
            self._cut_to_whole_lines()
            self._torn, written = True, 0
            while written < len(data):
                written += self._file.write(data[written:])
            if sync:
                self._sync()
        except (OSError, SaveError) as error:
            with suppress(OSError):
                self._cut_to_whole_lines()
            raise self._failure(error) from None
        self._length += len(data)
        self._needs_newline = self._torn = False

    def sync(self) -> None:
        try:
            self._sync()
        except OSError as error:
            raise self._failure(error) from None

    def close(self) -> None:
        if not self._file.closed:
            lock.release(self.path)
            self._file.close()
            with suppress(OSError):
                if self._created and self.path.stat().st_size == 0:
                    self.path.unlink()

    def _follow_name(self) -> None:
        """Goes on in an exact copy that a sync tool has put in the save's place. Any other change raises OSError."""
        # Windows lets nobody move a file that is open.
        if sys.platform == "win32":
            return
        try:
            named = os.stat(self.path)
        except FileNotFoundError:
            raise OSError("another program moved, deleted or replaced it; put it back, or open it again") from None
        if os.path.samestat(named, os.fstat(self._file.fileno())):
            return
        ours = _contents(self._file)
        with ExitStack() as unused:
            copy = unused.enter_context(_open_locked(self.path))
            if _contents(copy) != ours:
                raise OSError("another program replaced it with a different file; close the combat and open it again")
            sync_file(copy.fileno())
            unused.pop_all()
        self._file.close()
        self._file = copy

    def _cut_to_whole_lines(self) -> None:
        status = os.fstat(self._file.fileno())
        if status.st_size < self._length:
            raise OSError("another program cut it short or replaced it; close the combat and open it again")
        if status.st_size > self._length:
            if not self._torn:
                raise OSError("another program added to it; close the combat and open it again")
            self._file.truncate(self._length)

    def _sync(self) -> None:
        sync_file(self._file.fileno())
        if self._length == 0:
            sync_folder(self.path.parent)
        # The file may have been swapped while the line was being written.
        self._follow_name()

    def _failure(self, error: OSError | SaveError) -> SaveError:
        if isinstance(error, SaveError):
            return SaveError(f"not saved, so not done: {error}")
        return SaveError(f"not saved, so not done: {self.path}: {cause(error)}")


def _open_locked(path: Path) -> FileIO:
    try:
        check_path(path)
        refuse_special(path)
        if not path.exists():
            check_suffix(path)
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("a+b", buffering=0)
    except (OSError, ValueError) as error:
        raise SaveError(f"{path} cannot be opened for writing: {cause(error)}") from None
    try:
        lock.acquire(path, file.fileno())
    except SaveError:
        file.close()
        raise
    return file


def _contents(file: FileIO) -> bytes:
    file.seek(0)
    return file.readall()


def write_new(path: Path, lines: Iterable[str]) -> None:
    """Writes a whole save, or nothing if the name is taken or the write fails."""
    taken = SaveError(f"{path} already exists, and is never overwritten; choose another name")
    if os.path.lexists(path):
        raise taken
    with closing(Journal(path)) as journal:
        if journal.read().length:
            raise taken
        journal.append("\n".join(lines))
