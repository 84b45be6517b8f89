"""Reads a verb's arguments, and asks for those that it lacks."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.answers import FixedMenu
from nova_tui.core.errors import Refusal
from nova_tui.core.handles import find_handle
from nova_tui.core.questions import NONE, Choice, Number, Pick, Question, Subject
from nova_tui.core.run import Asked, Run
from nova_tui.core.text import checked_name, is_number, listed, nearest, slug, titled, whole_number
from nova_tui.systems.sheet_engine.layout import Layout
from nova_tui.systems.sheet_engine.state import PC, State, Unit
from nova_tui.systems.sheet_engine.wording import vitals


def choices(details: Mapping[str, str] | Iterable[str]) -> tuple[Choice, ...]:
    known = details if isinstance(details, Mapping) else dict.fromkeys(details, "")
    return tuple(Choice(value, titled(value), detail) for value, detail in known.items())


@frozen
class OpenMenu:
    """A menu that also takes unlisted words: `other` makes a choice of such a word, or raises Refusal."""

    listed: tuple[Choice, ...]
    other: Callable[[str], Choice]

    def choices(self) -> Iterable[Choice]:
        return self.listed

    def resolve(self, word: str) -> Choice:
        return next((choice for choice in self.listed if choice.value == slug(word)), None) or self.other(word)


def unlisted(where: str, known: Iterable[str], word: str) -> Choice:
    """A choice that is not on the unit's sheet, with a warning that the GM can overrule."""
    hint = f"; did you mean {listed(close)}?" if (close := nearest(word, known)) else ""
    return Choice(slug(checked_name(word)), word, warning=f"{titled(word)} is not {where}{hint}")


@frozen
class UnitFilter:
    """Which units a question is about."""

    #: The kind of unit that is wanted, if only one is. Any other kind is refused.
    kind: str = ""
    #: The units that the list shows. The rest can still be named.
    among: Callable[[Unit], object] = lambda unit: not unit.gone
    #: The rule that picking a unit would break, or "".
    objection: Callable[[Unit], str] = lambda unit: ""
    #: The units that the list shows first.
    likely: Callable[[Unit], object] = lambda unit: False


ANYONE = UnitFilter()


@frozen
class UnitMenu:
    state: State
    layout: Layout
    who: UnitFilter

    def choices(self) -> Iterable[Choice]:
        units = (unit for unit in self.state.units.values() if self.who.kind in ("", unit.kind))
        return map(self._choice, sorted(filter(self.who.among, units), key=self._rank))

    def resolve(self, word: str) -> Choice:
        units = self.state.units
        unit = units.get(word) or units[self._named(word)]
        if self.who.kind not in ("", unit.kind):
            raise Refusal(f"{unit.label} is not {'a player character' if self.who.kind == PC else 'an enemy'}")
        return self._choice(unit)

    def _rank(self, unit: Unit) -> tuple[bool, ...]:
        return not self.who.likely(unit), unit.handle != self.state.active, unit.status in self.layout.down, unit.hidden

    def _named(self, word: str) -> str:
        units = self.state.units.values()
        return find_handle(
            word, {u.handle: u.name for u in units}, {u.handle for u in units if not u.gone}, self.state.keys
        )

    def _choice(self, unit: Unit) -> Choice:
        return Choice(unit.handle, unit.label, vitals(self.layout, unit), unit.handle, self.who.objection(unit))


class Asker:
    def __init__(self, run: Run[Any], layout: Layout) -> None:
        self._run, self._args, self._layout = run, run.args, layout
        #: Whether someone is there to answer what a script would leave out.
        self.live = run.context.on_screen and not run.context.again

    @property
    def bare(self) -> bool:
        """Whether the command is on screen with no words left to read, as when it came from a hotkey."""
        return self.live and not self._args.words

    def unit(self, key: str, prompt: str, who: UnitFilter = ANYONE, default: str = "") -> str:
        """The next word as a unit."""
        words = self._args.take() or ([default] if default and self._args.options.peek(key) is None else [])
        menu = self.menu(who)
        if not words and self._args.options.peek(key) is None and not list(menu.choices()):
            raise Refusal(f"there is nobody to choose: {prompt}")
        return self._run.choose(Pick(key, prompt), words, menu)

    def units(self, prompt: str, who: UnitFilter = ANYONE) -> tuple[str, ...]:
        """All the words that are left, as units."""
        question = Pick("unit", prompt, most=limits.UNITS, automatic=False)
        handles = self._run.pick(question, self._args.take(None), self.menu(who))
        if not handles:
            raise Refusal(f"{self._args.verb} needs a unit: {prompt}")
        return handles

    def menu(self, who: UnitFilter) -> UnitMenu:
        return UnitMenu(self._run.state, self._layout, who)

    def word(self, key: str, prompt: str, known: Mapping[str, str] | Iterable[str]) -> str:
        """The next word, as one of the `known` values."""
        return self._run.choose(Pick(key, prompt, choices(known)), self._args.take())

    def count(self, question: Number) -> int:
        """The next word as a number."""
        return self._run.number(question, self._args.take())

    def last_number(self) -> list[str]:
        """Takes the last word if it is a number, so that the words before it can be read as units."""
        words = self._args.words
        return [words.pop()] if words and is_number(words[-1]) else []

    def option(self, question: Question, ask: bool) -> str | None:
        """Reads the option `key=value`, asking for it only if `ask`. The answer becomes part of the stored command."""
        value = self._args.option(question.key)
        if value is None and ask:
            raise Asked(question)
        return None if value is None or slug(value) == NONE else value

    def number(self, question: Number, ask: bool = False) -> int:
        value = self.option(question, ask)
        return question.default if value is None else whole_number(value, question.key, question.low, question.high)

    def modifier(self, key: str, prompt: str, ask: bool = False, unit: str = "") -> int:
        return self.number(Number(key, prompt, -limits.LARGEST, default=0, subject=Subject(unit)), ask)

    def damage(self, usual: int, adjust: bool) -> int:
        """The damage of a hit. If the sheet has none, the screen asks for it and a script takes 0."""
        default = usual or (1 if self.live else 0)
        return self.number(Number("damage", "Damage on a hit", default=default), adjust or (self.live and not usual))

    def choice(self, question: Pick, ask: bool = False) -> str:
        """An option that is one of the question's choices, by default the first."""
        value = self.option(question, ask)
        return question.choices[0].value if value is None else FixedMenu(question).resolve(value).value

    def adjusting(self, label: str, **flags: str) -> tuple[bool, set[str]]:
        """Reads flags, and `adjust`, which keeps the rarer questions out of the way until it is switched on."""
        found = self._args.flags(**flags, adjust=label)
        return self.live and "adjust" in found, found
