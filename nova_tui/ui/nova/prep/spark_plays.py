"""Plays one ability or mod on the sample field, at each moment when it does something."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from nova_tui.core.content import Content
from nova_tui.core.fields import Fields
from nova_tui.core.immutable import evolve
from nova_tui.core.text import listed, titled
from nova_tui.systems.nova.blocks import ATTRIBUTES, Ability, Mod
from nova_tui.systems.nova.effects.abilities import effects_of
from nova_tui.systems.nova.effects.model import ELSE, EffectLine
from nova_tui.systems.nova.effects.words import PROVISOS
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.prep.builds import Build, assemble, read_changes
from nova_tui.systems.nova.prep.classes import SparkClass
from nova_tui.systems.nova.prep.mods import ClassMod
from nova_tui.systems.nova.state import State, Unit
from nova_tui.ui.nova.prep.sample_field import (
    BRUTES,
    COUNTED,
    ENEMIES,
    FIGURES,
    LEFT,
    RUNTS,
    SPARK,
    SQUAD,
    Play,
    played,
    state_after,
)

_FIELD = (*SQUAD, *ENEMIES)
#: The built-in Powers that are only for a target with a condition.
_NEEDS = {"pox/spread": "infected", "voyager/seek": "marked", "voyager/swap": "marked"}
_IN_TURN = ("start", f"turn {SPARK}")


@frozen
class _Moment:
    title: str
    #: The commands that lead up to the moment, which a Spark with no abilities plays.
    before: tuple[str, ...]
    command: str
    to_kill: bool = False


#: The moments by the trigger that fires at each. No line of effects has the first, but a reused behaviour may.
_MOMENTS = {
    "start": _Moment("As the fight starts", (), "start"),
    "turn-start": _Moment("As its turn starts", ("start",), f"turn {SPARK}"),
    "turn-end": _Moment("As its turn ends", _IN_TURN, "end"),
    "harmed": _Moment("When it is harmed", ("start",), f"harm {SPARK} 1 by={BRUTES[0]}"),
    "on-kill": _Moment("When it kills", _IN_TURN, f"harm {RUNTS[0]} 1 by={SPARK}"),
}


def sample_spark(spark_class: SparkClass, mod: Mod | None = None) -> Unit:
    """A Spark of a class, perhaps with one mod. A mod that fits any Power goes on the first that deals Harm."""
    build = read_changes(Build(spark_class.name, spark_class.name), Fields(FIGURES))
    if mod is None:
        return evolve(assemble(build, spark_class), handle=SPARK)
    powers = sorted((a for a in spark_class.abilities if a.kind == "power"), key=lambda a: "harm" not in a.numbers)
    power = powers[0].id if powers and mod.slot == "power" and not mod.ability else ""
    build = evolve(build, mods=(":".join(filter(None, (power, mod.id, *mod.choices[:1]))),))
    return evolve(assemble(build, evolve(spark_class, mods=(ClassMod(mod, 1),))), handle=SPARK)


def ability_plays(content: Content, spark: Unit, ability: Ability) -> list[Play]:
    if ability.behaviour == "manual":
        return []
    others = tuple(other for other in spark.sheet.abilities if other is not ability)
    without = evolve(spark, sheet=evolve(spark.sheet, abilities=others))
    in_code = ability.kind == "passive" and not ability.lines
    return _plays(content, spark, ability, without if in_code else None)


def mod_plays(content: Content, spark: Unit) -> list[Play]:
    """The plays of a mod, for a Spark that has only that one."""
    [mod] = spark.sheet.mods
    bearer = spark.sheet.bearer(mod)
    without = evolve(spark, sheet=evolve(spark.sheet, mods=()))
    return _plays(content, spark, bearer, without if bearer.kind == "passive" else None)


def field_words(spark: Unit, ability: Ability) -> str:
    figures = [f"{name.title()} {getattr(spark, name)}" for name in ATTRIBUTES]
    figures += (f"{COUNTED} {titled(name)}" for name in sheets.counters(spark))
    tags = _tags_asked_for(spark, ability)
    return (
        f"{spark.name} has {listed(figures, 'and')}, and Buddy beside it; both are hurt."
        f" A {' '.join((*tags, 'Brute'))} and a hurt Runt stand together at each of Close, Near and Far."
    )


def _plays(content: Content, spark: Unit, ability: Ability, without: Unit | None) -> list[Play]:
    """The plays of an ability. `without` is the Spark without it; any moment that then goes otherwise is shown too."""
    given = (
        *(f"tag {SPARK} {name} {COUNTED} until=combat" for name in sheets.counters(spark)),
        *(f"tag {' '.join(BRUTES)} {tag} until=combat" for tag in _tags_asked_for(spark, ability)),
    )

    def play(unit: Unit, moment: _Moment) -> Play:
        state = _with_spark(state_after((*_FIELD, *given, *moment.before)), unit)
        return played(moment.title, state, moment.command, content, moment.to_kill)

    moments = list(dict.fromkeys(_moments(spark, ability, _lines_on(spark, ability))))
    plays = [play(spark, moment) for moment in moments]
    for moment in _MOMENTS.values() if without else ():
        if without and moment not in moments and (found := play(spark, moment)) != play(without, moment):
            plays.append(found)
    return plays


def _moments(spark: Unit, ability: Ability, lines: Sequence[EffectLine]) -> Iterator[_Moment]:
    to_kill = any(line.host == "on-kill" for line in lines)
    if ability.kind == "supernova":
        yield _Moment("When it falls", ("start",), f"harm {SPARK} {LEFT} by={BRUTES[0]}", to_kill)
    elif ability.kind == "power":
        use = _Moment("When it is used", _IN_TURN, f"use {ability.id}")
        yield use
        if to_kill:
            yield evolve(use, title="When it kills", to_kill=True)
        provisos = {effect.proviso.name for effect in effects_of(lines) if effect.proviso}
        if "moved" in provisos or "moved-harm" in ability.numbers:
            yield evolve(use, title="After a move", before=(*_IN_TURN, f"move {SPARK} to {BRUTES[1]}"))
    for line in lines:
        if line.host == "health":
            harm = max(1, min(LEFT, spark.max_health) - (line.health or spark.max_health // 2))
            yield _Moment(line.trigger_text, ("start",), f"harm {SPARK} {harm} by={BRUTES[0]}")
        elif line.host in _MOMENTS and (line.host != "on-kill" or ability.kind == "passive"):
            yield _MOMENTS[line.host]


def _lines_on(spark: Unit, ability: Ability) -> list[EffectLine]:
    mods = (mod for mod in spark.sheet.mods if spark.sheet.bearer(mod).id == ability.id)
    return [*ability.lines, *(line for mod in mods for line in mod.lines)]


def _tags_asked_for(spark: Unit, ability: Ability) -> list[str]:
    """The tags that an aim, a condition or a behaviour needs a target to have already."""
    effects = effects_of(_lines_on(spark, ability))
    aims = (whom.tag for effect in effects for whom in (effect.to, effect.per) if whom)
    provisos = (effect.proviso.name for effect in effects if effect.proviso and effect.proviso != ELSE)
    others = {"", *PROVISOS, *ATTRIBUTES, "fuel", *sheets.counters(spark)}
    others |= {effect.detail for effect in effects if effect.kind == "tag"}
    return [tag for tag in dict.fromkeys((*aims, *provisos, _NEEDS.get(ability.behaviour, ""))) if tag not in others]


def _with_spark(state: State, spark: Unit) -> State:
    """The state with a Spark in the stand-in's place, and with the stand-in's conditions."""
    stand_in = state.units[SPARK]
    left = evolve(spark, health=min(LEFT, spark.max_health), fuel=min(LEFT, spark.max_fuel))
    placed = evolve(left, spot=stand_in.spot, conditions=stand_in.conditions, key=stand_in.key)
    return evolve(state, units={**state.units, SPARK: placed})
