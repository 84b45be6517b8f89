"""`ally`: one way in to all that an ally can do in a round, so that one key serves."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.systems.nova.objectives.goals import destination
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.reducers.movement import movement
from nova_tui.systems.nova.state import State, Unit

_DEEDS = {"attack": activations.attack_with, "move": movement.move_unit, "act": activations.act_with}


def ally(fight: Fight) -> None:
    state = fight.state
    if not fight.args.words and not any(unit.kind == "ally" and unit.standing for unit in state.units.values()):
        raise Refusal("there is no ally on the field; add one, or set an enemy's side")
    menu = Units(fight, ("ally",), shows=lambda unit: unit.standing)
    unit = menu.one("ally", "Which ally acts?", automatic=True, likely=_next_ally(state))
    if not unit.standing:
        raise Refusal(f"{unit.label} is {unit.status}")
    deeds, likely = tuple(_deeds(state, unit)), "move" if _travels(state, unit) else ""
    question = Pick("deed", f"What does {unit.label} do?", deeds, automatic=False, likely=likely)
    deed = fight.run.choose(question, fight.args.take())
    _drop_other_switches(fight, deed)
    _DEEDS[deed](fight, unit)


def _drop_other_switches(fight: Fight, deed: str) -> None:
    """Discards the switches that belong to another deed. The hotkey sets them before the deed is known."""
    if deed == "move":
        fight.asks("bonus")
    elif fight.asks("place"):
        fight.asks("name")
        fight.args.options.take("way")


def _next_ally(state: State) -> str:
    """The handle of an ally that has yet to move toward its goal this round, or else yet to act; or ""."""
    allies = state.standing("ally")
    waiting = [unit for unit in allies if _travels(state, unit)]
    waiting += (unit for unit in allies if not activations.why_not_act(state, unit))
    return waiting[0].handle if waiting else ""


def _travels(state: State, unit: Unit) -> bool:
    on_foot = unit.handle not in state.escorts and not movement.why_no_ally_move(state, unit)
    return on_foot and bool(destination(state, unit))


def _deeds(state: State, unit: Unit) -> list[Choice]:
    block, idle = unit.block, activations.why_not_act(state, unit)
    deeds = []
    if block.attacks:
        deeds.append(Choice("attack", "Attack", ", ".join(map(str, block.attacks)), warning=idle))
    deeds.append(Choice("move", "Move", "one band", warning=movement.why_no_ally_move(state, unit)))
    if block.moves:
        deeds.append(Choice("act", "Use a Move", ", ".join(move.name for move in block.moves), warning=idle))
    return deeds
