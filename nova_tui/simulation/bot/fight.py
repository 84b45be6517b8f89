"""A fight in the bot's hands, with what both sides read from it."""

from functools import partial
from random import Random

from nova_tui.core.content import Content
from nova_tui.simulation.bot import answers
from nova_tui.simulation.bot.aims import AimReader
from nova_tui.simulation.bot.play import Play
from nova_tui.simulation.bot.survey import Survey
from nova_tui.simulation.bot.verdict import Verdicts
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.state import State

_GRUDGE = 0.06


class BotFight(Play):
    def __init__(
        self,
        state: State,
        content: Content,
        rng: Random,
        careful: bool = True,
        record: bool = False,
        rolls: bool = True,
    ) -> None:
        super().__init__(state, content, rng if rolls else None, partial(answers.choose, self.survey), record)
        self.rng, self.careful = rng, careful
        self.aims = AimReader()
        self.verdict = Verdicts()
        #: How keen this fight's GM is on each Spark, so that fights differ. A suggested turn plays no favourites.
        self.grudges = {spark.handle: rng.uniform(1 - _GRUDGE, 1 + _GRUDGE) for spark in state.sparks if rolls}

    @property
    def decided(self) -> bool:
        return self.verdict(self.state) is not None

    def survey(self, state: State) -> Survey:
        return Survey(state, self.aims(state), self.careful, self.rng)

    def changed_units_since(self, count: int) -> bool:
        """Whether anything but a change of place has happened after the first `count` events."""
        return any(not isinstance(event, e.Relocated | e.SpotChanged | e.Tallied) for event in self.events[count:])
