"""Writes the file that `-o` names, unless that would destroy something that the GM made."""

import os
import re
from pathlib import Path

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.storage.decoding import cause, detect_encoding, read_up_to
from nova_tui.storage.file_names import check_path, check_suffix
from nova_tui.storage.saves.save_file import is_save
from nova_tui.storage.settings import is_settings

# Content is known by its look and not by parsing it, so that a file with a slip in it is safe too.
_ENTRY = re.compile(r"""^[ \t]*+(?:\[\[?[ \t"']*+(\w++)|(\w++)[ \t]*+=[ \t]*+\[?\s*+\{)""", re.MULTILINE)
_NAME = re.compile(r"""(?:^|[{,])[ \t"']*+name[ \t"']*+=""", re.MULTILINE | re.IGNORECASE)
#: A combat's state, exported as TOML, has this key above its first heading. Content never does.
_ROUND = re.compile(r"^round = \d+$", re.MULTILINE)
_HEADING = re.compile(r"^[ \t]*+\[", re.MULTILINE)


def write_output(path: Path, data: str | bytes) -> None:
    """Writes a file, replacing any earlier export. Text is written as UTF-8. Raises Refusal."""
    refuse_kept(path)
    try:
        check_suffix(path)
        if str(path).lower() != os.devnull:
            check_path(path)
        # Written in place, since it may be a pipe or a device.
        path.write_bytes(data.encode() if isinstance(data, str) else data)
    except (OSError, ValueError) as error:
        raise Refusal(f"{path} cannot be written: {cause(error)}") from None


def refuse_kept(path: Path) -> None:
    if kind := _kept_kind(path):
        raise Refusal(f"{path} is {kind}, and an export never overwrites one; choose another name")


def _kept_kind(path: Path) -> str:
    """What the file at a path is, such as "a save", if it must not be overwritten; otherwise ""."""
    if not os.path.isfile(path):
        return ""
    if is_save(path):
        return "a save"
    if is_settings(path):
        return "a settings file"
    text = _beginning(path)
    if _ROUND.search(_HEADING.split(text, maxsplit=1)[0]):
        return ""
    kinds = {(heading or key).lower() for heading, key in _ENTRY.findall(text)}
    named = bool(_NAME.search(text))
    # A file with another suffix may be a backup or a report. It is content only if it has a heading and a name.
    is_content = (kinds or named) if path.suffix.lower() == ".toml" else (kinds and named)
    if not is_content:
        return ""
    return "a campaign" if "campaign" in kinds else "a content file"


def _beginning(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = read_up_to(file, limits.CONTENT_BYTES)
    except OSError:
        return ""
    encoding, mark = detect_encoding(data)
    return re.sub("\r+\n?", "\n", data[mark:].decode(encoding, "replace"))
