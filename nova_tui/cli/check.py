"""`nova-tui check`: reports every fault in content files, scripts, saves and the settings file."""

import os
import sys
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from nova_tui.checking import ContentChecker, save_faults, script_faults, settings_faults
from nova_tui.core.text import clean, plural
from nova_tui.storage.content.library import visible_files
from nova_tui.storage.folders import SUFFIX, Folders
from nova_tui.storage.settings import is_settings, settings_path

_KINDS = {".toml": "content", ".nova": "script", SUFFIX: "save"}
_SHEETS = (".csv", ".tsv", ".xlsx", ".xls", ".ods")


def check(options: Namespace, folders: Folders) -> int:
    paths = [_located(word, folders) for word in options.paths] or _own(folders)
    files = list({os.path.realpath(file): file for path in paths for file in _files(path)}.values())
    count = 0
    for fault in _faults(files, folders):
        count += 1
        print(clean(fault), file=sys.stderr)
    for sheet in (file for path in paths if os.path.isdir(path) for file in visible_files(path, _SHEETS)):
        print(clean(f"{sheet}: {_import_hint(sheet)}"))
    found = plural(count, "fault") if count else "no faults"
    print(f"Checked {plural(len(files), 'file')}: {found}.")
    return 1 if count else 0


def _own(folders: Folders) -> list[Path]:
    return [*filter(os.path.exists, (folders.content, settings_path())), *folders.list_saves()]


def _located(word: str, folders: Folders) -> Path:
    """The path that an argument means: a file, or else a save given by its name."""
    path = Path(os.path.expanduser(word))
    return folders.save(word) if not os.path.exists(path) and os.path.isfile(folders.save(word)) else path


def _files(path: Path) -> list[Path]:
    return visible_files(path, _KINDS) if os.path.isdir(path) else [path]


def _faults(paths: Iterable[Path], folders: Folders) -> Iterator[str]:
    kinds = defaultdict(list)
    for path in paths:
        kinds[_kind(path)].append(path)
    content = ContentChecker(folders, kinds["content"])
    yield from content.faults()
    for notice in content.notices():
        print(clean(notice))
    yield from (fault for path in kinds["script"] for fault in script_faults(path, content, folders))
    yield from (fault for path in kinds["save"] for fault in save_faults(path))
    yield from (fault for path in kinds["settings"] for fault in settings_faults(path))
    for path in kinds[""]:
        cause = "only .toml content, .nova scripts and .jsonl saves can be checked"
        if path.suffix.lower() in _SHEETS:
            cause = _import_hint(path)
        yield f"{path}: {cause if os.path.exists(path) else 'no such file or directory'}"


def _import_hint(sheet: Path) -> str:
    return f'a spreadsheet is not read as content; bring its enemies in with: nova-tui import "{sheet}"'


def _kind(path: Path) -> str:
    if is_settings(path):
        return "settings"
    return _KINDS.get(path.suffix.lower(), "")
