"""What an entry is allowed to say, but the tracker will not do. Forms and `check` show these; none is a fault."""

import re
from collections.abc import Container, Iterator
from contextlib import suppress

from nova_tui.core.content import Lookup
from nova_tui.core.errors import Refusal
from nova_tui.core.text import listed, quoted, slug
from nova_tui.systems.nova.blocks import Band, Effect, Keyword, Mod, StatBlock
from nova_tui.systems.nova.prep.classes import SparkClass
from nova_tui.systems.nova.prep.encounters import Encounter
from nova_tui.systems.nova.prep.enemies import Enemy, find_enemy


def enemy_notices(lookup: Lookup, enemy: Enemy) -> Iterator[str]:
    yield from _own_notices(lookup, enemy.block, None)
    for variant in enemy.variants:
        yield from (f"{variant.variant}: {notice}" for notice in _own_notices(lookup, variant, enemy.block))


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
    for ability in spark_class.abilities:
        if ability.behaviour == "manual":
            yield f"{ability.name} is only a reminder: it has no `effects` or `behaviour`"
    for entry in spark_class.mods:
        yield from mod_notices(lookup, entry.mod)


def mod_notices(lookup: Lookup, mod: Mod) -> Iterator[str]:
    if not (mod.behaviour or mod.adds or mod.sets or mod.uses):
        yield f"{mod.name} is only a reminder: it has no `adds`, `sets`, `uses` or `behaviour`"
    if not mod.behaviour and (mod.amount or mod.choices):
        yield f"{mod.name}: `amount` and `choices` change nothing without a `behaviour`"


def block_notices(block: StatBlock) -> Iterator[str]:
    """The notices that can be found from the block alone, without the bestiary."""
    # An object that cannot be harmed, such as a thing to carry, is usual and meant.
    if block.health is None and block.side != "object":
        yield "it has no Health, so it cannot be harmed"
    for keyword in (*block.keywords, *block.commands):
        if keyword.kind == "text":
            yield f"the Command {quoted(keyword.note)} is only a reminder"
        for effect in keyword.effects:
            yield from _effect_notices(keyword.kind.title(), keyword.kind, effect)
    for move in block.moves:
        for effect in move.effects:
            yield from _effect_notices(move.name, "move", effect)
    if names := [quoted(move.name) for move in block.moves if not move.effects]:
        if len(names) == 1:
            yield f"the move {names[0]} is only a reminder"
        else:
            yield f"the moves {listed(names, 'and')} are only reminders"


def _own_notices(lookup: Lookup, block: StatBlock, base: StatBlock | None, present: Container[str] = ()) -> list[str]:
    """The block's notices, without those that `base` has too. `present` are the names of those who come with it."""
    shared = _all_notices(lookup, base, present) if base else []
    return [notice for notice in _all_notices(lookup, block, present) if notice not in shared]


def _all_notices(lookup: Lookup, block: StatBlock, present: Container[str]) -> list[str]:
    strangers = (notice for keyword in block.grants for notice in _strangers(lookup, block, keyword, present))
    return [*block_notices(block), *strangers]


def _effect_notices(owner: str, host: str, effect: Effect) -> Iterator[str]:
    if effect.kind == "text":
        yield f"{owner}: {quoted(effect.detail)} is only a reminder"
        return
    has_a_range = effect.hostile if host in ("expire", "aura") else host == "move" and effect.kind == "harm"
    if effect.band is not None and not (effect.area or has_a_range):
        whom = "Sparks" if effect.hostile else "allies"
        yield f"{owner}: the range in '{effect}' is not used; for an area, write 'to all {effect.band} {whom}'"
    if host == "aura" and effect.until not in ("", "round"):
        yield f"Aura: its Weaken holds while a Spark is in range, not for the {effect.until}"
    if host == "expire" and effect.kind in ("berserk", "restore") and not effect.area:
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
