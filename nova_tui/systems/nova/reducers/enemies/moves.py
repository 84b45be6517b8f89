"""An enemy's move: its victim, and its effects, of which each Harm is an attack (R38)."""

from nova_tui.systems.nova.blocks import Attack, Band, Effect, Move
from nova_tui.systems.nova.effects import aims
from nova_tui.systems.nova.effects.interpreter import cast_of, play
from nova_tui.systems.nova.effects.model import Whom
from nova_tui.systems.nova.effects.words import ALL
from nova_tui.systems.nova.reducers.abilities.bonuses import Bonus
from nova_tui.systems.nova.reducers.enemies import attacks, keywords
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm.harm import LandedHit
from nova_tui.systems.nova.state import Unit


def victim_of(move: Move) -> Whom | None:
    """The aim that picks a move's one victim; None if the move has no victim."""
    return next((effect.to for effect in _at_victim(move)), None)


def aimed_harms(actor: Unit, move: Move) -> tuple[Attack, ...] | None:
    """What must reach a move's victim: its Harm, or a Harm of 0 out to its aim's band. None if it has no victim."""
    aimed = _at_victim(move)
    if not aimed:
        return None
    first, whom = aimed[0], aimed[0].to
    harms = [effect for effect in aimed if effect.kind == "harm"]
    if whom and whom.band is not None:
        return (Attack(first.amount if first.kind == "harm" else 0, whom.band),)
    return tuple(_as_attack(actor, effect, effect.amount) for effect in harms[:1])


def takes_words(move: Move) -> bool:
    """Whether a command's further words are for the move's own choices, since it has no victim or helped ally."""
    whom = [effect.to for effect in aims.for_block(move.effects, "use") if effect.to]
    return any(one.chosen for one in whom) and not any(one.kind in ("victim", "helped") for one in whom)


def carry_out(fight: Fight, actor: Unit, move: Move, target: Unit | None, bonus: Bonus) -> None:
    """Plays a move's effects. Berserk adds only to the first Harm."""
    whom = victim_of(move)
    if whom and target is None:
        fight.remind(f"{move.name} · {', '.join(map(str, move.effects))}; no target was named", actor)
        return
    berserk = True

    def attack(effect: Effect, targets: list[Unit], harm: int) -> list[LandedHit]:
        nonlocal berserk
        is_first, berserk = berserk, False
        if len(targets) > 1 or (effect.to and effect.to.count == ALL):
            return attacks.attack_all(fight, actor, targets, harm, bonus, move.name, is_first)
        # Only the victim's Harm has a range of its own. Any other target has been reached already.
        has_range = effect.to is not None and effect.to.kind == "victim"
        has_range = has_range or (effect.to == aims.SAME and whom is not None and whom.band is None)
        pair = _as_attack(actor, effect, harm) if has_range else Attack(harm, Band.BEYOND)
        return attacks.attack(fight, actor, targets[0], (pair,), bonus, move.name, is_first)

    typed = takes_words(move)
    cast = cast_of(fight, actor, move.name, "target" if typed else "next-target", typed)
    if target and whom and whom.band is not None:
        attacks.step_into_range(fight, actor, target, (Attack(0, whom.band),))
    landed = play(cast, aims.for_block(move.effects, "use"), [target or actor], attack=attack)
    keywords.wound(fight, actor, landed, target)


def _at_victim(move: Move) -> list[Effect]:
    """The effects of a move that are for its victim, including those that keep that aim."""
    found, at_victim = [], False
    for effect in aims.for_block(move.effects, "use"):
        if effect.to and effect.to.kind != "same":
            at_victim = effect.to.kind == "victim"
        if effect.to and at_victim:
            found.append(effect)
    return found


def _as_attack(actor: Unit, effect: Effect, harm: int) -> Attack:
    """A move's Harm as an attack. With no range written, it has the enemy's furthest."""
    written = effect.to.band if effect.to and effect.to.band is not None else effect.band
    furthest = max((attack.range for attack in actor.block.attacks), default=Band.CLOSE)
    return Attack(harm, furthest if written is None else written)
