"""The field on which the editors' previews play a line. The real rules play it, and every question is answered here."""

from functools import cache, lru_cache, partial
from random import Random

from attrs import frozen

from nova_tui.combat.combat import Combat
from nova_tui.combat.draft import Draft, draft_step
from nova_tui.core import syntax
from nova_tui.core.answers import join
from nova_tui.core.content import Content, Entry
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.questions import NONE, Choice, Number, Pick, Question, Text
from nova_tui.core.run import RunContext
from nova_tui.core.syntax import Command
from nova_tui.systems.nova.ranges import band_between
from nova_tui.systems.nova.state import SQUAD_SPOT, State
from nova_tui.systems.nova.system import SYSTEM

#: The handles of the two Sparks. A class or a mod is tried on the first.
SPARK, FRIEND = "ace", "buddy"
FIGURES = {"sun": 3, "moon": 2, "shade": 2, "health": 6, "fuel": 6}
#: The Health and the Fuel that each Spark has left, so that healing and refuelling show.
LEFT = 4
_BANDS = ("close", "near", "far")
BRUTES, RUNTS = (tuple(f"{name}-{band}" for band in _BANDS) for name in ("brute", "runt"))

_SPARK_FIGURES = " ".join(f"{name}={value}" for name, value in FIGURES.items())
SQUAD = (
    *(f"spark {handle.title()} Stand-in {_SPARK_FIGURES}" for handle in (SPARK, FRIEND)),
    *(f"set {handle} health={LEFT} fuel={LEFT}" for handle in (SPARK, FRIEND)),
)
ENEMIES = (
    *(f"add Brute {band} id={handle} health=6 harm=1" for band, handle in zip(_BANDS, BRUTES, strict=True)),
    *(f"add Runt at {brute} id={handle} health=3 harm=1" for brute, handle in zip(BRUTES, RUNTS, strict=True)),
    *(f"set {handle} health=1" for handle in RUNTS),
)
_STAND_IN = {"name": "Stand-in", "ability": [{"name": "None", "kind": "passive"}]}
#: What each counter stands at, so that there is some to spend.
COUNTED = 3
#: A step that asks more than this is shown as far as it got.
_MOST_QUESTIONS = 12


@frozen
class Play:
    title: str
    lines: tuple[LogLine, ...]


@lru_cache(maxsize=256)
def state_after(commands: tuple[str, ...]) -> State:
    """The state after some commands, which is cached, since they read none of the GM's content. Raises Refusal."""
    if not commands:
        return SYSTEM.initial
    return step(state_after(commands[:-1]), commands[-1], _combat().library).state


def step(state: State, command: str | Command, content: Content, to_kill: bool = False) -> Draft[State]:
    """Plays a command, aimed at the toughest target, or with `to_kill` at the weakest. Raises Refusal."""

    def run(asked: Command) -> Draft[State]:
        context = RunContext(content, on_screen=True, rng=Random(0))
        return draft_step(SYSTEM, SYSTEM.rules().verbs[asked.verb], state, asked, context)

    draft = run(syntax.command(command) if isinstance(command, str) else command)
    for _ in range(_MOST_QUESTIONS):
        if draft.question is None:
            break
        draft = run(draft.answer(_answer(draft.question, draft.state, to_kill)))
    return draft


def played(title: str, state: State, command: str | Command, content: Content, to_kill: bool = False) -> Play:
    """What the log would say of a command, with the rules that it breaks; or why it is refused."""
    try:
        draft = step(state, command, content, to_kill)
    except Refusal as refusal:
        return Play(title, (LogLine(str(refusal), "warning"),))
    warnings = (LogLine(warning, "warning") for warning in draft.warnings)
    return Play(title, (*_combat().narrate(state, draft.events), *warnings))


@cache
def _combat() -> Combat[State]:
    combat = Combat(SYSTEM)
    combat.library.define(Entry("class", "Stand-in", _STAND_IN, "the sample field"))
    return combat


def _answer(question: Question, state: State, to_kill: bool) -> str:
    if isinstance(question, Pick):
        if question.ticked is not None:
            return join(question.ticked)
        allowed = [choice for choice in question.choices if not (choice.warning or choice.never_default)]
        merit = partial(_merit, state, to_kill, question.most > 1)
        best = sorted(allowed or (() if question.optional else question.choices[:1]), key=merit, reverse=True)
        return join(choice.value for choice in best[: question.most]) if best else NONE
    if isinstance(question, Number):
        return str(question.default)
    return next(iter(question.suggestions), NONE) if isinstance(question, Text) else NONE


def _merit(state: State, to_kill: bool, several: bool, choice: Choice) -> tuple[int, ...]:
    """Ranks a choice. The farthest target shows a line's range, and several targets are taken from one spot."""
    unit = state.units.get(choice.unit or next(iter(choice.company), ""))
    if unit is None:
        return (not choice.futile,)
    health, band = -unit.health if to_kill else unit.health, band_between(state, SQUAD_SPOT, unit.spot)
    return (not choice.futile, unit.handle != state.active, *((band, health) if several else (health, band)))
