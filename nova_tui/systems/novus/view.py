"""The Novus sheet and board."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from nova_tui.core.text import plural
from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import DEAD, FLED, State, Unit
from nova_tui.systems.sheet_engine.view import READY_TO_ROLL, View

DISABLED, UNCONSCIOUS = "disabled", "unconscious"
STAT_BONUSES, SKILLS = "stat-bonuses", "skills"

LAYOUT = Layout(
    (
        Stat("health", "Hit Points", low=-9999, pool=True, meter=True),
        Stat("con", "Con"),
        Stat("def", "DEF", vital=True),
        Stat("ar", "AR", vital=True),
        Stat("ab", "AB", low=-99),
        Stat("damage", "Base Damage"),
        Stat("initiative", "Initiative", low=-99),
        Stat("ap", "AP", default=5, pool=True, meter=True, asked=False),
        Stat("spell-points", "Spell Points", pool=True, meter=True),
        Stat("fate", "Fate Points", asked=False),
    ),
    (
        ListStat(STAT_BONUSES, "Stat Bonuses", rank="bonus", low=-99, asked=False),
        ListStat(SKILLS, "Skills", rank="bonus", low=-99, asked=False),
    ),
    out=(UNCONSCIOUS, DEAD, FLED),
    helpless=(DISABLED,),
)


class NovusView(View):
    id = "novus"
    layout = LAYOUT
    ready = READY_TO_ROLL
    spending: ClassVar[Mapping[str, str]] = {"spell-points": "Spell Points spent", "fate": "Fate Points spent"}

    def subtitle(self, unit: Unit) -> str:
        return " · ".join(filter(None, (super().subtitle(unit), f"DEF {unit['def']}")))

    def reminders(self, state: State) -> Iterator[str]:
        roll = state.last_roll
        if roll and state.fresh_roll and roll.unit in state.units:
            for key, name in (("boons", "Boon Point"), ("snags", "Snag Point")):
                if points := roll.extras.get(key):
                    yield f"{state.units[roll.unit].label} spends {plural(points, name)} now"
        if state.active and state.units[state.active].status == DISABLED:
            yield f"{state.units[state.active].label} is disabled, and can only try to heal"
