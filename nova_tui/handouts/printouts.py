"""What an entry comes to on paper."""

from typing import Any

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.combat.rehearsal import rehearse
from nova_tui.core.content import ContentLookup, Entry
from nova_tui.core.content_kinds import ContentKind
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.run_sheet import Entrance, Posting, Printout, RunSheet
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library

ENCOUNTER = "encounter"


def is_printable(kind: ContentKind[Any]) -> bool:
    """Whether entries of a kind can be printed. An enemy cannot, since it is printed with its encounter."""
    return bool(kind.verb) and kind.id != "enemy"


def printout_of(library: Library, entry: Entry) -> Printout:
    """An entry's character sheets or run sheet. Raises Refusal if the entry does not load, or has nobody in it."""
    kind = systems.load(library.system).rules().kinds[entry.kind]
    value = kind.check(entry, library)
    printout = kind.printout(ContentLookup(library), value) if kind.printout else _rehearsed(library, kind, entry)
    if not printout:
        raise Refusal(f"{entry.name} has nobody in it, so there is no sheet to print")
    return printout


def _rehearsed(library: Library, kind: ContentKind[Any], entry: Entry) -> Printout:
    """A printout made from the board and the sheets of a combat that has only this entry in it."""
    combat = Combat(systems.load(library.system), seed=0)
    combat.library = library.with_entry(entry)
    board = rehearse(combat, [Command(kind.verb, (slug(entry.name),))], start=False).board
    rows = (row for group in board.groups for row in group.rows)
    # A character's page is for its player, so it must not have what the GM noted about it.
    sheet_of = combat.system.sheet if kind.id == ENCOUNTER else combat.system.players_sheet
    sheets = tuple(filter(None, (sheet_of(combat.state, row.handle) for row in rows)))
    if kind.id != ENCOUNTER:
        return sheets
    # What tells one unit from another is taken out of its sheet, so that those of a kind share a stat block.
    units = (Posting(evolve(each, subtitle="", badges=()), "", tuple(map(str.lower, each.badges))) for each in sheets)
    notes = Fields(entry.table).texts("notes", "\n")
    return RunSheet(entry.name, (Entrance("At the start", tuple(units)),), notes=notes, clocks=board.clocks)
