"""Rolls, saves, attacks, spells and Action Points."""

from nova_tui.core.questions import Dice, Number, Subject, Text
from nova_tui.systems.novus import bonuses, dice, legal
from nova_tui.systems.novus.view import DISABLED, LAYOUT, UNCONSCIOUS
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers import initiative
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.rules import rules
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import ACTIVE, DEAD, Unit
from nova_tui.systems.sheet_engine.wording import Terms, sum_text, total_of

verb = Verbs()

SAVE_MODIFIER, SAVE_TN, UNCONSCIOUS_AT, POINT_STEP = 5, 15, -11, 10


class Novus(initiative.InitiativeFight):
    layout = LAYOUT
    floored = False

    def fatal_health(self, unit: Unit) -> int:
        return -(unit["con"] + 10)

    def status_of(self, unit: Unit) -> str:
        if unit["health"] <= self.fatal_health(unit):
            return DEAD
        return UNCONSCIOUS if unit["health"] <= UNCONSCIOUS_AT else DISABLED if unit["health"] <= 0 else ACTIVE

    def corrected(self, before: Unit) -> None:
        if self[before.handle]["con"] != before["con"] and before["health"] < 0:
            self.settle(before.handle)

    def round_began(self) -> None:
        for handle in self.state.units:
            self.refill(handle, "ap")

    def initiative_of(self, handle: str, key: str) -> int:
        return self.roll(handle, "Initiative", [(self[handle]["initiative"], "bonus")], key=key)

    def tie_breakers(self, unit: Unit) -> tuple[int, ...]:
        return (unit["initiative"],)

    def roll(
        self, handle: str, what: str, terms: Terms, tn: int | None = None, other: str = "", key: str = "dice"
    ) -> int:
        against = "" if tn is None else f"{'DEF' if other else 'TN'} {tn}"
        prompt = f"{self[handle].label} rolls {sum_text('2d10', terms)}"
        question = Dice(key, prompt, 2, 10, subject=Subject(handle), secret=against and f"against {against}")
        faces = self.run.roll(question, dice.needed)
        counted = dice.signed(faces)
        total, why = sum(counted) + total_of(terms), sum_text("".join(f"{die:+}" for die in counted)[1:], terms)
        margin = 0 if tn is None else total - tn
        outcome = "" if tn is None else "success" if margin >= 0 else "failure"
        points = {"boons": max(margin, 0) // POINT_STEP, "snags": max(-margin, 0) // POINT_STEP}
        self.emit(e.Rolled(handle, what, faces, total, outcome, why, against, other, points))
        if dice.is_nova(faces):
            self.emit(e.Acted(handle, "makes a Nova Roll: it happens in some odd way"))
            self.change(handle, "fate", self[handle]["fate"] + 1, "Nova Roll")
        return total

    def bonus(self, prompt: str, ask: bool) -> tuple[int, str]:
        return self.ask.modifier("bonus", prompt, ask), "bonus"

    def exert(self, handle: str, ap: int, why: str) -> None:
        """Spends Action Points, with a warning if the unit is disabled and so may only heal itself."""
        self.warn(legal.disabled(self[handle]))
        self.spend(handle, "ap", ap, why)


@verb("roll UNIT [SKILL|STAT] tn=N [bonus=N] [dice=…]", "2d10 against a Target Number.")
def roll(fight: Novus) -> None:
    bare, handle = fight.ask.bare, fight.anyone("Who rolls?")
    skill = bonuses.skill(fight, fight[handle], fight.args.take(None))
    tn = fight.ask.number(Number("tn", "The Target Number", default=15), ask=True)
    extra = fight.bonus("Any modifiers" if skill else "The skill's bonus and any modifiers", bare)
    fight.roll(handle, skill[0][1] if skill else "Roll", [*skill, extra], tn)


@verb("save UNIT [STAT] [bonus=N] [tn=15] [dice=…]", "A Saving Throw: 2d10 + 5 + the Stat Bonus.")
def save(fight: Novus) -> None:
    adjust, _ = fight.ask.adjusting("A TN other than 15")
    bare, handle = fight.ask.bare, fight.ask.unit("unit", "Who saves?")
    stat = bonuses.stat(fight, fight[handle])
    extra = fight.bonus("Any modifiers" if stat else "The Stat Bonus and any modifiers", bare)
    tn = fight.ask.number(Number("tn", "The Target Number", default=SAVE_TN), adjust)
    fight.roll(handle, f"{stat[0][1]} Save" if stat else "Save", [(SAVE_MODIFIER, "Save"), *stat, extra], tn)


@verb("attack UNIT TARGET [ap=4] [bonus=N] [damage=N] [dice=…]", "2d10 + AB against DEF; the margin adds to damage.")
def attack(fight: Novus) -> None:
    adjust, _ = fight.ask.adjusting("Another weapon or a Combat Move")
    me = fight[fight.actor("Who attacks?")]
    target = fight[fight.target(me.handle)]
    ap = fight.ask.number(Number("ap", "Action Points", default=legal.MEDIUM_WEAPON_AP), adjust)
    terms = [(me["ab"], "AB"), fight.bonus("Modifiers to the Attack Bonus", adjust)]
    base = fight.ask.number(Number("damage", "Base Damage", default=me["damage"]), adjust)
    fight.emit(e.Acted(me.handle, "attacks", target.handle))
    fight.exert(me.handle, ap, "attack")
    margin = fight.roll(me.handle, "Attack", terms, target["def"], target.handle) - target["def"]
    if margin >= 0:
        terms = [(margin, "over DEF"), (-target["ar"], "AR")]
        why = sum_text(base, terms) if margin or target["ar"] else ""
        fight.harm(target.handle, max(base + total_of(terms), 0), me.handle, why)


@verb("cast UNIT N tn=N [skill=NAME] [ap=N] [bonus=N] [dice=…]", "Spends N Spell Points, and rolls to cast.")
def cast(fight: Novus) -> None:
    bare, handle = fight.ask.bare, fight.actor("Who casts?", any_time=not fight.state.fighting)
    cost = fight.ask.count(
        Number("spell-points", f"How many Spell Points? {fight[handle].label} has {fight[handle]['spell-points']}")
    )
    fight.spend(handle, "spell-points", cost, "casting")
    ap = fight.ask.number(Number("ap", "How many Action Points?", default=0), bare and fight.state.fighting)
    fight.exert(handle, ap, "casting")
    tn = fight.ask.number(Number("tn", "The spell's Target Number", default=15), ask=True)
    skill = bonuses.skill(fight, fight[handle], None)
    extra = fight.bonus("Any modifiers" if skill else "The casting bonus and any modifiers", bare)
    fight.roll(handle, "Spell", [*skill, extra], tn)


@verb("action UNIT N [TEXT]", "Spends N Action Points on anything else.")
def action(fight: Novus) -> None:
    bare, handle = fight.ask.bare, fight.actor("Who acts?")
    ap = fight.ask.count(Number("ap", "How many Action Points?"))
    words = fight.args.take(None)
    text = fight.run.text(Text("text", "Doing what?", optional=True), words) if bare or words else ""
    fight.emit(e.Acted(handle, f"acts: {text}" if text else "acts"))
    fight.spend(handle, "ap", ap, "action")


@verb("spend UNIT fate|spell-points|ap N", "Spends points at any time, with no roll.")
def spend(fight: Novus) -> None:
    unit = fight[fight.ask.unit("unit", "Who spends?")]
    key = fight.ask.word("points", "Spend what?", {key: f"has {unit[key]}" for key in ("fate", "spell-points", "ap")})
    fight.spend(unit.handle, key, fight.ask.count(Number("amount", "How many?", 1)), "spent")


@verb("rest UNIT…", "Restores Spell Points between fights.")
def rest(fight: Novus) -> None:
    if fight.state.fighting:
        fight.warn("nobody can rest in the middle of a fight")
    for handle in fight.ask.units("Who rests?", UnitFilter(objection=fight.unable)):
        fight.emit(e.Acted(handle, "rests"))
        fight.refill(handle, "spell-points", "rest")
        fight.refill(handle, "ap")


@verb("initiative UNIT [dice=…]", "Rolls one unit's initiative ahead of start.")
def roll_initiative(fight: Novus) -> None:
    handle = initiative.roller(fight)
    initiative.record_initiative(fight, handle, fight.initiative_of(handle, "dice"))


RULES = rules(Novus, legal.actions, initiative.verb, verb)
