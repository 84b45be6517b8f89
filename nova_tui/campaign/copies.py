"""Automatic copies of a campaign's file, and the way back to one."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from attrs import frozen

from nova_tui.campaign.model import Campaign, read_campaign
from nova_tui.core import limits
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural, quoted, slug
from nova_tui.storage.content.files import BrokenEntry, read_content_file
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.writing import save_entries
from nova_tui.storage.decoding import read_bytes
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.folders import Folders
from nova_tui.storage.writing import write_atomically

#: The folder of copies. It is hidden, so that they are not read as content.
FOLDER = ".copies"
KEPT = 10
_INTERVAL = timedelta(minutes=15)
_SUFFIX, _TIME = ".bak", "%Y%m%d-%H%M%S-%f"
#: An id of 80 letters from another script can be too long for a folder's name.
_LONGEST_NAME = 60


@frozen
class Copy:
    path: Path
    made: datetime

    @property
    def when(self) -> str:
        return self.made.astimezone().strftime("%d %b %Y %H:%M")


def list_copies(folders: Folders, name: str) -> list[Copy]:
    """A campaign's copies, the newest first."""
    found = []
    for path in sorted(_folder(folders, name).glob(f"*{_SUFFIX}"), reverse=True):
        with suppress(ValueError):
            found.append(Copy(path, datetime.strptime(path.stem, _TIME).replace(tzinfo=UTC)))
    return found


def copied_campaigns(folders: Folders, but: Iterable[str]) -> list[str]:
    """The ids of the campaigns that have copies, other than those in `but`."""
    copied = {path.parent for path in (folders.content / FOLDER).glob(f"*/*{_SUFFIX}")}
    return sorted(folder.name for folder in copied - {_folder(folders, name) for name in but})


def keep(folders: Folders, entry: Entry, always: bool) -> None:
    """Copies the entry's file as it is, unless there is a recent copy. A failure must not stop the GM's change."""
    with suppress(Refusal, OSError):
        copies, now = list_copies(folders, entry.name), datetime.now(UTC)
        if copies and not always and timedelta() <= now - copies[0].made < _INTERVAL:
            return
        data = _bytes(Path(entry.source))
        if not copies or _bytes(copies[0].path) != data:
            write_atomically(_folder(folders, entry.name) / f"{now.strftime(_TIME)}{_SUFFIX}", data)
            for old in copies[KEPT - 1 :]:
                old.path.unlink()


def read_copy(folders: Folders, name: str, copy: Copy) -> Campaign:
    lookup = ContentLookup(Library("nova", folders.content))
    return _entry_in(copy.path, name).read(lambda fields: read_campaign(lookup, fields))


def describe_copy(folders: Folders, name: str, copy: Copy) -> str:
    try:
        campaign = read_copy(folders, name, copy)
    except Refusal:
        return "it does not read"
    notes = len(campaign.journal) + sum(len(mission.journal) for mission in campaign.missions)
    saves = sum(len(mission.fights) for mission in campaign.missions)
    return f"{campaign.progress} · {plural(saves, 'save')} · {plural(notes, 'note')}"


def restore(folders: Folders, name: str, copy: Copy) -> None:
    """Puts a copy back, after copying the campaign as it is now so that this can be undone. No other entry changes."""
    with locked(folders.content):
        library = Library("nova", folders.content)
        read_copy(folders, name, copy)
        wanted, data, is_alone = _entry_in(copy.path, name), _bytes(copy.path), _holds_one_entry(copy.path)
        if twice := library.defined_twice(wanted.kind, wanted.name):
            raise Refusal(twice)
        current = library.find(wanted.kind, wanted.name)
        if current:
            keep(folders, current, always=True)
            if _bytes(Path(current.source)) not in (_bytes(each.path) for each in list_copies(folders, name)[:1]):
                raise Refusal(f"{current.source} cannot be copied first, so it was left as it is")
        if is_alone and (current is None or _holds_one_entry(Path(current.source))):
            write_atomically(Path(current.source) if current else free_path(folders, name), data)
        elif isinstance(current, BrokenEntry):
            raise Refusal(f"{current.fault}; its file holds other entries too, so mend it by hand from {copy.path}")
        else:
            save_entries(library, [(wanted.kind, wanted.table)], wanted.name)


def _folder(folders: Folders, name: str) -> Path:
    return folders.content / FOLDER / slug(name)[:_LONGEST_NAME]


def _bytes(path: Path) -> bytes:
    return read_bytes(path, limits.CONTENT_BYTES)


def _entry_in(path: Path, name: str) -> Entry:
    file = read_content_file(path)
    for _, entry in reversed(file.entries):
        if entry.kind == "campaign" and slug(entry.name)[:_LONGEST_NAME] == slug(name)[:_LONGEST_NAME]:
            return entry
    raise Refusal(next(iter(file.faults), f"{path} does not hold {quoted(name)}"))


def _holds_one_entry(path: Path) -> bool:
    file = read_content_file(path)
    return len(file.entries) == 1 and not file.faults


def free_path(folders: Folders, name: str) -> Path:
    paths = (folders.content / "campaigns" / f"{stem}.toml" for stem in numbered_names(slug(name)[:_LONGEST_NAME]))
    return next(path for path in paths if not os.path.lexists(path))
