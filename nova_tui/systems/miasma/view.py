"""The Miasma sheet and board."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, ClassVar

from nova_tui.core.allow_list import AllowList
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event, Json
from nova_tui.core.text import listed, plural, titled
from nova_tui.systems.miasma.apply import (
    Drop,
    DropClaimed,
    DropsFell,
    DropsOwed,
    DropsVanished,
    MiasmaState,
    MissionBegan,
)
from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import ENEMY, PC, State, Unit
from nova_tui.systems.sheet_engine.view import Standing, View

ATTRIBUTES = ("vigor", "motion", "focus")
FALLEN = "fallen"
PLAYERS, GM = "players", "gm"
#: The tally of an enemy that has attacked in this GM turn.
STRUCK = "struck"

#: Each skill action, and the attributes that it may use.
SKILLS = {
    "athletics": ("vigor", "motion"),
    "demolitions": ("vigor",),
    "hacking": ("focus",),
    "research": ("focus",),
    "stealth": ("motion",),
    "sway": ("vigor",),
}

LAYOUT = Layout(
    (
        *(Stat(key, key.title(), kinds=(PC,)) for key in ATTRIBUTES),
        Stat("health", "Health", pool=True, meter=True),
        Stat("miasma", "Miasma", pool=True, meter=True, kinds=(PC,)),
        Stat("actions", "Actions", default=2, pool=True, meter=True, asked=False, kinds=(PC,)),
        *(Stat(f"{key}-slots", f"Bought {key} slots", asked=False, kinds=(PC,)) for key in ("power", "weapon", "gear")),
        Stat("damage", "Damage", kinds=(ENEMY,), vital=True),
        Stat("threat", "Threat", kinds=(ENEMY,)),
    ),
    (
        ListStat("powers", "Powers", kinds=(PC,)),
        ListStat("weapons", "Weapons", "damage", rank_optional=True, kinds=(PC,)),
        ListStat("gear", "Gear", asked=False, kinds=(PC,)),
        ListStat("skills", "Skills", "bonus", known=tuple(SKILLS), asked=False, kinds=(PC,)),
    ),
    helpless=(FALLEN,),
)


def counted(names: Iterable[str]) -> str:
    return ", ".join(titled(name) + (f" ×{count}" if count > 1 else "") for name, count in Counter(names).items())


def waiting(state: MiasmaState) -> list[Unit]:
    """The characters on their feet who have had no turn this round."""
    return [unit for unit in state.side(PC) if unit.status == LAYOUT.fresh and unit.handle not in state.acted]


class MiasmaView(View):
    id = "miasma"
    layout = LAYOUT
    has_initiative = False
    spending: ClassVar[Mapping[str, str]] = {"miasma": "Miasma spent"}
    phases: ClassVar[Mapping[str, str]] = {PLAYERS: "Players' turn", GM: "GM turn"}
    allowed = View.allowed.plus(
        AllowList(
            fields={Drop: "name last_round"},
            events={
                DropsFell: "names last_round unseen",
                DropClaimed: "unit name",
                DropsVanished: "count",
                MissionBegan: "",
            },
            json="drops",
        )
    )
    open_tallies = (STRUCK,)

    def subtitle(self, unit: Unit) -> str:
        if unit.kind == ENEMY:
            return f"{unit['damage']} damage"
        return " ".join(f"{key.title()} {unit[key]}" for key in ATTRIBUTES)

    def standing(self, state: State, unit: Unit) -> Standing:
        standing = super().standing(state, unit)
        return "done" if standing == "ready" and state.phase == GM and unit.tally(STRUCK) else standing

    def notices(self, state: MiasmaState) -> Iterator[str]:
        if state.drops:
            yield f"Drops: {counted(drop.name for drop in state.drops)}"

    def reminders(self, state: MiasmaState) -> Iterator[str]:
        if state.fresh_roll and state.last_roll and state.last_roll.outcome in ("failure", "partial"):
            yield "That roll has a consequence, such as an enemy reacting"
        if state.phase == PLAYERS and not (state.active and state.units[state.active]["actions"]):
            names = listed((unit.name for unit in waiting(state)), "and")
            yield f"Yet to take a turn: {names}" if names else "Everyone has had a turn: the GM's is next"
        if owed := [f"{count} from list {number}" for number, count in enumerate(state.owed, 1) if count]:
            yield f"Drops to roll: {', '.join(owed)}"
        if state.phase == GM:
            yield "Have enemies attack or change the battle, then begin the next round"
        if (unit := state.units.get(state.active)) and unit.status == FALLEN:
            left = max(unit["vigor"] - unit.tally("risen"), 0)
            yield f"{unit.name} can rise by Revive, or by a health drop ({left} left this mission)"
        if state.fighting and (going := [drop.name for drop in state.drops if drop.last_round <= state.round]):
            yield f"Gone when this round ends: {counted(going)}"

    def own_json(self, state: MiasmaState, players: bool) -> Json:
        lying = Counter(drop.name for drop in state.drops)
        # The number of drops owed would reveal hidden enemies.
        owed = {} if players else {"owed": sum(state.owed), "owed_by_list": list(state.owed)}
        return {"drops": owed | {"health": lying.pop("health", 0), "miasma": lying.pop("miasma", 0), "other": lying}}

    def own_public(self, state: MiasmaState) -> Mapping[str, Any]:
        return {"drops": tuple(self.allowed.part(drop) for drop in state.drops if not drop.unseen)}

    def own_line(self, state: MiasmaState, event: Event, players: bool) -> LogLine | None:
        match event:
            case DropsOwed() if sum(event.owed) > sum(state.owed):
                return LogLine(f"{plural(sum(event.owed), 'drop')} owed")
            case DropsFell(unseen=False):
                return LogLine(f"Drops: {counted(event.names)}", "roll")
            case DropsFell() if not players:
                return LogLine(f"Drops from hidden enemies, not shown to the players: {counted(event.names)}", "roll")
            case DropClaimed():
                return LogLine(f"{state.units[event.unit].name} picks up {titled(event.name)}", units=(event.unit,))
            case DropsVanished():
                names = [drop.name for drop in state.drops[: event.count] if not (players and drop.unseen)]
                return LogLine(f"Drops disappear: {counted(names)}") if names else None
            case MissionBegan():
                return LogLine("A new mission begins", "round")
        return None
