"""Chooses each device's page: a fight or a campaign, with a seat or without."""

from functools import cached_property

from nova_tui.phones.campaign import PhoneCampaign
from nova_tui.phones.players import Players
from nova_tui.phones.proposal import Stage
from nova_tui.phones.seats import Seat
from nova_tui.web.drawing import Snapshot, draw, draw_once
from nova_tui.web.fight_pages import FightPages, room_parts
from nova_tui.web.room_screen import RoomView

_SHEET_TAB = (("me", "Me"),)
#: The journal is sent with every snapshot, so older chapters have a page of their own.
_CHAPTERS = 3


class Pages:
    """Each device's snapshot at one moment, drawn when first asked for."""

    def __init__(self, players: Players, fight: FightPages | None, replay: RoomView | None) -> None:
        self._players, self._fight, self._replay = players, fight, replay
        self._handles = players.handles
        self._snapshots: dict[str, Snapshot] = {}

    def snapshot(self, device: str) -> Snapshot:
        if device not in self._snapshots:
            self._snapshots[device] = self._draw(device)
        return self._snapshots[device]

    def _draw(self, device: str) -> Snapshot:
        players = self._players
        seat, notices = players.seats.seat_of(device), players.seats.notices(device)
        if seat and seat.name in self._handles:
            if self._fight:
                return self._fight.seated(seat, notices, self._campaign_parts)
            if players.campaign:
                return self._in_campaign(players.campaign, seat, notices)
        if seat and not players.current and (sheet := players.last_sheets.get(seat.name)):
            parts = {
                "top": draw("seat.top", sheet, ("Between fights",), False),
                "me": draw_once("character.me", sheet, (), (), True, seat.trusted),
                "dock": draw("seat.dock", (), None, notices, ()),
            }
            return Snapshot.of("seat", parts, notices)
        if self._replay:
            return Snapshot.of("room", self._replay_parts, None)
        return self._unseated(device, seat, notices)

    def _unseated(self, device: str, absent: Seat | None, notices: tuple[str, ...]) -> Snapshot:
        players, kept = self._players, absent.name if absent else ""
        if players.current is None:
            return Snapshot.of("idle", {"seats": draw("unseated.idle", kept, notices)}, notices)
        asked = request.seat.name if (request := players.request_of(device)) else ""
        seats = {"seats": draw_once("unseated.seats", self._seat_list, kept, asked, notices, bool(self._fight))}
        controls = (list(self._handles), asked, notices)
        if self._fight:
            return Snapshot.of("room", self._fight.room | seats, controls)
        assert players.campaign is not None
        top = {"top": draw("campaign.top", players.campaign.known.view)}
        return Snapshot.of("idle", self._campaign_parts | top | seats, controls)

    def _in_campaign(self, campaign: PhoneCampaign, seat: Seat, notices: tuple[str, ...]) -> Snapshot:
        view, character, proposal = campaign.known.view, campaign.characters[seat.name], campaign.proposal_of(seat)
        is_planned = proposal is not None and proposal.stage is Stage.PLANNED
        waiting = (proposal.label, "the GM", True) if proposal and not is_planned else None
        topics, status = campaign.topics(seat), (view.name, view.status, *(["Absent"] if character.absent else []))
        parts = {
            "top": draw("seat.top", character.sheet, status, False),
            "me": draw_once("character.me", character.sheet, (), (), True, seat.trusted),
            "dock": draw("campaign.dock", character, topics, waiting, () if is_planned else notices),
            "tabs": draw_once("seat.tabs", _SHEET_TAB, True),
            "ask": draw("campaign.planned", proposal, seat.trusted, notices) if is_planned else "",
        }
        return Snapshot.of("seat", self._campaign_parts | parts, (seat.name, topics, waiting, notices))

    @cached_property
    def _seat_list(self) -> tuple[tuple[str, str, str], ...]:
        """Each character's name and subtitle, and whether its seat is `free`, `here` or `away`."""
        players = self._players
        if players.fight:
            shown = [(row.name, row.subtitle) for row in players.fight.known.characters.values()]
        else:
            assert players.campaign is not None
            shown = [(one.sheet.name, one.sheet.subtitle) for one in players.campaign.characters.values()]
        return tuple(
            (*words, "here" if players.is_here(name) else "away" if players.seats.is_taken(name) else "free")
            for name, words in zip(self._handles, shown, strict=True)
        )

    @cached_property
    def _campaign_parts(self) -> dict[str, str]:
        if self._players.campaign is None:
            return {}
        view = self._players.campaign.known.view
        return {
            "journal": draw_once("campaign.journal", view.journal[-_CHAPTERS:], len(view.journal) > _CHAPTERS),
            "city": draw_once("campaign.city", view.city, view.city_sections, view.agreements),
        }

    @cached_property
    def _replay_parts(self) -> dict[str, str]:
        assert self._replay is not None
        return room_parts(self._replay, self._replay.steps)
