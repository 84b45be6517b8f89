"""`set`, `tag` and `untag`: the GM's direct say over a unit."""

from attrs import evolve

from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.run import Asked
from nova_tui.core.text import checked_name, is_number, nearest, one_of, quoted, slug, titled, unknown, whole_number
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.conditions import KNOWN, MEASURED, SPENT
from nova_tui.systems.nova.prep.enemies import read_overrides
from nova_tui.systems.nova.prep.keywords import DURATIONS
from nova_tui.systems.nova.reducers import boundaries, durations, keywords
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import ANY_KIND, Units, on_field
from nova_tui.systems.nova.state import Condition, Unit

#: Maxima come first, so that one command can raise both.
_SPARK_KEYS = ("max-health", "health", "max-fuel", "fuel", *ATTRIBUTES, "name")
_ENEMY_KEYS = ("max-health", "health", "harm", "range", "name")
_FIGURES: dict[str, e.Figure] = {
    "max-health": "max_health",
    "max-fuel": "max_fuel",
    "sun": "sun",
    "moon": "moon",
    "shade": "shade",
}


def set_(fight: Fight) -> None:
    unit = Units(fight, ("spark", "enemy", "thrall"), shows=on_field, lenient=True).one("unit", "Correct whom?")
    keys = _SPARK_KEYS if unit.kind == "spark" else _ENEMY_KEYS
    values = fight.args.table(keys)
    for key, _ in fight.args.options.left():
        if key not in ("field", "value"):
            raise unknown(f"figure of {unit.label}", key, keys)
    for key, value in (values or _ask_correction(fight, keys)).items():
        _correct(fight, fight.now(unit), key, value)


def tag(fight: Fight) -> None:
    words = fight.args.words
    amount = [words.pop()] if len(words) > 2 and is_number(words[-1]) else []
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=on_field).several("Tag whom?")
    name = slug(checked_name(fight.run.text(Text("condition", "Which condition?", suggestions=(*KNOWN,)), typed)))
    _warn_of_near_miss(fight, name)
    number = fight.run.number(Number("amount", "How much?"), amount) if amount else int(name in MEASURED)
    until = fight.args.option("until")
    if until is None and not typed and fight.on_screen:
        choices = tuple(Choice(word, f"For the {word}") for word in ("combat", "round", "turn", "mission"))
        raise Asked(Pick("until", "For how long?", choices))
    lasts = one_of(until or "combat", DURATIONS, "duration")
    source = fight.unit_option("by") or fight.state.units.get(fight.state.active)
    detail = _detail(fight, name)
    if name == "taunted" and source is None:
        sparks = tuple(Choice(spark.handle, spark.name, unit=spark.handle) for spark in fight.state.awake)
        if len(sparks) > 1:
            raise Asked(Pick("by", "Whom must it attack?", sparks))
        source = fight.state.viewpoint()
    for unit in units:
        ends = durations.USED if name in SPENT and lasts == "combat" else durations.named(fight.state, lasts, unit)
        condition = Condition(name, ends, number, source.handle if source and name in KNOWN else "", detail=detail)
        if name == "disrupted" and unit.kind == "spark":
            keywords.disrupt(fight, unit, number or 1, evolve(condition, amount=0))
        else:
            durations.afflict(fight, unit, condition)


def untag(fight: Fight) -> None:
    words = fight.args.words
    typed = [words.pop()] if len(words) > 1 else []
    units = Units(fight, ANY_KIND, shows=lambda unit: bool(unit.conditions), lenient=True).several("Untag whom?")
    names = dict.fromkeys(condition.name for unit in units for condition in unit.conditions)
    if not names:
        raise Refusal(f"{units[0].label} has no conditions")
    choices = tuple(Choice(name, titled(name)) for name in names)
    name = fight.run.choose(Pick("condition", "Which condition ends?", choices), typed)
    boundaries.end(fight, [(unit, condition) for unit in units for condition in unit.held(name)])


def _ask_correction(fight: Fight, keys: tuple[str, ...]) -> dict[str, str]:
    choices = tuple(Choice(key, titled(key)) for key in keys)
    key = fight.run.choose(Pick("field", "Which figure?", choices), [])
    if key in ("name", "range"):
        value = fight.run.text(Text("value", f"New {key}"), [])
    else:
        value = str(fight.run.number(Number("value", f"New {titled(key)}"), []))
    fight.args.unsay(2)
    fight.args.keep(key, value)
    return {key: value}


def _correct(fight: Fight, unit: Unit, key: str, value: str) -> None:
    if key == "name":
        fight.emit(e.Renamed(unit.handle, checked_name(value)))
    elif key in ("harm", "range"):
        fight.emit(e.Rearmed(unit.handle, read_overrides(unit.block, Fields({key: value})).attacks))
    elif key == "health":
        set_health(fight, unit, whole_number(value, key))
    elif key == "fuel":
        fight.emit(e.FuelChanged(unit.handle, unit.fuel, min(unit.max_fuel, whole_number(value, key)), "Set"))
    else:
        number = whole_number(value, key, low=int(key != "max-fuel"))
        fight.emit(e.Corrected(unit.handle, _FIGURES[key], number))
        if key == "max-health" and (unit.health > number or (unit.standing and not unit.max_health)):
            set_health(fight, fight.now(unit), number)
        if key == "max-fuel" and unit.fuel > number:
            fight.emit(e.FuelChanged(unit.handle, unit.fuel, number, "Set"))


def set_health(fight: Fight, unit: Unit, health: int) -> None:
    """Its status follows its Health, with no Supernova, Expire or drop."""
    if not unit.max_health:
        raise Refusal(f"{unit.label} has no Health; set its max-health first")
    fight.emit(e.HealthChanged(unit.handle, unit.health, min(health, unit.max_health), "set", health))
    if health and unit.status in ("dead", "dormant"):
        fight.emit(e.StatusChanged(unit.handle, "active"))
    elif not health and unit.status not in ("dead", "dormant"):
        fight.emit(e.StatusChanged(unit.handle, "dormant" if unit.kind == "spark" else "dead"))
        if unit.kind != "spark":
            durations.lift(fight, unit, unit.conditions, quiet=True)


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
