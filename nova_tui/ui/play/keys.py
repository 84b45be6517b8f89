"""The keys of one combat, as the GM has mapped them, and what a click can ask for."""

from typing import Any, Literal, NamedTuple

from nova_tui.combat.keymaps import default_keys, keymap
from nova_tui.core.errors import Refusal
from nova_tui.core.system import System
from nova_tui.storage.settings import Settings
from nova_tui.ui.canvas.line import Line
from nova_tui.ui.canvas.parts import hint, key_name

TAKE_PROPOSAL, DECLINE_PROPOSAL = "take-proposal", "decline-proposal"
#: Each of the app's own keys: its label in a hint, and its help.
APP_ACTIONS = {
    "undo": ("undo", "Takes back the last step."),
    "redo": ("redo", "Plays again what was undone, with the same dice."),
    "command": ("command", "Opens the command bar."),
    "menu": ("all", "Lists everything that can be done."),
    "squad-screen": ("squad", "Shows the players' whole sheets."),
    "enemies-screen": ("enemies", "Shows the enemies' stat blocks."),
    "gm-screen": ("GM screen", "Shows all that the enemies can do."),
    "log": ("log", "Shows the whole log."),
    "history": ("history", "Jumps to, strikes or amends an earlier step."),
    "summary": ("summary", "Shows the fight in figures."),
    "keep": ("keep enemy", "Saves an improvised NOVA enemy to your bestiary."),
    "suggest": ("suggest", "Proposes NOVA's whole GM turn, to take or to change."),
    "phones": ("phones", "Opens the players' phones, and shows how to join and who has."),
    TAKE_PROPOSAL: ("take", "Takes what a player's phone proposes."),
    DECLINE_PROPOSAL: ("decline", "Declines what a player's phone proposes."),
    "help": ("help", "Shows the keys, the commands and the rules."),
    "home": ("home", "Leaves the combat, which is already saved."),
    "quit": ("quit", "Ends the program. There is nothing to save."),
}


class Click(NamedTuple):
    """A click: on a key's `id`, a `command`, a literal `key`, a `toggle`, or a `choice` of the open list."""

    kind: Literal["id", "command", "key", "toggle", "choice"]
    value: str


def fixed_hint(key: str, label: str) -> Line:
    return hint(key, label, Click("key", key))


class Keymap:
    def __init__(self, system: System[Any], settings: Settings) -> None:
        #: Why the GM's own keys are not in use.
        self.fault = settings.fault
        try:
            self.keys = keymap(settings, system)
        except Refusal as refusal:
            self.keys, self.fault = default_keys(system), str(refusal)
        self.hotkeys = {hotkey.id: hotkey for hotkey in system.hotkeys}
        self.ids = {key: name for name, keys in self.keys.items() for key in keys}
        self._by_command = {hotkey.command: hotkey.id for hotkey in system.hotkeys}

    def name(self, key_id: str) -> str:
        """What to press. An action with no key of its own is in the menu."""
        keys = self.keys.get(key_id) or self.keys["menu"] or self.keys["command"] or ("click",)
        return key_name(keys[0])

    def names(self, key_id: str) -> str:
        return " ".join(map(key_name, self.keys.get(key_id, ())))

    def label(self, key_id: str) -> str:
        return self.hotkeys[key_id].label if key_id in self.hotkeys else APP_ACTIONS[key_id][0]

    def id_of(self, command: str) -> str:
        return self._by_command.get(command, command)

    def hint(self, key_id: str, label: str = "") -> Line:
        """`key_id` may also be a verb that has no key."""
        if key_id not in self.keys:
            return hint(f"{self.name('command')}{key_id}", label, Click("command", key_id))
        return hint(self.name(key_id), label or self.label(key_id), Click("id", key_id))
