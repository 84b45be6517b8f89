"""Which enemies of a fight can be saved to the bestiary."""

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova.blocks import SIDES, StatBlock
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.ui.nova.play.pages import stat_block_lines


def improvised(combat: Combat) -> Pick:
    """Asks which enemy to save: one of each name that the bestiary lacks, the fallen included."""
    combat.library.reload()
    enemies = (unit for unit in combat.of(NOVA).state.units.values() if unit.kind in SIDES)
    found = {unit.block.name: unit for unit in enemies if not combat.library.find("enemy", unit.block.name)}
    if not found:
        raise Refusal("every enemy of this fight is already in the bestiary")
    choices = (Choice(u.handle, name, _on_one_line(u.block), u.handle) for name, u in found.items())
    return Pick("enemy", "Keep which enemy in your bestiary?", tuple(choices))


def _on_one_line(block: StatBlock) -> str:
    return " · ".join("".join(span.text for span in row).strip() for row in stat_block_lines(block))
