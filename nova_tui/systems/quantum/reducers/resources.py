"""Spending and regaining quantum and Willpower, maximizing, and Taint."""

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Number, Pick
from nova_tui.core.text import listed, titled
from nova_tui.systems.quantum.reducers import contests
from nova_tui.systems.quantum.reducers.challenges import category, static, take_action
from nova_tui.systems.quantum.reducers.fight import Quantum
from nova_tui.systems.quantum.sheet import MEGAS, spending_limit
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter, choices
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import Unit

verb = Verbs()

#: What each way of maximizing a power costs.
BOOSTS = {"level": 2, "extra": 3, "range": 1, "damage": 2, "duration": 1, "target": 1}
_JUICINGS = {"traits": "+2 traits a point", "damage": "+1 damage a point", "effect": "a greater effect"}
_REFRESHES = {"normal": "1 Willpower", "mega": "1 Willpower", "both": "1 Willpower and 1 quantum"}
_WILLPOWER_USES = {
    "ability": "to fake an ability",
    "compulsion": "to resist a compulsion",
    "power": "to resist a mental power",
}
_FREE_JUICINGS, _BACKLASH_DIFFICULTY = 3, 3


def _nova(fight: Quantum, prompt: str) -> Unit:
    novas = UnitFilter(among=lambda unit: unit["quantum"] and not unit.gone, objection=fight.unable)
    return fight[fight.ask.unit("unit", prompt, novas)]


def _points(fight: Quantum, unit: Unit) -> int:
    left = max(min(spending_limit(unit) - unit.tally("round-spent"), unit["pool"]), 0)
    return fight.ask.count(Number("amount", f"How much quantum? {unit.label} can spend {left} now", 1))


@verb("spend UNIT N", "Spends quantum on a power, a knack or style.")
def spend(fight: Quantum) -> None:
    unit = _nova(fight, "Who spends quantum?")
    fight.draw(unit.handle, _points(fight, unit), "spent")


@verb("juice UNIT N [traits|damage|effect]", "Juices the unit's next challenge or hit, once a round.")
def juice(fight: Quantum) -> None:
    bare, unit = fight.ask.bare, _nova(fight, "Who juices?")
    handle, amount = unit.handle, _points(fight, unit)
    effect = (
        fight.ask.word("effect", "What does the juicing buy?", _JUICINGS)
        if bare or _more(fight, "effect")
        else "traits"
    )
    if unit.tally("round-juiced"):
        fight.warn(f"{unit.label} has juiced this round")
    fight.draw(handle, amount, "juicing")
    if effect != "effect":
        fight.tag(handle, f"juiced-{effect}", "round", amount * (2 if effect == "traits" else 1))
    fight.tally(handle, "round-juiced", 1 if fight.state.fighting else 0)
    fight.tally(handle, "night-juiced", unit.tally("night-juiced") + 1)
    if unit.tally("night-juiced") >= _FREE_JUICINGS:
        fight.taint(handle, 1, "juicing more than 3 times a night")


def _more(fight: Quantum, key: str) -> bool:
    """Whether the command gives a last word that it could have left out."""
    return bool(fight.args.words) or fight.args.options.peek(key) is not None


@verb("recover UNIT N [forced throw=…]", "Regains N quantum. Forcing it is a test for double, and always taints.")
def recover(fight: Quantum) -> None:
    forced = "forced" in fight.args.flags(forced="Force it: a test for double, and 1 Taint")
    unit = _nova(fight, "Who recovers quantum?")
    amount = fight.ask.count(Number("amount", "How much, at the normal rate?", 1))
    doubled = forced and static(fight, unit.handle, "physical", max(10 - unit["node"], 0))
    fight.gain(unit.handle, "pool", amount * 2 if doubled else amount, "recovery")
    if forced:
        fight.taint(unit.handle, 1, "forced recovery")


@verb("maximize UNIT N [boosts=A,B…]", "Spends a temporary Quantum and N quantum, and concentrates for a round.")
def maximize(fight: Quantum) -> None:
    unit = _nova(fight, "Who maximizes a power?")
    handle, amount = unit.handle, _points(fight, unit)
    if any(map(unit.condition, ("concentrating", "maximized", "backlash"))):
        fight.warn(f"{unit.label} has not yet tested the backlash of the last maximizing")
    boosts = _boosts(fight, unit["quantum"] + amount)
    fight.emit(e.Acted(handle, "maximizes a power" + (f": {listed(boosts, 'and')}" if boosts else "")))
    fight.spend(handle, "temporary-quantum", 1, "maximizing")
    fight.draw(handle, amount, "maximizing")
    take_action(fight, handle)
    if fight.state.fighting:
        fight.tag(handle, "concentrating", "next-turn", amount)
    else:
        fight.maximize(handle, amount)


def _boosts(fight: Quantum, dots: int) -> tuple[str, ...]:
    listing = tuple(Choice(name, titled(name), f"costs {cost}") for name, cost in BOOSTS.items())
    most = min(dots, limits.LIST_LENGTH)
    boosts = fight.run.pick(Pick("boosts", f"What do the {dots} dots buy?", listing, most, optional=True, repeats=True))
    if (cost := sum(BOOSTS[name] for name in boosts)) > dots:
        fight.warn(f"those boosts cost {cost} dots, and there are {dots}")
    return boosts


@verb("backlash UNIT throw=win|lose|tie|random", "The simple test after a maximized power fades. Failing it taints.")
def backlash(fight: Quantum) -> None:
    due = UnitFilter(among=lambda unit: unit.condition("backlash") or unit.condition("maximized"))
    unit = fight[fight.ask.unit("unit", "Who tests for backlash?", due)]
    held = unit.condition("backlash") or unit.condition("maximized")
    if not held:
        raise Refusal(f"{unit.label} has maximized no power")
    terms = (unit["quantum"], "Quantum"), (unit["node"], "Node"), *contests.penalties(unit)
    mine = contests.Contestant(unit.handle, terms, contests.loses_ties(unit))
    theirs = contests.difficulty((_BACKLASH_DIFFICULTY + held.amount, "difficulty"))
    if not contests.settle(fight, mine, theirs, "Backlash", retests=False):
        fight.taint(unit.handle, 1, "backlash")
    fight.untag(unit.handle, held.name)


@verb("refresh UNIT physical|mental|social [normal|mega|both]", "Spends Willpower to refresh traits, once a night.")
def refresh(fight: Quantum) -> None:
    bare, handle = fight.ask.bare, fight.anyone("Who refreshes?")
    traits = category(fight, handle)
    which = fight.ask.word("traits", "Which of them?", _REFRESHES) if bare or _more(fight, "traits") else "normal"
    if fight[handle].tally(f"night-{traits}"):
        fight.warn(f"{fight[handle].label} has refreshed {traits} traits tonight")
    fight.tally(handle, f"night-{traits}", 1)
    fight.spend(handle, "willpower", 1, "refreshing")
    if which == "both":
        fight.draw(handle, 1, "refreshing")
    for key in ((traits,) if which != "mega" else ()) + (MEGAS[traits] if which != "normal" else ()):
        fight.refill(handle, key, "refreshed")


@verb("willpower UNIT ability|compulsion|power", "Spends 1 Willpower to fake an ability, or to resist.")
def willpower(fight: Quantum) -> None:
    handle = fight.anyone("Who spends Willpower?")
    use = fight.run.choose(Pick("use", "For what?", choices(_WILLPOWER_USES)), fight.args.take())
    fight.spend(handle, "willpower", 1, _WILLPOWER_USES[use])


@verb("taint UNIT N [permanent]", "Gives Taint for any other cause, such as a tainted power.")
def taint(fight: Quantum) -> None:
    give = fight.taint_for_good if fight.args.flags(permanent="Permanent Taint") else fight.taint
    give(fight.ask.unit("unit", "Who gains Taint?"), fight.ask.count(Number("amount", "How much?", 1)), "given")


@verb("buy-off UNIT N", "Removes temporary Taint, for an Experience point each.")
def buy_off(fight: Quantum) -> None:
    handle = fight.ask.unit("unit", "Who buys off Taint?", UnitFilter(among=lambda unit: unit["taint"]))
    fight.spend(handle, "taint", fight.ask.count(Number("amount", "How much?", 1)), "1 Experience point each")
