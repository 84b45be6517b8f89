"""Opens a combat for the screen."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from nova_tui import systems
from nova_tui.combat.combat import Combat
from nova_tui.storage.folders import Folders


def open_combat(folders: Folders, path: Path, system: str = systems.DEFAULT, setup: Sequence[str] = ()) -> Combat:
    """Opens or creates a save, and plays the set-up commands. A Refusal leaves no new file behind."""
    new, combat = not os.path.lexists(path), None
    try:
        combat = Combat.open(path, folders.content, system)
        for command in setup:
            combat.play(command, sync=False)
        if setup:
            combat.sync()
    except BaseException:
        if combat is not None:
            combat.close()
        with suppress(OSError):
            if new and (combat is not None or not path.stat().st_size):
                path.unlink()
        raise
    return combat


def open_demo(folders: Folders, system_id: str = systems.DEFAULT) -> Combat:
    system = systems.load(system_id)
    name = "demo" if system.id == systems.DEFAULT else f"demo-{system.id}"
    return open_combat(folders, folders.new_save(name), system.id, system.demo)
