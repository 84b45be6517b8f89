"""The legal actions of a unit in Miasma."""

from collections.abc import Iterator

from nova_tui.core.actions import Action
from nova_tui.core.text import listed, plural, titled
from nova_tui.systems.miasma.apply import MiasmaState
from nova_tui.systems.miasma.reducers.actions import DEFEND, REST
from nova_tui.systems.miasma.view import FALLEN, GM, LAYOUT, STRUCK, waiting
from nova_tui.systems.sheet_engine.reducers.legal import end_turn, lacks, no_opponent, off_turn
from nova_tui.systems.sheet_engine.state import PC, Unit


def actions(state: MiasmaState, unit: Unit | None) -> Iterator[Action]:
    if unit is None:
        return _gm_actions(state)
    return _character_actions(state, unit) if unit.kind == PC else _enemy_actions(state, unit)


def _gm_actions(state: MiasmaState) -> Iterator[Action]:
    owed = sum(state.owed)
    if state.phase != GM:
        names = listed((unit.name for unit in waiting(state)), "and")
        yield Action("gm", "GM turn", blocked=names and f"no turn yet for {names}")
        return
    if owed:
        yield Action("drops", "Roll the drops")
    yield Action("next", "Next round", blocked=f"{plural(owed, 'drop')} not yet rolled" if owed else "")


def _enemy_actions(state: MiasmaState, enemy: Unit) -> Iterator[Action]:
    if state.phase == GM:
        blocked = f"{enemy.label} has attacked this round" if enemy.tally(STRUCK) else no_opponent(state, enemy)
        yield Action(f"attack {enemy.handle}", "Attack", blocked=blocked)
    elif state.fighting:
        owed = state.fresh_roll and state.last_roll and state.last_roll.outcome in ("failure", "partial")
        blocked = no_opponent(state, enemy) if owed else "no consequence is owed"
        yield Action(f"react {enemy.handle}", "React", "consequence", blocked)


def _character_actions(state: MiasmaState, unit: Unit) -> Iterator[Action]:
    handle, active = unit.handle, state.active == unit.handle
    fallen = f"{unit.label} has fallen" if unit.status == FALLEN else ""
    off = off_turn(LAYOUT, state, unit)
    no_action = fallen or off or ("" if unit["actions"] else f"{unit.label} has no action left this turn")
    if state.fighting and not active:
        had_one = f"{unit.label} has had a turn this round" if handle in state.acted else ""
        blocked = "it is the GM turn" if state.phase == GM else had_one
        yield Action(f"turn {handle}", "Take the turn", blocked=blocked, role="begin-turn")
    yield Action(f"attack {handle}", "Attack", "action", no_action or no_opponent(state, unit), role="main")
    yield Action(f"roll {handle}", "Roll", "action", no_action) if state.fighting else Action(f"roll {handle}", "Roll")
    # These verbs name no character, so they are listed only for the one that they would apply to.
    if active:
        yield from _powers(unit, fallen)
        yield from _plain_actions(state, unit, no_action)
    if fallen:
        yield Action(f"revive {handle}", "Revive", "an attribute point", role="offer")
    for name in dict.fromkeys(drop.name for drop in state.drops if not drop.unseen):
        spent = fallen and name.startswith("health") and unit.tally("risen") >= unit["vigor"]
        blocked = f"{unit.label} cannot rise by a drop again" if spent else off if state.fighting else ""
        yield Action(f"claim {handle} {name}", f"Pick up {titled(name)}", blocked=blocked, role="offer")
    yield from end_turn(state, unit)


def _powers(unit: Unit, fallen: str) -> Iterator[Action]:
    for power in unit.items("powers"):
        used = f"{titled(power)} has been used this turn" if unit.tally(f"used-{power}") else ""
        blocked = fallen or used or lacks(LAYOUT, unit, "miasma")
        yield Action(f"use {power}", titled(power), "1 miasma", blocked, role="offer")


def _plain_actions(state: MiasmaState, unit: Unit, blocked: str) -> Iterator[Action]:
    yield Action("rest", "Rest", "action", blocked, f"Recover {REST} Health")
    yield Action("cover", "Take cover", "action", blocked, "Take 1 less from each hit")
    if any(other is not unit and not other.gone and not other.hidden for other in state.side(PC)):
        yield Action("defend", "Defend", "action", blocked, f"Intercept {DEFEND} damage for another")
    yield Action("ability", "Class ability", "action", blocked)
    yield Action("action", "Something else", "action", blocked)
