"""The round: the players' turns in any order, then the GM's."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Number, Text
from nova_tui.core.text import listed, plural
from nova_tui.systems.miasma.apply import DropsOwed, MissionBegan
from nova_tui.systems.miasma.reducers.fight import Miasma
from nova_tui.systems.miasma.view import ATTRIBUTES, GM, PLAYERS, STRUCK, waiting
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import ACTIVE, ENEMY, PC, State, Unit

verb = Verbs()


@verb("turn PC", "Begins a character's turn, ending any open one.")
def turn(fight: Miasma) -> None:
    def objection(unit: Unit) -> str:
        return fight.unable(unit) or (
            f"{unit.label} has had a turn this round" if unit.handle in fight.state.acted else ""
        )

    fight.require_fight()
    handle = fight.ask.unit("unit", "Whose turn?", UnitFilter(PC, objection=objection))
    fight.end_turn()
    if fight.state.phase == GM:
        fight.warn("the players' turns are over for this round")
        fight.emit(e.PhaseBegan(PLAYERS))
    fight.begin_turn(handle)


@verb("end", "Ends the open turn.")
def end(fight: Miasma) -> None:
    fight.emit(e.Acted(fight.character(), "ends the turn"))
    fight.end_turn()


@verb("gm", "Begins the GM turn.")
def gm(fight: Miasma) -> None:
    fight.require_fight()
    if fight.state.phase == GM:
        raise Refusal("it is already the GM turn")
    if names := listed((unit.name for unit in waiting(fight.state)), "and"):
        fight.caution(f"no turn yet for {names}")
    fight.end_turn()
    fight.emit(e.PhaseBegan(GM))


@verb("next", "Ends the round, going through the GM turn if it has not begun.")
def next_(fight: Miasma) -> None:
    if fight.state.phase != GM:
        gm(fight)
    if owed := sum(fight.state.owed):
        fight.caution(f"{plural(owed, 'drop')} not yet rolled")
    for enemy in fight.state.side(ENEMY):
        fight.expire(enemy.handle, "turn")
    fight.next_round()


@verb("react ENEMY TARGET [damage=N]", "An enemy attacks as the consequence of a roll.")
def react(fight: Miasma) -> None:
    adjust, _ = fight.ask.adjusting("Other damage")
    roll = fight.state.last_roll
    who = UnitFilter(ENEMY, objection=fight.unable, likely=lambda unit: roll and unit.handle == roll.other)
    strike(fight, fight.ask.unit("unit", "Which enemy reacts?", who), adjust, roll.unit if roll else "")


def follow_up(state: State, played: str) -> str:
    """The command to open next: in the GM turn, one attack leads to another."""
    able = (unit for unit in state.side(ENEMY) if unit.status == ACTIVE and not unit.hidden and not unit.tally(STRUCK))
    return "attack" if played == "attack" and state.phase == GM and any(able) else ""


def strike(fight: Miasma, enemy: str, adjust: bool, likely_target: str = "") -> None:
    """An enemy's attack. Enemies never roll to hit."""
    if not fight.state.fighting:
        fight.warn("no fight is under way")
    target = fight.target(enemy, likely=likely_target)
    damage = fight.ask.number(Number("damage", "How much damage?", default=fight[enemy]["damage"]), adjust)
    fight.emit(e.Acted(enemy, "attacks", target))
    fight.harm(target, damage, enemy)
    if fight.state.phase == GM and not fight.state.conceals(target):
        fight.tally(enemy, STRUCK, 1)


@verb("change TEXT", "Notes the GM's change to the battle.")
def change(fight: Miasma) -> None:
    fight.emit(e.Noted("The battle changes: " + fight.run.text(Text("text", "What changes?"), fight.args.take(None))))


@verb("mission", "Begins a new mission: Health, miasma and the attributes lost to Revive come back.")
def mission(fight: Miasma) -> None:
    if fight.state.fighting:
        fight.warn("a fight is under way")
        fight.finish()
    fight.emit(MissionBegan(), DropsOwed((0, 0)))
    fight.clear_drops(len(fight.state.drops))
    for unit in fight.state.side(PC):
        for key in ATTRIBUTES:
            fight.change(unit.handle, key, unit[key] + unit.tally(f"lost-{key}"), "new mission")
        for key in ("health", "miasma"):
            fight.refill(unit.handle, key, "new mission")
        fight.clear_tallies(unit.handle, "lost-", "risen", "used-")
        fight.set_status(unit.handle, fight.layout.fresh)
