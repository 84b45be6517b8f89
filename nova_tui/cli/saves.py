"""`nova-tui show`, `list` and `recover`. None of them changes a save."""

import json
import time
from argparse import Namespace

from nova_tui.combat import copying
from nova_tui.combat.audit import drawing
from nova_tui.combat.combat_history import CombatHistory
from nova_tui.combat.history_commands import step_number
from nova_tui.combat.plain_text import board_text
from nova_tui.core.errors import SaveError
from nova_tui.core.text import clean, plural
from nova_tui.storage.folders import Folders


def show(options: Namespace, folders: Folders) -> int:
    past = CombatHistory.read(folders.save(options.save))
    number = len(past) if options.step is None else step_number(past, str(options.step))
    system, state = past.system, past.history.state_after(number)
    with drawing(past):
        if options.json:
            print(json.dumps((system.players_json if options.players else system.to_json)(state), ensure_ascii=False))
        else:
            print(board_text(system.players_board(state) if options.players else system.board(state, "")))
    return 0


def list_saves(options: Namespace, folders: Folders) -> int:
    paths = folders.list_saves()
    if not paths:
        print(clean(f"No combats in {folders.saves} yet. Try `nova-tui demo`, or `nova-tui replay example`."))
    width = max((len(path.stem) for path in paths), default=0)
    for path in paths:
        try:
            past = CombatHistory.read(path)
            with drawing(past):
                board = past.system.board(past.state, "")
            about = " · ".join((past.system.id, board.title, *board.status[:2], plural(len(past), "step")))
        except SaveError as error:
            about = str(error)
        played = time.strftime("%Y-%m-%d %H:%M", time.localtime(path.stat().st_mtime))
        # An ASCII locale leaves a name's other letters as undecoded bytes.
        name = path.stem.encode(errors="surrogateescape").decode(errors="replace")
        print(clean(f"{name:{width}}  {played}  {about}"))
    return 0


def recover(options: Namespace, folders: Folders) -> int:
    source = folders.save(options.save)
    target = folders.save(options.output) if options.output else folders.new_save(f"{source.stem}-recovered")
    past, lost = copying.recover(source, target)
    left = f"{plural(lost, 'line')} from the damage on could not be used" if lost else "no line was lost"
    print(clean(f"Recovered {plural(len(past), 'step')} into {target}; {left}. {source} has not been changed."))
    return 0
