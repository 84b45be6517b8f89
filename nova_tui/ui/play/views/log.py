"""The log, read from its end, so that its length costs nothing."""

from nova_tui.ui.look.frames import FRAME, Scroll, box
from nova_tui.ui.look.line import Line, Span, line
from nova_tui.ui.look.parts import log_step
from nova_tui.ui.play.keys import Act
from nova_tui.ui.play.table import Table

#: Scroll offsets count down from the top, and the log's end is its natural place; so it starts this far down.
_END = 10**6


def log_box(table: Table, width: int, height: int) -> list[Line]:
    combat, room = table.combat, height - 2
    back = max(0, min(_END - table.scrolls.get("log", _END), len(combat) - 1))
    table.scrolls["log"] = _END - back
    number, digits = len(combat) - back, len(str(len(combat)))
    lines: list[Line] = []
    while number > 0 and len(lines) < room:
        step = log_step(number, combat.log(number), width - FRAME, digits)
        if not lines and len(step) > room:
            # The start of a long cascade says what it was.
            step = (*step[: room - 1], line(f"  … {len(step) - room + 1} more lines", "accent", Act("id", "log")))
        lines[:0] = step
        number -= 1
    foot = (Span(f"▼ {back} later", "accent", Scroll("log", _END)),) if back else ()
    body = lines[-room:] or [line("Nothing has happened yet.", "muted")]
    note = table.keymap.hint("history")
    return box(line("Log", "bold", Act("id", "log")), body, width, height, note=note, foot=foot, pane="log")
