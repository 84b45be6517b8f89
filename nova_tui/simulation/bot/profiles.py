"""What a stat block can do to the squad, found by trying it on dummies. No keyword or effect is read."""

from functools import cache
from typing import NamedTuple

from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Pick
from nova_tui.core.run import Run, RunContext
from nova_tui.core.syntax import Command, Pairs
from nova_tui.core.text import slug
from nova_tui.simulation.bot.gains import Gains
from nova_tui.simulation.bot.play import Answer, try_out
from nova_tui.storage.content.library import Library
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.blocks import Ability, Band, Move, Sheet, StatBlock
from nova_tui.systems.nova.state import SQUAD_SPOT, Condition, State, Unit

#: The range of what reaches Beyond, which has no far edge.
ANY_RANGE = 99
#: Each dummy Spark, by handle, and its steps from the unit that is tried. Two are Close, so that a Splash shows.
_DUMMIES = {"target": 0, "bystander": 0, "at-1": 1, "at-2": 2, "at-3": 3}
_TRIED = "tried"
_HEALTH = 500
_MOST_REMEMBERED = 500


class Blast(NamedTuple):
    """Harm to the Sparks, and how many steps it reaches."""

    harm: int = 0
    range: int = 0


class MoveProfile(NamedTuple):
    id: str
    name: str
    #: What the Move gained the GM against the dummies, which is about the most that it can.
    gain: float
    blow: Blast
    heals: bool
    #: Whether the Move harms nobody, so that the rules let it reach any distance.
    is_unranged: bool


class Profile(NamedTuple):
    #: The Harm of the enemy's hardest attack or Move, with any Splash; and the range of the one that reaches furthest.
    harm: int
    range: int
    #: What an attack deals to each other Spark beside its target.
    splash: int
    #: What the enemy costs the squad in a round, with its keywords and Moves.
    menace: float
    #: What the enemy's death does, and what the enemy does unasked in each GM turn.
    expire: Blast
    aura: Blast
    #: The Harm that a Close Spark takes for harming the enemy.
    backlash: int
    #: Whether the enemy brings more enemies in each GM turn, unasked.
    hatches: bool
    moves: tuple[MoveProfile, ...]


#: Profiles by their block's identity, since comparing blocks is slow. The block is kept so that its id is not reused.
_BY_IDENTITY: dict[int, tuple[StatBlock, Profile]] = {}
#: Profiles by their block's value too, since a cue or a Summon makes its block anew in each fight.
_BY_VALUE: dict[str, Profile] = {}


def profile_of(state: State, unit: Unit) -> Profile:
    block = unit.block
    if known := _BY_IDENTITY.get(id(block)):
        return known[1]
    if len(_BY_IDENTITY) > _MOST_REMEMBERED:
        _BY_IDENTITY.clear()
    if len(_BY_VALUE) > _MOST_REMEMBERED:
        _BY_VALUE.clear()
    if (key := repr((block, sorted(state.summons)))) not in _BY_VALUE:
        _BY_VALUE[key] = _profile(_dummy_fight(state, block), block)
    _BY_IDENTITY[id(block)] = (block, _BY_VALUE[key])
    return _BY_VALUE[key]


def is_playable(move: Move) -> bool:
    return any(effect.kind != "text" for effect in move.effects)


def _profile(state: State, block: StatBlock) -> Profile:
    gm_turn = evolve(state, phase="gm")
    attack = _try(gm_turn, "attack", _TRIED, "target")
    splash = _harm_to("bystander", attack.events)
    blows = [Blast(one.harm + splash, int(one.range)) for one in block.attacks]
    tried = [(move, _try(gm_turn, "act", _TRIED, slug(move.name))) for move in block.moves if is_playable(move)]
    moves = [_move_profile(gm_turn, move, run) for move, run in tried]
    blows += (move.blow for move in moves if move.blow.harm)
    summons = any(_arrivals(run) for _, run in tried)
    harm, reach = max((blow.harm for blow in blows), default=0), max((blow.range for blow in blows), default=0)
    unasked = _try(state, "gm")
    aura, hatched = _blast(unasked), _arrivals(unasked)
    wounds = any(isinstance(event, e.ConditionBegan | e.FuelChanged) for event in attack.events)
    tricks = wounds + summons + (_TRIED in state.granters)
    return Profile(
        harm,
        ANY_RANGE if reach >= Band.BEYOND else reach,
        splash,
        harm + aura.harm + 2.5 * hatched + 0.6 * tricks,
        _blast(_try(state, "kill", _TRIED)),
        aura,
        _harm_to("target", _try(state, "harm", _TRIED, "1", options=(("by", "target"),)).events),
        bool(hatched),
        tuple(moves),
    )


def _move_profile(state: State, move: Move, run: Run[State]) -> MoveProfile:
    harm, reach = max(_harm_to(dummy, run.events) for dummy in _DUMMIES), _reach_of(state, slug(move.name))
    return MoveProfile(
        slug(move.name),
        move.name,
        Gains().of_run(state, run),
        Blast(harm + min(harm, _harm_to("bystander", run.events)), ANY_RANGE if reach == Band.BEYOND else reach),
        heals=_harm_to(_TRIED, run.events) < 0,
        is_unranged=not harm and reach == Band.BEYOND,
    )


def _dummy_fight(real: State, block: StatBlock) -> State:
    """A fight of one enemy against dummies.

    It is injured, so that healing shows, and immobile, so that it stays put.
    """
    sheet = Sheet("Dummy", tuple(Ability(name, name, "power", "manual") for name in "abcd"))
    spots = {0: SQUAD_SPOT, 1: "one", 2: "two", 3: "three"}
    dummy = Unit("", "", "spark", "", health=_HEALTH, max_health=_HEALTH, fuel=9, max_fuel=9, sheet=sheet)
    tried = Unit(_TRIED, block.name, "enemy", SQUAD_SPOT, health=_HEALTH, max_health=_HEALTH + 9, block=block)
    units = [evolve(dummy, handle=name, name=name, spot=spots[steps]) for name, steps in _DUMMIES.items()]
    units.append(evolve(tried, conditions=(Condition("immobile"),)))
    state = State(phase="sparks", round=1, summons=real.summons, spots={spot: step for step, spot in spots.items()})
    for unit in units:
        state = apply(state, e.UnitAdded(unit))
    return state


def _try(state: State, verb: str, *words: str, options: Pairs = (), victim: str = "target") -> Run[State]:
    def choose(_: State, question: Pick) -> Answer:
        legal = [choice.value for choice in question.choices if not (choice.warning or choice.never_default)]
        return tuple(sorted(legal, key=lambda value: value != victim)[: question.most])

    return try_out(state, Command(verb, words, options), RunContext(_bestiary(), chooser=choose))


@cache
def _bestiary() -> Library:
    return Library("nova")


def _reach_of(state: State, move: str) -> int:
    """The steps to the furthest dummy that a Move does anything to."""
    for dummy in ("at-3", "at-2", "at-1"):
        if _try(state, "act", _TRIED, move, victim=dummy).state.units[dummy] != state.units[dummy]:
            return _DUMMIES[dummy]
    return 0


def _harm_to(dummy: str, events: list[Event]) -> int:
    return sum(one.before - one.after for one in events if isinstance(one, e.HealthChanged) and one.unit == dummy)


def _blast(run: Run[State]) -> Blast:
    reach = max((steps for dummy, steps in _DUMMIES.items() if _harm_to(dummy, run.events) > 0), default=0)
    return Blast(_harm_to("target", run.events), ANY_RANGE if reach == Band.BEYOND else reach)


def _arrivals(run: Run[State]) -> int:
    return sum(isinstance(event, e.UnitAdded) for event in run.events)
