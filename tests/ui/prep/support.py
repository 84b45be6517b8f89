"""Drives the preparation screens as a GM would."""

import tomllib

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.storage.folders import Folders
from tests.ui.support import screen_text, type_ahead

_KEYS = {"enter", "escape", "tab", "up", "down", "left", "right", "delete", "backspace", "ctrl+s", "ctrl+g", "ctrl+u"}
_KEYS |= {"ctrl+o", "ctrl+q"}


async def keys(pilot, *steps):
    """Types it all in one burst, across screens. A step is keys and text with | between them."""
    parts = "|".join(steps).split("|")
    await type_ahead(pilot, *(key for part in parts for key in ([part] if part in _KEYS else part)))


def shown(pilot):
    return screen_text(pilot.app)


def write(name, text):
    path = Folders.locate().content / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")
    return path


def saved(name):
    """The entries of a file in the content folder."""
    document = tomllib.loads((Folders.locate().content / name).read_text(encoding="utf-8"))
    [tables] = (value for key, value in document.items() if key != "system")
    return tables


def latest_combat():
    return CombatHistory.read(Folders.locate().list_saves()[0])


def previewed(pilot):
    """The whole preview on one line, however it is wrapped or scrolled."""
    return " ".join(pilot.app.screen.preview._card.plain.split())
