"""One attack by an enemy or an ally: its step into range, Harm and Splash, and what comes back at it (R6, R20, R21)."""

from collections.abc import Iterator, Sequence
from functools import partial

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova.blocks import Attack
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.abilities.bonuses import Bonus
from nova_tui.systems.nova.reducers.abilities.cascade import settle
from nova_tui.systems.nova.reducers.fight import Fight, Order
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.harm.harm import Hit, LandedHit, strike
from nova_tui.systems.nova.reducers.movement.movement import spend_ally_move, step
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import Condition, State, Unit


def attack(
    fight: Fight,
    attacker: Unit,
    target: Unit,
    attacks: tuple[Attack, ...],
    bonus: Bonus,
    why: str = "",
    berserk: bool = True,
) -> list[LandedHit]:
    """Plays one attack, with any step into range. The caller fires Wound, which comes once for a whole action."""
    chosen = step_into_range(fight, attacker, target, attacks)
    attacker, target = fight.now(attacker), fight.now(target)
    if not attacker.standing:
        return []
    # An attack that was overruled from out of range uses the pair that reaches furthest.
    base = (chosen or max(attacks, key=lambda attack: attack.range)).harm
    value = bonus.added_to(sums.attack_value(fight.state, attacker, base, target, berserk))
    hits = [
        Hit(target, value, why, attacker.handle, attacker, attacker),
        *_splashes(fight.state, attacker, target, bonus),
    ]
    landed = strike(fight, hits)
    for one in landed:
        if one.target.handle == target.handle:
            _follow_attack(fight, attacker, one, value)
    return landed


def step_into_range(fight: Fight, attacker: Unit, target: Unit, attacks: tuple[Attack, ...]) -> Attack | None:
    """Moves the attacker one band if it must, and returns the strongest attack that then reaches."""
    chosen, moves = sums.aim(fight.state, fight.now(attacker), fight.now(target), attacks)
    if moves:
        if attacker.kind == "ally":
            spend_ally_move(fight, attacker)
        relocate(fight, {attacker.handle: step(fight, fight.now(attacker), fight.now(target).spot)})
        # Whatever the attacker walks into strikes first, and may kill it.
        settle(fight)
    return chosen


def attack_all(
    fight: Fight, attacker: Unit, targets: Sequence[Unit], harm: int, bonus: Bonus, why: str, berserk: bool
) -> list[LandedHit]:
    """Attacks several targets at once, with no step and no Splash. Only the first Spark sets off Damned."""
    attacker = fight.now(attacker)
    first_spark = next((target for target in targets if target.kind == "spark"), None)
    undamned = evolve(attacker, conditions=tuple(held for held in attacker.conditions if held.name != "damned"))
    attackers = {target.handle: attacker if target is first_spark else undamned for target in targets}
    values = {
        target.handle: bonus.added_to(sums.attack_value(fight.state, attackers[target.handle], harm, target, berserk))
        for target in targets
    }
    landed = strike(
        fight, [Hit(target, values[target.handle], why, attacker.handle, attacker, attacker) for target in targets]
    )
    for one in landed:
        _follow_attack(fight, attackers[one.target.handle], one, values[one.target.handle])
    return landed


def _splashes(state: State, attacker: Unit, target: Unit, bonus: Bonus) -> Iterator[Hit]:
    for splash in attacker.block.having("splash"):
        for bystander in state.standing(*sums.foes(attacker)):
            if bystander.spot == target.spot and bystander.handle != target.handle:
                harm = bonus.added_to(sums.dealt(state, attacker, splash.amount))
                yield Hit(bystander, harm, "Splash", attacker.handle, attacker, attacker)


def _follow_attack(fight: Fight, attacker: Unit, landed: LandedHit, value: Sum) -> None:
    if damned := sums.damnation(attacker, landed.target):
        backlash = Hit(
            attacker, sums.backlash(fight.state, damned, value.value, landed.lost), "Backlash", damned.source
        )
        fight.later(Order.BACKLASH, partial(strike, fight, [backlash]))
        if not damned.detail:
            durations.lift(fight, attacker, [damned])
    for reflective in landed.target.held("reflective")[-1:]:
        fight.later(Order.REFLECTIVE, partial(rebound, fight, attacker, reflective, "Reflective"))


def rebound(fight: Fight, attacker: Unit, condition: Condition, why: str) -> None:
    """Deals the Harm that Lit or Reflective does to an enemy for acting."""
    source = fight.state.units.get(condition.source)
    strike(fight, [Hit(attacker, Sum.of(condition.amount), why, condition.source, source)])
