"""Writes files so that a crash leaves the old or the new one."""

import errno
import os
import shutil
from contextlib import suppress
from pathlib import Path

from nova_tui.core.errors import Refusal
from nova_tui.storage.decoding import cause
from nova_tui.storage.disk import replace_file, sync_file
from nova_tui.storage.file_names import check_path


def write_atomically(path: Path, data: str | bytes) -> None:
    """Replaces a file in one step. Text is written as UTF-8. A link is followed, and the file keeps its permissions."""
    target = Path(os.path.realpath(path))
    temporary = target.with_name(f".{target.name[:60]}.{os.getpid()}.tmp")
    try:
        check_path(path)
        if target.exists() and not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, "the file is read-only")
        target.parent.mkdir(parents=True, exist_ok=True)
        with temporary.open("wb") as file:
            file.write(data.encode() if isinstance(data, str) else data)
            file.flush()
            sync_file(file.fileno())
        with suppress(OSError):
            shutil.copymode(target, temporary)
        replace_file(temporary, target)
    except (OSError, ValueError) as error:
        with suppress(OSError, ValueError):
            temporary.unlink()
        raise Refusal(f"cannot write {path}: {cause(error)}") from None
