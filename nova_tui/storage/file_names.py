"""File names as people give them, and those that Windows takes for something else."""

import errno
import os
import re
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePath

from nova_tui.core.text import quoted

_DEVICE = re.compile(r"(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\..*)?", re.IGNORECASE)
#: Signs that Windows forbids in a name. A colon is the worst: it silently writes to another file's hidden stream.
_FORBIDDEN = re.compile(r'[:<>"|?*]')
#: Formats that are not plain text, so that a program which goes by the name could not open what we write.
_NOT_TEXT = re.compile(r"\.(pdf|docx?|odt|rtf|pages|epub|xlsx?|ods|numbers|pptx?|png|jpe?g|gif|webp|zip|gz|7z)", re.I)


def numbered_names(stem: str) -> Iterator[str]:
    """`stem`, `stem-2` and so on, leaving out Windows' own names everywhere, since files are moved between systems."""
    if not _DEVICE.fullmatch(stem):
        yield stem
    for number in count(2):
        yield f"{stem}-{number}"


def typed_path(text: str) -> Path:
    """A path as it is typed, or as a terminal writes it when a file is dropped: in quotes, or with spaces escaped."""
    text = text.strip()
    if text[:1] in "'\"" and text.endswith(text[:1]):
        text = text[1:-1]
    elif sys.platform != "win32":
        text = re.sub(r"\\(.)", r"\1", text)
    return Path(os.path.expanduser(text.replace("\0", "")))


def check_name(name: str) -> None:
    """Raises OSError if this system would not make an ordinary file or folder of the name."""
    if sys.platform == "win32":
        if _DEVICE.fullmatch(name):
            raise OSError(errno.EINVAL, f"the name {quoted(name)} is reserved on this system; choose another")
        if sign := _FORBIDDEN.search(name):
            raise OSError(errno.EINVAL, f"a file's name cannot have {quoted(sign[0])} in it on this system")


def check_suffix(path: PurePath) -> None:
    """Raises OSError if text must not be written under this name."""
    if _NOT_TEXT.fullmatch(path.suffix):
        advice = "; a browser can make one from a .html export" if path.suffix.lower() == ".pdf" else ""
        raise OSError(errno.EINVAL, f"this command writes no {path.suffix} file, so choose another name{advice}")


def check_path(path: PurePath) -> None:
    for name in path.parts[1:] if path.anchor else path.parts:
        check_name(name)
