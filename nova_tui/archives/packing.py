"""Gathers what goes into an archive. A file whose entries are all wanted goes in as the GM typed it."""

import os
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

from attrs import define, field

from nova_tui.archives.layout import CONTENT_SUFFIXES, Archive, Packed, saves_named, zipped
from nova_tui.campaign.file import KIND
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.campaign.ledger import save_path
from nova_tui.campaign.packing import useful_to
from nova_tui.core import limits
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural, quoted, slug
from nova_tui.exchange.packing import check_size, pack_text, with_needs
from nova_tui.storage.content.files import read_content_file
from nova_tui.storage.content.library import Library, visible_files
from nova_tui.storage.content.writing import is_built_in
from nova_tui.storage.decoding import read_bytes
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.folders import SUFFIX, Folders
from nova_tui.storage.output import refuse_kept
from nova_tui.storage.saves.records import entries_read
from nova_tui.storage.saves.save_file import is_save, split_lines
from nova_tui.storage.writing import write_atomically

ARCHIVE_SUFFIX = ".zip"


@define
class Packing:
    folders: Folders
    archive: Archive = field(factory=Archive)
    entries: list[Entry] = field(factory=list)
    #: Remarks on what could not be packed.
    remarks: list[str] = field(factory=list)

    @property
    def summary(self) -> str:
        return f"{plural(len(self.entries), 'entry', 'entries')} and {plural(len(self.archive.saves), 'save')}"

    def write(self, path: Path) -> None:
        """Writes the archive. A crash leaves an earlier archive of that name as it was."""
        if path.suffix.lower() != ARCHIVE_SUFFIX:
            raise Refusal(f"{path}: only an archive holds saves, and its name ends in {ARCHIVE_SUFFIX}")
        refuse_kept(path)
        write_atomically(path, zipped(self.archive))

    def take_saves_of(self, campaign: Entry) -> None:
        for save in dict.fromkeys(filter(None, saves_named(campaign.table))):
            path, name = save_path(self.folders, save), save.removesuffix(SUFFIX)
            if not is_save(path):
                self.remarks.append(f"the save {quoted(save)} of {campaign.name} is missing, and is not packed")
            elif path == self.folders.saves / f"{name}{SUFFIX}" and name == path.stem and not name.startswith("."):
                self.archive.saves[name] = _packed(path)
            elif save not in self.archive.moved:
                self.archive.moved[save] = self._name_for(path)
                self.archive.saves[self.archive.moved[save]] = _packed(path)

    def _name_for(self, path: Path) -> str:
        if path.parent.resolve() == self.folders.saves.resolve() and not path.name.startswith("."):
            return path.stem
        names = numbered_names(slug(path.stem) or "fight")
        return next(n for n in names if n not in self.archive.saves and not save_path(self.folders, n).exists())


def pack_everything(folders: Folders) -> Packing:
    """Every system's content, whether it reads or not, and every save."""
    packing = Packing(folders)
    packing.archive.saves |= {path.stem: _packed(path) for path in folders.list_saves() if path.name[0] != "."}
    for path in visible_files(folders.content, CONTENT_SUFFIXES):
        is_entries = path.suffix.lower() == ".toml"
        try:
            packed = _packed(path, limits.CONTENT_BYTES if is_entries else limits.SCRIPT_BYTES)
        except Refusal as refusal:
            packing.remarks.append(f"{refusal}, so it is not packed")
            continue
        packing.archive.content[path.relative_to(folders.content).as_posix()] = packed
        packing.entries += (entry for _, entry in read_content_file(path, packed.data).entries) if is_entries else ()
    for entry in packing.entries:
        if entry.kind == KIND:
            packing.take_saves_of(entry)
    if not (packing.archive.content or packing.archive.saves):
        raise Refusal(f"there is nothing to pack in {folders.content} or {folders.saves}")
    return packing


def pack_whole(folders: Folders, library: Library, wanted: Sequence[Entry]) -> Packing:
    """These entries with all that they need; a campaign with its saves, and the homebrew that is in play there."""
    packing, kinds = Packing(folders), kinds_with_campaign(library.system)
    entries = with_needs(wanted, library, kinds)
    useful: list[Entry] = []
    for campaign in (entry for entry in wanted if entry.kind == KIND):
        packing.take_saves_of(campaign)
        useful += useful_to(campaign, library)
    for save in packing.archive.saves.values():
        useful += _entries_in(save, library)
    for entry in {(entry.kind, entry.name): entry for entry in useful if not is_built_in(entry)}.values():
        try:
            entries += with_needs([entry], library, kinds)
        except Refusal as refusal:
            packing.remarks.append(f"{refusal}; it is not packed")
    packing.entries = list({(entry.kind, entry.name): entry for entry in entries}.values())
    packing.archive.content = _files_of(packing.entries, library, folders.content)
    return packing


def _entries_in(save: Packed, library: Library) -> Iterator[Entry]:
    """The entries that a save's steps read. A fight that goes on may look them up again, as for a summons."""
    for kind, name in entries_read(split_lines(save.data)[0]):
        if kind != KIND and (entry := library.find(kind, slug(name))):
            yield entry


def _files_of(entries: Sequence[Entry], library: Library, folder: Path) -> dict[str, Packed]:
    """The files for these entries. A file that also holds other entries stays behind, as its comments may be theirs."""
    by_file: dict[Path, list[Entry]] = {}
    for entry in entries:
        by_file.setdefault(Path(entry.source), []).append(entry)
    files: dict[str, Packed] = {}
    parts = []
    for path, inside in by_file.items():
        whole = read_content_file(path) if path.is_relative_to(folder) else None
        if whole and not whole.faults and len(whole.entries) == len(inside):
            files[path.relative_to(folder).as_posix()] = _packed(path)
        else:
            parts.append(inside)
    for inside in parts:
        check_size(text := pack_text(inside, library.system))
        names = (f"{stem}.toml" for stem in numbered_names(slug(inside[0].name)[:50]))
        files[next(name for name in names if name not in files)] = Packed(text.lstrip().encode(), time.time())
    return files


def _packed(path: Path, limit: int = limits.SAVE_BYTES) -> Packed:
    return Packed(read_bytes(path, limit), os.path.getmtime(path))
