"""The plain verbs: the GM's direct changes, which belong to no turn and have no cost."""

from nova_tui.core.errors import Refusal
from nova_tui.core.handles import alias
from nova_tui.core.lettering import give_key
from nova_tui.core.questions import Number, Pick, Text
from nova_tui.core.text import checked_name
from nova_tui.systems.clocks import concealing
from nova_tui.systems.clocks import reducers as clocks
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import ANYONE, UnitFilter
from nova_tui.systems.sheet_engine.reducers.fight import SheetFight, gone
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import ENEMY, FLED, PC

verb = Verbs()

PRESENT = UnitFilter(objection=gone)
_HURT_FIRST = UnitFilter(objection=gone, likely=lambda unit: unit.kind == PC and unit["health"] < unit.most("health"))


@verb("start", "Begins round 1, or a new fight after one has finished.")
def start(fight: SheetFight) -> None:
    if fight.state.fighting:
        raise Refusal("the fight has already started")
    fight.start()


@verb("finish", "Ends the fight, and the conditions that last for it.")
def finish(fight: SheetFight) -> None:
    fight.require_fight()
    fight.finish()


@verb("title TEXT", "Names the combat.")
def title(fight: SheetFight) -> None:
    fight.emit(e.Titled(checked_name(fight.run.text(Text("title", "The combat's title"), fight.args.take(None)))))


@verb("note TEXT", "Writes a note in the log, which the players never see.")
def note(fight: SheetFight) -> None:
    fight.emit(e.Noted(fight.run.text(Text("text", "Note"), fight.args.take(None))))


def units_and_amount(
    fight: SheetFight, who: str, how_much: str, among: UnitFilter = PRESENT
) -> tuple[tuple[str, ...], int]:
    question = Number("amount", how_much)
    if not fight.ask.bare:
        words = fight.ask.last_number()
        return fight.ask.units(who, among), fight.run.number(question, words)
    # From a hotkey the amount is asked first, so that the choice of units can be previewed in full.
    amount = fight.run.number(question, [])
    said = fight.args.unsay()
    handles = fight.ask.units(who, among)
    fight.args.say(*said)
    return handles, amount


def harmed_by(fight: SheetFight) -> str:
    word = fight.ask.option(Pick("by", "Who did it?"), False)
    if word is None:
        return ""
    fight.args.keep("by", handle := fight.ask.menu(ANYONE).resolve(word).value)
    return handle


def opponents_first(fight: SheetFight) -> UnitFilter:
    """Lists first the opponents of whoever is acting; with nobody acting, the enemies."""
    actor = fight.state.units.get(fight.state.active)
    own_side = actor.kind if actor else PC
    return UnitFilter(objection=gone, likely=lambda unit: unit.kind != own_side and not unit.hidden)


@verb("harm UNIT… N [by=UNIT]", "Deals damage.")
def harm(fight: SheetFight) -> None:
    handles, amount = units_and_amount(fight, "Who takes damage?", "How much damage?", opponents_first(fight))
    by = harmed_by(fight)
    for handle in handles:
        fight.harm(handle, amount, by)


@verb("heal UNIT… N", "Heals, up to the maximum.")
def heal(fight: SheetFight) -> None:
    handles, amount = units_and_amount(fight, "Who heals?", "By how much?", _HURT_FIRST)
    for handle in handles:
        fight.heal(handle, amount)


@verb("kill UNIT… [by=UNIT]", "Takes a unit straight to the end of its Health.")
def kill(fight: SheetFight) -> None:
    handles, by = fight.ask.units("Who dies?", PRESENT), harmed_by(fight)
    for handle in handles:
        unit = fight[handle]
        health = min(fight.fatal_health(unit), unit["health"])
        fight.emit(e.Harmed(handle, unit["health"] - health, health, by))
        fight.settle(handle, by)
        if handle == fight.state.active and not fight.takes_turns(fight[handle]):
            fight.end_turn()


@verb("flee UNIT…", "Takes a unit out of the fight, but leaves it on the board.")
def flee(fight: SheetFight) -> None:
    for handle in fight.ask.units("Who flees?", PRESENT):
        fight.set_status(handle, FLED)


@verb("remove UNIT…", "Takes a unit off the board. Its handle is never used again.")
def remove(fight: SheetFight) -> None:
    for handle in fight.ask.units("Remove whom?", UnitFilter(among=lambda unit: True)):
        for unit in fight.state.units.values():
            fight.emit(
                *(e.Untagged(unit.handle, held.name, handle) for held in unit.conditions if held.other == handle)
            )
        fight.emit(e.Removed(handle))


@verb("hide UNIT…", "Hides enemies or clocks from the players.")
def hide(fight: SheetFight) -> None:
    for handle in _enemies_to_conceal(fight, hiding=True):
        if fight[handle].hidden:
            raise Refusal(f"{fight[handle].label} is already hidden")
        fight.emit(e.Hid(handle))


@verb("reveal UNIT…", "Shows hidden enemies or clocks to the players.")
def reveal(fight: SheetFight) -> None:
    for handle in _enemies_to_conceal(fight, hiding=False):
        state = fight.state
        if not fight[handle].hidden:
            raise Refusal(f"{fight[handle].label} is not hidden")
        known_as = state.aliases.get(handle) or alias(handle, state.used, state.aliases)
        fight.emit(e.Revealed(handle, known_as, give_key(fight.run, handle, hidden=False)))


def _enemies_to_conceal(fight: SheetFight, hiding: bool) -> list[str]:
    menu = fight.ask.menu(UnitFilter(ENEMY, lambda unit: unit.hidden != hiding))
    return concealing.choose(fight.run, menu, concealing.concealable_clocks(fight.state.clocks), hiding)


@verb(f"clock {clocks.CLOCK_USAGE}", clocks.CLOCK_HELP)
def clock(fight: SheetFight) -> None:
    clocks.clock(fight.run)


@verb(f"tick {clocks.TICK_USAGE}", clocks.TICK_HELP)
def tick(fight: SheetFight) -> None:
    clocks.tick(fight.run)
