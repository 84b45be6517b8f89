"""A list of the app's own, such as all the commands. It is answered like any Pick, and needs no preview."""

from collections.abc import Callable

from nova_tui.combat.combat import Combat
from nova_tui.core.immutable import EMPTY
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.unit_keys import UnitKeys
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import Chooser, Signal
from nova_tui.ui.play.keys import APP_ACTIONS, Keymap


class AppMenu:
    def __init__(
        self, question: Pick, chosen: Callable[[str], None], searching: bool = False, unit_keys: UnitKeys = EMPTY
    ) -> None:
        self.chooser = Chooser(question, ChoiceKeys().of(question, unit_keys))
        self.chooser.filter = "" if searching else None
        self.chosen = chosen
        self.over = False
        self.value = ""

    def press(self, key: str) -> None:
        leaving = key in ("escape", "ctrl+c") or (key == "backspace" and not self.chooser.filter)
        self._act_on(Signal.BACK if leaving else self.chooser.press(key))

    def choose(self, index: int) -> None:
        self._act_on(self.chooser.choose(index))

    def point_at(self, handle: str) -> None:
        self._act_on(self.chooser.point_at(handle))

    def _act_on(self, signal: Signal | None) -> None:
        self.over = signal is not None
        if self.over and signal is not Signal.BACK and self.chooser.current:
            self.value = self.chooser.current.value


def everything(combat: Combat, keymap: Keymap) -> Pick:
    """Each value is a key's id, or a verb that has no key."""

    def choice(name: str, label: str, about: str) -> Choice:
        return Choice(name, f"{label:<14} {keymap.names(name).partition(' ')[0]}", about)

    verbs = (choice(keymap.id_of(verb), verb, about) for verb, (_, about) in sorted(combat.verbs().items()))
    own = (choice(name, name.replace("-", " "), about) for name, (_, about) in APP_ACTIONS.items())
    found = {entry.value: entry for entry in (*verbs, *own) if entry.value != "menu"}
    return Pick("command", "Everything you can do", tuple(found.values()))
