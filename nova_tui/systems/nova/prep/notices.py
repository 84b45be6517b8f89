"""What an entry is allowed to say, but the tracker will not do. Forms and `check` show these; none is a fault."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress

from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.text import listed, quoted, slug
from nova_tui.systems.nova.blocks import Ability, Band, Effect, Keyword, Mod, Move, StatBlock
from nova_tui.systems.nova.effects import aims, slips
from nova_tui.systems.nova.effects.abilities import effects_of
from nova_tui.systems.nova.effects.model import EffectLine
from nova_tui.systems.nova.effects.names import Names
from nova_tui.systems.nova.effects.stat_blocks import in_language, why_only_a_reminder
from nova_tui.systems.nova.effects.words import Host
from nova_tui.systems.nova.prep.ability_fields import SHARED_MODS
from nova_tui.systems.nova.prep.classes import SparkClass, TopLevelMod
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.prep.enemies import Enemy, find_enemy


def enemy_notices(lookup: Lookup, enemy: Enemy) -> Iterator[str]:
    yield from _own_notices(lookup, enemy.block, None)
    for variant in enemy.variants:
        yield from (f"{variant.variant}: {notice}" for notice in _own_notices(lookup, variant, enemy.block))
    for name in dict.fromkeys(
        one.detail for block in (enemy.block, *enemy.variants) for one in block.effects if one.kind == "become"
    ):
        try:
            enemy.form(name)
        except Refusal as refusal:
            yield f"'Become {name}' is only a reminder ({refusal})"


def encounter_notices(lookup: Lookup, encounter: Encounter) -> Iterator[str]:
    arrivals = [group.arrival for group in encounter.groups]
    present = {slug(name) for arrival in arrivals for name in (arrival.block.name, arrival.name, *arrival.ids)}
    for arrival in arrivals:
        block = arrival.block
        enemy = find_enemy(lookup, block.name)
        notices = _own_notices(lookup, block, enemy.variant(block.variant) if enemy else None, present)
        if arrival.band == Band.CLOSE and arrival.behind:
            notices.append("behind changes nothing at Close")
        if arrival.band == Band.CLOSE and arrival.spot:
            notices.append(f"the spot {quoted(arrival.spot)} is not used, since Close is the squad's own spot")
        yield from (f"{block.name}: {notice}" for notice in notices)


def class_notices(lookup: Lookup, spark_class: SparkClass) -> Iterator[str]:
    yield from spark_class.remarks
    names = spark_class.names
    for ability in spark_class.abilities:
        if ability.behaviour == "manual":
            yield f"{ability.name} is only a reminder: it has no effects, and reuses no behaviour"
        elif ability.lines and ability.kind != "passive" and ability.lines[0].host != "use":
            yield f"{ability.name}: using it does nothing, since all its lines have a trigger; is it a passive?"
        yield from _line_notices(ability, aims.of_ability(ability), names)
    for entry in spark_class.mods:
        yield from _own_mod_notices(entry.mod, names)


def mod_notices(lookup: Lookup, found: TopLevelMod) -> Iterator[str]:
    mod, spark_class = found.mod, found.spark_class
    names = (spark_class.names if spark_class else Names(spark=True)).adding(effects_of(mod.lines))
    yield from _own_mod_notices(mod, names)
    if spark_class and any(entry.mod.id == mod.id and entry.mod != mod for entry in spark_class.mods):
        yield f"it takes the place of {spark_class.name}'s own {mod.name}"
    if not (spark_class or _is_a_reminder(mod) or _is_shared(lookup, mod)):
        yield f"no Spark can have {mod.name} yet: give it a class, or name it among a class's shared mods"


def by_hand(block: StatBlock) -> list[str]:
    """The parts of a stat block that are only reminders: a move's name, a Command, or an effect."""
    found = [keyword.note for keyword in block.having("text")]
    reminders = [move for move in block.moves if all(effect.kind == "text" for effect in move.effects)]
    sources: list[Keyword | Move] = [*block.keywords, *(move for move in block.moves if move not in reminders)]
    for effect in (effect for source in sources for effect in source.effects):
        if effect.kind == "text" or slips.is_ambiguous(block.side == "enemy", effect):
            found.append(str(effect))
    return [*(move.name for move in reminders), *found]


def _is_a_reminder(mod: Mod) -> bool:
    return not (mod.behaviour or mod.adds or mod.sets or mod.uses or mod.lines)


def _is_shared(lookup: Lookup, mod: Mod) -> bool:
    for entry in lookup.content.entries("class"):
        with suppress(Refusal):
            names = SHARED_MODS.read(Fields(entry.table), ())
            if any(re.fullmatch(rf"{re.escape(mod.id)}(-[x×]-?\d+)?", slug(name)) for name in names):
                return True
    return False


def _own_mod_notices(mod: Mod, names: Names) -> Iterator[str]:
    if _is_a_reminder(mod):
        yield f"{mod.name} is only a reminder: it has no effects, and changes no number"
    if not mod.behaviour and (mod.amount or mod.choices):
        yield f"{mod.name}: `amount` and `choices` change nothing without a `behaviour`"
    yield from _line_notices(mod, aims.of_mod(mod), names)


def _line_notices(part: Ability | Mod, aimed: list[EffectLine], names: Names) -> Iterator[str]:
    for written, line in zip(part.lines, aimed, strict=False):
        has_it = line.host in ("on-kill", "harmed", "health") or (isinstance(part, Mod) and line.host == "use")
        yield from (f"{part.name}: {slip}" for slip in slips.of_spark(written, line, names, has_it))


def block_notices(block: StatBlock) -> Iterator[str]:
    """The notices that can be found from the block alone, without the bestiary."""
    # An object that cannot be harmed, such as a thing to carry, is usual and meant.
    if block.health is None and block.side != "object":
        yield "it has no Health, so it cannot be harmed"
    for keyword in (*block.keywords, *block.commands):
        if keyword.kind == "text":
            yield f"the Command {quoted(keyword.note)} is only a reminder"
        if keyword.kind == "health" and keyword.amount >= (block.health or 0) > 0:
            yield f"{keyword.line.trigger_text} fires at its first Harm, since it has only {block.health} Health"
        for effect in keyword.effects:
            yield from _effect_notices(block, keyword.line.trigger_text, keyword.line.host, effect)
    for move in block.moves:
        for effect in move.effects:
            yield from _effect_notices(block, move.name, "use", effect)
    if names := [quoted(move.name) for move in block.moves if not move.effects]:
        if len(names) == 1:
            yield f"the move {names[0]} is only a reminder"
        else:
            yield f"the moves {listed(names, 'and')} are only reminders"
    for move in block.moves:
        if not move.effects and " " in move.name and in_language(move.name):
            yield f"{quoted(move.name)} is a move's name; to play it, write 'Name: {move.name}', with ; between moves"


def _own_notices(lookup: Lookup, block: StatBlock, base: StatBlock | None, present: Container[str] = ()) -> list[str]:
    """The block's notices, without those that `base` has too. `present` has the names in the same encounter."""
    shared = _all_notices(lookup, base, present) if base else []
    return [notice for notice in _all_notices(lookup, block, present) if notice not in shared]


def _all_notices(lookup: Lookup, block: StatBlock, present: Container[str]) -> list[str]:
    strangers = (notice for keyword in block.grants for notice in _strangers(lookup, block, keyword, present))
    return [*block_notices(block), *strangers]


def _effect_notices(block: StatBlock, owner: str, host: Host, effect: Effect) -> Iterator[str]:
    names = Names().adding(block.effects)
    if effect.kind == "text":
        why = why_only_a_reminder(effect.detail, host, names)
        yield f"{owner}: {quoted(effect.detail)} is only a reminder" + (f" ({why})" if why else "")
        return
    if slips.is_ambiguous(block.side == "enemy", effect):
        yield f"{owner}: {quoted(str(effect))} is only a reminder (write Sparks, or allies for its own side)"
        return
    yield from (f"{owner}: {slip}" for slip in slips.of_any(effect, names))
    has_a_range = effect.kind == "harm" if host == "use" else effect.hostile and host not in ("wound", "harmed")
    if effect.band is not None and not (effect.area or has_a_range):
        whom = "Sparks" if effect.hostile else "allies"
        yield f"{owner}: the range in '{effect}' is not used; for an area, write 'to all {effect.band} {whom}'"
    if host == "aura" and effect.kind == "weaken" and effect.until not in ("", "round"):
        yield f"Aura: its Weaken holds while a Spark is in range, not for the {effect.until}"
    if (
        host == "expire"
        and effect.kind in ("berserk", "restore", "shield")
        and not (effect.area or effect.to or block.outlives_death)
    ):
        yield f"Expire: '{effect}' does nothing for the dead; for its allies, add 'to all Close allies'"


def _strangers(lookup: Lookup, block: StatBlock, keyword: Keyword, present: Container[str]) -> Iterator[str]:
    for name in keyword.who:
        handles = all(re.fullmatch("[a-z][0-9]+", word) for word in name.lower().split())
        here = slug(name) in present or slug(name).removesuffix("s") in present
        if name != "all" and not (handles or here) and not _is_enemy(lookup, block, name):
            yield f"'{keyword}' covers {quoted(name)} only if a unit has that name or handle; no enemy does"


def _is_enemy(lookup: Lookup, block: StatBlock, name: str) -> bool:
    if name.lower().removesuffix("s") == block.name.lower().removesuffix("s"):
        return True
    # An enemy with a fault of its own still has the name.
    with suppress(Refusal):
        return bool(find_enemy(lookup, name)) or all(find_enemy(lookup, one) for one in name.split(" and "))
    return True
