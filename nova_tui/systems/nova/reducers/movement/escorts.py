"""`escort`: an ally or an object that goes wherever one Spark goes. `places.relocate` moves it along."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Pick
from nova_tui.core.text import slug
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import ANY_SPARK
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.menus import Units, on_field
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import State, Unit

_ESCORTED = ("ally", "object")


def escort(fight: Fight) -> None:
    state = fight.state
    if not fight.args.words and not state.standing("ally", "object"):
        raise Refusal("there is no ally or object to escort; add one first")

    def company(unit: Unit) -> str:
        return f"with {state.label(state.escorts[unit.handle])}" if unit.handle in state.escorts else ""

    menu = Units(fight, ("ally", "object"), shows=on_field, detail=company)
    unit = menu.one("unit", "Escort whom, or carry what?", automatic=True)
    if not unit.standing:
        raise Refusal(f"{unit.label} is {unit.fate}")
    prompt = f"{unit.label} goes with which Spark?"
    ends = fight.on_screen and unit.handle in state.escorts
    beside = (
        one.handle for one in state.awake if one.spot == unit.spot and one.handle != state.escorts.get(unit.handle)
    )
    likely = min(beside, key=lambda handle: handle != state.active, default="")
    prompt = f"{prompt} None ends the escort" if ends else prompt
    question = Pick("spark", prompt, optional=ends, automatic=False, likely=likely)
    if sparks := Units(fight, ("spark",), viewer=unit).pick(question, fight.args.take()):
        begin(fight, unit, sparks[0])
    elif unit.handle in state.escorts:
        fight.emit(e.Escorted(unit.handle))
    else:
        fight.remind("has no escort", unit)


def begin(fight: Fight, unit: Unit, spark: Unit) -> None:
    if not spark.standing:
        raise Refusal(f"{spark.name} is {spark.status} and cannot escort anyone")
    fight.emit(e.Escorted(unit.handle, spark.handle))
    relocate(fight, {unit.handle: spark.spot}, "follows")


def assign(fight: Fight, units: list[Unit], wanted: str) -> None:
    """Gives an encounter's group its escort: the Spark named, if that Spark is here, or else the GM's choice."""
    awake = fight.state.awake
    if not awake:
        fight.remind("has no Spark to go with yet; give it an escort later", units[0])
        return
    named = [spark for spark in awake if spark.handle == slug(wanted)]
    if not named:
        if wanted != ANY_SPARK:
            fight.remind(f"was to go with {wanted}, who is not here", units[0])
        prompt = f"{units[0].label} goes with which Spark? None leaves it to {awake[0].name}"
        named = Units(fight, ("spark",)).pick(Pick("escort", prompt, optional=True)) if awake[1:] else []
    for unit in units:
        begin(fight, unit, (named or awake)[0])


def end_lapsed(fight: Fight) -> None:
    for handle, spark in fight.state.escorts.items():
        if not _holds(fight.state, handle, spark):
            fight.emit(e.Escorted(handle))


def _holds(state: State, handle: str, spark_handle: str) -> bool:
    unit, spark = state.units.get(handle), state.units.get(spark_handle)
    if unit is None or spark is None:
        return False
    return unit.kind in _ESCORTED and on_field(unit) and spark.standing
