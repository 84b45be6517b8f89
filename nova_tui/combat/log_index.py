"""An index of a combat's log, for seeking by round, by turn or by text. It is read only as far as is needed."""

from collections.abc import Callable, Iterator
from typing import Protocol

from nova_tui.core.display import LogLine, Tone

#: The tones that mark the timeline, the most notable first.
MARKS: tuple[Tone, ...] = ("climax", "round", "kill")
_NEARBY_STEPS = 60


class Log(Protocol):
    """The GM's log or the players', by steps that count from 1."""

    def __len__(self) -> int: ...

    def log(self, number: int) -> tuple[LogLine, ...]: ...

    def logs(self) -> Iterator[tuple[LogLine, ...]]: ...


class LogIndex:
    def __init__(self, past: Log) -> None:
        self.last = len(past)
        self._past, self._logs = past, past.logs()
        #: The tones of each step's log lines, by step number; step 0 is the empty start.
        self._tones: list[set[Tone]] = [set()]
        self._texts = [""]
        #: For each tone in `MARKS`, the steps found so far that have it.
        self.marks: dict[Tone, list[int]] = {tone: [] for tone in MARKS}

    @property
    def read(self) -> int:
        return len(self._texts) - 1

    def read_to(self, number: int) -> None:
        while self.read < min(number, self.last):
            lines = next(self._logs, ())
            self._tones.append(tones := {line.tone for line in lines})
            self._texts.append("\n".join(line.text for line in lines).casefold())
            for tone in tones.intersection(MARKS):
                self.marks[tone].append(self.read)

    def nearest(self, start: int, direction: int, *tones: Tone) -> int:
        """The nearest step in `direction` with one of these tones; failing that, the first or the last step."""
        if start > self.read + _NEARBY_STEPS:
            # A turn or a round is never far off, and is found without waiting for the index to get here.
            for number in self._onward(start, direction)[:_NEARBY_STEPS]:
                if any(line.tone in tones for line in self._past.log(number)):
                    return number
        found = self._first(self._onward(start, direction), lambda number: not self._tones[number].isdisjoint(tones))
        return found or (self.last if direction > 0 else 0)

    def search(self, start: int, direction: int, text: str) -> int | None:
        """The next step in `direction` whose log holds the text. The search wraps round at the end."""
        wanted = text.casefold()
        for origin in (start, 0 if direction > 0 else self.last + 1):
            if found := self._first(self._onward(origin, direction), lambda number: wanted in self._texts[number]):
                return found
        return None

    def _onward(self, start: int, direction: int) -> range:
        return range(start + direction, self.last + 1 if direction > 0 else 0, direction)

    def _first(self, numbers: range, fits: Callable[[int], bool]) -> int | None:
        for number in numbers:
            self.read_to(number)
            if fits(number):
                return number
        return None
