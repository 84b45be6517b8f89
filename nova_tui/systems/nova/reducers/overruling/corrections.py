"""`set`: corrects a unit's figures, with no triggers."""

from functools import partial

from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import NONE, Choice, Number, Pick, Text
from nova_tui.core.text import checked_name, one_of, slug, titled, unknown, whole_number
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import ATTRIBUTES, SIDES, Side, StatBlock
from nova_tui.systems.nova.effects import forms
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.prep.enemies import Enemy, find_enemy, read_overrides
from nova_tui.systems.nova.prep.enemy_fields import STAT_BLOCK
from nova_tui.systems.nova.prep.notices import block_notices
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.menus import KIND_NAMES, Units, on_field
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.reducers.overruling import lasting
from nova_tui.systems.nova.state import Unit

#: Maxima come first, so that one command can raise both.
_SPARK_KEYS = ("max-health", "health", "max-fuel", "fuel", *ATTRIBUTES, "name")
_THRALL_KEYS = ("max-health", "health", "harm", "range", "name", "alias")
_OTHER_KEYS = (*_THRALL_KEYS, "side", "variant", "keywords")
SIDE_HELP: dict[Side, str] = {
    "enemy": "spends the pool, and leaves a drop",
    "ally": "fights for the squad, outside your budget",
    "object": "never acts, and is hit only on purpose",
}
_FIGURES: dict[str, e.Figure] = {
    "max-health": "max_health",
    "max-fuel": "max_fuel",
    "sun": "sun",
    "moon": "moon",
    "shade": "shade",
}


def set_(fight: Fight) -> None:
    menu = Units(fight, ("spark", "enemy", "thrall", "ally", "object"), shows=on_field, lenient=True)
    unit = menu.one("unit", "Correct whom?")
    keys = {"spark": _SPARK_KEYS, "thrall": _THRALL_KEYS}.get(unit.kind, _OTHER_KEYS)
    values = fight.args.table(keys, partial(key_names, STAT_BLOCK))
    until = lasting.read_until(fight)
    fight.args.refuse_other_names()
    for key, _ in fight.args.options.left():
        if key not in ("field", "value"):
            raise unknown(f"figure of {unit.label}", key, keys)
    if not values and (until is None or unit.kind == "spark"):
        values = _ask_correction(fight, unit, keys)
        if until is None:
            until = lasting.read_until(fight, asks=unit.kind == "spark" and not values.keys().isdisjoint(_FIGURES))
    # A Variant comes first, since it replaces the figures that the other keys correct.
    for key in sorted(values, key=lambda key: key != "variant"):
        _correct(fight, fight.now(unit), key, values[key])
    if until is not None:
        lasting.keep_set(fight, unit, [_FIGURES[key] for key in values if key in _FIGURES], until)


def _ask_correction(fight: Fight, unit: Unit, keys: tuple[str, ...]) -> dict[str, str]:
    choices = tuple(Choice(key, titled(key)) for key in keys)
    if unit.kind in ("ally", "object"):
        choices += (Choice("until", "How long it stays"),)
    key = fight.run.choose(Pick("field", "Which figure?", choices, catalogue=True), [])
    if key == "until":
        fight.args.unsay()
        lasting.keep_unit(fight, unit, lasting.ask_until(fight))
        return {}
    if key == "variant":
        names = (block.variant for block in _enemy_of(fight, unit).variants)
        variants = (*(Choice(slug(name), name) for name in names), Choice(slug(unit.block.name), "No Variant"))
        value = fight.run.choose(Pick("value", f"{unit.label} becomes which Variant?", variants, automatic=False), [])
    elif key == "keywords":
        now = "; ".join(map(str, unit.block.keywords))
        question = Text("value", "All its keywords, with ; between them", suggestions=(now, NONE) if now else ())
        value = fight.run.text(question, [])
    elif key == "side":
        others = tuple(Choice(side, side.title(), SIDE_HELP[side]) for side in SIDES.values() if side != unit.kind)
        value = fight.run.choose(Pick("value", f"{unit.label} becomes what?", others), [])
    elif key == "alias":
        question = Text("value", "The only name that the players see; none lifts it", suggestions=(NONE,))
        value = fight.run.text(question, [])
    elif key in ("name", "range"):
        value = fight.run.text(Text("value", f"New {key}"), [])
    else:
        value = str(fight.run.number(Number("value", f"New {titled(key)}"), []))
    fight.args.unsay(2)
    fight.args.keep(key, value)
    return {key: value}


def _correct(fight: Fight, unit: Unit, key: str, value: str) -> None:
    if key == "name":
        fight.emit(e.Renamed(unit.handle, checked_name(value)))
    elif key == "alias":
        _set_alias(fight, unit, "" if slug(value) in ("", NONE) else checked_name(value, "the alias"))
    elif key == "side":
        _set_side(fight, unit, SIDES[one_of(value, SIDES, "side")])
    elif key == "variant":
        _set_variant(fight, unit, value)
    elif key == "keywords":
        _set_block(fight, unit, read_overrides(unit.block, Fields({key: value})))
        for notice in (
            notice for notice in block_notices(fight.now(unit).block) if notice not in block_notices(unit.block)
        ):
            fight.remind(notice, unit)
    elif key in ("harm", "range"):
        fight.emit(e.Rearmed(unit.handle, read_overrides(unit.block, Fields({key: value})).attacks))
    elif key == "health":
        set_health(fight, unit, whole_number(value, key))
    elif key == "fuel":
        fight.emit(e.FuelChanged(unit.handle, unit.fuel, min(unit.max_fuel, whole_number(value, key)), e.FUEL_SET))
    else:
        _set_figure(fight, unit, _FIGURES[key], whole_number(value, key, low=0 if key == "max-fuel" else 1))


def _enemy_of(fight: Fight, unit: Unit) -> Enemy:
    enemy = find_enemy(fight.run, unit.block.name)
    if enemy is None or not enemy.variants:
        raise Refusal(f"{unit.label} has no Variants{'' if enemy else ', since it is in no bestiary'}")
    return enemy


def _set_variant(fight: Fight, unit: Unit, name: str) -> None:
    """Changes a unit's Variant.

    As with Become, the unit keeps its Health unless the Variant gives one. `none` undoes a Variant's Health too.
    """
    enemy = _enemy_of(fight, unit)
    form = enemy.block if slug(name) in ("", NONE) else enemy.form(name)
    if form.variant == unit.block.variant:
        fight.remind(f"is {form.variant or 'of no Variant'} already", unit)
        return
    _set_block(fight, unit, form)
    if form.renews_health or (not form.variant and unit.block.variant in enemy.renewing):
        most, lost = form.health or 0, 0 if form.renews_health else unit.max_health - unit.health
        fight.emit(e.Corrected(unit.handle, "max_health", most))
        if unit.status != "dead":
            fight.emit(e.HealthChanged(unit.handle, unit.health, min(most, max(1, most - lost)), "set"))


def _set_block(fight: Fight, unit: Unit, block: StatBlock) -> None:
    block = evolve(block, side=unit.block.side)
    fight.emit(e.BlockChanged(unit.handle, block))
    forms.follow_immunity(fight, unit, block)
    arrivals.keep_companions(fight, evolve(block, followers=()))


def _set_alias(fight: Fight, unit: Unit, alias: str) -> None:
    if not (alias or unit.alias):
        fight.remind("has no alias", unit)
        return
    gives_it_away = arrivals.spells_name(fight.state.aliases.get(unit.handle, ""), unit)
    handle = arrivals.handle_for_alias(fight, alias) if alias and gives_it_away else ""
    fight.emit(e.AliasChanged(unit.handle, alias, handle))


def _set_side(fight: Fight, unit: Unit, side: Side) -> None:
    if side == unit.kind:
        fight.remind(f"is {KIND_NAMES[side]} already", unit)
        return
    if side == "enemy":
        lasting.keep_unit(fight, unit, "")
    fight.emit(e.SideChanged(unit.handle, side))
    if sums.is_captive(fight.now(unit)) and (unit.block.grants or unit.block.commands):
        fight.remind("is a captive: its Aura, Protect and Commands have ended", unit)
    if unit.status == "dead":
        # Only an enemy's corpse can be raised.
        fight.close_offers(lambda offer: offer.target == unit.handle)


def _set_figure(fight: Fight, unit: Unit, figure: e.Figure, number: int) -> None:
    """Sets a figure. Health and Fuel follow a maximum down, and a unit that had no Health starts at its maximum."""
    fight.emit(e.Corrected(unit.handle, figure, number))
    had_none = unit.standing and not unit.max_health
    if figure == "max_health" and (had_none or unit.health > number):
        set_health(fight, fight.now(unit), number)
    if figure == "max_fuel" and unit.fuel > number:
        fight.emit(e.FuelChanged(unit.handle, unit.fuel, number, e.FUEL_SET))


def set_health(fight: Fight, unit: Unit, health: int) -> None:
    """Sets a unit's Health. Its status follows, with no Supernova, Expire or drop."""
    if not unit.max_health:
        raise Refusal(f"{unit.label} has no Health; set its max-health first")
    fight.emit(e.HealthChanged(unit.handle, unit.health, min(health, unit.max_health), "set", health))
    if health and unit.status in ("dead", "dormant"):
        fight.emit(e.StatusChanged(unit.handle, "active"))
    elif not health and unit.status not in ("dead", "dormant"):
        fight.emit(e.StatusChanged(unit.handle, "dormant" if unit.kind == "spark" else "dead"))
        if unit.kind != "spark":
            durations.lift(fight, unit, unit.conditions, quiet=True)
