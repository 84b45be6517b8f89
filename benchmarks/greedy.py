"""The baseline that the careful squad must match: at each step, run every legal command and keep the best result.

It shares all else with the careful squad: the GM, the order of turns, reactions, drops and answers to passives.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from nova_tui.combat.draft import draft_step
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Pick
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.system import SYSTEM as NOVA

_CONTEXT = RunContext(Library("nova"))
_MOST_ANSWERS = 40


class GreedySquad(SquadBot):
    def play_turn(self) -> None:
        fight, handle = self.fight, self.fight.state.active
        for _ in range(6):
            self.react()
            state, spark = fight.state, fight.state.units[handle]
            if fight.decided or not spark.standing:
                return
            tried = [(score(after, handle), command) for command, after in _outcomes(state, spark)]
            best, command = max(tried, key=lambda pair: pair[0], default=(float("-inf"), None))
            if command is None or best <= score(state, handle):
                if not self._strike(spark):
                    return
            elif not fight.do(command.verb, *command.words, options=command.options):
                return

    def _strike(self, spark: Unit) -> bool:
        """With nothing better to do, the same rolled attack as the bot has."""
        state = self.fight.state
        near = [enemy for enemy in state.enemies if steps_apart(state, spark.spot, enemy.spot) < 2]
        if not near or state.tally("turn", "actions"):
            return False
        weakest = min(near, key=lambda enemy: enemy.health)
        return self.carry_out(spark, Command("unveil" if weakest.has("immune") else "strike", (weakest.handle,)))


def score(state: State, handle: str) -> float:
    """The squad's Health and Fuel, less the enemies' Health and the Harm that the GM can deal this round."""
    enemies = [unit for unit in state.units.values() if unit.kind == "enemy" and unit.status in ("active", "banished")]
    able = [one for one in enemies if one.standing and not any(map(one.has, ("stunned", "haunted", "fleeing")))]
    threat = sum(sorted(map(sums.strongest, able), reverse=True)[: state.budget])
    squad = sum(spark.health + 0.3 * spark.fuel + 3 for spark in state.awake)
    left = sum(0.7 * enemy.health + sums.strongest(enemy) - 0.8 * enemy.has("infected") for enemy in enemies)
    here = state.units[handle].spot
    gap = min((steps_apart(state, here, enemy.spot) for enemy in state.enemies), default=0)
    return squad - left - threat - 0.2 * gap


def _outcomes(state: State, spark: Unit) -> Iterator[tuple[Command, State]]:
    for action in NOVA.rules().actions(state, spark.handle):
        command = syntax.command(action.command)
        if action.blocked or command.verb not in ("use", "move", "revive"):
            continue
        if command.verb == "move":
            spots = dict.fromkeys(unit.spot for unit in state.units.values() if unit.standing)
            for way, spot in ((way, spot) for way in ("toward", "away") for spot in spots):
                yield from _answered(state, Command("move", (spark.handle, way, spot)))
            continue
        yield from islice(_answered(state, command), _MOST_ANSWERS)
        for variant in (command.toggled("overclock"), command.toggled("blood")):
            yield from islice(_answered(state, variant), _MOST_ANSWERS)


def _answered(state: State, command: Command) -> Iterator[tuple[Command, State]]:
    """Each legal way to answer a command's questions. Several targets are taken as they are listed together."""
    with suppress(Refusal):
        draft = draft_step(NOVA, NOVA.rules().verbs[command.verb], state, command, _CONTEXT)
        if draft.question is None and not draft.warnings:
            yield command, draft.state
        elif isinstance(draft.question, Pick) and not draft.warnings:
            legal = [choice.value for choice in draft.question.choices if not choice.warning]
            for start in range(len(legal)):
                answer = ",".join((legal[start:] + legal[:start])[: draft.question.most]) or NONE
                yield from _answered(state, draft.answer(answer))
