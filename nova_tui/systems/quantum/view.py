"""The live-action board."""

from collections.abc import Iterator, Mapping
from typing import ClassVar

from nova_tui.core.allow_list import AllowList
from nova_tui.core.display import LogLine
from nova_tui.core.events import Event, Json
from nova_tui.systems.quantum.apply import CategoryChosen, NightBegan, QuantumState
from nova_tui.systems.quantum.sheet import (
    DYING,
    LAYOUT,
    LEVELS,
    MEGAS,
    aberration,
    influence_cap,
    megas,
    spending_limit,
)
from nova_tui.systems.sheet_engine.state import OVER, Unit
from nova_tui.systems.sheet_engine.view import View


class QuantumView(View):
    id = "quantum"
    layout = LAYOUT
    spending: ClassVar[Mapping[str, str]] = {"pool": "Quantum spent", "willpower": "Willpower spent"}
    allowed = View.allowed.plus(
        AllowList(
            fields={QuantumState: "category"},
            events={CategoryChosen: "category", NightBegan: ""},
            json="category",
            friend_json="aberration influence_cap",
        )
    )

    def subtitle(self, unit: Unit) -> str:
        traits = (f"{key[0].upper()}{unit[key]}" + (f"+{n}" if (n := megas(unit, key)) else "") for key in MEGAS)
        return " ".join(traits) + (f" · Taint {unit['taint']}" if unit["taint"] else "")

    def workings(self, unit: Unit) -> Iterator[str]:
        if unit["quantum"]:
            yield f"Spent this round {unit.tally('round-spent')}/{spending_limit(unit)}"
            yield f"Juiced tonight {unit.tally('night-juiced')}/3"
        yield f"Influence cap {influence_cap(unit)}"
        if level := aberration(unit["permanent-taint"]):
            yield f"Aberrations: {level} level"

    def health_in_words(self, unit: Unit) -> str:
        return unit.status

    def injury(self, unit: Unit) -> int:
        return min(LEVELS[::-1].index(unit.status), 2) if unit.status in LEVELS else 0

    def notices(self, state: QuantumState) -> Iterator[str]:
        if state.phase != OVER:
            yield f"{state.category.title()} initiative"

    def reminders(self, state: QuantumState) -> Iterator[str]:
        for unit in state.units.values():
            if unit.status == DYING and not unit.condition("treated"):
                yield f"{unit.label} loses a physical trait each round until treated"
            if unit.condition("backlash") and not unit.gone:
                yield f"{unit.label} must test for Taint backlash"

    def unit_json(self, unit: Unit) -> Json:
        figures = {"aberration": aberration(unit["permanent-taint"]), "influence_cap": influence_cap(unit)}
        return super().unit_json(unit) | figures

    def own_json(self, state: QuantumState, players: bool) -> Json:
        return {"category": state.category}

    def own_line(self, state: QuantumState, event: Event, players: bool) -> LogLine | None:
        if isinstance(event, CategoryChosen):
            return LogLine(f"Initiative goes by {event.category} traits")
        return LogLine("A new game night begins", "round") if isinstance(event, NightBegan) else None
