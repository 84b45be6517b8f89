"""The GM's turn as the bot would play it, for a GM to take or to change."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from nova_tui.combat.batch import Batch, BatchItem
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Pick
from nova_tui.core.run import Asked
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.simulation.bot import allies, gm
from nova_tui.simulation.bot.fight import BotFight, Endless
from nova_tui.simulation.bot.goals import releases_by_hand
from nova_tui.simulation.bot.play import Answer, try_out
from nova_tui.simulation.bot.profiles import is_playable
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.objectives.model import Cue
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.system import SYSTEM as NOVA
from nova_tui.systems.nova.views import panels

TITLE = "the suggested GM turn"
#: An order of Possess that is one of these words and a unit's name is proposed as an attack.
_ATTACK_WORDS = ("attack", "hit", "shoot", "kill", "strike")


class Pause(NamedTuple):
    """The first item that puts a question to a player. The turn is played only as far as that."""

    command: Command
    question: Pick
    #: What the command does before it asks.
    lines: tuple[LogLine, ...]


class WorkedOutTurn(NamedTuple):
    #: The items before the pause.
    batch: Batch
    pause: Pause | None


class _SuggestedFight(BotFight):
    """The fight in which a turn is suggested. The same state always gets the same suggestion."""

    def __init__(self, combat: Combat, state: State) -> None:
        super().__init__(state, combat.library, Random(state.round), record=True, rolls=False)
        #: The keys of the questions that were a player's. The bot answers them only to be able to go on.
        self.players_keys: set[str] = set()

    def answer(self, state: State, question: Pick) -> Answer:
        if _is_for_a_player(state, question):
            self.players_keys.add(question.key)
        return super().answer(state, question)

    def knows_of(self, cue: Cue) -> bool:
        """Whether a cue may be proposed. One that comes due again at once is proposed only once."""
        return not any(step.command == f"cue {slug(cue.name)}" for step in self.steps)


def suggest(combat: Combat) -> list[BatchItem]:
    """A GM turn: due cues, the activations left, moves, the allies' deeds and a meaningful change.

    No dice are rolled.
    """
    state = combat.of(NOVA).state
    if not state.fighting:
        raise Refusal("there is no GM turn to suggest: the fight " + ("is over" if state.round else "has not started"))
    fight = _SuggestedFight(combat, state)
    opening, moved = [], set(_moved_in_this_gm_turn(combat)) if state.phase == "gm" else set()
    if state.phase != "gm":
        # The warnings of `gm`, such as that a Spark has had no turn, are left for the GM to see.
        opening = [BatchItem(Command("gm"))]
        fight.state = try_out(state, Command("gm"), fight.context).state
    with suppress(Endless):
        gm.take_due_cues(fight)
    for enemy in possessed(fight.state):
        if victim := _ordered_victim(fight.state, enemy):
            fight.do("attack", enemy.handle, victim.handle)
    gm.activate_enemies(fight, moved)
    allies.play_allies(fight)
    items = opening + [
        BatchItem(
            syntax.command(step.command), tuple(pair for pair in step.answers if pair[0] not in fight.players_keys)
        )
        for step in fight.steps
    ]
    if not (fight.state.tally("round", "changes") or fight.decided):
        items.append(BatchItem(changes(fight.state)[0]))
    if not items:
        raise Refusal("there is nothing left to suggest in this GM turn")
    return items


def work_out(combat: Combat, items: list[BatchItem]) -> WorkedOutTurn:
    """Works out a turn without committing it. The bot answers whatever a changed item asks, but never for a player."""
    fight, asked = _SuggestedFight(combat, combat.of(NOVA).state), list[Pick]()

    def choose(state: State, question: Pick) -> Answer:
        if _is_for_a_player(state, question):
            asked.append(question)
            raise Asked(question)
        return fight.answer(state, question)

    context = evolve(fight.context, chooser=choose)
    batch = Batch(combat, TITLE, (item for item in items if not asked), context)
    if not asked:
        return WorkedOutTurn(batch, None)
    *played, (command, _) = items[: len(batch.results)]
    batch = Batch(combat, TITLE, played, context)
    assert isinstance(batch.state, State)
    lines = combat.narrate(batch.state, try_out(batch.state, command, context).events)
    return WorkedOutTurn(batch, Pause(command, asked[0], lines))


def changes(state: State) -> list[Command]:
    """Meaningful changes, the aptest first: the Themes' Moves and the enemies' Moves that are only text, in turn."""
    told = (
        f"{enemy.name}: {move.name}"
        for enemy in sorted(state.enemies, key=lambda enemy: not enemy.block.elite)
        for move in enemy.block.moves
        # The players read the change, and must not learn a true name from it.
        if not (is_playable(move) or enemy.alias)
    )
    usual = panels.changes(state)
    apt = list(dict.fromkeys((*state.mission.moves, *told)))
    # With no apt change, the first usual one is passed over: it promises reinforcements, and none may be waiting.
    apt, turn = (apt, state.round - 1) if apt else (list(usual), 1 + (state.round - 1) % (len(usual) - 1))
    texts = dict.fromkeys((*apt[turn % len(apt) :], *apt, *usual))
    return [*(Command("change", (text,)) for text in texts), *releases_by_hand(state)[:1]]


def possessed(state: State) -> list[Unit]:
    """The enemies that have an order to obey, and have not acted."""
    return [one for one in state.enemies if one.has("possessed") and not state.tally("round", "acted", one.handle)]


def _ordered_victim(state: State, enemy: Unit) -> Unit | None:
    """Whom a Possessed enemy is ordered to attack. Any other order, or an ambiguous name, is left to the GM."""
    verb, _, name = slug(enemy.held("possessed")[-1].detail).partition("-")
    name = name.removeprefix("the-")
    others = (unit for unit in state.standing("enemy", "object") if unit.handle != enemy.handle)
    named = [unit for unit in others if name in (unit.handle, unit.key, slug(unit.name), slug(unit.label))]
    return named[0] if verb in _ATTACK_WORDS and len(named) == 1 else None


def _is_for_a_player(state: State, question: Pick) -> bool:
    """Whether a player must answer: always for a Supernova, and for a Spark's other questions if there is a choice."""
    if question.for_gm or not (question.occasion or question.subject.unit in state.squad):
        return False
    legal = sum(not choice.warning for choice in question.choices)
    return bool(legal) and (bool(question.occasion) or question.optional or legal > question.most)


def _moved_in_this_gm_turn(combat: Combat) -> Iterator[str]:
    """The enemies that have moved in this GM turn, read from the log, since the rules keep no count of their moves."""
    for number in range(len(combat), 0, -1):
        for event in reversed(combat.history.step(number).events):
            if isinstance(event, e.PhaseBegan):
                return
            if isinstance(event, e.Relocated):
                yield event.unit
