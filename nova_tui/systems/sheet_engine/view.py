"""The GM's board and JSON. A game subclasses `View` to add what is its own."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar, Literal

from nova_tui.core.allow_list import AllowList, injury
from nova_tui.core.character_sheet import CharacterSheet, Feature, Figure
from nova_tui.core.display import Board, Credit, Group, LogLine, Meter, Row, Side
from nova_tui.core.events import Event, Json
from nova_tui.core.immutable import evolve
from nova_tui.systems.clocks.view import clock_rows, clocks_json
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.allowed import ALLOWED
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.state import ENEMY, FLED, INITIATIVE, OVER, PC, PLACED, SETUP, State, Unit
from nova_tui.systems.sheet_engine.wording import condition_text, items_text, stat_figure

SIDES = {PC: "Characters", ENEMY: "Enemies"}
DEALT, TAKEN, DOWNED = "Damage dealt", "Damage taken", "Enemies downed"
READY_TO_ROLL = "Ready: enter the table's initiative rolls, if any; start rolls the rest"
Standing = Literal["ready", "active", "done", "out"]


class View:
    id: ClassVar[str]
    layout: ClassVar[Layout]
    has_initiative: ClassVar[bool] = True
    #: The reminder once both sides are set up.
    ready: ClassVar[str] = "Ready: start the fight"
    #: The summary's column for each resource whose spending it counts.
    spending: ClassVar[Mapping[str, str]] = {}
    #: What the header and the log call a phase of the game's own.
    phases: ClassVar[Mapping[str, str]] = {}
    #: What the players may know, and which of an enemy's tallies they know.
    allowed: ClassVar[AllowList] = ALLOWED
    open_tallies: ClassVar[tuple[str, ...]] = ()

    def __init__(self) -> None:
        self._cards: dict[str, tuple[Unit, Row]] = {}

    # What a game may add.

    def notices(self, state: Any) -> Iterable[str]:
        """Phrases for the header, which the players see too."""
        return ()

    def reminders(self, state: Any) -> Iterable[str]:
        return ()

    def subtitle(self, unit: Unit) -> str:
        return f"Init {unit.tally(INITIATIVE)}" if unit.tally(PLACED) else ""

    def workings(self, unit: Unit) -> Iterable[str]:
        """Lines for the end of a sheet, worked out from its numbers."""
        return ()

    def own_json(self, state: Any, players: bool) -> Json:
        return {}

    def own_public(self, state: Any) -> Mapping[str, Any]:
        """The fields of the game's own state that the players know only in part, with the values that they know."""
        return {}

    def own_line(self, state: Any, event: Event, players: bool) -> LogLine | None:
        """The log line of an event that is not a shared one."""
        return None

    def health_in_words(self, unit: Unit) -> str:
        if unit.status != self.layout.fresh:
            return unit.status
        health, most = unit["health"], unit.most("health")
        if health >= most:
            return "unhurt"
        return "hurt" if 2 * health > most else "badly hurt" if 4 * health > most else "nearly down"

    def injury(self, unit: Unit) -> int:
        """How hurt a unit looks; see `Row.injury`. It must tell no more than `health_in_words` does."""
        if unit.status == self.layout.fresh:
            return injury(unit["health"], unit.most("health"))
        return 0 if unit.status == FLED else 2

    # The board.

    def board(self, state: State, viewpoint: str = "") -> Board:
        rows = {handle: self.row(state, unit) for handle, unit in state.units.items()}
        reminders = (*self._prompts(state), *self.reminders(state))
        if state.order and state.fighting:
            groups = [Group("Initiative", tuple(rows[handle] for handle in state.order))]
        else:
            groups = [
                Group(title, tuple(rows[unit.handle] for unit in state.side(kind))) for kind, title in SIDES.items()
            ]
        status = (*self._moment(state), *self.notices(state))
        title = state.title or "Untitled combat"
        return Board(
            title,
            state.round,
            status,
            tuple(groups),
            state.active,
            state.phase == OVER,
            reminders,
            clock_rows(state.clocks),
        )

    def row(self, state: State, unit: Unit) -> Row:
        card = self._card(unit)
        side: Side = "enemy" if unit.kind == ENEMY else "squad"
        # In the order of initiative the sides are mixed.
        side_label = "enemy" if unit.kind == ENEMY and self.has_initiative and state.fighting and not unit.gone else ""
        subtitle = "" if unit.gone else card.subtitle
        # A unit that is out of the fight shows only its first meter, to save room.
        meters = card.meters[:1] if unit.status in self.layout.out else card.meters
        badges = (*card.badges, *(condition_text(state, held) for held in unit.conditions))
        standing = self.standing(state, unit)
        return evolve(
            card,
            subtitle=subtitle,
            meters=meters,
            badges=badges,
            standing=standing,
            side=side,
            key=unit.key,
            side_label=side_label,
        )

    def _card(self, unit: Unit) -> Row:
        """The part of a row that depends on the unit alone. It is cached, since a step changes few units."""
        kept = self._cards.get(unit.handle)
        if kept is None or kept[0] is not unit:
            pools = (stat for stat in self.layout.stats_of(unit.kind) if stat.meter and unit.most(stat.key))
            meters = tuple(Meter(stat.label, unit[stat.key], unit.most(stat.key)) for stat in pools)
            badges = ((unit.status.title(),) if unit.status != self.layout.fresh else ()) + (
                ("Hidden",) if unit.hidden else ()
            )
            details = (" · ".join(map(str, self._figures(unit)[:3])),)
            card = Row(
                unit.handle,
                unit.name,
                self.subtitle(unit),
                meters,
                badges,
                details=details,
                injury=self.injury(unit),
                hidden=unit.hidden,
            )
            kept = self._cards[unit.handle] = unit, card
        return kept[1]

    def standing(self, state: State, unit: Unit) -> Standing:
        if unit.handle == state.active:
            return "active"
        if unit.status in self.layout.out:
            return "out"
        return "done" if state.fighting and unit.handle in state.acted else "ready"

    def sheet(self, state: State, handle: str) -> CharacterSheet | None:
        unit = state.units.get(handle)
        if unit is None:
            return None
        meters = self._card(unit).meters
        lists = (Feature(self.layout.label(key), items_text(items)) for key, items in unit.lists.items() if items)
        return CharacterSheet(
            handle,
            unit.label,
            "",
            meters=meters,
            figures=tuple(self._figures(unit, metered=False)),
            badges=self.row(state, unit).badges,
            lists=tuple(lists),
            notes=(*self.workings(unit), *unit.about.splitlines()),
        )

    def _figures(self, unit: Unit, metered: bool = True) -> list[Figure]:
        stats = (
            stat for stat in self.layout.stats_of(unit.kind) if metered or not (stat.meter and unit.most(stat.key))
        )
        return [stat_figure(stat, unit) for stat in stats if unit.has(stat.key) or (stat.asked and not stat.pool)]

    def _moment(self, state: State) -> tuple[str, ...]:
        if not state.fighting:
            return ("Setting up" if state.phase == SETUP else "The fight is over",)
        turn = f"{state.label(state.active)}'s turn" if state.active else self.phases.get(state.phase)
        return f"Round {state.round}", turn or "Nobody can act"

    def _prompts(self, state: State) -> Iterator[str]:
        if state.phase == SETUP:
            lacking = [title.lower() for kind, title in SIDES.items() if not state.side(kind)]
            yield f"Add {' and '.join(lacking)}, then start the fight" if lacking else self.ready
        elif state.fighting:
            yield from self._endings(state)
        for unit in state.hidden_and_passed_over(self.layout.out):
            yield f"{unit.label} is hidden, and its place in the order has come: it may act now"

    def _endings(self, state: State) -> Iterator[str]:
        standing = {kind: [unit for unit in state.side(kind) if unit.status not in self.layout.down] for kind in SIDES}
        if state.side(ENEMY) and not standing[ENEMY]:
            yield "No enemy is left standing: finish the fight"
        elif state.side(ENEMY) and all(unit.hidden for unit in standing[ENEMY]):
            yield "Only hidden enemies are left: reveal them, or finish the fight"
        if state.side(PC) and not standing[PC]:
            yield "No character is left standing"
        if (unit := state.units.get(state.active)) and unit.status in self.layout.out:
            yield f"{unit.label} is {unit.status}: end the turn"

    # The JSON and the summary.

    def to_json(self, state: State, players: bool = False) -> Json:
        units = {handle: self.unit_json(unit) | {"hidden": unit.hidden} for handle, unit in state.units.items()}
        roll = roll_json(state.last_roll) if state.last_roll else None
        head = {"system": self.id, "title": state.title, "round": state.round, "phase": state.phase}
        turns = {"active": state.active or None} | ({"order": list(state.order)} if self.has_initiative else {})
        return (
            head
            | turns
            | {"units": units, "last_roll": roll, "clocks": clocks_json(state.clocks)}
            | self.own_json(state, players)
        )

    def unit_json(self, unit: Unit) -> Json:
        lists = {
            listing.key: dict(unit.items(listing.key)) if listing.rank else list(unit.items(listing.key))
            for listing in self.layout.lists_of(unit.kind)
        }
        sheet: Json = {**unit.numbers, **lists}
        as_typed = {stat.key: unit[stat.key] for stat in self.layout.stats_of(unit.kind)}
        return outline_json(unit) | {key.replace("-", "_"): value for key, value in sheet.items()} | as_typed

    def credits(self, state: State, event: Event) -> Iterator[Credit]:
        for handle, column, amount in self._earned(state, event):
            if handle and amount and state.units[handle].kind == PC and not state.conceals(handle):
                yield Credit(handle, state.units[handle].name, column, amount)

    def _earned(self, state: State, event: Event) -> Iterator[tuple[str, str, int]]:
        if isinstance(event, e.Harmed):
            lost = state.units[event.unit]["health"] - event.health
            yield from ((event.by, DEALT, lost), (event.unit, TAKEN, lost))
        elif isinstance(event, e.StatusChanged):
            unit, down = state.units[event.unit], self.layout.down
            yield event.by, DOWNED, unit.kind == ENEMY and unit.status not in down and event.status in down
        elif isinstance(event, e.Spent) and event.key in self.spending:
            yield event.unit, self.spending[event.key], state.units[event.unit][event.key] - event.value

    def sides(self, state: State) -> dict[str, int]:
        return {
            title: sum(max(unit["health"], 0) for unit in state.side(kind) if unit.status not in self.layout.out)
            for kind, title in SIDES.items()
        }


def outline_json(unit: Unit) -> Json:
    conditions = sorted({held.name for held in unit.conditions})
    return {
        "name": unit.name,
        "key": unit.key or None,
        "kind": unit.kind,
        "status": unit.status,
        "conditions": conditions,
    }


def roll_json(roll: e.Rolled) -> Json:
    return {
        "unit": roll.unit,
        "dice": list(roll.dice),
        "total": roll.total,
        "outcome": roll.outcome or None,
        **roll.extras,
    }
