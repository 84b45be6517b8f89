"""Finds every fault in content files, scripts, saves and the settings file. It never writes."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from nova_tui import systems
from nova_tui.combat.audit import check_save
from nova_tui.combat.combat import Combat
from nova_tui.combat.keymaps import check_settings
from nova_tui.combat.script import Script
from nova_tui.core import limits
from nova_tui.core.content import Content, ContentLookup, Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.text import one_of, quoted, slug
from nova_tui.storage.content.files import read_content_file
from nova_tui.storage.content.library import Library, content_paths
from nova_tui.storage.decoding import decode_around_faults, read_bytes, refuse_undecoded
from nova_tui.storage.folders import BUILT_IN_CONTENT, Folders

Check = Callable[[Entry, Content], object]


def _check_campaign(folders: Folders, entry: Entry, content: Content) -> None:
    # Imported only now, so that checking another system's content does not load NOVA.
    from nova_tui.campaign.checking import check_campaign

    check_campaign(folders, entry, content)


#: By system, the kinds of entry that name saves, and so cannot be checked by the system's own rules.
_FURTHER_CHECKS = {"nova": {"campaign": _check_campaign}}


class ContentChecker:
    """Names are looked up in the files being checked, then in the GM's folder, then among the built-ins."""

    def __init__(self, folders: Folders, paths: Sequence[Path]) -> None:
        self._folders = folders
        self.files = list(map(read_content_file, paths))
        self._libraries: dict[str, Library] = {}

    def faults(self) -> Iterator[str]:
        for file in self.files:
            yield from file.faults
            for system, entry in file.entries:
                yield from _caught(partial(self._check, system, entry))
        yield from self._duplicates()

    def notices(self) -> Iterator[str]:
        """Notices of what is accepted but may not be what the GM meant. An entry with a fault gets no notices."""
        for system, entry in (pair for file in self.files for pair in file.entries):
            with suppress(Refusal):
                if kind := systems.load(system).rules().kinds.get(entry.kind):
                    library = self.library(system)
                    for notice in kind.notices(ContentLookup(library), kind.check(entry, library)):
                        yield f"{_place(entry)}: note: {notice}"

    def library(self, system: str) -> Library:
        if system not in self._libraries:
            self._libraries[system] = self.lay_over(Library(system, self._folders.content))
        return self._libraries[system]

    def lay_over(self, library: Library) -> Library:
        for system, entry in (pair for file in self.files for pair in file.entries):
            if system == library.system:
                library.define(entry)
        return library

    def _duplicates(self) -> Iterator[str]:
        """Reports names defined twice. The GM's entry may replace a built-in entry, but not another of their own."""
        checked = {file.path.resolve() for file in self.files}
        own = {path.resolve(): path for path in content_paths(self._folders.content)}
        neighbours = [read_content_file(own[path]) for path in own if path not in checked and checked & own.keys()]
        seen: dict[tuple[object, ...], Entry] = {}
        for file in (*neighbours, *self.files):
            path = file.path.resolve()
            built_in = path.is_relative_to(BUILT_IN_CONTENT)
            for system, entry in file.entries:
                first = seen.setdefault((system, entry.kind, slug(entry.name), built_in), entry)
                if first is not entry and path in checked:
                    yield f"{_place(entry)}: the name is used twice, here and in {first.source}; only one can count"

    def _check(self, system: str, entry: Entry) -> None:
        try:
            checks = self._checks(system)
            kind = one_of(entry.kind, checks, "kind of entry")
        except Refusal as refusal:
            raise refusal.at(_place(entry)) from None
        checks[kind](entry, self.library(system))

    def _checks(self, system: str) -> Mapping[str, Check]:
        kinds = systems.load(system).rules().kinds.values()
        checks: dict[str, Check] = {kind.id: kind.check for kind in kinds}
        for kind, check in _FURTHER_CHECKS.get(system, {}).items():
            checks[kind] = partial(check, self._folders)
        return checks


def save_faults(path: Path) -> Iterator[str]:
    return _caught(partial(check_save, path))


def settings_faults(path: Path) -> Iterator[str]:
    return _caught(partial(check_settings, path))


def script_faults(path: Path, content: ContentChecker, folders: Folders) -> Iterator[str]:
    """The faults found by a dry run that goes on past a bad line. The dice are seeded, so that two checks agree."""

    def open_combat(system: str) -> Combat:
        combat = Combat(systems.load(system), folders.content, seed=0)
        content.lay_over(combat.library)
        return combat

    def play(number: int, line: str) -> None:
        refuse_undecoded(line, path, number)
        list(script.play([line], number))

    script = Script(str(path), open_combat)
    try:
        lines = decode_around_faults(read_bytes(path, limits.SCRIPT_BYTES), path).split("\n")
    except Refusal as refusal:
        yield str(refusal)
        return
    for number, line in enumerate(lines, 1):
        yield from _caught(partial(play, number, line))


def _place(entry: Entry) -> str:
    return f"{entry.source}: {entry.kind} {quoted(entry.name)}"


def _caught(check: Callable[[], object]) -> Iterator[str]:
    try:
        check()
    except Refusal as refusal:
        yield from refusal.args
