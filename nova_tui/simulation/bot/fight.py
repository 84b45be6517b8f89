"""A fight in the bot's hands, with what both sides read from it."""

from collections import Counter
from collections.abc import Callable
from random import Random

from nova_tui.core.content import Content
from nova_tui.core.questions import Pick
from nova_tui.simulation.bot import answers
from nova_tui.simulation.bot.aims import AimReader
from nova_tui.simulation.bot.foes import FoeReader
from nova_tui.simulation.bot.play import Answer, Play
from nova_tui.simulation.bot.survey import Survey
from nova_tui.simulation.bot.verdict import Verdicts
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.state import State, Unit

_GRUDGE = 0.06
#: The share of fights in which the GM wants to show the table a Move, and the most Harm given up for that. A Move is
#: shown off once a fight at most, or an enemy would be weaker for having Moves.
_FANCIED, _FANCY = 0.15, 2.0


class Endless(Exception):
    """The fight would never end, or not in a time worth waiting for. Its text says why."""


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
        super().__init__(state, content, rng if rolls else None, self.answer, record)
        self.rng, self.careful, self._has_whims = rng, careful, rolls
        self.aims = AimReader()
        self.foes = FoeReader()
        self.verdict = Verdicts()
        #: Called every few milliseconds. It may raise an exception, to give the fight up.
        self.check_in: Callable[[], None] = lambda: None
        #: How keen this fight's GM is on each Spark, so that fights differ. A suggested turn plays no favourites.
        self.grudges = {spark.handle: rng.uniform(1 - _GRUDGE, 1 + _GRUDGE) for spark in state.sparks if rolls}
        self._fancies: dict[tuple[str, str], float] = {}
        #: The last round in which a Move came to nothing, by its stat block's name, the spot and the Move.
        self.tried_in_vain: dict[tuple[str, str, str], int] = {}
        #: The bot's own rulings that the fight has relied on, each with the name of what it was about.
        self.relied_on: dict[tuple[Ruling, str], None] = {}
        #: By name, how many GM turns each Elite was on the field for, and how many of those it was stunned in.
        self.elite_turns: Counter[str] = Counter()
        self.elite_stuns: Counter[str] = Counter()

    @property
    def decided(self) -> bool:
        return self.verdict(self.state) is not None

    def answer(self, state: State, question: Pick) -> Answer:
        """The usual answer to a question that comes up in a command."""
        return answers.choose(self.survey, state, question)

    def survey(self, state: State) -> Survey:
        return Survey(state, self.aims(state), self.foes, self.careful, self.rng)

    def prizes(self) -> set[str]:
        """Whom the enemies are after: the wards, and any ally or object that protects one."""
        state, wards = self.state, self.aims(self.state).wards
        givers = (state.units[handle] for handle in (state.granters if wards and state.enemies else ()))
        return wards | {
            giver.handle
            for giver in givers
            if giver.kind != "enemy" and giver.standing and giver.max_health
            if any(self.foes.covers(state, giver, state.units[ward]) for ward in wards - {giver.handle})
        }

    def knows_of(self, cue: Cue) -> bool:
        """Whether a cue is taken once it is due. A fight that the squad only imagines has few of them."""
        return True

    def rely_on(self, ruling: Ruling, name: str = "") -> None:
        self.relied_on[ruling, name] = None

    def fancy_for(self, enemy: Unit, move: str) -> float:
        """What the GM would give up to use a Move for the sake of variety."""
        if not self._has_whims:
            return 0.0
        if (key := (enemy.block.name, move)) not in self._fancies:
            self._fancies[key] = _FANCY if self.rng.random() < _FANCIED else 0.0
        return self._fancies[key]

    def note_shown(self, enemy: Unit, move: str) -> None:
        if self._fancies.get((enemy.block.name, move)):
            self._has_whims = False

    def changed_units_since(self, count: int) -> bool:
        """Whether anything but a change of place has happened after the first `count` events."""
        return any(not isinstance(event, e.Relocated | e.SpotChanged | e.Tallied) for event in self.events[count:])
