"""Finds damage that loading lets through: a well-formed line that describes something impossible.

Loading only folds events, to be quick. An audit also words each step and draws the board after it.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from nova_tui.combat.combat_history import CombatHistory, system_of
from nova_tui.core import syntax
from nova_tui.core.errors import Damaged, Refusal
from nova_tui.storage.saves.save_file import SaveFile

#: An audit draws about this many boards of a long save, evenly spaced.
_BOARDS = 100


def check_save(path: Path) -> CombatHistory:
    """Audits the save at a path. Raises SaveError, or Damaged with the first bad line."""
    return audit(SaveFile(path))


def audit(save: SaveFile, boards: int = _BOARDS) -> CombatHistory:
    every, end = 1 + len(save.lines) // boards, len(save.lines) + 1
    try:
        return _audit(save, range(every, end, every))
    except Damaged as damaged:
        # The cause may lie anywhere since the last board that was drawn.
        _audit(save, range(damaged.line - every, end))
        raise


def _audit(save: SaveFile, drawn: range) -> CombatHistory:
    past, known = CombatHistory(system_of(save), save.path), 1
    for line in past.take_in(save):
        with _reporting_line(save, line):
            _word(past, known)
            known = len(past.history.nodes)
            if line in drawn:
                _draw(past)
    with _reporting_line(save, past.lines_read):
        _draw(past)
    return past


@contextmanager
def drawing(past: CombatHistory) -> Iterator[None]:
    """Wraps code that shows a loaded combat, so that an error caused by a bad save is reported as `Damaged`."""
    try:
        yield
    except (Refusal, OSError):
        raise
    except Exception:
        if past.path:
            _audit(save := SaveFile(past.path), range(len(save.lines) + 1))
        raise


@contextmanager
def _reporting_line(save: SaveFile, line: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise save.damage(line, f"it describes something impossible ({type(error).__name__}: {error})") from None


def _word(past: CombatHistory, first_node: int) -> None:
    system, history = past.system, past.history
    for node in history.nodes[first_node:]:
        if node.step:
            syntax.command(node.command)
            state = history.state_at(node.parent)
            for event in node.step.events:
                _ = system.narrate(state, event), system.players_narrate(state, event), *system.credits(state, event)
                state = system.apply(state, event)


def _draw(past: CombatHistory) -> None:
    system, state = past.system, past.state
    system.board(state, "")
    for view in (system.to_json, system.players_board, system.players_json, system.sides):
        view(state)
