"""A nova's sheet, and the figures that follow from it."""

from nova_tui.core.text import titled
from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import DEAD, FLED, Unit

#: The Mega traits of each category.
MEGAS = {
    "physical": ("mega-strength", "mega-dexterity", "mega-stamina"),
    "mental": ("mega-perception", "mega-intelligence", "mega-wits"),
    "social": ("mega-appearance", "mega-manipulation", "mega-charisma"),
}
ALL_MEGAS = tuple(key for keys in MEGAS.values() for key in keys)

HEALTHY, BRUISED, WOUNDED, INCAPACITATED, DYING = "healthy", "bruised", "wounded", "incapacitated", "dying"
#: The status at each number of health levels left. Bonus levels lie above the last.
LEVELS = (DEAD, DYING, INCAPACITATED, WOUNDED, BRUISED, HEALTHY)
#: What a Mega trait is worth in a bid, a static challenge or the influence cap.
MEGA_WORTH = 3


def knacks_key(mega: str) -> str:
    return f"{mega.removeprefix('mega-')}-knacks"


LAYOUT = Layout(
    (
        Stat("quantum", "Quantum"),
        Stat("node", "Node"),
        Stat("willpower", "Willpower", pool=True),
        *(Stat(key, key.title(), pool=True) for key in MEGAS),
        *(Stat(key, titled(key), pool=True, asked=key in MEGAS["physical"]) for key in ALL_MEGAS),
        Stat("health", "Health", pool=True, meter=True, asked=False),
        Stat("pool", "Quantum Pool", pool=True, meter=True, asked=False, vital=True),
        Stat("temporary-quantum", "Temporary Quantum", pool=True, asked=False),
        Stat("bonus-levels", "Bonus health levels", asked=False),
        Stat("lethal", "Lethal damage", asked=False),
        Stat("aggravated", "Aggravated damage", asked=False),
        Stat("taint", "Temporary Taint", asked=False),
        Stat("permanent-taint", "Permanent Taint", asked=False),
    ),
    (
        ListStat("powers", "Powers", "level", asked=False),
        *(ListStat(knacks_key(key), titled(knacks_key(key)), asked=False, rare=True) for key in ALL_MEGAS),
    ),
    fresh=HEALTHY,
    out=(INCAPACITATED, DYING, DEAD, FLED),
)


def megas(unit: Unit, category: str) -> int:
    return sum(unit[key] for key in MEGAS[category])


def has_knack(unit: Unit, mega: str, knack: str) -> bool:
    """Whether a unit can use a knack. Losing the last Mega trait of a kind shuts off its knacks."""
    return knack in unit.items(knacks_key(mega)) and unit[mega] > 0


def spending_limit(unit: Unit) -> int:
    return 1 + unit["node"]


def influence_cap(unit: Unit) -> int:
    mega = sum(unit.most(key) for key in MEGAS["mental"] + MEGAS["social"])
    return max(sum(map(unit.most, MEGAS)) + MEGA_WORTH * mega - 2 * unit["permanent-taint"], 0)


def aberration(permanent_taint: int) -> str | None:
    return (
        "high" if permanent_taint >= 9 else "mid" if permanent_taint >= 6 else "low" if permanent_taint >= 2 else None
    )
