"""Draws the first of the proposals that wait for the GM, with its preview."""

from collections.abc import Callable

from nova_tui.phones.players import Players
from nova_tui.ui.canvas.frames import FRAME, Scrolls, scrolling_box
from nova_tui.ui.canvas.line import Line, Span, joined, line, wrap
from nova_tui.ui.play.keys import DECLINE_PROPOSAL, TAKE_PROPOSAL, fixed_hint
from nova_tui.ui.play.views.preview import preview_lines

_PANE = "proposal"
_SCROLLS = {"pageup": -3, "pagedown": 3}


class ProposalPane:
    def __init__(self, players: Players, scrolls: Scrolls, hint: Callable[[str, str], Line]) -> None:
        """`hint` draws a key's hint, given the key's id and a label."""
        self._players, self._scrolls, self._hint = players, scrolls, hint
        self._takes_page_keys = False

    def scroll(self, key: str) -> bool:
        """True if the key was for this pane."""
        if key not in _SCROLLS or not self._takes_page_keys:
            return False
        self._scrolls.move(_PANE, _SCROLLS[key])
        return True

    def scroll_to_top(self) -> None:
        self._scrolls.pop(_PANE, None)

    def draw(self, width: int, most: int, may_scroll: bool = True) -> list[Line]:
        """The pane in at most `most` rows, but never fewer than 3. It is empty if nothing waits."""
        self._takes_page_keys = False
        card = self._players.show_first()
        if card is None:
            return []
        lines = [*([line(card.heading, "accent")] if card.heading else []), *preview_lines(card.preview)]
        body = [part for whole in lines or [line(card.label)] for part in wrap(whole, width - FRAME, 2)]
        height = max(3, min(most, len(body) + 2))
        self._takes_page_keys = may_scroll and len(body) > height - 2
        name = (Span(f" {card.name} ", "chip"), Span(f" {card.label}", "bold"))
        labels = ((TAKE_PROPOSAL, card.take), (DECLINE_PROPOSAL, card.decline))
        keys = [self._hint(key_id, label) for key_id, label in labels if label]
        behind = len(self._players.waiting) - 1
        title = joined((name, *keys, line(f"{behind} more", "accent") if behind else ()))
        more = fixed_hint("pagedown", "more") if self._takes_page_keys else ()
        border = "warning" if card.preview.warnings else "info"
        return scrolling_box(title, body, width, height, self._scrolls, _PANE, border, more)
