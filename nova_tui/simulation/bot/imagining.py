"""A fight as the squad imagines it going on: with no dice, and nothing of what the GM has yet to spring."""

from random import Random
from typing import NamedTuple

from nova_tui.core.run import Run
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import gm, rounds
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.goals import command_of
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.state import State, Unit

#: The drops that the squad expects, in turn: half give Fuel, and one in six gives Health.
_USUAL_DROPS = "414614"
#: The cues that the squad can count on are those that keep the objective's score.
_SCORING_VERBS = ("tick", "objective")


class Intent(NamedTuple):
    """One step of a plan."""

    before: State
    #: A command that has been run from `before`, or a deed whose dice are yet to be rolled.
    deed: Run[State] | Command
    #: The bot's rulings that the step relies on.
    rulings: tuple[tuple[Ruling, str], ...] = ()

    @property
    def is_rolled(self) -> bool:
        return isinstance(self.deed, Command)


class ImaginedFight(BotFight):
    def __init__(self, real: BotFight) -> None:
        super().__init__(real.state, real.context.content, Random(real.rng.random()), rolls=False)
        self.foes, self.check_in = real.foes, real.check_in
        #: What has been imagined since the real state.
        self.intents: tuple[Intent, ...] = ()

    def resume(self, state: State, intents: tuple[Intent, ...]) -> None:
        self.state, self.intents, self.events, self.refused = state, intents, [], []
        self.relied_on.clear()
        self.tried_in_vain.clear()

    def keep(self, run: Run[State]) -> None:
        self.intents += (Intent(self.state, run, tuple(self.relied_on)),)
        self.relied_on.clear()
        super().keep(run)

    def knows_of(self, cue: Cue) -> bool:
        return not cue.wave and command_of(cue.do).verb in _SCORING_VERBS


class ImaginedSquad(SquadBot):
    """The careful squad, which takes each roll for a success and expects the usual drops."""

    fight: ImaginedFight

    def play_gm_turn(self) -> bool:
        """Plays the GM turn and begins the next round. Returns whether the fight goes on."""
        fight = self.fight
        if fight.decided or not (rounds.gm_steps(fight, self, gm.activate_enemies) and fight.do("next")):
            return False
        gm.take_due_cues(fight)
        return not fight.decided

    def play_round(self) -> None:
        """Plays a round, and then begins each Spark's next turn, so that lasting effects show."""
        rounds.sparks_phase(self.fight, self)
        for spark in self.fight.state.awake if self.play_gm_turn() else ():
            if not self.fight.decided:
                self.fight.do("turn", spark.handle)

    def _roll(self, spark: Unit, deed: Command, on_success: Command) -> bool:
        fight = self.fight
        before, intents = fight.state, fight.intents
        if not (
            fight.do("action", "rolls") and fight.do(on_success.verb, *on_success.words, options=on_success.options)
        ):
            fight.resume(before, intents)
            return False
        fight.intents = (*intents, Intent(before, deed))
        return True

    def _roll_drops(self) -> None:
        dice = ",".join(_USUAL_DROPS[number % len(_USUAL_DROPS)] for number in range(self.fight.state.drops.owed))
        self.fight.do("drops", options=(("dice", dice),))
