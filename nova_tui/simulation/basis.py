"""What a fight's result rests on: the bot's rulings, what it used, and what it cannot play."""

from collections.abc import Iterator

from nova_tui.simulation.bot.estimates import ESTIMATES
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.goals import counted
from nova_tui.simulation.bot.profiles import profile_of
from nova_tui.simulation.results import Basis
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import StatBlock
from nova_tui.systems.nova.prep.notices import by_hand
from nova_tui.systems.nova.state import State, Unit


def basis_of(start: State, fight: BotFight) -> Basis:
    end = fight.state
    waiting = [arrival.block for wave in start.waves for arrival in wave.arrivals]
    fielded = [unit for unit in (*start.units.values(), *end.units.values()) if unit.kind != "spark"]
    blocks = {id(block): block for block in (*(unit.block for unit in fielded), *waiting)}.values()
    unplayed = [text for block in blocks for text in _of_block(block)]
    unplayed += _of_plans(start)
    for command, why in fight.refused:
        if command.verb == "cue" and command.words[0] in end.cues:
            unplayed.append(f"The cue {end.cues[command.words[0]].name}: {why}")
    movers = {id(unit.block): unit for unit in fielded if unit.block.moves and unit.kind != "object"}.values()
    stunnable = start.rule("stun-elites") == "always"
    return Basis(
        tuple(dict.fromkeys((*fight.relied_on, *_rulings(fight)))),
        tuple(
            (one.name, power.name) for one in start.sparks for power in one.sheet.powers if power.behaviour != "manual"
        ),
        tuple((unit.block.name, move.name) for unit in movers for move in profile_of(end, unit).moves),
        frozenset(_used(fight, {unit.handle: unit.block.name for unit in fielded if unit.kind != "thrall"})),
        tuple((spark.name, name) for spark in start.sparks for name in _of_spark(spark)),
        tuple(dict.fromkeys(unplayed)),
        tuple((name, fight.elite_stuns[name], turns) for name, turns in fight.elite_turns.items() if stunnable),
        any(map(lacks_estimates, start.sparks)),
    )


def lacks_estimates(spark: Unit) -> bool:
    """Whether a Spark has a Power that the rules can play, but that the quick styles cannot weigh without trying it."""
    powers = [power for power in spark.sheet.powers if power.behaviour != "manual"]
    # A mod's effects change what its Power does, and the Power's estimate knows nothing of them.
    changed = {mod.ability for mod in spark.sheet.mods if mod.lines}
    return any(power.behaviour not in ESTIMATES or power.id in changed for power in powers)


def _used(fight: BotFight, block_names: dict[str, str]) -> Iterator[tuple[str, str]]:
    units = fight.state.units
    for event in fight.events:
        if type(event) is e.Used and event.unit in units:
            yield units[event.unit].name, event.name
        elif type(event) is e.Acted and event.move and event.unit in units:
            yield block_names.get(event.unit, units[event.unit].name), event.move


def _rulings(fight: BotFight) -> Iterator[tuple[Ruling, str]]:
    """The rulings that show in a fight's outcome. The bot notes the others as it makes them."""
    state = fight.state
    if fight.verdict(state) == "won" and not counted(state):
        yield from ((Ruling.NO_HEALTH, enemy.name) for enemy in state.enemies if not enemy.max_health)
    for spark in state.sparks:
        for power in spark.sheet.powers:
            if power.behaviour == "grim/possess" and state.tally("combat", "used", spark.handle, power.id):
                yield Ruling.POSSESS, ""


def _of_spark(spark: Unit) -> Iterator[str]:
    for ability in spark.sheet.abilities:
        if ability.behaviour == "manual":
            yield ability.name
    for mod in spark.sheet.mods:
        if mod.behaviour in ("", "manual") and not (mod.adds or mod.sets or mod.uses or mod.lines):
            yield mod.name


def _of_block(block: StatBlock) -> Iterator[str]:
    yield from (f"{block.name}: {part} (only text)" for part in by_hand(block))
    if block.lair:
        yield f"{block.name}: its lair (only text)"


def _of_plans(state: State) -> Iterator[str]:
    judged = counted(state)
    for objective in state.objectives.values():
        if objective not in judged and not objective.hidden:
            yield f"The objective {objective.name} (no condition)"
