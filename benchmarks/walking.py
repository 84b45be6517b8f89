"""A squad that only walks, to show that a mission is not won without a fight: `Simulator(matchup, WalkingSquad)`.

It follows the objective, revives, works on clocks and takes its drops. It uses no Power and no offer, its allies
never attack, and only the passives that it cannot refuse deal Harm.
"""

from nova_tui.simulation.bot import allies
from nova_tui.simulation.bot.foes import Position
from nova_tui.simulation.bot.squad import SquadBot
from nova_tui.simulation.bot.turn_choice import Deed, TurnChooser


class _Walker(TurnChooser):
    def _deeds(self, place: Position, moved: bool) -> list[Deed]:
        deeds = self._plain_deeds(place, with_a_power=True) if self._has_action else ()
        return [deed for deed in deeds if deed.command.verb in ("revive", "work")]


class WalkingSquad(SquadBot):
    turn_chooser = _Walker

    def react(self) -> None:
        pass

    def play_allies(self) -> None:
        allies.play_allies(self.fight, may_act=False)
