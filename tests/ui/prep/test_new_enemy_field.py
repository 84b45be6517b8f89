"""A new field of an enemy takes a `FieldSpec` and a `StatBlock` attribute, and nothing else."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[3]
EDITS = {
    "prep/enemy_fields.py": (
        "\nSTAT_BLOCK = (\n",
        '    FieldSpec("loot", "text", "Loot"),\n    FieldSpec("morale", "number", "Morale"),\n',
    ),
    "blocks.py": ("    renews_health: bool = False\n", '    loot: str = ""\n    morale: int | None = None\n'),
}
USE = """
from nova_tui.combat.combat import Combat
from nova_tui.handouts.pages import sheet_page
from nova_tui.storage.folders import Folders
from nova_tui.systems.nova.system import SYSTEM
from nova_tui.ui.nova.prep.bestiary import BestiaryScreen
from tests.ui.play.support import Gm
from tests.ui.prep.support import keys, previewed, write
from tests.ui.support import piloted, running

@piloted
async def fill_in():
    async with running(BestiaryScreen) as pilot:
        await keys(pilot, "n", "Eel|enter|A pearl|enter|7|enter|3")
        assert "Loot: A pearl" in previewed(pilot) and "Morale 7" in previewed(pilot), previewed(pilot)
        await keys(pilot, "ctrl+s")

fill_in()
write("pool.toml", '[[encounter]]\\nname = "Pool"\\ngroup = [{enemy = "Eel"}]')
gm = Gm("spark Ash pyre / encounter pool / start", combat=Combat(SYSTEM, Folders.locate().content)).keys("E")
assert "Loot: A pearl" in gm.screen and "Morale 7" in gm.screen, gm.screen
page = sheet_page(gm.combat.library, gm.combat.library.find("encounter", "pool"))
assert "<b>Loot</b> A pearl" in page and "Morale <b>7</b>" in page, page
"""


def test_a_new_field_shows_in_the_forms_preview_on_the_enemies_page_and_in_print(tmp_path):
    copy = tmp_path / "copy"
    for folder in ("nova_tui", "content"):
        shutil.copytree(ROOT / folder, copy / folder)
    for name, (after, added) in EDITS.items():
        path = copy / "nova_tui" / "systems" / "nova" / name
        source = path.read_text(encoding="utf-8")
        assert source.count(after) == 1
        path.write_text(source.replace(after, after + added), encoding="utf-8")
    script = f"import sys; sys.path[:0] = [{str(copy)!r}, {str(ROOT)!r}]\n{USE}"
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stderr
