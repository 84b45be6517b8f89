"""A page's stream of snapshots, as server-sent events."""

import asyncio
from contextlib import suppress
from time import monotonic

from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from nova_tui.web.hub import PhoneHub
from nova_tui.web.limits import Limits


class EventStream(Response):
    """Sends only the latest snapshot, and only if it has changed, so a slow phone holds up nothing but itself."""

    def __init__(self, hub: PhoneHub, cookie: str, limits: Limits, streams: "list[EventStream]") -> None:
        """The stream is in `streams` for as long as it is open."""
        self._hub, self._cookie, self._limits, self._streams = hub, cookie, limits, streams
        self.device = hub.seats.device(cookie)
        #: When the page last answered a heartbeat.
        self.heard_at = monotonic()
        self._changed = asyncio.Event()
        self._is_evicted = False

    def evict(self) -> None:
        """Ends a phone's oldest stream, and tells its page not to retry, or pages would evict one another for ever."""
        self._is_evicted = True
        self._changed.set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"text/event-stream")]})
        self._count(+1)
        sending = asyncio.create_task(self._send_snapshots(send))
        tasks = [sending, *map(asyncio.create_task, (_disconnected(receive), self._silence()))]
        try:
            await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            for task in tasks:
                task.cancel()
            self._count(-1)
        if sending.done():
            sending.result()
        # A phone that has stopped reading would never take the last bytes.
        with suppress(TimeoutError):
            await asyncio.wait_for(send({"type": "http.response.body"}), 1)

    def _count(self, by: int) -> None:
        if by > 0:
            self._streams.append(self)
            self._hub.listeners.add(self._changed.set)
        else:
            self._streams.remove(self)
            self._hub.listeners.discard(self._changed.set)
        self._hub.count_page(self.device, by)

    async def _send_snapshots(self, send: Send) -> None:
        async def event(name: str, data: str) -> None:
            body = f"event: {name}\ndata: {data}\n\n".encode(errors="replace")
            await send({"type": "http.response.body", "body": body, "more_body": True})

        # Heartbeats keep their own time. If a change put one off, a secret step could be told from the gap.
        sent, next_beat = "", monotonic() + self._limits.heartbeat_seconds
        while self._hub.seats.device(self._cookie) and not self._is_evicted:
            self._changed.clear()
            snapshot = self._hub.snapshot(self.device)
            if snapshot.stamp != sent:
                sent = snapshot.stamp
                await event("view", snapshot.to_json())
            try:
                async with asyncio.timeout(next_beat - monotonic()):
                    await self._changed.wait()
            except TimeoutError:
                next_beat = monotonic() + self._limits.heartbeat_seconds
                await event("beat", "")
        await event("evicted" if self._is_evicted else "out", "")

    async def _silence(self) -> None:
        while (left := self.heard_at + self._limits.silence_seconds - monotonic()) > 0:
            await asyncio.sleep(left)


async def _disconnected(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
