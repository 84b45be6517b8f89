"""What the squad's allies do with their one deed and one band a round."""

from collections.abc import Iterator

from nova_tui.core.text import slug
from nova_tui.simulation.bot.activations import Activation
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.survey import Position
from nova_tui.systems.nova import panels, sums
from nova_tui.systems.nova.blocks import Attack
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import activations, keywords
from nova_tui.systems.nova.state import Unit


def play_allies(fight: BotFight) -> None:
    for handle in [ally.handle for ally in fight.state.standing("ally")]:
        aims = fight.aims(fight.state)
        errand = aims.errands.get(handle)
        # One with an escort or an errand keeps its place, and so does one that the GM is after.
        roams = not errand and handle not in fight.state.escorts and handle not in aims.wards
        acted = _ally_acts(fight, handle, roams)
        state, ally = fight.state, fight.state.units[handle]
        if errand:
            _move_ally(fight, handle, errand.spot)
        elif roams and not acted and ally.block.attacks and state.enemies:
            nearest = min(state.enemies, key=lambda enemy: steps_apart(state, ally.spot, enemy.spot))
            _move_ally(fight, handle, nearest.spot)
        if not acted and fight.state is not state:
            _ally_acts(fight, handle, roams=False)


def _ally_acts(fight: BotFight, handle: str, roams: bool) -> bool:
    ally = fight.state.units[handle]
    if not (ally.block.attacks or ally.block.moves) or panels.why_not_act(fight.state, ally):
        return False
    deed = max(_ally_deeds(fight, ally, roams), default=None)
    return deed is not None and fight.do(deed.words[0], handle, *deed.words[1:])


def _ally_deeds(fight: BotFight, ally: Unit, roams: bool) -> Iterator[Activation]:
    state, survey = fight.state, fight.survey(fight.state)
    blows: list[tuple[tuple[str, ...], tuple[Attack, ...]]] = [(("attack",), ally.block.attacks)]
    for move in ally.block.moves:
        if harms := activations.aimed_harms(ally, move):
            blows.append((("act", slug(move.name)), harms))
        elif harms is None:
            hurt = min(survey.friends, key=lambda friend: friend.health - friend.max_health)
            for effect in move.effects:
                if effect.kind == "restore" and hurt.injured:
                    yield Activation(effect.amount, ("act", slug(move.name), *(() if effect.area else (hurt.handle,))))
                elif effect.kind == "harm" and (caught := keywords.reached(state, ally, effect)):
                    yield Activation(effect.amount * len(caught), ("act", slug(move.name)))
    for words, attacks in blows:
        for foe in survey.foes if attacks else ():
            attack, steps_in = sums.aim(state, ally, foe.unit, attacks)
            if attack and (roams or not steps_in) and not activations.why_not_target(state, ally, attacks, foe.unit):
                origin = Position(foe.spot, foe.step) if steps_in and not attack.range else survey.place(ally)
                if (value := survey.hit(foe, attack.harm, origin)) > 0:
                    yield Activation(value, (*words, foe.handle))


def _move_ally(fight: BotFight, handle: str, spot: str) -> None:
    state, ally = fight.state, fight.state.units[handle]
    free = ally.standing and sums.can_move(state, ally) and not ally.has("locked")
    if free and ally.spot != spot and not state.tally("round", "moves", handle):
        fight.do("move", handle, "toward", spot)
