"""All the players, from one fight to the next: who is here, what each asks for, and what waits for the GM."""

from collections import Counter
from collections.abc import Sequence

from attrs import frozen

from nova_tui.core.campaign_view import PlayersCampaign
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.errors import Refusal
from nova_tui.phones import notices
from nova_tui.phones.answers import read_index
from nova_tui.phones.campaign import Grant, PhoneCampaign
from nova_tui.phones.fight import PhoneFight
from nova_tui.phones.gm_side import Card, GmSide, Waiting
from nova_tui.phones.seats import Seat, Seats


class Players:
    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        #: `fight` and `campaign` are None while the GM has no fight, or no campaign, open.
        self.fight: PhoneFight | None = None
        self.campaign: PhoneCampaign | None = None
        #: Each seat's sheet as the last fight or campaign left it, which its phone shows until the next opens.
        self.last_sheets: dict[str, CharacterSheet] = {}
        #: How many pages each device has open.
        self.open_pages: Counter[str] = Counter()
        self.seat_requests: list[SeatRequest] = []
        #: The card that the GM's screen last drew. No other can be taken or declined.
        self._shown: Card | None = None
        #: The card that the GM was reading until a tap replaced it. The next key, meant for that card, does nothing.
        self._replaced: Card | None = None

    @property
    def current(self) -> PhoneFight | PhoneCampaign | None:
        """The open fight, or else the open campaign."""
        return self.fight or self.campaign

    @property
    def handles(self) -> dict[str, str]:
        """The GM's handle of each character that can be played now, by the name of its seat."""
        return self.current.handles if self.current else {}

    def is_here(self, name: str) -> bool:
        seat = self.seats.named(name)
        return seat is not None and self.open_pages[seat.device] > 0

    # What the GM opens and closes

    def open_fight(self, gm: GmSide | None) -> None:
        left, self.fight = self.fight, None
        if left:
            left.close()
            system, state = left.known.system, left.known.real.state
            sheets = {name: system.players_sheet(state, handle) for name, handle in left.handles.items()}
            self.last_sheets = {name: sheet for name, sheet in sheets.items() if sheet}
        if gm:
            if self.campaign:
                self.campaign.close()
            self.fight = PhoneFight(gm, self.seats)
        else:
            self.seats.follow(self.handles, are_renamed=False)

    def open_campaign(self, known: PlayersCampaign | None, grant: Grant) -> None:
        """Opens the campaign to the phones, or closes it with None. Call it again after each change in it."""
        if self.campaign and (known is None or known.view.name != self.campaign.known.view.name):
            self.campaign.close()
            self.last_sheets = {name: character.sheet for name, character in self.campaign.characters.items()}
            self.campaign = None
        if known:
            self.campaign = self.campaign or PhoneCampaign(self.seats, known, grant)
            self.campaign.grant = grant
            self.campaign.follow(known, has_seats=not self.fight)

    def close_phones(self) -> None:
        """Every player keeps their seat, but is no longer waited for."""
        self.seats.are_open, self.seat_requests = False, []
        if self.current:
            for seat in self.seats.stored.seats.values():
                self.current.seat_lost(seat)

    def sync(self) -> None:
        """Brings proposals and seat requests up to date. Call it after every key and every tap."""
        if self.current:
            self.current.sync()
        for request in [request for request in self.seat_requests if request.is_moot]:
            request.turn_down(notices.SEAT_NOT_AWAY.format(request.seat.name))
        proposals = self.current.proposals if self.current else ()
        self._replaced = self._replaced if self.waiting else None
        self.seats.note_under_way({proposal.seat: proposal.label for proposal in proposals})

    def drop_everything(self) -> None:
        """Drops every proposal after a bug, since none can then be relied on."""
        for part in (self.fight, self.campaign):
            if part:
                for proposal in part.proposals:
                    self.seats.tell(proposal.seat.device, notices.LOST_TO_BUG.format(proposal.label))
                part.proposals.clear()
        if self.fight:
            self.fight.gm_command = None

    # What the GM decides

    @property
    def waiting(self) -> list[Waiting]:
        """The proposals and seat requests, in the order in which the GM sees them. Those awaiting a player are last."""
        waiting = (*(self.current.waiting if self.current else ()), *self.seat_requests)
        return sorted(waiting, key=lambda one: one.card().awaits_player)

    def first_card(self) -> Card | None:
        card = next((one.card() for one in self.waiting), None)
        if card and self._replaced:
            heading = f"A phone has changed what waits: it was {self._replaced.name}'s {self._replaced.label}."
            return card._replace(heading=heading, take="go on", decline="")
        return card

    def show_first(self) -> Card | None:
        """The first card, recorded as drawn, so that the GM can take or decline it."""
        self._shown = self.first_card()
        return self._shown

    def decide(self, take: bool) -> None:
        """Raises Refusal."""
        if not self.waiting:
            raise Refusal("no phone is waiting for you")
        if self.first_card() != self._shown:
            raise Refusal("the proposal changed just as you pressed that, so look again")
        first, replaced = self.waiting[0], self._replaced
        self._shown = self._replaced = None
        if not replaced:
            (first.take if take else first.decline)()

    def after_phone(self) -> None:
        """Notes whether a tap has replaced the card that the GM is reading. Call it after the tap's `sync`."""
        shown = self._shown
        if shown and shown.take and not shown.awaits_player and self.first_card() not in (None, shown):
            self._replaced = self._replaced or shown

    def free(self, seat: Seat, notice: str = "") -> None:
        if notice:
            self.seats.tell(seat.device, notice)
        self.seats.free(seat.name)
        if self.current:
            self.current.seat_lost(seat)

    # What a phone asks for

    def carry_out(self, device: str, do: str, values: Sequence[str]) -> None:
        """Raises Refusal in words that a player may read. A tap that is accepted shows that the notices were read."""
        shown = self.seats.notices(device)
        if do != "dismiss":
            self._carry_out(device, do, values)
        self.seats.forget(device, shown)

    def request_of(self, device: str) -> "SeatRequest | None":
        return next((request for request in self.seat_requests if request.device == device), None)

    def _carry_out(self, device: str, do: str, values: Sequence[str]) -> None:
        seat = self.seats.seat_of(device)
        if do == "leave" and seat:
            self.free(seat)
        elif do == "cancel" and (request := self.request_of(device)):
            self.seat_requests.remove(request)
        elif self.current is None:
            raise Refusal("The GM has no fight open.")
        elif seat is None or seat.name not in self.handles:
            if do != "sit":
                raise Refusal("Take a seat first.")
            self._sit(device, list(self.handles)[read_index(values, list(self.handles))])
        elif do == "begin":
            self.current.begin(seat, values)
        elif do == "cancel":
            self.current.under_way(seat).withdraw()
        elif do in ("answer", "toggle", "back", "send"):
            getattr(self.current.under_way(seat), do)(values)
        else:
            raise Refusal("A phone cannot do that.")

    def _sit(self, device: str, name: str) -> None:
        if self.is_here(name):
            raise Refusal(f"Someone has {name} already. The GM can free the seat.")
        self.seat_requests = [request for request in self.seat_requests if request.device != device]
        if seat := self.seats.named(name):
            self.seat_requests.append(SeatRequest(self, device, seat))
        else:
            self.seats.sit(device, name, self.handles[name])


@frozen(eq=False)
class SeatRequest:
    """A phone asks for a seat that is away. It may be the same player: a cookie is for one browser and address."""

    players: Players
    device: str
    seat: Seat

    @property
    def is_moot(self) -> bool:
        name = self.seat.name
        return self.players.seats.named(name) is not self.seat or self.players.is_here(name)

    def card(self) -> Card:
        trust = " It stays trusted." if self.seat.trusted else ""
        heading = f"Another phone asks for {self.seat.name}'s seat, whose own phone is away.{trust}"
        return Card(self.seat.name, "Seat", heading, take="give it")

    def take(self) -> None:
        seats, seat = self.players.seats, self.seat
        self.players.seat_requests.remove(self)
        seats.tell(seat.device, notices.SEAT_GIVEN_AWAY.format(seat.name))
        seats.sit(self.device, seat.name, seat.handle)

    def decline(self) -> None:
        self.turn_down(notices.SEAT_DECLINED.format(self.seat.name))

    def turn_down(self, notice: str) -> None:
        self.players.seat_requests.remove(self)
        self.players.seats.tell(self.device, notice)
