"""Follows a save that another process is writing."""

from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory, system_of
from nova_tui.core.display import LogLine
from nova_tui.storage.disk import Stamp, stamp_of
from nova_tui.storage.saves.save_file import SaveFile


class SaveFollower:
    def __init__(self, path: Path) -> None:
        self.path = path
        #: None while there is no combat in the file.
        self.past: CombatHistory | None = None
        self._stamp: Stamp | None = None
        self._lines: list[str] = []

    def poll(self) -> bool:
        """Reads what is new, and says whether the file changed. An unchanged file costs one `stat`.

        Raises SaveError once for each bad change.
        """
        stamp = stamp_of(self.path)
        if stamp == self._stamp:
            return False
        self._stamp = stamp
        known, self.past = self.past, None
        if stamp and (save := SaveFile(self.path)).system:
            if known is None or save.lines[: len(self._lines)] != self._lines:
                known = CombatHistory(system_of(save), self.path)
            known.catch_up(save)
            self.past, self._lines = known, save.lines
        return True


def players_log(past: CombatHistory, lines: int, last: int | None = None) -> list[tuple[LogLine, ...]]:
    """The players' log of the steps up to `last`. It has no step numbers, since gaps would reveal secret steps."""
    steps, number = [], len(past) if last is None else last
    while number and lines > 0:
        if log := past.log(number, players=True):
            steps.append(log)
            lines -= len(log)
        number -= 1
    return steps[::-1]
