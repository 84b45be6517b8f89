"""Rolling and claiming drops (R31)."""

from collections.abc import Iterator
from functools import partial

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Dice, Number, Pick
from nova_tui.core.text import plural
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.figures import shares, sheets
from nova_tui.systems.nova.figures.shares import AS_OTHER, KINDS, OTHER, lying
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm.harm import change_fuel, heal
from nova_tui.systems.nova.reducers.menus import Units, no_fault
from nova_tui.systems.nova.state import Drops, State, Unit


def roll(fight: Fight) -> None:
    state, drops = fight.state, fight.state.drops
    if not drops.owed:
        # A stray key should leave no step, but a script may roll every round.
        if fight.on_screen and not fight.run.context.again:
            raise Refusal("no drops are owed")
        fight.remind("No drops are owed")
        return
    fight.warn(why_not_roll(state))
    dice = fight.run.roll(Dice("dice", f"{plural(drops.owed, 'drop')} to roll", drops.owed))
    # The dice for hidden enemies come last.
    seen, unseen = dice[: drops.seen.owed], dice[drops.seen.owed :]
    (fuel, health), (unseen_fuel, unseen_health) = _yield_of(dice), _yield_of(unseen)
    rolled = Drops(
        fuel=drops.fuel + fuel,
        health=drops.health + health,
        unseen_fuel=drops.unseen_fuel + unseen_fuel,
        unseen_health=drops.unseen_health + unseen_health,
    )
    if unseen:
        why = f"{_roll_text(dice)} · the players are not shown the last {len(unseen)}, from hidden enemies"
        fight.emit(e.DropsChanged(rolled, why, _roll_text(seen) if seen else ""))
    else:
        fight.emit(e.DropsChanged(rolled, _roll_text(dice)))
    fight.count("round", "drops")


def _yield_of(dice: tuple[int, ...]) -> tuple[int, int]:
    """How many Fuel drops, and how many Health drops, these dice give."""
    return sum(3 <= die <= 5 for die in dice), dice.count(6)


def _roll_text(dice: tuple[int, ...]) -> str:
    fuel, health = _yield_of(dice)
    return f"Drops: {' '.join(map(str, dice))} · {fuel} Fuel, {health} Health"


def claim(fight: Fight) -> None:
    state = fight.state
    if not (state.drops.fuel or state.drops.health):
        refuse_unknown(fight, fight.args.words[:1])
        raise Refusal("there are no drops to claim")
    # On the menu, Sparks with no use for any drop come last. A Spark that is named gets the exact warning below.
    fault = no_fault if fight.args.words else partial(_why_no_use, state)
    proposal = shares.proposed(state) if fight.on_screen else ()
    neediest = proposal[0].spark if proposal else ""
    spark = Units(fight, ("spark",), fault).one("spark", "Who claims a drop?", len(state.awake) == 1, neediest)
    require_awake(spark)
    kind = pick_kind(fight, "kind", f"{spark.name} claims which?", fight.args.take(), _most_needed(spark))
    number = fight.run.number(Number("number", "How many?", 1, optional=True), fight.args.take())
    require_lying(state, kind, number)
    take(fight, spark, kind, number, _taken_as(fight, spark, kind))


def refuse_unknown(fight: Fight, names: list[str]) -> None:
    """Refuses unknown units. Call it before "there are no drops", so that planning a cue finds a misspelt name."""
    for name in names:
        fight.unit(name)


def take(fight: Fight, spark: Unit, kind: str, number: int, taken_as: str) -> None:
    why = f"{spark.name} claims {number} {kind.title()}"
    if taken_as != kind:
        mods = sheets.granting(fight.state, spark, AS_OTHER[kind])
        why += f", as {taken_as.title()} ({mods[0].name if mods else 'overruled'})"
    add(fight, why, **{kind: -number})
    _gain(fight, spark, taken_as, number)


def require_awake(spark: Unit) -> None:
    if not spark.standing:
        raise Refusal(f"{spark.name} is {spark.status} and cannot claim drops")


def require_lying(state: State, kind: str, number: int) -> None:
    if number > (there := lying(state, kind)):
        raise Refusal(f"there {'is' if there == 1 else 'are'} only {there} {kind.title()} to claim")


def pick_kind(fight: Fight, key: str, prompt: str, words: list[str] | None, likely: str = "") -> str:
    """Asks for a kind of drop, among the kinds that are unclaimed."""
    there = {kind: lying(fight.state, kind) for kind in KINDS}
    if words and words[0].lower() in KINDS and not there[words[0].lower()]:
        raise Refusal(f"there is no {words[0].title()} drop")
    if not any(there.values()):
        raise Refusal("there are no drops")
    choices = tuple(Choice(kind, kind.title(), f"{number} there") for kind, number in there.items() if number)
    return fight.run.choose(Pick(key, prompt, choices, likely=likely), words)


def add(fight: Fight, why: str, fuel: int = 0, health: int = 0) -> None:
    """Adds drops, or with negative amounts removes them. The drops that the players know of are removed first."""
    drops = fight.state.drops
    fuel, health = drops.fuel + fuel, drops.health + health
    unseen_fuel, unseen_health = min(drops.unseen_fuel, fuel), min(drops.unseen_health, health)
    left = evolve(drops, fuel=fuel, health=health, unseen_fuel=unseen_fuel, unseen_health=unseen_health)
    fight.emit(e.DropsChanged(left, why))


def why_not_roll(state: State) -> str:
    if state.phase == "sparks":
        return "drops are rolled in the GM turn"
    if state.phase == "gm" and state.tally("round", "drops"):
        return "this round's drops have been rolled, and later kills wait for the next roll"
    return ""


def leftovers(state: State) -> Iterator[str]:
    """Warnings of drops not rolled or claimed. A useless drop, or a kill after this round's roll, gets none (R12)."""
    drops = state.drops
    if drops.owed and not state.tally("round", "drops"):
        yield f"{plural(drops.owed, 'drop')} not rolled"
    if wanted := sum(lying(state, kind) for kind in KINDS if shares.usable(state, kind)):
        yield f"{plural(wanted, 'drop')} not claimed"


def warn_of_leftovers(fight: Fight) -> None:
    for leftover in leftovers(fight.state):
        fight.warn(leftover)


def vanish(fight: Fight) -> None:
    drops = fight.state.drops
    if drops.fuel or drops.health:
        told = None if drops.seen.fuel or drops.seen.health else ""
        fight.emit(e.DropsChanged(Drops(drops.owed, unseen=drops.unseen), "The unclaimed drops vanish", told))


def _why_no_use(state: State, spark: Unit) -> str:
    has_a_use = any(shares.best_use(state, spark, kind) for kind in KINDS if lying(state, kind))
    return "" if has_a_use else f"{spark.name} has no room"


def _most_needed(spark: Unit) -> str:
    """Health or Fuel, whichever is lower as a share of its maximum."""
    emptier = spark.fuel * spark.max_health < spark.health * spark.max_fuel
    return "health" if spark.injured and not emptier else "fuel"


def _taken_as(fight: Fight, spark: Unit, kind: str) -> str:
    """The kind that a claimed drop counts as. Some mods let a Spark take Fuel as Health, or the reverse."""
    other = OTHER[kind]
    mods = sheets.granting(fight.state, spark, AS_OTHER[kind])
    insisted = fight.args.options.peek("as") is not None or ("as", other) in fight.run.context.recorded
    if not (mods or insisted):
        return kind
    warning = "" if mods else f"{spark.name} has no mod that takes {kind.title()} as {other.title()}"
    choices = (Choice(other, f"As {other.title()}", warning=warning), Choice(kind, f"As {kind.title()}"))
    picked = fight.run.pick(Pick("as", "Take it as the other kind?", choices, optional=True))
    return next(iter(picked), kind)


def _gain(fight: Fight, spark: Unit, kind: str, number: int) -> None:
    health, room = shares.health_from(fight.state, spark, kind, number), shares.room(spark, kind)
    # A drop is wasted only if none of it fits, so a Health drop that gives 2 may top up 1.
    each = max(1, health.value // number) if kind == "health" else 1
    if (number - 1) * each >= room:
        fight.warn(f"{spark.name} has room for only {room} {kind.title()}")
    change_fuel(fight, spark, number if kind == "fuel" else 0)
    heal(fight, spark, health.floored())
