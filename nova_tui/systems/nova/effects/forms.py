"""`Become`: the same unit, with the stat block of another of its enemy's Variants."""

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.effects import provisos
from nova_tui.systems.nova.effects.model import ELSE
from nova_tui.systems.nova.prep.enemies import find_enemy
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.state import Condition, Unit


def find(fight: Fight, block: StatBlock, name: str) -> StatBlock | None:
    """The named form of the enemy that has this block: as the combat kept it, or else from the bestiary."""
    if kept := fight.state.summons.get(_id(block, name)):
        return kept
    try:
        enemy = find_enemy(fight.run, block.name)
        return enemy.form(name) if enemy else None
    except Refusal:
        return None


def keep(fight: Fight, block: StatBlock) -> list[StatBlock]:
    """Copies the forms that a block names into the combat, in case their file goes. Returns the new forms."""
    kept = []
    for name in (effect.detail for effect in block.effects if effect.kind == "become"):
        if _id(block, name) not in fight.state.summons and (form := find(fight, block, name)):
            fight.emit(e.SummonKept(_id(block, name), form))
            kept.append(form)
    return kept


def become(fight: Fight, unit: Unit, form: StatBlock) -> bool:
    """Gives a unit another form, and returns whether it changed. A unit on 0 Health comes back at its maximum."""
    unit = fight.now(unit)
    if form.variant == unit.block.variant:
        return False
    if form.renews_health:
        health = most = form.health or 0
    else:
        health, most = unit.health or unit.max_health, unit.max_health
    fight.emit(e.Became(unit.handle, evolve(form, side=unit.block.side), health, most))
    follow_immunity(fight, unit, form)
    return True


def outlive(fight: Fight, unit: Unit) -> bool:
    """Gives a dying unit the form that its Expire names. Returns whether the unit changed, and so lives."""
    for keyword in unit.block.having("expire"):
        held = False
        for effect in keyword.effects:
            proviso = effect.proviso
            held = (
                not held
                if proviso == ELSE
                else not proviso or provisos.holds(fight.state, unit, unit, proviso, unit.spot)
            )
            form = find(fight, unit.block, effect.detail) if held and effect.kind == "become" else None
            if form and become(fight, unit, form):
                return True
    return False


def follow_immunity(fight: Fight, unit: Unit, block: StatBlock) -> None:
    """Gives or ends the Immune condition to match a new block's keywords. `unit` still has its old block."""
    had, has = unit.block.having("immune"), block.having("immune")
    if had != has:
        durations.lift(fight, unit, unit.held("immune") if had else ())
        for keyword in has[:1]:
            durations.afflict(fight, unit, Condition("immune", detail=keyword.note))


def _id(block: StatBlock, name: str) -> str:
    return f"{slug(block.name)}/{slug(name)}"
