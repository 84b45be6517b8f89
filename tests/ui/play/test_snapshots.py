"""Screens as plain text. After a change that is meant, rewrite them with NOVA_TUI_SNAPSHOTS=update."""

from pathlib import Path

import pytest

from tests.ui.play.support import SKIRMISH, Gm
from tests.ui.support import check_snapshot

SCENES = {
    "set-up": ("", "nova", (80, 24), ""),
    "turn": (SKIRMISH, "nova", (120, 40), "1 c enter"),
    "preview": (SKIRMISH, "nova", (80, 24), "h 4 c d"),
    "gm-turn": (f"{SKIRMISH} / kill h1 / gm !", "nova", (80, 24), ""),
    "squad": (SKIRMISH, "nova", (80, 24), "S"),
    "enemies": (SKIRMISH, "nova", (80, 24), "E"),
    "another-system": ("pc Ada health=20 / add 2 Rat health=4", "novus", (80, 24), ""),
}


@pytest.mark.parametrize("name", SCENES)
def test_snapshot(name):
    script, system, size, keys = SCENES[name]
    check_snapshot(Path(__file__).parent / "snapshots" / f"{name}.txt", Gm(script, system, size).keys(keys).screen)
