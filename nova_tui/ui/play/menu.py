"""The app's own lists, such as the palette of commands. They are answered like any Pick, and need no preview."""

from collections.abc import Callable, Iterator

from nova_tui.combat.combat import Combat
from nova_tui.core.immutable import EMPTY
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.system import Job
from nova_tui.core.unit_keys import UnitKeys
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import Chooser, Signal
from nova_tui.ui.play.keys import APP_ACTIONS, Keymap

_SCREENS = "Screens and the app"


class AppMenu:
    def __init__(self, question: Pick, chosen: Callable[[str], None], unit_keys: UnitKeys = EMPTY) -> None:
        self.chooser = Chooser(question, ChoiceKeys().of(question, unit_keys))
        self.chosen = chosen
        self.over = False
        self.value = ""

    @property
    def typing(self) -> bool:
        return self.chooser.typing

    @property
    def listed(self) -> list[str]:
        return self.chooser.listed

    def press(self, key: str) -> None:
        self._act_on(Signal.BACK if key in ("escape", "ctrl+c") else self.chooser.press(key))

    def paste(self, text: str) -> None:
        self.chooser.paste(text)

    def choose(self, index: int) -> None:
        self._act_on(self.chooser.choose(index))

    def point_at(self, handle: str) -> None:
        self._act_on(self.chooser.point_at(handle))

    def _act_on(self, signal: Signal | None) -> None:
        self.over = signal not in (None, Signal.OVERRULE)
        if self.over and signal is not Signal.BACK and self.chooser.current:
            self.value = self.chooser.current.value


class Palette(AppMenu):
    """Everything that can be done. Each value is a key's id, or a verb that has no key."""

    def __init__(self, combat: Combat, keymap: Keymap, chosen: Callable[[str], None]) -> None:
        order = [*Job, _SCREENS]
        entries = sorted(_entries(combat, keymap), key=lambda entry: order.index(entry[0]))
        #: The heading that each value is listed under.
        self.jobs = {choice.value: job for job, choice in entries}
        choices = tuple(choice for _, choice in entries)
        super().__init__(Pick("command", "Everything you can do", choices, catalogue=True), chosen)


def _entries(combat: Combat, keymap: Keymap) -> Iterator[tuple[str, Choice]]:
    verbs, of_the_rules = combat.verbs(), combat.system.rules().verbs
    for verb, (_, about) in verbs.items():
        yield of_the_rules[verb].job if verb in of_the_rules else Job.HISTORY, Choice(keymap.id_of(verb), verb, about)
    for name, (_, about) in APP_ACTIONS.items():
        if name in keymap.keys and name not in verbs and name != "menu":
            yield Job.HISTORY if name == "history" else _SCREENS, Choice(name, name.replace("-", " "), about)
