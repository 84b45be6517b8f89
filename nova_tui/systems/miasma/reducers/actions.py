"""Powers, the actions that need no roll, and rising from fallen."""

from functools import partial

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Dice, Number, Pick, Text
from nova_tui.core.text import titled
from nova_tui.systems.miasma.reducers.fight import Miasma
from nova_tui.systems.miasma.view import ATTRIBUTES, FALLEN
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import ANYONE, OpenMenu, UnitFilter, unlisted
from nova_tui.systems.sheet_engine.reducers.fight import gone
from nova_tui.systems.sheet_engine.reducers.plain import units_and_amount
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import ACTIVE, PC, Unit

verb = Verbs()

ABILITIES = ("taunt", "placate", "operate", "enervate")
REST, DEFEND = 2, 2


def _fallen(unit: Unit) -> bool:
    return unit.status == FALLEN


@verb("use POWER [TARGET] [health=N]", "Spends 1 miasma on a power, each once a turn. Recover heals its target.")
def use(fight: Miasma) -> None:
    unit = fight[fight.character()]
    fight.warn(fight.fallen(unit))
    power = _power(fight, unit)
    fight.tally(unit.handle, f"used-{power}", 1)
    target = _recovered(fight) if power == "recover" else _named_target(fight)
    fight.emit(e.Acted(unit.handle, f"uses {titled(power)}{' on' if target else ''}", target))
    fight.spend(unit.handle, "miasma", 1, "power")
    if power == "recover" and target:
        fight.heal(target, fight.ask.number(Number("health", "How much Health?", 1), fight.ask.live), "Recover")
    elif power != "recover":
        fight.emit(e.Reminded(unit.handle, f"apply {titled(power)}"))


def _power(fight: Miasma, unit: Unit) -> str:
    def choice(power: str) -> Choice:
        warning = f"{titled(power)} has been used this turn" if unit.tally(f"used-{power}") else ""
        return Choice(power, titled(power), "1 miasma", warning=warning)

    powers = unit.items("powers")
    if not powers and not fight.args.words:
        raise Refusal(f"{unit.label} has no powers; give some with: set {unit.handle} powers=NAME,NAME")
    menu = OpenMenu(tuple(map(choice, powers)), partial(unlisted, f"in {unit.label}'s loadout", powers))
    return fight.run.choose(Pick("power", f"Which power does {unit.label} use?"), fight.args.take(), menu)


def _recovered(fight: Miasma) -> str:
    menu = fight.ask.menu(UnitFilter(PC, _fallen))
    return next(iter(fight.run.pick(Pick("target", "Who rises?"), fight.args.take(), menu)), "")


def _named_target(fight: Miasma) -> str:
    return fight.ask.unit("target", "On whom?", ANYONE) if fight.args.words else ""


@verb("rest", "Spends an action to recover 2 Health.")
def rest(fight: Miasma) -> None:
    fight.spend_action(handle := fight.character())
    fight.heal(handle, REST, "Rest")


@verb("cover", "Spends an action to take 1 less from each hit until the character's next turn.")
def cover(fight: Miasma) -> None:
    fight.spend_action(handle := fight.character())
    fight.tag(handle, "cover", "next-turn")


@verb("defend UNIT", "Spends an action to intercept 2 damage for another.")
def defend(fight: Miasma) -> None:
    fight.spend_action(handle := fight.character())
    others = UnitFilter(among=lambda unit: unit.kind == PC and unit.handle != handle and not unit.gone, objection=gone)
    ward = fight.ask.unit("target", f"Whom does {fight[handle].label} defend?", others)
    if ward == handle:
        raise Refusal("a character can only defend someone else")
    fight.defend(handle, ward, DEFEND)


@verb("ability taunt|placate|operate|enervate [TARGET]", "Spends an action on a class special ability.")
def ability(fight: Miasma) -> None:
    fight.spend_action(handle := fight.character())
    name, target = fight.ask.word("ability", "Which class ability?", ABILITIES), _named_target(fight)
    fight.emit(e.Acted(handle, f"uses {titled(name)}{' on' if target else ''}", target))
    fight.emit(e.Reminded(handle, f"apply {titled(name)}"))


@verb("action TEXT", "Spends an action on anything else: a special action, or an enemy's condition.")
def action(fight: Miasma) -> None:
    fight.spend_action(handle := fight.character())
    fight.emit(e.Acted(handle, "acts: " + fight.run.text(Text("text", "Doing what?"), fight.args.take(None))))


@verb("regenerate UNIT… N", "Heals by a passive effect, which does nothing for the fallen.")
def regenerate(fight: Miasma) -> None:
    handles, amount = units_and_amount(fight, "Who regenerates?", "By how much?")
    for handle in handles:
        fight.warn(fight.fallen(fight[handle]))
        fight.heal(handle, amount, "regeneration")


@verb("revive PC [dice=N]", "A fallen character rises at full Health, and loses an attribute point for the mission.")
def revive(fight: Miasma) -> None:
    who = UnitFilter(PC, _fallen, lambda unit: "" if _fallen(unit) else f"{unit.label} has not fallen")
    unit = fight[fight.ask.unit("unit", "Who revives?", who)]
    dice = fight.run.roll(Dice("dice", "1-2 costs Vigor, 3-4 Motion, 5-6 Focus", 1))
    key = ATTRIBUTES[(dice[0] - 1) // 2]
    fight.emit(e.Rolled(unit.handle, "Revive", dice, dice[0], why="d6"))
    fight.heal(unit.handle, unit.most("health"), "Revive")
    fight.set_status(unit.handle, ACTIVE)
    if unit[key]:
        fight.change(unit.handle, key, unit[key] - 1, "until the mission ends")
        fight.tally(unit.handle, f"lost-{key}", unit.tally(f"lost-{key}") + 1)
