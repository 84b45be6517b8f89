"""The keys of one combat, as the GM has mapped them, and what a click can ask for."""

from string import ascii_lowercase
from typing import Any, Literal, NamedTuple

from nova_tui.combat.keymaps import default_keys, keymap
from nova_tui.core.errors import Refusal
from nova_tui.core.system import System
from nova_tui.core.unit_keys import SPARE_PREFIX
from nova_tui.storage.settings import APP_KEYS, Settings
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
    "map": ("map", "Switches the board between the bands and the map."),
    "log": ("log", "Shows the whole log."),
    "history": ("history", "Jumps to, strikes or amends an earlier step, or inserts one."),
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


#: The commands that work while a question is open, by any key of theirs that cannot be an answer.
_EVERYWHERE = ("undo", "redo", "command", TAKE_PROPOSAL, DECLINE_PROPOSAL)
#: Letters pick and digits count, which leaves these for a command's flags.
TOGGLE_KEYS = "*#%&@"
#: No unit or choice is given undo's letter, so that it is never an answer.
CHOICE_LETTERS = ascii_lowercase.replace("u", "")
_ANSWERS = {*CHOICE_LETTERS, *CHOICE_LETTERS.upper(), *TOGGLE_KEYS, SPARE_PREFIX, *"!+-/", "space"}
#: The keys that edit a line of text, and that a settings file could also give to a command.
_EDITING = {"delete", *(f"ctrl+{letter}" for letter in "aekuw")}


class Click(NamedTuple):
    """A click: on a key's `id`, a `command`, a literal `key` or a `toggle`."""

    kind: Literal["id", "command", "key", "toggle"]
    value: str


class Choose(NamedTuple):
    """A click on a row of the open list. It counts only if that row still has this value."""

    row: int
    value: str


def fixed_hint(key: str, label: str) -> Line:
    return hint(key, label, Click("key", key))


class Keymap:
    def __init__(self, system: System[Any], settings: Settings) -> None:
        #: Why the GM's own keys are not in use; "" if they are.
        self.fault = settings.fault
        try:
            self.keys = keymap(settings, system)
        except Refusal as refusal:
            self.keys, self.fault = default_keys(system), str(refusal)
        self.hotkeys = {hotkey.id: hotkey for hotkey in system.hotkeys}
        self.ids = {key: name for name, keys in self.keys.items() for key in keys}
        #: By key, the ids of the commands that work while a question is open.
        self.in_questions = {
            key: name for key, name in self.ids.items() if name in _EVERYWHERE and key not in _ANSWERS | _EDITING
        }
        # A key remapped to a letter is an answer in a question, so undo and redo keep their default keys there.
        for name in {"undo", "redo"} - set(self.in_questions.values()):
            self.in_questions = dict.fromkeys(APP_KEYS[name], name) | self.in_questions
        self._by_command = {hotkey.command: hotkey.id for hotkey in system.hotkeys}

    def name(self, key_id: str) -> str:
        """The name of an action's key. For an action with no key, it is the key of the menu that lists it."""
        keys = self.keys.get(key_id) or self.keys["menu"] or self.keys["command"] or ("click",)
        return key_name(keys[0])

    def names(self, key_id: str) -> str:
        return " ".join(map(key_name, self.keys.get(key_id, ())))

    def label(self, key_id: str) -> str:
        return self.hotkeys[key_id].label if key_id in self.hotkeys else APP_ACTIONS[key_id][0]

    def hint_in_question(self, key_id: str, typing: bool) -> Line:
        """An action's hint while a question is open. Empty if none of its keys works there."""
        keys = (key for key, name in self.in_questions.items() if name == key_id and not (typing and len(key) == 1))
        return next((hint(key, self.label(key_id), Click("id", key_id)) for key in keys), ())

    def id_of(self, command: str) -> str:
        return self._by_command.get(command, command)

    def hint(self, key_id: str, label: str = "") -> Line:
        """An action's key and label, to click on. `key_id` may also be a verb that has no key."""
        if key_id not in self.keys:
            return hint(f"{self.name('command')}{key_id}", label, Click("command", key_id))
        return hint(self.name(key_id), label or self.label(key_id), Click("id", key_id))
