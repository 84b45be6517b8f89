"""The legal actions of a unit in the live-action game, where most may be taken out of turn."""

from collections.abc import Iterator

from nova_tui.core.actions import Action
from nova_tui.systems.quantum.reducers import challenges, contests
from nova_tui.systems.quantum.sheet import LAYOUT, MEGAS, spending_limit
from nova_tui.systems.sheet_engine.reducers.legal import end_turn, lacks, no_opponent, unable
from nova_tui.systems.sheet_engine.state import State, Unit


def actions(state: State, unit: Unit | None) -> Iterator[Action]:
    if unit is None:
        return
    handle, out = unit.handle, unable(LAYOUT, unit)
    alone = out or no_opponent(state, unit)
    yield Action(f"attack {handle}", "Attack", "a bid", alone or _cannot_bid(unit, "physical"), role="main")
    for category in MEGAS:
        blocked = alone or _cannot_bid(unit, category)
        yield Action(f"challenge {handle} category={category}", f"{category.title()} challenge", "a bid", blocked)
    yield Action(f"roll {handle}", "Static challenge", blocked=out)
    if state.fighting:
        steps = challenges.step_limit(unit) - unit.tally("round-steps")
        blocked = out or ("" if steps > 0 else f"{unit.label} has no steps left this round")
        yield Action(f"move {handle}", "Move", "steps", blocked, f"{max(steps, 0)} left", "move")
    if unit["quantum"]:
        yield from _quantum_actions(unit, out)
    no_willpower = out or lacks(LAYOUT, unit, "willpower")
    for category in MEGAS:
        done = f"{unit.label} has refreshed {category} traits tonight" if unit.tally(f"night-{category}") else ""
        yield Action(f"refresh {handle} {category}", f"Refresh {category} traits", "1 Willpower", no_willpower or done)
    yield Action(f"willpower {handle}", "Spend Willpower", "1 Willpower", no_willpower)
    if unit.condition("backlash"):
        yield Action(f"backlash {handle}", "Test for backlash")
    yield from end_turn(state, unit)


def _quantum_actions(unit: Unit, out: str) -> Iterator[Action]:
    at_limit = unit.tally("round-spent") >= spending_limit(unit)
    dry = out or lacks(LAYOUT, unit, "pool") or (f"{unit.label} can spend no more this round" if at_limit else "")
    juiced = f"{unit.label} has juiced this round" if unit.tally("round-juiced") else ""
    untested = any(map(unit.condition, ("concentrating", "maximized", "backlash")))
    no_maximizing = "the last backlash is untested" if untested else lacks(LAYOUT, unit, "temporary-quantum")
    yield Action(f"spend {unit.handle}", "Use a power", "quantum", dry)
    yield Action(f"juice {unit.handle}", "Juice", "quantum", dry or juiced)
    yield Action(f"maximize {unit.handle}", "Maximize a power", "quantum, 1 temporary Quantum", dry or no_maximizing)


def _cannot_bid(unit: Unit, category: str) -> str:
    return lacks(LAYOUT, unit, category, 1 + contests.wound_penalty(unit))
