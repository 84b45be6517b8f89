"""Has the bot play a fight that is written as a script."""

from nova_tui.simulation.matchup import Matchup
from nova_tui.simulation.simulator import Simulator

SQUAD = "squad first-light"


def simulator(script, content=None):
    return Simulator(Matchup(tuple(script.split(" / ")), content))


def played(script, style="careful", seed=0, content=None):
    """The commands of one fight, and the fight itself. The rules must have accepted every one."""
    fight = simulator(script, content).played(style, seed)
    assert fight.refused == []
    return [step.command for step in fight.steps], fight
