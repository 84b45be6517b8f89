"""The phones' screen: how to join, who has, and whom the GM trusts."""

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

import segno

from nova_tui.core.errors import Refusal
from nova_tui.core.text import plural
from nova_tui.phones.players import SeatRequest
from nova_tui.ui.canvas.frames import FRAME, Scrolls, beside, box
from nova_tui.ui.canvas.keyed import KeyedScreen
from nova_tui.ui.canvas.line import Line, Span, fit, joined, line, spread, styled, width_of, wrap
from nova_tui.ui.canvas.parts import hints
from nova_tui.ui.phones.session import PhoneSession
from nova_tui.ui.play.keys import Click, fixed_hint
from nova_tui.web.addresses import is_local_only, is_wsl
from nova_tui.web.server import PhoneServer

_DECIDING = {"]": True, "[": False}
_NARROWEST_PANES = 36
_WIDEST_PANES = 76
_WSL_ADVICE = "Phones reach WSL only with networkingMode=mirrored in .wslconfig, and this port open in its firewall."
#: A QR code's cell, by whether its upper and lower modules are dark. Light modules are the ink, so it scans uncoloured.
_QR_CELLS = {
    (False, False): Span("█", "qr-light"),
    (False, True): Span("▀", "qr"),
    (True, False): Span("▄", "qr"),
    (True, True): Span(" ", "qr"),
}


class _SeatClick(NamedTuple):
    position: int


class PhonesScreen(KeyedScreen):
    def __init__(self, session: PhoneSession, warning: str = "", leave_keys: tuple[str, ...] = ()) -> None:
        """`leave_keys` close the screen, as Esc does."""
        super().__init__()
        self._session, self._hub, self._seats = session, session.hub, session.seats
        self._leave_keys = ("escape", "enter", "q", *leave_keys)
        self._message = line(warning, "warning bold")
        self._selected = 0
        self._shown_request: SeatRequest | None = None
        self._scrolls = Scrolls()
        self._actions: dict[str, tuple[str, Callable[[], str]]] = {
            "t": ("trust", self._trust),
            "T": ("all", self._trust_all),
            "f": ("free", self._free),
            "a": ("address", self._session.move_to_next_address),
            "c": ("code", self._change_code),
            "b": ("picture", self._show_picture),
            "x": ("close", self._close),
        }

    def press(self, key: str) -> None:
        self._message = ()
        if key in ("up", "down"):
            self._selected = (self._selected + (1 if key == "down" else -1)) % max(1, len(self._names))
        elif key in self._actions or key in _DECIDING:
            try:
                said = self._actions[key][1]() if key in self._actions else self._decide(_DECIDING[key])
                self._message = line(said, "accent bold")
            except Refusal as refusal:
                self._message = line(str(refusal), "harm bold")
        elif key in self._leave_keys:
            # The GM has now read the fault.
            self._hub.fault = ""
            self.dismiss()

    def click(self, action: Hashable) -> None:
        if isinstance(action, _SeatClick):
            self._selected = action.position
        elif isinstance(action, Click):
            self.press(action.value)

    def paint(self, width: int, height: int) -> list[Line]:
        server = self._session.server
        if server is None:
            return []
        fault = line(self._hub.fault or self._seats.fault, "harm bold")
        said = list(wrap((Span(" "), *(self._message or fault)), width, 1))[:3]
        said += wrap((Span(" "), *request), width, 1) if (request := self._seat_request()) else ()
        link = list(wrap(line(f" {server.link}", "info bold"), width, 1))
        room = height - 2 - len(link) - len(said)
        code = self._qr_code(server, width, room)
        margin = width_of(code[0]) if code else 0
        panes = self._panes(server, min(width - margin, _WIDEST_PANES), min(room, max(len(code), 24)), bool(code))
        blank: list[Line] = [fit((), margin)] * (len(panes) - len(code))
        body = [*beside([*code, *blank], panes), *link]
        keys = [fixed_hint("escape", "back"), *(fixed_hint(key, label) for key, (label, _) in self._actions.items())]
        title = (Span(" PHONES ", "chip"), Span(f"  {plural(self._hub.connected, 'screen')} connected", "bold"))
        return [
            styled(fit(title, width), "under-surface"),
            *body,
            *[()] * (height - 2 - len(body) - len(said)),
            *said,
            styled(fit((Span(" "), *hints(keys, width - 1)), width), "under-surface"),
        ]

    @property
    def _names(self) -> list[str]:
        """The characters of the fight or the campaign, and then the seats that are kept from other fights."""
        return list({**self._hub.players.handles, **self._seats.stored.seats})

    def _seat_request(self) -> Line:
        """The first request for a seat. These come as the players arrive, when the GM is likely to be here."""
        requests = self._hub.players.seat_requests
        self._shown_request = requests[0] if requests else None
        if self._shown_request is None:
            return ()
        card = self._shown_request.card()
        return joined((line(card.heading, "accent bold"), fixed_hint("]", card.take), fixed_hint("[", card.decline)))

    def _decide(self, take: bool) -> str:
        request, self._shown_request = self._shown_request, None
        if request is None or request not in self._hub.players.seat_requests:
            raise Refusal("no phone is asking for a seat")
        (request.take if take else request.decline)()
        self._hub.sync()
        return ""

    def _show_picture(self) -> str:
        return f"If no browser opens, open {self._session.show_picture()}"

    def _qr_code(self, server: PhoneServer, width: int, room: int) -> list[Line]:
        """The QR code's rows; none if it does not fit or the ASCII mode is on, since it could not be scanned."""
        code = qr_lines(server.link)
        fits = len(code) <= room and width_of(code[0]) + 2 + _NARROWEST_PANES <= width
        return [(Span(" "), *row, Span(" ")) for row in code] if fits and not self.tracker.settings.ascii else []

    def _panes(self, server: PhoneServer, width: int, height: int, has_qr_code: bool) -> list[Line]:
        joining = [part for whole in self._joining(server, has_qr_code) for part in wrap(whole, width - FRAME)]
        upper = max(2, min(len(joining) + 2, height - 4))
        return [*box(line("Join", "bold"), joining, width, upper, "accent"), *self._seat_list(width, height - upper)]

    def _joining(self, server: PhoneServer, has_qr_code: bool) -> Iterator[Line]:
        code, address = self._seats.stored.code, server.address
        adapter = next((known.adapter for known in self._session.addresses if known.host == address.host), "")
        yield line("Scan the QR code, or go to" if has_qr_code else "Send the link below, or go to", "muted")
        yield Span(str(address), "bold"), Span(f"  {adapter}", "muted")
        yield Span("and type ", "muted"), Span(f" {code[:3]} {code[3:]} ", "chip")
        if not has_qr_code:
            yield line("b shows a QR code in your browser.", "muted")
        else:
            yield line("If it will not scan, press b.", "muted")
        if is_local_only(address.host):
            yield line("Only this computer can reach that address. Press a for another.", "warning")
        elif is_wsl() and not self._hub.connected:
            yield line(_WSL_ADVICE, "warning")
        elif not self._hub.connected:
            advice = "Nobody arriving? Use the same Wi-Fi, with no VPN; let Python through the firewall; or press a."
            yield line(advice, "muted")

    def _seat_list(self, width: int, height: int) -> list[Line]:
        names, inner = self._names, width - FRAME
        self._selected = min(self._selected, max(0, len(names) - 1))
        about = wrap(line("A trusted seat's legal actions commit at once.", "muted"), inner)
        about = about if len(names) + len(about) <= height - 2 else ()
        room = height - 2 - len(about)
        first = self._scrolls.first("seats", len(names), room, follow=self._selected)
        rows = [self._seat_row(position, name, inner) for position, name in enumerate(names)][first : first + room]
        rows = rows or [line("There are no characters yet.", "muted")]
        seated = sum(map(self._hub.players.is_here, names))
        watching = line(f"{self._hub.connected - seated} watching", "muted") if self._hub.connected > seated else ()
        return box(line("Seats", "bold"), [*rows, *[()] * (room - len(rows)), *about], width, height, note=watching)

    def _seat_row(self, position: int, name: str, width: int) -> Line:
        if not self._seats.is_taken(name):
            status = Span("  free", "muted")
        else:
            status = Span("● here", "heal") if self._hub.players.is_here(name) else Span("○ away", "warning")
        trust = Span("trusted  " if self._seats.is_trusted(name) else "", "accent bold")
        selected = position == self._selected
        row = spread((Span("▸ " if selected else "  ", "accent"), Span(name, "bold")), (trust, status), width)
        return styled(row, "on-chosen" if selected else "", _SeatClick(position))

    def _seated_name(self) -> str:
        names = self._names
        name = names[min(self._selected, len(names) - 1)] if names else ""
        if not self._seats.is_taken(name):
            raise Refusal("nobody has that seat")
        return name

    def _trust(self) -> str:
        name = self._seated_name()
        self._seats.trust(name, not self._seats.is_trusted(name))
        self._hub.publish()
        return f"{name}'s actions {'commit at once' if self._seats.is_trusted(name) else 'come to you first'}."

    def _trust_all(self) -> str:
        seated = list(self._seats.stored.seats)
        if not seated:
            raise Refusal("nobody has a seat yet")
        trusted = not all(map(self._seats.is_trusted, seated))
        for name in seated:
            self._seats.trust(name, trusted)
        self._hub.publish()
        return "Every seat that is taken is trusted." if trusted else "No seat is trusted."

    def _free(self) -> str:
        name = self._seated_name()
        self._hub.free(name)
        return f"{name}'s seat is free. To keep its phone out, press c too."

    def _change_code(self) -> str:
        self._session.change_code()
        return "The old link and code no longer work. Those with a seat keep it."

    def _close(self) -> str:
        self._session.close()
        self.dismiss()
        return ""


@lru_cache(maxsize=1)
def qr_lines(text: str) -> tuple[Line, ...]:
    """A QR code in half blocks, two modules to a cell."""
    rows = [list(map(bool, row)) for row in segno.make_qr(text, error="L", boost_error=False).matrix_iter(border=4)]
    if len(rows) % 2:
        rows.append([False] * len(rows[0]))
    pairs = zip(rows[::2], rows[1::2], strict=True)
    return tuple(tuple(_QR_CELLS[both] for both in zip(*pair, strict=True)) for pair in pairs)
