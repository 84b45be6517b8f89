"""The bestiary, and the keeping of an enemy that was made up in mid-fight."""

from textual.content import Content

from nova_tui.core.content import Entry
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.storage.content.library import Library
from nova_tui.storage.content.references import fault_of, free_name
from nova_tui.storage.content.writing import save_entry
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.enemies import Enemy, read_enemy
from nova_tui.systems.nova.prep.kinds import ENEMY, KINDS
from nova_tui.systems.nova.prep.tables import enemy_table
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.forms.entry_browser import EntryBrowser
from nova_tui.ui.navigation import Navigator
from nova_tui.ui.nova.prep import cards


class BestiaryScreen(EntryBrowser):
    def __init__(self) -> None:
        super().__init__(SYSTEM.id, ENEMY)

    def about(self, entry: Entry) -> str:
        block = entry.read(read_enemy).block
        return f"{block.health or '-':>2}{'★' if block.elite else ' '} {block.faction}"

    def card(self, entry: Entry) -> Content:
        return cards.enemy_card(self.lookup, entry.read(read_enemy))


def keep_enemy(app: Navigator, block: StatBlock) -> str:
    """Saves a stat block to the bestiary, and says what became of it. If its name is taken, it gets a number."""
    library = Library(SYSTEM.id, app.folders.content)
    known = [entry.read(read_enemy) for entry in library.entries("enemy") if not fault_of(KINDS, library, entry)]
    name = block.name if not block.variant else f"{block.variant} {block.name}"
    for enemy in known:
        renamed = evolve(block, name=enemy.block.name, variant="")
        if block in enemy.variants or (renamed == enemy.block and slug(renamed.name).startswith(slug(name))):
            return f"{enemy.block.name} is in the bestiary already."
    kept = evolve(block, name=free_name(library, "enemy", name), variant="")
    try:
        save_entry(library, "enemy", enemy_table(Enemy(kept)))
    except Refusal as refusal:
        raise Refusal(f"{block.name} was not kept: {refusal}") from None
    return f"{kept.name} is now in the bestiary."
