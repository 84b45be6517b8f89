"""Plays the effects of one line, for a Spark or for any unit with a stat block."""

from collections.abc import Callable, Sequence

from nova_tui.core import limits
from nova_tui.systems.nova.blocks import Ability
from nova_tui.systems.nova.effects import deeds, provisos
from nova_tui.systems.nova.effects.model import ELSE, Effect
from nova_tui.systems.nova.effects.slips import is_ambiguous
from nova_tui.systems.nova.effects.targets import Targets
from nova_tui.systems.nova.effects.words import ALL, FOR_SPARKS_ONLY
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.reducers.abilities.cast import Cast
from nova_tui.systems.nova.reducers.fight import Fight
from nova_tui.systems.nova.reducers.harm.harm import Hit, LandedHit
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import Unit

#: Deals one Harm of an enemy's move, which is an attack (R38).
AttackRule = Callable[[Effect, list[Unit], int], list[LandedHit]]


def cast_of(fight: Fight, unit: Unit, why: str, key: str, typed: bool = False) -> Cast:
    """The Cast of a keyword or a move. `why` is its name in the log, and `key` is the key of its questions."""
    cast = Cast(fight, unit, Ability("", why, "passive", "effects"), typed=typed)
    cast.ask_as(key)
    return cast


def play(
    cast: Cast,
    effects: Sequence[Effect],
    it: Sequence[Unit] = (),
    is_use: bool = False,
    attack: AttackRule | None = None,
) -> list[LandedHit]:
    """Plays effects, and returns the hits that landed.

    The effects must have their aims filled in, as `aims.py` does. `it` is whoever set the line off.
    """
    return _Interpreter(cast, Targets(cast, it, edits_areas=is_use), attack).play(effects)


def _keeps_aim(effect: Effect) -> bool:
    return effect.to is not None and effect.to.kind in ("same", "it", "them", "victim")


class _Interpreter:
    def __init__(self, cast: Cast, targets: Targets, attack: AttackRule | None) -> None:
        self._cast, self._targets, self._attack = cast, targets, attack
        self._landed: list[LandedHit] = []
        self._charged = False
        #: Hits that are held back, to land together with the next effect's hits.
        self._waiting: list[Hit] = []
        #: Whether the last effect's `if` held for anyone, and the units for which it did not.
        self._held = True
        self._passed_over: list[Unit] = []

    def play(self, effects: Sequence[Effect]) -> list[LandedHit]:
        for index, effect in enumerate(effects):
            if self._attack and not self._cast.user.standing:
                break
            if not self._play_one(effect, effects[index + 1 :]):
                break
        user = self._cast.user
        # Going to a place is a charge, which Unstoppable follows. Going to a unit is not.
        if self._charged and user.kind == "spark":
            self._cast.fight.fire(Hook.MOVED, self._targets.began_at, spark=user.handle)
        return self._landed

    def _play_one(self, effect: Effect, later: Sequence[Effect]) -> bool:
        """Plays one effect, and returns whether the line goes on."""
        cast = self._cast
        if is_ambiguous(cast.user.kind == "enemy", effect):
            cast.fight.remind(f"{cast.name} · {effect}", cast.user)
            self._targets.forget()
            return True
        if not self._is_wanted(effect, later):
            return True
        amounts = self._amounts(effect, self._targets.find(effect, later))
        if effect.kind == "harm":
            self._harm(effect, amounts, later)
        elif effect.kind == "go":
            self._go(effect, [unit for unit, _ in amounts])
        elif effect.kind == "spend" and amounts:
            return self._spend(effect, amounts[0][1])
        else:
            for unit, amount in amounts:
                self._do(effect, cast.fight.now(unit), amount)
        return True

    def _is_wanted(self, effect: Effect, later: Sequence[Effect]) -> bool:
        """Whether to play an effect: False if it is sure to do nothing, so that its aim is not asked for."""
        proviso, user = effect.proviso, self._cast.user
        if proviso == ELSE:
            return not self._held or (_keeps_aim(effect) and bool(self._passed_over))
        if proviso is None or effect.otherwise or later or not provisos.is_about_user(user, proviso):
            return True
        return self._holds(effect, user)

    def _amounts(self, effect: Effect, units: list[Unit]) -> list[tuple[Unit, Sum]]:
        """The units that the effect applies to, each with its amount."""
        if effect.proviso == ELSE and self._held:
            handles = {unit.handle for unit in self._passed_over}
            units = [unit for unit in units if unit.handle in handles]
        if effect.proviso in (None, ELSE):
            return self._with_amount(effect, units, otherwise=False)
        passing = [unit for unit in units if self._holds(effect, unit)]
        self._held = bool(passing) or (not units and self._holds(effect, self._cast.user))
        self._passed_over = [unit for unit in units if not self._holds(effect, unit)]
        others = self._with_amount(effect, self._passed_over, otherwise=True) if effect.otherwise else []
        return self._with_amount(effect, passing, otherwise=False) + others

    def _spend(self, effect: Effect, amount: Sum) -> bool:
        """Spends from a counter, and returns whether the line goes on.

        If the counter is too low, a Power or a move warns and can be overruled, but a triggered line stops.
        """
        cast = self._cast
        if fault := deeds.why_not_spend(cast.user, effect, amount.value):
            if not (cast.typed or self._attack):
                return False
            cast.fight.warn(fault)
        deeds.do(cast, effect, cast.user, amount)
        return True

    def _holds(self, effect: Effect, target: Unit) -> bool:
        cast, proviso = self._cast, effect.proviso
        harmed = [one.target.handle for one in self._landed if one.harm]
        began_at = self._targets.began_at
        return proviso is None or provisos.holds(cast.state, cast.user, target, proviso, began_at, harmed)

    def _with_amount(self, effect: Effect, units: list[Unit], otherwise: bool) -> list[tuple[Unit, Sum]]:
        if not units:
            return []
        cast = self._cast
        if effect.formula == ALL:
            amount = Sum.of(sheets.counter(cast.user, effect.detail))
        else:
            figures = cast.figures.now(cast.state, cast.user)
            counted = len(self._targets.matching(effect, effect.per)) if effect.per else None
            amount = figures.amount(effect, otherwise, counted, rider=cast.firing_mod is not None)
        amount = amount if amount.value <= limits.LARGEST else Sum.of(limits.LARGEST)
        return [(unit, amount) for unit in units]

    def _harm(self, effect: Effect, amounts: list[tuple[Unit, Sum]], later: Sequence[Effect]) -> None:
        cast = self._cast
        if self._attack and effect.to and effect.to.kind != "me":
            for value in dict.fromkeys(amount.value for _, amount in amounts):
                self._landed += self._attack(effect, [unit for unit, amount in amounts if amount.value == value], value)
            return
        self._waiting += (hit for unit, amount in amounts for hit in cast.hits([unit], amount))
        # A hit and its blast are one effect, so both are worked out before either lands (R21).
        blast = later[0] if later and later[0].kind == "harm" else None
        if self._attack or not (blast and blast.to and blast.to.where and not (blast.to.side or blast.proviso)):
            hits, self._waiting = self._waiting, []
            self._landed += cast.strike(hits)

    def _go(self, effect: Effect, units: list[Unit]) -> None:
        cast = self._cast
        to_a_place = effect.to is not None and (effect.to.kind == "place" or effect.to.where == "there")
        if to_a_place and (self._held or effect.proviso in (None, ELSE)):
            spot = self._targets.there
        else:
            spot = units[0].spot if units else ""
        if spot and cast.user.standing:
            relocate(cast.fight, {cast.user.handle: spot}, "goes")
            self._charged = self._charged or to_a_place

    def _do(self, effect: Effect, target: Unit, amount: Sum) -> None:
        if effect.kind in FOR_SPARKS_ONLY and target.kind != "spark":
            if self._attack and effect.to and effect.to.count != ALL:
                self._cast.fight.remind(f"is no Spark, so {effect.kind.title()} does nothing", target)
        elif target.standing or not effect.aimed:
            deeds.do(self._cast, effect, target, amount)
