"""The answer to a Pick that has slots, such as who gets each drop."""

from nova_tui.core.answers import join
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.unit_keys import UnitKeys
from nova_tui.ui.play.choice_keys import KeyReader, ListKeys
from nova_tui.ui.play.chooser import DECLINE, Signal, signal_of

_MOVES = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
_CYCLES = {"left": -1, "right": 1}


class SlotsInput:
    """The slots as they are being filled. A unit's key fills the highlighted slot, and the highlight moves on."""

    typing = False

    def __init__(self, question: Pick, unit_keys: UnitKeys) -> None:
        self.question = question
        self.choices: dict[str, Choice] = {choice.value: choice for choice in question.choices}
        #: The value in each slot; "" for none.
        self.filled = [slot.proposed for slot in question.slots]
        self.highlight = 0
        handles = {unit_keys[choice.unit]: choice.unit for choice in question.choices}
        self.keys = ListKeys({handle: key for key, handle in handles.items()}, handles)
        self.reader = KeyReader(self.keys)
        self._earlier: list[tuple[list[str], int]] = []

    @property
    def listed(self) -> list[str]:
        return self.filled

    def answer(self) -> str:
        return join(filter(None, self.filled))

    def press(self, key: str) -> Signal | None:
        if self.reader.knows(key):
            if handle := self.reader.read(key):
                self.point_at(handle)
                return Signal.COMMIT if key.isupper() else None
            return None
        self.reader.prefix = ""
        if key in _MOVES:
            self.highlight = (self.highlight + _MOVES[key]) % len(self.filled)
        elif key in _CYCLES:
            values = ["", *self.question.slots[self.highlight].values]
            place = values.index(self.filled[self.highlight]) + _CYCLES[key]
            self.filled[self.highlight] = values[place % len(values)]
        elif key == DECLINE:
            self._fill("")
        elif key == "backspace" and self._earlier:
            self.filled, self.highlight = self._earlier.pop()
        else:
            return signal_of(
                key, f"a question is open: whose key gets this one, or {DECLINE} for nobody? Enter accepts"
            )
        return None

    def choose(self, index: int) -> None:
        self.highlight = index

    def point_at(self, handle: str) -> None:
        for value in self.question.slots[self.highlight].values:
            if self.choices[value].unit == handle:
                self._fill(value)

    def _fill(self, value: str) -> None:
        """Fills the highlighted slot. If a later slot has this value the two swap, so that no unit gets one unasked."""
        here = self.highlight
        self._earlier.append((list(self.filled), here))
        if value and value != self.filled[here] and value in self.filled[here + 1 :]:
            self.filled[self.filled.index(value, here + 1)] = self.filled[here]
        self.filled[here] = value
        self.highlight = (here + 1) % len(self.filled)
