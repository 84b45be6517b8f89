"""Lets `hide` and `reveal` reach clocks and objectives as well as units."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from attrs import frozen

from nova_tui.core import limits
from nova_tui.core.answers import split
from nova_tui.core.errors import Refusal, Unknown
from nova_tui.core.events import Event
from nova_tui.core.handles import called
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Menu, Pick
from nova_tui.core.run import Run
from nova_tui.core.text import listed, nearest, quoted, slug
from nova_tui.systems.clocks.model import ClockChanged, Clocks


@frozen
class Concealable:
    """A clock or an objective, which the players may or may not know of."""

    noun: str
    name: str
    hidden: bool
    #: The event that hides it if it is shown, and reveals it if it is hidden.
    change: Event

    @property
    def choice(self) -> Choice:
        """Its row in a list. The value has a colon, which no handle has, so it cannot be taken for a unit."""
        return Choice(f"{self.noun}:{slug(self.name)}", self.name, self.noun)

    def is_called(self, word: str) -> bool:
        return slug(word) in (slug(self.name), slug(self.choice.value))


def concealable_clocks(clocks: Clocks) -> list[Concealable]:
    return [
        Concealable("clock", one.name, one.hidden, ClockChanged(key, evolve(one, hidden=not one.hidden)))
        for key, one in clocks.items()
    ]


def choose(run: Run[Any], units: Menu, others: Sequence[Concealable], hiding: bool) -> list[str]:
    """Asks what to hide or reveal. It changes any `others` that are picked, and returns the picked units' handles."""
    names = {handle: unit.name for handle, unit in run.state.units.items()}
    menu, words = _Menu(units, names, others, hiding), run.args.take(None)
    if any(other.is_called(" ".join(words)) for other in others):
        words = [" ".join(words)]
    else:
        words = [name for word in words for name in menu.names_in(word)]
    prompt = f"{'Hide' if hiding else 'Reveal'} {'whom or what' if others else 'whom'}?"
    question = Pick("unit", prompt, most=limits.UNITS, automatic=False)
    picked = run.pick(question, words, menu)
    if not picked:
        raise Refusal(f"{prompt} There is no one to choose")
    changes = {other.choice.value: other.change for other in others}
    run.emit(*(changes[value] for value in picked if value in changes))
    return [value for value in picked if value not in changes]


@frozen
class _Menu:
    units: Menu
    #: Each unit's name, by handle.
    names: Mapping[str, str]
    others: Sequence[Concealable]
    hiding: bool

    def choices(self) -> Iterator[Choice]:
        yield from self.units.choices()
        yield from (other.choice for other in self.others if other.hidden != self.hiding)

    def names_in(self, word: str) -> list[str]:
        """The names in a word: `h1,h2` is two names, unless one unit has that whole name."""
        try:
            self.units.resolve(word)
        except Refusal:
            return split(word)
        return [word]

    def resolve(self, word: str) -> Choice:
        """A unit's handle or name wins over a clock or an objective of the same name, but its key does not."""
        named = [other for other in self.others if other.is_called(word)]
        if not named or called(word, self.names):
            try:
                return self.units.resolve(word)
            except Unknown:
                if close := nearest(word, (slug(other.name) for other in self.others)):
                    raise Unknown(f"nothing is called {quoted(word)}; did you mean {listed(close)}?") from None
                raise
        for other in named:
            if other.hidden != self.hiding:
                return other.choice
        raise Refusal(f"the {named[0].noun} {named[0].name} is {'already' if self.hiding else 'not'} hidden")
