"""Rolling for an outcome: checks, skill actions and attacks."""

from nova_tui.core.errors import Refusal
from nova_tui.core.questions import Choice, Dice, Pick
from nova_tui.core.text import plural, titled, whole_number
from nova_tui.systems.miasma.reducers.fight import Miasma
from nova_tui.systems.miasma.reducers.turns import strike
from nova_tui.systems.miasma.view import ATTRIBUTES, GM, SKILLS, STRUCK
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import OpenMenu, UnitFilter
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import ENEMY, PC, Unit

verb = Verbs()


def outcome_of(highest: int) -> str:
    return "success" if highest == 6 else "partial" if highest >= 4 else "failure"


def pools(unit: Unit, skills: bool) -> dict[str, int]:
    """How many dice each attribute, and each skill action, rolls."""
    trained = {
        name: max(unit[key] for key in keys) + unit.items("skills").get(name, 0) for name, keys in SKILLS.items()
    }
    return {key: unit[key] for key in ATTRIBUTES} | (trained if skills else {})


@verb("roll PC ATTRIBUTE|SKILL [bonus=N] [dice=…] [reroll=N] [free]", "Spends an action on a check.")
def roll(fight: Miasma) -> None:
    adjust, flags = fight.ask.adjusting("More or fewer dice", free="Spends no action")
    handle = fight.ask.unit("unit", "Who rolls?", UnitFilter(PC), fight.state.active)
    if fight.state.fighting and "free" not in flags:
        fight.spend_action(handle)
    name, count = _pool(fight, handle, adjust, skills=True)
    _check(fight, handle, name, count)


@verb(
    "attack UNIT TARGET [ATTRIBUTE] [damage=N|weapon=NAME] [bonus=N] [dice=…] [reroll=N]",
    "A character spends an action and hits on 4 or more. An enemy hits without a roll.",
)
def attack(fight: Miasma) -> None:
    adjust, _ = fight.ask.adjusting("Other damage or dice")
    side = ENEMY if fight.state.phase == GM else PC
    who = UnitFilter("", lambda unit: unit.kind == side and not unit.gone, fight.unable, _yet_to_strike)
    handle = fight.ask.unit("unit", "Who attacks?", who, fight.state.active)
    if fight[handle].kind == ENEMY:
        return strike(fight, handle, adjust)
    fight.spend_action(handle)
    target = fight.target(handle)
    name, count = _pool(fight, handle, adjust, skills=False)
    damage = _damage(fight, fight[handle], adjust)
    fight.emit(e.Acted(handle, "attacks", target))
    if _check(fight, handle, name, count, target) != "failure":
        fight.harm(target, damage, handle)
    return None


def _yet_to_strike(unit: Unit) -> bool:
    return not unit.tally(STRUCK) and not unit.hidden


def _pool(fight: Miasma, handle: str, adjust: bool, skills: bool) -> tuple[str, int]:
    counts = pools(fight[handle], skills)
    details = {name: plural(count, "die", "dice") for name, count in counts.items()}
    name = fight.ask.word("attribute", f"What does {fight[handle].label} roll?", details)
    return titled(name), max(counts[name] + fight.ask.modifier("bonus", "Dice to add or take away", adjust), 0)


def _damage(fight: Miasma, unit: Unit, adjust: bool) -> int:
    weapons, usual = unit.items("weapons"), 0
    typed = fight.args.options.peek("damage") is not None
    if weapons and (not typed or fight.args.options.peek("weapon") is not None):
        listed = tuple(Choice(name, titled(name), f"{damage or 'any'} damage") for name, damage in weapons.items())
        usual = weapons[fight.ask.choice(Pick("weapon", "Which weapon?", listed), len(weapons) > 1)]
    damage = fight.ask.damage(usual, adjust)
    if usual and damage != usual:
        fight.emit(e.Reminded(unit.handle, f"{damage} damage takes the place of the weapon's {usual}"))
    return damage


def _check(fight: Miasma, handle: str, what: str, count: int, target: str = "") -> str:
    dice = fight.run.roll(Dice("dice", f"{fight[handle].label} rolls {count}d6 and keeps the highest", count))
    why = f"highest of {_shown(dice)}" if count > 1 else f"{count}d6"
    if dice and (face := _reroll(fight, handle, dice)):
        lowest = dice.index(min(dice))
        why += f", the {dice[lowest]} rerolled as {face}"
        dice = (*dice[:lowest], face, *dice[lowest + 1 :])
    highest = max(dice, default=0)
    fight.emit(e.Rolled(handle, what, dice, highest, outcome_of(highest), why, other=target))
    return outcome_of(highest)


def _reroll(fight: Miasma, handle: str, dice: tuple[int, ...]) -> int:
    """Offers a reroll where it could help, and returns the face that replaces the lowest die, or 0."""

    def typed(word: str) -> Choice:
        return Choice(word if word == "roll" else str(whole_number(word, "reroll", 1, 6)), word)

    miasma = fight[handle]["miasma"]
    offer = Choice("roll", "Reroll the lowest die", f"1 of {miasma} miasma")
    menu = OpenMenu((offer,) if miasma and max(dice) < 6 else (), typed)
    prompt = f"{_shown(dice)}: {outcome_of(max(dice))}. Spend miasma on a reroll?"
    answer = fight.run.pick(Pick("reroll", prompt, optional=True), menu=menu)
    if not answer:
        return 0
    if len(answer) > 1:
        raise Refusal("only one die can be rerolled")
    fight.spend(handle, "miasma", 1, "reroll")
    return fight.run.roll(Dice("reroll-dice", "The rerolled die", 1))[0] if answer == ("roll",) else int(answer[0])


def _shown(dice: tuple[int, ...]) -> str:
    return ", ".join(map(str, dice)) or "no dice"
