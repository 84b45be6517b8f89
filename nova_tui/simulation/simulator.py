"""Plays one matchup's fights in this process. A seed and a style settle a fight entirely."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from random import Random

from nova_tui.combat.combat import Combat
from nova_tui.core.errors import Refusal
from nova_tui.core.history import whole_command
from nova_tui.simulation.basis import basis_of, lacks_estimates
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.foes import FoeReader, KnownTraits
from nova_tui.simulation.bot.lookahead import PlanningSquad, TryingSquad
from nova_tui.simulation.bot.rounds import Outcome, play_out
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.bot.verdict import is_opponent
from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.results import FightResult, Style
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.system import SYSTEM as NOVA


class Simulator:
    def __init__(self, matchup: Matchup, squad: Callable[[BotFight], SquadBot] | None = None) -> None:
        """Raises Refusal if the fight cannot be set up. A `squad` plays in place of the style's own."""
        self._matchup, self._squad = matchup, squad
        combat = Combat(NOVA, matchup.content, seed=0)
        matchup.set_up(combat)
        self._library = combat.library
        self._traits: KnownTraits = {}
        self.start: State = combat.state
        if not self.start.awake:
            raise Refusal("no Spark of the squad is awake, so there is no fight to rate")
        if self.start.phase == "over":
            raise Refusal("that fight is over, so there is nothing to rate")
        start = self.start
        if not (start.waves or start.cues or start.objectives or any(map(is_opponent, start.units.values()))):
            raise Refusal("there is no enemy with Health, no wave and no objective, so there is nothing to rate")

    def result(self, style: Style, seed: int, check_in: Callable[[], None] = lambda: None) -> FightResult:
        """Plays one fight. `check_in` is called all the while, and may raise a BaseException to give the fight up."""
        fight = self._new_fight(style, seed, record=False)
        fight.check_in = check_in
        try:
            outcome = play_out(fight, self._squad_for(style, fight))
            return self._summed_up(fight, style, seed, outcome)
        except Exception as error:
            where = f"round {fight.state.round}, at or after '{fight.command}'"
            return FightResult(style, seed, "bug", bug=f"{type(error).__name__}: {error} ({where})")

    def played(self, style: Style, seed: int) -> BotFight:
        """The same fight as `result` gives, with its steps."""
        fight = self._new_fight(style, seed, record=True)
        if play_out(fight, self._squad_for(style, fight)).verdict and not fight.do("finish"):
            raise Refusal(fight.refused[-1][1])
        return fight

    def save(self, style: Style, seed: int, path: Path) -> None:
        """Writes one fight as a new save, by playing its commands as a script would."""
        steps = self.played(style, seed).steps
        with Combat.open(path, self._matchup.content, seed=0) as combat:
            self._matchup.set_up(combat)
            for step in steps:
                combat.play(whole_command(step), sync=False)
            combat.sync()

    def _new_fight(self, style: Style, seed: int, record: bool) -> BotFight:
        fight = BotFight(self.start, self._library, Random(f"{style} {seed}"), style != "careless", record)
        fight.foes = FoeReader(self._traits)
        return fight

    def _squad_for(self, style: Style, fight: BotFight) -> SquadBot:
        if self._squad:
            return self._squad(fight)
        if style == "planned":
            return PlanningSquad(fight)
        triers = {*self._matchup.triers, *(spark.handle for spark in self.start.sparks if lacks_estimates(spark))}
        return TryingSquad(fight, triers)

    def _summed_up(self, fight: BotFight, style: Style, seed: int, outcome: Outcome) -> FightResult:
        sparks = {spark.handle: spark.name for spark in fight.state.sparks}
        units, lost, falls = fight.state.units, 0, []
        harm_by: Counter[str] = Counter()
        for event in fight.events:
            if isinstance(event, e.HealthChanged) and event.unit in sparks and event.cause in ("harm", "loss"):
                lost += event.before - event.after
                if event.by in units and event.by not in sparks and event.before > event.after:
                    harm_by[units[event.by].name] += event.before - event.after
            elif isinstance(event, e.StatusChanged) and event.unit in sparks and event.status in ("dormant", "dead"):
                falls.append(sparks[event.unit])
        return FightResult(
            style,
            seed,
            outcome.verdict or "unfinished",
            outcome.rounds,
            health_lost=lost,
            health=sum(spark.health for spark in self.start.awake),
            falls=tuple(falls),
            harm_by=tuple(harm_by.items()),
            wiped_out=outcome.verdict == "lost" and not fight.state.awake,
            stopped_by=outcome.stopped_by,
            ran_away=outcome.ran_away,
            basis=basis_of(self.start, fight),
        )
