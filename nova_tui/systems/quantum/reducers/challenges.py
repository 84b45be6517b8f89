"""The verbs that throw a challenge."""

from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Number
from nova_tui.core.text import plural
from nova_tui.systems.quantum.apply import CategoryChosen
from nova_tui.systems.quantum.reducers import contests
from nova_tui.systems.quantum.reducers.fight import Quantum
from nova_tui.systems.quantum.reducers.wounds import DAMAGE_FLAGS, damage_kind, soaked
from nova_tui.systems.quantum.sheet import MEGAS, megas
from nova_tui.systems.sheet_engine import events as e
from nova_tui.systems.sheet_engine.reducers.asking import UnitFilter
from nova_tui.systems.sheet_engine.reducers.verbs import Verbs
from nova_tui.systems.sheet_engine.state import Unit

verb = Verbs()

_THROWN = "throw=win|lose|tie|random [retest=KIND throw=…]…"
_BIDS = "[bid=trait|MEGA] [defender-bid=trait|MEGA]"
_MOST_HELPERS, _BASE_STEPS = 5, 3


def category(fight: Quantum, handle: str) -> str:
    unit = fight[handle]
    return fight.ask.word(
        "category", "Which traits?", {key: f"{unit[key]}, and {megas(unit, key)} Mega" for key in MEGAS}
    )


def take_action(fight: Quantum, handle: str) -> None:
    """Counts a unit's action. A second in a round gets only a reminder, since a knack or a power may allow it."""
    if fight.state.fighting:
        if fight[handle].tally("round-acted"):
            fight.emit(e.Reminded(handle, "another action this round needs a knack or a power"))
        fight.tally(handle, "round-acted", 1)


@verb(f"challenge UNIT TARGET physical|mental|social {_BIDS} {_THROWN}", "A contested challenge, seen from UNIT.")
def challenge(fight: Quantum) -> None:
    actor = fight.actor("Who challenges?", any_time=True)
    target, traits = fight.target(actor, f"Whom does {fight[actor].label} challenge?"), category(fight, actor)
    take_action(fight, actor)
    contests.challenge(fight, actor, target, traits, f"{traits.title()} challenge")


@verb(
    f"attack UNIT TARGET [damage=1] [soak=N] {_BIDS} {_THROWN} [lethal|aggravated] [grappling]",
    "A physical challenge that deals damage and knocks back.",
)
def attack(fight: Quantum) -> None:
    adjust, flags = fight.ask.adjusting("Other damage, or soak", **DAMAGE_FLAGS, grappling="Grappling: no knockback")
    actor = fight.actor("Who attacks?", any_time=True)
    target, kind, juiced = fight.target(actor), damage_kind(flags), fight[actor].amount("juiced-damage")
    base = fight.ask.number(Number("damage", "Health levels of damage"), adjust)
    soak = fight.ask.number(
        Number("soak", f"How much does {fight[target].label} soak?", default=0, for_gm=True), adjust
    )
    amount, why = soaked(fight, target, kind, base, soak, juiced)
    take_action(fight, actor)
    if contests.challenge(fight, actor, target, "physical", "Attack"):
        fight.wound(target, amount, kind, actor, why)
        if (steps := fight[actor]["mega-strength"]) and "grappling" not in flags:
            fight.emit(e.Reminded(target, f"knocked back {plural(steps, 'step')}, and must move to get up or close in"))
    fight.untag(actor, "juiced-damage")


@verb(
    f"roll UNIT physical|mental|social difficulty=N [helpers=N] [extended=N] {_THROWN}",
    "A static challenge. Twice the traits needed succeed with no throw.",
)
def roll(fight: Quantum) -> None:
    adjust, _ = fight.ask.adjusting("Teamwork, or an extended action")
    handle = fight.anyone("Who tests?")
    traits = category(fight, handle)
    needed = fight.ask.number(Number("difficulty", "The difficulty, in traits", default=5), ask=True)
    helpers = fight.ask.number(Number("helpers", "How many people assist?", default=0), adjust)
    rounds = fight.ask.number(Number("extended", "Wins in a row that it takes (0 if not extended)", default=0), adjust)
    if helpers and fight.state.fighting:
        fight.warn("teamwork is for actions out of combat")
    if helpers == 1:
        fight.emit(e.Reminded(handle, "one helper changes nothing; teamwork takes at least two"))
    eased = min(helpers, _MOST_HELPERS, needed) if helpers > 1 else 0
    take_action(fight, handle)
    won = static(fight, handle, traits, needed, eased, retests=not rounds)
    if rounds:
        _extend(fight, handle, won, rounds)


def static(fight: Quantum, handle: str, traits: str, needed: int, eased: int = 0, retests: bool = True) -> bool:
    mine, what = contests.side(fight, handle, traits), f"Static {traits} challenge"
    if mine.traits >= 2 * needed:
        if fight.args.options.peek("throw") is not None:
            fight.args.option("throw")
            fight.emit(e.Reminded(handle, "succeeds with no throw, so throw= changes nothing"))
        fight.emit(e.Rolled(handle, f"{what} (automatic)", (), mine.traits, "success", against=str(needed)))
        return True
    theirs = contests.difficulty((needed, "difficulty"), (-eased, "teamwork"))
    return contests.settle(fight, evolve(mine, may_overbid=bool(eased)), theirs, what, retests)


def _extend(fight: Quantum, handle: str, won: bool, rounds: int) -> None:
    done = fight[handle].amount("extended-action") + 1 if won else 0
    if 0 < done < rounds:
        fight.tag(handle, "extended-action", "removed", done)
    else:
        fight.untag(handle, "extended-action")
        fight.emit(e.Acted(handle, "completes the extended action" if won else "must start the extended action over"))


@verb(f"endure UNIT DAYS [{_THROWN}]", "Tests stamina on a day of exposure, once the Mega Stamina days have run out.")
def endure(fight: Quantum) -> None:
    handle = fight.ask.unit("unit", "Who is exposed?")
    days = fight.ask.count(Number("days", "How many days so far?", 1))
    if days <= fight[handle]["mega-stamina"]:
        fight.emit(e.Acted(handle, "endures with no test"))
    elif not static(fight, handle, "physical", 10 + days):
        fight.emit(e.Reminded(handle, "takes whatever damage the storyteller sees fit"))


def step_limit(unit: Unit, running: bool = False) -> int:
    return _BASE_STEPS * (2 if running else 1) + unit["mega-dexterity"]


@verb("move UNIT STEPS [running]", "Moves. Three steps beyond those of Mega Dexterity cost a trait this round.")
def move(fight: Quantum) -> None:
    running = "running" in fight.args.flags(running="Does nothing but run")
    fight.require_fight()
    unit = fight[fight.actor("Who moves?", any_time=True)]
    limit = step_limit(unit, running)
    steps = fight.ask.count(Number("steps", f"How many steps, of {limit}?", 1, default=limit))
    moved = unit.tally("round-steps") + steps
    if moved > limit:
        fight.warn(f"{unit.label} can move {limit} steps this round, and this makes {moved}")
    fight.emit(e.Acted(unit.handle, f"{'runs' if running else 'moves'} {plural(steps, 'step')}"))
    fight.tally(unit.handle, "round-steps", moved)
    if running:
        take_action(fight, unit.handle)
    if moved - unit["mega-dexterity"] >= _BASE_STEPS:
        fight.tag(unit.handle, "moved", "round")


@verb(f"interrupt UNIT TARGET {_BIDS} {_THROWN}", "A mental challenge to break the concentration of a maximizing nova.")
def interrupt(fight: Quantum) -> None:
    actor = fight.actor("Who interrupts?", any_time=True)
    concentrating = UnitFilter(among=lambda unit: unit.condition("concentrating") and unit.handle != actor)
    target = fight.ask.unit("target", "Whose concentration?", concentrating)
    if target == actor or not fight[target].condition("concentrating"):
        raise Refusal(f"{fight[target].label} has no concentration for {fight[actor].label} to break")
    if contests.challenge(fight, actor, target, "mental", "Interruption"):
        fight.untag(target, "concentrating")


@verb("initiative physical|mental|social", "Chooses the traits that order the turns, from the next round on.")
def initiative(fight: Quantum) -> None:
    fight.emit(CategoryChosen(fight.ask.word("category", "Which traits decide initiative?", MEGAS.keys())))
