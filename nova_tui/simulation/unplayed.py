"""What a fight holds that the bot cannot play, so that a rating can say what it leaves out."""

from collections.abc import Iterator

from nova_tui.simulation.bot.estimates import ESTIMATES
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.wishes import counted
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.state import State, Unit


def unplayed(start: State, fight: BotFight) -> tuple[str, ...]:
    waiting = [arrival.block for wave in start.waves for arrival in wave.arrivals]
    fielded = [unit.block for unit in (*start.units.values(), *fight.state.units.values()) if unit.kind != "spark"]
    blocks = {id(block): block for block in (*fielded, *waiting)}
    found = [text for spark in start.sparks for text in _of_spark(spark)]
    found += (text for block in blocks.values() for text in _of_block(block))
    found += _of_plans(start)
    for command, why in fight.refused:
        if command.verb == "cue":
            found.append(f"The cue {fight.state.cues[command.words[0]].name}: {why}")
    return tuple(dict.fromkeys(found))


def _of_spark(spark: Unit) -> Iterator[str]:
    for ability in spark.sheet.abilities:
        if ability.behaviour == "manual" or (ability.kind == "power" and ability.behaviour not in ESTIMATES):
            yield f"{spark.name}: {ability.name} (manual)"
    for mod in spark.sheet.mods:
        if mod.behaviour in ("", "manual") and not (mod.adds or mod.sets or mod.uses):
            yield f"{spark.name}: {mod.name} (mod)"


def _of_block(block: StatBlock) -> Iterator[str]:
    for move in block.moves:
        if all(effect.kind == "text" for effect in move.effects):
            yield f"{block.name}: {move.name} (only text)"
        else:
            yield from (f"{block.name}: {one.detail} (only text)" for one in move.effects if one.kind == "text")
    for keyword in block.keywords + block.commands:
        if keyword.kind == "text" or any(effect.kind == "text" for effect in keyword.effects):
            yield f"{block.name}: {keyword} (only text)"
    if block.lair:
        yield f"{block.name}: its lair (only text)"


def _of_plans(state: State) -> Iterator[str]:
    judged = counted(state)
    for objective in state.objectives.values():
        if objective not in judged and not objective.hidden:
            yield f"The objective {objective.name} (no condition)"
