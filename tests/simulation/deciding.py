"""Puts the bot in the middle of a fight, so that a test can watch one of its decisions."""

from random import Random

from nova_tui.core.history import whole_command
from nova_tui.simulation.bot.fight import BotFight
from tests.support import play


class EvenRandom(Random):
    """The bot's spread of opinion would hide small differences."""

    def random(self):
        return 0.5


def bot(script):
    combat = play(script)
    return BotFight(combat.state, combat.library, EvenRandom(), record=True)


def commands(fight):
    """With their answers, but for the number of a new spot."""
    assert fight.refused == []
    return [str(whole_command(step)).partition(" spot=")[0] for step in fight.steps]
