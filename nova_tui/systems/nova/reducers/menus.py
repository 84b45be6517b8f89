"""Choosing units. A choice that breaks a rule stays on the menu with its warning, for the GM to overrule."""

from collections.abc import Callable, Iterator, Sequence

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.answers import split
from nova_tui.core.errors import Refusal
from nova_tui.core.handles import called
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.text import listed
from nova_tui.systems.nova.blocks import Band
from nova_tui.systems.nova.ranges import band, reach_text
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.state import FRIENDS, Kind, State, Unit

#: Says which rule picking a unit would break; "" if none.
Fault = Callable[[Unit], str]

ANY_KIND: tuple[Kind, ...] = ("enemy", *FRIENDS, "object", "decoy", "hazard")
#: The kinds of unit that can have Health.
HARMABLE: tuple[Kind, ...] = ("enemy", *FRIENDS, "object")
#: The kinds of unit that a Power for enemies may be aimed at.
HOSTILE_TARGETS: tuple[Kind, ...] = ("enemy", "object")
KIND_NAMES: dict[Kind, str] = {
    "enemy": "an enemy",
    "spark": "a Spark",
    "thrall": "a Thrall",
    "ally": "an ally",
    "object": "an object",
    "decoy": "a decoy",
    "hazard": "a hazard",
}


def no_fault(unit: Unit) -> str:
    return ""


def in_play(unit: Unit) -> bool:
    return unit.standing and not unit.hidden


def on_field(unit: Unit) -> bool:
    """Whether a unit is neither dead nor fled. The GM's plain verbs reach the hidden, dormant and Banished too."""
    return unit.status not in ("dead", "fled")


def is_called(state: State, word: str) -> bool:
    """Whether some unit has this handle, name or key."""
    return bool(called(word, {handle: unit.name for handle, unit in state.units.items()}, state.keys))


def out_of_reach(state: State, source: Unit, target: Unit, furthest: Band, nearest: Band = Band.CLOSE) -> str:
    found = band(state, source, target)
    if nearest <= found <= furthest:
        return ""
    return f"out of range: {target.label} is {found} from {source.label}, not {reach_text(nearest, furthest)}"


@frozen
class Units:
    fight: Fight
    kinds: Sequence[Kind] = ("enemy",)
    fault: Fault = no_fault
    #: Whether a unit is on the menu. Any other of the right kind can be named, with a warning unless `lenient`.
    shows: Callable[[Unit], bool] = in_play
    lenient: bool = False
    #: The unit that the menu's ranges are measured from.
    viewer: Unit | None = None
    detail: Callable[[Unit], str] | None = None
    #: Whether the list should never open on a unit.
    unlikely: Callable[[Unit], bool] = lambda unit: False
    #: Says why picking a unit would do nothing. It is asked only for a list on screen.
    futile: Fault = no_fault

    def pick(self, question: Pick, words: Sequence[str] | None = None) -> list[Unit]:
        names = words and [name for word in words for name in self._names(word)]
        return [self.fight.state.units[handle] for handle in self.fight.run.pick(question, names, self)]

    def one(self, key: str, prompt: str, automatic: bool = False, likely: str = "") -> Unit:
        return self.choose(Pick(key, prompt, automatic=automatic, likely=likely))

    def choose(self, question: Pick) -> Unit:
        """The unit that the command's next word names. The question cannot be declined."""
        words = self.fight.args.take()
        if not words and next(self.choices(), None) is None:
            raise Refusal(f"{question.prompt} There is no one to choose")
        return self.fight.state.units[self.fight.run.choose(question, words, self)]

    def several(self, prompt: str, likely: str = "") -> list[Unit]:
        """The units that the command's remaining words name. There must be at least one."""
        question = Pick("unit", prompt, most=limits.UNITS, automatic=False, likely=likely)
        units = self.pick(question, self.fight.args.take(None))
        if not units:
            raise Refusal(f"{prompt} There is no one to choose")
        return units

    def choices(self) -> Iterator[Choice]:
        state = self.fight.state
        units = [unit for unit in state.units.values() if unit.kind in self.kinds and self.shows(unit)]
        viewer = self.viewer or state.viewpoint()
        if len(self.kinds) > 1 or self.kinds[0] != "spark":
            units.sort(key=lambda unit: (self.kinds.index(unit.kind), band(state, viewer, unit) if viewer else 0))
        futile = self.futile if self.fight.on_screen else no_fault
        return (self._choice(unit, self._detail(unit, viewer), futile) for unit in units)

    def resolve(self, word: str) -> Choice:
        unit = self.fight.unit(word)
        if unit.kind not in self.kinds:
            wanted = listed(KIND_NAMES[kind] for kind in self.kinds)
            raise Refusal(f"{unit.label} is {KIND_NAMES[unit.kind]}, not {wanted}")
        return self._choice(unit, "")

    def _names(self, word: str) -> list[str]:
        """The names in one word: `h1,h2` is two units, as it is in an answer."""
        return split(word) if "," in word and not is_called(self.fight.state, word) else [word]

    def _choice(self, unit: Unit, detail: str, futile: Fault = no_fault) -> Choice:
        warning = self.fault(unit) if self.lenient or self.shows(unit) else f"{unit.label} is {_presence(unit)}"
        never_default = self.unlikely(unit) or (unit.kind == "object" and tuple(self.kinds) == HOSTILE_TARGETS)
        return Choice(
            unit.handle, unit.label, detail, unit.handle, warning, never_default, futile="" if warning else futile(unit)
        )

    def _detail(self, unit: Unit, viewer: Unit | None) -> str:
        """A unit's detail in the menu. What bears on the question comes first, since a narrow picker cuts the end."""
        parts = [self.detail(unit)] if self.detail else []
        if unit.kind in ("ally", "object"):
            parts.append(unit.kind)
        if unit.max_health:
            parts.append(f"{unit.health}/{unit.max_health}")
        if unit.shield:
            parts.append(f"Shield {unit.shield}")
        if unit.kind == "spark":
            parts.append(f"Fuel {unit.fuel}/{unit.max_fuel}")
        if viewer and viewer.handle != unit.handle:
            parts.append(str(band(self.fight.state, viewer, unit)))
        if not unit.standing:
            parts.append(unit.fate)
        if unit.hidden:
            parts.append("hidden")
        return " · ".join(filter(None, parts))


def _presence(unit: Unit) -> str:
    if not unit.standing:
        return unit.fate
    return "hidden" if unit.hidden else "in play"
