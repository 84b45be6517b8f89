"""A question that opens by itself, such as the GM turn's next attack.

Its letters may be hotkeys too, and a GM who is not looking may mean those: `d Enter` for the drops, or `z E` to kill.
So once such a letter has begun the answer, only keys that clearly go on with the question can commit it.
"""

from collections.abc import Callable
from functools import partial

from nova_tui.combat.combat import Combat
from nova_tui.combat.flow import Flow
from nova_tui.core.errors import Refusal
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import Chooser
from nova_tui.ui.play.flow import KeyedFlow
from nova_tui.ui.play.keys import Keymap

_LEAVING = ("escape", "ctrl+c")


def command_after(combat: Combat, verb: str, verb_before: str) -> str:
    """The command to open once `verb` is committed; "" for none. `verb_before` was the last step's until then."""
    after = partial(combat.system.rules().follow_up, combat.state)
    if verb == "redo":
        return after(last_verb(combat))
    if verb != "undo":
        return after(verb)
    # Undo brings back the question that the undone step answered, or its letters would now be hotkeys.
    earlier = after(last_verb(combat))
    return earlier if earlier == verb_before else after(verb_before)


def last_verb(combat: Combat) -> str:
    steps = len(combat)
    return combat.history.step(steps).command.partition(" ")[0] if steps else ""


class FollowUp(KeyedFlow):
    def __init__(
        self, flow: Flow, choice_keys: ChoiceKeys, prefer: str, keymap: Keymap, is_enemy: Callable[[str], bool]
    ) -> None:
        super().__init__(flow, choice_keys, prefer)
        self.waiting = True
        #: The letter that began the answer, if it is also a hotkey.
        self.hotkey = ""
        #: An attacker was chosen by such a letter, and nothing has been said of its target yet.
        self.needs_target = False
        #: The keys after that letter did not fit the question, so no more are taken until the GM has looked.
        self.halted = False
        self._keymap, self._is_enemy = keymap, is_enemy

    def yields_to(self, key: str) -> bool:
        """Whether a key that has a meaning outside should close this question and have that meaning."""
        # A capital would commit at once, with no chance to see that it was not taken as the hotkey.
        return self.waiting and (key.isupper() or not self.knows(key))

    def press(self, key: str) -> None:
        if self.waiting and key in self._keymap.ids and self.knows(key):
            self.hotkey, self.needs_target = key, isinstance(self.answer_input, Chooser)
            super().press(key)
        elif not self.hotkey or key in _LEAVING:
            super().press(key)
        elif key == "backspace":
            was_halted = self.halted
            self._trust()
            if not was_halted:
                super().press(key)
        elif self.halted:
            raise self._halt()
        else:
            self._press_after_hotkey(key)

    def choose(self, index: int) -> None:
        self._trust()
        super().choose(index)

    def point_at(self, handle: str) -> None:
        self._trust()
        super().point_at(handle)

    def _press_after_hotkey(self, key: str) -> None:
        if self.needs_target and key in ("enter", "!"):
            raise Refusal(f"{self._what_happened()}. The target's letter goes on")
        if self.needs_target and self._picks_unlikely_enemy(key):
            raise self._halt()
        stray = len(key) == 1 and key != "!" and not self.knows(key)
        try:
            super().press(key)
        except Refusal:
            if stray:
                raise self._halt() from None
            raise
        self.needs_target = False

    def _picks_unlikely_enemy(self, key: str) -> bool:
        """An enemy seldom attacks another, while `z E` and `m G` are everyday keys."""
        chooser = self.answer_input
        if not isinstance(chooser, Chooser):
            return False
        value = chooser.keys.values.get(chooser.reader.prefix + key.lower())
        return value is not None and value != chooser.question.likely and self._is_enemy(value)

    def _halt(self) -> Refusal:
        self.halted = True
        return Refusal(f"{self._what_happened()}. Backspace goes on from here")

    def _trust(self) -> None:
        self.hotkey, self.needs_target, self.halted = "", False, False

    def _what_happened(self) -> str:
        label = self._keymap.label(self._keymap.ids[self.hotkey])
        return f"{self.hotkey} answered the open question. For {label}, press Esc and then {self.hotkey}"
