"""A Spark's best move and action together, chosen by their estimates."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import controllers, strikers  # noqa: F401  (they register their estimates)
from nova_tui.simulation.bot.estimates import ESTIMATES, Casting, Power, Use
from nova_tui.simulation.bot.foes import Foe, Position
from nova_tui.simulation.bot.goals import named_by, planned
from nova_tui.simulation.bot.survey import Survey
from nova_tui.systems.nova.blocks import Sheet
from nova_tui.systems.nova.conditions import in_force
from nova_tui.systems.nova.figures import sheets, sums
from nova_tui.systems.nova.names import AbilityKey
from nova_tui.systems.nova.reducers.hooks import OVERCLOCK, PREPPED
from nova_tui.systems.nova.reducers.turns import costs
from nova_tui.systems.nova.state import State, Unit

#: The values of the actions that are no Power.
_REVIVE, _TASK = 5.0, 4.0
#: How much the careful squad minds Harm that its position invites, against Harm that it could stop.
_CAUTION = 0.6
#: What the careful squad gives for each band nearer to a fallen Spark.
_TO_THE_FALLEN = 1.0
#: Plans whose values are this close are as good as each other, and the seed picks one.
_DOUBT = 0.3


class Stance(NamedTuple):
    place: Position
    #: The words of the move that gets there; none for staying.
    move: tuple[str, ...] = ()


class Deed(NamedTuple):
    """A `use` or a `revive`; or `strike`, `unveil` or `work`, which stand for what the rules leave to the GM."""

    value: float
    command: Command


class ChosenTurn(NamedTuple):
    move: tuple[str, ...]
    deed: Command | None


class TurnChooser:
    def __init__(self, survey: Survey, spark: Unit, rng: Random, may_work: bool) -> None:
        self._survey, self._state, self._spark, self._rng = survey, survey.state, spark, rng
        self._here = survey.place(spark)
        self._has_action = bool(sheets.actions_left(survey.state, spark, power=False))
        self._may_work = may_work
        self._behaviours = behaviours_of(spark)
        self._powers = list(self._affordable())
        self._fuel_price = self._price_of_fuel()

    def best(self) -> ChosenTurn:
        state, spark = self._state, self._spark
        has_moved = bool(state.tally("turn", "moves") or state.tally("round", "teleported", spark.handle))
        best, best_value = ChosenTurn((), None), float("-inf")
        for stance in self.stances():
            deeds = self._deeds(stance.place, has_moved or bool(stance.move))
            deed = max(deeds, key=lambda one: one.value, default=None)
            if deed and deed.value <= 0:
                deed = None
            value = self._standing_at(stance) + (deed.value + _DOUBT * self._rng.random() if deed else 0.0)
            if value > best_value:
                best, best_value = ChosenTurn(stance.move, deed.command if deed else None), value
        return best

    def stances(self) -> Iterator[Stance]:
        state, spark, here = self._state, self._spark, self._here
        yield Stance(here)
        moves = sheets.moves_left(state, spark)
        if not moves or (spark.conditions and (in_force(state, spark, "locked") or not sums.can_move(state, spark))):
            return
        errand = self._survey.aims.errands.get(spark.handle)
        goals = [*self._survey.by_spot, *(one.spot for one in state.sparks if one.status == "dormant")]
        goals += [errand.spot] if errand else []
        stances: dict[Position, Stance] = {}
        for spot in goals:
            step = state.spots[spot]
            steps = abs(step - here.step)
            if spot != here.spot and steps <= min(moves, 3):
                stances[Position(spot, step)] = Stance(Position(spot, step), ("to", spot))
            if steps > 1:
                onward = Position("", here.step + (1 if step > here.step else -1))
                stances[onward] = Stance(onward, ("toward", spot))
        if self._survey.foes and (self._survey.careful or self._is_under_a_flier()):
            nearest = min(self._survey.foes, key=lambda foe: foe.steps_from(here))
            if (steps := nearest.steps_from(here)) < 2:
                back = Position("", nearest.step + (1 if here.step > nearest.step else -1) * (steps + 1))
                stances.setdefault(back, Stance(back, ("away", nearest.spot)))
        yield from stances.values()

    def _is_under_a_flier(self) -> bool:
        return any(foe.is_safe_at_close for foe in self._survey.by_spot.get(self._here.spot, ()))

    def _standing_at(self, stance: Stance) -> float:
        """What a place is worth, apart from the action taken there."""
        survey, spark, place = self._survey, self._spark, stance.place
        value = -survey.way_left(spark, place) - self._way_to_the_fight(place)
        if stance.move:
            value += self._passing_blows(place) - 0.05
        elif "warden/sweep" in self._behaviours and not self._state.tally("turn", "moves"):
            value += survey.stop(survey.at(place.spot))
        return value - _CAUTION * self._exposure(place) if survey.careful else value

    def _way_to_the_fight(self, place: Position) -> float:
        survey = self._survey
        hunted = survey.wanted
        quarry = hunted or [foe for foe in survey.foes if foe.handle not in survey.aims.shunned]
        gap = min([foe.steps_from(place) for foe in quarry], default=0)
        # A squad that has held back for long enough goes in.
        impatience = 0.3 + 0.1 * self._state.round + (1.5 if survey.aims.hurried and survey.careful else 0.0)
        cost = max(0, gap - 1) * (impatience + 1 if hunted else impatience)
        if self._spark.handle in survey.aims.errands:
            cost = min(cost, 0.1 * gap) if survey.aims.errands[self._spark.handle].urgency > 1 else cost
        for fallen in self._state.sparks:
            if fallen.status == "dormant" and fallen.spot != place.spot:
                cost += (_TO_THE_FALLEN if survey.careful else 0.4) * abs(self._state.spots[fallen.spot] - place.step)
        return cost + (0.1 if gap else 0.0)

    def _passing_blows(self, place: Position) -> float:
        """What moving does by itself, through Unstoppable or a burning Engulf."""
        survey, spark, value = self._survey, self._spark, 0.0
        if "warden/unstoppable" in self._behaviours and not self._state.tally("turn", AbilityKey("unstoppable")):
            passed = [foe for foe in survey.at(self._here.spot) + survey.at(place.spot) if survey.can_stun(foe)]
            value += max([foe.relief for foe in passed], default=0.0)
            value += 1.5 if passed and "warden/ramming" in self._behaviours else 0.0
        if spark.conditions and spark.has("engulf"):
            value += sum(survey.hit(foe, 2, place, spark) for foe in survey.at(place.spot))
        return value

    def _exposure(self, place: Position) -> float:
        """The Harm that this Spark draws by being there, and that the squad would not take anyway."""
        survey, harm = self._survey, 0.0
        for foe in survey.attackers():
            # An attack that the Spark draws away from a ward is no loss.
            if foe.steps_from(place) <= foe.reach and foe not in survey.besiegers:
                frailty = 0.25 * foe.threat if self._spark.health <= 2 * foe.threat else 0.0
                harm += frailty if self._reaches_another(foe) else max(foe.threat, foe.profile.harm)
        for foe in survey.volatile:
            # Sooner or later the foe has to die, and an Infection does not wait for the squad to stand clear.
            if foe.steps_from(place) <= foe.profile.expire.range:
                harm += foe.profile.expire.harm * (1.0 if foe.unit.has("infected") else 0.5)
        for foe in survey.foes + survey.hazards if self._state.granters else ():
            if (
                foe.steps_from(place) <= foe.profile.aura.range
                and self._state.escorts.get(foe.handle) != self._spark.handle
            ):
                harm += foe.profile.aura.harm
        return harm

    def _reaches_another(self, foe: Foe) -> bool:
        survey = self._survey
        for friend in survey.friends:
            if friend.handle != self._spark.handle and foe.steps_from(survey.place(friend)) <= foe.reach:
                return True
        return False

    def _deeds(self, place: Position, moved: bool) -> list[Deed]:
        survey, spark = self._survey, self._spark
        deeds = []
        for power, fuel, takes_action in self._powers:
            cast = Casting(survey, spark, power, place, moved)
            use = ESTIMATES[power.ability.behaviour](cast)
            if use.value > 0:
                value = use.value - fuel * self._fuel_price - (cast.bleed(1) if power.pays_blood else 0.0)
                # A Power that takes no action leaves the action for another.
                deeds.append(Deed(value if takes_action or value <= 0 else value + 2, _use(power, use)))
        if self._has_action:
            deeds += self._plain_deeds(place, with_a_power=any(deed.value > 1 for deed in deeds))
        if survey.careful:
            return deeds
        return [Deed(deed.value * (0.3 + 0.7 * self._rng.random()), deed.command) for deed in deeds]

    def _plain_deeds(self, place: Position, with_a_power: bool) -> Iterator[Deed]:
        survey, state = self._survey, self._state
        for fallen in state.sparks:
            if fallen.status == "dormant" and fallen.spot == place.spot and not fallen.has("undead"):
                yield Deed(_REVIVE + self._worth_of_a_turn(), Command("revive", (fallen.handle,)))
        for clock, spot in survey.aims.tasks.items():
            if self._may_work and spot in ("", place.spot):
                yield Deed(_TASK, Command("work", (clock,)))
        for foe in survey.by_spot.get(place.spot, ()):
            if foe.unit.conditions and foe.unit.has("immune") and not lifted_by_a_cue(state, foe.unit):
                yield Deed(0.4 * foe.worth, Command("unveil", (foe.handle,)))
        if not with_a_power:
            near = [
                (survey.hit(foe, 1, place, self._spark), foe.handle) for foe in survey.foes if foe.steps_from(place) < 2
            ]
            if near:
                value, handle = max(near)
                yield Deed(0.6 * value, Command("strike", (handle,)))

    def _worth_of_a_turn(self) -> float:
        """About what one Power does to the best target. It grows with the stakes, so a revival must grow with it."""
        survey = self._survey
        if not survey.careful:
            return 0.0
        return max((foe.worth * min(1.0, 4 / foe.health) for foe in survey.foes if foe.health), default=0.0)

    def _affordable(self) -> Iterator[tuple[Power, int, bool]]:
        """Each Power that can be used now, with its Fuel and whether it takes the action."""
        state, spark = self._state, self._spark
        has_action = self._has_action and bool(sheets.actions_left(state, spark, power=True))
        on_offer = any(offer.waives and offer.spark == spark.handle for offer in state.offers)
        if not (has_action or on_offer or PREPPED in self._behaviours):
            return
        for power in _powers_of(state, spark):
            fuel, takes_action = power.cost, True
            if on_offer or PREPPED in power.mods:
                figures = sheets.Figures(state, spark, power.ability)
                figures.overclocks = power.overclocks
                fuel, takes_action = costs.price_of(state, figures)[:2]
            if fuel <= spark.fuel and (has_action or not takes_action):
                yield power, fuel, takes_action

    def _price_of_fuel(self) -> float:
        if "drifter/empty-clip" in self._behaviours:
            # An empty tank sets off its Supernova, and refills.
            return -0.2 if self._survey.careful else 0.0
        return 0.25 + 0.8 / (1 + self._spark.fuel) if self._survey.careful else 0.0


def behaviours_of(spark: Unit) -> set[str]:
    return {part.behaviour for part in spark.sheet.abilities} | {mod.behaviour for mod in spark.sheet.mods}


def _use(power: Power, use: Use) -> Command:
    words = (power.ability.id, *use.words, *(("blood",) if power.pays_blood else ()))
    return Command("use", words, (*use.options, *((("overclock", str(power.overclocks)),) if power.overclocks else ())))


def lifted_by_a_cue(state: State, enemy: Unit) -> bool:
    return any(enemy.handle in named_by(state, command.words) for command in planned(state, "untag"))


#: Each Spark's Powers, by all that their numbers depend on. The sheet is kept so that its id is not reused.
_POWERS: dict[tuple[object, ...], tuple[Sheet, list[Power]]] = {}


def _powers_of(state: State, spark: Unit) -> list[Power]:
    """Each Power that the bot can play and that is not Disrupted, in each of its variants."""
    disrupted = sheets.disrupted(state, spark)
    weakened = tuple((held.detail, held.amount) for held in spark.conditions if held.name == "weakened")
    figures = (spark.fuel, spark.sun, spark.moon, spark.shade)
    key = (id(spark.sheet), figures, weakened, frozenset(disrupted), tuple(state.rules.items()))
    if key not in _POWERS:
        if len(_POWERS) > 1000:
            _POWERS.clear()
        _POWERS[key] = (spark.sheet, list(_variants(state, spark, disrupted)))
    return _POWERS[key][1]


def _variants(state: State, spark: Unit, disrupted: set[str]) -> Iterator[Power]:
    passives = [part for part in spark.sheet.abilities if part.id not in disrupted]
    has_blood = any(part.behaviour == "sanguine/blood-born" for part in passives)
    for ability in spark.sheet.powers:
        if ability.id in disrupted or ability.behaviour not in ESTIMATES:
            continue
        yield (plain := Power(state, spark, ability))
        if OVERCLOCK in plain.mods:
            copies = sum((mod.behaviour, mod.ability) == (OVERCLOCK, ability.id) for mod in spark.sheet.mods)
            yield from (Power(state, spark, ability, overclocks) for overclocks in range(1, copies + 1))
        if has_blood and not plain.blood and ability.behaviour.startswith("sanguine/"):
            yield Power(state, spark, ability, blood=True)
