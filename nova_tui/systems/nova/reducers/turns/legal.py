"""A unit's legal actions and the GM's usual next command, read from the state without running any command."""

from collections.abc import Iterator

from nova_tui.core.actions import Action
from nova_tui.core.text import listed, slug, titled
from nova_tui.systems.nova.blocks import ATTRIBUTES, Band
from nova_tui.systems.nova.conditions import in_force
from nova_tui.systems.nova.figures import shares, sheets, sums
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.reducers.abilities.actions import turn_objections, why_no_action
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.reducers.menus import HOSTILE_TARGETS, out_of_reach
from nova_tui.systems.nova.reducers.movement import movement
from nova_tui.systems.nova.reducers.turns import costs, drops, turns
from nova_tui.systems.nova.reducers.turns.triggers import traits
from nova_tui.systems.nova.state import ENEMY_TARGETS, Offer, State, Unit
from nova_tui.systems.nova.views import panels


def actions(state: State, handle: str) -> tuple[Action, ...]:
    """A unit's actions. With no handle, the GM's own actions, which move the round on."""
    if not handle:
        return tuple(_gm_actions(state))
    unit = state.units.get(handle)
    if unit is None or unit.status in ("dead", "fled"):
        return ()
    if unit.kind == "spark":
        return tuple(_spark_actions(state, unit))
    if unit.kind in ("enemy", "ally"):
        return (*_attacks(state, unit), *_enemy_moves(state, unit), move(state, unit))
    return (move(state, unit),) if unit.kind == "thrall" else ()


def usual_next_command(state: State, verb: str) -> str:
    """What the GM nearly always does after this verb, which the screen begins without being asked; or ""."""
    if verb == "attack" and state.phase == "gm" and state.tally("round", "activations") < state.budget:
        # Range is ignored, so that the GM can tell without looking whether the question will open.
        armed = (unit for unit in state.units.values() if unit.kind == "enemy" and unit.block.attacks)
        return "attack" if any(not panels.why_not_act(state, enemy) for enemy in armed) else ""
    # After the roll, `use` is Controlled Burn or Sun Burst, which change what there is to share.
    if verb == "drops" or (verb == "use" and state.phase != "sparks"):
        return "share" if shares.proposed(state) else ""
    return ""


def _gm_actions(state: State) -> Iterator[Action]:
    if state.phase in ("setup", "scene"):
        yield Action("start", "Start the fight", blocked="" if state.sparks else "there are no Sparks yet")
    if state.phase == "sparks":
        waiting = listed((spark.name for spark in panels.waiting(state)), "and")
        yield Action("gm", "GM turn", blocked=waiting and f"{waiting} had no turn")
    if state.drops.owed:
        yield Action("drops", "Roll the drops", blocked=drops.why_not_roll(state))
    if state.phase == "gm":
        yield Action("next", "Next round", blocked=next(drops.leftovers(state), ""))
    if state.fighting:
        yield Action("finish", "Finish the fight")
    if state.phase == "scene":
        yield Action("finish", "End the scene")


def _spark_actions(state: State, spark: Unit) -> Iterator[Action]:
    handle, active = spark.handle, state.active == spark.handle
    if state.fighting:
        blocked = "it is the GM turn" if state.phase == "gm" else turns.why_no_turn(state, spark)
        if not (active and blocked):
            label = "Take another turn" if active else "Take the turn"
            yield Action(f"turn {handle}", label, blocked=blocked, role="begin-turn")
    yield from _powers(state, spark)
    yield from _offers(state, spark)
    yield move(state, spark)
    for name in ATTRIBUTES:
        dice = sheets.attribute(state, spark, name)
        yield Action(f"roll {handle} {name}", f"Roll {name.title()}", blocked=_why_out(spark), text=f"{dice}d6")
    yield from _claims(state, spark)
    if active:
        yield from _other_actions(state, spark)
        yield Action("end", "End the turn", role="end-turn")
    if state.phase == "scene" and spark.standing:
        yield from _scene_actions(state, spark)


def _powers(state: State, spark: Unit) -> Iterator[Action]:
    off_turn = next(turn_objections(state, spark), "")
    disrupted = sheets.disrupted(state, spark)
    for power in spark.sheet.powers:
        figures = sheets.Figures(state, spark, power)
        price = costs.price_of(state, figures)
        blocked = (
            off_turn
            or (f"{power.name} is Disrupted" if power.id in disrupted else "")
            or (why_no_action(state, spark, power=True) if price.action else "")
            or (figures.shortfall and f"{power.name} {figures.shortfall}")
            or costs.why_no_fuel(spark, power.name, price.fuel)
        )
        parts = ("action" if price.action and state.fighting else "", f"{price.fuel} Fuel" if price.fuel else "")
        cost = ", ".join(filter(None, parts)) or "free"
        yield Action(f"use {power.id} by={spark.handle}", power.name, cost, blocked, figures.text())


def _offers(state: State, spark: Unit) -> Iterator[Action]:
    """The reactions on offer. An offered Power is listed with the Powers, and an offered turn with the turns."""
    alike: dict[str, list[Offer]] = {}
    for offer in panels.open_offers(state):
        if offer.spark == spark.handle and offer.ability in hooks.REACTIONS:
            alike.setdefault(offer.ability, []).append(offer)
    for name, offers in alike.items():
        reaction = hooks.REACTIONS[name]
        _, ability, mod = next(traits(spark, [reaction.behaviour]))
        giver = mod or ability
        if (mod or ability.kind == "passive") and giver.id in sheets.disrupted(state, spark):
            blocked = f"{giver.name} is Disrupted"
        else:
            blocked = reaction.objection(sheets.Figures(state, spark, ability), offers)
        # Several offers with targets are one action, which asks for the target.
        text = "" if offers[0].target else offers[0].text
        yield Action(f"use {name} by={spark.handle}", titled(name), blocked=blocked, text=text, role="offer")


def _claims(state: State, spark: Unit) -> Iterator[Action]:
    """The claims that a Spark can make. Hidden enemies' drops are left out, since a phone shows this list."""
    seen = state.drops.seen
    for kind, there in (("fuel", seen.fuel), ("health", seen.health)):
        if there:
            blocked = _why_out(spark) or ("" if shares.has_room(spark, kind) else f"{spark.name} has no room")
            yield Action(
                f"claim {spark.handle} {kind}", f"Claim {kind.title()}", "", blocked, f"{there} there", "offer"
            )
        other = shares.OTHER[kind]
        if there and sheets.granting(state, spark, shares.AS_OTHER[kind]):
            blocked = "" if shares.has_room(spark, other) else f"{spark.name} has no room"
            label = f"Claim {kind.title()} as {other.title()}"
            yield Action(f"claim {spark.handle} {kind} as={other}", label, "", blocked, f"{there} there", "offer")


def _other_actions(state: State, spark: Unit) -> Iterator[Action]:
    blocked = next(turn_objections(state, spark), "") or why_no_action(state, spark)
    for fallen in state.sparks:
        if fallen.status == "dormant":
            why = blocked or out_of_reach(state, spark, fallen, Band.CLOSE)
            yield Action(f"revive {fallen.handle}", f"Revive {fallen.name}", "action", why, role="offer")
    yield Action("action", "Something else", "action", blocked)


def _scene_actions(state: State, spark: Unit) -> Iterator[Action]:
    """A Spark's other actions in a scene. With no turns they cost nothing, and range does not count (R28)."""
    blocked = next(turn_objections(state, spark), "")
    for fallen in state.sparks:
        if fallen.status == "dormant":
            yield Action(
                f"revive {fallen.handle} by={spark.handle}", f"Revive {fallen.name}", "", blocked, role="offer"
            )
    yield Action(f"action by={spark.handle}", "Something else", blocked=blocked)


def move(state: State, unit: Unit) -> Action:
    cost = "" if unit.kind == "enemy" or state.phase == "scene" else "move"
    return Action(f"move {unit.handle}", "Move", cost, _why_out(unit) or _why_no_move(state, unit), role="move")


def _why_no_move(state: State, unit: Unit) -> str:
    if not sums.can_move(state, unit):
        return f"{unit.label} is {sums.why_idle(state, unit) or 'immobile'} and cannot move"
    if unit.kind == "thrall":
        return movement.why_no_thrall_moves(state, unit, 1)
    if unit.kind == "ally" and (moved := movement.why_no_ally_move(state, unit)):
        return moved
    if unit.kind == "enemy":
        return "" if state.phase in ("gm", "scene") else "it is not the GM turn"
    if in_force(state, unit, "locked"):
        return f"{unit.label} is Locked and cannot move"
    if unit.kind == "ally":
        return ""
    if state.active == unit.handle:
        return "" if sheets.moves_left(state, unit) else f"{unit.name} has no move left"
    return f"it is not {unit.name}'s turn" if state.fighting else ""


def _attacks(state: State, enemy: Unit) -> Iterator[Action]:
    if enemy.block.attacks:
        idle = _why_not_activate(state, enemy)
        for target in _targets(state, enemy):
            blocked = idle or activations.why_not_target(state, enemy, enemy.block.attacks, target)
            yield Action(
                f"attack {enemy.handle} {target.handle}", f"Attack {target.label}", _cost(state, enemy), blocked
            )


def _enemy_moves(state: State, enemy: Unit) -> Iterator[Action]:
    for move in enemy.block.moves:
        idle, command = _why_not_activate(state, enemy), f"act {enemy.handle} {slug(move.name)}"
        text = ", ".join(map(str, move.effects))
        harms = activations.aimed_harms(enemy, move)
        if harms is None:
            yield Action(command, move.name, _cost(state, enemy), idle, text)
            continue
        for target in _targets(state, enemy):
            blocked = idle or activations.why_not_target(state, enemy, harms, target)
            yield Action(
                f"{command} {target.handle}", f"{move.name} on {target.label}", _cost(state, enemy), blocked, text
            )


def _why_not_activate(state: State, enemy: Unit) -> str:
    if (reason := activations.why_not_act(state, enemy)) or enemy.kind == "ally" or state.phase == "scene":
        return reason
    if state.phase != "gm":
        return "" if state.tally("turn", "consequence") else "it is not the GM turn, and no consequence is owed"
    return (
        "the GM has had all of this round's activations" if state.tally("round", "activations") >= state.budget else ""
    )


def _targets(state: State, attacker: Unit) -> list[Unit]:
    return state.standing(*(HOSTILE_TARGETS if attacker.kind == "ally" else ENEMY_TARGETS))


def _cost(state: State, attacker: Unit) -> str:
    if state.phase == "scene":
        return ""
    if attacker.kind == "ally":
        return "action"
    return "activation" if state.phase == "gm" else "consequence"


def _why_out(unit: Unit) -> str:
    return "" if unit.standing else f"{unit.label} is {unit.status}"
