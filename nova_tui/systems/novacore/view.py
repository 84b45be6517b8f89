"""The NOVACore sheet and board."""

from collections.abc import Iterator

from nova_tui.systems.sheet_engine.layout import Layout, ListStat, Stat
from nova_tui.systems.sheet_engine.state import State, Unit
from nova_tui.systems.sheet_engine.view import READY_TO_ROLL, View

ATTRIBUTES = {"str": "Strength", "agl": "Agility", "int": "Intellect", "hlth": "Health", "per": "Personality"}

LAYOUT = Layout(
    (
        *(Stat(key, key.upper()) for key in ATTRIBUTES),
        Stat("health", "Health", pool=True, meter=True),
        Stat("grm", "GRM", low=-99),
        Stat("damage", "Damage"),
        Stat("initiative", "Initiative gear", low=-99, asked=False),
    ),
    (ListStat("skills", "Skills", "rank"), ListStat("difficult", "Difficult skills", "rank", high=5)),
)


def attribute_modifier(score: int) -> int:
    return -(-score // 3)


def skill_modifiers(unit: Unit) -> dict[str, int]:
    return {**unit.items("skills"), **{name: 2 * rank - 1 for name, rank in unit.items("difficult").items()}}


class NovacoreView(View):
    id = "novacore"
    layout = LAYOUT
    ready = READY_TO_ROLL

    def workings(self, unit: Unit) -> Iterator[str]:
        yield "AtMods: " + " ".join(f"{key.upper()} +{attribute_modifier(unit[key])}" for key in ATTRIBUTES)

    def reminders(self, state: State) -> Iterator[str]:
        outcome = state.last_roll.outcome if state.last_roll and state.fresh_roll else ""
        if outcome in _LEFT_TO_THE_GM:
            yield _LEFT_TO_THE_GM[outcome]


_LEFT_TO_THE_GM = {
    "partial": "Partial success: name the complication",
    "critical-success": "Natural 18: give extra damage or another benefit",
    "critical-failure": "Natural 3: a fumble or a disaster follows",
}
