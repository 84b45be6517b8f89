"""`tag` and `untag`: conditions and labels that the GM gives and ends."""

from attrs import evolve

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.run import Asked
from nova_tui.core.text import checked_name, is_number, nearest, one_of, quoted, slug, titled
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.conditions import FOR_ENEMIES, FOR_SPARKS, KNOWN, MEASURED, SOURCED, SPENT
from nova_tui.systems.nova.names import ConditionName, typed_condition
from nova_tui.systems.nova.prep.keywords import DURATIONS
from nova_tui.systems.nova.reducers import auras, boundaries, durations, keywords
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units, on_field
from nova_tui.systems.nova.state import Condition, Unit


def tag(fight: Fight) -> None:
    words = fight.args.words
    amount = [words.pop()] if len(words) > 2 and is_number(words[-1]) else []
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=on_field).several("Tag whom?")
    answer = fight.run.text(Text("condition", "Which condition?", suggestions=(*KNOWN,)), typed)
    name = typed_condition(slug(checked_name(answer)))
    _warn_of_near_miss(fight, name)
    number = fight.run.number(Number("amount", "How much?"), amount) if amount else int(name in MEASURED)
    lasts = _duration(fight, asks=fight.on_screen and not typed)
    source, detail = _source(fight, name), _detail(fight, name)
    for unit in units:
        ends = durations.USED if name in SPENT and lasts == "combat" else durations.named(fight.state, lasts, unit)
        condition = Condition(name, ends, number, source, detail=detail)
        if name == "disrupted" and unit.kind == "spark":
            keywords.disrupt(fight, unit, number or 1, evolve(condition, amount=0))
        else:
            durations.afflict(fight, unit, condition)
        _mention_no_effect(fight, unit, name)


def untag(fight: Fight) -> None:
    words = fight.args.words
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=lambda unit: bool(unit.conditions), lenient=True).several("Untag whom?")
    names = dict.fromkeys(condition.name for unit in units for condition in unit.conditions)
    if not names:
        raise Refusal(f"{units[0].label} has no conditions")
    choices = tuple(Choice(name, titled(name)) for name in names)
    name = typed_condition(fight.run.choose(Pick("condition", "Which condition ends?", choices), typed))
    for unit in units:
        auras.suspend(fight, unit, name)
    boundaries.end(fight, [(unit, condition) for unit in units for condition in unit.held(name)])


def _mention_no_effect(fight: Fight, unit: Unit, name: ConditionName) -> None:
    if unit.status in ("dead", "fled"):
        fight.remind(f"is {unit.status}, so it cannot be {titled(name)}", unit)
    elif (unit.kind == "spark" and name in FOR_ENEMIES) or (unit.kind == "enemy" and name in FOR_SPARKS):
        fight.remind(f"{titled(name)} is only a label on {'a Spark' if unit.kind == 'spark' else 'an enemy'}", unit)


def _duration(fight: Fight, asks: bool) -> str:
    until = fight.args.option("until")
    if until is None and asks:
        choices = tuple(Choice(word, f"For the {word}") for word in ("combat", "round", "turn", "mission"))
        raise Asked(Pick("until", "For how long?", choices))
    return one_of(until or "combat", DURATIONS, "duration")


def _source(fight: Fight, name: ConditionName) -> str:
    """The handle of the unit behind a known condition. A taunt needs one, and in a script takes the first awake."""
    state = fight.state
    named = fight.unit_option("by")
    if named and name not in SOURCED:
        fight.remind(f"by={named.handle} changes nothing: no rule asks who gave {titled(name)}")
    source = named or state.units.get(state.active)
    if name == "taunted" and source is None:
        if fight.on_screen and not fight.run.context.again and len(state.awake) > 1:
            sparks = tuple(Choice(spark.handle, spark.name, unit=spark.handle) for spark in state.awake)
            raise Asked(Pick("by", "Whom must it attack?", sparks))
        source = next(iter(state.awake), None)
    return source.handle if source and name in KNOWN else ""


def _warn_of_near_miss(fight: Fight, name: str) -> None:
    if name in KNOWN:
        return
    if name in fight.state.units:
        fight.warn(f"{quoted(name)} is a unit, and would only be a label here")
    elif close := [known for known in KNOWN if len(name) > 2 and known.startswith(name)] or nearest(name, KNOWN, 0.8):
        fight.warn(f"{quoted(name)} would only be a label; did you mean {close[0]}?")


def _detail(fight: Fight, name: str) -> str:
    if name != "weakened":
        return ""
    choices = tuple(Choice(attribute, attribute.title()) for attribute in ATTRIBUTES)
    return fight.run.choose(Pick("attribute", "Weaken which Attribute?", choices))
