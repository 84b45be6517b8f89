"""The plain verbs: the GM's direct changes, which belong to no turn and have no cost."""

from nova_tui.core import limits, named
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Number, Text
from nova_tui.core.text import is_number, whole_number
from nova_tui.systems.clocks import concealing
from nova_tui.systems.clocks.concealing import Concealable
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.abilities import rolls
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm import durations
from nova_tui.systems.nova.reducers.harm import harm as harms
from nova_tui.systems.nova.reducers.menus import ANY_KIND, HARMABLE, Units, is_called, on_field
from nova_tui.systems.nova.reducers.movement import arrivals, places
from nova_tui.systems.nova.reducers.turns import boundaries
from nova_tui.systems.nova.state import FRIENDS, Kind, State, Unit
from nova_tui.systems.nova.views import panels

_FRIENDS_FIRST: tuple[Kind, ...] = (*FRIENDS, "enemy", "object")
_HIDEABLE: tuple[Kind, ...] = ("enemy", "ally", "object")


def harm(fight: Fight) -> None:
    source = fight.unit_option("by")
    units, amount = _units_and_amount(fight, HARMABLE, "Harm whom?", Number("amount", "How much Harm?"))
    enemy = source if source and source.kind == "enemy" else None
    by = (source.owner or source.handle) if source else ""
    harms.strike(fight, (harms.Hit(unit, Sum.of(amount), "", by, source, enemy) for unit in units))
    if enemy and enemy.block.having("wound"):
        fight.remind("its Wound is set off by `attack` and `act`, not by plain Harm", enemy)


def heal(fight: Fight) -> None:
    question = Number("amount", "How much Health?")
    units, amount = _units_and_amount(fight, _FRIENDS_FIRST, "Heal whom?", question, likely=_most_hurt(fight.state))
    for unit in units:
        if not unit.max_health:
            fight.remind("has no Health, so nothing happens to it", unit)
        harms.heal(fight, unit, Sum.of(amount))


def shield(fight: Fight) -> None:
    question = Number("amount", "How much Harm does the shield take? 0 ends it")
    units, amount = _units_and_amount(
        fight, _FRIENDS_FIRST, "Shield whom?", question, dormant_too=True, likely=_most_hurt(fight.state)
    )
    for unit in units:
        if not unit.max_health:
            fight.remind("has no Health, so it needs no shield", unit)
        else:
            fight.emit(e.ShieldChanged(unit.handle, unit.shield, amount))


def fuel(fight: Fight) -> None:
    question = Number("amount", "How much Fuel? A minus takes it away", -limits.LARGEST)
    units, amount = _units_and_amount(
        fight, ("spark",), "Whose Fuel?", question, dormant_too=True, likely=_emptiest(fight.state)
    )
    for spark in units:
        harms.change_fuel(fight, spark, amount)


def kill(fight: Fight) -> None:
    source = fight.unit_option("by")
    for unit in Units(fight, HARMABLE, shows=on_field).several("Kill whom?"):
        _end_turn_of(fight, unit)
        harms.kill(fight, unit, source.handle if source else "")


def flee(fight: Fight) -> None:
    for unit in Units(fight, HARMABLE, shows=on_field).several("Who flees the fight?"):
        if on_field(unit):
            _end_turn_of(fight, unit)
            fight.emit(e.StatusChanged(unit.handle, "fled"))
            durations.lift(fight, unit, unit.conditions, quiet=True)


def remove(fight: Fight) -> None:
    _take_out(fight, Units(fight, ANY_KIND, shows=lambda unit: True).several("Remove whom, as if never there?"))


def leave(fight: Fight) -> None:
    """A player leaves the table. The Spark keeps what it has, and `rejoin` brings it back."""
    _take_out(fight, Units(fight, ("spark",), shows=on_field).several("Whose player leaves?"), left=True)


def _take_out(fight: Fight, units: list[Unit], left: bool = False) -> None:
    # Conditions that wait for the removed units' turns end now, or they would never end.
    boundaries.expire(fight, lambda until: any(until.owner == unit.handle for unit in units), triggers=False)
    for unit in units:
        if unit.handle in fight.state.units:
            _end_turn_of(fight, unit)
            places.remove(fight, unit, left)


def hide(fight: Fight) -> None:
    menu = Units(fight, _HIDEABLE, shows=lambda unit: on_field(unit) and not unit.hidden, lenient=True)
    handles = concealing.choose(fight.run, menu, _concealables(fight.state), hiding=True)
    fight.emit(*(e.Concealed(handle, True) for handle in handles if not fight.state.units[handle].hidden))


def reveal(fight: Fight) -> None:
    menu = Units(fight, _HIDEABLE, shows=lambda unit: unit.hidden, lenient=True)
    for handle in concealing.choose(fight.run, menu, _concealables(fight.state), hiding=False):
        arrivals.reveal(fight, fight.state.units[handle])


def _concealables(state: State) -> list[Concealable]:
    objectives = (
        Concealable("objective", one.name, one.hidden, e.ObjectiveChanged(key, evolve(one, hidden=not one.hidden)))
        for key, one in state.objectives.items()
    )
    return [*objectives, *concealing.concealable_clocks(state.clocks)]


def note(fight: Fight) -> None:
    # A mission's notes go into the campaign's journal, so there the screen asks who may read the note.
    asks = bool(fight.state.mission.name) and fight.on_screen and not fight.args.words
    text = fight.run.text(Text("text", "A note" if asks else "A note, for you alone"), fight.args.take(None))
    if asks:
        readers = (Choice("note", "Only you"), Choice("tell", "The players too"))
        fight.args.verb = named.choose_from_menu(fight.run, "readers", "Who may read it?", readers)
    fight.emit(e.Noted("shared" if fight.args.verb == "tell" else "note", text))
    rolls.owe_consequence(fight, False)


def tell(fight: Fight) -> None:
    fight.emit(e.Noted("shared", fight.run.text(Text("text", "A note, for the players too"), fight.args.take(None))))
    rolls.owe_consequence(fight, False)


def change(fight: Fight) -> None:
    question = Text("text", "What changes in the fight?", suggestions=panels.changes(fight.state))
    fight.emit(e.Noted("change", fight.run.text(question, fight.args.take(None))))
    if fight.state.phase == "gm":
        fight.count("round", "changes")
    rolls.owe_consequence(fight, False)


def _units_and_amount(
    fight: Fight, kinds: tuple[Kind, ...], prompt: str, question: Number, dormant_too: bool = False, likely: str = ""
) -> tuple[list[Unit], int]:
    """Asks for units and an amount. The amount comes first, so that the choice of units can be previewed in full."""
    words = fight.args.words
    typed = [words.pop()] if words and is_number(words[-1]) else []
    if len(words) > 1 and not typed and not is_called(fight.state, words[-1]):
        whole_number(words[-1], "the amount")
    amount = fight.run.number(question, typed)
    said = fight.args.unsay()
    units = Units(fight, kinds, shows=on_field).several(prompt, likely)
    fight.args.say(*said)
    for unit in units:
        if unit.status in ("dormant", "banished") and not dormant_too:
            fight.remind(f"is {unit.status}, so nothing happens to it", unit)
    return units, amount


def _most_hurt(state: State) -> str:
    hurt = [friend for friend in state.standing("spark", "ally") if friend.injured]
    return min(hurt, key=lambda friend: friend.health).handle if hurt else ""


def _emptiest(state: State) -> str:
    low = [spark for spark in state.awake if spark.fuel < spark.max_fuel]
    return min(low, key=lambda spark: spark.fuel).handle if low else ""


def _end_turn_of(fight: Fight, unit: Unit) -> None:
    if fight.state.active == unit.handle:
        fight.emit(e.TurnEnded(unit.handle))
        fight.clear("turn")
