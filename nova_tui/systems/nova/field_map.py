"""The map of a NOVA combat, for the GM and for the players (R1)."""

from collections.abc import Iterable

from nova_tui.core.display import Board, Row
from nova_tui.core.field_map import FieldMap, MapPlace, lay_out
from nova_tui.core.text import titled
from nova_tui.systems.nova.for_players import players
from nova_tui.systems.nova.ranges import is_named
from nova_tui.systems.nova.state import SQUAD_SPOT, State
from nova_tui.systems.nova.views import view

_LEGEND = ("Close: same place", "Near: same or next step", "Far: two steps away", "Beyond: further")


def gm_map(state: State) -> FieldMap:
    return _map(state, _rows(view.board(state)))


def players_map(state: State) -> FieldMap:
    return _map(players.public(state), _rows(players.board(state)))


def _rows(board: Board) -> Iterable[Row]:
    return (row for group in board.groups for row in group.rows)


def _map(state: State, rows: Iterable[Row]) -> FieldMap:
    by_spot: dict[str, list[Row]] = {spot: [] for spot in state.spots}
    by_handle = {row.handle: row for row in rows}
    # The board's order changes with the viewpoint, and the map must stay put.
    for unit in sorted(state.units.values(), key=lambda unit: unit.kind != "spark"):
        if unit.handle in by_handle and unit.status not in ("dead", "fled"):
            by_spot[unit.spot].append(by_handle[unit.handle])
    places = (
        (state.spots[spot], MapPlace(_name(spot), tuple(rows))) for spot, rows in by_spot.items() if rows or _name(spot)
    )
    return lay_out(places, _LEGEND)


def _name(spot: str) -> str:
    """A spot's name on the map, or "". The first spot is not called Squad, since the squad moves on."""
    return titled(spot) if is_named(spot) and spot != SQUAD_SPOT else ""
