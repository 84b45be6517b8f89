"""What the GM is looking at. None of it changes the fight."""

from nova_tui.ui.canvas.frames import Scrolls
from nova_tui.ui.play.presenter import Presenter

SCROLLS = {"up": -1, "down": 1, "pageup": -10, "pagedown": 10, "home": -(10**6), "end": 10**6}
_SIDEWAYS = {"left": -1, "shift+tab": -1, "right": 1, "tab": 1}


class ViewState:
    def __init__(self, presenter: Presenter) -> None:
        self.presenter = presenter
        #: The id of the page that has taken the board's place; "" for none.
        self.page = ""
        #: The panes of that page, which the arrows scroll.
        self.panes: list[str] = []
        #: Whether the board is drawn as the map, and not as bands.
        self.shows_map = False
        self.scrolls = Scrolls()

    @property
    def selected(self) -> str:
        return self.presenter.selected

    @selected.setter
    def selected(self, handle: str) -> None:
        self.presenter.selected = handle

    def toggle_page(self, page: str) -> None:
        self.page, self.panes = "" if self.page == page else page, []
        self.scrolls.pop("page", None)

    def toggle_map(self) -> None:
        self.shows_map, self.page = bool(self.page) or not self.shows_map, ""

    def toggle_selection(self, handle: str) -> None:
        self.selected = handle if handle != self.selected and handle in self.presenter.order() else ""

    def navigate(self, key: str) -> None:
        """Handles Esc, Tab and the arrows. Any other key does nothing."""
        if key == "escape" and self.page:
            self.page = ""
        elif key == "escape":
            self.selected = ""
        elif self.page and key in _SIDEWAYS:
            self.scrolls.move("page", _SIDEWAYS[key])
        elif self.page and key in SCROLLS:
            for pane in self.panes:
                self.scrolls.move(pane, SCROLLS[key])
        elif self.shows_map and key in ("pageup", "pagedown"):
            self.scrolls.move("map", SCROLLS[key] // 2)
        elif key in _SIDEWAYS or key in SCROLLS:
            self._select(self.presenter.order(squad=key in _SIDEWAYS), (_SIDEWAYS | SCROLLS)[key])

    def _select(self, handles: list[str], by: int) -> None:
        if not handles:
            return
        here = self.selected or self.presenter.field().active
        outside = -1 if by > 0 else len(handles)
        place = by + (handles.index(here) if here in handles else outside)
        # A single step wraps around, and a longer one stops at the end.
        self.selected = handles[place % len(handles) if abs(by) == 1 else max(0, min(len(handles) - 1, place))]
