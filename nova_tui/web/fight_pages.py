"""The pages of a fight, drawn only from the players' board, map, sheets, log and plans."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple, get_args

from markupsafe import Markup

from nova_tui.core.actions import Action, Role
from nova_tui.core.character_sheet import CharacterSheet
from nova_tui.core.display import Board, LogLine
from nova_tui.core.field_map import FieldMap
from nova_tui.phones.fight import PhoneFight
from nova_tui.phones.proposal import Stage
from nova_tui.phones.seats import Seat
from nova_tui.web.drawing import Snapshot, draw, draw_once
from nova_tui.web.room_screen import RoomView, room_view

_DOCK_ORDER = get_args(Role)
_TABS = (("me", "Me"), ("world", "Field"), ("log", "Log"))


class Button(NamedTuple):
    #: The action's index in the seat's list.
    number: int
    action: Action


def room_parts(view: RoomView, steps: Sequence[tuple[LogLine, ...]]) -> dict[str, str]:
    """The parts of a page with no seat. A wide screen shows the `room` part, and a narrow one the others."""
    return _shared_parts(view.board, steps) | {
        "top": draw("unseated.top", view.board, view.is_replay),
        "room": draw("room_screen.screen", view),
        "field": _field(view.board, view.field_map, "", {}),
    }


class _SeatView(NamedTuple):
    """The parts of a seat's page that only a step can change."""

    sheet: CharacterSheet
    #: Every action's button, by its command.
    buttons: dict[str, Button]
    docked: list[Button]
    #: The buttons that are neither in the dock nor on the sheet.
    others: tuple[Button, ...]
    parts: dict[str, str]


class FightPages:
    """The pages from one step to the next. Most taps change only a question, so the rest is drawn once."""

    def __init__(self, fight: PhoneFight) -> None:
        self._fight, self._known, self._records = fight, fight.known, fight.known.records
        self._steps = [step.lines for step in fight.log.steps]
        self._views: dict[str, _SeatView] = {}

    def is_of(self, fight: PhoneFight) -> bool:
        return fight is self._fight and fight.known.records == self._records

    @cached_property
    def room(self) -> dict[str, str]:
        return room_parts(room_view(self._known.system, self._known.real.state, self._steps), self._steps)

    def seated(self, seat: Seat, notices: tuple[str, ...], campaign_parts: dict[str, str]) -> Snapshot:
        fight, waiting = self._fight, self._waiting(seat)
        if seat.name not in self._views:
            self._views[seat.name] = self._view(seat)
        sheet, buttons, docked, others, drawn = self._views[seat.name]
        ask = self._ask(seat, sheet, notices)
        latest = (LogLine(fight.rewritten, "note"),) if fight.rewritten else next(iter(self._steps), ())
        parts = {
            "me": draw_once("character.me", sheet, tuple(buttons.items()), others, bool(waiting), seat.trusted),
            "dock": draw("seat.dock", docked, waiting, () if ask else notices, latest),
            "tabs": draw_once("seat.tabs", _TABS, bool(campaign_parts)),
            "ask": ask,
        }
        controls = (seat.name, seat.trusted, notices, waiting, () if ask else list(buttons))
        call = "question" if fight.question_for(seat) else "turn" if self._is_acting(seat) else ""
        return Snapshot.of("seat", self._shared | drawn | campaign_parts | parts, controls, call)

    def _view(self, seat: Seat) -> _SeatView:
        known, me = self._known, self._known.characters[seat.name]
        system, state = known.system, known.real.state
        sheet = system.players_sheet(state, seat.handle) or CharacterSheet(me.handle, me.name, meters=me.meters)
        buttons = {action.command: Button(number, action) for number, action in enumerate(known.actions(me.handle))}
        on_sheet = {ability.command for ability in sheet.abilities} | {figure.command for figure in sheet.figures}
        loose = [button for command, button in buttons.items() if command not in on_sheet]
        docked = [button for button in loose if button.action.role and not button.action.blocked]
        docked.sort(key=lambda button: _DOCK_ORDER.index(button.action.role))
        squad_ranges = known.player_rules.squad_ranges(known.state, me.handle)
        parts = {
            "top": draw("seat.top", sheet, known.board.status, self._is_acting(seat)),
            "field": _field(system.players_board(state, seat.handle), self._map, me.handle, squad_ranges),
        }
        return _SeatView(sheet, buttons, docked, tuple(button for button in loose if button not in docked), parts)

    def _is_acting(self, seat: Seat) -> bool:
        return self._known.board.active == self._known.characters[seat.name].handle

    @cached_property
    def _shared(self) -> dict[str, str]:
        return _shared_parts(self._known.board, self._steps)

    @cached_property
    def _map(self) -> FieldMap:
        return self._known.system.players_map(self._known.real.state)

    def _waiting(self, seat: Seat) -> tuple[str, str, bool] | None:
        """The label of what this seat has sent, whom it waits for, and whether it can be withdrawn."""
        proposal, gm_command = self._fight.proposal_of(seat), self._fight.gm_command
        if proposal and proposal.stage is not Stage.PLANNED:
            return proposal.label, proposal.asked.seat.name if proposal.asked else "the GM", proposal.stage.may_withdraw
        label = gm_command.label_for(seat) if gm_command else ""
        return (label, "the GM", False) if label else None

    def _ask(self, seat: Seat, sheet: CharacterSheet, notices: tuple[str, ...]) -> str:
        if asked := self._fight.question_for(seat):
            about = next((ability.text for ability in sheet.abilities if ability.id == asked.id.subject.ability), "")
            return draw("questions.late", asked, about, notices)
        proposal = self._fight.proposal_of(seat)
        if proposal and proposal.stage is Stage.PLANNED:
            return draw("questions.planned", proposal.plan, seat.trusted, notices)
        return ""


def _shared_parts(board: Board, steps: Sequence[tuple[LogLine, ...]]) -> dict[str, str]:
    squad = tuple(row for group in board.groups for row in group.rows if row.side == "squad")
    return {
        "goals": draw("fight.goals", board),
        "squad": draw_once("fight.squad", squad),
        "log": draw_once("fight.log", tuple(steps)),
    }


def _field(board: Board, field_map: FieldMap, me: str, squad_ranges: dict[str, list[str]]) -> str:
    """The map, or in a game with none the groups of units. A group with both sides in it keeps its characters."""
    groups = [group for group in board.groups if group.places or any(row.side != "squad" for row in group.rows)]
    if field_map.columns:
        drawn_map = Markup(draw_once("fight.drawn_map", field_map, me))
        return draw("fight.mapped_field", drawn_map, groups if me else (), squad_ranges)
    return draw_once("fight.listed_field", tuple(groups))
