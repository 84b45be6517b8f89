"""Damage, and the ways of healing it."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Number
from nova_tui.systems.quantum.apply import NightBegan
from nova_tui.systems.quantum.reducers.fight import Quantum
from nova_tui.systems.quantum.sheet import ALL_MEGAS, BRUISED, DYING, MEGAS, WOUNDED, has_knack
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.plain import harmed_by, opponents_first, units_and_amount
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import Unit
from nova_tui.systems.sheet_engine.wording import sum_text

verb = Verbs()

DAMAGE_FLAGS = {"lethal": "Lethal damage", "aggravated": "Aggravated damage"}
_AGGRAVATED_COST = 3


def damage_kind(flags: set[str]) -> str:
    return next((kind for kind in ("aggravated", "lethal") if kind in flags), "bashing")


def soaked(fight: Quantum, handle: str, kind: str, base: int, soak: int, juiced: int = 0) -> tuple[int, str]:
    """The damage that gets through the soak, and the sum in words."""
    unit = fight[handle]
    tough = has_knack(unit, "mega-stamina", "hardbody") or "invulnerability" in unit.items("powers")
    if soak and kind == "aggravated" and not tough:
        fight.warn(f"{unit.label} needs Hardbody or Invulnerability to soak aggravated damage")
    why = sum_text(base, [(juiced, "juiced"), (-soak, "soaked")]) if juiced or soak else ""
    return max(base + juiced - soak, 0), why


@verb("harm UNIT… N [by=UNIT] [soak=N] [lethal|aggravated]", "Moves down N health levels; bashing unless flagged.")
def harm(fight: Quantum) -> None:
    adjust, flags = fight.ask.adjusting("Some is soaked", **DAMAGE_FLAGS)
    handles, base = units_and_amount(fight, "Who takes damage?", "How many health levels?", opponents_first(fight))
    by, kind = harmed_by(fight), damage_kind(flags)
    soak = fight.ask.number(Number("soak", "How much is soaked?", default=0, for_gm=True), adjust)
    for handle in handles:
        amount, why = soaked(fight, handle, kind, base, soak)
        fight.wound(handle, amount, kind, by, why)


@verb("ignore UNIT", "Blows a mental trait to ignore wound penalties for the round.")
def ignore(fight: Quantum) -> None:
    def objection(unit: Unit) -> str:
        hurt = unit.status in (BRUISED, WOUNDED) and not unit.condition("ignoring-wounds")
        return "" if hurt else f"{unit.label} has no wound penalty to ignore"

    handle = fight.ask.unit("unit", "Who ignores their wounds?", UnitFilter(objection=objection))
    fight.spend(handle, "mental", 1, "ignoring wounds")
    fight.tag(handle, "ignoring-wounds", "round")


@verb("treat UNIT", "A medical facility stops a dying unit's loss of traits.")
def treat(fight: Quantum) -> None:
    unit = fight[fight.ask.unit("unit", "Who is treated?", UnitFilter(among=lambda unit: unit.status == DYING))]
    if unit.status != DYING:
        raise Refusal(f"{unit.label} is not dying")
    fight.tag(unit.handle, "treated", "removed")


@verb("regenerate UNIT N", "Heals N levels with the Regeneration knack: 1 quantum each, or 3 if aggravated.")
def regenerate(fight: Quantum) -> None:
    def objection(unit: Unit) -> str:
        return "" if has_knack(unit, "mega-stamina", "regeneration") else f"{unit.label} has no use of Regeneration"

    handle = fight.ask.unit("unit", "Who regenerates?", UnitFilter(objection=objection))
    healed = fight.mend(handle, fight.ask.count(Number("levels", "How many health levels?", 1)), "Regeneration")
    fight.draw(handle, healed["bashing"] + healed["lethal"] + _AGGRAVATED_COST * healed["aggravated"], "Regeneration")


@verb("night [weeks=2]", "Begins a new game night after downtime: wounds heal, and traits and the pool come back.")
def night(fight: Quantum) -> None:
    weeks = fight.ask.number(Number("weeks", "How many weeks of downtime?", default=2), fight.ask.bare)
    if fight.state.fighting:
        fight.warn("a fight is under way")
        fight.finish()
    fight.emit(NightBegan())
    for handle, unit in fight.state.units.items():
        if not unit.gone:
            _recuperate(fight, handle, weeks)


def _recuperate(fight: Quantum, handle: str, weeks: int) -> None:
    for key in (*MEGAS, *ALL_MEGAS, "willpower", "temporary-quantum", "pool"):
        fight.refill(handle, key, "new night")
    fight.clear_tallies(handle, "night-")
    unit = fight[handle]
    for kind, levels in (("bashing", unit.most("health")), ("lethal", weeks * (1 + unit["mega-stamina"]))):
        if levels and fight.damage(unit)[kind]:
            fight.mend(handle, levels, f"{kind}, in downtime", kind)
