"""Works out where each part of an archive would go, for the preview, and then puts it there."""

import os
from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from nova_tui import systems
from nova_tui.archives.layout import Packed, saves_named, unzipped
from nova_tui.campaign import copies
from nova_tui.campaign.file import KIND
from nova_tui.campaign.kind import kinds_with_campaign
from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.text import quoted, slug
from nova_tui.exchange.importing import Choices, ImportPlan, judge, pack_entries
from nova_tui.exchange.incoming import Incoming, Outcome
from nova_tui.exchange.sources import Source
from nova_tui.storage.content.files import DEFAULT_SYSTEM, ContentFile, read_content_file
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.content.lock import locked
from nova_tui.storage.content.references import fault_of
from nova_tui.storage.content.writing import is_built_in, save_entries
from nova_tui.storage.decoding import decode, read_bytes
from nova_tui.storage.file_names import numbered_names
from nova_tui.storage.folders import BUILT_IN_CONTENT, SUFFIX, Folders
from nova_tui.storage.saves.journal import Journal
from nova_tui.storage.saves.save_file import SaveFile
from nova_tui.storage.toml.editing import rewritten
from nova_tui.storage.toml.mending import mended
from nova_tui.storage.toml.parsing import TomlText
from nova_tui.storage.writing import write_atomically

SAVE, FILE = "save", "file"


def plan_restore(source: Source, folders: Folders, choices: Choices) -> ImportPlan:
    """What restoring would do. It writes nothing, and raises Refusal if the archive as a whole is of no use."""
    return _Restore(source, folders, choices).plan


def run_restore(source: Source, folders: Folders, choices: Choices) -> tuple[ImportPlan, list[Path]]:
    """Plans again against the folders as they are now, and writes. Returns the files written."""
    with locked(folders.content):
        restore = _Restore(source, folders, choices)
        return restore.plan, restore.write()


class _Restore:
    def __init__(self, source: Source, folders: Folders, choices: Choices) -> None:
        self._folders, self._replace = folders, choices.replace
        #: Each system's content as it would be after restoring. Nothing is written through these libraries.
        self._libraries = {system: Library(system, folders.content) for system in systems.NAMES}
        #: The files that are written whole, and the entries that go among the GM's own, by system.
        self._files: dict[Path, Packed] = {}
        self._merged: dict[str, list[Incoming]] = {system: [] for system in systems.NAMES}
        self._replaced_saves: list[Path] = []
        try:
            if choices.mapping or choices.sheet:
                raise Refusal("an archive has no columns or sheets to choose")
            self._archive = unzipped(source.data)
            others = [f"{quoted(name)} is not content or a save, and is passed over" for name in self._archive.others]
            self.plan = ImportPlan(source, [], [], others)
            self._plan_all()
        except Refusal as refusal:
            raise refusal.at(source.name) from None

    def write(self) -> list[Path]:
        """Writes everything, the saves first, so that a campaign never names a save that has not arrived."""
        if self._folders.content.resolve().is_relative_to(BUILT_IN_CONTENT):
            raise Refusal("built-in content is never written; give a folder of your own with --content")
        for path in self._replaced_saves:
            # This refuses a save that is open in a fight, before anything has been written.
            with closing(Journal(path)):
                pass
        written: list[Path] = []
        try:
            for path in sorted(self._files, key=lambda path: (path.suffix != SUFFIX, path in self._replaced_saves)):
                write_atomically(path, self._files[path].data)
                written.append(path)
                with suppress(OSError):
                    os.utime(path, (self._files[path].changed,) * 2)
            for system, entries in self._merged.items():
                wanted = [(entry.kind, entry.table) for entry in entries if entry.outcome in ("added", "replaced")]
                library = Library(system, self._folders.content)
                for replaced in (entry for entry in entries if (entry.kind, entry.outcome) == (KIND, "replaced")):
                    copies.keep(self._folders, library.own_definitions(KIND, replaced.name)[-1], always=True)
                written += save_entries(library, wanted, self.plan.source.stem) if wanted else []
        except Refusal as refusal:
            raise Refusal(f"{refusal}; import it again for what is not yet written") from None
        return written

    def _plan_all(self) -> None:
        files = {name: _read(name, packed) for name, packed in self._archive.content.items()}
        campaigns = [entry for file in files.values() for _, entry in file.entries if entry.kind == KIND]
        owners = {self._save_name(save): slug(entry.name) for entry in campaigns for save in saves_named(entry.table)}
        names = self._names_for_saves(owners)
        new = {save: names.get(self._save_name(save), save) for entry in campaigns for save in saves_named(entry.table)}
        changes = {save: name for save, name in new.items() if name != save.removesuffix(SUFFIX) and name != save}
        present = {_bytes_at(path, limits.CONTENT_BYTES) for path in content_paths(self._folders.content)}
        whole = []
        for name, packed in self._archive.content.items():
            if any(changes.keys() & saves_named(entry.table) for _, entry in files[name].entries):
                packed = _with_saves_renamed(name, packed, changes)
            whole.append(self._plan_file(name, packed, packed.data in present))
        self._plan_entries([file for file in whole if file])
        left = {slug(entry.name): entry for entry in self.plan.entries if entry.kind == KIND and entry.fault}
        for name, packed in self._archive.saves.items():
            self._plan_save(name, names[name], packed, left.get(owners.get(name, "")))

    def _save_name(self, named: str) -> str:
        return self._archive.moved.get(named, named.removesuffix(SUFFIX))

    def _names_for_saves(self, owners: Mapping[str, str]) -> dict[str, str]:
        """A name for each save: a new one where a campaign would otherwise get a stranger's save, or lose its own."""
        campaigns = self._libraries[DEFAULT_SYSTEM].entries(KIND)
        mine = {name.removesuffix(SUFFIX): slug(each.name) for each in campaigns for name in saves_named(each.table)}
        names: dict[str, str] = {}
        chosen: set[str] = set()
        for name, packed in self._archive.saves.items():
            for candidate in numbered_names(name):
                path = self._folders.saves / f"{candidate}{SUFFIX}"
                if candidate.casefold() in chosen or (candidate != name and candidate in self._archive.saves):
                    continue
                is_its_own = mine.get(candidate) == owners.get(name) and (candidate == name or name in owners)
                is_free = candidate not in mine and (not os.path.lexists(path) or _bytes_at(path) == packed.data)
                if is_its_own or is_free or (name not in owners and _bytes_at(path) == packed.data):
                    names[name] = candidate
                    chosen.add(candidate.casefold())
                    break
        return names

    def _plan_file(self, name: str, packed: Packed, is_there: bool) -> ContentFile | None:
        """Plans one content file.

        If all its names are new it is written whole, comments and faults too, and returned.
        """
        file, path = _read(name, packed), self._folders.content / name
        known = [(system, entry) for system, entry in file.entries if system in self._libraries]
        is_new = not any(self._libraries[system].own_definitions(entry.kind, entry.name) for system, entry in known)
        if not (is_new or is_there):
            for system in {system for system, _ in known}:
                own = tuple(pair for pair in file.entries if pair[0] == system)
                part = ContentFile(file.path, own, file.faults if system == known[0][0] else ())
                self._merged[system] += pack_entries(part, system, kinds_with_campaign(system))
            return None
        if not _is_inside(path, self._folders.content):
            path = self._folders.content / path.name
        taken = {str(other).casefold() for other in self._files}
        for free in (path.with_stem(stem) for stem in numbered_names(path.stem)):
            is_there = is_there or _bytes_at(free) == packed.data
            if is_there or not (os.path.lexists(free) or str(free).casefold() in taken):
                break
        outcome: Outcome = "unchanged" if is_there else "added"
        for _, entry in file.entries:
            place = f"{entry.kind} {quoted(entry.name)}"
            self.plan.entries.append(Incoming(entry.kind, entry.name, dict(entry.table), place, outcome=outcome))
        if not file.entries:
            self.plan.entries.append(Incoming(FILE, name, {}, f"file {quoted(name)}", outcome=outcome))
        if is_there:
            return None
        self._files[free] = packed
        self.plan.remarks += file.faults
        return file

    def _plan_entries(self, whole: list[ContentFile]) -> None:
        for system, library in self._libraries.items():
            merged = self._merged[system]
            added = [entry for file in whole for owner, entry in file.entries if owner == system]
            for kind, name in ((entry.kind, entry.name) for entry in (*added, *(each.entry for each in merged))):
                # The GM's own version of a built-in entry overwrites nothing, and a campaign may depend on it.
                if (found := library.find(kind, slug(name))) and is_built_in(found):
                    self.plan.remarks.append(f"the {kind} {quoted(name)} overrides the built-in one")
                    library.forget(kind, name)
            for entry in added:
                library.define(entry)
            if merged or added:
                kinds = kinds_with_campaign(system)
                judge(merged, library, kinds, self._replace)
                self.plan.entries += merged
                for incoming in (incoming for incoming in merged if incoming.outcome in ("added", "replaced")):
                    library.define(incoming.entry)
                faults = (fault_of(kinds, library, entry) for entry in added if entry.kind == KIND and KIND in kinds)
                self.plan.remarks += filter(None, faults)

    def _plan_save(self, name: str, new_name: str, packed: Packed, campaign_left_out: Incoming | None) -> None:
        path = self._folders.saves / f"{new_name}{SUFFIX}"
        self.plan.entries.append(incoming := Incoming(SAVE, new_name, {}, f"save {quoted(name)}"))
        old, fault = _bytes_at(path), ""
        if old == packed.data:
            incoming.outcome = "unchanged"
        elif campaign_left_out:
            incoming.outcome, fault = campaign_left_out.outcome, f"it stays with {campaign_left_out.place}"
        elif os.path.lexists(path) and not self._replace:
            ahead = old is not None and packed.data.startswith(old)
            incoming.outcome, fault = "taken", f"{path} is {'an earlier state of it' if ahead else 'different'}"
        elif os.path.lexists(path) and (old is None or path.is_symlink()):
            incoming.outcome, fault = "refused", f"{path} is not a plain file, and is left as it is"
        else:
            incoming.outcome = "added" if old is None else "replaced"
            incoming.remarks += self._take_save(path, packed, old)
            if new_name != name:
                incoming.remarks.append(f"{incoming.place}: another fight has that name, so it is called {new_name}")
        incoming.fault = fault and f"{incoming.place}: {fault}"

    def _take_save(self, path: Path, packed: Packed, old: bytes | None) -> Iterator[str]:
        self._files[path] = packed
        try:
            SaveFile(path, packed.data)
        except Refusal as error:
            yield str(error)
        if old is not None:
            self._replaced_saves.append(path)
        if old and not packed.data.startswith(old):
            paths = (path.with_stem(stem) for stem in numbered_names(f"{path.stem}-replaced"))
            kept = next(free for free in paths if not os.path.lexists(free) and free.stem not in self._archive.saves)
            self._files[kept] = Packed(old, os.path.getmtime(path))
            yield f"your own {quoted(path.stem)} has steps that the archive's lacks, so it is kept as {kept.stem}"


def _read(name: str, packed: Packed) -> ContentFile:
    is_entries = name.lower().endswith(".toml")
    return read_content_file(Path(name), packed.data) if is_entries else ContentFile(Path(name), (), ())


def _with_saves_renamed(name: str, packed: Packed, changes: Mapping[str, str]) -> Packed:
    def renamed(value: Any, key: str = "") -> Any:
        if isinstance(value, Mapping):
            return {inner: renamed(item, inner) for inner, item in value.items()}
        if isinstance(value, list):
            return [renamed(item) for item in value]
        return changes.get(str(value).strip(), value) if slug(key) == "save" else value

    try:
        text = rewritten(mended(decode(packed.data, name)), renamed(TomlText(Path(name), packed.data).parse()))
    except ValueError as error:
        raise Refusal(f"{name}: its saves need new names here, and {error}") from None
    return Packed(text.encode(), packed.changed)


def _bytes_at(path: Path, limit: int = limits.SAVE_BYTES) -> bytes | None:
    with suppress(Refusal):
        return read_bytes(path, limit) if os.path.isfile(path) else None
    return None


def _is_inside(path: Path, folder: Path) -> bool:
    """Whether a path really is in the folder, since a link there may lead out of it."""
    return Path(os.path.realpath(path.parent)).is_relative_to(os.path.realpath(folder))
