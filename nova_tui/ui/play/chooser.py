"""The answer to a Pick, as it is being chosen."""

from collections.abc import Iterator
from enum import Enum, auto

from nova_tui.core import limits
from nova_tui.core.answers import join
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.search import Searchable, search
from nova_tui.core.text import clean, quoted
from nova_tui.ui.canvas.editor import without_last_word
from nova_tui.ui.play.choice_keys import KeyReader, ListKeys

#: The key that declines, and the highlight's place when it is on "none".
DECLINE, ON_NONE = "-", -1


class Signal(Enum):
    """What a key asks of the command that is being built."""

    #: Take the answer, and show what follows.
    CHOOSE = auto()
    #: Take the answer, and commit if nothing more is asked.
    ACCEPT = auto()
    #: Take the answer, and the obvious ones to any later questions, and commit.
    COMMIT = auto()
    OVERRULE = auto()
    BACK = auto()


#: What these keys mean wherever they are not text.
SIGNALS = {"enter": Signal.ACCEPT, "!": Signal.OVERRULE, "backspace": Signal.BACK}


def signal_of(key: str, advice: str) -> Signal | None:
    """The signal of a key. A character that means nothing here is refused, so the GM does not think that it worked."""
    if len(key) == 1 and key not in SIGNALS:
        raise Refusal(f"{advice}, and Esc gives up")
    return SIGNALS.get(key)


class Chooser:
    def __init__(self, question: Pick, keys: ListKeys, prefer: str = "") -> None:
        """`prefer` is the unit to highlight first, if the rules allow it."""
        self.question = question
        self.keys, self.reader = keys, KeyReader(keys)
        self.several = question.most > 1 or question.ticked is not None
        self.ticks = list(question.ticked or ())
        self.choices = question.choices
        #: What the GM has typed to narrow the list. None while letters pick from it, as they never do in a catalogue.
        self.filter: str | None = "" if question.catalogue else None
        self.declinable = question.optional and question.ticked is None
        ordinary = [index for index, choice in enumerate(self.choices) if not choice.never_default]
        useful = (index for index in ordinary if not (self.choices[index].futile or self.choices[index].warning))
        usual = next(useful, ordinary[0] if ordinary else ON_NONE)
        self.highlight = ON_NONE if self.declinable else next(self._preferred(prefer), usual)
        self._has_no_default = usual == ON_NONE and bool(self.choices) and not self.declinable
        #: How many choices a column holds, as last drawn.
        self.stride = 10
        self._added: list[str] = []

    @property
    def typing(self) -> bool:
        return self.filter is not None

    @property
    def current(self) -> Choice | None:
        return self.choices[self.highlight] if 0 <= self.highlight < len(self.choices) else None

    @property
    def listed(self) -> list[str]:
        return [choice.value for choice in self.choices]

    @property
    def lists_none(self) -> bool:
        """Whether there is a row for "none" before the first choice."""
        return self.declinable and not self.filter

    @property
    def needs_a_choice(self) -> bool:
        """Whether Enter has nothing to accept, since the list has no likely answer and none is chosen yet."""
        return self._has_no_default and not self.values() and self.question.ticked is None

    @property
    def searching(self) -> bool:
        """Whether a list that has keys is being narrowed by typing, which lasts until Esc."""
        return self.typing and not self.question.catalogue

    @property
    def _lowest(self) -> int:
        """The first place that the highlight can have."""
        return ON_NONE if self.lists_none else 0

    def values(self) -> list[str]:
        if self.ticks or self.question.ticked is not None:
            return self.ticks
        return [self.current.value] if self.current else []

    def answer(self) -> str:
        return join(self.values())

    def press(self, key: str) -> Signal | None:
        if not self.typing and self.reader.knows(key):
            return self._pick_by_key(key)
        if self.reader.prefix:
            self.reader.prefix = ""
            if key == "backspace":
                return None
        moves = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1, "left": -self.stride, "right": self.stride}
        moves |= {"pageup": -self.stride, "pagedown": self.stride}
        moves |= {"home": -len(self.choices) - 1, "end": len(self.choices) + 1}
        if key in moves:
            self._move(moves[key])
        elif self.filter is not None and not (key == DECLINE and self.lists_none):
            return self._narrow(self.filter, key)
        elif key == "/":
            self.filter = ""
        elif key == DECLINE:
            self.ticks, self.highlight = [], ON_NONE
            return Signal.CHOOSE
        elif key == "enter" and self.needs_a_choice:
            raise Refusal(f"choose by its letter, or press {DECLINE} for none")
        elif key == "space" and self.current:
            return self.choose(self.highlight)
        elif key == "backspace" and self._added:
            self.ticks.remove(self._added.pop())
        else:
            return signal_of(key, "a question is open: a letter from the list chooses, Enter accepts")
        return None

    def paste(self, text: str) -> None:
        if self.filter is not None:
            self._filter_by(self.filter + clean(text).strip())

    def choose(self, index: int) -> Signal | None:
        self.highlight, value = index, self.choices[index].value
        if not self.several:
            return Signal.CHOOSE
        if value in self.ticks and not self.question.repeats:
            self.ticks.remove(value)
            self._added = [added for added in self._added if added != value]
        else:
            self.ticks.append(value)
            self._added.append(value)
        return None

    def point_at(self, handle: str) -> Signal | None:
        """Chooses the unit that was clicked on the board."""
        if self.question.catalogue:
            return None
        self.stop_filtering()
        found = [n for n, choice in enumerate(self.choices) if handle in (choice.unit, choice.value, *choice.company)]
        return self.choose(found[0]) if found else None

    def follow(self, old: "Chooser") -> None:
        """Keeps the ticks, the search and the highlight of an earlier version of this question."""
        values = [choice.value for choice in self.choices]
        if self.several and old.ticks != list(old.question.ticked or ()):
            self.ticks = [value for value in old.ticks if value in values]
            self._added = [value for value in old._added if value in values]
        self.reader.prefix = old.reader.prefix
        if old.filter is not None:
            self._filter_by(old.filter)
        if old.current and old.current.value in self.listed:
            self.highlight = self.listed.index(old.current.value)

    def stop_filtering(self) -> None:
        current, self.choices = self.current, self.question.choices
        self.filter = "" if self.question.catalogue else None
        self.highlight = self.choices.index(current) if current else self._lowest

    def _preferred(self, prefer: str) -> Iterator[int]:
        """The indexes to open on, best first: the selected unit's, and then the likely answer's."""
        legal = [(index, choice) for index, choice in enumerate(self.choices) if not (choice.warning or choice.futile)]
        yield from (index for index, choice in legal if prefer and prefer in (choice.unit, *choice.company))
        yield from (index for index, choice in legal if choice.value == self.question.likely)

    def _pick_by_key(self, key: str) -> Signal | None:
        value = self.reader.read(key)
        if value is None:
            self._show_prefixed()
            return None
        index = next(index for index, choice in enumerate(self.choices) if choice.value == value)
        if not key.isupper():
            return self.choose(index)
        # A capital means "this one, now", so it never unticks.
        if value not in self.ticks or self.question.repeats:
            self.choose(index)
        return Signal.COMMIT

    def _show_prefixed(self) -> None:
        """Scrolls to the keys that begin with the first press, since keys of two presses are far down a long list."""
        keys = [self.keys.shown.get(choice.value, "") for choice in self.choices]
        self.highlight = next((i for i, key in enumerate(keys) if key.startswith(self.reader.prefix)), self.highlight)

    def _move(self, by: int) -> None:
        low, last = self._lowest, len(self.choices) - 1
        wrapped = low + (self.highlight + by - low) % max(1, last - low + 1)
        self.highlight = wrapped if abs(by) == 1 else max(low, min(last, self.highlight + by))

    def _narrow(self, text: str, key: str) -> Signal | None:
        catalogue = self.question.catalogue
        if key == "enter" or (key == "!" and catalogue):
            return self._take_match(text, SIGNALS[key])
        if key == "backspace" and not text:
            self.stop_filtering()
            return Signal.BACK if catalogue else None
        # `/` begins a search in a list that has keys, so a GM may well begin with it in a catalogue too.
        if key in ("backspace", "ctrl+w", "ctrl+u", "space") or (len(key) == 1 and (text or key != "/")):
            edited = {"backspace": text[:-1], "ctrl+w": without_last_word(text), "ctrl+u": "", "space": f"{text} "}
            self._filter_by(edited.get(key, text + key))
        return None

    def _take_match(self, text: str, signal: Signal) -> Signal | None:
        if self.current is None and not self.lists_none:
            raise Refusal(f"nothing matches {quoted(text)}: Backspace shortens it, and Esc gives up")
        self.stop_filtering()
        return self.choose(self.highlight) if self.several and self.current and text else signal

    def _filter_by(self, text: str) -> None:
        self.filter = text[: limits.TEXT_LENGTH]
        self.choices = tuple(
            search(self.question.choices, self.filter, lambda one: Searchable(one.label, one.value, one.detail))
        )
        self.highlight = self._lowest
