"""The answers that are typed: a number, a text, or the table's dice."""

from nova_tui.core import limits
from nova_tui.core.questions import NONE, Dice, Number, Pick, Question, Text
from nova_tui.core.search import Searchable, search
from nova_tui.core.unit_keys import UnitKeys
from nova_tui.ui.canvas.editor import Editor
from nova_tui.ui.play.choice_keys import ChoiceKeys
from nova_tui.ui.play.chooser import SIGNALS, Chooser, Signal, signal_of
from nova_tui.ui.play.slots_input import SlotsInput

DIGITS = frozenset("0123456789")


class NumberInput:
    typing = False

    def __init__(self, question: Number) -> None:
        self.question = question
        self.typed = ""
        #: Whether the next digit starts a new number.
        self.fresh = True

    def answer(self) -> str:
        sign_only = self.typed in ("+", "-")
        return f"{self.typed}{abs(self.question.default)}" if sign_only else self.typed or str(self.question.default)

    def press(self, key: str) -> Signal | None:
        if key in DIGITS:
            self.typed = (("" if self.fresh else self.typed) + key)[: limits.DIGITS + 2]
            self.fresh = False
        elif key in ("+", "-") and self.question.low < 0:
            self.typed, self.fresh = key + ("" if self.fresh else self.typed.lstrip("+-")), False
        elif key in ("up", "down"):
            moved = int(self.answer()) + (1 if key == "up" else -1)
            self.typed, self.fresh = str(max(self.question.low, min(self.question.high, moved))), True
        elif key == "backspace" and self.typed:
            self.typed = self.typed[:-1]
        else:
            return Signal.CHOOSE if key in ("tab", "space") else signal_of(key, "digits give the number, Enter accepts")
        return None


class TextInput:
    typing = True

    def __init__(self, question: Text) -> None:
        self.question = question
        self.editor = Editor()
        #: The suggestion that Enter would take; -1 for the text as typed.
        self.highlight = -1 if question.optional else 0

    @property
    def suggestions(self) -> list[str]:
        return search(self.question.suggestions, self.editor.text, lambda text: Searchable(text, text))

    def answer(self) -> str:
        suggestions = self.suggestions
        text = suggestions[self.highlight] if 0 <= self.highlight < len(suggestions) else self.editor.text
        return text if text.strip() or not self.question.optional else NONE

    def press(self, key: str) -> Signal | None:
        if key == "enter" or (key == "backspace" and not self.editor.text):
            return SIGNALS[key]
        if key in ("up", "down"):
            self.highlight = (self.highlight + 1 + (1 if key == "down" else -1)) % (len(self.suggestions) + 1) - 1
            return None
        if key == "tab" and self.suggestions:
            self.editor.set(self.suggestions[max(0, self.highlight)])
        self.editor.press(key)
        self._highlight_match()
        return None

    def paste(self, text: str) -> None:
        self.editor.insert(text)
        self._highlight_match()

    @property
    def listed(self) -> list[str]:
        return self.suggestions

    def choose(self, index: int) -> Signal:
        self.highlight = index
        return Signal.CHOOSE

    def _highlight_match(self) -> None:
        """Highlights a catalogue's entry that starts with the typed text. Up goes back to the text as typed."""
        typed, best = self.editor.text.strip().casefold(), self.suggestions[:1]
        self.highlight = 0 if self.question.catalogue and best and best[0].casefold().startswith(typed) else -1


class DiceInput:
    """The table's dice as they are typed. With none typed there is no answer, and committing has the tracker roll."""

    typing = False

    def __init__(self, question: Dice) -> None:
        self.question = question
        self.typed = ""

    def answer(self) -> str:
        return ",".join(self.typed.split())

    def press(self, key: str) -> Signal | None:
        if key in DIGITS:
            self._type(key)
        elif key in ("space", ",") and self.typed:
            self.typed = self.typed.rstrip() + " "
        elif key == "backspace" and self.typed:
            self.typed = self.typed.rstrip()[:-1]
        else:
            return signal_of(key, "digits are the table's dice, Enter rolls or accepts")
        return None

    def _type(self, digit: str) -> None:
        """Adds a digit. It starts the next die unless it can only belong to this one, as the 0 of 10 does."""
        last, sides = self.typed.rpartition(" ")[2], self.question.sides
        if last and int(last + digit) <= sides:
            self.typed += digit
        else:
            face = "10" if digit == "0" and sides == 10 else digit
            self.typed = f"{self.typed.rstrip()} {face}".lstrip()


AnswerInput = Chooser | SlotsInput | NumberInput | TextInput | DiceInput


def input_for(question: Question, choice_keys: ChoiceKeys, unit_keys: UnitKeys, prefer: str = "") -> AnswerInput:
    if isinstance(question, Pick) and question.slots:
        return SlotsInput(question, unit_keys)
    if isinstance(question, Pick):
        return Chooser(question, choice_keys.of(question, unit_keys), prefer)
    if isinstance(question, Number):
        return NumberInput(question)
    return TextInput(question) if isinstance(question, Text) else DiceInput(question)
