"""The whole screen: the header, the board or a page, the two panes below it, and the footer."""

from typing import Protocol

from nova_tui.core.display import Row
from nova_tui.core.field_map import FieldMap
from nova_tui.core.immutable import evolve
from nova_tui.ui.board.field import Battlefield, Marks
from nova_tui.ui.board.goals import goal_rows
from nova_tui.ui.board.painter import BoardPainter
from nova_tui.ui.canvas.frames import FRAME, beside, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, allot, line
from nova_tui.ui.play.controller import CombatController
from nova_tui.ui.play.menu import Palette
from nova_tui.ui.play.presenter import Pane
from nova_tui.ui.play.views import bars, prompts
from nova_tui.ui.play.views.log import PANE as LOG
from nova_tui.ui.play.views.log import LogView
from nova_tui.ui.play.views.palette import palette

_SMALLEST = (40, 14)
#: From this height the message has a row of its own. On a shorter screen it takes the footer's.
_TALL = 30
#: From this width a sheet fits beside a board that has no bands.
_BROAD = 110
#: The rows that a phone's proposal leaves for the board: while a question is open too, and otherwise.
_LEAST_BOARD, _READABLE_BOARD = 8, 11
_LEAST_LOWER = 4
_LEAST_LOG = 28


class PhoneViews(Protocol):
    def status(self) -> Line: ...

    def pane(self, width: int, most: int) -> list[Line]: ...


class ScreenLayout:
    def __init__(self, controller: CombatController, teaching: bool = False) -> None:
        self.controller, self._teaching = controller, teaching
        #: None while the phones are closed.
        self.phones: PhoneViews | None = None
        self._board = BoardPainter(controller.scrolls)
        self._log = LogView(controller.combat, controller.scrolls, self._log_note)

    def paint(self, width: int, height: int) -> list[Line]:
        if width < _SMALLEST[0] or height < _SMALLEST[1]:
            return [line("Too small: enlarge"), line("to 80x24. Keys work.", "muted")]
        controller, tall = self.controller, height >= _TALL
        message_rows = 1 if tall else 0
        if isinstance(controller.prompt, Palette):
            menu = palette(controller.prompt, controller.keymap, width, height - 2 - message_rows, controller.scrolls)
            return self._framed(menu, width, height)
        goals = goal_rows(controller.presenter.field(controller.selected), width, height)
        room = height - 2 - message_rows - len(goals)
        lower_rows = max(6, min(16, round(height * 0.36))) if controller.prompt or not controller.page else 0
        left = width // 2 if width >= 100 else width * 11 // 20
        panel = controller.presenter.panel() if lower_rows and not controller.prompt else None
        if panel and panel.whole:
            left, lower_rows = _size_to_show(panel, left, lower_rows, width)
        # A proposal takes its rows from the panel and the log, and then from the board, but never from a question.
        kept_rows = lower_rows + _LEAST_BOARD if controller.prompt else _READABLE_BOARD
        proposal = self.phones.pane(width, room - kept_rows) if self.phones else []
        if proposal and not controller.prompt:
            lower_rows = min(lower_rows, room - len(proposal) - _READABLE_BOARD)
            lower_rows = lower_rows if lower_rows >= _LEAST_LOWER else 0
        lower = [*proposal, *(self._lower(panel, left, width, lower_rows) if lower_rows else ())]
        notices = self._notices(width, 4 if tall else 2) if room - len(lower) > 8 else []
        upper = self._upper(width, room - len(lower) - len(notices))
        return self._framed([*goals, *upper, *notices, *lower], width, height)

    def _framed(self, body: list[Line], width: int, height: int) -> list[Line]:
        """The body with the header above it, and the message and the footer below."""
        controller, message_rows = self.controller, 1 if height >= _TALL else 0
        rows = [
            bars.header(controller, width, self.phones.status() if self.phones else ()),
            *body,
            *[()] * message_rows,
            bars.footer(controller, width),
        ]
        said = bars.message(controller, width, self._teaching)[: height - 3]
        end = height - message_rows
        rows[end - len(said) : end] = said
        return rows

    def _log_note(self) -> Line:
        return () if self.controller.prompt else self.controller.keymap.hint("history")

    def _notices(self, width: int, most: int) -> list[Line]:
        notices = [(Span(" "), *notice) for notice in self.controller.presenter.notices()]
        if self.controller.prompt:
            notices = [_without_keys(notice, self.controller.offers_to_take) for notice in notices]
        if len(notices) > most:
            # The notices that get no row of their own share the last row.
            notices[most - 1 :] = [(Span(f" {len(notices) - most + 1} more:", "accent"), *sum(notices[most - 1 :], ()))]
        return allot(notices, width, most, 3)

    def _upper(self, width: int, height: int) -> list[Line]:
        controller, presenter = self.controller, self.controller.presenter
        if controller.page == "log":
            controller.panes = [LOG]
            return self._log.paint(width, height, whole=True)
        if controller.page:
            from nova_tui.ui.play.views.pages import page

            return page(controller, width, height)
        field = presenter.field(controller.selected)
        marks = prompts.marks(controller) if controller.prompt else Marks(selected=controller.selected)
        beside_it = presenter.sheet_beside and width >= _BROAD
        sheet = (
            presenter.sheet(controller.selected or prompts.pointed_at(controller) or field.active)
            if beside_it
            else None
        )
        side = width * 35 // 100 if sheet else 0
        field_map = presenter.field_map() if controller.shows_map else None
        if field_map and (foreseen := prompts.foreseen(controller).state) is not None:
            after = presenter.field_map(foreseen)
            # The map shows a previewed move as made. A unit that would be killed or added is shown as in the bands.
            if _handles(after) == _handles(field_map):
                field_map, field = after, _as_moved(field, presenter.field(controller.selected, foreseen))
        board = self._board.paint(field, marks, width - side, height, field_map)
        return beside(board, self._box(sheet, side, height, "sheet")) if sheet else board

    def _lower(self, panel: Pane | None, left: int, width: int, height: int) -> list[Line]:
        """The panel and the log; or, with no panel, the open question and its preview."""
        controller, presenter = self.controller, self.controller.presenter
        if panel is None:
            return prompts.panes(controller, left, width - left, height, self._log.paint)
        if left == width:
            return self._box(panel, width, height, "panel")
        beside_board = presenter.sheet_beside and width >= _BROAD
        sheet = presenter.sheet(controller.selected) if controller.selected and not beside_board else None
        right = self._box(sheet, width - left, height, "sheet") if sheet else self._log.paint(width - left, height)
        return beside(self._box(panel, left, height, "panel"), right)

    def _box(self, pane: Pane, width: int, height: int, name: str) -> list[Line]:
        body = pane.body(width - FRAME, height - 2)
        return scrolling_box(pane.title, body, width, height, self.controller.scrolls, name, note=pane.note)


def _without_keys(notice: Line, but: list[str]) -> Line:
    """A notice with its hotkeys drawn faint, since they do not work while a question is open. Clicks still work."""
    return tuple(
        span._replace(style="faint")
        if span.action and span.style in ("key", "chip") and span.text.strip() not in but
        else span
        for span in notice
    )


def _size_to_show(panel: Pane, left: int, rows: int, width: int) -> tuple[int, int]:
    """The least width and height at which the whole panel shows. The log is given up last."""
    sizes = [(left, rows), (left, rows + 1)]
    sizes += [(wide, rows + more) for wide in (max(left, width - _LEAST_LOG), width) for more in (0, 1, 2)]
    return next(((w, h) for w, h in sizes if len(panel.body(w - FRAME, h - 2)) <= h - 2), sizes[-1])


def _as_moved(field: Battlefield, after: Battlefield) -> Battlefield:
    """The field with its ranges, and the places on its cards, as a previewed move would leave them."""

    def row(handle: str) -> Row | None:
        now, moved = field.row(handle), after.row(handle)
        return evolve(now, place=moved.place) if now and moved and now.place != moved.place else now

    return field._replace(row=row, range_to=after.range_to)


def _handles(field_map: FieldMap) -> set[str]:
    return {row.handle for column in field_map.columns for place in column.places for row in place.rows}
