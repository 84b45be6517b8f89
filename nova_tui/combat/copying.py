"""New saves made from old ones. The old file is only read, and no file is overwritten."""

from pathlib import Path

from nova_tui import systems
from nova_tui.combat.audit import audit
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.core import limits
from nova_tui.core.errors import Damaged
from nova_tui.storage.decoding import read_bytes
from nova_tui.storage.saves.journal import write_new
from nova_tui.storage.saves.records import header_line, record_line
from nova_tui.storage.saves.save_file import SaveFile, split_lines


def copy_up_to(past: CombatHistory, number: int, target: Path) -> None:
    """Copies the first `number` steps of the current line of history to a new save, to play on from."""
    steps = (record_line(n, past.history.step(n), past.codec) for n in range(1, number + 1))
    write_new(target, [header_line(past.system.id), *steps])


def recover(source: Path, target: Path) -> tuple[CombatHistory, int]:
    """Copies the lines before any damage. Returns the new combat, and how many lines were left behind."""
    try:
        save = SaveFile(source)
    except Damaged as damaged:
        save = _with_new_header(source, damaged)
    whole = sum(bool(line.strip()) for line in save.lines)
    past = _cut_to_good_part(save)
    lines = [line for line in save.lines if line.strip()]
    write_new(target, [header_line(past.system.id), *lines[1:]])
    return past, whole - len(lines)


def _cut_to_good_part(save: SaveFile) -> CombatHistory:
    while True:
        try:
            return audit(save)
        except Damaged as damaged:
            del save.lines[damaged.line - 1 :]


def _with_new_header(source: Path, damaged: Damaged) -> SaveFile:
    """Replaces a damaged header. The system is any that the header still names, or else the default."""
    lines = split_lines(read_bytes(source, limits.SAVE_BYTES))[0]
    first = next((index for index, line in enumerate(lines) if line.startswith('{"n":')), 1)
    system = next((system for system in systems.NAMES if f'"{system}"' in "".join(lines[:first])), systems.DEFAULT)
    lines[:first] = [header_line(system)]
    save = SaveFile(source, "\n".join(lines).encode(errors="surrogateescape"))
    try:
        audit(save)
    except Damaged as later:
        if later.line <= 2:
            advice = f"Nothing after it reads as a {system} combat. If it is another system's, make line 1 read"
            raise Damaged(f"{source}, line 1: the header is damaged. {advice} {header_line('ID')}", 1) from damaged
    return save
