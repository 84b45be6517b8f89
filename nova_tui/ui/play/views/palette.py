"""The palette: every command with its key and what it does, under the heading of its job."""

from nova_tui.core.questions import Choice
from nova_tui.ui.canvas.frames import FRAME, Scrolls, box, out_of_sight
from nova_tui.ui.canvas.line import Line, Span, cells, fit, line, styled, wrap
from nova_tui.ui.play.keys import Choose, Keymap
from nova_tui.ui.play.menu import Palette
from nova_tui.ui.play.views.choices import PANE, search_line

_KEY = 7


def palette(menu: Palette, keymap: Keymap, width: int, height: int, scrolls: Scrolls) -> list[Line]:
    """Draws the palette. A search ranks the commands, so its results have no headings."""
    chooser, room = menu.chooser, height - 3
    longest = max(cells(choice.label) for choice in chooser.question.choices)
    rows: list[Line] = []
    job, highlighted = "", range(1)
    for index, choice in enumerate(chooser.choices):
        start = len(rows)
        if not chooser.filter and menu.jobs[choice.value] != job:
            job = menu.jobs[choice.value]
            rows += [*([()] if rows else []), line(job, "info bold")]
        key = keymap.names(choice.value).partition(" ")[0]
        rows += _command(choice, index, key, longest, width - FRAME, index == chooser.highlight)
        highlighted = range(start, len(rows)) if index == chooser.highlight else highlighted
    if scrolls.get("highlight") != highlighted.start or PANE not in scrolls:
        for row in (highlighted[-1], highlighted.start):
            scrolls.first(PANE, len(rows), room, row)
    scrolls["highlight"], chooser.stride = highlighted.start, max(2, room // 2)
    first = scrolls.first(PANE, len(rows), room)
    foot = out_of_sight(PANE, first, len(rows) - first - room, room)
    body = [*search_line(chooser), *rows[first : first + room]]
    return box(line(chooser.question.prompt, "accent bold"), body, width, height, "accent", foot=foot, pane=PANE)


def _command(choice: Choice, index: int, key: str, longest: int, width: int, here: bool) -> list[Line]:
    """One command's rows. Its hotkey is not drawn as a key, since letters narrow the list while it is open."""
    lead = (
        Span("›" if here else " ", "accent"),
        Span(f"{choice.label:{longest}} ", "bold"),
        Span(f"{key:{_KEY}}", "accent"),
    )
    lines = wrap((*lead, Span(choice.detail, "" if here else "muted")), width, longest + _KEY + 2)
    return [styled(fit(row, width), "on-chosen" if here else "", Choose(index, choice.value)) for row in lines]
