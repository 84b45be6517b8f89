"""Where the answers to a command's questions come from, and which of them fit."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TypeVar

from nova_tui.core.errors import Malformed, Refusal
from nova_tui.core.questions import NONE, Choice, Menu, Pick
from nova_tui.core.text import plural, quoted, slug, unknown

T = TypeVar("T")


class Queues:
    """Values by key, each taken in the order given."""

    def __init__(self, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._values: defaultdict[str, deque[str]] = defaultdict(deque)
        for key, value in pairs:
            self._values[key].append(value)

    def peek(self, key: str) -> str | None:
        return values[0] if (values := self._values.get(key)) else None

    def take(self, key: str) -> str | None:
        return values.popleft() if (values := self._values.get(key)) else None

    def discard(self, key: str, value: str) -> bool:
        """Takes out one value, wherever it stands, and says whether it was there."""
        if found := value in self._values.get(key, ()):
            self._values[key].remove(value)
        return found

    def left(self) -> list[tuple[str, str]]:
        return [(key, value) for key, values in self._values.items() for value in values]


class Answers:
    """Finds a question's answer: `typed` in the command, `recorded` by the step being replayed, or `spare`.

    A bad typed answer is refused. A recorded one that no longer fits is replaced by a spare one, which is an answer
    given with the strike or amendment.
    """

    def __init__(self, typed: Queues, recorded: Queues, spare: Queues) -> None:
        self.typed, self.recorded, self.spare = typed, recorded, spare

    def find(self, key: str, read: Callable[[str], T], read_recorded: Callable[[str], T] | None = None) -> T | None:
        typed, recorded = self.typed.take(key), self.recorded.take(key)
        if typed is not None:
            return read(typed)
        if recorded is not None:
            with suppress(Refusal):
                return (read_recorded or read)(recorded)
        return self.find_spare(key, read)

    def find_spare(self, key: str, read: Callable[[str], T]) -> T | None:
        if (spare := self.spare.peek(key)) is not None:
            with suppress(Refusal):
                value = read(spare)
                self.spare.take(key)
                return value
        return None


class FixedMenu:
    def __init__(self, question: Pick) -> None:
        self._question = question

    def choices(self) -> Iterable[Choice]:
        return self._question.choices

    def resolve(self, word: str) -> Choice:
        choices = self._question.choices
        exact = [choice for choice in choices if choice.value == word.strip().lower()]
        loose = [choice for choice in choices if slug(word) in (slug(choice.value), slug(choice.label))]
        if not (exact or loose):
            raise unknown(self._question.key, word, (choice.value for choice in choices))
        return (exact or loose)[0]


def read_pick(question: Pick, menu: Menu, words: Sequence[str]) -> tuple[tuple[str, ...], list[str]]:
    """The values that some words pick, and the rules that picking them breaks."""
    if [slug(word) for word in words] == [NONE]:
        return (), []
    chosen = [menu.resolve(word) for word in words]
    values = tuple(choice.value for choice in chosen)
    if not question.repeats and len(set(values)) < len(values):
        twice = next(value for value in values if values.count(value) > 1)
        raise Malformed(f"{quoted(twice)} is named twice")
    warnings = [choice.warning for choice in chosen if choice.warning]
    if len(values) > question.most:
        warnings.append(f"{question.key} takes {plural(question.most, 'target')}, not {len(values)}")
    return values, warnings


def split(answer: str) -> list[str]:
    return [word.strip() for word in answer.split(",") if word.strip()] or [NONE]


def join(values: Iterable[object]) -> str:
    return ",".join(map(str, values)) or NONE
