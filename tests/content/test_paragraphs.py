"""Text of several lines keeps them in a fight, in its save and on screen."""

import pytest

from nova_tui.combat.combat import Combat
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.prep.block_sheet import block_sheet
from tests.ui.prep.support import write

TEXT = "Hunts at dusk.\n\n  - fears fire"
CONTENT = f'''
[[enemy]]
name = "Hound"
health = 3
lair = """
A pit
A den"""
notes = """
{TEXT}
"""

[[encounter]]
name = "Kennel"
group = [{{enemy = "Hound"}}]
notes = """
{TEXT}
"""

[[enemy]]
system = "miasma"
name = "Hound"
about = """
{TEXT}
"""
'''


def fight(system, *commands):
    write("hound.toml", CONTENT)
    folders = Folders.locate()
    with Combat.open(folders.save("fight"), folders.content, system) as combat:
        for command in commands:
            combat.play(command)
    return combat


@pytest.mark.parametrize(("system", "command"), [("nova", "add hound near"), ("miasma", "add hound")])
def test_a_units_notes_are_lines_of_its_sheet_and_survive_the_save(system, command):
    combat = fight(system, "title Before", command, "strike 1")
    reopened = CombatHistory.read(combat.path)
    assert reopened.state == combat.state
    (hound,) = reopened.state.units.values()
    sheet = block_sheet(hound.block) if system == "nova" else reopened.system.sheet(reopened.state, hound.handle)
    assert list(sheet.notes[-3:]) == TEXT.splitlines()


def test_an_encounters_notes_are_lines_of_the_log():
    lines = [line.text for line in fight("nova", "encounter kennel").log(1)]
    assert lines[-2:] == ["Note: Hunts at dusk.", "Note: - fears fire"]
