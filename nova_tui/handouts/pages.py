"""A printout as one HTML file that loads nothing else and runs no script."""

from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from attrs import evolve, frozen
from jinja2 import Environment, PackageLoader, StrictUndefined

from nova_tui import systems
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.content import Entry
from nova_tui.core.run_sheet import Entrance, Posting, RunSheet
from nova_tui.handouts.printouts import printout_of
from nova_tui.storage.content.library import Library


@frozen
class Gathering:
    """Units of one kind that arrive in the same place."""

    name: str
    handles: tuple[str, ...]
    remarks: tuple[str, ...]


@frozen
class SharedBlock:
    sheet: CharacterSheet
    #: Each unit's handle, and the title of its entrance if it comes later.
    units: tuple[tuple[str, str], ...]


def sheet_page(library: Library, entry: Entry) -> str:
    """Raises Refusal."""
    printout = printout_of(library, entry)
    common = {"title": entry.name, "game": systems.NAMES[library.system]}
    if isinstance(printout, RunSheet):
        template = _templates().get_template("run_sheet.html")
        return template.render(common, run=printout, blocks=_shared_blocks(printout), gatherings=_gatherings)
    return _templates().get_template("characters.html").render(common, sheets=printout)


@cache
def _templates() -> Environment:
    return Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _gatherings(entrance: Entrance, band: str) -> Iterable[Gathering]:
    alike: defaultdict[Posting, list[str]] = defaultdict(list)
    for unit in entrance.units:
        if unit.band == band:
            alike[evolve(unit, sheet=evolve(unit.sheet, handle=""))].append(unit.sheet.handle)
    return [Gathering(unit.sheet.name, tuple(handles), unit.remarks) for unit, handles in alike.items()]


def _shared_blocks(run: RunSheet) -> list[SharedBlock]:
    """Each stat block once, in the order of arrival."""
    alike: defaultdict[CharacterSheet, list[tuple[str, str]]] = defaultdict(list)
    for number, entrance in enumerate(run.entrances):
        for unit in entrance.units:
            alike[evolve(unit.sheet, handle="")].append((unit.sheet.handle, entrance.title if number else ""))
    return [SharedBlock(sheet, tuple(units)) for sheet, units in alike.items()]
