"""A combat as the players saw it. Its steps are numbered afresh, since a gap would tell of a secret step."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Any

from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core.display import LogLine


class PlayersStory:
    def __init__(self, past: CombatHistory) -> None:
        self._past = past
        #: For each of the players' steps, its number in the GM's log. Step 0 is the empty start.
        self._numbers = [0]
        self._logs: list[tuple[LogLine, ...]] = [()]
        for number, step, before, after in past.walk():
            if past.system.begun(after) and (lines := past.step_log(before, step, players=True)):
                self._numbers.append(number)
                self._logs.append(lines)

    def __len__(self) -> int:
        return len(self._numbers) - 1

    def log(self, number: int) -> tuple[LogLine, ...]:
        return self._logs[number]

    def logs(self) -> Iterator[tuple[LogLine, ...]]:
        return iter(self._logs[1:])

    def state_after(self, number: int) -> Any:
        """The GM's whole state. Draw it only through the system's `players_` functions."""
        return self._past.history.state_after(self._numbers[number])

    def gm_number(self, number: int) -> int:
        return self._numbers[number]

    def players_number(self, gm_number: int) -> int:
        """The last of the players' steps that is no later than this one of the GM's."""
        return bisect_right(self._numbers, gm_number) - 1
