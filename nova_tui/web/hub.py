"""Joins the players to their pages: draws each device's snapshot, and has each request carried out once."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from nova_tui.core.campaign_view import PlayersCampaign
from nova_tui.core.errors import Refusal
from nova_tui.phones import notices
from nova_tui.phones.campaign import Grant
from nova_tui.phones.fight import PhoneFight
from nova_tui.phones.gm_side import GmSide
from nova_tui.phones.players import Players
from nova_tui.phones.seats import Seats
from nova_tui.web.drawing import Snapshot
from nova_tui.web.fight_pages import FightPages
from nova_tui.web.pages import Pages
from nova_tui.web.room_screen import RoomView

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
        self.players = Players(seats)
        #: Called when a phone has changed something that the GM's screen shows.
        self.on_change: Callable[[], None] = lambda: None
        #: The streams' callbacks, called when the snapshots may have changed.
        self.listeners: set[Callable[[], None]] = set()
        #: The last bug met while serving a phone.
        self.fault = ""
        #: The GM has done something of which the phones have not been told.
        self.is_unpublished = False
        self._replay: RoomView | None = None
        self._pages: Pages | None = None
        self._fight_pages: FightPages | None = None
        self._replies: dict[tuple[str, str], Reply] = {}

    @property
    def fight(self) -> PhoneFight | None:
        return self.players.fight

    @property
    def connected(self) -> int:
        """How many devices have the page open, with a seat or without."""
        return len(self.players.open_pages)

    # The GM's side

    def attach(self, gm: GmSide | None) -> None:
        """Opens a fight, or with None leaves it. Leaving is published at `catch_up`, so quitting wipes no page."""
        with self.guarded():
            self.players.open_fight(gm)
        self.sync_players()
        if gm:
            self.publish()

    def show_campaign(self, campaign: PlayersCampaign | None, grant: Grant) -> None:
        """Shows the campaign on the phones. Call it after each change, and with None on leaving the campaign."""
        with self.guarded():
            self.players.open_campaign(campaign, grant)
        self.sync_players()
        if campaign:
            self.publish()

    def show_replay(self, view: RoomView | None) -> None:
        """Shows a step of a replay on every screen with no seat, in place of the fight. None ends the replay."""
        self._replay = view
        self.publish()

    def decide(self, take: bool) -> None:
        """Takes or declines what `players.show_first` last gave. Raises Refusal."""
        self.sync_players()
        try:
            with self.guarded(Refusal):
                self.players.decide(take)
        finally:
            self.sync_players()

    def free(self, name: str) -> None:
        if seat := self.seats.named(name):
            self.players.free(seat, notices.SEAT_FREED.format(name))
        self.sync()

    def sync(self) -> None:
        self.sync_players()
        self.publish()

    def sync_players(self) -> None:
        """Brings the proposals up to date. The phones' pages follow at `catch_up`."""
        self._pages, self.is_unpublished = None, True
        with self.guarded():
            self.players.sync()

    def catch_up(self) -> None:
        """Tells the phones of what the GM did, if they have not been told."""
        if self.is_unpublished:
            self.sync()
            if self.players.waiting:
                self.on_change()

    def publish(self) -> None:
        self._pages, self.is_unpublished = None, False
        for listener in list(self.listeners):
            listener()

    # The phones' side

    def count_page(self, device: str, by: int) -> None:
        self.players.open_pages[device] += by
        self.players.open_pages = +self.players.open_pages
        self._after_phone()

    def snapshot(self, device: str) -> Snapshot:
        if self.fight and self.fight.known.is_behind:
            self.sync_players()
        if not (self.fight and self._fight_pages and self._fight_pages.is_of(self.fight)):
            self._fight_pages = FightPages(self.fight) if self.fight else None
        self._pages = self._pages or Pages(self.players, self._fight_pages, self._replay)
        return self._pages.snapshot(device)

    def handle(self, device: str, request: PhoneRequest) -> Reply:
        key = (device, request.id)
        if key not in self._replies:
            self._replies[key] = self._first_reply(device, request)
            if len(self._replies) > _REMEMBERED:
                del self._replies[next(iter(self._replies))]
        return self._replies[key]

    @contextmanager
    def guarded(self, *expected: type[Exception]) -> Iterator[None]:
        """Catches a bug, which drops the proposals and leaves the fight safe. The `expected` errors pass through."""
        try:
            yield
        except expected:
            raise
        except Exception as error:
            self.note_bug(error)
            self.players.drop_everything()
            if os.environ.get("NOVA_TUI_DEBUG"):
                raise

    def note_bug(self, error: Exception) -> None:
        self.fault = f"A bug in the phones: {error!r}. The fight is safe."

    def _first_reply(self, device: str, request: PhoneRequest) -> Reply:
        if self.is_unpublished or (self.fight and self.fight.needs_sync):
            self.sync()
        if not self.snapshot(device).has_controls_of(request.view):
            return Reply(409, "That changed just as you tapped. Look again.")
        reply = Reply(500, "Something went wrong, and nothing was done. Ask the GM.")
        with self.guarded():
            try:
                self.players.carry_out(device, request.do, request.values)
                reply = Reply()
            except Refusal as refusal:
                reply = Reply(422, str(refusal))
        self._after_phone()
        return reply

    def _after_phone(self) -> None:
        self.sync()
        self.players.after_phone()
        self.on_change()
