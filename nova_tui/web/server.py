"""Runs the site on the app's own event loop, so that a phone's request never falls in the middle of a key's work."""

import asyncio
import logging
import socket
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from nova_tui.core.errors import Refusal
from nova_tui.web.addresses import Endpoint, listen, reached_by
from nova_tui.web.hub import PhoneHub
from nova_tui.web.limits import Limits
from nova_tui.web.routes import site

# uvicorn's complaints about bad requests would be printed over the GM's screen.
logging.getLogger("uvicorn").addHandler(logging.NullHandler())
logging.getLogger("uvicorn").propagate = False

_LISTENING_CHECK_SECONDS = 1.0


class PhoneServer:
    def __init__(self, hub: PhoneHub, endpoint: Endpoint, limits: Limits | None = None) -> None:
        """Listens at once, and needs a running event loop. Port 0 takes any free port. Raises Refusal."""
        limits = limits or Limits()
        self._hub = hub
        listening = listen(endpoint)
        self.endpoint = endpoint._replace(port=listening.getsockname()[1])
        names = reached_by(self.endpoint)
        #: The address that the link gives.
        self.address = names[0]
        hosts = [str(name).rpartition(":")[0] for name in names]
        config = uvicorn.Config(
            site(hub, hosts, limits),
            http=_limited_connection(limits),
            ws="none",
            lifespan="off",
            interface="asgi3",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            h11_max_incomplete_event_size=limits.header_bytes,
        )
        self._server = _Server(config, self.endpoint, listening)
        self._serving = asyncio.create_task(self._server.serve([listening]))

    @property
    def link(self) -> str:
        return f"http://{self.address}/j/{self._hub.seats.stored.key}"

    def stop(self) -> None:
        self._server.stopping.set()

    async def stopped(self) -> None:
        await asyncio.wait([self._serving])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, endpoint: Endpoint, listening: socket.socket) -> None:
        super().__init__(config)
        self._endpoint, self._listening = endpoint, listening
        self.stopping = asyncio.Event()

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Leaves signals to the app."""
        yield

    async def main_loop(self) -> None:
        """Replaces uvicorn's loop, which wakes ten times a second and at shutdown would wait for ever on streams."""
        while not self.stopping.is_set():
            with suppress(TimeoutError):
                await asyncio.wait_for(self.stopping.wait(), _LISTENING_CHECK_SECONDS)
            if self._listening.fileno() < 0:
                await self._listen_again()
        for listener in self.servers:
            listener.close()
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        self._listening.close()

    async def _listen_again(self) -> None:
        """On Windows, asyncio closes the listening socket when one accept fails, as when a phone leaves the Wi-Fi."""
        with suppress(Refusal):
            self._listening = listen(self._endpoint)
            await self.startup([self._listening])


def _limited_connection(limits: Limits) -> type[asyncio.Protocol]:
    class Connection(H11Protocol):
        """A connection that is dropped if there are too many, or if no request comes. uvicorn does neither."""

        _deadline: asyncio.TimerHandle | None = None

        def connection_made(self, transport: Any) -> None:
            super().connection_made(transport)
            clients = (other.client for other in self.connections if isinstance(other, H11Protocol))
            addresses = [client and client[0] for client in clients]
            own = addresses.count(self.client and self.client[0])
            if len(addresses) > limits.connections or own > limits.connections_per_address:
                transport.abort()
            self._expect_request()

        def on_response_complete(self) -> None:
            super().on_response_complete()
            self._expect_request()

        def connection_lost(self, exc: Exception | None) -> None:
            if self._deadline:
                self._deadline.cancel()
            super().connection_lost(exc)

        def _expect_request(self) -> None:
            if self._deadline:
                self._deadline.cancel()
            self._deadline = self.loop.call_later(limits.request_seconds, self._drop_if_idle)

        def _drop_if_idle(self) -> None:
            if self.cycle is None or self.cycle.response_complete or self.flow.write_paused:
                self.transport.abort()
            else:
                self._expect_request()

    return Connection
