"""Moves: one band toward or away from something (R5, R6)."""

from functools import partial

from nova_tui.core.questions import NONE, Choice, Pick, Subject, Text
from nova_tui.core.text import plural, slug
from nova_tui.systems.nova.blocks import BANDS, Band
from nova_tui.systems.nova.conditions import in_force
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.objectives.goals import destination
from nova_tui.systems.nova.ranges import band_between, is_named, steps_apart
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units, is_called, on_field
from nova_tui.systems.nova.reducers.movement.place_menus import Location, Places
from nova_tui.systems.nova.reducers.movement.places import forget_empty, new_spot, relocate, rename_spot
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.views.range_changes import range_changes

_WAYS = ("toward", "to", "away")


def move(fight: Fight) -> None:
    move_unit(fight, _mover(fight))


def move_unit(fight: Fight, mover: Unit) -> None:
    before = fight.state
    way = _way(fight, mover)
    goal = _goal(fight, mover, way)
    if way != "away" and goal == mover.spot:
        return
    _spend_moves(fight, mover, int(band_between(fight.state, mover.spot, goal)) if way == "to" else 1)
    relocate(fight, {mover.handle: goal if way == "to" else step(fight, mover, goal, away=way == "away")})
    if goal not in before.spots:
        forget_empty(fight, [goal])
    _remark_ranges(fight, before, mover)
    if mover.kind == "spark":
        fight.fire(Hook.MOVED, mover.spot, spark=mover.handle)
    # A new spot would have used up `spot=`. If it is still there, it names the spot that the mover joined.
    name = fight.args.options.peek("spot")
    if name and is_named(name):
        fight.args.option("spot")
        rename_spot(fight, fight.now(mover).spot, name)


def place(fight: Fight) -> None:
    location = Location(fight, "behind" in fight.args.flags(behind="behind"))
    units = Units(fight, ANY_KIND, shows=on_field, lenient=True).several("Place whom?")
    before, spot = fight.state, location.spot("Where")
    relocate(fight, {unit.handle: spot for unit in units}, "is placed")
    if len({unit.spot for unit in units}) == 1:
        _remark_ranges(fight, before, units[0])


def _remark_ranges(fight: Fight, before: State, mover: Unit) -> None:
    if fight.on_screen:
        fight.run.remarks += range_changes(before, fight.state, mover.handle)


def step(fight: Fight, mover: Unit, goal: str, away: bool = False) -> str:
    """The spot that is one band nearer to the goal, or one further from it."""
    state = fight.state
    here, there = state.spots[mover.spot], state.spots[goal]
    side = 1 if here > there else -1
    if away:
        return _spot_on_step(fight, mover, there + side * (steps_apart(state, mover.spot, goal) + 1))
    return goal if band_between(state, mover.spot, goal) <= Band.NEAR else _spot_on_step(fight, mover, here - side)


def _spot_on_step(fight: Fight, mover: Unit, number: int) -> str:
    """An occupied spot that holds only the mover's own side, or else a new one."""
    friendly: dict[str, bool] = {}
    for unit in fight.state.units.values():
        present = unit.status in ("active", "dormant") and not unit.hidden and unit.kind not in ("hazard", "object")
        if present and fight.state.spots[unit.spot] == number:
            same_side = (unit.kind == "enemy") == (mover.kind == "enemy")
            friendly[unit.spot] = same_side and friendly.get(unit.spot, True)
    return next((spot for spot in friendly if friendly[spot]), None) or new_spot(fight, number)


def _goal(fight: Fight, mover: Unit, way: str) -> str:
    """The spot to move toward or away from. Naming a band makes a new spot."""
    state, args = fight.state, fight.args
    whole_name = slug(" ".join(args.words))
    words = [" ".join(args.take(None))] if whole_name in state.spots else args.take()
    if way == "away":
        places = Places(fight, mover.spot)
    else:
        bands = not (words and is_called(state, words[0]))
        too_far = partial(_why_too_many_moves, state, mover) if way == "to" else lambda moves: ""
        places = Places(fight, mover.spot, nearest=Band.NEAR, bands=bands, too_far=too_far)
    prompt = f"{mover.known_label} moves {'away from' if way == 'away' else way} where?"
    likely = _likely_goal(state, mover, way) if fight.on_screen else ""
    question = Pick("place", prompt, automatic=False, likely=likely, subject=Subject(mover.handle))
    value = fight.run.choose(question, words, places)
    if fight.asks("name") or value in BANDS:
        _ask_for_name(fight)
    return places.spot_of(value)


def _likely_goal(state: State, mover: Unit, way: str) -> str:
    """The spot where the mission wants the mover, or else the spot of its nearest foe; or ""."""
    if way != "away" and (wanted := destination(state, mover)):
        return wanted
    spots = [foe.spot for foe in state.standing(*sums.foes(mover)) if way == "away" or foe.spot != mover.spot]
    return min(spots, key=lambda spot: band_between(state, mover.spot, spot), default="")


def _ask_for_name(fight: Fight) -> None:
    """Asks for a place's name. The answer stays among the options as `spot=`, for the code that makes the spot."""
    name = fight.args.options.peek("spot")
    if name is None and fight.on_screen and not fight.run.context.again:
        fight.run.text(Text("spot", "What is the place called?", optional=True, incidental=True))
    elif name is not None and slug(name) in (NONE, ""):
        fight.args.options.take("spot")


def _mover(fight: Fight) -> Unit:
    """The unit that moves. With none named it is the active Spark, unless the GM switches on `ask=mover`."""
    state, words = fight.state, fight.args.words
    is_another = fight.asks("mover") or fight.args.options.peek("unit") is not None
    if state.active and (words[0].lower() in _WAYS if words else not is_another):
        words.insert(0, state.active)
    menu = Units(fight, ("spark", "thrall", "ally", "enemy", "object"), _why_not_mover, lambda unit: unit.standing)
    return menu.one("unit", "Who moves?", likely=_likely_mover(state))


def _likely_mover(state: State) -> str:
    """The likely mover's handle: in the GM turn an enemy with somewhere to go, in a Spark's turn its Thrall."""
    if state.phase == "gm":
        movers = [enemy for enemy in state.enemies if destination(state, enemy)] or state.enemies
    else:
        movers = [thrall for thrall in state.standing("thrall") if thrall.owner == state.active]
    return movers[0].handle if movers else ""


def _why_not_mover(unit: Unit) -> str:
    return f"{unit.label} is an object; place it, or give it an escort" if unit.kind == "object" else ""


def _way(fight: Fight, mover: Unit) -> str:
    """Reads or asks for `toward`, `to` or `away`. People also type `towards` and `away from`."""
    args = fight.args
    if args.words and args.words[0].lower() == "towards":
        args.words[0] = "toward"
    way = args.keyword(*_WAYS)
    if way == "away" and args.words[1:] and args.words[0].lower() == "from":
        args.take()
    # With ask=place, as from the hotkey, the place is the only question and way= is a switch.
    if fight.asks("place") and not way and args.options.peek("way") is None:
        args.say(way := "toward")
    return way or _ask_way(fight, mover)


def _ask_way(fight: Fight, mover: Unit) -> str:
    ways = (
        Choice("toward", "Toward", "one band nearer; joins a Near place"),
        Choice("away", "Away", "one band further"),
        Choice("to", "All the way", "a move per band"),
    )
    # A single word is the place. With two or more, the first is a misspelt way, which this refuses.
    words = fight.args.take() if fight.args.words[1:] else []
    return fight.run.choose(
        Pick("way", f"How does {mover.known_label} move?", ways, subject=Subject(mover.handle)), words
    )


def _spend_moves(fight: Fight, mover: Unit, moves: int) -> None:
    state = fight.state
    if mover.kind == "object":
        return
    if not sums.can_move(state, mover):
        fight.warn(f"{mover.label} is {sums.why_idle(state, mover) or 'immobile'} and cannot move")
    if mover.kind == "enemy":
        return
    fight.warn(_why_too_many_moves(state, mover, moves))
    if mover.kind == "ally":
        spend_ally_move(fight, mover, moves)
    elif mover.kind == "thrall":
        fight.count("turn", "thrall-moves", by=moves)
    elif state.active == mover.handle:
        fight.count("turn", "moves", by=moves)
    elif state.fighting:
        fight.warn(f"it is not {mover.name}'s turn")
    if in_force(state, mover, "locked"):
        fight.warn(f"{mover.label} is Locked and cannot move")


def _why_too_many_moves(state: State, mover: Unit, moves: int) -> str:
    if mover.kind == "ally" and state.fighting:
        too_far = f"too far: that takes {moves} moves, and {mover.label} has 1 a round" if moves > 1 else ""
        return why_no_ally_move(state, mover) or too_far
    if mover.kind == "thrall":
        return why_no_thrall_moves(state, mover, moves)
    if state.active == mover.handle and moves > (left := sheets.moves_left(state, mover)):
        return f"{'too far: ' if left else ''}that takes {plural(moves, 'move')}, and {mover.name} has {left} left"
    return ""


def why_no_thrall_moves(state: State, thrall: Unit, moves: int) -> str:
    in_owners_turn = bool(state.active) and state.active == thrall.owner
    allowed = sheets.bonus(state, state.units[thrall.owner], "thrall-moves") if in_owners_turn else 0
    if state.tally("turn", "thrall-moves") + moves <= allowed:
        return ""
    return "no Thrall has a move left this turn" if allowed else "Thralls do not move"


def why_no_ally_move(state: State, ally: Unit) -> str:
    return f"{ally.label} has moved this round" if state.tally("round", "moves", ally.handle) else ""


def spend_ally_move(fight: Fight, ally: Unit, moves: int = 1) -> None:
    """Counts an ally's move against its one a round. A step into range for an attack counts too."""
    if fight.state.fighting:
        fight.warn(_why_too_many_moves(fight.state, ally, moves))
        fight.count("round", "moves", ally.handle, by=moves)
