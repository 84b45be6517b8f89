"""What the squad's allies do with their one deed and one band a round."""

from collections.abc import Iterator, Sequence
from functools import partial

from nova_tui.core.questions import Pick
from nova_tui.core.syntax import Command
from nova_tui.core.text import slug
from nova_tui.simulation.bot.activations import Activation
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.foes import Position
from nova_tui.simulation.bot.play import Answer
from nova_tui.simulation.bot.survey import Survey
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers.enemies import activations
from nova_tui.systems.nova.state import FRIENDS, State, Unit
from nova_tui.systems.nova.views import panels

#: The value of a condition or an ally that a Move brings about.
_ANY_CHANGE = 0.4


def play_allies(fight: BotFight, may_act: bool = True) -> None:
    for handle in [ally.handle for ally in fight.state.standing("ally")]:
        aims = fight.aims(fight.state)
        is_kept = handle in aims.kept_in_place
        errand = None if is_kept else aims.errands.get(handle)
        # An ally with an errand keeps to its way, and one that the GM is after keeps its place.
        roams = not (errand or is_kept or handle in aims.wards)
        acted = not may_act or _ally_acts(fight, handle, roams)
        state, ally = fight.state, fight.state.units[handle]
        if errand:
            fight.rely_on(Ruling.WALKING, ally.name)
            # The ally's own attack may have cleared the way.
            _move_ally(fight, handle, fight.aims(state).errands.get(handle, errand).spot)
        elif roams and not acted and ally.block.attacks and state.enemies:
            nearest = min(state.enemies, key=lambda enemy: steps_apart(state, ally.spot, enemy.spot))
            _move_ally(fight, handle, nearest.spot)
        if not acted and fight.state is not state:
            _ally_acts(fight, handle, roams=False)


def _ally_acts(fight: BotFight, handle: str, roams: bool) -> bool:
    ally = fight.state.units[handle]
    if not (ally.block.attacks or ally.block.moves) or panels.why_not_act(fight.state, ally):
        return False
    survey = fight.survey(fight.state)
    deeds = (*_attacks(survey, ally, roams), *_moves(fight, survey, ally, roams))
    deed = max((deed for deed in deeds if deed.value > 0), key=lambda deed: deed.value, default=None)
    if deed and deed.run:
        fight.keep(deed.run)
        return True
    return deed is not None and fight.do(deed.words[0], handle, *deed.words[1:])


def _attacks(survey: Survey, ally: Unit, roams: bool) -> Iterator[Activation]:
    state, attacks = survey.state, ally.block.attacks
    for foe in survey.foes if attacks else ():
        attack, steps_in = sums.aim(state, ally, foe.unit, attacks)
        if attack and (roams or not steps_in) and not activations.why_not_target(state, ally, attacks, foe.unit):
            origin = Position(foe.spot, foe.step) if steps_in and not attack.range else survey.place(ally)
            yield Activation(survey.hit(foe, attack.harm, origin), ("attack", foe.handle))


def _moves(fight: BotFight, survey: Survey, ally: Unit, roams: bool) -> Iterator[Activation]:
    for move in (slug(move.name) for move in ally.block.moves if move.effects):
        for run in fight.each_way(Command("act", (ally.handle, move)), partial(_answers, fight), most=2):
            if roams or run.state.units[ally.handle].spot == ally.spot:
                yield Activation(_worth(survey, ally, run.state), ("act", move), run)


def _answers(fight: BotFight, state: State, question: Pick) -> Sequence[Answer]:
    """The answers to try for an ally's Move: the usual one, and the friend who is worst hurt."""
    offered = (state.units.get(choice.value) for choice in question.choices if not choice.warning)
    friends = [unit for unit in offered if unit and unit.kind in FRIENDS]
    friends.sort(key=lambda unit: unit.health - unit.max_health)
    return [fight.answer(state, question), *((unit.handle,) for unit in friends[:1])]


def _worth(survey: Survey, ally: Unit, after: State) -> float:
    """The value to the squad of all that an ally's Move changed."""
    value = _ANY_CHANGE * (len(after.units) - len(survey.state.units))
    for old in (*survey.friends, *(foe.unit for foe in survey.foes)):
        new = after.units.get(old.handle, old)
        value += _ANY_CHANGE * max(0, len(new.conditions) - len(old.conditions))
        if old.kind in FRIENDS:
            value += new.health + new.shield + new.fuel - old.health - old.shield - old.fuel
    for foe in survey.foes:
        new = after.units.get(foe.handle, foe.unit)
        if (lost := foe.health - new.health - new.shield) > 0:
            value += survey.loss(foe, lost, survey.place(ally))
    return value


def _move_ally(fight: BotFight, handle: str, spot: str) -> None:
    state, ally = fight.state, fight.state.units[handle]
    free = ally.standing and sums.can_move(state, ally) and not ally.has("locked")
    if free and ally.spot != spot and not state.tally("round", "moves", handle):
        fight.do("move", handle, "toward", spot)
