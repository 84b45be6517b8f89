"""The phones for as long as the app runs: their hub, and the server while it is open."""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from pathlib import Path

from nova_tui.core.errors import Refusal
from nova_tui.phones.seats import FILE_NAME, Seats
from nova_tui.web.addresses import Address, Endpoint, PortBusy, own_addresses
from nova_tui.web.hub import PhoneHub
from nova_tui.web.server import PhoneServer

#: How many ports are tried, from the last one used, when the GM named none.
_PORTS_TRIED = 10
#: How long a tap's change to the seats' file waits, so that it falls in a pause between taps.
_SAVE_SECONDS = 0.8


class PhoneSession:
    def __init__(self, saves: Path) -> None:
        self.seats = Seats(saves / FILE_NAME)
        self.seats.are_open = False
        self.hub = PhoneHub(self.seats)
        self.server: PhoneServer | None = None
        self.addresses: list[Address] = []
        #: The host that `--phones` named. It holds for this run only.
        self._host = ""
        self._saving: asyncio.TimerHandle | None = None
        self.seats.save_soon = self._save_soon

    @property
    def link(self) -> str:
        return self.server.link if self.server else ""

    def open(self, endpoint: Endpoint | None = None) -> str:
        """Starts the server, by default at its last address, so that seated phones find it. Returns any warning.

        Raises Refusal, and then leaves any running server as it was.
        """
        stored, self.addresses = self.seats.stored, own_addresses()
        hosts = [address.host for address in self.addresses]
        usual_host = self._host or (stored.host if stored.host in hosts else hosts[0])
        wanted = endpoint or Endpoint(usual_host, stored.port)
        server = PhoneServer(self.hub, wanted) if endpoint else self._serve_near(wanted)
        if self.server:
            self.server.stop()
        self.server, stored.port = server, server.endpoint.port
        self.seats.are_open, self._host = True, endpoint.host if endpoint else self._host
        self.seats.save()
        if wanted.port not in (0, stored.port):
            return f"Port {wanted.port} is busy, so this is {stored.port}. Seated players must scan again."
        return ""

    def move_to_next_address(self) -> str:
        hosts = [address.host for address in own_addresses()]
        now = self.server.endpoint.host if self.server else ""
        host = hosts[(hosts.index(now) + 1) % len(hosts)] if now in hosts else hosts[0]
        if host == now:
            raise Refusal("this computer has no other address; is it on the Wi-Fi?")
        self.seats.stored.host, self._host = host, ""
        return self.open()

    def show_picture(self) -> str:
        """Opens the QR code in this computer's browser, and returns its address.

        A terminal that leaves a gap between rows, as macOS's does, breaks the one drawn in half blocks.
        """
        import webbrowser

        address = f"{self.link}/qr.svg"
        # With no display, `webbrowser` would start a text browser over the GM's screen.
        if sys.platform != "linux" or os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY"):
            threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        return address

    def change_code(self) -> None:
        self.seats.change_code()
        self.hub.publish()

    def close(self) -> None:
        if self.server:
            self.server.stop()
        self.server = None
        self.hub.players.close_phones()
        self.hub.sync_players()

    async def shut_down(self) -> None:
        server = self.server
        self.close()
        if server:
            await server.stopped()
        if self._saving:
            self._save()

    def _save_soon(self) -> None:
        if self._saving:
            self._saving.cancel()
        self._saving = asyncio.get_running_loop().call_later(_SAVE_SECONDS, self._save)

    def _save(self) -> None:
        if self._saving:
            self._saving.cancel()
        self._saving = None
        self.seats.save()

    def _serve_near(self, wanted: Endpoint) -> PhoneServer:
        for port in range(wanted.port, min(wanted.port + _PORTS_TRIED, 2**16)):
            with suppress(PortBusy):
                return PhoneServer(self.hub, Endpoint(wanted.host, port))
        raise Refusal(f"the phones cannot open at {wanted}: that port and the next ones are all in use")
