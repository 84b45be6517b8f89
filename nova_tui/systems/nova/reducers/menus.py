"""Choosing units. A choice that breaks a rule stays on the menu with its warning, for the GM to overrule."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import listed
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import band, reach_text
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import Kind, State, Unit

#: Says which rule picking a unit would break; "" if none.
Fault = Callable[[Unit], str]

ANY_KIND: tuple[Kind, ...] = ("enemy", "spark", "thrall", "decoy", "hazard")
ALLIES: tuple[Kind, ...] = ("spark", "thrall")
_KIND_NAMES = {"enemy": "an enemy", "spark": "a Spark", "thrall": "a Thrall", "decoy": "a decoy", "hazard": "a hazard"}


def no_fault(unit: Unit) -> str:
    return ""


def in_play(unit: Unit) -> bool:
    return unit.standing and not unit.hidden


def on_field(unit: Unit) -> bool:
    """The GM's plain verbs also reach the hidden, the dormant and the Banished."""
    return unit.status not in ("dead", "fled")


def out_of_reach(state: State, source: Unit, target: Unit, furthest: Band, nearest: Band = Band.CLOSE) -> str:
    found = band(state, source, target)
    if nearest <= found <= furthest:
        return ""
    return f"out of range: {target.label} is {found} from {source.name}, not {reach_text(nearest, furthest)}"


@frozen
class Units:
    fight: Fight
    kinds: Sequence[Kind] = ("enemy",)
    fault: Fault = no_fault
    #: Who is on the menu. Anyone else of the right kind can be named, with a warning unless `lenient`.
    shows: Callable[[Unit], bool] = in_play
    lenient: bool = False
    #: Whose view the ranges in the menu are from.
    viewer: Unit | None = None
    detail: Callable[[Unit], str] | None = None

    def pick(self, question: Pick, words: Sequence[str] | None = None) -> list[Unit]:
        return [self.fight.state.units[handle] for handle in self.fight.run.pick(question, words, self)]

    def one(self, key: str, prompt: str, automatic: bool = False) -> Unit:
        """The command's next word, which cannot be declined."""
        words = self.fight.args.take()
        if not words and next(self.choices(), None) is None:
            raise Refusal(f"{prompt} There is no one to choose")
        handle = self.fight.run.choose(Pick(key, prompt, automatic=automatic), words, self)
        return self.fight.state.units[handle]

    def several(self, prompt: str) -> list[Unit]:
        """All of the command's remaining words, of which there must be at least one."""
        units = self.pick(Pick("unit", prompt, most=limits.UNITS, automatic=False), self.fight.args.take(None))
        if not units:
            raise Refusal(f"{prompt} There is no one to choose")
        return units

    def choices(self) -> Iterator[Choice]:
        state = self.fight.state
        units = [unit for unit in state.units.values() if unit.kind in self.kinds and self.shows(unit)]
        viewer = self.viewer or state.viewpoint()
        if len(self.kinds) > 1 or self.kinds[0] != "spark":
            units.sort(key=lambda unit: (self.kinds.index(unit.kind), band(state, viewer, unit) if viewer else 0))
        return (self._choice(unit, self._detail(unit, viewer)) for unit in units)

    def resolve(self, word: str) -> Choice:
        unit = self.fight.unit(word)
        if unit.kind not in self.kinds:
            wanted = listed(_KIND_NAMES[kind] for kind in self.kinds)
            raise Refusal(f"{unit.label} is {_KIND_NAMES[unit.kind]}, not {wanted}")
        return self._choice(unit, "")

    def _choice(self, unit: Unit, detail: str) -> Choice:
        absent = not self.lenient and not self.shows(unit)
        standing = "hidden" if unit.hidden and unit.standing else "in play" if unit.standing else unit.status
        warning = f"{unit.label} is {standing}" if absent else self.fault(unit)
        return Choice(unit.handle, unit.label, detail, unit.handle, warning)

    def _detail(self, unit: Unit, viewer: Unit | None) -> str:
        parts = [f"{unit.health}/{unit.max_health}" if unit.max_health else ""]
        if unit.kind == "spark":
            parts.append(f"Fuel {unit.fuel}/{unit.max_fuel}")
        if viewer and viewer.handle != unit.handle:
            parts.append(str(band(self.fight.state, viewer, unit)))
        parts += (
            "" if unit.standing else unit.status,
            "hidden" * unit.hidden,
            self.detail(unit) if self.detail else "",
        )
        return " · ".join(filter(None, parts))
