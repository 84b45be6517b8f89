"""Action Rolls, opposed rolls, attacks and initiative."""

from functools import partial

from attrs import frozen

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Dice, Number, Pick, Subject
from nova_tui.core.text import is_number, titled, unknown, whole_number
from nova_tui.systems.novacore import legal
from nova_tui.systems.novacore.view import ATTRIBUTES, LAYOUT, attribute_modifier, skill_modifiers
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers import initiative
from nova_tui.systems.sheet_engine.reducers.asking import OpenMenu, unlisted
from nova_tui.systems.sheet_engine.reducers.rules import rules
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import Unit
from nova_tui.systems.sheet_engine.wording import sum_text, total_of

verb = Verbs()

DIFFICULTIES = {"routine": 8, "average": 12, "difficult": 18, "very-difficult": 21, "heroic": 24}
NATURALS = {18: "critical-success", 3: "critical-failure"}
POINT_BLANK, LONG_RANGE, COVER, AIM = (2, "point-blank"), (-4, "long range"), (3, "cover"), (2, "aim")
_DEFENDER = "defender-"
_SIDES = "[attribute= skill= mod= dice=] [defender-attribute= defender-skill= defender-mod= defender-dice=]"


@frozen
class ActionRoll:
    unit: str
    attribute: str
    terms: tuple[tuple[int, str], ...]
    dice: tuple[int, ...] = ()

    @property
    def total(self) -> int:
        return sum(self.dice) + total_of(self.terms)

    def plus(self, *terms: tuple[int, str]) -> "ActionRoll":
        return evolve(self, terms=(*self.terms, *terms))

    def event(self, what: str, outcome: str = "", against: str = "", other: str = "") -> e.Rolled:
        why = sum_text("+".join(map(str, self.dice)), self.terms)
        return e.Rolled(self.unit, what, self.dice, self.total, outcome, why, against, other)


class Novacore(initiative.InitiativeFight):
    layout = LAYOUT
    conditions = ("cover", "aiming")
    flags = ("cover", "point-blank", "long-range")

    def initiative_of(self, handle: str, key: str) -> int:
        return self.roll_initiative(self.action_roll(handle, "agl"), key)

    def tie_breakers(self, unit: Unit) -> tuple[int, ...]:
        return unit["agl"], unit.tally("initiative-dice")

    def roll_initiative(self, roll: ActionRoll, key: str) -> int:
        roll = self.thrown(roll.plus((self[roll.unit]["initiative"], "gear")), key)
        self.emit(roll.event("Initiative"))
        self.tally(roll.unit, "initiative-dice", sum(roll.dice))
        return roll.total

    def action_roll(self, handle: str, attribute: str) -> ActionRoll:
        unit = self[handle]
        terms = (attribute_modifier(unit[attribute]), attribute.upper()), (unit["grm"], "GRM")
        return ActionRoll(handle, attribute, terms)

    def prepared(self, handle: str, attribute: str, adjust: bool, side: str = "") -> ActionRoll:
        """An Action Roll that is ready to throw, having asked for its skill and any additional modifiers."""
        unit = self[handle]
        skills = skill_modifiers(unit)
        listed = tuple(Choice(name, titled(name), f"+{bonus}") for name, bonus in skills.items())
        prompt = f"Which skill does {unit.label} {'defend' if side else 'roll'} with?"
        question = Pick(f"{side}skill", prompt, optional=True, subject=Subject(handle))
        chosen = self.run.pick(
            question, menu=OpenMenu(listed, partial(unlisted, f"one of {unit.label}'s skills", skills))
        )
        if len(chosen) > 1:
            raise Refusal("only one skill applies to a roll")
        mod = self.ask.modifier(f"{side}mod", f"{unit.label}'s other modifiers, added up", adjust, handle)
        return self.action_roll(handle, attribute).plus(
            *((skills.get(name, 0), titled(name)) for name in chosen), (mod, "mod")
        )

    def thrown(self, roll: ActionRoll, key: str, against: str = "") -> ActionRoll:
        prompt = f"{self[roll.unit].label} rolls {sum_text('3d6', roll.terms)}"
        question = Dice(key, prompt, 3, subject=Subject(roll.unit), secret=against and f"against {against}")
        return evolve(roll, dice=self.run.roll(question))

    def attribute_question(self, handle: str, key: str) -> Pick:
        """Asks for an Attribute. Agility is listed first, since it is the default of an opposed roll."""
        unit = self[handle]
        listed = (Choice(a, ATTRIBUTES[a], f"{unit[a]}: +{attribute_modifier(unit[a])}") for a in ATTRIBUTES)
        choices = tuple(sorted(listed, key=lambda choice: choice.value != "agl"))
        return Pick(key, f"Which Attribute does {unit.label} use?", choices, subject=Subject(handle))

    def side(self, handle: str, side: str, choose: bool, adjust: bool) -> ActionRoll:
        attribute = self.ask.choice(self.attribute_question(handle, f"{side}attribute"), choose)
        return self.prepared(handle, attribute, adjust, side)

    def contest(self, what: str, mine: ActionRoll, theirs: ActionRoll) -> str:
        mine = self.thrown(mine, "dice")
        theirs = self.thrown(theirs, f"{_DEFENDER}dice", str(mine.total))
        outcome = "success" if mine.total > theirs.total else "partial" if mine.total == theirs.total else "failure"
        self.emit(theirs.event("Defense", other=mine.unit), mine.event(what, outcome, str(theirs.total), theirs.unit))
        for roll in (mine, theirs):
            if critical := NATURALS.get(sum(roll.dice)):
                self.emit(e.Reminded(roll.unit, f"a natural {sum(roll.dice)} is a {critical.replace('-', ' ')}"))
        return outcome


def outcome_of(dice: tuple[int, ...], total: int, tn: int) -> str:
    return NATURALS.get(sum(dice)) or ("success" if total >= tn else "partial" if total == tn - 1 else "failure")


@verb("roll UNIT ATTRIBUTE tn=N|DIFFICULTY [skill=NAME] [mod=N] [dice=…]", "An Action Roll against a Target Number.")
def roll(fight: Novacore) -> None:
    adjust, _ = fight.ask.adjusting("Other modifiers")
    handle = fight.anyone("Who rolls?")
    attribute = fight.run.choose(fight.attribute_question(handle, "attribute"), fight.args.take())
    tn = _target_number(fight)
    made = fight.thrown(fight.prepared(handle, attribute, adjust), "dice", f"TN {tn}")
    fight.emit(made.event(ATTRIBUTES[attribute], outcome_of(made.dice, made.total, tn), f"TN {tn}"))


def _target_number(fight: Novacore) -> int:
    def typed(word: str) -> Choice:
        if not is_number(word):
            raise unknown("difficulty", word, DIFFICULTIES)
        return Choice(str(whole_number(word, "tn")), word)

    listed = tuple(Choice(name, titled(name), f"TN {tn}") for name, tn in DIFFICULTIES.items())
    menu = OpenMenu((*listed, Choice("other", "Another number")), typed)
    answer = fight.run.choose(Pick("tn", "How hard is it?"), menu=menu)
    if answer == "other":
        return fight.run.number(Number("other-tn", "The Target Number", default=12))
    return DIFFICULTIES.get(answer) or int(answer)


@verb(f"opposed UNIT TARGET {_SIDES}", "Both make an Action Roll. The higher wins, and a tie is a partial success.")
def opposed(fight: Novacore) -> None:
    adjust, _ = fight.ask.adjusting("Other modifiers")
    bare, actor = fight.ask.bare, fight.anyone("Who begins it?")
    target = fight.target(actor, f"Who opposes {fight[actor].label}?")
    mine = fight.side(actor, "", bare, adjust)
    fight.emit(e.Acted(actor, "takes on", target))
    fight.contest(ATTRIBUTES[mine.attribute], mine, fight.side(target, _DEFENDER, bare, adjust))


@verb(f"attack UNIT TARGET [damage=N] [meters=N] {_SIDES} [cover]", "An opposed roll that deals damage, half on a tie.")
def attack(fight: Novacore) -> None:
    labels = {"point-blank": "Under 5 m (+2)", "long-range": "Over 50 m (-4)", "cover": "Target in cover (+3)"}
    adjust, flags = fight.ask.adjusting("Other Attributes, damage or modifiers", **labels)
    actor = fight.actor("Who attacks?")
    target = fight.target(actor)
    damage = fight.ask.damage(fight[actor]["damage"], adjust)
    mine = fight.side(actor, "", adjust, adjust).plus(*_range(fight, flags))
    theirs = fight.side(target, _DEFENDER, adjust, adjust)
    mine = mine.plus(AIM) if fight[actor].condition("aiming") else mine
    theirs = theirs.plus(COVER) if "cover" in flags or fight[target].condition("cover") else theirs
    fight.emit(e.Acted(actor, "attacks", target))
    outcome = fight.contest("Attack", mine, theirs)
    if outcome == "success":
        fight.harm(target, damage, actor)
    elif outcome == "partial":
        fight.harm(target, damage // 2, actor, f"half of {damage} for a tie")
    fight.untag(actor, "aiming")


def _range(fight: Novacore, flags: set[str]) -> list[tuple[int, str]]:
    meters = fight.ask.number(Number("meters", "The distance in meters", default=5))
    close, far = meters < 5 or "point-blank" in flags, meters > 50 or "long-range" in flags
    if close and far:
        raise Refusal("an attack cannot be both point-blank and at long range")
    return ([POINT_BLANK] if close else []) + ([LONG_RANGE] if far else [])


@verb("aim UNIT", "Takes an action, and adds 2 to the unit's next attack.")
def aim(fight: Novacore) -> None:
    handle = fight.actor("Who aims?")
    fight.warn(legal.already_aiming(fight[handle]))
    fight.tag(handle, "aiming")


@verb("initiative UNIT [skill=NAME] [mod=N] [dice=…]", "Rolls one unit's initiative ahead of start.")
def roll_initiative(fight: Novacore) -> None:
    adjust, _ = fight.ask.adjusting("Other modifiers")
    handle = initiative.roller(fight)
    initiative.record_initiative(fight, handle, fight.roll_initiative(fight.prepared(handle, "agl", adjust), "dice"))


RULES = rules(Novacore, legal.actions, initiative.verb, verb)
