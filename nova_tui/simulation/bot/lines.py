"""The ways in which a Spark could play its turn, each tried through the real rules. No Power has code here."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from nova_tui.core.questions import Choice, Pick
from nova_tui.core.syntax import Command
from nova_tui.simulation.bot import gm
from nova_tui.simulation.bot.fight import BotFight
from nova_tui.simulation.bot.imagining import ImaginedFight, ImaginedSquad, Intent
from nova_tui.simulation.bot.judging import Appraisal, Judge
from nova_tui.simulation.bot.play import Answer
from nova_tui.simulation.bot.turn_choice import TurnChooser, lifted_by_a_cue
from nova_tui.systems.nova.blocks import Ability
from nova_tui.systems.nova.figures import sheets
from nova_tui.systems.nova.ranges import steps_apart
from nova_tui.systems.nova.reducers import hooks
from nova_tui.systems.nova.reducers.turns import costs
from nova_tui.systems.nova.state import State, Unit
from nova_tui.systems.nova.views import panels

#: A roll is imagined as a success. This is the price of its failing, or bringing a consequence.
_RISK = 1.5
#: How many answers to a question are worth trying, and how many tries a Power gets from one place.
_ANSWERS, _TRIES = 3, 4
#: How many places a Spark tries its Powers from, besides where it stands.
_STANCES = 4
#: How many of the best deeds are followed up with a move or a further deed, and how many times over.
_FOLLOWED_UP, _FOLLOW_UPS = 2, 3

#: One plan gets this much effort, some three times what a usual round takes. After that, only estimates are used.
_MOST_EFFORT = 2000


class Line(NamedTuple):
    """A line of play, and where it leads."""

    state: State
    intents: tuple[Intent, ...]
    appraisal: Appraisal


class LineFinder:
    def __init__(self, real: BotFight, worked_in: int) -> None:
        """`worked_in` is the last round in which a Spark worked on a clock."""
        self.fight = ImaginedFight(real)
        self.judge = Judge(self.fight)
        self.squad = ImaginedSquad(self.fight)
        self._worked_in = worked_in

    @property
    def is_spent(self) -> bool:
        return self.fight.effort > _MOST_EFFORT

    def line(self) -> Line:
        """The line of play that has been imagined so far."""
        fight = self.fight
        appraisal = self.judge.appraise(fight.state)
        if rolls := sum(intent.is_rolled for intent in fight.intents):
            appraisal = appraisal._replace(standing=appraisal.standing - _RISK * rolls)
        return Line(fight.state, fight.intents, appraisal)

    def resume(self, line: Line) -> None:
        self.fight.resume(line.state, line.intents)
        worked = any(isinstance(one.deed, Command) and one.deed.verb == "work" for one in line.intents)
        self.squad.worked_in = line.state.round if worked else self._worked_in

    def score(self, line: Line) -> float:
        return line.appraisal.score(self.judge.tempers[0])

    def turns(self, line: Line, handle: str) -> list[Line]:
        """The ways to play a Spark's whole turn. What fires as it begins is aimed in the way that looks best."""
        self.resume(line)
        starts = list(self._each_way(line, handle, Command("turn", (handle,)), set()))
        if not starts:
            return []
        self.resume(max(starts, key=self.score))
        self.squad.move_thralls(self.fight.state.units[handle])
        return self.rest_of_turn(self.line(), handle)

    def rest_of_turn(self, start: Line, handle: str) -> list[Line]:
        """A move and then a deed, a deed and then a move, and whatever further deeds the Spark has."""
        tried: set[object] = set()
        stances = [start, *sorted(self._moves(start, handle), key=self.score, reverse=True)[:_STANCES]]
        fresh = [line for stance in stances for line in self._deeds(stance, handle, tried)]
        found = [*stances, *fresh]
        for _ in range(_FOLLOW_UPS):
            best = sorted(fresh, key=self.score, reverse=True)[:_FOLLOWED_UP]
            fresh = [more for line in best for more in (*self._moves(line, handle), *self._deeds(line, handle, set()))]
            found += fresh
        return found

    def careful_turn(self, line: Line, handle: str) -> list[Line]:
        """The turn that the careful squad would play, whose estimates know things that one step ahead does not show."""
        self.resume(line)
        if not self.fight.do("turn", handle):
            return []
        self.squad.play_turn()
        return [self._settled(handle)]

    def _settled(self, handle: str) -> Line:
        self.squad.react()
        if self.judge.aims.pickups:
            self.squad.pick_up(self.fight.state.units[handle])
        gm.take_due_cues(self.fight)
        return self.line()

    def _moves(self, line: Line, handle: str) -> Iterator[Line]:
        state, spark = line.state, line.state.units[handle]
        if self.is_spent or not (spark.standing and sheets.moves_left(state, spark)) or self.fight.verdict(state):
            return
        for stance in TurnChooser(self.fight.survey(state), spark, self.fight.rng, may_work=False).stances():
            self.resume(line)
            if stance.move and self.fight.do("move", handle, *stance.move):
                yield self._settled(handle)

    def _deeds(self, line: Line, handle: str, tried: set[object]) -> Iterator[Line]:
        """The lines that follow from each deed. `tried` holds those already tried from other places in this turn."""
        state, spark = line.state, line.state.units[handle]
        self.fight.check_in()
        if self.is_spent or not spark.standing or self.fight.verdict(state):
            return
        for power in _usable_powers(state, spark):
            for flags in _flags(spark, power):
                yield from self._each_way(line, handle, Command("use", (power.id, *flags)), tried)
        if sheets.actions_left(state, spark, power=False):
            self.resume(line)
            for deed in [deed for deed in self._plain_deeds(state, spark) if deed not in tried]:
                self.resume(line)
                tried.add(deed)
                if self.squad.carry_out(spark, deed):
                    yield self._settled(handle)

    def _each_way(self, line: Line, handle: str, command: Command, tried: set[object]) -> Iterator[Line]:
        """The lines that follow from a command, with each of the best few sets of answers."""
        moved = bool(line.state.tally("turn", "moves"))
        shortlists: dict[object, Sequence[Answer]] = {}

        def shortlist(state: State, question: Pick) -> Sequence[Answer]:
            if question.for_gm or question.occasion or question.subject.unit not in ("", handle):
                return [self.fight.answer(state, question)]
            if not shortlists:
                answers = [one for one in self._answers(state, question) if (command, moved, one) not in tried]
                shortlists[question.id] = answers = answers[:_ANSWERS]
                tried.update((command, moved, one) for one in answers)
            return shortlists[question.id] if question.id in shortlists else self._answers(state, question)[:_ANSWERS]

        self.resume(line)
        for run in list(self.fight.each_way(command, shortlist, _TRIES)):
            self.resume(line)
            self.fight.keep(run)
            yield self._settled(handle)

    def _answers(self, state: State, question: Pick) -> list[Answer]:
        """The answers to a question that are worth trying, the likeliest first. Units that are alike count once."""
        promises = {choice.value: self._promise(state, choice) for choice in question.choices if not choice.warning}
        never_default = {choice.value for choice in question.choices if choice.never_default}
        ranked = [
            value
            for value in promises
            if promises[value] >= 0 and not (value in never_default and promises[value] < 0.5)
        ]
        ranked.sort(key=promises.__getitem__, reverse=True)
        if question.repeats:
            answers = [self.fight.answer(state, question), *((value,) * question.most for value in ranked)]
        else:
            picks = (tuple((ranked[first:] + ranked[:first])[: question.most]) for first in range(len(ranked)))
            alike: dict[frozenset[object], Answer] = {}
            for pick in picks:
                alike.setdefault(frozenset(_likeness(state, value) for value in pick), pick)
            answers = list(alike.values())
        if question.optional or not answers:
            answers.insert(min(1, len(answers)), ())
        return answers

    def _promise(self, state: State, choice: Choice) -> float:
        if choice.value not in state.spots:
            unit = state.units.get(choice.unit or choice.value)
            promise = self.judge.promise(state, unit) if unit else 0.0
            return min(promise, 0.0) if choice.futile else promise
        company = (state.units[handle] for handle in choice.company)
        errand = self.judge.aims.errands.get(state.active)
        is_wanted_there = errand is not None and errand.spot == choice.value
        return 3 * is_wanted_there + sum(
            max(0.0, self.judge.promise(state, unit)) for unit in company if unit.kind == "enemy"
        )

    def _plain_deeds(self, state: State, spark: Unit) -> Iterator[Command]:
        for unit in state.units.values():
            if unit.spot != spark.spot or unit.hidden:
                continue
            if unit.status == "dormant" and not unit.has("undead"):
                yield Command("revive", (unit.handle,))
            elif unit.kind == "enemy" and unit.standing and unit.has("immune") and not lifted_by_a_cue(state, unit):
                yield Command("unveil", (unit.handle,))
        near = [unit for unit in state.standing("enemy", "object") if steps_apart(state, unit.spot, spark.spot) < 2]
        promises = {unit.handle: self.judge.promise(state, unit) + 2 * (unit.health == 1) for unit in near}
        if promises and promises[target := max(promises, key=promises.__getitem__)] > 0:
            yield Command("strike", (target,))
        for clock, spot in self.judge.aims.tasks.items():
            if self.squad.worked_in != state.round and spot in ("", spark.spot):
                yield Command("work", (clock,))


def _usable_powers(state: State, spark: Unit) -> Iterator[Ability]:
    has_action = sheets.actions_left(state, spark, power=True)
    may_be_free = any(offer.waives for offer in panels.open_offers(state)) or any(
        mod.behaviour == hooks.PREPPED for mod in spark.sheet.mods
    )
    for power in spark.sheet.powers if has_action or may_be_free else ():
        price = costs.price_of(state, sheets.Figures(state, spark, power))
        if power.behaviour != "manual" and price.fuel <= spark.fuel and (has_action or not price.action):
            yield power


def _flags(spark: Unit, power: Ability) -> list[tuple[str, ...]]:
    """The flags to try a Power with: none, and each switch that the Spark has for it, such as Overclock."""
    givers = [part.behaviour for part in spark.sheet.abilities]
    givers += (mod.behaviour for mod in spark.sheet.mods if mod.ability == power.id)
    return [(), *((switch.flag,) for behaviour, switch in hooks.SWITCHES.items() if behaviour in givers)]


def _likeness(state: State, value: str) -> object:
    unit = state.units.get(value)
    return (unit.name, unit.spot, unit.health, len(unit.conditions)) if unit else value
