"""The whole screen: the header, the board or a page, the two panes below it, and the footer."""

from nova_tui.ui.look.frames import FRAME, beside, scrolling_box
from nova_tui.ui.look.line import Line, Span, line
from nova_tui.ui.play.presenter import Pane
from nova_tui.ui.play.table import Table
from nova_tui.ui.play.views import bars, prompts
from nova_tui.ui.play.views.log import PANE as LOG
from nova_tui.ui.play.views.log import LogView
from nova_tui.ui.widgets.board import BoardPainter
from nova_tui.ui.widgets.field import Marks

_SMALLEST = (40, 14)
#: From this height the message has a row of its own; below it, it takes the footer's.
_TALL = 30
#: From this width a sheet fits beside a board that has no bands.
_BROAD = 110


class Layout:
    def __init__(self, table: Table, teaching: bool = False) -> None:
        self._table, self._teaching = table, teaching
        self._board = BoardPainter(table.scrolls)
        self._log = LogView(table.combat, table.scrolls, table.keymap.hint("history"))

    def paint(self, width: int, height: int) -> list[Line]:
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            return [line("Too small: enlarge"), line("to 80x24. Keys work.", "muted")]
        table, tall = self._table, height >= _TALL
        room = height - 2 - tall
        lower = self._lower(width, max(6, min(16, round(height * 0.36)))) if table.prompt or not table.page else []
        notices = self._notices(4 if tall else 2) if room - len(lower) > 8 else []
        upper = self._upper(width, room - len(lower) - len(notices))
        rows = [bars.header(table, width), *upper, *notices, *lower, *[()] * tall, bars.footer(table, width)]
        said = bars.message(table, width, self._teaching)[: height - 3]
        end = height - tall
        rows[end - len(said) : end] = said
        return rows

    def _notices(self, most: int) -> list[Line]:
        notices = [(Span(" "), *notice) for notice in self._table.presenter.notices()]
        if len(notices) > most:
            # What does not fit on rows of its own shares the last.
            notices[most - 1 :] = [(Span(f" {len(notices) - most + 1} more:", "accent"), *sum(notices[most - 1 :], ()))]
        return notices

    def _upper(self, width: int, height: int) -> list[Line]:
        table, presenter = self._table, self._table.presenter
        if table.page == "log":
            table.panes = [LOG]
            return self._log.paint(width, height, whole=True)
        if table.page:
            from nova_tui.ui.play.views.pages import page

            return page(table, width, height)
        field = presenter.field(table.selected)
        marks = prompts.marks(table) if table.prompt else Marks(selected=table.selected)
        beside_it = presenter.sheet_beside and width >= _BROAD
        sheet = presenter.sheet(table.selected or prompts.pointed_at(table) or field.active) if beside_it else None
        side = width * 35 // 100 if sheet else 0
        board = self._board.paint(field, marks, width - side, height)
        return beside(board, self._box(sheet, side, height, "sheet")) if sheet else board

    def _lower(self, width: int, height: int) -> list[Line]:
        table, presenter = self._table, self._table.presenter
        left = width // 2 if width >= 100 else width * 11 // 20
        if table.prompt:
            return prompts.panes(table, left, width - left, height)
        beside_board = presenter.sheet_beside and width >= _BROAD
        sheet = presenter.sheet(table.selected) if table.selected and not beside_board else None
        right = self._box(sheet, width - left, height, "sheet") if sheet else self._log.paint(width - left, height)
        return beside(self._box(presenter.panel(), left, height, "panel"), right)

    def _box(self, pane: Pane, width: int, height: int, name: str) -> list[Line]:
        body = pane.body(width - FRAME, height - 2)
        return scrolling_box(pane.title, body, width, height, self._table.scrolls, name, note=pane.note)
