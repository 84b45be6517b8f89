"""The verbs that write on a sheet: conditions, and corrections to its figures."""

from functools import partial

from nova_tui.core.content_kinds import key_names
from nova_tui.core.errors import Refusal
from nova_tui.core.fields import Fields
from nova_tui.core.limits import LARGEST
from nova_tui.core.questions import Choice, Number, Pick, Text
from nova_tui.core.text import checked_name, is_number, nearest, quoted, slug, unknown, whole_number
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter, choices
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight
from nova_tui.systems.sheet_engine.reducers.roster import list_question
from nova_tui.systems.sheet_engine.reducers.sheets import read_sheet
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.sheet_fields import sheet_fields
from nova_tui.systems.sheet_engine.state import Unit
from nova_tui.systems.sheet_engine.wording import items_text

verb = Verbs()

_DURATIONS = {
    "combat": "until the fight is finished",
    "round": "until the end of a round",
    "turn": "until the end of the unit's next turn",
    "removed": "until it is untagged",
}


@verb("tag UNIT… NAME [N] [until=combat|round|turn|removed] [rounds=N]", "Gives a condition, or any label.")
def tag(fight: SheetFight) -> None:
    bare, number = fight.ask.bare, fight.ask.last_number()
    words = _last_name(fight)
    handles = fight.ask.units("Tag whom?")
    name = _condition_name(
        fight, fight.run.text(Text("name", "The condition", suggestions=fight.conditions, catalogue=True), words)
    )
    fight.args.say(*number)
    amount = whole_number(number[0], "the amount") if number else 0
    until, rounds = _duration(fight, bare)
    for handle in handles:
        fight.tag(handle, name, until, amount, rounds)


@verb("untag UNIT… NAME", "Ends a condition.")
def untag(fight: SheetFight) -> None:
    words = _last_name(fight)
    handles = fight.ask.units("Untag whom?", UnitFilter(among=lambda unit: unit.conditions))
    held = [(handle, condition) for handle in handles for condition in fight[handle].conditions]
    names = choices(condition.name for _, condition in held)
    if not names:
        raise Refusal(f"{fight[handles[0]].label} has no conditions")
    name = fight.run.choose(Pick("condition", "Which condition ends?", names, catalogue=True), words)
    fight.emit(*(e.Untagged(handle, name, condition.other) for handle, condition in held if condition.name == name))


def _last_name(fight: SheetFight) -> list[str]:
    return [fight.args.words.pop()] if len(fight.args.words) > 1 else []


def _condition_name(fight: SheetFight, text: str) -> str:
    name = slug(checked_name(text, "a condition"))
    if is_number(text):
        raise Refusal(f"a condition needs a name, not the number {text}")
    if name in fight.state.units:
        fight.warn(f"{quoted(name)} is a unit's handle, not a condition")
    elif name not in fight.conditions and (close := nearest(name, fight.conditions, 0.8)):
        fight.warn(f"{quoted(name)} is only a label; did you mean {close[0]}?")
    return name


def _duration(fight: SheetFight, bare: bool) -> tuple[str, int]:
    counted = fight.args.options.peek("rounds") is not None
    durations = {"round": "", **_DURATIONS} if counted else _DURATIONS
    until = fight.ask.choice(Pick("until", "For how long?", choices(durations)), bare)
    if until != "round" and counted:
        raise Refusal(f"rounds= does not go with until={until}")
    return until, fight.ask.number(
        Number("rounds", "How many rounds, counting this one?", 1), bare and until == "round"
    )


@verb("set UNIT KEY=VALUE…", "Corrects the name, or any number or list on a sheet.")
def set_(fight: SheetFight) -> None:
    unit = fight[fight.ask.unit("unit", "Whose sheet?", UnitFilter(among=lambda unit: True))]
    given = _corrections(fight, unit)
    name = checked_name(given.pop("name", unit.name))
    sheet = Fields(given).read(partial(read_sheet, fight.layout, unit.kind, name=name))
    if name != unit.name:
        fight.emit(e.Renamed(unit.handle, name))
    fight.emit(*(e.Listed(unit.handle, key, items) for key, items in sheet.lists.items()))
    for key, value in sheet.numbers.items():
        _correct(fight, unit.handle, key, value)
    fight.corrected(unit)
    if "health" in sheet.numbers or fight[unit.handle]["health"] != unit["health"]:
        fight.settle(unit.handle)
    for objection in fight.objections(fight[unit.handle]):
        if objection not in fight.objections(unit):
            fight.warn(objection)


def _corrections(fight: SheetFight, unit: Unit) -> dict[str, str]:
    keys = [*fight.layout.keys(unit.kind), "name"]
    given = fight.args.table(keys, partial(key_names, sheet_fields(fight.layout, unit.kind)))
    fight.args.refuse_other_names()
    for key, _ in fight.args.options.left():
        if key not in ("key", "value"):
            raise unknown("key", key, keys)
    if given:
        return given
    listed = tuple(Choice(key, fight.layout.label(key), _shown(unit, key)) for key in keys)
    key = fight.ask.choice(Pick("key", f"Correct what for {unit.label}?", listed, catalogue=True), True)
    return {key: fight.ask.option(_value_question(fight, unit, key), True) or "none"}


def _value_question(fight: SheetFight, unit: Unit, key: str) -> Number | Text:
    if key in unit.numbers:
        return Number("value", fight.layout.label(key), -LARGEST, default=unit[key])
    prompts = {listing.key: list_question(listing).prompt for listing in fight.layout.lists}
    return Text("value", prompts.get(key, "The new name"), optional=key in prompts)


def _shown(unit: Unit, key: str) -> str:
    return unit.name if key == "name" else str(unit[key]) if key in unit.numbers else items_text(unit.items(key))


def _correct(fight: SheetFight, handle: str, key: str, value: int) -> None:
    """Sets a sheet's numbers. A pool never exceeds its maximum: whichever of the two was not set is adjusted."""
    fight.change(handle, key, value, "set")
    unit, pool = fight[handle], key.removeprefix("max-")
    if f"max-{pool}" in unit.numbers and unit[pool] > unit.most(pool):
        fight.change(handle, f"max-{pool}" if key == pool else pool, value, "to match")
