"""A command's preview on a player's phone. Where an enemy's secrets decide, it says so.

The command has run in a known state, whose enemies never die, have no keywords and are not Elites. To learn what
depends on that, it is run again with enemies that die at a touch, that nothing hurts, and that are Elites. So a
homebrew Power needs no preview of its own.
"""

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import NamedTuple

from nova_tui.core.display import LogLine
from nova_tui.core.events import Event
from nova_tui.core.immutable import evolve
from nova_tui.core.player_rules import Replay
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.apply import apply
from nova_tui.systems.nova.for_players import players
from nova_tui.systems.nova.state import Condition, Ends, State, Unit
from nova_tui.systems.nova.views import narrate

KEYWORDS_MAY_CHANGE_IT = LogLine("Keywords that you do not know of may change this", "reminder")
_OF_A_DEATH = (e.StatusChanged, e.ConditionEnded, e.Noted)


class PlayedEffect(NamedTuple):
    event: Event
    before: State
    #: The same for one effect in two runs, whatever its amount.
    identity: tuple[Hashable, int]

    @property
    def is_repeat(self) -> bool:
        """An effect of the same kind, on the same unit, came earlier in the run."""
        return self.identity[1] > 0

    @property
    def unit(self) -> Unit | None:
        handle = getattr(self.event, "unit", "")
        return self.before.units.get(handle) if isinstance(handle, str) else None

    @property
    def is_on_enemy(self) -> bool:
        return self.unit is not None and self.unit.kind == "enemy"

    @property
    def amount(self) -> int:
        """The whole amount of the change, even if Health stops at 0 or at its maximum."""
        return self.event.amount if isinstance(self.event, e.HealthChanged) else abs(self.gain)

    @property
    def gain(self) -> int:
        """The Health or Fuel that the unit gains. A loss is negative."""
        event = self.event
        return event.after - event.before if isinstance(event, e.HealthChanged | e.FuelChanged) else 0


class Foreseen(NamedTuple):
    effect: PlayedEffect
    line: LogLine
    #: False if the effect may not happen, or may come to less.
    certain: bool


def preview(known: State, events: Sequence[Event], replay: Replay[State]) -> tuple[LogLine, ...]:
    lines = (one.line for one in foresee(known, events, replay))
    caution = [KEYWORDS_MAY_CHANGE_IT] if _meets_keywords(known, events) else []
    return (*lines, *caution)


def foresee(known: State, events: Sequence[Event], replay: Replay[State]) -> list[Foreseen]:
    usual = effects_of(known, events)

    def supposing(change: Callable[[Unit], Unit], could_differ: bool) -> dict[Hashable, PlayedEffect]:
        found = usual
        if could_differ:
            units = {handle: change(unit) if _is_foe(unit) else unit for handle, unit in known.units.items()}
            other = evolve(known, units=units)
            if (replayed := replay(other)) is not None:
                found = effects_of(other, replayed)
        return {effect.identity: effect for effect in found}

    on_enemies = [effect for effect in usual if effect.is_on_enemy]
    hurts = any(effect.gain < 0 for effect in on_enemies)
    dying = supposing(at_last_health, hurts)
    unhurt = supposing(_immune, hurts and any(not one.is_on_enemy and one.gain > 0 for one in usual))
    elite = supposing(_elite, any(not isinstance(effect.event, e.HealthChanged) for effect in on_enemies))
    expected = {effect.identity: effect.amount for effect in usual}

    def beyond_expected(run: dict[Hashable, PlayedEffect]) -> Iterator[PlayedEffect]:
        return (effect for effect in run.values() if effect.amount > expected.get(effect.identity, -1))

    kills = sum(effect.is_on_enemy and isinstance(effect.event, e.StatusChanged) for effect in dying.values())
    foreseen = [_expected(effect, dying, unhurt, elite) for effect in usual]
    on_kills = [effect for effect in beyond_expected(dying) if not _is_of_any_kill(effect)]
    # What repeats for each kill, such as a counter's gain, must not seem to come twice from one.
    repeats = [effect for effect in on_kills if effect.is_repeat and not effect.is_on_enemy]
    if repeats and kills > 1:
        first = next(effect.unit for effect in on_enemies if effect.gain < 0)
        one_dying = supposing(lambda foe: at_last_health(foe) if first and foe.handle == first.handle else foe, True)
        repeats = [effect for effect in repeats if effect.identity not in one_dying]
    for effect in on_kills:
        is_further = kills > 1 and effect in repeats
        foreseen.append(_possible(effect, "On a further kill" if is_further else "On a kill", kills > 1))
    foreseen += (_possible(effect, "If it takes no Harm") for effect in beyond_expected(unhurt))
    foreseen += (_possible(effect, "If it is an Elite") for effect in beyond_expected(elite))
    return [one for one in foreseen if one]


def effects_of(state: State, events: Sequence[Event]) -> list[PlayedEffect]:
    effects: dict[Hashable, PlayedEffect] = {}
    for event in events:
        identity = (_kind_of(event), 0)
        while identity in effects:
            identity = (identity[0], identity[1] + 1)
        effects[identity] = PlayedEffect(event, state, identity)
        state = apply(state, event)
    return list(effects.values())


def _kind_of(event: Event) -> Hashable:
    match event:
        case e.HealthChanged():
            return event.tag, event.unit, event.cause, event.by, event.agent
        case e.FuelChanged():
            return event.tag, event.unit, event.spent
        case e.ConditionBegan() | e.ConditionEnded():
            return event.tag, event.unit, event.condition.name
        case e.StatusChanged():
            return event.tag, event.unit, event.status
        case e.Offered():
            return event.tag, event.offer.spark, event.offer.ability, event.offer.target
    handle = getattr(event, "unit", "")
    return event.tag, handle if isinstance(handle, str) else ""


# The other enemies that the known ones might be


def _is_foe(unit: Unit) -> bool:
    return unit.kind == "enemy" and unit.standing


def at_last_health(enemy: Unit) -> Unit:
    return evolve(enemy, health=1, max_health=2 if enemy.injured else 1)


def _immune(enemy: Unit) -> Unit:
    return evolve(enemy, conditions=(*enemy.conditions, Condition("immune")))


def _elite(enemy: Unit) -> Unit:
    return evolve(enemy, block=evolve(enemy.block, elite=True))


# Lines


def _expected(
    effect: PlayedEffect,
    dying: dict[Hashable, PlayedEffect],
    unhurt: dict[Hashable, PlayedEffect],
    elite: dict[Hashable, PlayedEffect],
) -> Foreseen | None:
    """An effect of the run in the known state, with whatever it depends on."""
    gains = [run[effect.identity].gain if effect.identity in run else 0 for run in (dying, unhurt)]
    may_be_less = not effect.is_on_enemy and any(gain < effect.gain for gain in gains) and effect.gain > 0
    line = _line(effect, may_be_less)
    if line is None:
        return None
    if effect.identity not in elite:
        return Foreseen(effect, evolve(line, text=f"{line.text}, unless it is an Elite"), False)
    if effect.identity not in dying and not may_be_less:
        return Foreseen(effect, evolve(line, text=f"If it survives · {line.text}"), False)
    return Foreseen(effect, line, not (may_be_less or _is_struck_by_enemy(effect)))


def _possible(effect: PlayedEffect, condition: str, may_be_less: bool = False) -> Foreseen | None:
    line = _line(effect, may_be_less and effect.gain > 1)
    return Foreseen(effect, evolve(line, text=f"{condition} · {line.text}"), False) if line else None


def _is_of_any_kill(effect: PlayedEffect) -> bool:
    """Whether an effect follows any kill, and so needs no line: the death, its drop, or the offer of its corpse."""
    event = effect.event
    if isinstance(event, e.Offered):
        return bool(event.offer.target)
    return isinstance(event, e.DropsChanged) or (effect.is_on_enemy and isinstance(event, _OF_A_DEATH))


def _line(effect: PlayedEffect, may_be_less: bool) -> LogLine | None:
    event, state = effect.event, effect.before
    match event:
        case e.HealthChanged() if _is_struck_by_enemy(effect):
            return LogLine(f"{narrate.reason(state, event)}its Harm to {state.label(event.unit)}", "harm")
        case e.HealthChanged() if effect.is_on_enemy:
            return _enemy_health(state, event)
        case e.HealthChanged() if may_be_less:
            return LogLine(f"{narrate.reason(state, event)}{state.label(event.unit)} heals up to {effect.gain}", "heal")
        case e.HealthChanged(cause="heal") if not effect.gain:
            return LogLine(f"{narrate.reason(state, event)}{state.label(event.unit)}'s Health is full already")
        case e.HealthChanged(cause="heal"):
            # The log gives the whole amount, even where the maximum stops it.
            return players.narrate(state, evolve(event, amount=effect.gain))
        case e.FuelChanged() if may_be_less:
            why = f"{event.why}: " if event.why else ""
            return LogLine(f"{why}{state.label(event.unit)} gains up to {effect.gain} Fuel")
        case e.Raised():
            return LogLine(f"{state.label(event.unit)} rises as a Thrall", "heal")
        case e.ConditionEnded() if event.condition.until.ends == Ends.AURA:
            # Enemies have no Auras in a known state, so every effect of one would seem to end.
            return None
        case e.Offered() | e.Noted(kind="reminder"):
            # The players' log leaves out offers and reminders, but in a known state they hold no secret.
            return narrate.narrate(state, event)
    return players.narrate(state, event)


def _is_struck_by_enemy(effect: PlayedEffect) -> bool:
    """Whether an enemy deals this Harm. The amount is then the enemy's own, which a known state lacks."""
    event = effect.event
    agent = effect.before.units.get(event.agent) if isinstance(event, e.HealthChanged) else None
    return agent is not None and agent.kind == "enemy"


def _enemy_health(state: State, event: e.HealthChanged) -> LogLine | None:
    why, enemy = narrate.reason(state, event), state.label(event.unit)
    if event.cause == "harm":
        working = f" ({event.sum})" if event.sum else ""
        return LogLine(f"{why}{event.amount} Harm to {enemy}{working}", "harm")
    if event.cause == "heal":
        return LogLine(f"{why}{enemy} heals up to {event.amount}", "heal")
    # An outright death has a line of its own.
    return LogLine(f"{why}{enemy} loses up to {event.amount} Health", "harm") if event.after else None


def _meets_keywords(known: State, events: Sequence[Event]) -> bool:
    """Whether unknown keywords could matter: Harm may meet Protect or Flight, a death Expire, and a move an Aura."""
    bearers = {unit.handle for unit in known.standing("enemy", "object", "ally")}

    def meets_them(event: Event) -> bool:
        if isinstance(event, e.Relocated) or (isinstance(event, e.StatusChanged) and event.status == "active"):
            return bool(bearers)
        return isinstance(event, e.HealthChanged | e.StatusChanged) and event.unit in bearers

    return any(map(meets_them, events))
