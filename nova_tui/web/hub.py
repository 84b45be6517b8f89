"""All the phones, from one fight to the next: who is connected, what each is sent, and what each asks for."""

import os
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import monotonic
from typing import NamedTuple

from nova_tui.core.errors import Refusal
from nova_tui.web.answers import read_index
from nova_tui.web.fight import GmSide, PhoneFight
from nova_tui.web.pages import Pages, Snapshot
from nova_tui.web.seats import Seats

#: The only things that a seat can ask for.
_SEAT_REQUESTS = {
    "begin": PhoneFight.begin,
    "answer": PhoneFight.answer,
    "toggle": PhoneFight.toggle,
    "back": PhoneFight.back,
    "cancel": PhoneFight.cancel,
    "send": PhoneFight.send,
}
#: How many requests are remembered, so that a repeated one acts once.
_REMEMBERED = 512


class PhoneRequest(NamedTuple):
    id: str
    #: The stamp of the snapshot that the player was looking at.
    view: str
    do: str
    values: tuple[str, ...] = ()


class Reply(NamedTuple):
    status: int = 200
    message: str = ""


class PhoneHub:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        #: None while the GM has no fight open.
        self.fight: PhoneFight | None = None
        #: Whether a server is listening for them.
        self.is_served = False
        #: The open streams of each device.
        self.streams: Counter[str] = Counter()
        #: Called when a phone has changed something that the GM's screen shows.
        self.on_change: Callable[[], None] = lambda: None
        #: Each is called when the snapshots may have changed.
        self.listeners: set[Callable[[], None]] = set()
        #: The last bug met while serving a phone.
        self.fault = ""
        #: When a phone last took away or replaced the proposal that the GM was being shown.
        self.swapped_at = float("-inf")
        #: The GM has done something of which the phones have not been told.
        self.is_unpublished = False
        self._pages: Pages | None = None
        self._replies: dict[tuple[str, str], Reply] = {}

    def attach(self, gm: GmSide | None) -> None:
        self.fight = None
        with self.guarded():
            self.fight = PhoneFight(gm, self.seats) if gm else None
        self.publish()

    def sync(self) -> None:
        self.sync_fight()
        self.publish()

    def sync_fight(self) -> None:
        """Brings plans and proposals up to date, and leaves the phones to `catch_up`."""
        self._pages, self.is_unpublished = None, True
        if self.fight:
            with self.guarded():
                self.fight.sync()

    def catch_up(self) -> None:
        """Tells the phones of what the GM did, if they have not been told."""
        if self.is_unpublished:
            self.sync()
            if self.fight and self.fight.proposals:
                self.on_change()

    def publish(self) -> None:
        self._pages, self.is_unpublished = None, False
        for listener in list(self.listeners):
            listener()

    def snapshot(self, device: str) -> Snapshot:
        if self.fight and self.fight.known.is_behind:
            self.sync_fight()
        self._pages = self._pages or Pages(self.fight, self.seats)
        return self._pages.snapshot(self.seats.seat_of(device))

    def handle(self, device: str, request: PhoneRequest) -> Reply:
        key = (device, request.id)
        if key not in self._replies:
            self._replies[key] = self._first_reply(device, request)
            if len(self._replies) > _REMEMBERED:
                del self._replies[next(iter(self._replies))]
        return self._replies[key]

    def free(self, seat: str) -> None:
        self.seats.free(seat)
        if self.fight:
            self.fight.forget(seat)
        self.sync()

    def is_connected(self, seat: str) -> bool:
        return self.seats.is_taken(seat) and self.streams[self.seats.stored.seats[seat].device] > 0

    @property
    def connected(self) -> int:
        """How many devices have the page open, with a seat or without."""
        return len(+self.streams)

    @contextmanager
    def guarded(self, *expected: type[Exception]) -> Iterator[None]:
        """A bug costs the phones what they had under way, and the fight nothing. The `expected` errors are no bugs."""
        try:
            yield
        except expected:
            raise
        except Exception as error:
            self.note_bug(error)
            if self.fight:
                self.fight.plans.clear()
                self.fight.proposals.clear()
            if os.environ.get("NOVA_TUI_DEBUG"):
                raise

    def note_bug(self, error: Exception) -> None:
        self.fault = f"A bug in the phones: {error!r}. The fight is safe."

    def _first_reply(self, device: str, request: PhoneRequest) -> Reply:
        if self.fight and self.fight.needs_sync:
            self.sync()
        if request.view != self.snapshot(device).stamp:
            return Reply(409, "The fight moved on just as you tapped. Look again.")
        shown = self._shown_to_gm()
        reply = Reply(500, "Something went wrong, and nothing was done. Ask the GM.")
        with self.guarded():
            try:
                self._carry_out(device, request)
                reply = Reply()
            except Refusal as refusal:
                reply = Reply(422, str(refusal))
        self.sync()
        if shown is not None and shown != self._shown_to_gm():
            self.swapped_at = monotonic()
        self.on_change()
        return reply

    def _shown_to_gm(self) -> tuple[str, str] | None:
        waiting = self.fight.waiting if self.fight else []
        return (waiting[0].seat, waiting[0].label) if waiting else None

    def _carry_out(self, device: str, request: PhoneRequest) -> None:
        seat, fight = self.seats.seat_of(device), self.fight
        if request.do == "leave" and seat:
            self.free(seat)
        elif fight is None:
            raise Refusal("The GM has no fight open.")
        elif seat not in fight.known.characters:
            if request.do != "sit":
                raise Refusal("Take a seat first.")
            names = list(fight.known.characters)
            self.seats.sit(device, names[read_index("".join(request.values[:1]), names)])
        elif request.do == "dismiss":
            fight.notices.pop(seat, None)
        elif request.do in _SEAT_REQUESTS:
            fight.notices.pop(seat, None)
            _SEAT_REQUESTS[request.do](fight, seat, request.values)
        else:
            raise Refusal("A phone cannot do that.")
