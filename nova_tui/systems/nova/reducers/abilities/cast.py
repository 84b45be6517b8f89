"""What an ability can do. With `Aim`, the vocabulary in which a Power, a passive or a mod is written."""

import itertools
from collections.abc import Iterable, Sequence
from copy import copy

from nova_tui.core.immutable import evolve
from nova_tui.systems.nova import events as e
from nova_tui.systems.nova.blocks import Mod
from nova_tui.systems.nova.effects.model import EffectLine, Whom
from nova_tui.systems.nova.figures import sums
from nova_tui.systems.nova.figures.sheets import Sum
from nova_tui.systems.nova.names import AbilityKey, ConditionName
from nova_tui.systems.nova.reducers.abilities.aim import Aim, standing
from nova_tui.systems.nova.reducers.abilities.bonuses import Bonus
from nova_tui.systems.nova.reducers.fight import FollowUp, Order
from nova_tui.systems.nova.reducers.harm import durations, harm
from nova_tui.systems.nova.reducers.harm.harm import Hit, LandedHit
from nova_tui.systems.nova.reducers.hooks import Hook
from nova_tui.systems.nova.reducers.movement import arrivals
from nova_tui.systems.nova.reducers.movement.movement import step
from nova_tui.systems.nova.reducers.movement.places import relocate
from nova_tui.systems.nova.state import FRIENDS, Condition, Kind, Offer, Unit, Until


class Cast(Aim):
    """One use of an ability or of an enemy's move, or one firing of a listener or a keyword."""

    #: The GM's `bonus=`. It is set only for the Power that was used, never for what that Power triggers.
    bonus: Bonus | None = None
    #: The units that this Cast has hit, healed or given a condition, and whether it has hit any.
    affected: tuple[Unit, ...] = ()
    has_hit = False
    #: The `On kill` lines that led to this Cast. Its kills do not set them off again.
    causes: tuple[EffectLine, ...] = ()

    def ask_as(self, key: str) -> None:
        self.key = AbilityKey(key)

    def narrowed(self, whom: Whom) -> "Cast":
        """A copy whose range and number of targets are those of one aim in a line."""
        other = copy(self)
        other.figures = self.figures.now(self.state, self.user).narrowed(whom)
        other.ability, other._asked = other.figures.ability, False
        return other

    def sequel(self, key: str, mod: Mod | None, cause: EffectLine | None = None) -> "Cast":
        """A Cast for a line that follows from this one. It takes none of the command's words."""
        other = Cast(self.fight, self.user, self.ability, mod)
        other.figures, other.occasion = self.figures, self.occasion
        other.bonus = None if mod else self.bonus
        other.causes = (*self.causes, cause) if cause else self.causes
        other.ask_as(key)
        return other

    @property
    def its_targets(self) -> list[Unit]:
        """What `it` means in a mod's line: the enemies that the ability affected, or else all whom it affected."""
        units = list({unit.handle: unit for unit in self.affected}.values())
        return [unit for unit in units if unit.kind not in FRIENDS] or units

    @property
    def this_round(self) -> Until:
        return durations.for_rounds(self.state)

    @property
    def this_turn(self) -> Until:
        return durations.through_this_turn(self.state, self.user)

    @property
    def through_next_turn(self) -> Until:
        return durations.through_next_turn(self.state, self.user)

    def harm(self, name: str = "harm", why: str = "") -> Sum:
        """One of the ability's Harm figures. `why` says in the log why it is used in place of the usual one."""
        return self.figures.sum(name, why)

    def rider(self, mod: Mod | None = None) -> Sum:
        """A mod's own number, which Lethal and Overclock leave alone (R18)."""
        mod = mod or self.firing_mod
        return Sum.of(mod.amount if mod else 0)

    def hits(self, targets: Iterable[Unit], harm: Sum, mod: Mod | None = None, origin: Unit | None = None) -> list[Hit]:
        why = mod.name if mod else self.name
        user = self.user
        enemy = None if user.kind == "spark" else user
        return [Hit(target, harm, why, user.handle, origin or user, enemy) for target in targets]

    def strike(self, hits: Sequence[Hit]) -> list[LandedHit]:
        """Deals hits that land at the same moment."""
        if self.bonus:
            hits = [evolve(hit, harm=self.bonus.added_to(hit.harm)) for hit in hits]
        landed = harm.strike(self.fight, hits)
        self.has_hit = self.has_hit or bool(landed)
        self.touch(hit.target for hit in hits)
        for one in landed:
            self._note_if_slain(one.target)
        return landed

    def take_health(self, unit: Unit, amount: int) -> None:
        """Takes Health from a unit. That is not Harm, so nothing reduces it (R22)."""
        if harm.lose_health(self.fight, unit, amount, self.name, self.user.handle):
            self._note_if_slain(self.fight.now(unit))

    def kill(self, unit: Unit) -> None:
        """Kills a unit outright. A Spark falls instead, as it does at any loss of its last Health."""
        if unit.kind == "spark":
            self.take_health(unit, unit.health)
        else:
            harm.kill(self.fight, unit, self.user.handle)
            self.affected += (unit,)
            self._note_if_slain(self.fight.now(unit))

    def hit(self, targets: Iterable[Unit], harm: Sum | None = None, mod: Mod | None = None) -> list[LandedHit]:
        return self.strike(self.hits(targets, self.harm() if harm is None else harm, mod))

    def hit_targets(self, harm: Sum, spread_by: Mod | None) -> None:
        """Hits the chosen targets. With `spread_by`, the same Harm also hits the enemies Close to them."""
        targets = self.targets(spreads=bool(spread_by))
        bystanders = self.around(*targets) if spread_by else []
        self.strike(self.hits(targets, harm) + self.hits(bystanders, harm, spread_by))

    def heal(self, units: Iterable[Unit], amount: Sum) -> None:
        for unit in units:
            harm.heal(self.fight, unit, amount, self.name)
            self.affected += (unit,)

    def afflict(
        self,
        units: Iterable[Unit],
        name: ConditionName,
        until: Until,
        amount: int = 0,
        mod: Mod | None = None,
        detail: str = "",
    ) -> None:
        units = list(units)
        label = mod.name if mod else self.name
        condition = Condition(name, until, amount, self.user.handle, self.ability.id, label, detail)
        for unit in units:
            if name == "stunned" and unit.standing and sums.shrugs_off_stun(self.state, unit):
                self.tell(unit, "shrugs off the stun: an Elite is not stunned twice running")
            else:
                durations.afflict(self.fight, unit, condition)
        self.touch(units)

    def stun(self, enemies: Iterable[Unit], mod: Mod | None = None) -> None:
        self.afflict(enemies, "stunned", self.this_round, mod=mod)

    def rout(self, enemies: Iterable[Unit], mod: Mod | None = None) -> None:
        """Makes enemies run one band from the user, and flee for the round (R46)."""
        for enemy in map(self.fight.now, enemies):
            if enemy.standing and enemy.kind == "enemy":
                self.afflict([enemy], "fleeing", self.this_round, mod=mod)
                if sums.can_move(self.state, enemy):
                    relocate(self.fight, {enemy.handle: step(self.fight, enemy, self.user.spot, away=True)}, "runs")

    def conjure(self, kind: Kind, handle: str, name: str, spot: str, until: Until) -> Unit:
        """Puts a decoy or a hazard on the field for a while. Its handle gets a number only if it is taken."""
        state = self.state
        handles = (handle if number == 1 else f"{handle}{number}" for number in itertools.count(1))
        free = next(one for one in handles if one not in (*state.units, *state.handles, *state.spots))
        fading = Condition("fading", until, source=self.user.handle, ability=self.ability.id)
        return arrivals.enter(self.fight, Unit(free, name, kind, spot, conditions=(fading,), owner=self.user.handle))

    def tell(self, unit: Unit, deed: str) -> None:
        self.fight.emit(e.Noted("action", deed, unit.handle))

    def later(self, follow_up: FollowUp, order: Order = Order.RIDER) -> None:
        self.fight.later(order, follow_up)

    def offer(self, offer: Offer, wanted: bool = True) -> None:
        if wanted != (offer in self.state.offers):
            self.fight.emit(e.Offered(offer) if wanted else e.OfferClosed(offer))

    def offers(self, name: str) -> list[Offer]:
        return [offer for offer in self.state.offers if (offer.ability, offer.spark) == (name, self.user.handle)]

    # Things that happen only so often

    def times(self, *what: str) -> int:
        """How many times `count` has been called for this ability this round."""
        return self.state.tally("round", self.key, self.user.handle, *what)

    def count(self, *what: str) -> None:
        self.fight.count("round", self.key, self.user.handle, *what)

    def spend_this_rounds_use(self) -> None:
        if self.times():
            self.fight.warn(f"{self.name} has been used this round")
        self.count()

    def hit_once_a_round(self, units: Iterable[Unit], harm: Sum | None = None) -> None:
        fresh = [unit for unit in standing(map(self.fight.now, units)) if not self.times(unit.handle)]
        for unit in fresh:
            self.count(unit.handle)
        self.hit(fresh, harm)

    def _note_if_slain(self, unit: Unit) -> None:
        if (unit.kind, unit.status) == ("enemy", "dead"):
            self.fight.fire(Hook.SLEW, self, unit)

    def touch(self, touched: Iterable[Unit]) -> None:
        units = tuple(touched)
        self.affected += units
        enemies = [unit for unit in standing(map(self.fight.now, units)) if unit.kind == "enemy"]
        if enemies and self.ability.kind == "power":
            self.fight.fire(Hook.TOUCHED, enemies, spark=self.user.handle)
