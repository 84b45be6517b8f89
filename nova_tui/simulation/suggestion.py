"""The GM's turn as the bot would play it, for a GM to take or to change."""

from random import Random

from nova_tui.combat.batch import Batch, BatchItem
from nova_tui.combat.combat import Combat
from nova_tui.core import syntax
from nova_tui.core.errors import Refusal
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import allies, gm
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.systems.nova.state import State
from nova_tui.systems.nova.system import SYSTEM as NOVA

TITLE = "the suggested GM turn"


def suggest(combat: Combat) -> list[BatchItem]:
    """Due cues, the activations that are left, the enemies' moves and the allies' deeds. It rolls no dice."""
    state = combat.of(NOVA).state
    if not state.fighting:
        raise Refusal("there is no GM turn to suggest: the fight " + ("is over" if state.round else "has not started"))
    opening = []
    if state.phase != "gm":
        # It is not played by the bot, which would refuse to pass over a Spark that has had no turn.
        opening = [BatchItem(Command("gm"))]
        after = tried(combat, opening).state
        assert isinstance(after, State)
        state = after
    fight = _bot_fight(combat, state)
    for part in (gm.take_due_cues, gm.activate_enemies, allies.play_allies):
        part(fight)
    if not (opening or fight.steps):
        raise Refusal("there is nothing left to suggest in this GM turn")
    return opening + [BatchItem(syntax.command(step.command), step.answers) for step in fight.steps]


def tried(combat: Combat, items: list[BatchItem]) -> Batch:
    """The bot answers whatever a changed item asks anew."""
    return Batch(combat, TITLE, items, _bot_fight(combat, combat.of(NOVA).state).context)


def _bot_fight(combat: Combat, state: State) -> BotFight:
    """The same state always gets the same suggestion."""
    return BotFight(state, combat.library, Random(state.round), record=True, rolls=False)
