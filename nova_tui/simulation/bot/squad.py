"""The Sparks' side of a round: their turns, their reactions and their drops."""

from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import allies, gm
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.turn_choice import TurnChooser
from nova_tui.simulation.rulings import Ruling
from nova_tui.systems.nova.blocks import ATTRIBUTES
from nova_tui.systems.nova.figures import shares, sheets, sums
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.reducers.turns import triggers
from nova_tui.systems.nova.state import Offer, State, Unit
from nova_tui.systems.nova.views import panels

#: A careful squad sets up first and hinders last, once it knows who is left standing. Others come in between.
_ORDER = {
    "pox/virulent": -2,
    "voyager/marked": -1,
    "grim/raise-dead": 1,
    "infernal/damnation": 2,
    "warden/unstoppable": 3,
}
#: More moves and actions than any turn has, so that no homebrew can make one endless.
MOST_DEEDS = 6


class SquadBot:
    turn_chooser = TurnChooser

    def __init__(self, fight: BotFight) -> None:
        self.fight = fight
        #: The last round in which a Spark worked on a clock.
        self.worked_in = 0

    def take_turn(self) -> bool:
        """Plays the next Spark's turn. False once all have gone."""
        return self.play_turn_of(self.next_spark())

    def play_turn_of(self, handle: str) -> bool:
        if not (handle and self.fight.do("turn", handle)):
            return False
        self.play_turn()
        return True

    def next_spark(self) -> str:
        """The handle of whoever goes next; "" once all have gone."""
        due = self.due_sparks()
        return self.fight.rng.choice(due) if due else ""

    def due_sparks(self) -> list[str]:
        """The Sparks of which any one might as well go next."""
        state = self.fight.state
        waiting = panels.waiting(state)
        if not waiting:
            return [offer.spark for offer in panels.open_offers(state) if offer.ability == "turn"][:1]
        first = min(map(_place_in_order, waiting))
        return [spark.handle for spark in waiting if not self.fight.careful or _place_in_order(spark) == first]

    def play_turn(self) -> None:
        fight, handle = self.fight, self.fight.state.active
        self.move_thralls(fight.state.units[handle])
        for _ in range(MOST_DEEDS):
            self.react()
            state, spark = fight.state, fight.state.units[handle]
            if not spark.standing or (spark.conditions and sums.why_idle(state, spark)) or fight.decided:
                return
            self.pick_up(spark)
            if not self._may_do_more(fight.state, spark):
                return
            may_work = self.worked_in != state.round
            plan = self.turn_chooser(fight.survey(fight.state), spark, fight.rng, may_work).best()
            if plan.move:
                seen = len(fight.events)
                if not fight.do("move", handle, *plan.move):
                    return
                self.pick_up(fight.state.units[handle])
                if not plan.deed or fight.changed_units_since(seen):
                    continue
            if not (plan.deed and self.carry_out(fight.state.units[handle], plan.deed)):
                return
        self.react()

    def carry_out(self, spark: Unit, deed: Command) -> bool:
        fight = self.fight
        if deed.verb == "unveil":
            fight.rely_on(Ruling.IMMUNE, fight.state.units[deed.words[0]].name)
            lifted = f"lifts the Immunity of {fight.state.label(deed.words[0])}"
            return fight.do("action", lifted) and fight.do("untag", *deed.words, "immune")
        if deed.verb == "strike":
            return self._roll(spark, deed, Command("harm", (*deed.words, "1"), (("by", spark.handle),)))
        if deed.verb == "work":
            self.worked_in = fight.state.round
            return self._roll(spark, deed, Command("tick", deed.words))
        return fight.do(deed.verb, *deed.words, options=deed.options)

    def play_allies(self) -> None:
        allies.play_allies(self.fight)

    def react(self) -> None:
        """Takes up each offer that is worth taking."""
        fight = self.fight
        for offer in fight.state.offers:
            if offer in fight.state.offers and (words := self._reaction(fight.state, offer)) is not None:
                fight.do("use", offer.ability, *words, options=(("by", offer.spark),))

    def share_drops(self) -> None:
        fight = self.fight
        if fight.state.drops.owed and not fight.state.tally("round", "drops"):
            self._roll_drops()
            self.react()
        if not fight.careful and fight.state.awake:
            self._grab_drops()
        if proposed := shares.proposed(fight.state):
            fight.do("share", *map(str, proposed))

    def _roll_drops(self) -> None:
        self.fight.do("drops")

    def _grab_drops(self) -> None:
        """Claims drops as a careless squad does: one Spark takes all that it has room for."""
        state = self.fight.state
        spark = self.fight.rng.choice(state.awake)
        kind = max(shares.KINDS, key=lambda kind: shares.lying(state, kind))
        # A mod may make a drop give 2 Health.
        room = shares.room(spark, kind) if kind == "fuel" else (shares.room(spark, kind) + 1) // 2
        if number := min(room, shares.lying(state, kind)):
            self.fight.do("claim", spark.handle, kind, str(number))

    def move_thralls(self, spark: Unit) -> None:
        """With Danse Macabre, the idle Thrall that is nearest to an enemy goes for it."""
        fight = self.fight
        if not any("thrall-moves" in mod.adds for mod in spark.sheet.mods):
            return
        for _ in range(sheets.bonus(fight.state, spark, "thrall-moves")):
            state = fight.state
            spots = {enemy.spot for enemy in state.enemies if enemy.handle not in fight.aims(state).shunned}
            trips = [
                (steps_apart(state, thrall.spot, spot), -sums.strongest(thrall), thrall.handle, spot)
                for thrall in state.standing("thrall")
                if thrall.owner == spark.handle and thrall.spot not in spots and _is_free_to_move(state, thrall)
                for spot in spots
            ]
            if trips:
                _, _, handle, spot = min(trips)
                fight.do("move", handle, "toward", spot)

    def _may_do_more(self, state: State, spark: Unit) -> bool:
        """Whether a Spark's turn goes on.

        Once it has acted, a careless Spark moves only if the objective calls for it.
        """
        if not state.tally("turn", "actions") or sheets.actions_left(state, spark, power=False):
            return True
        if any(offer.waives for offer in state.offers) or any(
            mod.behaviour == hooks.PREPPED for mod in spark.sheet.mods
        ):
            return True
        wants_to_move = self.fight.careful or spark.handle in self.fight.aims(state).errands
        return wants_to_move and bool(sheets.moves_left(state, spark))

    def _roll(self, spark: Unit, deed: Command, on_success: Command) -> bool:
        fight = self.fight
        if deed.verb == "work":
            fight.rely_on(Ruling.WORK, fight.state.clocks[deed.words[0]].name)
        else:
            fight.rely_on(Ruling.ROLLED_ATTACK)
        attribute = max(ATTRIBUTES, key=lambda name: getattr(spark, name))
        if not fight.do("roll", spark.handle, attribute, "action"):
            return False
        roll = fight.state.last_roll
        if roll and roll.outcome != "failure":
            fight.do(on_success.verb, *on_success.words, options=on_success.options)
        if fight.state.tally("turn", "consequence") and not fight.decided:
            gm.deal_consequence(fight, spark.handle)
        return True

    def pick_up(self, spark: Unit) -> None:
        fight = self.fight
        load = fight.aims(fight.state).pickups.get(spark.handle) if fight.state.objectives else None
        if load and fight.state.units[load].spot == spark.spot:
            fight.rely_on(Ruling.CARRYING, fight.state.units[load].name)
            fight.do("escort", load, spark.handle)

    def _reaction(self, state: State, offer: Offer) -> tuple[str, ...] | None:
        """The words with which to take an offer, or None to leave it."""
        spark, reaction = state.units[offer.spark], hooks.REACTIONS.get(offer.ability)
        if reaction is None or not spark.standing:
            return None
        words = self._aim_reaction(state, spark, offer)
        if words is None:
            return None
        _, ability, mod = next(triggers.traits(spark, [reaction.behaviour]))
        disrupted = (mod or ability).id in sheets.disrupted(state, spark)
        return None if disrupted or reaction.objection(sheets.Figures(state, spark, ability), [offer]) else words

    def _aim_reaction(self, state: State, spark: Unit, offer: Offer) -> tuple[str, ...] | None:
        careful = self.fight.careful
        match offer.ability:
            case "raise-dead":
                return (offer.target,)
            case "vector":
                healthy = (one for one in state.enemies if one.spot == spark.spot and not one.has("infected"))
                return next(((enemy.handle,) for enemy in healthy), None)
            case "teleport" if state.active == spark.handle and offer.until.round <= state.round:
                spot = state.units[offer.target].spot
                worth_it = steps_apart(state, spark.spot, spot) > 1 and any(one.spot == spot for one in state.enemies)
                free = spark.handle not in self.fight.aims(state).errands
                return (offer.target,) if worth_it and free else None
            case "controlled-burn" if careful and state.phase == "gm":
                return _surplus_drop(state)
            case "sun-burst":
                survey = self.fight.survey(state)
                values = {
                    spot: sum(survey.hit(foe, 2, survey.place(spark)) for foe in survey.at(spot))
                    for spot in survey.by_spot
                }
                spot = max(values, key=values.__getitem__, default="")
                return ("fuel" if state.drops.fuel else "health", spot) if spot and values[spot] > 1.5 else None
        return None


def _is_free_to_move(state: State, thrall: Unit) -> bool:
    return sums.can_move(state, thrall) and not thrall.has("locked")


def _place_in_order(spark: Unit) -> int:
    if spark.conditions and spark.has("locked"):
        # It goes last, since the other Sparks may yet free it from an Aura.
        return 9
    return next((_ORDER[part.behaviour] for part in spark.sheet.abilities if part.behaviour in _ORDER), 0)


def _surplus_drop(state: State) -> tuple[str, ...] | None:
    """The kind of drop that the squad would rather have as the other."""
    if state.drops.fuel and any(spark.health <= 2 for spark in state.awake if spark.injured):
        return ("fuel",)
    for kind, other in shares.OTHER.items():
        if shares.lying(state, kind) > sum(shares.room(spark, kind) for spark in state.awake) and shares.usable(
            state, other
        ):
            return (kind,)
    return None
