"""A printout as one HTML file that loads nothing else and runs no script."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import frozen

from nova_tui import systems
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.run_sheet import Entrance, Posting, RunSheet
from nova_tui.handouts.printouts import printout_of
from nova_tui.handouts.templating import render
from nova_tui.storage.content.library import Library
from nova_tui.storage.output import write_output

#: How many rows of boxes are left for units that may be summoned.
_SPARE_TRACKS = 4


@frozen
class Gathering:
    """Units of one kind that arrive in the same place."""

    name: str
    handles: tuple[str, ...]
    remarks: tuple[str, ...]


@frozen
class SharedBlock:
    sheet: CharacterSheet
    #: The units' handles, by the title of their entrance; "" for the start.
    units: Mapping[str, list[str]]


def sheet_page(library: Library, entry: Entry) -> str:
    """The HTML of an entry's character sheets or run sheet. Raises Refusal."""
    printout = printout_of(library, entry)
    common = {"title": entry.name, "game": systems.NAMES[library.system]}
    if isinstance(printout, RunSheet):
        return render("run_sheet.html", **common, run=printout, blocks=_shared_blocks(printout), gatherings=_gatherings)
    return render("characters.html", **common, sheets=printout)


def write_sheet(path: Path, library: Library, entry: Entry) -> None:
    if path.suffix.lower() not in ("", ".html", ".htm"):
        raise Refusal(f"{path}: a sheet is a web page, so give it a .html name; a browser can print it, or make a PDF")
    write_output(path, sheet_page(library, entry))


def _gatherings(entrance: Entrance, band: str) -> Iterable[Gathering]:
    alike: defaultdict[Posting, list[str]] = defaultdict(list)
    for unit in entrance.units:
        if unit.band == band:
            alike[evolve(unit, sheet=evolve(unit.sheet, handle=""))].append(unit.sheet.handle)
    return [Gathering(unit.sheet.name, tuple(handles), unit.remarks) for unit, handles in alike.items()]


def _shared_blocks(run: RunSheet) -> list[SharedBlock]:
    """Each stat block once, in the order of arrival."""
    alike: defaultdict[CharacterSheet, dict[str, list[str]]] = defaultdict(dict)
    for number, entrance in enumerate(run.entrances):
        for unit in entrance.units:
            handles = alike[evolve(unit.sheet, handle="")].setdefault(entrance.title if number else "", [])
            handles.append(unit.sheet.handle)
    for sheet in run.summons:
        alike[sheet]["summoned"] = [""] * _SPARE_TRACKS
    return [SharedBlock(sheet, units) for sheet, units in alike.items()]
