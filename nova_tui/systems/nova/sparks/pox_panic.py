"""Fight or Flight, and the mods that set it off or double it (p. 20, R46)."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from nova_tui.core import limits
from nova_tui.core.display import LogLine
from nova_tui.core.errors import Refusal
from nova_tui.core.immutable import evolve
from nova_tui.core.questions import Choice, Pick
from nova_tui.core.run import Asked
from nova_tui.core.text import one_of
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.harm.harm import Hit
from nova_tui.systems.nova.reducers.hooks import mod, power
from nova_tui.systems.nova.reducers.menus import Units
from nova_tui.systems.nova.sparks.pox_symptoms import clouded_from
from nova_tui.systems.nova.state import Unit

DUAL_STRAND = mod("pox/dual-strand")

_OUTCOMES = {"fight": "it attacks its closest ally", "flight": "it runs, and does not attack"}
#: Fight and Flight both begin with an f, so their keys are given here.
_KEYS = {"fight": "f", "flight": "l"}
#: An enemy, and which of the outcomes it has.
Panic = tuple[Unit, str]


@power("pox/fight-or-flight")
def fight_or_flight(cast: Cast) -> None:
    strand = cast.mod(DUAL_STRAND)
    _panic(cast, _both_outcomes(cast) if strand else _chosen_outcomes(cast), strand)


def adrenal(cast: Cast, jolt: Mod, enemies: list[Unit]) -> None:
    enemies = [enemy for enemy in enemies if enemy.kind == "enemy"]
    picks: list[Panic] = []
    with _showing_meanwhile(cast, picks):
        for enemy in enemies:
            picks.append((enemy, cast.option(jolt.id, _prompt(enemy), _choices(cast, enemy), target=enemy)))
    _panic(cast, picks, jolt)


def why_not_infected(enemy: Unit) -> str:
    return "" if enemy.has("infected") else f"{enemy.label} is not Infected"


def _both_outcomes(cast: Cast) -> list[Panic]:
    """Both outcomes for each Infected enemy. A typed outcome is ignored, and only the names are read."""
    words = cast.fight.args.words
    if cast.typed:
        words[:] = [word.partition(":")[0] for word in words]
    enemies = cast.area(cast.with_condition("infected"))
    return [(enemy, outcome) for outcome in _OUTCOMES for enemy in enemies]


def _chosen_outcomes(cast: Cast) -> list[Panic]:
    """Each Infected enemy's outcome: typed all at once, or else asked for enemy by enemy."""
    run, words, infected = cast.fight.run, cast.words(), cast.with_condition("infected")
    values: Iterable[str]
    if words:
        values = run.pick(Pick(cast.key, "", most=limits.UNITS), words, _Outcomes(cast, infected))
    else:
        values = (
            run.choose(cast.own(Pick(cast.key, _prompt(one)), one), words, _Outcomes(cast, [one])) for one in infected
        )
    picks: list[Panic] = []
    with _showing_meanwhile(cast, picks):
        for value in values:
            handle, outcome = value.split(":")
            picks.append((cast.state.units[handle], outcome))
    if len({enemy.handle for enemy, _ in picks}) < len(picks):
        cast.fight.warn("each enemy either fights or flees")
    return picks


@contextmanager
def _showing_meanwhile(cast: Cast, picks: list[Panic]) -> Iterator[None]:
    """Lists the outcomes so far in a preview that stops at a question, since nothing happens until the last answer."""
    try:
        yield
    except Asked:
        chosen = (LogLine(f"{enemy.label}: {_OUTCOMES[outcome]}") for enemy, outcome in picks if outcome)
        cast.fight.run.remarks += chosen
        raise


class _Outcomes:
    """The menu for Fight or Flight. Each choice is an Infected enemy and what it does: `h1:fight`."""

    def __init__(self, cast: Cast, infected: list[Unit]) -> None:
        self._cast, self._infected = cast, infected
        self._enemies = Units(cast.fight, fault=why_not_infected)

    def choices(self) -> Iterator[Choice]:
        for enemy in self._infected:
            for choice in _choices(self._cast, enemy):
                yield evolve(choice, value=f"{enemy.handle}:{choice.value}", unit=enemy.handle)

    def resolve(self, word: str) -> Choice:
        name, _, outcome = word.rpartition(":")
        outcome = one_of(outcome, _OUTCOMES, "outcome (write ENEMY:fight or ENEMY:flight)")
        if not name and len(self._infected) != 1:
            raise Refusal(f"say which enemy, as ENEMY:{outcome}")
        enemy = self._enemies.resolve(name or self._infected[0].handle)
        return evolve(enemy, value=f"{enemy.value}:{outcome}")


def _panic(cast: Cast, picks: list[Panic], mod: Mod | None) -> None:
    """Plays the outcomes. All the enemies that fight strike at once, before any enemy runs."""
    fighters = [cast.fight.now(enemy) for enemy, outcome in picks if outcome == "fight"]
    with _showing_meanwhile(cast, picks):
        hits = [hit for enemy in fighters for hit in _lash_out(cast, enemy, mod)]
    cast.strike(hits)
    cast.rout((enemy for enemy, outcome in picks if outcome == "flight"), mod)


def _lash_out(cast: Cast, enemy: Unit, mod: Mod | None) -> list[Hit]:
    if not (enemy.standing and enemy.kind == "enemy" and enemy.block.attacks):
        return []
    reached = [other for other in _closest(cast, enemy) if not clouded_from(enemy, other)]
    victims = cast.choose("closest", f"{enemy.known_label} turns on whom?", reached, target=enemy)
    harm = sums.dealt(cast.state, enemy, sums.strongest(enemy))
    hits = cast.hits(victims, harm, mod, origin=enemy)
    return [evolve(hit, why=f"fights ({hit.why})", agent=enemy.handle) for hit in hits]


def _closest(cast: Cast, enemy: Unit) -> list[Unit]:
    others = [other for other in cast.state.enemies if other.handle != enemy.handle]
    steps = {other.handle: steps_apart(cast.state, enemy.spot, other.spot) for other in others}
    least = min(steps.values(), default=0)
    return [other for other in others if steps[other.handle] == least]


def _choices(cast: Cast, enemy: Unit) -> Iterator[Choice]:
    for outcome, text in _OUTCOMES.items():
        futile = "it has no ally" if outcome == "fight" and len(cast.state.enemies) < 2 else ""
        yield Choice(outcome, outcome.title(), text, key=_KEYS[outcome], futile=futile, detail_is_public=True)


def _prompt(enemy: Unit) -> str:
    return f"What does {enemy.known_label} do?"
